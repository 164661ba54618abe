import threading

from driving import using
from making import read_rows, write

from poolcast.actions.importing import Import
from poolcast.tui.dialogs import Dialog


async def paste(user, text):
    await user.press("I")
    user.app.screen.query_one("TextArea").insert(text)
    await user.press("ctrl+s")


async def test_a_doubt_is_asked_and_a_column_can_be_renamed_in_the_preview(cli):
    cli("new office --me Sam")
    write("tips.csv", "Kuwait v Oman,2-0,0-1\n")
    async with using("office") as user:
        await user.press("i")
        await user.answer("tips.csv")
        assert "column B and column C could each hold the picks" in user.text
        await user.press("down", "enter")
        assert "C1 Kuwait v Oman 0-1" in user.text
        await user.press("c")
        await user.answer("column C")
        await user.answer("Ana")
        await user.press("enter")
    assert [(row["contestant"], row["pick"]) for row in read_rows("office/entries.csv")] == [("Ana", "0-1")]


async def test_an_import_that_is_being_written_can_no_longer_be_changed(cli, monkeypatch):
    cli("new office --me Sam")
    write("tips.csv", "contestant,question,pick\nAna,score:Kuwait v Oman,2-0\n")
    may_finish, commit = threading.Event(), Import.commit
    monkeypatch.setattr(Import, "commit", lambda found: may_finish.wait(60) and commit(found))
    async with using("office", sims=64) as user:
        await user.press("i")
        await user.answer("tips.csv")
        await user.pilot.press("enter", "c")
        may_finish.set()
        await user.wait()
        assert not isinstance(user.app.screen, Dialog)
        assert "Ana" in user.app.screen.pool.snapshot.names


async def test_a_pasted_leaderboard_asks_which_name_is_mine(cli):
    cli("new office --me Sam")
    async with using("office") as user:
        await paste(user, "1.\tAna\t31\n2.\tGoalhanger\t28\n")
        assert "Which name on the leaderboard is yours?" in user.text
        await user.answer("Goal")
        await user.press("enter")
    assert {row["contestant"]: row["points"] for row in read_rows("office/points.csv")} == {
        "Ana": "31",
        "Sam": "28",
    }


async def test_a_leaderboard_asks_which_undated_matches_it_holds(cli, monkeypatch):
    monkeypatch.setenv("POOLCAST_NOW", "2027-12-30T12:00Z")
    cli("new office --me Sam --tournament asian-cup-2027")
    async with using("office", sims=64) as user:
        await paste(user, "1. Ana 24\n2. Sam 17\n")
        assert "Matchday 3: all of it, and all before it" in user.text
        await user.press("down", "enter")
        await user.answer("Japan v Thailand")
        assert "The totals hold matchday 1, Thailand v Japan." in user.text
        await user.press("enter")
        await user.press("enter")
    (held,) = {row["reason"] for row in read_rows("office/points.csv")}
    assert held.count(" v ") == 13
