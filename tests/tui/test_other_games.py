"""Running last man standing and a sweepstake, and playing several entries."""

import re
from pathlib import Path

from driving import using
from making import CUP, read_rows, rulebook

# For each round: the next one's first morning, and who picks what.
ROUNDS = [
    (
        "24 Aug 2024",
        {
            "Arsenal": "Ana Bo Cy",
            "Liverpool": "Di Ed Flo",
            "Man City": "Gus",
            "Chelsea": "Hal",
            "Spurs": "Ivy",
        },
    ),
    ("31 Aug 2024", {"Man City": "Ana Bo Di Ed", "Man Utd": "Cy", "Spurs": "Gus"}),
    ("14 Sep 2024", {"Brentford": "Ana", "Arsenal": "Di Gus", "Chelsea": "Bo", "Aston Villa": "Ed Flo"}),
]


async def test_last_man_standing_for_ten_people_over_three_rounds():
    async with using(size=(120, 40), sims=256) as user:
        await user.press("enter")
        for answer in ("premier league 2024-25", "last man standing"):
            await user.answer(answer)
        await user.press("ctrl+s")
        for answer in ("Sam", "9", "office"):
            await user.answer(answer)
        for number, (after, picks) in enumerate(ROUNDS, 1):
            await user.go_to("Today")
            assert f"Matchday {number}" in user.text
            await user.press("c")
            pasted = (
                f"{name},survivor:MD{number},{team}\n"
                for team, names in picks.items()
                for name in names.split()
            )
            await user.press("I")
            await user.answer("contestant,question,pick\n" + "".join(pasted))
            await user.press("enter", "b")
            await user.answer(f"round-{number}.html")
            page = Path(f"round-{number}.html").read_text(encoding="utf-8")
            assert set(re.findall(r"survivor:MD\d+", page)) == {f"survivor:MD{number}"}
            assert not re.search(r"\b(Ana|Gus|Sam)\b", page)
            await user.press("d")
            await user.answer(after)
        await user.go_to("Live")
        assert re.search(r"Cy .* Out in matchday 2", user.text)
        await user.press("x")
        message = user.copied[-1]
    assert "Still in: " in message
    assert set(re.findall(r"\w+", message.splitlines()[1])) - {"Sam"} == {
        "Still",
        "in",
        "and",
        "Ana",
        "Ed",
        "Flo",
    }
    assert "Out in matchday 3 (Arsenal): " in message
    assert "Out in matchday 1 (Chelsea): Hal" in message
    assert len({row["contestant"] for row in read_rows("office/entries.csv")}) == 10
    report = next(Path().rglob("*report*.html")).read_text(encoding="utf-8")
    assert "Out in matchday 1 (Tottenham Hotspur)" in report
    assert "Chelsea (0-2 v Manchester City)" in report


async def test_drawing_a_sweepstake(cli):
    cli("new office --rules sweepstake --me Sam")
    async with using("office", sims=256) as user:
        await user.press("W")
        await user.answer("Sam\nAna\nBo\n")
        assert "Drawn with the seed" in user.text
        await user.press("enter")
        await user.go_to("Entry")
        mine = [row["pick"] for row in read_rows("office/entries.csv") if row["contestant"] == "Sam"]
        assert len(mine) == 8
        assert all(team in user.text for team in mine)


async def test_two_entries_are_advised_together_and_saved(cli):
    cli("new office --me Sam --rivals 5 --rules", rulebook(CUP, "champion: {points: 1}"))
    cli("add office Second")
    cli("owner office Second Sam")
    async with using("office", sims=1024) as user:
        await user.press("T", "enter")
        assert "one of your 2 entries wins" in user.text
        await user.press("enter")
    rows = read_rows("office/entries.csv")
    assert {row["contestant"] for row in rows} == {"Sam", "Second"}
    assert rows[0]["pick"] != rows[1]["pick"]
