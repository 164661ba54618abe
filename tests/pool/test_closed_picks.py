"""Every writer of picks goes through one door, which knows what has closed."""

import time

import pytest
from making import CUP, entries_file, read_rows, rulebook, write, write_rows

from poolcast.actions.door.admission import Admission
from poolcast.actions.door.offers import Offer, OrganiserSays, Verdict
from poolcast.actions.door.own_entry import save_my_entry
from poolcast.actions.import_queries import next_query
from poolcast.actions.import_replies import ImportReplies
from poolcast.actions.importing import Import
from poolcast.contest.notation import Notation
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot

FIXTURES = """\
date,time,home,away
2027-03-01,18:00,Spain,Japan
2027-03-01,,Ghana,Chile
2027-03-08,18:00,Japan,Ghana
2027-03-08,20:00,Chile,Spain
2027-03-15,18:00,Spain,Ghana
2027-03-15,18:00,Japan,Chile
"""
OPENER = "score:Spain v Japan"
UNTIMED = "score:Ghana v Chile"
LATER = "score:Japan v Ghana"


@pytest.fixture
def at(monkeypatch):
    return lambda moment: monkeypatch.setenv("POOLCAST_NOW", f"2027-{moment}Z")


@pytest.fixture
def make_pool(cli, at):
    def make(moment="02-01T12:00", questions=("scores: {lines: {exact: 4, outcome: 2}, missing: 1-0}",)):
        at(moment)
        write("league-UTC.csv", FIXTURES)
        cli(
            "new pool --me Sam --rules",
            rulebook("league-UTC.csv", *questions, top="deadline: match\ntimezone: UTC"),
        )

    return make


def stored(name):
    return {
        row["question"]: row["pick"] for row in read_rows("pool/entries.csv") if row["contestant"] == name
    }


def points(cli):
    return {row["contestant"]: row["points"] for row in cli("standings pool --sims 64 --format json").json}


def opened():
    return Snapshot.open("pool", Options())


def key_of(question):
    return Notation(opened().contest).parse(question).key


def form(*answers):
    return write_rows("form.csv", [("Timestamp", "Name", "Spain v Japan", "Ghana v Chile"), *answers])


def test_of_one_persons_answers_the_last_one_in_time_counts(cli, make_pool, at):
    make_pool()
    at("03-02T09:00")
    early = "2027/02/20 10:00:00", "Bo", "0-0", "0-0"
    timely = "2027/03/01 17:59:00", "Bo", "1-1", ""
    late = "2027/03/01 18:00:00", "Bo", "3-3", ""
    assert "after the deadline" in "".join(cli("import pool -y", form(late, timely, early), status=None)[1:])
    assert stored("Bo")[OPENER] == "1-1"
    cli("import pool -y", form(early), status=None)
    assert stored("Bo")[OPENER] == "1-1"


def test_a_match_without_a_kick_off_is_open_that_day_but_each_stamp_of_that_day_is_asked_about(
    cli, make_pool, at
):
    make_pool()
    at("03-01T21:00")
    cli("import pool -y", entries_file({"Ana": [f"{UNTIMED}=3-0"]}))
    assert stored("Ana") == {UNTIMED: "3-0"}
    both = form(("2027/03/01 08:00:10", "Bo", "", "1-0"), ("2027/03/01 20:30:00", "Bo", "", "2-0"))
    assert "--in-time 'Bo=2027-03-01 08:00'" in cli("import pool -y", both).out
    assert stored("Bo") == {}
    found = Import(opened(), [both], ImportReplies())
    for stamp, reply in (("20:30", 0), ("08:00", 1)):
        query = next_query(found)
        assert stamp in query.question
        found = found.answered(query.replies[reply].leads_to)
    assert found.admission.picks_after == {"Bo": {key_of(UNTIMED): (1, 0)}}
    cli("import pool -y --in-time 'bo=2027-03-01 08:00'", both)
    cli("result pool 'Ghana v Chile' 2-0")
    assert stored("Bo") == {UNTIMED: "1-0"}
    cli("import pool -y --in-time Bo", both)
    assert stored("Bo") == {UNTIMED: "2-0"}


