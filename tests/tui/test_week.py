"""A player's week: Today, and what Entry, Live and Home say of it."""

import re
from datetime import date

from driving import using
from making import SIX_TEAMS, entries_file, read_rows, rulebook, write

LEADERBOARD = "1. Ana {0}\n2. Bo {1}\n3. Sam {2}\n4. Cy {3}\n"


async def paste_leaderboard(user, *points):
    await user.press("I")
    await user.answer(LEADERBOARD.format(*points))
    await user.press("enter")


async def test_joining_a_bundesliga_pool_in_mid_season_and_copying_the_weeks_picks():
    async with using(size=(120, 30), sims=512) as user:
        await user.press("enter")
        for answer in ("bundesliga 2024-25", "4-3-2"):
            await user.answer(answer)
        await user.press("ctrl+s")
        for answer in ("Sam", "3", "office"):
            await user.answer(answer)
        await user.press("I")
        await user.answer(LEADERBOARD.format(402, 399, 393, 350))
        assert "Which day is this leaderboard from?" in user.text
        await user.answer("matchday 31")
        assert "settled before 2025-04-25" in user.text
        await user.press("enter")
        await user.go_to("Today")
        assert "Matchday 31 · closes Fri 25 Apr" in user.text
        assert "3rd of 4 · 393 points" in user.text
        assert "You are 9 behind Ana" in user.text
        in_the_end = set()
        for tab in ("Entry", "Live"):
            await user.go_to(tab)
            in_the_end.add(re.search(r"([\d.]+) expected in", user.text)[1])
        assert len(in_the_end) == 1
        await user.go_to("Today")
        await user.press("enter", "5", "0", "enter", "c")
        copied = user.copied[-1].splitlines()
        await user.go_to("Entry")
        assert "still empty" not in user.text
        await user.press("h")
        assert "Bundesliga 2024-25" in user.text
    assert len(copied) == 9
    assert copied[0] == "Stuttgart v Heidenheim: 5-0"
    stored = read_rows("office/entries.csv")
    assert sorted(f"{row['question'].removeprefix('score:')}: {row['pick']}" for row in stored) == sorted(
        copied
    )


async def test_euro_2024_from_a_pasted_leaderboard_day_by_day_to_the_final(cli):
    cli("new office --rules classic --tournament euro-2024 --me Sam --rivals 3")
    async with using("office", sims=256, as_of=date(2024, 6, 29)) as user:
        await paste_leaderboard(user, 60, 57, 54, 40)
        rounds = []
        while "After the final" not in user.text:
            if (due := re.search(r"─ ([\w -]+) · closes", user.text)[1]) not in rounds:
                rounds.append(due)
                await user.press("c")
                assert user.toasts == ["Copied this round's picks."]
            await user.press("full_stop")
        earned = float(re.search(r"expected [\d.]+, earned (\d+)", user.text)[1])
        assert f"{54 + earned:g} points" in user.text
    assert rounds == ["Last 16", "Quarter-final", "Semi-final", "Final"]
    assert len(read_rows("office/entries.csv")) == 15
    assert earned > 0


async def test_a_replayed_round_can_be_changed_twice_and_is_stored_on_leaving_the_day(cli):
    cli("new office --rules classic --tournament euro-2024 --me Sam")
    async with using("office", sims=256) as user:
        await user.press("d")
        await user.answer("9 July")
        await user.go_to("Today")
        assert "Press I to paste" in user.text
        await user.press("enter", "5", "0", "enter")
        await user.press("enter", "4", "0", "enter")
        await paste_leaderboard(user, 60, 57, 54, 40)
        await user.press("down", "enter", "0", "3", "enter")
        await user.press("full_stop")
        assert not any("Not saved" in toast for toast in user.toasts)
    assert [row["pick"] for row in read_rows("office/entries.csv")] == ["4-0", "0-3"]


def test_someone_who_has_left_the_leaderboard_is_named_with_the_mend(cli):
    cli("new office --rules classic --tournament euro-2024 --me Sam")
    cli("import office --as-of 2024-07-09", write("old.txt", LEADERBOARD.format(60, 57, 54, 40)))
    cli("import office --as-of 2024-07-14", write("new.txt", "1. Ana 62\n2. Bo 60\n3. Sam 54\n"))
    for command in ("standings", "next"):
        assert "leaderboard lacks Cy," in cli(f"{command} office --as-of 2024-07-14 --sims 64").out


