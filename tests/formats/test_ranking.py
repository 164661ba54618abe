"""The fast ranking against a slow, plain one."""

from itertools import combinations, groupby

import numpy as np
import pytest

from poolcast.formats.loading import played_tournaments
from poolcast.formats.ranking import Ranking, tally

RULE_SETS = sorted({own.tie_breaks for own in played_tournaments()} | {("wins", "head_to_head", "goals")})


def record(team, scores, among):
    own = [
        (a, b) if team == home else (b, a)
        for (home, away), (a, b) in scores.items()
        if team in (home, away) and {home, away} <= set(among)
    ]
    return {
        "points": sum(3 if a > b else a == b for a, b in own),
        "goal_difference": sum(a - b for a, b in own),
        "goals": sum(a for a, _ in own),
        "wins": sum(a > b for a, b in own),
    }


def split(teams, key):
    return [list(same) for _, same in groupby(sorted(teams, key=key, reverse=True), key)]


def head_to_head(teams, scores, repeat):
    tiers = split(teams, lambda team: list(record(team, scores, teams).values())[:3])
    if not repeat or len(tiers) == 1:
        return tiers
    return [own for tier in tiers for own in head_to_head(tier, scores, repeat)]


def plain_places(size, scores, criteria):
    tiers = [list(range(size))]
    for name in ("points", *criteria):
        if name.startswith("head_to_head"):
            tiers = [own for tier in tiers for own in head_to_head(tier, scores, name.endswith("repeated"))]
        elif name in ("points", "goal_difference", "goals", "wins"):
            values = {team: record(team, scores, range(size))[name] for team in range(size)}
            tiers = [own for tier in tiers for own in split(tier, values.get)]
        else:
            break
    ahead = {team: sum(map(len, tiers[:number])) for number, tier in enumerate(tiers) for team in tier}
    return [ahead[team] for team in range(size)]


@pytest.mark.parametrize("criteria", RULE_SETS, ids="+".join)
@pytest.mark.parametrize(("size", "tables"), [(3, 500), (4, 4000), (5, 1000), (6, 500)])
def test_agrees_with_a_plain_ranking(criteria, size, tables):
    pairs = list(combinations(range(size), 2))
    goals = np.random.default_rng(size).choice(np.array([0, 0, 1, 1, 2], np.int8), (2, len(pairs), tables))
    ranking, tallied = Ranking(size, tables), tally(size, goals)
    ranking.apply(criteria, tallied, goals)
    plain = [plain_places(size, dict(zip(pairs, table, strict=True)), criteria) for table in goals.T.tolist()]
    assert ranking.places(share_ties=True).T.tolist() == plain
    widest_ties = {max(map(own.count, own)) for own in tallied["points"].T.tolist()}
    assert widest_ties >= {3, min(size, 4)}
