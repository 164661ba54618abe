"""Brackets that are picked once the real pairings are known, filled in within each world."""

from typing import Any

import numpy as np

from poolcast.arrays import Ints
from poolcast.contest.keys import PLACINGS_OF, Key, ReachKey
from poolcast.contest.questions.podium import PodiumPlaces
from poolcast.contest.questions.reach import Reach
from poolcast.contest.scorer import Points
from poolcast.field.batch import Batch
from poolcast.field.habits import SKILLS
from poolcast.field.people import CommonKnowledge
from poolcast.field.scored_entries import Measure
from poolcast.field.unknowns import Unknowns

_CHOOSING_WINNERS = 2


class LaterBrackets:
    """People send on the team that they like more, and the user the one that the forecast holds stronger."""

    def __init__(self, unknowns: Unknowns, common: CommonKnowledge) -> None:
        self.field = unknowns.field
        self.contest = unknowns.contest
        self.common = common
        self._paying: list[tuple[Reach | PodiumPlaces[Any], Any]] = [
            (question, form_field.key)
            for form_field in unknowns.later_bracket
            for question in self.contest.readers(form_field.key)
            if isinstance(question, Reach | PodiumPlaces)
        ]

    def add_to(self, scores: Points, batch: Batch, measure: Measure) -> None:
        """`scores` is [contestant, world]."""
        paying = [(question, key) for question, key in self._paying if measure.counts_part(question)]
        if not paying:
            return
        picked = self._picked(batch)
        for question, key in paying:
            right = np.zeros(scores.shape, np.int8)
            for team, real_team in picked[key]:
                right += team == real_team
            scores += np.float32(question.pays_if_right(key)) * right
            if isinstance(question, Reach):
                scores += question.steps.points[right]

    def _picked(self, batch: Batch) -> dict[Key, list[tuple[Ints, Ints]]]:
        """For each slot that a key fills: the picked team [contestant, world], and the real one [world].

        From the real pairings, a team can reach a round only in its own slot.
        """
        tournament, worlds = self.contest.tournament, batch.worlds
        picked: dict[Key, list[tuple[Ints, Ints]]] = {}
        fates: dict[int, dict[str, Ints]] = {}
        for number, (stage, knockout) in enumerate(tournament.knockout.items()):
            preference = self._preference(batch, number)
            for tie in knockout.ties:
                fixture = tie[-1]
                real = worlds.sides(fixture)
                home, away = (
                    fates[slot.index][slot.kind] if slot.follows_a_tie else team[None]
                    for slot, team in zip(tournament.fixtures[fixture].sides, real, strict=True)
                )
                winner = np.where(
                    _liking(preference, home, batch) >= _liking(preference, away, batch), home, away
                )
                loser = home + away - winner
                fates[fixture] = {"winner": winner, "loser": loser}
                picked.setdefault(ReachKey(stage), []).extend(zip((home, away), real, strict=True))
                for key, team_there in zip(PLACINGS_OF.get(stage, ()), (winner, loser), strict=False):
                    picked[key] = [(team_there, worlds.podium[key.place])]
        return picked

    def _preference(self, batch: Batch, stage_number: int) -> Points:
        """[draw, contestant, team]"""
        slopes = self.common.habits.duel_slopes(SKILLS)[batch.skill_levels]
        renown = self.common.habits.renown(self.common.reputations.of_teams)
        preference = slopes[..., None] * (renown + batch.views)[:, None]
        preference += batch.rng(_CHOOSING_WINNERS, stage_number).gumbel(size=preference.shape)
        if self.field.me is not None:
            final = self.contest.tournament.fixtures[-1]
            preference[:, self.field.me] = self.contest.forecast.strengths.strength_at(final.venues)
        return np.asarray(preference, np.float32)


def _liking(preference: Points, teams: Ints, batch: Batch) -> Points:
    """[contestant, world]: how each likes teams[contestant, world]."""
    _, contestants, team_count = preference.shape
    rows = batch.draw_of_world * contestants + np.arange(contestants)[:, None]
    return np.asarray(preference.take(rows * team_count + teams))
