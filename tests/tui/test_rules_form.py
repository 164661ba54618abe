"""Setting up and changing a pool's rules without seeing YAML."""

from pathlib import Path

import yaml
from driving import using
from making import SIX_TEAMS, entries_file, rulebook

from poolcast.tui.rules.editor import next_indent


async def go_to_row(user, label):
    for _ in range(40):
        if user.app.screen.query_one("RuleInput:focus-within").row.label == label:
            return
        user.app.screen.action_move(1)
    raise AssertionError(f"No row '{label}' in:\n{user.text}")


async def fill(user, *rows):
    for label, *keys in rows:
        await go_to_row(user, label)
        await user.wait()
        await user.press(*keys)


def written():
    return Path("office/rulebook.yaml").read_text(encoding="utf-8")


async def test_an_organisers_rules_are_set_up_in_the_form():
    async with using(sims=128) as user:
        await user.press("enter")
        await user.answer("asian cup 2027")
        assert "Superbru" in user.text
        assert "Super 6" not in user.text
        await user.answer("tippspiel")
        assert "Assumed: The only bonus" in user.text
        await user.press("5", "enter", "3", "enter", "down", "1")
        assert "5 points for the exact score" in user.text
        await fill(
            user,
            ("Knockouts count ×", "space"),
            ("Jokers", "space"),
            ("Champion", "space"),
            ("Group winners, each", "space"),
            ("Top scorer", "space", "8"),
            ("Team with most goals", "space"),
            ("1st place", "space", "$", "6", "0", "down", "space", "3", "0", "down", "space"),
        )
        assert "3rd place" in user.text
        assert "3rd place: they mix $ and %" in user.text
        await user.press("1", "0")
        assert "$60, $30, $10" in user.text
        await user.press("ctrl+s")
        await user.answer("Sam")
        await user.press("escape", "escape")
        assert "Give up this pool?" in user.text
        await user.press("escape")
        assert user.app.focused.value == "Sam"
        for answer in ("Sam", "10", "office"):
            await user.answer(answer)
        assert "against 10 rivals" in user.text
    rules = yaml.safe_load(written())
    assert rules["prizes"] == ["$60", 30, 10]
    assert rules["questions"] == [
        {
            "scores": {
                "lines": {"exact": 5, "margin and not draw": 3, "outcome": 1},
                "times": {"knockouts": 2},
            }
        },
        {"jokers": {"count": 1}},
        {"group_order": {"places": 1, "each": 3}},
        {"answer": {"id": "top_scorer", "points": 8}},
        {"answer": {"id": "most_goals", "points": 5}},
    ]


def pool_under_way(cli):
    questions = "scores: {lines: {exact: 4, outcome: 2}}  # as agreed", "champion: {points: 5}"
    cli("new office --me Ana --rules", rulebook(SIX_TEAMS, *questions, top="knockout_score: 90"))
    cli(
        "import office -y",
        entries_file({"Ana": ["score:Spain v Japan=1-0"], "Bo": ["score:Spain v Japan=2-0"]}),
    )
    cli("result office 'Spain v Japan' 1-0 --date 2027-03-01")
    return written()


async def test_the_form_asks_before_it_rescores(cli):
    before = pool_under_way(cli)
    async with using("office", sims=128) as user:
        await user.go_to("Rules")
        await user.press("e", "7", "ctrl+s")
        assert "1 of 2 totals change" in user.text
        await user.press("escape")
        assert written() == before
        assert "7 points for the exact score" in user.text
        await user.press("ctrl+s", "enter")
        assert written() == before.replace("exact: 4", "exact: 7")
        await user.press("e")
        await fill(user, ("Champion", "9", "ctrl+s"))
        assert "9 points for the champion" in user.text
        assert "points: 9" in written()
        await user.press("e")
        await fill(user, ("Matches that count", "enter", "a", "end", "up", "space", "ctrl+s"))
        assert "1 chosen" in user.text
        await user.press("ctrl+s")
        assert "would no longer count: 2" in user.text


async def test_the_editor_goes_to_a_fault_and_asks_before_it_rescores(cli):
    before = pool_under_way(cli)
    async with using("office", sims=128) as user:
        await user.go_to("Rules")
        await user.press("E")
        area = user.app.focused
        assert area.is_syntax_aware
        await user.answer(before.replace("outcome: 2}}", "outcome: 2}"))
        assert "line 4" in user.text
        assert area.cursor_location[0] == 3
        await user.press("enter", "tab", "x")
        assert area.document[4] == "    x"
        await user.answer(before.replace("outcome: 2", "outcome: 1"))
        assert "1 of 2 totals change" in user.text
        assert written() == before
        await user.press("enter")
    assert "outcome: 1" in written()


def test_a_new_line_is_indented_under_a_key():
    lines = "questions:", "  - scores:  # all", "      exact: 4", "  - champion: {points: 3}"
    assert list(map(next_indent, lines)) == [2, 6, 6, 2]
