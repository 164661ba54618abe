"""An organiser's chores."""

from pathlib import Path

import pytest
from making import entries_file, read_rows, rulebook, write, write_rows

FIXTURES = """\
date,round,home,away
2027-03-01,1,Spain,Japan
2027-03-01,1,Brazil,Norway
2027-03-08,2,Japan,Brazil
2027-03-08,2,Norway,Spain
"""
OPENER = "score:Spain v Japan"


@pytest.fixture(autouse=True)
def pool(cli, private_home):
    questions = "scores: {lines: {exact: 4, outcome: 2}}", "champion: {points: 10}"
    top = "deadline: match\nprizes: [66.7%, 33.3%]"
    cli("new pool --me Ana --rules", rulebook(write("league.csv", FIXTURES).name, *questions, top=top))
    whole = [f"{OPENER}=1-0", "score:Brazil v Norway=1-0", "champion=Spain"]
    cli("import pool -y", entries_file({"Ana": whole, "Bo": [f"{OPENER}=2-0"], "Cy": whole[1:]}))


def people(cli):
    return {row["contestant"]: row for row in cli("people pool --format json").json}


def points(cli, more=""):
    return {
        row["contestant"]: row["points"] for row in cli(f"standings pool --sims 64 --format json {more}").json
    }


def files():
    return {path.name: path.read_bytes() for path in Path("pool").glob("[!.]*")}


def test_the_reminder_names_who_has_yet_to_pick_or_pay_and_shows_no_pick(cli):
    cli("add pool Dee")
    cli("fee pool €2.50")
    cli("paid pool ana Bo")
    assert people(cli)["Ana"]["due"] == 0
    assert people(cli)["Cy"]["still_to_pick"] == "Spain v Japan"
    reminder = cli("remind pool").out
    assert "Still to pick (Spain v Japan): Cy" in reminder
    assert "Still to pay €2.50: Cy, Dee" in reminder
    assert "1 Mar" in reminder
    assert "Ana" not in reminder
    assert "1-0" not in reminder


def test_the_pot_and_its_prizes(cli):
    assert "The pot is 7.50 kr" in cli("fee pool 2.50 kr").out
    told = cli("paid pool Cy").out
    assert "2.50 kr is in, and 5 kr is owed" in told
    assert "The prizes come to 5 kr, 2.49 kr" in told
    assert "Did you mean Ana" in cli("paid pool Anna", status=2).err


def test_the_report_turns_shares_into_money(cli):
    cli("fee pool €10")
    cli(
        "paste pool",
        write(
            "all.txt", "2027-03-01\nSpain 1-0 Japan\nBrazil 1-0 Norway\nJapan 0-0 Brazil\nNorway 0-1 Spain"
        ),
    )
    assert "Ana 66.70% (€20.01)" in cli("report pool --sims 64").out


def test_a_new_name_takes_everything_along_and_is_undone_in_one_step(cli):
    cli("void pool Ana 'Brazil v Norway'")
    cli("paid pool Ana")
    cli("adjust pool Ana -1 --reason 'late form'")
    cli("result pool 'Spain v Japan' 1-0")
    cli("result pool 'Brazil v Norway' 1-0")
    before = files()
    assert "merge" in cli("rename pool Ana bo", status=2).err
    cli("rename pool Ana 'Ana Li'")
    assert points(cli) == {"Cy": 4, "Ana Li": 3, "Bo": 2}
    assert people(cli)["Ana Li"]["paid"]
    assert "me: Ana Li" in Path("pool/pool.yaml").read_text(encoding="utf-8")
    cli("undo pool")
    assert files() == before


def test_merging_fills_gaps_and_asks_where_picks_differ(cli):
    cli("paid pool Bo")
    cli("merge pool Bo Cy")
    assert people(cli)["Cy"]["picks"] == 3
    assert people(cli)["Cy"]["paid"]
    assert "--keep" in cli("merge pool Cy Ana", status=2).err
    cli("merge pool Cy Ana --keep Cy")
    assert points(cli, "--what-if 'Spain v Japan=2-0'") == {"Ana": 4}


