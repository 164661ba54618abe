"""Last man standing as a pool is run, by the real clock, on four clubs."""

import time
from pathlib import Path

import pytest
from making import entries_file, read_rows, rulebook, write

from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot

FIXTURES = """\
date,time,round,home,away
2027-03-06,12:00,1,Spain,Japan
2027-03-06,15:00,1,Brazil,Norway
2027-03-13,12:00,2,Japan,Brazil
2027-03-13,15:00,2,Norway,Spain
2027-03-20,12:00,3,Spain,Brazil
2027-03-20,15:00,3,Japan,Norway
"""


class Office:
    def __init__(self, cli, monkeypatch):
        self.cli = cli
        self.at = lambda moment: monkeypatch.setenv("POOLCAST_NOW", f"2027-03-{moment}")

    def start(self, terms="", fixtures=FIXTURES, **picks):
        self.at("01T09:00Z")
        self.cli(
            "new pool --me Ana --rules",
            rulebook(write("list-UTC.csv", fixtures).name, f"survivor: {{{terms}}}"),
        )
        if picks:
            self.pick(1, **picks)

    def pick(self, number, **picks):
        entries = {name: [f"survivor:MD{number}={team}"] for name, team in picks.items()}
        return self.cli("import pool --yes", entries_file(entries))

    def play(self, number, *scores):
        rows = [line.split(",") for line in FIXTURES.splitlines() if line.split(",")[2] == str(number)]
        self.at(f"{rows[0][0][-2:]}T20:00Z")
        for (*_, home, away), score in zip(rows, scores, strict=True):
            self.cli("result pool", f"{home} v {away}", score)

    @property
    def snapshot(self):
        return Snapshot.open("pool", Options(sims=512))

    @property
    def fates(self):
        table = self.snapshot.standings
        return dict(zip(table.names, table.fates, strict=True))

    @property
    def written(self):
        return [[row["contestant"], row["question"], row["pick"]] for row in read_rows("pool/entries.csv")]


@pytest.fixture
def office(cli, monkeypatch):
    return Office(cli, monkeypatch)


def test_a_late_joiner_has_lost_the_rounds_that_others_had_to_survive(office):
    office.start("lives: 2", Ana="Spain", Bo="Brazil")
    office.cli("add pool Cy")
    office.play(1, "1-0", "1-0")
    office.cli("add pool Di")
    office.pick(2, Ed="Spain")
    two, one = "Still in, 2 lives left", "Still in, 1 life left"
    assert office.fates == {"Ana": two, "Bo": two, "Cy": two, "Di": one, "Ed": one}
    office.play(2, "0-1", "0-1")
    picks = office.cli("standings pool --explain Di --sims 64 --format csv").rows
    assert [row["pick"] for row in picks] == ["had not joined", "Brazil"]


@pytest.mark.parametrize(
    ("announced", "news", "fate"),
    [
        ("06T11:00Z", "postponed", "Out in matchday 1 (Brazil)"),
        ("03T11:00Z", "'moved to 2027-04-01'", "Out in matchday 1 (Brazil)"),
        ("06T13:00Z", "postponed", "Still in"),
    ],
)
def test_only_a_postponement_after_the_deadline_takes_a_pick_through(office, announced, news, fate):
    fixtures = FIXTURES + "2027-03-06,15:00,1,Wales,Chile\n"
    office.start(fixtures=fixtures, Ana="Wales", Bo="Spain", Cy="Spain")
    office.at(announced)
    office.cli(f"result pool 'Wales v Chile' {news}")
    office.play(1, "1-0", "0-0")
    assert office.fates["Ana"] == fate
    assert bool(office.snapshot.my_entry.defaults) == ("Brazil" in fate)
    if news == "postponed":
        office.cli("result pool 'Wales v Chile' 'moved to 2027-04-01'")
        assert office.fates["Ana"] == fate


