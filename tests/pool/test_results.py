"""Results as they really happen. Whatever is reported as recorded takes effect."""

import io
from pathlib import Path

import pytest
from making import CUP, entries_file, read_rows, rulebook, write, write_rows

GROUPS_AND_FINAL = """\
starts: 2027-03-01
groups: {A: [Spain, Japan, Ghana], B: [Brazil, Norway, Mexico]}
bracket:
  semi_final: {7: 1A v 2B, 8: 1B v 2A}
  final: {9: W7 v W8}
"""
GROUP_RESULTS = """\
2027-03-01
Spain 1-0 Japan
Brazil 1-0 Norway
2027-03-03
Spain 2-0 Ghana
Brazil 2-0 Mexico
Japan 2-0 Ghana
Norway 2-0 Mexico
"""
QUESTIONS = "scores: {lines: {exact: 4, outcome: 2}}", "champion: {points: 10}"
HISTORY_COLUMNS = "date", "home_team", "away_team", "home_score", "away_score", "tournament"


@pytest.fixture(autouse=True)
def in_february(monkeypatch):
    monkeypatch.setenv("POOLCAST_NOW", "2027-02-01T12:00Z")


@pytest.fixture
def pool(cli):
    cli(
        "new pool --me Ana --rules",
        rulebook(GROUPS_AND_FINAL, *QUESTIONS, top="deadline: match\nknockout_score: 120"),
    )
    picks = {
        "Ana": ["score:Spain v Japan=1-0", "score:Spain v Ghana=2-0", "champion=Spain"],
        "Bo": ["score:Spain v Japan=0-2", "champion=Ghana"],
    }
    cli("import pool", entries_file(picks))


@pytest.fixture
def paste(cli):
    return lambda text, status=0: cli("paste pool", write("pasted.txt", text), status=status)


def points(cli, more=""):
    return {
        row["contestant"]: row["points"] for row in cli(f"standings pool --sims 64 --format json {more}").json
    }


def stored():
    rows = read_rows("pool/results.csv") if Path("pool/results.csv").exists() else []
    return [(row["question"], row["answer"]) for row in rows]


def group_a(cli, more=""):
    rows = cli(f"table pool --format csv {more}").rows
    return [(row["team"], int(row["points"])) for row in rows if row["group"] == "A"]


def test_a_rematch_is_told_by_its_date_or_asked_about(cli, pool, paste):
    paste(GROUP_RESULTS + "2027-03-08\nSpain 1-0 Norway\nBrazil 0-1 Japan")
    assert "group:Spain v Japan or F:Spain v Japan" in cli("result pool 'Spain v Japan' 2-0", status=2).err
    cli("result pool 'Spain v Japan' 2-0 --date 2027-03-01")
    assert points(cli) == {"Ana": 6, "Bo": 0}
    assert "meet twice" in paste("Spain 3-0 Japan", status=2).err
    cli("result pool 'Spain v Japan' 3-0 --date 2027-03-12")
    assert points(cli) == {"Ana": 16, "Bo": 0}


def test_a_pasted_final_does_not_replace_the_group_match_while_a_round_is_missing(pool, paste):
    paste(GROUP_RESULTS)
    assert "give the earlier results first" in paste("2027-03-12\nSpain 3-0 Japan", status=2).err
    paste("Spain 1-0 Norway\nBrazil 0-1 Japan\n2027-03-12\nSpain 3-0 Japan")
    assert stored()[0] == ("score:Spain v Japan", "1-0")
    assert stored()[-1] == ("ko_score:F:Spain v Japan", "3-0")


def test_a_deduction_moves_the_table_from_its_day_and_a_ruling_must_apply(cli, pool, paste):
    paste(GROUP_RESULTS)
    assert "cannot apply" in cli("result pool ruling 'Japan, Spain, Ghana'", status=2).err
    cli("result pool deduction Spain -6")
    assert "Already recorded" in cli("result pool deduction 'Spain -6'").out
    assert group_a(cli) == [("Japan", 3), ("Spain", 0), ("Ghana", 0)]
    assert group_a(cli, "--as-of 2027-03-02")[0] == ("Spain", 3)
    cli("result pool 'Japan v Norway' 1-0")
    assert "Set aside" in cli("result pool deduction Spain --delete").out
    assert group_a(cli)[0] == ("Spain", 6)


