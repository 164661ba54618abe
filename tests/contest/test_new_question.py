"""The example in the manual really is a whole kind of question."""

import re
import sys
from types import ModuleType

import pytest
from making import TOP, rulebook, write_rows

from poolcast.contest.questions import KINDS


@pytest.fixture
def rules(monkeypatch):
    page = (TOP / "docs/adding-a-question.md").read_text(encoding="utf-8")
    module = ModuleType("draws")
    monkeypatch.setitem(sys.modules, "draws", module)
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], module.__dict__)
    monkeypatch.setitem(KINDS, "draws", module.Draws)
    return rulebook("euro-2024", "draws: {points: 2}")


def test_it_is_imported_and_scored(cli, rules):
    # Group C of Euro 2024 had five draws, and group F one.
    sheet = write_rows("picks.csv", [("Name", "Draws in C", "draws:F"), ("Ana", 5, 1), ("Bo", 4, 1)])
    rows = cli("standings --sims 500 --format csv", rules, "--entries", sheet).rows
    assert {row["contestant"]: row["points"] for row in rows} == {"Ana": "4", "Bo": "2"}


def test_it_is_advised_on_against_imagined_rivals(cli, rules):
    rows = cli("pick --sims 500 --objective win --rivals 3 --format csv", rules).rows
    assert [row["question"] for row in rows] == [f"draws:{group}" for group in "ABCDEF"]
    assert {row["pick"] for row in rows} <= {"0", "1", "2", "3"}
    assert "2 points for the right number." in cli("check --sims 500", rules).out