def test_a_pick_on_a_postponed_match_is_missing_everywhere_until_it_is_made_again(office):
    office.start(Ana="Brazil", Bo="Spain", Cy="Japan")
    office.cli("result pool 'Brazil v Norway' postponed")
    checked = office.cli("check pool --sims 64", status=2)
    assert "Brazil does not play then, so pick again" in checked.err
    assert "Pick one team a round" in checked.out
    assert "Still to pick (Matchday 1): Ana\n" in office.cli("remind pool").out
    picker = office.snapshot.picker
    advised = picker.choose("win", {}).prospects.win_chance.mean
    assert picker.standings.outlook().win_chance[0] == pytest.approx(advised)
    office.cli("next pool --sims 512 --save")
    office.cli("check pool --sims 64")


def test_a_repeat_fails_the_check_only_while_it_can_be_mended(office):
    office.start(Ana="Spain", Bo="Brazil")
    office.play(1, "1-0", "1-0")
    assert "used before" in office.pick(2, Ana="Spain", Bo="Japan").out
    office.cli("check pool --sims 64", status=2)
    assert "Still to pick (Matchday 2): Ana\n" in office.cli("remind pool").out
    office.play(2, "1-0", "0-1")
    assert "Pick one team a round" in office.cli("check pool --sims 64").out
    assert office.fates == {"Ana": "Out in matchday 2 (Spain again)", "Bo": "Won in matchday 2"}


def test_the_report_cheers_only_in_a_round_that_has_closed(office):
    office.start(Ana="Spain", Bo="Brazil")
    office.at("06T12:30Z")
    office.cli("report pool --sims 2000")
    assert "Cheer for" in Path("pool/report.html").read_text(encoding="utf-8")
    office.play(1, "1-0", "1-0")
    office.cli("report pool --sims 2000")
    assert "Cheer for" not in Path("pool/report.html").read_text(encoding="utf-8")


def test_picks_for_after_the_end_are_neither_shown_nor_asked_for(office):
    office.start(Ana="Spain", Bo="Norway")
    office.pick(2, Ana="Brazil", Bo="Japan")
    office.play(1, "1-0", "1-0")
    picker = office.snapshot.picker
    assert [line.pick for line, _ in picker.choose("win", {}).summary.rows] == [
        "Spain",
        "the last one standing",
    ]
    office.play(2, "1-0", "0-1")
    table = office.snapshot.standings
    assert [pick.line.pick for pick in table.earned(table.entry_of("Bo"))] == ["Norway"]
    assert table.prizes() == [("Ana", 1)]


@pytest.mark.parametrize(
    ("name", "text", "number"),
    [
        ("a.csv", "Name,Pick\nAna,Japan\nBo,Norway\n", 2),
        ("a.csv", "Your name;Your team\nAna;Japan\nBo;Norway\n", 2),
        ("a.txt", "Ana: Japan\nBo - Norway\nGood luck all\n", 2),
        ("a.txt", "Week 3\nAna: Japan\nBo: Norway\n", 3),
        ("a.txt", "[08/03/2027, 18:01:00] Ana: Japan\n[08/03/2027, 18:02:00] Bo: Norway!\n", 2),
        (
            "a.csv",
            "Timestamp,Name,Pick\n2027-03-02 10:00,Ana,Spain\n2027-03-08 10:00,Ana,Japan\n2027-03-08 10:00,Bo,Norway\n",
            2,
        ),
    ],
)
def test_a_pick_that_names_no_round_is_for_the_one_that_is_due(office, name, text, number):
    office.start(Ana="Spain", Bo="Brazil")
    office.play(1, "1-0", "1-0")
    office.at("09T09:00Z")
    office.cli("import pool --yes", write(name, text))
    assert sorted(office.written) == [
        ["Ana", "survivor:MD1", "Spain"],
        ["Ana", f"survivor:MD{number}", "Japan"],
        ["Bo", "survivor:MD1", "Brazil"],
        ["Bo", f"survivor:MD{number}", "Norway"],
    ]