def test_a_void_match_pays_nobody_until_it_is_to_be_replayed(cli, pool):
    cli("result pool 'Spain v Japan' 1-0")
    cli("result pool 'Spain v Japan' void")
    assert points(cli) == {"Ana": 0, "Bo": 0}
    assert group_a(cli)[0][1] == 0
    cli("result pool 'Spain v Japan' abandoned")
    assert stored() == [("score:Spain v Japan", "abandoned")]
    cli("result pool 'Japan v Spain' 2-0 awarded")
    assert points(cli) == {"Ana": 0, "Bo": 4}


def test_a_result_is_deleted_and_only_then_can_the_match_be_postponed(cli, pool):
    cli("result pool 'Spain v Japan' 1-0")
    assert "Delete that first" in cli("result pool 'Spain v Japan' postponed", status=2).err
    cli("result pool 'Japan v Spain' --delete")
    assert points(cli) == {"Ana": 0, "Bo": 0}
    assert "recorded nothing" in cli("result pool 'Japan v Spain' --delete", status=2).err
    cli("result pool 'Spain v Japan' moved to 2027-03-20 18:00")
    assert "on 2027-03-20" in cli("result pool 'Spain v Japan' 1-0").out


@pytest.mark.parametrize("penalties", ["9-2", "5-0"])
def test_an_impossible_shoot_out_is_refused_but_a_stored_one_stands(cli, penalties):
    cli("new pool --rules", rulebook(CUP, *QUESTIONS, top="knockout_score: shoot_out"))
    assert "cannot end" in cli(f"result pool 'Spain v Japan' 1-1 {penalties} pens", status=2).err
    assert "only its winner" in cli("result pool 'Spain v Japan' '1-1, won on pens'", status=2).err
    assert not stored()
    write(
        "pool/results.csv",
        f"date,question,answer\n2027-03-01,ko_score:SF:Spain v Japan,1-1 {penalties} pens\n",
    )
    assert penalties in cli("table pool --table matches").out


def test_a_correction_takes_effect_in_a_file_that_was_edited_by_hand(cli, pool):
    rows = [
        "23/03/2027,score:Spain v Japan,2-0,a",
        "23/03/2027,score:Japan v Spain,2-0,b,BBC",
        "02/04/2027,score:Spain v Ghana,2-0,c",
    ]
    write("pool/results.csv", "\n".join(["date,question,answer,remark,source", *rows]))
    cli("result pool 'group:Spain v Japan' 1-0 --date 2027-03-01")
    assert points(cli) == {"Ana": 8, "Bo": 0}
    assert [(row["date"], row["remark"]) for row in read_rows("pool/results.csv")] == [
        ("2027-03-01", "b"),
        ("2027-04-02", "c"),
    ]


@pytest.mark.parametrize("swapped_by_hand", [False, True])
def test_a_replaced_team_hands_over_its_picks(cli, pool, swapped_by_hand):
    if swapped_by_hand:
        write("pool/tournament.yaml", GROUPS_AND_FINAL.replace("Ghana", "Nigeria"))
        assert "replace 'OLD, NEW'" in cli("standings pool", status=2).err
    cli("result pool replace 'Ghana, Nigeria'")
    cli("result pool 'Spain v Nigeria' 2-0")
    assert points(cli) == {"Ana": 4, "Bo": 0}
    assert cli("evaluate pool --sims 64 --format csv").rows


