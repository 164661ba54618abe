"""Sweepstakes: the draw, and the prizes against a plain scorer and a real tournament."""

from collections import Counter

import numpy as np
import pytest
from making import SIX_TEAMS, entries_file, read_rows, rulebook, standings

from poolcast.contest.questions.sweepstake import DRAWN
from poolcast.field.expectations import Expectations
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot

PEOPLE = ["Ana", "Bo", "Cy", "Di", "Ed"]


def question(terms=""):
    rules = rulebook("euro-2024", f"sweepstake: {{prizes: {{champion: 1}}, {terms}}}")
    return Snapshot.open(str(rules), Options()).contest.questions[0]


def test_every_team_is_dealt_once_and_each_person_has_one_of_each_pot():
    sweepstake = question()
    drawn = sweepstake.draw(PEOPLE, "7")
    assert sorted(team for teams in drawn.values() for team in teams) == list(range(24))
    assert sorted(map(len, drawn.values())) == [4, 5, 5, 5, 5]
    best = sweepstake.pots(5)[0]
    assert {teams[0] for teams in drawn.values()} == set(best)
    assert sweepstake.tournament.number_of["France"] in best
    assert drawn == sweepstake.draw(PEOPLE[::-1], "7") != sweepstake.draw(PEOPLE, "8")


@pytest.mark.parametrize(("terms", "share"), [("", 1 / 5), ("seeded: false", 1 / 5), ("each: 2", 1 / 12)])
def test_everyone_is_as_likely_to_draw_any_team(terms, share):
    sweepstake = question(terms)
    held = Counter(
        (person, team)
        for seed in range(1500)
        for person, teams in sweepstake.draw(PEOPLE, str(seed)).items()
        for team in teams
    )
    assert len(held) == 5 * 24
    assert np.abs(np.array([*held.values()]) / 1500 - share).max() < 4 * (share * (1 - share) / 1500) ** 0.5


def test_the_prizes_are_those_of_a_plain_scorer():
    rules = rulebook(
        SIX_TEAMS, "sweepstake: {prizes: {champion: 30, third: 5, worst_team: 12, most_goals: 60}}"
    )
    teams = ["Spain", "Japan", "Ghana", "Brazil", "Norway", "Mexico"]
    table = standings(rules, {team: [f"drawn={team}"] for team in teams})
    worlds = table.expectations.reporting.sample(300)
    plain = np.zeros((6, 300))
    for world in range(300):
        records, goals = np.zeros((6, 3), int), np.zeros(6, int)
        for index, fixture in enumerate(worlds.tournament.fixtures):
            score = worlds.score(index, "120")[:, world].tolist()
            for team, scored, other in zip(worlds.sides(index)[:, world], score, score[::-1], strict=True):
                goals[team] += scored
                if fixture.in_table:
                    records[team] += (3 if scored > other else scored == other), scored - other, scored
        worst = [record == min(records.tolist()) for record in records.tolist()]
        for holders, prize in ((worst, 12), (goals == goals.max(), 60)):
            plain[holders, world] += prize / sum(holders)
        plain[worlds.podium[[0, 2], world], world] += 30, 5
    assert table.board.scored.scorer().points(worlds) == pytest.approx(plain)


def test_a_draw_is_made_once_and_pays_out_when_the_events_are_recorded(cli):
    cli("new pool --rules sweepstake --tournament euro-2024 --me Ana")
    assert "nothing to pick" in cli("pick pool --sims 64").out
    assert "listed twice" in cli("sweepstake pool Ana Bo ana", status=2).err
    assert "Picks close" not in cli("check pool --sims 64").out
    first = cli("sweepstake pool --seed 7 --format csv", *PEOPLE).rows
    assert "drawn already" in cli("sweepstake pool", *PEOPLE, status=2).err
    cli("undo pool")
    assert cli("sweepstake pool --seed 7 --format csv", *PEOPLE).rows == first
    again = cli("sweepstake pool --format csv")
    assert again.rows == first
    assert "the seed 7" in again.err
    holder = {row["pick"]: row["contestant"] for row in read_rows("pool/entries.csv")}
    assert len(holder) == 24
    assert "Not settled yet: First own goal, First red card" in cli("standings pool --sims 64").out
    cli("result pool first_own_goal Germany")
    cli("result pool 'First red card' Scotland, Czechia")
    won = Counter()
    prizes = [
        ("Spain", 30),
        ("England", 15),
        ("Scotland", 15),
        ("Germany", 10),
        ("Scotland", 5),
        ("Czech Republic", 5),
    ]
    for team, prize in prizes:
        won[holder[team]] += prize
    rows = cli("standings pool --sims 64 --format csv").rows
    assert Counter({row["contestant"]: float(row["points"]) for row in rows}) == won
    assert all(holder[team] == row["contestant"] for row in rows for team in row["teams"].split(", "))
    assert "provisional" not in cli("standings pool --sims 64").out


def test_a_draw_from_a_real_hat_is_imported_on_the_organisers_word(cli):
    cli("new pool --rules sweepstake --me Ana")
    hat = entries_file({"Ana": ["drawn=Japan", "drawn=Oman"], "Bo": ["drawn=Iran"]})
    assert "held back" in "".join(cli("import pool --yes", hat, status=None)[1:])
    cli("import pool --yes --handed-in 2027-01-03", hat)
    assert len(read_rows("pool/entries.csv")) == 3


def test_imagined_rivals_hold_the_other_teams():
    table = standings("sweepstake", {"You": ["drawn=Japan"]}, rivals=7)
    for pool in Expectations(table.field).pools(0):
        held = [team for entry in (*table.entries, *pool.entries) for team in entry.picks.get(DRAWN, ())]
        assert sorted(held) == list(range(24))


@pytest.mark.parametrize("terms", ["", "each: 2"])
def test_with_more_people_than_teams_those_who_hold_one_share_its_prizes(cli, terms):
    cli(
        "new pool --me P0 --rules",
        rulebook("euro-2024", f"sweepstake: {{prizes: {{champion: 30}}, {terms}}}"),
    )
    cli("sweepstake pool --seed 1", *(f"P{number}" for number in range(60)))
    holders = Counter(row["pick"] for row in read_rows("pool/entries.csv"))
    assert len(holders) == 24
    assert set(holders.values()) == ({5} if terms else {2, 3})
    won = [float(row["points"]) for row in cli("standings pool --sims 64 --format csv").rows]
    assert [amount for amount in won if amount] == [30 / holders["Spain"]] * holders["Spain"]


def test_before_the_draw_everyone_has_a_fair_share():
    picker = Snapshot.open("sweepstake", Options(rivals=3, sims=4096)).picker
    assert picker.prospects(picker.entry({})).win_chance.mean == pytest.approx(1 / 4, abs=0.08)