def test_a_bare_pick_just_after_the_deadline_is_late_and_not_next_weeks(office):
    office.start(Ana="Spain", Bo="Brazil")
    office.at("06T12:30Z")
    office.cli("import pool --yes", write("a.txt", "Bo: Norway\n"), status=None)
    assert office.written == [["Ana", "survivor:MD1", "Spain"], ["Bo", "survivor:MD1", "Brazil"]]


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the local zone cannot be set here")
def test_a_bare_picks_time_stamp_is_local_as_it_is_for_the_deadline(office, monkeypatch):
    office.start(Ana="Spain", Bo="Brazil")
    office.play(1, "1-0", "1-0")
    office.at("13T11:00Z")
    with monkeypatch.context() as in_tokyo:
        in_tokyo.setenv("TZ", "JST-9")
        time.tzset()
        office.cli("import pool --yes", write("a.csv", "Timestamp,Name,Pick\n2027-03-13 19:00,Ana,Japan\n"))
    time.tzset()
    assert [question for _, question, pick in office.written if pick == "Japan"] == ["survivor:MD2"]


def test_when_all_go_out_the_pot_rolls_over_into_a_new_game(office):
    office.start("all_out: rollover", Ana="Spain", Bo="Brazil", Cy="Japan")
    office.cli("fee pool £5")
    office.play(1, "0-0", "0-0")
    assert set(office.fates.values()) == {"Still in (all went out in matchday 1, so the pot rolls over)"}
    assert office.snapshot.pot.total == 30
    office.pick(2, Ana="Spain", Bo="Brazil", Cy="Japan")
    office.play(2, "0-1", "0-0")
    snapshot = office.snapshot
    assert snapshot.standings.prizes() == [("Bo", 1)]
    # The app puts the completed entry back while it is being edited.
    assert snapshot.with_my_entry(snapshot.field.my_picks).standings.fates == snapshot.standings.fates


def test_with_a_rollover_those_who_are_out_keep_a_chance(office):
    office.start(
        "all_out: rollover",
        FIXTURES + "2027-03-27,12:00,4,Brazil,Spain\n",
        Ana="Spain",
        Bo="Spain",
        Cy="Japan",
    )
    office.play(1, "1-0", "0-0")
    office.pick(2, Ana="Norway", Bo="Norway")
    table = office.snapshot.standings
    chances = table.outlook().win_chance
    assert chances.sum() == pytest.approx(1)
    assert 0.15 < chances[2] < 1 / 3
    assert not table.out.any()


def test_a_score_decides_between_those_who_last_to_the_end(office):
    office.start("rounds: MD1, decider: true", Ana="Spain", Bo="Spain", Cy="Japan")
    assert [row["question"] for row in office.cli("next pool --sims 256 --format csv").rows] == [
        "survivor:MD1",
        "decider",
    ]
    office.cli("import pool --yes", write("a.csv", "Name,Decider\nAna,1-0\nBo,2-2\nCy,3-1\n"))
    assert office.snapshot.standings.outlook().win_chance.sum() == pytest.approx(1)
    office.play(1, "1-0", "3-1")
    table = office.snapshot.standings
    assert table.points.tolist() == [1.6, 1.7, 0]
    assert table.prizes() == [("Bo", 1)]


def test_a_club_that_plays_twice_counts_in_its_first_match_unless_the_other_is_named(office):
    office.start("", FIXTURES + "2027-03-08,20:00,1,Norway,Spain\n")
    office.cli("import pool --yes", write("a.csv", "Name,Week 1\nAna,Spain\nBo,Spain at Norway\nCy,Brazil\n"))
    office.play(1, "0-0", "1-0")
    office.at("09T09:00Z")
    office.cli("result pool 'MD1:Norway v Spain' 0-1")
    assert office.fates == {"Ana": "Out in matchday 1 (Spain)", "Bo": "Still in", "Cy": "Still in"}
    assert "used before" in office.pick(2, Bo="Spain").out
    assert ["Bo", "survivor:MD1", "Spain v Norway"] in office.written