def test_a_closed_pick_without_a_time_needs_the_organisers_word(cli, make_pool, at):
    make_pool()
    cli("import pool -y", entries_file({"Bo": [f"{OPENER}=1-0"]}))
    at("03-01T18:00")
    sheet = entries_file({"Bo": [f"{OPENER}=2-0", f"{LATER}=1-1"]})
    cli("import pool -y", sheet, status=None)
    assert stored("Bo") == {OPENER: "1-0", LATER: "1-1"}
    assert "still to come" in cli("import pool -y --handed-in '2027-03-01 18:30'", sheet, status=2).err
    at("03-01T19:00")
    assert "after the deadline" in cli("import pool -y --handed-in '2027-03-01 18:30'", sheet).out
    assert stored("Bo")[OPENER] == "1-0"
    cli("import pool -y --handed-in 2027-02-28", sheet)
    assert stored("Bo")[OPENER] == "2-0"
    offers = [Offer("Bo", key_of(OPENER), (5, 0))]
    assert [one.verdict for one in Admission(opened(), offers).judged] == [Verdict.HELD]
    Admission(opened(), offers, OrganiserSays(in_time={("Bo", key_of(OPENER))})).commit("an import")
    assert stored("Bo")[OPENER] == "5-0"


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the local zone cannot be set here")
def test_a_forms_times_are_local_unless_the_rulebook_has_a_zone(cli, at, monkeypatch):
    at("02-01T12:00")
    write("league-UTC.csv", FIXTURES)
    cli("new pool --rules", rulebook("league-UTC.csv", "scores: {lines: {exact: 4}}", top="deadline: match"))
    with monkeypatch.context() as in_new_york:
        in_new_york.setenv("TZ", "EST5")
        time.tzset()
        answers = ("2027/03/01 12:59:00", "Bo", "1-1", ""), ("2027/03/01 15:00:00", "Bo", "3-3", "")
        cli("import pool -y", form(*answers), status=None)
    time.tzset()
    assert stored("Bo") == {OPENER: "1-1"}


def test_a_pool_that_is_set_up_late_takes_closed_picks_once(cli, make_pool):
    make_pool("03-05T12:00")
    cli("import pool -y", entries_file({"Bo": [f"{OPENER}=2-0"]}))
    cli("import pool -y", entries_file({"Bo": [f"{OPENER}=3-0", f"{UNTIMED}=0-1"]}), status=None)
    assert stored("Bo") == {OPENER: "2-0", UNTIMED: "0-1"}


def test_the_clock_is_read_again_when_the_picks_are_written(make_pool, at):
    make_pool()
    at("03-01T17:59")
    admission = Admission(opened(), [Offer("Bo", key_of(OPENER), (1, 0)), Offer("Bo", key_of(LATER), (1, 0))])
    at("03-01T18:01")
    admission.commit("an import")
    assert stored("Bo") == {LATER: "1-0"}


def test_a_joker_cannot_leave_a_match_that_has_been_played(cli, make_pool, at):
    make_pool(questions=("scores: {lines: {outcome: 2}}", "jokers: {count: 1, per: tournament}"))
    cli("import pool -y", entries_file({"Bo": ["joker=Spain v Japan"], "Cy": ["joker=Japan v Ghana"]}))
    at("03-02T09:00")
    cli("import pool -y", entries_file({name: ["joker=Chile v Spain"] for name in ("Bo", "Cy")}), status=None)
    assert (stored("Bo"), stored("Cy")) == ({"joker": "Spain v Japan"}, {"joker": "Chile v Spain"})


@pytest.mark.parametrize("more", ["", "--as-of 2027-03-01", "--entries other.csv"])
def test_saving_never_touches_a_closed_pick(cli, make_pool, at, more):
    make_pool()
    cli("import pool -y", entries_file({"Sam": [f"{OPENER}=0-7", f"{LATER}=0-7"]}))
    entries_file({"Bo": [f"{OPENER}=1-0"]}, "other.csv")
    at("03-02T09:00")
    cli(f"pick pool --save --sims 256 {more}")
    picks = stored("Sam")
    assert picks[OPENER] == "0-7"
    assert UNTIMED not in picks
    assert picks[LATER] != "0-7"


