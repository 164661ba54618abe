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

_SKILL_LEVELS = 20
SKILLS = np.array([NormalDist().inv_cdf((level + 0.5) / _SKILL_LEVELS) for level in range(_SKILL_LEVELS)])
"""Equally common levels, in deviations from the average person."""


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
    duel_slope: float
    """The log odds of sending one team past another, for each unit of lead."""
    skill_on_duels: float
    """That slope is multiplied by exp(this × skill)."""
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

    def duel_slopes(self, skill: Floats) -> Floats:
        return self.duel_slope * np.exp(self.skill_on_duels * skill)

    def title_logits(self, reputations: Floats, view: Floats, own_team: int) -> Floats:
        """[team]: log weights for champion. What a pool thinks of its own team is all in the herding."""
        logits = self.champion_slope * (reputations + view)
        logits[own_team] = self.champion_slope * reputations[own_team] + self.herding
        return logits

    def score_logits(self, lead: Floats, skill: Floats) -> Floats:
        """[…, score]: log weights of SCORES. `lead` is as the pool sees it, and broadcasts with `skill`."""
        heeded = (lead * np.exp(self.skill_on_leads * skill))[..., None]
        by_side = self.win_pull * np.sign(MARGINS) + self.margin_pull * MARGINS
        by_size = self.draw_pull * (MARGINS == 0) + self.goals_pull * (_HOME + _AWAY)
        popularity = (
            np.array(self.popularity)[SCORELINE_OF] * np.exp(self.skill_on_scorelines * skill)[..., None]
        )
        return np.asarray(popularity + heeded * by_side + abs(heeded) * by_size)


@cache
def fitted_habits() -> Habits:
    stored = json.loads(HABITS_FILE.read_text(encoding="utf-8"))
    return Habits(**stored | {"popularity": tuple(stored["popularity"])})
