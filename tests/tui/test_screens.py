import re
import threading
from pathlib import Path

import pytest
from driving import using
from making import CUP, SIX_TEAMS, entries_file, read_rows, rulebook, write

from poolcast.tui.dialogs import LongWork
from poolcast.tui.panes.bracket import BracketPane

NAMES = "=1+1", "<b>x</b>", "[red]x"


@pytest.fixture
def pool(cli):
    questions = (
        "scores: {stages: group, lines: {exact: 3, outcome: 1}}",
        "reach: {stage: final, each: 2}",
        "champion: {points: 5}",
    )
    cli("new pool --me Ann --rules", rulebook(SIX_TEAMS, *questions, top="name: '[b]Cup'\ndeadline: match"))
    picks = {
        name: [f"score:Spain v Japan={goals}-1", "champion=Spain"]
        for goals, name in enumerate(("Ann", *NAMES))
    }
    cli("import pool", entries_file(picks))
    return Path("pool")


def worth(user):
    """The expected score and the chance to win, as Entry shows them."""
    return re.search(r"Expected ([\d.]+).*\n.*Chance to win ([\d.]+)%", user.text).groups()


def stored(question):
    return [
        row["pick"]
        for row in read_rows("pool/entries.csv")
        if (row["contestant"], row["question"]) == ("Ann", question)
    ]


# What each view of each tab must show, after Spain 2-1 Japan and Brazil 2-1 Norway.
SHOWN = {
    "Today": {"": r"3rd of 4 · 0 points"},
    "Entry": {"": r"Spain v Japan +0-1"},
    "Forecast": {
        "Stages": r"Spain +>?\d+% +\d+%",
        "Groups": r"Group A ─.*\n.*Spain +\d+%",
        "Orders": r"Group A ─.*\n.*Spain, Japan, \w+ +[\d.]+%",
        "Matches": r"A +Spain +\w+ +\d+% +[\d.]+% +[\d.]+% +\d-\d",
        "Tables": r"Group A ─.*\n.*1 +Spain +3 +1 +2 +1",
        "Results": r"Spain +Japan +2-1",
    },
    "Bracket": {"": r"Spain +>?\d+%"},
    "Live": {
        "Leaderboard": r"1 +<b>x</b> +3 ",
        "Cheer": r"Spain v \w+ +[<\d.]+%",
        "Luck": r"expected [\d.]+, earned 0",
        "Race": r"Chance to win(?s:.*)\[red\]x",
        "Rounds": r"Matchday 3 +<b>x</b> +3 ",
        "Problems": r"Every entry is legal",
    },
    "Review": {
        "Scores": r"know-nothing.* 0\.6667",
        "Curves": r"before the tournament: 0\.\d+ on 2",
        "Calibration": r"\d+% +\d+% +\d +\d+% +100%",
        "Surprises": r"Brazil v Norway +2-1 +\d+%",
    },
    "Rules": {"": r"3 points for the exact score"},
}


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
async def test_every_view_of_every_tab_shows_its_figures_and_keeps_names_as_text(cli, pool, size):
    cli("result pool 'Spain v Japan' 2-1 --date 2027-03-01")
    cli("result pool 'Brazil v Norway' 2-1 --date 2027-03-02")
    async with using(pool, size, sims=512) as user:
        await user.go_to("Live")
        assert all(name in user.text for name in NAMES)
        for number, (tab, views) in enumerate(SHOWN.items(), 1):
            await user.press(str(number))
            assert list(getattr(user.app.screen.pane, "views", [""])) == list(views)
            for view, figures in views.items():
                assert re.search(figures, user.text), f"{tab}, {view}:\n{user.text}"
                await user.press("v")
            await user.press("question_mark")
            assert f"Help: {tab}" in user.text
            await user.press("escape")
        assert "[b]Cup" in user.text


async def test_a_changed_pick_moves_the_figures_keeps_the_bracket_legal_and_is_undone(pool):
    async with using(pool) as user:
        await user.press("o", "enter", "enter")
        best = worth(user)
        await user.press("end", "enter")
        await user.answer("ghana")
        assert all(old != new for old, new in zip(best, worth(user), strict=True))
        assert stored("champion") == ["Ghana"]
        assert "Ghana" in stored("reach:F")
        await user.press("p", "o", "enter")
        assert "Your pins cost" in user.text
        assert stored("champion") == ["Ghana"]
        await user.press("enter", "u", "u", "u")
        assert worth(user) == best
        await user.press("c")
        assert f"Champion: {stored('champion')[0]}" in user.copied[-1]


async def test_the_mouse_changes_a_pick(pool):
    async with using(pool) as user:
        for _ in range(2):
            await user.pilot.click("EntryPane .main GridTable", (20, 3))
            await user.wait()
        await user.pilot.click("Choose OptionList", (1, 1))
        await user.wait()
    assert len([row for row in read_rows("pool/entries.csv") if row["contestant"] == "Ann"]) == 3


async def test_playing_to_win_tells_the_odds(pool):
    async with using(pool) as user:
        await user.press("o", "down", "enter")
        assert "Chance to win" in user.text
        assert "fair share 25%" in user.text