@pytest.mark.parametrize(
    "text",
    [
        "Spain 1-0 Japan\nGhana 0 - 2 Spain",
        "Monday 1 March 2027\nGroup A\nSpain 1–0 Japan FT\nGhana 0:2 Spain (0:1)",
        "Spain 1-0 Japan\nBrazil 20:00 Norway\nGhana 0-2 Spain\nJapan v Ghana 12:15",
        "Spain\n1\nJapan\n0\nFT\nMorata 23'\nGhana\n0 - 2\nSpain\nFull time",
        "Spain v Japan 1-0\nGhana 0, Spain 2 (HT 0-1)",
        "ESP\t1\t0\tJPN\n15:00 Ghana 0 Spain 2",
    ],
)
def test_results_are_pasted_as_sites_list_them_and_undone_in_one_step(cli, pool, paste, monkeypatch, text):
    monkeypatch.setenv("POOLCAST_NOW", "2027-03-01T22:00Z")
    paste(text)
    assert stored() == [("score:Spain v Japan", "1-0"), ("score:Ghana v Spain", "0-2")]
    cli("undo pool")
    assert not stored()


@pytest.mark.parametrize(
    ("heading", "day"),
    [
        ("Wednesday 3rd March", "2027-03-03"),
        ("Wed, Mar 3", "2027-03-03"),
        ("03.03. 18:00", "2027-03-03"),
        ("Yesterday", "2027-03-05"),
        ("Monday", "2027-03-01"),
        ("Friday", "2027-03-06"),
    ],
)
def test_a_pasted_heading_without_a_year_ends_the_day_above_it(pool, paste, monkeypatch, heading, day):
    monkeypatch.setenv("POOLCAST_NOW", "2027-03-06T12:00Z")
    paste(f"1 March 2027\nSpain 1-0 Japan\n{heading}\nGhana 0-2 Spain")
    assert [row["date"] for row in read_rows("pool/results.csv")] == ["2027-03-01", day]


def test_a_script_cannot_paste_a_match_that_is_days_ahead(pool, paste):
    assert "not due before 2027-03-01" in paste("Spain 1-0 Japan", status=2).err
    assert not stored()


@pytest.mark.parametrize("typed", ["'Japan 0-1 Spain'", "Japan 0-1 Spain", "'Japan v Spain 0-1' yesterday"])
def test_a_result_may_be_typed_as_it_would_be_pasted(cli, pool, monkeypatch, typed):
    monkeypatch.setenv("POOLCAST_NOW", "2027-03-02T12:00Z")
    assert ("on 2027-03-01" in cli(f"result pool {typed}").out) == ("yesterday" in typed)
    assert points(cli) == {"Ana": 4, "Bo": 0}
    assert "What is the result" in cli("result pool 'Spain v Ghana'", status=2).err


def test_pasted_knockouts_and_postponements(cli, pool, monkeypatch):
    knockouts = "Spain 1-1 Norway\nNorway win 4-3 on penalties\nBrazil 0-1 Japan (aet)\nNorway P-P Japan\n"
    monkeypatch.setattr(
        "sys.stdin",
        io.TextIOWrapper(io.BytesIO((GROUP_RESULTS + knockouts).encode("utf-16")), encoding="utf-8"),
    )
    cli("paste pool")
    assert stored()[-3:] == [
        ("ko_score:SF:Spain v Norway", "1-1 aet, 3-4 pens"),
        ("ko_score:SF:Brazil v Japan", "0-0, 0-1 aet"),
        ("ko_score:F:Norway v Japan", "postponed"),
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Spian 2-0 Ghana", "Did you mean Spain"),
        ("Ghana 2-0 Spian", "Did you mean Spain"),
        ("Spain 2-0 Ghana 67'", "still going on"),
        ("Spain U21 2-0 Ghana U21", "another team"),
        ("Spain 2-0 Brazil", "not due"),
        ("Japan 1-0 Spain", "An earlier line"),
    ],
)
def test_one_doubtful_line_stops_a_paste(pool, paste, line, cause):
    assert cause in paste(f"Spain 1-0 Japan\n{line}", status=2).err
    assert not stored()


