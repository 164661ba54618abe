"""Predict the table, against a real pool, a plain scorer and brute force."""

from datetime import date
from itertools import permutations

import numpy as np
import pytest
from making import LEAGUE, SIX_TEAMS, entries_file, read_rows, rulebook, standings, write

from poolcast.contest.keys import RankKey
from poolcast.contest.picks import Entry
from poolcast.contest.scorer import PointsScorer
from poolcast.field.imagined import imagined_entries
from poolcast.optimiser.best_entry import best_entry
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot
from poolcast.strategy.picker import Picker

LOWEST = "lowest_wins: true"
RULES = [
    ("places_out: 1", LOWEST, lambda out: out),
    ("places_out: 2, squared: true, exact: -3", LOWEST, lambda out: 2 * out**2 if out else -3),
    ("exact: 1", "", lambda out: out == 0),
    ("exact: 5, places_out: -1", "", lambda out: -out or 5),
]


def table(*teams):
    return [f"table:{place}={team}" for place, team in enumerate(teams, 1)]


def totals(cli, more=""):
    return {
        row["contestant"]: row["points"] for row in cli(f"standings pool --sims 64 --format csv {more}").rows
    }


def test_the_24_published_totals(cli, shared):
    real, clubs = shared / "data/pools/premier-league-2025-26-table-24", shared / "data/clubs"
    cli(
        "new pool --rules predict-the-table --tournament premier-league-2025-26 --not-playing --history",
        clubs,
    )
    cli("import pool --yes", real / "entries.csv")
    cli("result pool table", ", ".join(row["answer"] for row in read_rows(real / "outcomes.csv")))
    published = {row["contestant"]: row["total"] for row in read_rows(real / "leaderboard.csv")}
    assert len(published) == 24
    assert totals(cli) == published
    assert "won by P03, P24" in cli("standings pool --sims 64").out


def test_a_real_season_settles_itself(cli, shared):
    entries = shared / "data/pools/bundesliga-2016-17-table-20/entries.csv"
    line = "standings predict-the-table --tournament bundesliga-2016-17 --format csv --entries"
    points = [float(row["points"]) for row in cli(line, entries, "--history", shared / "data/clubs").rows]
    assert (len(points), points[0], points[-1]) == (20, 74, 110)


@pytest.mark.parametrize(("terms", "top", "pays"), RULES)
def test_every_table_scores_plainly_and_none_beats_the_advice(terms, top, pays):
    rules = rulebook(LEAGUE, f"table: {{{terms}}}", top=top)
    expectation = Picker(Snapshot.open(str(rules), Options(sims=256)).field).expectations.choosing
    contest, worlds = expectation.contest, expectation.worlds
    orders = list(permutations(range(4)))
    finals = worlds.order.T.tolist()
    plain = np.array(
        [
            [
                sum(pays(abs(final.index(team) - place)) for place, team in enumerate(order))
                for final in finals
            ]
            for order in orders
        ]
    )
    entries = [Entry("", {RankKey("table", n): team for n, team in enumerate(order, 1)}) for order in orders]
    bets = [[each.bet for each in contest.pick_bets(entry, expectation.crowd)] for entry in entries]
    assert (PointsScorer(bets, contest.actual).points(worlds) == plain).all()
    assert (plain.min(), plain.max()) == contest.bounds()
    advised = orders.index(tuple(best_entry(expectation, {}, {}).picks.values()))
    assert (contest.sign * plain[advised]).mean() == (contest.sign * plain).mean(axis=1).max()


def test_the_points_follow_the_table_and_gaps_or_repeats_save_nothing(cli):
    cli("new pool --not-playing --rules", rulebook(LEAGUE, "table: {places_out: 1}", top=LOWEST))
    entries = {
        "Ana": table("Spain", "Japan", "Norway", "Ghana"),
        "Bo": table("Spain"),
        "Cy": table("Spain", "Spain", "Norway", "Ghana"),
    }
    imported = cli("import pool --yes", entries_file(entries))
    assert "Spain is listed twice" in imported.out + imported.err
    assert set(totals(cli).values()) == {"0"}
    cli("result pool 'Spain v Ghana' 3-0 --date 2027-03-01")
    cli("result pool 'Japan v Norway' 1-0 --date 2027-03-01")
    assert totals(cli) == {"Ana": "0", "Cy": "3", "Bo": "4"}
    assert "each of the 4 teams" in cli("result pool table Spain, Japan", status=2).err
    cli("result pool table Ghana, Norway, Japan, Spain --date 2027-04-01")
    assert totals(cli)["Ana"] == "8"
    assert totals(cli, "--as-of 2027-03-02")["Ana"] == "0"


@pytest.mark.parametrize(
    ("tournament", "terms", "fault"),
    [
        (LEAGUE, "places_out: 1", "the worst prediction would win"),
        (LEAGUE, "squared: true", "earns nothing"),
        (SIX_TEAMS, "exact: 1", "no single table"),
    ],
)
def test_rules_that_cannot_be_meant(cli, tournament, terms, fault):
    assert fault in cli("check", rulebook(tournament, f"table: {{{terms}}}"), status=2).err


def test_playing_to_win_steps_aside_from_rivals_who_all_hold_the_best_table():
    rules = rulebook(LEAGUE, "table: {places_out: 1}", top=LOWEST)
    field = Snapshot.open(str(rules), Options(sims=2048)).field
    best = [line.pick for line, _ in Picker(field).choose("points", {}).summary.rows]
    picker = Picker(standings(rules, {f"P{number}": table(*best) for number in range(9)}).field)
    choice = picker.choose("win", {})
    assert choice.baseline.win_chance.mean == pytest.approx(0.1)
    assert choice.prospects.win_chance.mean > 0.25
    assert not picker.contest.breaches([choice.summary.entry])[0]


def test_imagined_rivals_put_the_favourites_on_top():
    field = Snapshot.open("predict-the-table", Options(sims=256, as_of=date(2024, 8, 16))).field
    teams = field.contest.tournament.teams
    champions = [teams[picks[RankKey("table", 1)]] for picks in imagined_entries(field, 100)]
    assert 70 < sum(map({"Manchester City", "Arsenal", "Liverpool"}.__contains__, champions)) <= 100


@pytest.mark.parametrize(
    "sheet",
    [
        "Pos,Ana,Bo\n1,Spain,Japan\n2,Japan,Spain\n3,Ghana,Norway\n4,Norway,Ghana\n",
        "Team,Ana,Bo\nGhana,3,4\nJapan,2,1\nNorway,4,3\nSpain,1,2\n",
    ],
)
def test_tables_side_by_side_are_imported(cli, sheet):
    cli("new pool --me Ana --rules", rulebook(LEAGUE, "table: {exact: 1}"))
    cli("import pool --yes", write("sheet.csv", sheet))
    picks = [
        row["pick"] for row in read_rows("pool/entries.csv") if row["question"] in ("table:1", "table:4")
    ]
    assert sorted(picks[:2]) == ["Norway", "Spain"]
    assert sorted(picks[2:]) == ["Ghana", "Japan"]
