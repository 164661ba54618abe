"""A later answer to a knockout match replaces the team that was said to go through."""

import pytest
from making import read_rows, rulebook, write

MATCH = "Portugal v France"


def form(*answers):
    rows = "".join(f"2024-07-04 {hour}:00,Ana,{text}\n" for hour, text in answers)
    return write("form.csv", f"Timestamp,Name,{MATCH}\n{rows}")


@pytest.fixture(autouse=True)
def pool(cli):
    questions = ("scores: {lines: {exact: 4}}", "advancers: {points: 3}")
    cli(
        "new pool --not-playing --rules",
        rulebook("euro-2024", *questions, top="knockout_score: 120\ndeadline: match"),
    )


def stored():
    return [row["pick"] for row in read_rows("pool/entries.csv")]


@pytest.mark.parametrize(("later", "picks"), [("2-0", ["2-0", "Portugal"]), ("2-2", ["2-2"])])
@pytest.mark.parametrize("is_one_file", [True, False])
def test_the_advancer_goes_with_the_earlier_score(cli, later, picks, is_one_file):
    answers = [(12, "1-1 France"), (13, later)]
    for some in [answers] if is_one_file else zip(answers):
        cli("import pool --every-pick", form(*some))
    assert stored() == picks
    for again in (answers, answers[:1]):
        assert "Nothing has changed" in cli("import pool", form(*again)).out


def test_an_earlier_answer_that_is_imported_later_brings_no_advancer(cli):
    cli("import pool", form((13, "2-0")))
    cli("import pool", form((12, "1-1 France")))
    assert stored() == ["2-0"]


def test_a_late_answer_replaces_nothing(cli):
    text = f"Timestamp,Name,{MATCH}\n2024-07-04 12:00,Ana,1-1 France\n2024-07-07 12:00,Ana,2-0\n"
    cli("import pool", write("form.csv", text))
    assert stored() == ["1-1", "France"]


def test_the_advancer_comes_back_with_its_score_if_the_later_draw_proves_late(cli):
    text = f"Timestamp,Name,{MATCH}\n2024-07-02 12:00,Ana,1-1 France\n2024-07-04 22:00,Ana,2-2\n"
    cli("import pool", write("form.csv", text))
    assert stored() == ["2-2"]
    for day, picks in (("03", ["1-1", "France"]), ("05", ["2-2"])):
        cli(f"result pool 'QF:{MATCH}' 0-0 3-5 pens --date 2024-07-{day}")
        assert stored() == picks