class TestDownloads:
    @pytest.fixture(autouse=True)
    def asian_cup(self, cli, monkeypatch):
        cli("new pool --rules classic --tournament asian-cup-2027 --me Ana")
        cli("import pool", entries_file({"Ana": ["score:Saudi Arabia v Palestine=3-0"]}))
        monkeypatch.setenv("POOLCAST_NOW", "2027-12-24T09:00Z")

    def update(self, cli, *played, more=""):
        teams = [row["team"] for row in cli("table pool --format csv").rows]
        friendlies = [("2026-06-01", *teams[n : n + 2], 1, 0, "Friendly") for n in range(0, len(teams), 2)]
        rows = [(*match, "AFC Asian Cup") for match in played]
        history = write_rows("history/results.csv", [HISTORY_COLUMNS, *friendlies, *rows])
        return cli(f"update pool {more} --history", history).out

    def test_a_changed_result_is_shown_and_needs_accepting(self, cli):
        undecided = "2028-01-21", "NA", "NA", "NA", "NA"
        assert "1 new result" in self.update(
            cli, ("2027-12-23", "Saudi Arabia", "Palestine", 0, 1), undecided
        )
        awarded = "2027-12-23", "Palestine", "Saudi Arabia", 0, 3
        assert "Saudi Arabia v Palestine: the pool has 0-1, and the source now has 3-0" in self.update(
            cli, awarded
        )
        assert points(cli) == {"Ana": 0}
        assert "Changed" in self.update(cli, awarded, more="--accept-changes")
        assert points(cli)["Ana"] > 0

    def test_an_overdue_match_is_named_and_found_when_it_is_played_late(self, cli):
        told = self.update(cli)
        assert "Overdue, with no result in the source: Saudi Arabia v Palestine" in told
        assert "0 new results" in told
        assert "last Asian Cup" in told
        assert "poolcast paste pool" in told
        cli("result pool 'Saudi Arabia v Palestine' postponed")
        assert "1 new result" in self.update(cli, ("2028-01-03", "Saudi Arabia", "Palestine", 3, 0))
        assert points(cli)["Ana"] > 0

    def test_results_are_reported_even_if_the_history_cannot_rate_the_teams(self, cli):
        history = write_rows(
            "few.csv", [HISTORY_COLUMNS, ("2027-12-23", "Saudi Arabia", "Palestine", 3, 0, "AFC Asian Cup")]
        )
        assert "1 new result" in cli("update pool --history", history).out

    def test_the_score_of_an_abandoned_match_does_not_come_back(self, cli):
        cut_short = "2027-12-23", "Saudi Arabia", "Palestine", 3, 0
        self.update(cli, cut_short)
        cli("result pool 'Saudi Arabia v Palestine' abandoned")
        self.update(cli, cut_short)
        assert points(cli) == {"Ana": 0}


def test_the_mend_for_a_pasted_shoot_out_keeps_its_winner(cli, paste):
    cli("new pool --rules", rulebook(GROUPS_AND_FINAL, *QUESTIONS, top="knockout_score: 90"))
    paste(GROUP_RESULTS)
    told = paste("Spain 1-1 Norway (Norway win 5-4 on penalties)", status=2).err
    assert "Spain v Norway 1-1, 1-1 aet, 4-5 pens" in told
    paste(told.partition("like: ")[2].splitlines()[0])
    assert stored()[-1] == ("ko_score:SF:Spain v Norway", "1-1, 1-1 aet, 4-5 pens")


def download(cli, *rows):
    return cli("update pool --history", write_rows("history.csv", [HISTORY_COLUMNS, *rows])).out


def test_a_download_with_two_scores_for_one_match_gives_neither(cli, pool):
    told = download(
        cli,
        ("2027-03-01", "Spain", "Japan", 2, 0, "Cup"),
        ("2027-03-01", "Japan", "Spain", 2, 0, "Cup"),
        ("2027-03-01", "Brazil", "Norway", 1, 0, "Cup"),
        ("2027-03-01", "Norway", "Brazil", 0, 1, "Cup"),
    )
    assert "Spain v Japan: the download has two different scores" in told
    assert stored() == [("score:Brazil v Norway", "1-0")]