def test_of_two_answers_under_two_spellings_the_later_counts(cli):
    rows = [("2027/01/02 10:00:00", "Elli", "3-0"), ("2027/01/01 10:00:00", "Eli", "0-3")]
    cli("import pool -y", write_rows("form.csv", [("Timestamp", "Name", "Spain v Japan"), *rows]))
    cli("merge pool Elli Eli")
    assert points(cli, "--what-if 'Spain v Japan=3-0'")["Eli"] == 4


def test_an_organiser_need_not_play(cli):
    cli("fee pool 10")
    cli("remove pool Ana")
    assert set(points(cli)) == {"Bo", "Cy"}
    assert sum(
        row["win_chance"] for row in cli("standings pool --sims 64 --format json").json
    ) == pytest.approx(1)
    assert "The pot is 20" in cli("people pool").out
    cli("new other --me Sam --not-playing")
    assert "You run the pool without playing" in cli("people other").out


def test_adjustments_add_up_from_their_day(cli):
    cli("result pool 'Spain v Japan' 1-0")
    cli("adjust pool Bo 3 --date 2027-03-02")
    assert "+1 in all" in cli("adjust pool Bo -2 --date 2027-03-04").out
    assert points(cli)["Bo"] == 3
    assert points(cli, "--as-of 2027-03-03")["Bo"] == 5


def test_a_void_pick_is_named_in_the_explanation(cli):
    cli(f"void pool Ana '{OPENER}'")
    assert "in whole or in part: Spain v Japan." in cli("standings pool --explain Ana --sims 64").out
    assert "Struck out" not in cli("standings pool --explain Bo --sims 64").out


def test_whoever_can_still_win_can_still_get_a_prize(cli):
    cli("import pool -y", entries_file({"Dee": [f"{OPENER}=0-9"]}))
    cli("adjust pool Dee -11.5")
    cli("paste pool", write("first.txt", "2027-03-01\nSpain 0-0 Japan"))
    rows = cli("standings pool --sims 64").out.splitlines()
    assert next(row for row in rows if "Dee" in row).count("<0.1%") == 2
    assert "% of the pot." in cli("pick pool --sims 64").out


class TestNamesTypedByHand:
    @pytest.fixture(autouse=True)
    def pool(self, cli):
        cli("new hand --rules classic --tournament asian-cup-2027 --me Sam")
        cli("import hand --yes", entries_file({"Ana": ["champion=Japan"], "Bo": ["champion=Iran"]}))

    @pytest.mark.parametrize(
        ("file", "text", "cause"),
        [
            ("people.csv", "contestant,paid\nAnna,yes\n", "Is 'Anna' the same person as 'Ana'?"),
            ("points.csv", "date,contestant,kind,points\n2027-01-02,Anna,total,5\n", "same person as 'Ana'"),
            ("points.csv", "date,contestant,kind,points\n2027-01-02,Zed,adjustment,5\n", "is called 'Zed'"),
        ],
    )
    def test_a_slip_makes_no_new_person(self, cli, file, text, cause):
        write(f"hand/{file}", text)
        refusal = cli("people hand", status=2).err
        assert cause in refusal and file in refusal

    def test_near_names_that_were_let_in_stay_apart(self, cli):
        cli("add hand Anna")
        cli("paid hand Anna")
        cli("import hand --same Elli=Elli", write("t.txt", "1. Elli 5\n2. Sam 4\n"))
        cli("import hand --same Eli=Eli", entries_file({"Eli": ["champion=Japan"]}))
        names = {row["contestant"] for row in cli("people hand --format csv").rows}
        assert names == {"Ana", "Anna", "Bo", "Eli", "Elli", "Sam"}

    def test_a_leaderboards_names_may_hold_separators_and_keep_their_payments(self, cli):
        board = write("t.csv", "Name,Points\nCy;,5\nDi;,4\n")
        cli("import hand", board)
        cli("paid hand 'Cy;'")
        cli("import hand", board)
        assert [row["paid"] for row in read_rows("hand/people.csv")] == ["yes", "no"]

    def test_someone_new_may_be_typed_in(self, cli):
        write(
            "hand/points.csv", "date,contestant,kind,points\n2027-01-02,Jan,total,5\n2027-01-02,Jon,total,4\n"
        )
        assert len(cli("people hand --format csv").rows) == 4
