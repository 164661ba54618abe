"""Whole errands, from the first screen."""

import re
from pathlib import Path

import numpy as np
import openpyxl
from driving import using
from making import WOMENS_DRAW, read_rows, write_rows

from poolcast.formats.loading import load_tournament


async def start_pool(user, tournament, draw=None):
    await user.press("enter")
    await user.answer(tournament)
    if draw:
        await user.answer(draw.replace("Norway", "Norwya"))
        assert "Did you mean Norway" in user.text
        await user.answer(draw)
    await user.answer("4-3-2")
    await user.press("ctrl+s")
    for answer in ("Sam", "10", "office"):
        await user.answer(answer)


async def test_a_score_pool_through_to_an_exported_entry():
    async with using() as user:
        await start_pool(user, "asian cup 2027")
        assert "Expected" in user.text
        assert "against 10 rivals" in user.text
        await user.press("enter", "5", "0", "enter", "x", "enter")
    rows = list(openpyxl.load_workbook("my-entry.xlsx")["Entry"].values)
    exported = {row[-1]: row[2] for row in rows[4:]}
    assert (rows[1][2], rows[4][2], exported["champion"]) == ("Sam", "5-0", "Japan")
    assert {row["question"]: row["pick"] for row in read_rows("office/entries.csv")} == exported


async def test_a_pool_from_a_typed_draw_to_a_report():
    matches = "Brazil v Norway", "Spain v Canada", "England v China"
    people = [(f"Friend {n}", f"{n}-0", "1-1", "2-0", "Spian" if n == 3 else "Spain") for n in range(10)]
    write_rows("picks.csv", [("Name", *matches, "Champion"), *people])
    async with using() as user:
        await start_pool(user, "women's world cup 2027", WOMENS_DRAW)
        await user.press("5")
        assert "no entries yet" in user.text
        await user.press("i")
        await user.answer("picks.csv")
        assert "Which team is 'Spian'?" in user.text
        await user.press("enter")
        assert "Friend 5" in user.text
        assert not Path("office/entries.csv").exists()
        await user.press("enter")
        await user.press("r")
        assert "Sam has no stored entry" in user.text
        await user.press("escape", "2", "ctrl+s", "5")
        for match, score in (*zip(matches, ("4-0", "1-1", "0-1"), strict=True), (matches[0], "7-0")):
            await user.press("r")
            await user.answer(match)
            await user.answer(score)
            if score == "4-0":
                assert "Record it all the same?" in user.text
                await user.press("enter")
        assert user.app.screen.pane.main.page.grid.rows[0][:3] == (1, "Friend 7", 8)
        await user.press("x")
        assert "1. Friend 7 8" in user.copied[-1]
    assert len(read_rows("office/results.csv")) == 3
    assert "Friend 7" in Path("office/report.html").read_text(encoding="utf-8")


async def compared_with(path):
    async with using(size=(120, 50)) as user:
        await user.press("down", "down", "down", "enter")
        await user.answer("World Cup 2022")
        await user.press("6")
        assert "nothing to score" in user.text
        await user.press("d")
        await user.answer("after the final")
        await user.press("f")
        await user.answer(path)
        return user.text


async def test_forecasters_are_ranked_on_the_matches_that_the_users_file_has():
    fixtures = load_tournament("world-cup-2022").fixtures[:10]
    sure = [(0.8, 0.1, 0.1), (0.1, 0.8, 0.1), (0.1, 0.1, 0.8)]
    rows = [
        (*(side.text for side in fixture.sides), *sure[1 - np.sign(np.subtract(*fixture.result.goals))])
        for fixture in fixtures
    ]
    text = await compared_with(
        write_rows("seer.csv", [("home", "away", "p_home", "p_draw", "p_away"), *rows])
    )
    assert "On the same 10 matches, seer did better" in text
    some, every = text.split("10 matches: those that seer forecast")[1].split("64 matches")
    assert re.findall(r"\d +([a-z-]+(?: daily)?)  ", some)[0] == "seer"
    assert all(name in some for name in ("bayes-elo daily", "know-nothing"))
    assert "seer  " not in every.split("How far")[0]


async def test_fivethirtyeights_forecast_is_compared(shared):
    rows = [
        row
        for row in read_rows(shared / "data/rivals/match_forecasts.csv")
        if row["forecaster"] == "fivethirtyeight"
    ]
    assert "0.2289" in await compared_with(
        write_rows("theirs.csv", [rows[0].keys(), *map(dict.values, rows)])
    )


async def test_a_changed_pick_can_be_pinned_at_once_and_outlasts_optimising():
    async with using("classic") as user:
        await user.press("enter", "2", "2", "enter", "p", "down", "enter", "3", "3", "enter", "o", "enter")
        assert "It replaced 1 pick." in user.text
        await user.press("enter")
        assert "2-2" in user.text
        assert "3-3" not in user.text


async def test_an_unread_column_is_shown_before_importing_and_a_what_if_is_never_reported(cli):
    cli("new office --me Ana")
    write_rows("picks.csv", [("Name", "Kuwait v Oman", "Dark horse"), ("Ana", "1-0", "Oman")])
    async with using("office") as user:
        await user.press("5", "i")
        await user.answer("picks.csv")
        assert "Which question is 'Dark horse'?" in user.text
        await user.press("enter")
        assert "B2 Kuwait v Oman 1-0" in user.text
        await user.press("enter", "w", "enter")
        await user.answer("4-0")
        assert "Supposing Saudi Arabia v Palestine: 4-0" in user.text
        await user.press("x")
        assert "only real results" in user.text
    assert not Path("office/report.html").exists()


async def test_a_typed_draw_is_not_lost_to_one_escape():
    async with using() as user:
        await user.press("enter")
        await user.answer("womens world cup 2027")
        await user.press("end", "P", "e", "r", "u", "escape")
        assert "A: Peru" in user.text
        await user.press("escape")
        assert "Peru" not in user.text
