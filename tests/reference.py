"""A plain scorer: one finished tournament and one entry at a time, straight from the rules' wording."""

import math
from collections import Counter
from typing import NamedTuple

from poolcast.contest.keys import (
    CHAMPION,
    AdvanceKey,
    AnswerKey,
    HoldingKey,
    OutcomeKey,
    PlaceKey,
    ReachKey,
    ScoreKey,
)
from poolcast.contest.questions.duels import DuelKey
from poolcast.contest.questions.match_goals import GoalsKey
from poolcast.formats.structure import Pairing


class Played(NamedTuple):
    """The teams and goals are in the order of `pairing`."""

    pairing: Pairing
    round: str
    goals: tuple
    """After extra time."""
    shoot_out: bool
    goes_through: int | None


class Story:
    """One world, read into lists."""

    def __init__(self, worlds, number):
        tournament = worlds.tournament
        self.name = {name: team for team, name in enumerate(tournament.teams)}
        self.table = worlds.order[:, number].tolist()
        self.champion = int(worlds.champion[number])
        self.matches = []
        for index, fixture in enumerate(tournament.fixtures):
            teams = worlds.sides(index)[:, number].tolist()
            goals = worlds.score(index, "120")[:, number].tolist()
            shoot_out = worlds.score(index, "shoot_out")[:, number].tolist() != goals
            if not fixture.in_table and not fixture.leg and teams[0] > teams[1]:
                teams, goals = teams[::-1], goals[::-1]
            winner = None if fixture.in_table else int(worlds.winner(index)[number])
            self.matches.append(
                Played(Pairing(fixture.stage, *teams), fixture.round, tuple(goals), shoot_out, winner)
            )

    def picked(self, picks, key_type=ScoreKey):
        return [
            (match, picks[key_type(match.pairing)])
            for match in self.matches
            if key_type(match.pairing) in picks
        ]

    def results_of(self, team):
        return [
            match.goals if match.pairing.first == team else match.goals[::-1]
            for match in self.matches
            if team in match.pairing.teams
        ]

    def playing_in(self, stage):
        return {
            team for match in self.matches if match.pairing.stage == stage for team in match.pairing.teams
        }

    def ties(self):
        return {match.pairing.tie: match for match in self.matches if match.goes_through is not None}


def sign(score):
    return (score[0] > score[1]) - (score[0] < score[1])


def ladder(pick, goals):
    return 3 if pick == goals else 1 if sign(pick) == sign(goals) else 0


def chosen_matches(story, picks, pool):
    spain = story.name["Spain"]
    return sum(
        ladder(pick, match.goals)
        * (2 if spain in match.pairing.teams else 1)
        * (3 if match.round == "MD2" else 1)
        for match, pick in story.picked(picks)
        if match.round in ("MD1", "MD2") or story.name["Ghana"] in match.pairing.teams
    )


def named_and_negative(story, picks, pool):
    def points(pick, goals):
        if pick == goals:
            return 5 if sorted(goals) == [0, 2] else 4
        if sign(pick) != sign(goals):
            return -1
        return 1.5 if abs(pick[0] - pick[1] - goals[0] + goals[1]) == 1 else 1

    return sum(points(pick, match.goals) for match, pick in story.picked(picks))


def lone_outcome(story, picks, pool):
    return sum(
        pick == match.goals
        and [sign(other[ScoreKey(match.pairing)]) for other in pool].count(sign(pick)) == 1
        for match, pick in story.picked(picks)
    )


def independent(story, picks, pool):
    outcomes = sum(1 - pick == sign(match.goals) for match, pick in story.picked(picks, OutcomeKey))
    return outcomes + 2 * sum(ladder(pick, match.goals) for match, pick in story.picked(picks))


def match_goals(story, picks, pool):
    return sum(2 for match, pick in story.picked(picks, GoalsKey) if pick == sum(match.goals))


def round_bonus(story, picks, pool):
    picked = story.picked(picks)
    right = Counter(match.round for match, pick in picked if sign(pick) == sign(match.goals))
    exact = sum(pick == match.goals for match, pick in picked)
    size = Counter(match.round for match in story.matches)
    by_round = sum(7 if count == size[name] else 2 for name, count in right.items())
    return sum(ladder(pick, match.goals) for match, pick in picked) + by_round + (20 if exact >= 2 else 0)