RESENT = [
    ("2027-02-20 12:00", "Cy", "1-0"),
    ("2027-03-05 12:00", "Cy", "2-0"),
    ("2027-02-20 12:00", "Dee", "2-0"),
    ("2027-03-05 12:00", "Dee", "2-0"),
    ("2027-03-05 12:00", "Eve", "2-0"),
    ("2027-03-02 12:00", "Flo", "2-0"),
]


def import_form(cli, heading, *answers):
    cli("import pool -y", write_rows("form.csv", [("Timestamp", "Name", heading), *answers]))


@pytest.mark.parametrize(
    ("how", "imports"),
    [("paste", [RESENT]), ("update", [RESENT[::2], RESENT[1::2]]), ("paste", [RESENT[1::2], RESENT[::2]])],
)
def test_the_last_answer_in_time_replaces_one_that_proves_late(cli, pool, paste, monkeypatch, how, imports):
    monkeypatch.setenv("POOLCAST_NOW", "2027-03-06T12:00Z")
    for answers in imports:
        import_form(cli, "Brazil v Mexico", *answers)
    cli("rename pool Cy Cyd")
    if how == "paste":
        told = paste("2027-03-03\nBrazil 2-0 Mexico").out
    else:
        told = download(cli, ("2027-03-03", "Brazil", "Mexico", 2, 0, "Cup"))
    assert "Eve's pick for score:Brazil v Mexico (2-0) proves to have come after" in told
    assert "Dee" not in told
    assert points(cli) == {"Ana": 0, "Bo": 0, "Cyd": 2, "Dee": 4, "Flo": 4}
    assert "in time after all" in cli("result pool 'Brazil v Mexico' 2-0 --date 2027-03-06").out
    assert points(cli) == {"Ana": 0, "Bo": 0, "Cyd": 4, "Dee": 4, "Eve": 4, "Flo": 4}


def test_a_late_joker_and_a_late_joiners_default_go_when_the_match_gets_its_date(cli, monkeypatch):
    questions = "scores: {lines: {exact: 4}, missing: 1-0}", "jokers: {count: 1, per: tournament, factor: 2}"
    cli(
        "new pool --not-playing --rules",
        rulebook(CUP, *questions, top="deadline: match\nknockout_score: 120"),
    )
    monkeypatch.setenv("POOLCAST_NOW", "2027-03-06T12:00Z")
    early, late = "2027-02-20 12:00", "2027-03-05 12:00"
    answers = (
        (early, "Cy", "Spain v Japan"),
        (late, "Cy", "Brazil v Norway"),
        (late, "Eve", "Spain v Japan"),
    )
    import_form(cli, "Joker", *answers)
    cli("result pool 'Brazil v Norway' 1-0 --date 2027-03-03")
    assert points(cli) == {"Cy": 4, "Eve": 0}


def test_a_bracket_that_proves_late_gives_way_whole_to_the_earlier_one(cli, monkeypatch):
    question = "scores: {lines: {exact: 4}, pairing: predicted}"
    cli("new pool --rules", rulebook(CUP, question, top="knockout_score: 120\nbracket: legal"))
    monkeypatch.setenv("POOLCAST_NOW", "2027-02-27T12:00Z")
    for when, semi_final, final in (("02-20", "1-0", "Spain"), ("02-26", "0-1", "Japan")):
        picks = [f"ko_score:SF:Spain v Japan={semi_final}", f"ko_score:F:{final} v Brazil=3-0"]
        cli(f"import pool -y --handed-in 2027-{when}", entries_file({"Cy": picks}))
    cli("result pool 'Spain v Japan' 1-0 --date 2027-02-24")
    picks = {row["question"]: row["pick"] for row in read_rows("pool/entries.csv")}
    assert picks.pop("ko_score:SF:Spain v Japan") == "1-0"
    assert ["Spain" in question for question in picks] == [True]


def test_a_result_in_the_wrong_year_is_refused(cli, pool):
    assert "long before" in cli("result pool 'Spain v Japan' 1-0 --date 2026-03-01", status=2).err
    assert stored() == []