def test_a_leaderboard_says_who_is_left(office):
    office.start()
    office.play(1, "1-0", "1-0")
    office.at("08T09:00Z")
    office.cli("import pool --yes", write("a.csv", "Name,Points\nAna,1\nBo,1\nCy,0\n"))
    assert office.fates == {"Ana": "Still in", "Bo": "Still in", "Cy": "Out in matchday 1 (pick not known)"}
    table = office.snapshot.standings
    assert table.outlook().win_chance[2] == 0
    # Bo had Spain or Brazil, so never takes both again.
    drawn = [set(pool.entries[1].picks.values()) for pool in table.expectations.pools(0)]
    winners = {table.contest.tournament.number_of[team] for team in ("Spain", "Brazil")}
    assert all(drawn) and not any(winners <= teams for teams in drawn)
    office.cli("next pool --sims 256 --save")
    assert [row[1] for row in office.written] == ["survivor:MD2"]


@pytest.mark.parametrize(
    "row", ["2027-03-06,15:00,1,Wales,Chile,postponed", "2027-04-01,15:00,1,Wales,Chile,"]
)
def test_a_match_that_the_list_had_as_off_from_the_start_is_no_free_pass(office, row):
    office.start(fixtures=FIXTURES.replace("away", "away,result") + row)
    office.play(1, "1-0", "0-0")
    sheet = write("a.csv", "Name,Week 1\nAna,Wales\nBo,Spain\nCy,Spain\n")
    office.cli("import pool --yes --handed-in 2027-03-02", sheet)
    assert office.fates["Ana"] == "Out in matchday 1 (Brazil)"


def move_wales_in_the_list(office, anas_team="Wales"):
    fixtures = FIXTURES + "2027-03-06,15:00,1,Wales,Chile\n"
    office.start(fixtures=fixtures, Ana=anas_team, Bo="Spain", Cy="Spain")
    office.at("05T09:00Z")
    write("pool/fixtures-list-utc.csv", fixtures.replace("03-06,15:00,1,Wales", "04-01,15:00,1,Wales"))


def test_an_edit_of_the_list_that_an_import_saw_in_time_holds_whatever_news_follows(office):
    move_wales_in_the_list(office)
    office.pick(2, Bo="Brazil")
    office.play(1, "1-0", "0-0")
    assert office.fates["Ana"] == "Out in matchday 1 (Brazil)"
    office.cli("result pool 'Wales v Chile' moved to 2027-04-08")
    assert office.fates["Ana"] == "Out in matchday 1 (Brazil)"


@pytest.mark.parametrize(
    ("since", "fate"), [("2027-03-05", "Out in matchday 1 (Brazil)"), ("2027-03-06 13:00Z", "Still in")]
)
def test_any_other_edit_is_asked_about_before_anyone_goes_through_by_it(office, since, fate):
    move_wales_in_the_list(office)
    office.play(1, "1-0", "0-0")
    assert "'group:Wales v Chile' off since" in office.cli("standings pool", status=2).err
    assert "time too" in office.cli("result pool 'Wales v Chile' off since 2027-03-06", status=2).err
    assert "not been put off" in office.cli("result pool 'Japan v Brazil' off since", since, status=2).err
    office.cli("result pool 'Wales v Chile' off since", since)
    assert office.fates["Ana"] == fate


def test_an_edit_that_touches_no_pick_is_not_asked_about(office):
    move_wales_in_the_list(office, anas_team="Spain")
    office.play(1, "1-0", "0-0")
    assert office.fates["Ana"] == "Still in"


def test_an_import_says_whose_picks_cannot_count(office):
    office.start(Ana="Spain", Bo="Brazil", Cy="Japan")
    office.play(1, "1-0", "1-0")
    said = office.pick(2, Ana="Brazil", Cy="Spain", Di="Spain").out
    assert "Cy: Out in matchday 1 (Japan), so" in said
    assert "Di: Out in matchday 1 (had not joined), so" in said
    assert "Ana:" not in said


@pytest.mark.parametrize(("all_out", "is_a_repeat"), [("play_on", True), ("rollover", False)])
def test_an_import_of_one_pick_judges_it_by_the_whole_game(office, all_out, is_a_repeat):
    office.start(f"all_out: {all_out}", Ana="Spain", Bo="Brazil")
    office.play(1, "0-0", "0-0")
    said = office.pick(2, Ana="Spain").out
    assert ("used before" in said) == is_a_repeat
    assert "Out in" not in said