async def test_the_essex_entry_is_followed_to_the_final_and_read_beside_the_brier_score(cli):
    (final,) = cli("standings essex-2022 --sims 1024 --format csv").rows
    brier = next(row for row in cli("evaluate essex-2022 --sims 64 --format csv").rows)["brier"]
    async with using() as user:
        await user.press("down", "down", "enter")
        await user.answer("essex")
        assert "1st (whole order " in user.text and "~ 0.00" not in user.text
        expected = re.search(r"Expected ([\d.]+)", user.text)[1]
        await user.press("d")
        await user.answer("after the final")
        assert "✓ 0" not in user.text and "✓ 2" in user.text
        await user.press("a")
        assert "Group A, 1st" in user.text
        await user.go_to("Live")
        assert f"You: {final['points']} points" in user.text
        for tab, keys in (("Live", "vv"), ("Review", "v")):
            await user.go_to(tab)
            await user.press(*keys)
            assert f"expected {expected}, earned {final['points']}." in user.text
            assert f"before the tournament: {float(brier):.3f}" in user.text
            assert re.search("Points of your settled picks.*Brier score so far", user.text)


async def test_the_demo_opens_at_the_quarter_finals_and_says_how_to_play_a_day():
    async with using(sims=512) as user:
        await user.press("down", "enter")
        assert "simulated colleagues" in user.text
        assert "Quarter-final · closes Fri 9 Dec, today" in user.text
        assert "Press . to play" in user.text
        await user.go_to("Entry")
        assert re.search(r"› +9 Dec +Netherlands v Argentina", user.text)
        assert "Argentina v France" not in user.text, "the final's pairing is not known yet"
        await user.press("full_stop")
        await user.go_to("Live")
        assert re.search(r"Latest: (Netherlands v Argentina|Croatia v Brazil)", user.text)
        await user.press("h")
        assert re.search(r"World Cup 2022 · \d+\w\w of 16 · \d+ points · closes Fri 9 Dec", user.text)


async def test_hits_near_misses_and_misses_have_their_marks_and_a_poor_pick_says_so(cli):
    rules = rulebook(
        SIX_TEAMS, "scores: {stages: group, lines: {exact: 3, outcome: 1}}", top="deadline: match"
    )
    cli("new pool --me Ann --rules", rules)
    matches = "Spain v Japan", "Brazil v Norway", "Spain v Ghana"
    cli(
        "import pool",
        entries_file({"Ann": [*(f"score:{match}=2-1" for match in matches), "score:Japan v Ghana=0-5"]}),
    )
    for day, (match, score) in enumerate(zip(matches, ("2-1", "1-0", "0-0"), strict=True), 1):
        cli(f"result pool '{match}' {score} --date 2027-03-0{day}")
    async with using("pool", sims=2048) as user:
        await user.go_to("Entry")
        await user.press("home")
        for match, told in zip(matches, ("2-1 +✓ 3", "1-0 +≈ 1", "0-0 +✗ 0"), strict=True):
            assert re.search(f"{match} +2-1 +{told}", user.text)
        await user.press("slash", *"0-5", "enter")
        assert re.search(r"\* \d-\d would be [\d.]+ points better\.", user.text)
        await user.press("p")
        assert "but you have pinned 0-5" in user.text


async def test_totals_ahead_of_undated_results_give_points_but_no_chance(cli, monkeypatch):
    cli("new pool --rules kicktipp --tournament asian-cup-2027 --me Sam")
    monkeypatch.setenv("POOLCAST_NOW", "2027-12-27T09:00Z")
    cli("import pool --yes --played none", write("totals.txt", LEADERBOARD.format(20, 18, 15, 9)))
    async with using("pool", size=(140, 40), sims=64) as user:
        for tab in ("Today", "Entry", "Live"):
            await user.go_to(tab)
            assert "more points than" in user.text
            assert "% to win" not in user.text
        assert re.search(r"Ana +20", user.text)
        await user.press("v")
        assert "more points than" in user.text