class TestUnknownDays:
    @pytest.fixture(autouse=True)
    def under_way(self, cli, monkeypatch):
        questions = *QUESTIONS, "answer: {id: red_cards, kind: number, points: 1, deadline: knockouts}"
        top = "deadline: match\nknockout_score: 120"
        cli("new pool --me Ana --rules", rulebook(GROUPS_AND_FINAL, *questions, top=top))
        cli("import pool", entries_file({"Ana": ["score:Spain v Japan=1-0"]}))
        monkeypatch.setenv("POOLCAST_NOW", "2027-03-06T12:00Z")

    @pytest.mark.parametrize(("what", "value"), [("Spain v Japan", "1-0"), ("red_cards", "2")])
    def test_the_day_is_asked_for_if_a_stored_pick_may_be_late(self, cli, what, value):
        import_form(cli, what, ("2027-03-04 12:00", "Cy", value))
        assert "Cy's pick of 2027-03-04" in cli("result pool", what, value, status=2).err
        assert not stored()
        assert "after the deadline" in cli("result pool", what, f"{value} on 2027-03-03").out
        cli("result pool", what, value, "yesterday")
        assert points(cli)["Cy"] > 0

    @pytest.mark.parametrize(("what", "value"), [("Spain v Japan", "1-0"), ("red_cards", "2")])
    def test_a_pick_from_before_the_assumed_day_is_held_back(self, cli, what, value):
        assert "on 2027-03-06" in cli("result pool", what, "0" + value[1:]).out
        cli("result pool", what, value)
        import_form(cli, what, ("2027-03-04 12:00", "Cy", value), ("2027-02-20 12:00", "Dee", value))
        assert set(points(cli)) == {"Ana", "Dee"}

    def test_a_pick_without_a_time_is_judged_by_when_it_was_imported(self, cli):
        sheet = entries_file({"Cy": ["score:Spain v Japan=2-0"], "Ana": ["score:Spain v Japan=2-0"]})
        cli("import pool -y", sheet)
        said = cli("result pool 'Spain v Japan' 2-0 --date 2027-03-03").out
        assert "Cy's pick for score:Spain v Japan (2-0) was imported after" in said
        assert points(cli) == {"Ana": 2}
        cli("result pool 'Spain v Japan' 2-0 today")
        assert points(cli) == {"Ana": 4, "Cy": 4}
        cli("result pool 'Spain v Japan' 2-0 --date 2027-03-03")
        assert "held back" in "".join(cli("import pool -y", sheet, status=None)[1:])
        cli("import pool -y --handed-in 2027-03-02", sheet)
        assert points(cli) == {"Ana": 4, "Cy": 4}

    def test_the_day_is_asked_for_if_a_pick_without_a_time_may_be_late(self, cli, monkeypatch):
        cli("import pool -y", entries_file({"Cy": ["score:Spain v Japan=2-0"]}))
        monkeypatch.setenv("POOLCAST_NOW", "2027-03-07T12:00Z")
        assert "Cy's pick of 2027-03-06" in cli("result pool 'Spain v Japan' 2-0", status=2).err

    def test_a_pool_that_is_set_up_late_keeps_picks_without_a_time(self, cli):
        cli("new late --rules pool/rulebook.yaml --not-playing")
        cli("import late -y", entries_file({"Cy": ["score:Spain v Japan=2-0"]}))
        cli("result late 'Spain v Japan' 2-0 --date 2027-03-03")
        assert [row["pick"] for row in read_rows("late/entries.csv")] == ["2-0"]

    def test_a_newcomer_has_no_default_for_a_match_that_proves_to_have_been_played(self, cli):
        rules = Path("pool/rulebook.yaml")
        write(rules, rules.read_text(encoding="utf-8").replace("outcome: 2}", "outcome: 2}, missing: 1-0"))
        cli("import pool -y --handed-in 2027-02-20", entries_file({"Bo": ["score:Japan v Ghana=0-0"]}))
        cli("import pool -y", entries_file({"Cy": ["score:Japan v Ghana=0-0"]}))
        cli("add pool Dee")
        cli("result pool 'Spain v Japan' 1-0 --date 2027-03-03")
        assert {name for name, total in points(cli).items() if total} == {"Ana", "Bo"}

    def test_an_award_on_a_later_day_brings_no_late_pick_back(self, cli):
        import_form(cli, "Spain v Japan", ("2027-03-04 12:00", "Cy", "3-0"))
        cli("result pool 'Spain v Japan' 1-1 --date 2027-03-03")
        cli("result pool 'Spain v Japan' 3-0 awarded today")
        assert points(cli) == {"Ana": 2}

    def test_a_void_pick_that_comes_back_is_still_void(self, cli):
        cli("void pool Ana 'Spain v Japan'")
        import_form(cli, "Spain v Japan", ("2027-03-04 12:00", "Ana", "2-0"))
        assert "Void" not in "".join(cli("people pool")[1:])
        cli("result pool 'Spain v Japan' 1-0 --date 2027-03-03")
        assert points(cli) == {"Ana": 0}
        assert "Void" in "".join(cli("people pool")[1:])

    def test_a_spreadsheet_may_respell_the_earliest_day_too(self, cli):
        columns = "date", "question", "answer", "not_before"
        write_rows("pool/results.csv", [columns, ("13/03/2027", "score:Spain v Japan", "1-0", "01/03/2027")])
        assert points(cli) == {"Ana": 4}

    def test_a_download_brings_the_real_day(self, cli):
        cli("result pool 'Spain v Japan' 1-0")
        download(cli, ("2027-03-03", "Spain", "Japan", 1, 0, "Cup"))
        import_form(
            cli, "Spain v Japan", ("2027-03-04 12:00", "Cy", "1-0"), ("2027-03-02 12:00", "Dee", "1-0")
        )
        assert points(cli) == {"Ana": 4, "Dee": 4}

    def test_points_that_a_leaderboard_holds_are_not_added_again(self, cli):
        leaderboard = write("table.txt", "1. Bo 5\n2. Ana 4\n")
        cli("import pool --as-of 2027-03-05 --played MD1", leaderboard)
        assert "leaderboard of 2027-03-05" in cli("result pool 'Spain v Japan' 1-0", status=2).err
        cli("result pool 'Spain v Japan' 1-0 --date 2027-03-02")
        assert points(cli) == {"Bo": 5, "Ana": 4}

    def test_an_older_leaderboard_needs_the_days_of_the_results(self, cli):
        cli("result pool 'Spain v Japan' 1-0")
        leaderboard = write("table.txt", "1. Bo 5\n2. Ana 4\n")
        assert "with its day" in cli("import pool --as-of 2027-03-05", leaderboard, status=2).err

    def test_a_months_table_needs_the_day(self, cli, monkeypatch):
        write("list.csv", "date,home,away\n2027-03-06,Spain,Japan\n2027-04-06,Japan,Spain\n")
        cli("new league --rules", rulebook("list.csv", QUESTIONS[0], top="side_tables: [{per: month}]"))
        cli("result league 'Spain v Japan' postponed")
        monkeypatch.setenv("POOLCAST_NOW", "2027-04-01T12:00Z")
        assert "its month" in cli("result league 'Spain v Japan' 1-0", status=2).err

    def test_a_match_that_is_played_early_lets_no_later_pick_in(self, cli, monkeypatch):
        cli("result pool 'Spain v Japan' moved to 2027-03-20 18:00")
        assert "not due before 2027-03-20" in cli("result pool 'Spain v Japan' 1-0").err
        monkeypatch.setenv("POOLCAST_NOW", "2027-03-08T12:00Z")
        import_form(
            cli, "Spain v Japan", ("2027-03-07 12:00", "Cy", "1-0"), ("2027-03-05 12:00", "Dee", "1-0")
        )
        assert points(cli) == {"Ana": 4, "Dee": 4}


