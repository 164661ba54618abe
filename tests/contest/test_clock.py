from datetime import date, datetime

import pytest
from making import rulebook

from poolcast.contest.notation import Notation
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot

CUP = """\
timezone: Australia/Brisbane
groups: {A: [Spain, Japan, Ghana, Norway]}
bracket: {final: {9: 1A v 2A}}
matches:
  - {teams: Spain v Japan, round: 1, date: 2027-03-01, time: "20:00"}
  - {teams: Ghana v Norway, round: 1, date: 2027-03-02, time: "08:00"}
  - {teams: Spain v Ghana, round: 2, date: 2027-03-05}
  - {teams: Japan v Norway, round: 2, date: 2027-03-06}
"""
SCORES = "scores: {stages: group, lines: {exact: 1}}"


def at(text):
    return datetime.fromisoformat(f"2027-03-{text}Z")


@pytest.fixture
def contest_at(monkeypatch):
    def made(now, *questions, top="", cup=CUP, as_of=None):
        monkeypatch.setenv("POOLCAST_NOW", at(now).isoformat())
        return Snapshot.open(str(rulebook(cup, SCORES, *questions, top=top)), Options(as_of=as_of)).contest

    return made


def field(contest, question):
    return Notation(contest).parse(question).form_field


@pytest.mark.parametrize(
    ("top", "now", "still_open"),
    [
        ("deadline: match", "01T09:59", 6),
        ("deadline: match", "01T10:00", 5),
        ("deadline: match\nminutes_before: 30", "01T09:29", 6),
        ("deadline: match\nminutes_before: 30", "01T09:30", 5),
        ("deadline: round", "01T10:00", 4),
        ("deadline: start", "01T09:59", 6),
        ("deadline: start", "01T10:00", 0),
        ("deadline: match", "05T13:59", 4),
        ("deadline: match", "05T14:00", 3),
        ("deadline: match\ntimezone: Europe/Berlin", "05T23:00", 3),
        ("deadline: round", "05T14:00", 2),
        ("deadline: 2027-03-04 12:00", "04T01:59", 4),
        ("deadline: 2027-03-04 12:00", "04T02:00", 0),
    ],
)
def test_what_is_open_by_the_real_clock(contest_at, top, now, still_open):
    assert sum(form_field.is_open for form_field in contest_at(now, top=top).form({})) == still_open


def test_with_only_a_date_a_pick_stamped_that_day_cannot_be_judged(contest_at):
    closes = field(contest_at("09T12:00", top="deadline: match"), "score:Spain v Ghana").closes
    assert [closes.allows(at(when)) for when in ("04T13:59", "05T10:00", "05T14:00")] == [True, None, False]
    assert (closes.moment, closes.day) == (None, date(2027, 3, 5))


def test_a_known_result_closes_its_match_at_once(contest_at):
    played = CUP.replace("date: 2027-03-05", "date: 2027-03-05, score: 1-0")
    contest = contest_at("05T12:00", top="deadline: match", cup=played)
    assert not field(contest, "score:Spain v Ghana").is_open
    assert field(contest, "score:Japan v Norway").is_open


def test_a_days_morning_comes_before_its_matches_in_any_zone(contest_at):
    contest = contest_at("20T12:00", top="deadline: match", as_of=date(2027, 3, 2))
    assert field(contest, "score:Ghana v Norway").is_open
    assert not field(contest, "score:Spain v Japan").is_open


def test_a_postponed_match_stays_open(contest_at):
    postponed = CUP.replace("date: 2027-03-05", "date: 2027-03-05, status: postponed")
    assert field(contest_at("09T12:00", top="deadline: match", cup=postponed), "score:Spain v Ghana").is_open


def test_a_joker_closes_with_its_match(contest_at):
    contest = contest_at("01T18:00", "jokers: {}", top="deadline: match")
    joker = field(contest, "joker:MD1")
    early, late = map(joker.codec.parse, ("Spain v Japan", "Ghana v Norway"))
    assert joker.is_open
    assert list(joker.options) == [late]
    assert contest.closing(joker.key, early).moment == at("01T10:00")


def test_a_question_with_a_late_deadline_closes_once_it_is_settled():
    rules = rulebook(
        "euro-2024", "group_order: {each: 1}", "champion: {points: 1}", top="deadline: 2024-07-10 12:00"
    )
    contest = Snapshot.open(str(rules), Options(as_of=date(2024, 6, 24))).contest
    still_open = [field(contest, name).is_open for name in ("group:A:1", "group:F:1", "champion")]
    assert still_open == [False, True, True]
