"""Keys that arrive together, before the screen has caught up with the first."""

import random

import pytest
from driving import using
from making import SIX_TEAMS, entries_file, rulebook

from poolcast.tui.menu import Choose

HASTY_KEYS = (
    *"1234567vvsdzpw",
    *("slash", "comma", "full_stop", "question_mark"),
    *("enter", "enter", "escape", "escape", "escape", "backspace", "down", "end", "pagedown", "pageup"),
)


async def test_a_chooser_pages_straight_after_its_list_comes_back():
    async with using("euro-2024", sims=64) as user:
        await user.press("d", "z")
        await user.hurry("backspace", "pagedown")
        assert isinstance(user.app.screen, Choose)
        await user.press("enter")
        assert "Morning of 23 Jun 2024" in user.text


async def test_a_dialog_that_is_cancelled_twice_closes_once():
    async with using("euro-2024", sims=64) as user:
        await user.press("d")
        dialog = user.app.screen
        dialog.action_cancel()
        dialog.action_cancel()
        dialog.action_submit()
        await user.wait()
        assert "Before kick-off" in user.text


@pytest.mark.parametrize("seed", range(2))
async def test_bursts_of_keys_break_nothing(cli, seed):
    questions = "scores: {stages: group, lines: {exact: 3, outcome: 1}}", "champion: {points: 5}"
    cli("new pool --me Ann --rules", rulebook(SIX_TEAMS, *questions, top="deadline: match"))
    cli("import pool", entries_file({"Ann": ["champion=Spain"], "Bo": ["champion=Japan"]}))
    cli("result pool 'Spain v Japan' 2-1 --date 2027-03-01")
    rng = random.Random(seed)
    async with using("pool", (120, 30), sims=64) as user:
        for _ in range(12):
            await user.hurry(*rng.choices(HASTY_KEYS, k=6))
            assert "fault in Poolcast" not in user.text
