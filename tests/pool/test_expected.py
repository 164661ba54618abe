"""A pick's expected points are kept from when it was stored."""

import re
from datetime import date
from pathlib import Path

import pytest
from making import entries_file, read_rows, rulebook, write

from poolcast.actions.draft import Draft
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot
from poolcast.views.luck import my_luck

SEMI_FINALS = "--as-of 2024-07-09 --sims 64"
SHIFTS = "--shift France=300 --shift Netherlands=300"


@pytest.fixture(autouse=True)
def pool(cli):
    questions = "scores: {lines: {exact: 4, outcome: 2}}", "jokers: {factor: 2}"
    rules = rulebook("euro-2024", *questions, top="deadline: match\nknockout_score: 120")
    cli("new pool --me Sam --rules", rules)


def expected(cli, more=""):
    return float(re.search(r"expected ([\d.]+), earned", cli(f"standings pool --sims 64 {more}").out)[1])


def kept():
    return sum(float(row["expected_points"]) for row in read_rows("pool/expected.csv"))


def test_the_figure_is_the_one_shown_on_saving_whatever_the_forecast_becomes(cli):
    shown = cli(f"pick pool --save --format json {SEMI_FINALS} {SHIFTS}").json["expected_points"]
    assert kept() == pytest.approx(shown, abs=1e-3)
    assert expected(cli) == expected(cli, "--model eloratings") == round(shown, 1)
    cli("rename pool Sam Sammy")
    assert expected(cli) == round(shown, 1)
    Path("pool/expected.csv").unlink()
    assert expected(cli) < shown - 1, "without the shifts, these picks were poor ones"


def test_undo_takes_the_figures_back_with_the_picks(cli):
    cli(f"next pool --save {SEMI_FINALS}")
    assert kept() > 0
    cli("undo pool")
    assert not Path("pool/expected.csv").exists()


def test_an_imported_pick_has_the_figure_of_its_rounds_morning(cli):
    advised = cli(f"pick pool --format csv {SEMI_FINALS}").rows
    cli("import pool --yes", entries_file({"Sam": [f"{row['question']}={row['pick']}" for row in advised]}))
    assert expected(cli) == round(sum(float(row["expected_points"]) for row in advised), 1)


def test_a_figure_from_other_rules_is_not_set_beside_todays_points(cli):
    cli(f"next pool --save {SEMI_FINALS}")
    rules = Path("pool/rulebook.yaml")
    write(rules, rules.read_text(encoding="utf-8").replace("exact: 4, outcome: 2", "exact: 40, outcome: 20"))
    assert expected(cli) == pytest.approx(10 * kept(), abs=0.06)


def test_a_refused_change_leaves_the_figure_alone(cli):
    cli(f"next pool --save {SEMI_FINALS}")
    before = kept()
    assert "Not saved" in cli(f"next pool --save {SEMI_FINALS} {SHIFTS}").err
    assert kept() == before


def test_a_changed_score_changes_its_jokers_figure_and_the_app_has_it_before_reading_the_files_again():
    write("pool/pool.yaml", Path("pool/pool.yaml").read_text(encoding="utf-8") + "demo: true\n")
    options = Options(as_of=date(2024, 7, 14), sims=64, shifts=("England=300",))
    first = Snapshot.open("pool", options)
    draft = Draft.opened(first)
    draft.store(first)
    line = next(line for line, _ in draft.summary.rows if line.title == "Spain v England" and line.item)
    changed, seen = draft.changed(line, (5, 5)), Snapshot.open("pool", options)
    changed.store(seen)
    assert kept() == pytest.approx(changed.summary.expected, abs=1e-3)
    assert my_luck(changed.adopted_by(seen).on(None)).expected == pytest.approx(kept())
