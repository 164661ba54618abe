"""Running a pool from the app."""

from datetime import date
from pathlib import Path

import pytest
from driving import using
from making import entries_file, read_rows, rulebook, write, write_rows

FIXTURES = (
    "date,round,home,away\n2027-03-01,1,Spain,Japan\n2027-03-01,1,Brazil,Norway\n2027-03-08,2,Japan,Brazil\n"
)


@pytest.fixture(autouse=True)
def pool(cli, private_home):
    questions = "scores: {lines: {exact: 4, outcome: 2}}", "answer: {id: boot, kind: player, points: 5}"
    cli(
        "new pool --me Ana --rules",
        rulebook(write("league.csv", FIXTURES).name, *questions, top="deadline: match"),
    )
    picks = {"Ana": ["score:Spain v Japan=1-0", "boot=Moratta"], "Eli": ["score:Spain v Japan=2-0"]}
    cli("import pool -y", entries_file(picks | {"Elli": ["score:Spain v Japan=3-0"]}))


def results():
    return [row["answer"] for row in read_rows("pool/results.csv")]


async def test_pasting_deleting_and_a_near_miss():
    async with using("pool", sims=128) as user:
        await user.press("R")
        await user.answer("Spain 1-0 Japan\nBrasil 2-2 Nowray")
        assert "'Nowray' is not a team" in user.text
        await user.answer("Spain 1-0 Japan\nBrasil 2-2 Norway")
        assert "not due before 2027-03-01" in user.text
        await user.press("enter")
        await user.press("r")
        await user.answer("Brazil v Norway")
        await user.answer("delete")
        await user.press("r")
        await user.answer("Boot")
        await user.answer("Álvaro Morata")
        assert "does 'Moratta' (Ana) mean" in user.text
        await user.press("enter")
    assert results() == ["1-0", "Álvaro Morata", "Moratta"]


async def test_a_changed_download_waits_for_the_users_word(cli):
    def history(score):
        teams = [("2026-01-01", "Spain", "Brazil", 1, 1), ("2026-01-01", "Japan", "Norway", 1, 1)]
        rows = [("date", "home_team", "away_team", "home_score", "away_score"), *teams]
        return write_rows("history.csv", [*rows, ("2027-03-01", "Spain", "Japan", *score)])

    cli("update pool --history", history((1, 0)))
    async with using("pool", sims=128, history=history((0, 3))) as user:
        await user.press("U", "enter")
        assert "the pool has 1-0" in user.text
        assert results() == ["1-0"]
        await user.press("enter")
    assert results() == ["0-3"]


async def test_chores():
    async with using("pool", sims=128) as user:
        await user.press("P", "enter")
        assert "Still to pick" in user.text
        assert "Eli, Elli" in user.copied[-1]
        await user.press("escape", "P")
        for answer in ("Elli", "Merge", "Eli", "Elli"):
            await user.answer(answer)
        await user.press("P")
        for answer in ("Eli", "Has paid"):
            await user.answer(answer)
        await user.press("P")
        for answer in ("Ana", "Void", "Spain"):
            await user.answer(answer)
    assert [(row["contestant"], row["pick"]) for row in read_rows("pool/entries.csv")][-1] == ("Eli", "3-0")
    assert read_rows("pool/people.csv") == [{"contestant": "Eli", "paid": "yes", "formerly": "Elli"}]
    assert "score:Spain v Japan" in Path("pool/pool.yaml").read_text(encoding="utf-8")


async def test_the_prizes_wait_for_a_ruling(cli):
    cli(
        "new over --me Sam --rivals 5 --rules",
        rulebook("euro-2024", "champion: {points: 1}", top="prizes: [€9]"),
    )
    cli("import over --yes", entries_file({"Sam": ["champion=Spain"]}))
    async with using("over", sims=64, as_of=date(2024, 7, 15)) as user:
        await user.go_to("Today")
        assert "press F" in user.text and "€9" not in user.text
        await user.press("F")
        await user.answer("stands")
        assert "Prizes: Sam €9" in user.text