@pytest.mark.parametrize("command", ["result pool 'Spain v Japan' 1-0", "paste pool results.txt"])
def test_a_terminal_asks_before_it_records_a_match_that_is_days_ahead(cli, pool, monkeypatch, command):
    write("results.txt", "Spain 1-0 Japan")
    replies = io.StringIO("n\ny\n")
    replies.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", replies)
    assert "not due before 2027-03-01" in cli(command, status=2).err
    assert not stored()
    cli(command)
    assert stored() == [("score:Spain v Japan", "1-0")]


@pytest.fixture
def cup_with_advancers(cli):
    questions = "scores: {lines: {exact: 4}, missing: 1-0}", "advancers: {points: 1}"
    cli("new pool --me Ana --rules", rulebook(CUP, *questions, top="knockout_score: 120"))
    picks = {
        "Ana": ["ko_score:SF:Spain v Japan=0-2"],
        "Bo": ["ko_score:SF:Spain v Japan=1-1", "ko_advance:SF:Spain v Japan=Spain"],
        "Cy": ["ko_score:SF:Brazil v Norway=0-2"],
    }
    cli("import pool", entries_file(picks))
    cli("result pool 'Spain v Japan' 1-0")


def test_a_default_is_marked_and_none_follows_from_a_void_pick(cli, cup_with_advancers):
    explained = cli("standings pool --sims 64 --explain Cy --format json").json
    assert [(row["pick"], row["points"]) for row in explained if row["by_default"]] == [("1-0", 4)]
    cli("void pool Ana 'ko_score:SF:Spain v Japan'")
    assert points(cli) == {"Ana": 0, "Bo": 1, "Cy": 5}