def test_a_finished_pool_gains_no_picks_but_a_replay_takes_each_round_once(cli):
    cli("new pool --rules classic --tournament copa-america-2024 --me Sam")
    cli("import pool -y", entries_file({"Sam": ["score:Peru v Chile=4-4", "champion=Peru"]}))
    before = stored("Sam")
    cli("pick pool --save --sims 256")
    assert stored("Sam") == before
    cli("pick pool --save --sims 256 --as-of 2024-07-14 --pin 'ko_score:F:Argentina v Colombia=0-5'")
    cli("pick pool --save --sims 256 --as-of 2024-07-14")
    assert stored("Sam") == before | {"ko_score:F:Argentina v Colombia": "0-5"}


def test_picks_for_another_tournament_are_not_saved(cli, make_pool):
    make_pool()
    assert "--tournament" in cli("pick pool --save --sims 256 --tournament euro-2024", status=2).err


def test_saving_leaves_an_edit_that_was_made_by_hand(cli, make_pool):
    make_pool()
    cli("import pool -y", entries_file({"Sam": [f"{OPENER}=1-0", f"{UNTIMED}=1-0", f"{LATER}=1-0"]}))
    seen = opened()
    picks = seen.my_entry.picks | {key_of(OPENER): (2, 0), key_of(LATER): (2, 0)}
    entries_file({"Sam": [f"{OPENER}=4-4", f"{UNTIMED}=4-4", "Japan v Ghana=1-0"]}, "pool/entries.csv")
    assert save_my_entry(seen, picks).edited_elsewhere == 1
    assert stored("Sam") == {OPENER: "4-4", UNTIMED: "4-4", LATER: "2-0"}


def test_saving_a_pick_that_is_void_says_so(cli, make_pool):
    make_pool()
    cli("pick pool --save --sims 256")
    cli("void pool Sam 'Spain v Japan'")
    assert "Still void" in cli("pick pool --save --sims 256").err


def test_a_default_pays_only_for_matches_that_closed_after_joining(cli, make_pool, at):
    make_pool()
    cli("import pool -y", entries_file({"Ana": [f"{LATER}=0-5"]}))
    at("03-01T19:00")
    cli("import pool -y", entries_file({"Late": [f"{LATER}=0-5"]}))
    cli("result pool 'Spain v Japan' 1-0")
    cli("result pool 'Ghana v Chile' 1-0")
    cli("import pool -y", entries_file({"Later": [f"{LATER}=0-5"]}))
    assert points(cli) == {"Ana": 8, "Late": 4, "Later": 0}
    cli("result pool 'Japan v Chile' moved to 2027-03-16")  # What each has missed is then worked out anew.
    assert points(cli) == {"Ana": 8, "Late": 4, "Later": 0}


def test_a_void_follows_its_pick_and_can_be_lifted(cli, make_pool):
    make_pool()
    sheet = entries_file(
        {"Ana": [f"{OPENER}=2-0", f"{UNTIMED}=2-0"], "Bo": [f"{OPENER}=2-0", f"{UNTIMED}=3-0"]}
    )
    cli("import pool -y", sheet)
    cli("void pool Ana 'Japan v Spain'")
    cli("void pool Bo 'Ghana v Chile'")
    assert "still void" in "".join(cli("import pool -y", sheet)[1:])
    assert "replaces a void pick" in "".join(
        cli("import pool -y", entries_file({"Bo": [f"{UNTIMED}=2-0"]}))[1:]
    )
    assert [void.contestant for void in opened().pool.written.voids] == ["Ana"]
    for pick in ("3-0", "2-0"):
        cli("import pool -y", entries_file({"Bo": [f"{UNTIMED}={pick}"]}))
        assert [void.contestant for void in opened().pool.written.voids] == ["Ana"]
    cli("result pool 'Spain v Japan' 2-0")
    cli("result pool 'Ghana v Chile' 2-0")
    assert points(cli) == {"Ana": 4, "Bo": 8}
    cli("void pool ana 'score:Spain v Japan' --lift")
    assert points(cli) == {"Ana": 8, "Bo": 8}
    cli("void pool '*' 'score:Ghana v Chile'")
    assert points(cli) == {"Ana": 4, "Bo": 4}


def test_one_team_of_a_round_can_be_struck_out(cli):
    cli("new pool --rules", rulebook("world-cup-2022", "reach: {stage: final, each: 3}", top="bracket: free"))
    cli("import pool -y", entries_file({"Ana": ["reach:F=Argentina", "reach:F=France"]}))
    cli("void pool Ana reach:F France")
    assert points(cli) == {"Ana": 3}
    cli("void pool Ana reach:F France --lift")
    assert points(cli) == {"Ana": 6}


