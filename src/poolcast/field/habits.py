"""How people pick: a small model, fitted to real pools."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from statistics import NormalDist

import numpy as np

from poolcast.arrays import Floats
from poolcast.files.storage import BUNDLED_DATA

HABITS_FILE = BUNDLED_DATA / "habits.json"
MOST_GOALS_PICKED = 5
_GOALS = range(MOST_GOALS_PICKED + 1)
SCORES = sorted(((home, away) for home in _GOALS for away in _GOALS), key=lambda score: score[1] - score[0])
"""From the widest home win to the widest away win."""
SCORELINES = sorted({(max(score), min(score)) for score in SCORES})
_HOME, _AWAY = np.array(SCORES).T
SCORELINE_OF = [SCORELINES.index((max(score), min(score))) for score in SCORES]
MARGINS = _HOME - _AWAY  # [score]

_SKILL_LEVELS, _POOL_LEVELS = 20, 8
_FOLLOWERS_RANK = 2
_CLEAR_LEAD = 0.1  # Below this, it is not plain who the favourite is.


def _normal_levels(count: int) -> Floats:
    """Equally common levels, in deviations from the average."""
    return np.array([NormalDist().inv_cdf((level + 0.5) / count) for level in range(count)])


SKILLS = np.append(_normal_levels(_SKILL_LEVELS - 1), _FOLLOWERS_RANK)
"""[skill level]. Those of the last follow the odds or a model, and are as common in every pool."""
_FOLLOWS = SKILLS == _FOLLOWERS_RANK


def stature(reputations: Floats) -> Floats:
    """[team]: how far each towers over the rest. It is 0 up to the average, and then grows ever faster."""
    return np.asarray(np.maximum(reputations - reputations.mean(), 0) ** 2 / max(reputations.std(), 1e-9))


@dataclass(frozen=True)
class Habits:
    popularity: Sequence[float]
    """For each of SCORELINES, its log weight in an even match."""
    win_pull: float
    """What a unit of lead adds to the log weight of any win for the favourite, and takes from any defeat."""
    margin_pull: float
    """What it adds for each goal of the favourite's margin."""
    draw_pull: float
    """What a unit of lead, either way, adds for a draw."""
    goals_pull: float
    """What a unit of lead, either way, adds for each goal."""
    league_heed: float
    """What leads are multiplied by in a league, whose teams are closer and better known than a cup's."""
    skill_on_leads: float
    """Skilled people heed the lead more: it is multiplied by exp(this × skill)."""
    skill_on_scorelines: float
    """They also keep to the common scorelines: popularity is multiplied by exp(this × skill)."""
    following: float
    """What followers add to the log weight of any win for a clear favourite, however small its lead."""
    followers_skill: float
    """In all else, they pick scores as people of this skill do."""
    pool_effect: float
    """The correlation of someone's skill with the level of their pool."""
    duel_slope: float
    """The log odds of sending one team past another, for each unit of lead."""
    skill_on_duels: float
    """That slope is multiplied by exp(this × skill)."""
    fame: float
    """What a unit of `stature` adds to a team's lead in such a duel. Few knock out a giant."""
    champion_slope: float
    herding: float
    """What being the pool's own team adds to a champion's log weight."""
    view_spread: float
    """How far a pool's view of a team strays from the model's, as a share of how much the teams differ."""
    knowledge: float
    """How much of that disagreement is right: the share that results bore out."""

    def in_league(self) -> "Habits":
        pulls = ("win_pull", "margin_pull", "draw_pull", "goals_pull", "duel_slope", "champion_slope")
        return replace(
            self, league_heed=1, **{pull: self.league_heed * getattr(self, pull) for pull in pulls}
        )

    @property
    def skills_at_scores(self) -> Floats:
        """[skill level]"""
        return np.where(_FOLLOWS, self.followers_skill, SKILLS)

    def duel_slopes(self, skill: Floats) -> Floats:
        return self.duel_slope * np.exp(self.skill_on_duels * skill)

    def renown(self, reputations: Floats) -> Floats:
        """[team]: reputations as they count in duels."""
        return reputations + self.fame * stature(reputations)

    def skills_by_pool(self) -> Floats:
        """[pool level, skill level]: how common each skill is in pools of equally common levels."""
        strays = SKILLS[~_FOLLOWS] - self.pool_effect * _normal_levels(_POOL_LEVELS)[:, None]
        weights = np.exp(-0.5 * strays**2 / (1 - self.pool_effect**2))
        weights /= weights.sum(axis=0)  # Over all pools, skills stay equally common.
        weights /= weights.mean(axis=1, keepdims=True)
        return np.column_stack([weights, np.ones(_POOL_LEVELS)]) / len(SKILLS)

    def title_logits(self, reputations: Floats, view: Floats, own_team: int) -> Floats:
        """[team]: log weights for champion. What a pool thinks of its own team is all in the herding."""
        logits = self.champion_slope * (reputations + view)
        logits[own_team] = self.champion_slope * reputations[own_team] + self.herding
        return logits

    def score_logits(self, leads: Floats) -> Floats:
        """[skill level, match, score]: log weights of SCORES, from leads[match] as the pool sees them."""
        skill = self.skills_at_scores[:, None, None]
        heeded = leads[:, None] * np.exp(self.skill_on_leads * skill)
        by_side = self.win_pull * np.sign(MARGINS) + self.margin_pull * MARGINS
        by_size = self.draw_pull * (MARGINS == 0) + self.goals_pull * (_HOME + _AWAY)
        popularity = np.array(self.popularity)[SCORELINE_OF] * np.exp(self.skill_on_scorelines * skill)
        logits = popularity + heeded * by_side + abs(heeded) * by_size
        logits[_FOLLOWS] += self.following * np.outer(np.tanh(leads / _CLEAR_LEAD), np.sign(MARGINS))
        return np.asarray(logits)


@cache
def fitted_habits() -> Habits:
    stored = json.loads(HABITS_FILE.read_text(encoding="utf-8"))
    return Habits(**stored | {"popularity": tuple(stored["popularity"])})