def closest_scores(story, picks, pool):
    def distance(pick, goals):
        return (
            abs(pick[0] - goals[0])
            + abs(pick[1] - goals[1])
            + abs(abs(pick[0] - pick[1]) - abs(goals[0] - goals[1]))
        )

    points = 0
    for match, pick in story.picked(picks):
        distances = [distance(other[ScoreKey(match.pairing)], match.goals) for other in pool]
        points += max(3 - sorted(distances).index(distance(pick, match.goals)), 0)
    return points


def legs_and_advancers(story, picks, pool):
    through = sum(picks.get(AdvanceKey(tie)) == match.goes_through for tie, match in story.ties().items())
    return 5 * through + sum(ladder(pick, match.goals) for match, pick in story.picked(picks))


def shoot_out_after_a_draw(story, picks, pool):
    return sum(
        ladder(pick, match.goals)
        + (
            5
            if sign(pick) == 0 and match.shoot_out and picks[AdvanceKey(match.pairing)] == match.goes_through
            else 0
        )
        for match, pick in story.picked(picks)
    )


def pairing_alone(story, picks, pool):
    return sum(4 + (pick == match.goals) for match, pick in story.picked(picks))


def steps(story, picks, pool):
    right = len(story.playing_in("semi_final") & set(picks[ReachKey("semi_final")]))
    third_place = len(story.playing_in("third_place") & set(picks[ReachKey("third_place")]))
    return right + [0, 0, 0, 4, 9][right] + 2 * third_place


def duels(story, picks, pool):
    chances = [
        (picks[DuelKey(*tie.teams)], match.goes_through == tie.first) for tie, match in story.ties().items()
    ]
    return sum(-math.log(chance if first_won else 1 - chance) for chance, first_won in chances)


def goal_records(story, picks, pool):
    points = 0
    records = {
        "most_goals": (0, max),
        "fewest_goals": (0, min),
        "most_conceded": (1, max),
        "fewest_conceded": (1, min),
    }
    for worth, (question, (side, best)) in enumerate(records.items(), 1):
        goals = [sum(result[side] for result in story.results_of(team)) for team in story.name.values()]
        points += worth * (goals[picks[AnswerKey(question)]] == best(goals))
    return points


def how_far(story, picks, pool):
    japan = story.name["Japan"]
    if story.champion == japan:
        real = "Champion"
    elif japan in story.playing_in("final"):
        real = "Final"
    else:
        real = "Semi-final" if japan in story.playing_in("semi_final") else "Groups"
    return picks[AnswerKey("how_far")] == real


def league_bonuses(story, picks, pool):
    def record(team):
        early = [
            match
            for match in story.matches
            if match.round in ("MD1", "MD2", "MD3") and team in match.pairing.teams
        ]
        results = [match.goals if match.pairing.first == team else match.goals[::-1] for match in early]
        points = sum((0, 1, 3)[sign(result) + 1] for result in results)
        return (
            points,
            sum(scored - conceded for scored, conceded in results),
            sum(scored for scored, _ in results),
        )

    leader = max(story.name.values(), key=record)
    return (
        len(set(picks[AnswerKey("relegated")]) & set(story.table[2:]))
        + 3 * (picks[AnswerKey("halfway_leader")] == leader)
        + 6 * (picks[AnswerKey("japan")] == story.table.index(story.name["Japan"]) + 1)
        + 12 * (picks[CHAMPION] == story.table[0])
        + 24 * (picks[AnswerKey("last")] == story.table[-1])
    )


def places_listed_twice(story, picks, pool):
    picked = [picks[PlaceKey("A", place)] for place in range(3)]
    return sum(
        5 if picked[place] == team else 2 if team in picked else 0
        for place, team in enumerate(story.table[:3])
    )


def holdings(story, picks, pool):
    results = [result for team in picks[HoldingKey("teams")] for result in story.results_of(team)]
    return sum(
        3 * (scored > conceded) - (scored < conceded) - 0.5 * conceded + 2 * (conceded == 0)
        for scored, conceded in results
    )
