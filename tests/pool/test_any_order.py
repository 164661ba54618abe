"""Stamped answers with jokers give the same table, in whatever files and order they and the results arrive."""

import random
from datetime import UTC, datetime, timedelta

import pytest
from making import rulebook, write

from poolcast.actions import results
from poolcast.actions.door.admission import Admission
from poolcast.actions.door.offers import Offer
from poolcast.contest.notation import Notation
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot

START = datetime(2027, 3, 1, tzinfo=UTC)
MATCHES = ["Spain v Japan", "Ghana v Chile", "Japan v Ghana", "Chile v Spain"]
KICK_OFFS = {match: START + timedelta(days=day, hours=18) for day, match in enumerate(MATCHES)}


def lying_at_the_end(answers, count):
    """A joker goes neither onto nor off a match that has begun. A spent one stays, if there is room for it."""
    lying = set()
    for stamp, named in sorted(answers):
        begun = {match for match in MATCHES if KICK_OFFS[match] <= stamp}
        with_spent = named | (lying & begun)
        wanted = with_spent if len(with_spent) <= count else named
        if not (wanted ^ lying) & begun:
            lying = wanted
    return lying


@pytest.mark.parametrize("seed", range(12))
def test_jokers_end_where_the_answers_put_them_in_turn(cli, monkeypatch, seed):
    rng, count = random.Random(seed), 1 + seed % 2
    rows = [f"{when:%Y-%m-%d,%H:%M},{match.replace(' v ', ',')}" for match, when in KICK_OFFS.items()]
    write("league-UTC.csv", "\n".join(["date,time,home,away", *rows]))
    questions = "scores: {lines: {outcome: 1}}", f"jokers: {{per: tournament, count: {count}}}"
    cli("new pool --rules", rulebook("league-UTC.csv", *questions, top="deadline: match\ntimezone: UTC"))
    monkeypatch.setenv("POOLCAST_NOW", "2027-03-09T12:00Z")

    def opened():
        return Snapshot.open("pool", Options())

    joker = Notation(opened().contest).parse("joker")
    hours = rng.sample(range(96), 4)
    answers = [(START + timedelta(hours=hour), set(rng.sample(MATCHES, 1))) for hour in hours]
    offers = [Offer("Ana", joker.key, tuple(map(joker.read, named)), stamp=stamp) for stamp, named in answers]
    cut = rng.randrange(1, 4)
    for number, file in enumerate((offers[:cut], offers[cut:])):
        Admission(opened(), file).commit("a form")
        results.record(opened(), MATCHES[number], "1-0")
    lying = opened().written.get("Ana", {}).get(joker.key, ())
    assert set(lying) == set(map(joker.read, lying_at_the_end(answers, count)))