async def test_what_if_and_compare(pool):
    async with using(pool, (140, 40)) as user:
        await user.press("5", "w")
        await user.answer("Spain v Japan")
        await user.answer("three")
        assert "is not a result" in user.text
        await user.answer("3-1")
        assert user.app.screen.pane.main.page.grid.rows[0][1:3] == ("[red]x", 3)
        await user.press("c", "down")
        assert "Where [red]x and" in user.text
        await user.press("escape")
        assert "What if…" not in user.text
    assert not Path("pool/results.csv").exists()


async def test_tables_sort_and_filter():
    async with using("world-cup-2026") as user:
        await user.press("s")
        assert "Algeria" in user.text.splitlines()[5]
        await user.press("slash", *"jap", "enter", "enter")
        assert "Japan, rated" in user.text
        await user.press("4")
        assert "Last 32" in user.text


async def test_outside_edits_show_up_and_their_faults_show_in_place(cli, pool):
    rules = (pool / "rulebook.yaml").read_text(encoding="utf-8")
    async with using(pool) as user:
        await user.press("7")
        write(pool / "rulebook.yaml", rules.replace("exact", "exakt"))
        await user.sees("Did you mean exact")
        assert "3 points for the exact score" in user.text
        write(pool / "rulebook.yaml", rules.replace("exact: 3", "exact: 17"))
        await user.sees("17 points for the exact score")
        await user.press("5")
        cli("result pool 'Spain v Japan' 0-1")
        await user.sees("Ann: 17 points")


async def test_rules_and_settings_are_changed_in_the_app_and_undone(pool):
    rules = (pool / "rulebook.yaml").read_text(encoding="utf-8")
    async with using(pool) as user:
        await user.press("7", "E")
        await user.answer(rules.replace("points: 5", "pionts: 5"))
        assert "line 7" in user.text
        await user.answer(rules.replace("points: 5", "points: 50"))
        assert "50 points for the champion" in user.text
        await user.press("u", "enter")
        assert (pool / "rulebook.yaml").read_text(encoding="utf-8") == rules
        await user.press("S")
        for answer in ("shift", "Spain", "-40"):
            await user.answer(answer)
        await user.press("S")
        await user.answer("odds")
        await user.answer(
            write("prices.csv", "home,away,odds_home,odds_draw,odds_away\nSpain,Japan,2,3.5,4\n")
        )
        assert "odds on 1 match" in user.text
        assert "Spain -40" in user.text


async def test_a_failure_in_a_job_is_a_dialog(monkeypatch):
    monkeypatch.setattr(BracketPane, "fill", lambda *_: 1 / 0)
    async with using(write("cup.yaml", CUP)) as user:
        await user.press("4")
        assert "ZeroDivisionError" in user.text
        await user.press("enter", "3")
        assert "Norway" in user.text


async def test_keys_work_during_a_long_simulation_and_escape_stops_it():
    async with using("euro-2024") as user:
        pool = user.app.screen.pool
        pool.show(pool.snapshot.on(pool.options.as_of, sims=100_000_000))
        await user.pilot.press("s")
        await user.pilot.pause(0.3)
        assert "Albania" in user.text.splitlines()[5]
        assert user.app.jobs.running("forecast")
        await user.press("escape")
        assert "Stopped" in user.text


async def test_an_entry_that_no_pool_stores_is_not_lost_by_quitting():
    async with using("essex-2022", sims=512) as user:
        await user.press("enter", "down", "enter", "q")
        assert "not stored" in user.text
        await user.press("escape", "ctrl+q")
        assert "not stored" in user.text


async def test_the_palette_offers_what_applies(pool):
    async with using(pool) as user:
        titles = {command.title for command in user.app.get_system_commands(user.app.screen)}
        assert "Optimise" in titles
        assert "What if" not in titles
        await user.press("ctrl+p", *"dark")
        await user.sees("Switch the colours")
        await user.press("enter")
        assert not user.app.current_theme.dark


@pytest.mark.parametrize(
    ("rules", "name"),
    [
        ("bolao-2022", "wc2022-family-51"),
        ("porra-2026", "wc2026-office-24"),
        ("porra-large-2026", "wc2026-large-106"),
    ],
)
async def test_real_pools_replay_to_the_final(shared, rules, name):
    async with using(rules, sims=64, entries=(shared / "data/pools" / name / "entries.csv",)) as user:
        await user.press("5")
        for _ in user.app.screen.pool.snapshot.days[::6]:
            await user.hurry(*["full_stop"] * 6)
            grid = user.app.screen.pane.main.page.grid
            assert sum(row["win_chance"] for row in grid.records()) == pytest.approx(1)
        assert "After the final" in user.text
        assert grid.records()[0]["win_chance"] == 1


async def test_without_a_clipboard_the_text_is_shown_and_nothing_is_promised(pool, monkeypatch):
    async with using(pool, sims=64) as user:
        monkeypatch.setenv("SSH_CONNECTION", "yes")
        await user.press("c")
        assert "Copied" not in user.text
        await user.press("end")
        assert "Spain v Japan: 0-1" in user.text
        assert "Champion: Spain" in user.app.clipboard


async def test_the_cancel_button_stops_long_work():
    was_cancelled, finished = threading.Event(), []

    def work(progress):
        was_cancelled.wait(60)
        progress("Downloading", 0.5)
        finished.append(True)

    async with using() as user:
        await user.app.push_screen(LongWork("Download", [], work, "Download"))
        await user.pilot.click("#ok")
        await user.pilot.click("#cancel")
        was_cancelled.set()
        await user.wait()
        assert not finished
        assert not isinstance(user.app.screen, LongWork)