def test_namesakes_stay_two_across_imports_and_a_near_name_is_raised(make_pool):
    make_pool()

    def admit(*senders, **says):
        offers = [Offer(name, key_of(OPENER), (1, 0), address) for name, address in senders]
        admission = Admission(opened(), offers, OrganiserSays(**says))
        admission.commit("an import")
        return [(near.contestant, *near.others) for near in admission.near_names]

    assert admit(("David", "ruiz@example.org"), ("Eli", ""), ("P1", ""), ("P19", "")) == []
    assert admit(("David", "li@example.org"), ("P18", "")) == [("David (li@example.org)", "David")]
    assert admit(("david", "li@example.org"), ("David", "ruiz@example.org")) == []
    assert admit(("Elli", ""), same_as={"Elli": "Eli"}) == []
    assert list(opened().written) == ["David", "Eli", "P1", "P19", "David (li@example.org)", "P18"]
    assert admit(("Elli", "")) == []
    assert "Elli" not in opened().names
    assert admit(("Elie", "")) == [("Elie", "Eli")]


def signed_form(*rows):
    return write("form.csv", "\n".join(["Timestamp,Email Address,Name,Spain v Japan", *rows]))


def test_a_form_that_is_imported_again_does_not_undo_a_renaming_or_a_merger(cli, make_pool):
    make_pool("02-10T12:00")
    answers = signed_form(
        "2027-02-02 10:00,ana@example.org,Ana,1-0",
        "2027-02-03 10:00,lopez@example.org,Ana Lopez,2-0",
        "2027-02-03 11:00,kim@example.org,Jo,3-0",
        "2027-02-03 12:00,li@example.org,Jo,4-0",
    )
    cli("import pool -y", answers)
    cli("merge pool 'Ana Lopez' Ana")
    cli("rename pool 'Jo (li@example.org)' 'Jo Li'")
    cli("rename pool Jo 'Jo Kim'")
    assert "Nothing has changed" in cli("import pool -y", answers).out
    told = cli("import pool -y", signed_form("2027-02-09 10:00,li@example.org,Jo,5-0")).out
    assert "'Jo' counts as Jo Li" in told
    picks = {name: stored(name)[OPENER] for name in opened().names}
    assert picks == {"Ana": "2-0", "Jo Kim": "3-0", "Jo Li": "5-0"}


def test_a_name_that_was_given_up_can_go_to_someone_new(cli, make_pool):
    make_pool()
    cli("import pool -y", entries_file({"Jo": [f"{OPENER}=1-0"]}))
    cli("rename pool Jo 'Jo Kim'")
    cli("import pool -y", entries_file({"Jo": [f"{OPENER}=2-0"]}))
    assert opened().names == ["Jo Kim"]
    cli("import pool -y --same Jo=Jo", entries_file({"Jo": [f"{OPENER}=3-0"]}))
    assert [stored(name)[OPENER] for name in ("Jo Kim", "Jo")] == ["2-0", "3-0"]


def test_someone_who_answers_from_a_second_address_can_be_told_to_be_one_person(cli, make_pool):
    make_pool("02-10T12:00")
    answers = signed_form(
        "2027-02-02 10:00,work@example.org,Jo,1-0", "2027-02-03 10:00,home@example.org,Jo,2-0"
    )
    same = "--same 'Jo (home@example.org)=Jo'"
    assert same in cli("import pool --dry-run", answers).out
    cli(f"import pool -y {same}", answers)
    assert "Nothing has changed" in cli("import pool -y", answers).out
    assert (opened().names, stored("Jo")) == (["Jo"], {OPENER: "2-0"})


def test_a_form_does_not_bring_back_someone_who_was_removed(cli, make_pool):
    make_pool("02-10T12:00")
    answers = signed_form("2027-02-02 10:00,kim@example.org,Jo,1-0", "2027-02-03 10:00,li@example.org,Jo,2-0")
    cli("import pool -y", answers)
    cli("remove pool 'Jo (li@example.org)'")
    assert "org) was removed" in cli("import pool -y", answers).out
    assert (opened().names, stored("Jo")) == (["Jo"], {OPENER: "1-0"})
    cli("remove pool Jo")
    assert "Nothing has changed" in cli("import pool -y", answers).out
    cli("add pool Jo")
    cli("import pool -y", signed_form("2027-02-02 10:00,kim@example.org,Jo,1-0"))
    assert stored("Jo") == {OPENER: "1-0"}