def test_after_a_rollover_everyone_owes_another_fee(office):
    office.start("all_out: rollover", Ana="Spain", Bo="Brazil", Cy="Japan")
    office.cli("fee pool £5")
    office.cli("paid pool Ana Bo")
    office.play(1, "0-0", "0-0")
    office.cli("paid pool Ana")
    assert "£15 is in, and £15 is owed" in office.cli("people pool").out
    assert "Still to pay £5: Bo\nStill to pay £10: Cy\n" in office.cli("remind pool").out
    office.cli("paid pool Ana --not")
    assert "£10 is in, and £20 is owed" in office.cli("people pool").out


def test_a_leaderboard_is_refused_where_other_points_hide_who_is_left(office):
    office.at("01T09:00Z")
    rules = rulebook(write("list-UTC.csv", FIXTURES).name, "survivor: {}", "champion: {points: 3}")
    office.cli("new pool --me Ana --rules", rules)
    office.play(1, "1-0", "1-0")
    refused = office.cli("import pool --yes", write("a.csv", "Name,Points\nAna,1\nBo,3\n"), status=2)
    assert "cannot tell who is still in" in refused.err
    assert not Path("pool/points.csv").exists()


def test_no_form_is_written_once_the_game_is_over(office):
    office.start(Ana="Spain", Bo="Japan")
    office.play(1, "1-0", "1-0")
    assert "The game is over" in office.cli("export pool --blank --out form.html", status=2).err


def test_one_persons_pick_for_an_earlier_round_does_not_start_the_game_sooner_for_all(office):
    office.at("08T09:00Z")
    office.cli("new pool --me Ana --rules", rulebook(write("list-UTC.csv", FIXTURES).name, "survivor: {}"))
    office.pick(2, Ana="Japan", Bo="Norway")
    assert "the others have missed" in office.pick(1, Cy="Spain").out
    assert "held back" not in office.pick(1, Ana="Spain", Bo="Brazil").out


def test_a_match_that_only_its_result_shows_to_have_been_put_off_is_not_asked_about(office):
    office.start(fixtures=FIXTURES + "2027-03-06,15:00,1,Wales,Chile\n", Ana="Wales", Bo="Spain", Cy="Spain")
    office.play(1, "1-0", "0-0")
    office.at("13T09:00Z")
    office.cli("result pool MD1:'Wales v Chile' 0-1 --date 2027-03-13")
    assert office.fates["Ana"] == "Still in"


@pytest.mark.parametrize("by_hand", [False, True])
def test_the_deadline_stays_when_the_first_match_is_put_off_after_it(office, by_hand):
    office.start(Ana="Japan", Bo="Brazil", Cy="Brazil")
    office.at("06T13:00Z")
    if by_hand:
        write("pool/fixtures-list-utc.csv", FIXTURES.replace("03-06,12:00", "04-01,12:00"))
        office.cli("result pool 'Spain v Japan' off since 2027-03-06 12:45Z")
    else:
        office.cli("result pool 'Spain v Japan' postponed")
    assert "held back" in office.pick(1, Bo="Norway").out
    office.at("06T20:00Z")
    office.cli("result pool 'Brazil v Norway' 1-0")
    assert office.snapshot.standings.points.tolist() == [1, 1, 1]


def test_a_match_that_leaves_its_round_in_the_list_puts_nobody_out(office):
    fixtures = FIXTURES + "2027-03-06,15:00,1,Wales,Chile\n"
    office.start(fixtures=fixtures, Ana="Wales", Bo="Spain", Cy="Spain")
    office.play(1, "1-0", "0-0")
    write("pool/fixtures-list-utc.csv", fixtures.replace("03-06,15:00,1,Wales", "03-21,15:00,3,Wales"))
    assert "Keep its row in that round" in office.cli("standings pool", status=2).err


def test_a_final_that_has_its_date_is_not_due_before_the_rounds_that_have_none(cli):
    cli("new pool --rules last-man-standing --tournament asian-cup-2027 --me Sam --rivals 2")
    assert [row["question"] for row in cli("next pool --format csv --sims 64").rows] == ["survivor:MD1"]