def test_a_match_that_is_void_for_everyone_pays_nobody_for_who_goes_through(cli, cup_with_advancers):
    cli("void pool '*' 'ko_score:SF:Spain v Japan'")
    assert points(cli) == {"Ana": 0, "Bo": 0, "Cy": 0}


def test_three_level_teams_are_named_as_a_list(pool, paste):
    told = paste("2027-03-01\nSpain 0-0 Japan\nSpain 0-0 Ghana\nJapan 0-0 Ghana").out
    assert "Spain, Japan and Ghana are level" in told


def test_a_score_after_extra_time_is_not_taken_to_tell_that_after_90_minutes(cli, paste):
    cli("new pool --me Ana --rules", rulebook(CUP, *QUESTIONS, top="knockout_score: 120"))
    cli(
        "import pool",
        entries_file({"Ana": ["ko_score:SF:Spain v Japan=2-1"], "Bo": ["ko_score:SF:Spain v Japan=1-1"]}),
    )
    paste("2027-03-01 Spain 2-1 Japan (aet)")
    assert stored() == [("ko_score:SF:Spain v Japan", "2-1 aet")]
    assert points(cli) == {"Ana": 4, "Bo": 0}
    rules = Path("pool/rulebook.yaml")
    write(rules, rules.read_text(encoding="utf-8").replace("120", "90"))
    assert points(cli) == {"Ana": 0, "Bo": 0}
    assert "only that after extra time is known" in "".join(cli("standings pool --sims 64")[1:])
    cli("result pool 'Spain v Japan' 1-1 2-1 aet")
    assert points(cli) == {"Ana": 0, "Bo": 4}


def test_a_merger_keeps_the_earlier_answer_in_case_the_later_proves_late(cli, pool, monkeypatch):
    monkeypatch.setenv("POOLCAST_NOW", "2027-03-06T12:00Z")
    import_form(
        cli, "Brazil v Mexico", ("2027-02-20 12:00", "Eli", "2-0"), ("2027-03-05 12:00", "Elli", "0-1")
    )
    cli("merge pool Elli Eli")
    cli("result pool 'Brazil v Mexico' 2-0 --date 2027-03-03")
    assert points(cli)["Eli"] == 4


def test_a_result_in_one_argument_may_end_with_its_day(cli, pool, monkeypatch):
    monkeypatch.setenv("POOLCAST_NOW", "2027-03-02T12:00Z")
    assert "on 2027-03-01" in cli("result pool 'Spain 1-0 Japan yesterday'").out
    assert stored() == [("score:Spain v Japan", "1-0")]