def test_a_stamp_in_the_future_does_not_hold_off_a_real_answer_that_comes_later(cli, make_pool, at):
    make_pool("02-10T12:00")
    old, ahead = ("2027-02-09 10:00", "Bo", "0-0", ""), ("2027-02-20 10:00", "Bo", "1-0", "")
    assert "in the future" in cli("import pool -y", form(old, ahead)).out
    cli("import pool -y", form(old))
    assert stored("Bo") == {OPENER: "1-0"}
    at("02-11T12:00")
    for _ in range(2):
        cli("import pool -y", form(old, ahead, ("2027-02-11 10:00", "Bo", "2-0", "")))
        assert stored("Bo") == {OPENER: "2-0"}


def test_saving_on_an_earlier_day_keeps_the_picks_for_a_later_round(cli, at):
    cli("new pool --me Sam --rules", rulebook(CUP, "scores: {lines: {exact: 4}}", top="knockout_score: 120"))
    at("03-03T12:00")
    cli("paste pool", write("results.txt", "2027-03-02\nSpain 1-0 Japan\nBrazil 1-0 Norway"))
    cli("import pool -y", entries_file({"Sam": ["ko_score:F:Spain v Brazil=7-0"]}))
    cli("pick pool --save --sims 256 --as-of 2027-03-01")
    assert stored("Sam") == {"ko_score:F:Spain v Brazil": "7-0"}


@pytest.mark.parametrize(
    "records",
    [
        ["abandoned", "3-0 awarded"],
        ["abandoned", "3-0 --date 2027-03-01"],
        ["1-1", "3-0 awarded --date 2027-03-05"],
    ],
)
def test_a_match_that_is_not_played_anew_closed_at_its_kick_off(cli, make_pool, at, records):
    make_pool("02-10T12:00")
    answers = form(("2027-03-01 12:00", "Bo", "0-0", ""), ("2027-03-01 22:00", "Bo", "3-0", ""))
    at("03-05T12:00")
    for value in records:
        cli(f"result pool 'Spain v Japan' {value}")
        cli("import pool -y", answers)
    assert stored("Bo") == {OPENER: "0-0"}


def test_a_lists_times_are_in_the_rulebooks_zone_if_they_have_none(cli, at):
    write("list.csv", FIXTURES)
    top = "deadline: match\ntimezone: Asia/Tokyo"
    at("02-10T12:00")
    cli("new pool --rules", rulebook("list.csv", "scores: {lines: {exact: 4}}", top=top))
    at("03-01T10:00")
    rows = (
        ("Timestamp", "Name", "Spain v Japan"),
        ("2027-03-01 17:59", "Bo", "0-0"),
        ("2027-03-01 18:01", "Bo", "3-0"),
    )
    cli("import pool -y", write_rows("form.csv", rows))
    assert stored("Bo") == {OPENER: "0-0"}


@pytest.mark.parametrize(("played", "earned"), [("03-03", 0), ("03-05", 4), ("03-08", 2)])
def test_picks_without_a_stamp_are_judged_again_if_a_dated_match_was_played_early(
    cli, make_pool, at, played, earned
):
    make_pool(questions=["scores: {lines: {exact: 4, outcome: 2}}"])
    for day, pick in (("03-04", "2-0"), ("03-06", "1-0")):
        at(f"{day}T12:00")
        cli("import pool -y", entries_file({"Ana": [f"{LATER}={pick}", "score:Japan v Chile=1-0"]}))
    at("03-09T12:00")
    cli(f"result pool 'Japan v Ghana' 2-0 --date 2027-{played}")
    assert points(cli) == {"Ana": earned}


JOKERS = "scores: {lines: {exact: 4, outcome: 2}}", "jokers: {per: tournament, count: %d}"


def jokers(name, *answers):
    header = "Timestamp", "Name", "Japan v Ghana", "Joker", "Spain v Ghana", "Japan v Chile"
    return write_rows(name, [header, *((*answer, "0-0", "0-0") for answer in answers)])


