from pathlib import Path

import pytest
from making import LEAGUE, SIX_TEAMS, write

from poolcast.actions.new_pool import forecast_for
from poolcast.actions.rules import RescoresError, rewrite_rulebook
from poolcast.contest.writing.form import RulesForm
from poolcast.contest.writing.presets import presets
from poolcast.files.errors import InputError
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot
from poolcast.views.rescoring import rescoring_grid

BY_HAND = """\
# Our pool
tournament: cup.yaml
Knockout Score: 90

questions:
  - scores:
      lines:
        exact: 4   # since 2018
        margin and not draw: 3
        mirror: 1
  - champion: {points: 10}
  # Bo's idea
  - answer: {id: red_cards, kind: number, points: 2}

# Voted on in May
tie_breaks: [{closest: red_cards}]
"""


def form_of(text=BY_HAND, tournament=SIX_TEAMS):
    return RulesForm(text, forecast_for(Options(tournament=str(write("cup.yaml", tournament)), sims=16)))


def filled(form, by_label):
    ids = {row.label: row.id for section in form.sections for row in section.rows}
    return form.filled({**form.values, **{ids[label]: value for label, value in by_label.items()}}).text


def test_only_what_is_changed_is_written():
    form = form_of()
    assert filled(form, {}) == BY_HAND
    changes = {"Exact score": "5", "Knockouts after": "120", "Champion": None, "Top scorer": "2,5"}
    assert filled(form, changes) == (
        BY_HAND.replace("exact: 4", "exact: 5")
        .replace("Score: 90", "Score: 120")
        .replace("  - champion: {points: 10}\n", "")
        .replace("points: 2}\n", "points: 2}\n  - answer: {id: top_scorer, points: 2.5}\n")
    )


def test_what_the_form_writes_it_reads_back():
    changes = {
        "In a draw too": "",
        "Winner or draw": "1",
        "If several hold": "sum",
        "Matches that count": "Spain v Japan\nknockouts",
        "Jokers": "2",
        "So many": "tournament",
        "A joker counts ×": "3",
        "Nearest total of goals": "4",
        "Picks close": "time",
        "At": "2027-02-28 18:00",
        "Minutes before kick-off": "30",
        "Time zone": "Europe/Oslo",
        "1st place": "£30",
        "2nd place": "10",
        "Best of each matchday": "£2",
        "Only for those who paid": "",
        "Ties go by": "matchday_wins",
        "Name": "Floor 3: #1",
    }
    again = form_of(filled(form_of(), changes))
    assert (
        changes.items()
        <= {row.label: row.value for section in again.sections for row in section.rows}.items()
    )


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"Exact score": "five"}, "Exact score: .*five"),
        ({"Champion": ""}, "Champion: Type a number"),
        ({"Exact score": "5", "Jokers": "0"}, "^Jokers: "),
        ({"1st place": "80%", "2nd place": "30%"}, "add up to 110%"),
        ({"Time zone": "Mars"}, "^Time zone: "),
    ],
)
def test_a_fault_names_its_row(changes, message):
    with pytest.raises(InputError, match=message):
        filled(form_of(), changes)


def test_a_league_is_asked_about_its_table():
    form = form_of("tournament: cup.yaml\nquestions: [{outcomes: {lines: {outcome: 1}}}]", LEAGUE)
    labels = {row.label for section in form.sections for row in section.rows}
    assert {"Relegated teams, each", "Best of each month"} <= labels
    assert not labels & {"Group winners, each", "Knockouts count ×", "Exact score", "Finalists, each"}


@pytest.mark.parametrize("preset", presets(), ids=lambda preset: preset.name)
def test_on_every_preset_all_the_boxes_can_be_ticked(preset):
    form = RulesForm(preset.text, forecast_for(Options(tournament=preset.tournament, sims=16)))
    rows = [row for section in form.sections for row in section.rows]
    ticked = {row.id: row.suggestion for row in rows if row.value is None and row.kind != "amount"}
    text = form.filled({**form.values, **ticked, "name": "Ours"}).text
    assert "name: Ours" in text
    assert text.count("#") == preset.text.count("#")


@pytest.mark.parametrize(
    ("right", "wrong", "line"),
    [("Score: 90", "Score: 95", 3), ("points: 10}", "points: 10", 11)],
)
def test_a_fault_in_the_text_is_at_its_own_line(right, wrong, line):
    with pytest.raises(InputError) as raised:
        form_of(BY_HAND.replace(right, wrong))
    assert [(fault.file, fault.line) for fault in raised.value.faults] == [(None, line)]


def test_a_change_of_the_points_says_that_a_leaderboard_is_not_rescored(cli):
    cli("new pool --me Ana --rules kicktipp --tournament euro-2024")
    cli("import pool --yes --as-of 2024-06-20", write("board.csv", "Name,Points\nAna,20\nBo,18\n"))
    before = Path("pool/rulebook.yaml").read_text(encoding="utf-8")
    snapshot = Snapshot.open("pool", Options())
    with pytest.raises(RescoresError) as asked:
        rewrite_rulebook(snapshot, before, before.replace("exact: 4", "exact: 5"))
    assert "2 totals from a leaderboard cannot be rescored" in rescoring_grid(asked.value).notes[-1]
    rewrite_rulebook(snapshot, before, before.replace("name: Kicktipp", "name: Office"))


def test_the_variants_of_last_man_standing_are_set_in_the_form():
    form = form_of("tournament: cup.yaml\nquestions:\n  - survivor: {}\n")
    text = filled(form, {"All go out": "rollover", "A score decides at the end": ""})
    assert text.endswith("all_out: rollover\n      decider: true\n")


def test_the_time_zone_shown_is_the_one_that_deadlines_are_read_in():
    form = form_of(tournament=f"{SIX_TEAMS}\ntimezone: Asia/Tokyo\n")
    assert form.values["timezone"] == "Asia/Tokyo"
    assert "timezone: UTC" in filled(form, {"Time zone": "UTC"})
