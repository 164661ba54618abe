"""The fast ranking against a slow, plain one."""

from dataclasses import replace
from itertools import combinations, groupby, permutations

import numpy as np
import pytest
from making import write

from poolcast.formats.loading import load_tournament, played_tournaments
from poolcast.formats.tables import TableRanker

TEAMS = ["Brazil", "Chile", "Egypt", "Ghana", "Italy", "Japan"]
CUP_RULES = sorted({cup.tie_breaks for cup in played_tournaments()} | {("wins", "head_to_head", "goals")})
LEAGUE_RULES = [
    ("head_to_head_points", "head_to_head_goal_difference", "goal_difference", "goals"),
    ("goal_difference", "head_to_head", "head_to_head_away_goals", "goals", "away_goals"),
    ("wins", "away_wins", "opponents_points", "opponents_goal_difference", "opponents_goals"),
    ("points_per_match", "head_to_head_repeated", "goals"),
]


def record(team, scores, among):
    matches = [
        (home_goals, away_goals, False, away) if team == home else (away_goals, home_goals, True, home)
        for (home, away), (home_goals, away_goals) in scores.items()
        if team in (home, away) and {home, away} <= set(among)
    ]
    points = sum(3 if scored > conceded else scored == conceded for scored, conceded, *_ in matches)
    return {
        "points": points,
        "points_per_match": points / max(len(matches), 1),
        "goal_difference": sum(scored - conceded for scored, conceded, *_ in matches),
        "goals": sum(scored for scored, *_ in matches),
        "wins": sum(scored > conceded for scored, conceded, *_ in matches),
        "away_goals": sum(scored for scored, _, is_away, _ in matches if is_away),
        "away_wins": sum(scored > conceded for scored, conceded, is_away, _ in matches if is_away),
        "opponents": [opponent for *_, opponent in matches],
    }


def split(teams, key):
    return [list(same) for _, same in groupby(sorted(teams, key=key, reverse=True), key)]


def head_to_head(teams, scores, names):
    if len(teams) == 1:
        return [teams]
    measures = []
    for name in names:
        whole = name in ("head_to_head", "head_to_head_repeated")
        measures += ["points", "goal_difference", "goals"] if whole else [name.removeprefix("head_to_head_")]
    tiers = split(teams, lambda team: [record(team, scores, teams)[measure] for measure in measures])
    if "head_to_head_repeated" not in names or len(tiers) == 1:
        return tiers
    return [smaller for tier in tiers for smaller in head_to_head(tier, scores, names)]


def plain_places(size, scores, criteria):
    records = [record(team, scores, range(size)) for team in range(size)]
    for totals in records:
        for name in ("points", "goal_difference", "goals"):
            totals[f"opponents_{name}"] = sum(records[opponent][name] for opponent in totals["opponents"])
    criteria = criteria if "points_per_match" in criteria else ("points", *criteria)
    by_officials = [name for name in criteria if name not in records[0] and "head_to_head" not in name]
    criteria = criteria[: criteria.index(by_officials[0])] if by_officials else criteria
    tiers = [list(range(size))]
    for is_head_to_head, run in groupby(criteria, lambda name: "head_to_head" in name):
        names = list(run)
        if is_head_to_head:
            tiers = [smaller for tier in tiers for smaller in head_to_head(tier, scores, names)]
        else:
            values = {team: [records[team][name] for name in names] for team in range(size)}
            tiers = [smaller for tier in tiers for smaller in split(tier, values.get)]
    ahead = {team: sum(map(len, tiers[:number])) for number, tier in enumerate(tiers) for team in tier}
    return [ahead[team] for team in range(size)]


def table_of(pairs):
    lines = "".join(f"  - {{teams: {TEAMS[home]} v {TEAMS[away]}}}\n" for home, away in pairs)
    return load_tournament(str(write("table.yaml", f"matches:\n{lines}")))


def check_against_plain(pairs, criteria, tables):
    tournament = table_of(pairs)
    size = len(tournament.teams)
    goals = np.random.default_rng(size).choice(np.array([0, 0, 1, 1, 2], np.int8), (2, len(pairs), tables))
    ranking, tallied = TableRanker(tournament, criteria).rank(["League"], goals)
    plain = [plain_places(size, dict(zip(pairs, table, strict=True)), criteria) for table in goals.T.tolist()]
    assert ranking.places(share_ties=True).T.tolist() == plain
    assert max(max(map(points.count, points)) for points in tallied["points"].T.tolist()) >= 3


@pytest.mark.parametrize("criteria", CUP_RULES, ids="+".join)
@pytest.mark.parametrize(("size", "tables"), [(3, 300), (4, 2000), (5, 500), (6, 300)])
def test_a_group_agrees_with_a_plain_ranking(criteria, size, tables):
    check_against_plain(list(combinations(range(size), 2)), criteria, tables)


@pytest.mark.parametrize("criteria", LEAGUE_RULES, ids="+".join)
@pytest.mark.parametrize("left_out", [0, 4, 13])
def test_home_and_away_agrees_with_a_plain_ranking_even_if_incomplete(criteria, left_out):
    pairs = list(permutations(range(5), 2))
    kept = sorted(np.random.default_rng(1).permutation(len(pairs))[left_out:])
    check_against_plain([pairs[number] for number in kept], criteria, 600)


def test_a_seasons_goals_do_not_overflow():
    one = table_of([(0, 1)])
    table = replace(one.table, fixtures=range(38))
    season = replace(one, fixtures=one.fixtures * 38, stages=(table,))
    goals = np.zeros((2, 38, 1), np.int8)
    goals[0] = 20
    totals = TableRanker(season).tables(goals).record
    assert totals["goals"][:, 0].tolist() == [760, 0]
    assert totals["goal_difference"][:, 0].tolist() == [760, -760]