@pytest.mark.parametrize("files", [["both"], ["first", "second"], ["second", "first"], ["first", "alias"]])
def test_a_spent_joker_stays_in_whatever_order_the_answers_are_imported(cli, make_pool, at, files):
    make_pool(questions=[JOKERS[0], JOKERS[1] % 1])
    at("03-09T12:00")
    first = "2027-02-28 10:00", "Ana", "1-0", "Spain v Japan"
    second = "2027-03-02 10:00", "Ana", "1-0", "Japan v Ghana"
    rows = {"both": [first, second], "first": [first], "second": [second]}
    rows["alias"] = [(second[0], "Annie", *second[2:])]
    for name in files:
        cli("import pool -y", jokers("form.csv", *rows[name]))
    if "alias" in files:
        cli("merge pool Annie Ana")
    cli("result pool 'Japan v Ghana' 1-0")
    assert points(cli) == {"Ana": 4}


def test_a_form_need_not_repeat_a_joker_that_is_spent(cli, make_pool, at):
    make_pool(questions=[JOKERS[0], JOKERS[1] % 2])
    at("03-09T12:00")
    first = "2027-02-28 10:00", "Ana", "1-0", "Spain v Japan"
    both = jokers("form.csv", first, ("2027-03-02 10:00", "Ana", "1-0", "Japan v Ghana"))
    cli("import pool -y", both)
    assert len(opened().written["Ana"][key_of("joker")]) == 2
    assert "Nothing has changed" in cli("import pool -y", both).out


def test_a_kick_off_that_is_moved_in_the_list_brings_back_the_answer_before_it(cli, make_pool, at):
    make_pool(questions=JOKERS[:1])
    at("03-01T17:00")
    cli("import pool -y", form(("2027-02-28 10:00", "Bo", "1-0", ""), ("2027-03-01 16:00", "Bo", "3-0", "")))
    write("pool/fixtures-league-utc.csv", FIXTURES.replace("03-01,18:00", "03-01,13:00"))
    cli("result pool 'Spain v Japan' 3-0")
    assert points(cli) == {"Bo": 2}
    assert any("came after kick-off" in note for note in opened().notes)


def test_a_match_that_keeps_its_day_after_all_closed_at_its_kick_off(cli, make_pool, at):
    make_pool(questions=JOKERS[:1])
    cli("import pool -y", form(("2027-01-28 10:00", "Bo", "1-0", "")))
    at("03-01T21:00")
    cli("result pool 'Spain v Japan' postponed")
    cli("import pool -y", form(("2027-03-01 20:30", "Bo", "3-0", "")))
    cli("result pool 'Spain v Japan' 3-0")
    assert stored("Bo") == {OPENER: "1-0"}


def test_an_older_form_does_not_replace_a_closed_pick_that_came_without_a_stamp(cli, make_pool, at):
    make_pool("02-27T12:00")
    cli("import pool -y", entries_file({"Bo": [f"{OPENER}=2-0"]}))
    at("03-02T09:00")
    assert "may be the later" in cli("import pool -y", form(("2027-02-20 10:00", "Bo", "0-0", ""))).out
    assert stored("Bo") == {OPENER: "2-0"}
    cli("import pool -y", form(("2027-02-28 10:00", "Bo", "1-1", "")))
    assert stored("Bo") == {OPENER: "1-1"}


def test_another_pick_under_the_same_stamp_needs_the_organisers_word(cli, make_pool, at):
    make_pool()
    at("03-02T09:00")
    cli("import pool -y", form(("2027-02-20 10:00", "Bo", "0-0", "")))
    edited = form(("2027-02-20 10:00", "Bo", "2-0", ""))
    cli("import pool -y", edited)
    assert stored("Bo") == {OPENER: "0-0"}
    cli("import pool -y --in-time Bo", edited)
    assert stored("Bo") == {OPENER: "2-0"}


def test_a_pick_that_is_here_before_its_deadline_counts_on_the_organisers_word_whatever_its_stamp(
    cli, make_pool, at
):
    make_pool(questions=JOKERS[:1])
    at("03-01T17:30")
    sheet = form(("2027-03-01 17:45", "Bo", "0-0", ""), ("2027-03-01 19:10", "Bo", "2-0", ""))
    found = Import(opened(), [sheet], ImportReplies())
    query = next_query(found)
    assert "still to come" in query.question
    found.answered(next(reply.leads_to for reply in query.replies if reply.text.startswith("Yes"))).commit()
    at("03-01T22:00")
    cli("import pool -y", sheet)
    cli("result pool 'Spain v Japan' 2-0")
    assert points(cli) == {"Bo": 4}


def test_a_stamp_of_the_day_of_an_undated_match_is_asked_about_also_if_it_is_imported_first(cli, at):
    at("02-01T12:00")
    write("cup.yaml", CUP)
    cli(
        "new pool --not-playing --rules",
        rulebook("cup.yaml", JOKERS[0], top="deadline: match\ntimezone: UTC\nknockout_score: 120"),
    )
    at("06-12T10:00")
    answers = ("2027-06-11 23:50", "Bo", "2-0"), ("2027-06-10 12:00", "Cy", "2-0")
    cli("import pool -y", write_rows("form.csv", [("Timestamp", "Name", "Spain v Japan"), *answers]))
    assert "import them again" in cli("result pool 'Spain v Japan' 2-0 yesterday").out
    assert points(cli) == {"Cy": 4}


def test_a_default_can_be_made_void_but_not_a_pick_whose_points_a_leaderboard_holds(cli, make_pool, at):
    make_pool()
    cli("import pool -y", entries_file({"Ana": [f"{OPENER}=1-0"]}))
    cli("add pool Dee")
    at("03-01T21:00")
    cli("result pool 'Spain v Japan' 1-0")
    cli("void pool Dee 'Spain v Japan'")
    assert points(cli).get("Dee", 0) == 0
    cli("import pool -y --played none", write("totals.txt", "1. Ana 4\n2. Sam 2\n"))
    assert "adjust" in cli("void pool Ana 'Spain v Japan'", status=2).err


def test_which_of_two_namesakes_is_meant_is_never_guessed(cli, make_pool):
    make_pool()
    cli("import pool -y", entries_file({"Dave": [f"{LATER}=5-5"]}))
    header = "Timestamp", "Email Address", "Name", "Spain v Japan"
    two = ("2027-01-30 10:00", "li@x.org", "Dave", "1-0"), ("2027-01-30 11:00", "ruiz@x.org", "Dave", "0-2")
    cli("import pool -y", write_rows("form.csv", [header, *two]))
    assert (stored("Dave (li@x.org)"), stored("Dave (ruiz@x.org)")) == ({OPENER: "1-0"}, {OPENER: "0-2"})
    bare = entries_file({"Dave": [f"{UNTIMED}=3-3"]})
    assert "may be Dave or" in cli("import pool -y", bare).out
    assert stored("Dave") == {LATER: "5-5"}
    cli("import pool -y --same 'Dave=Dave (li@x.org)'", bare)
    assert stored("Dave (li@x.org)")[UNTIMED] == "3-3"


@pytest.mark.parametrize(
    ("called_off", "news", "is_open"),
    [
        ("03-01T12:00", "postponed", True),
        ("03-08T18:30", "postponed", False),
        ("03-08T18:30", "abandoned", False),
    ],
)
def test_an_opener_that_is_called_off_after_its_kick_off_reopens_no_round(cli, at, called_off, news, is_open):
    at("02-01T12:00")
    rows = "date,time,round,home,away\n2027-03-08,18:00,1,Japan,Ghana\n2027-03-08,20:00,1,Chile,Spain\n"
    write("league-UTC.csv", rows)
    cli("new pool --rules", rulebook("league-UTC.csv", JOKERS[0], top="deadline: round\ntimezone: UTC"))
    at(called_off)
    cli("result pool 'Japan v Ghana'", news)
    at("03-08T19:00")
    assert opened().contest.form_field(key_of("score:Chile v Spain")).is_open is is_open


@pytest.mark.parametrize("vouched", ["Bo", "Cy"])
def test_a_word_for_one_newcomer_is_none_for_another_with_the_same_pick(cli, make_pool, at, vouched):
    make_pool()
    at("03-02T09:00")
    cli(
        f"import pool -y --in-time {vouched}",
        entries_file({"Bo": [f"{OPENER}=1-0"], "Cy": [f"{OPENER}=1-0"]}),
    )
    assert list(opened().written) == [vouched]
