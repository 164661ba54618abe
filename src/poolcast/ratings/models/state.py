"""A model fitted up to a day."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from math import ceil

import numpy as np

from poolcast.arrays import Floats
from poolcast.files.errors import InputError, suggest
from poolcast.ratings.history import History, Played
from poolcast.ratings.models.bayes import Bayes
from poolcast.ratings.models.club_bayes import ClubBayes
from poolcast.ratings.models.elo import Elo
from poolcast.ratings.models.model import Model
from poolcast.ratings.models.odm import OffenceDefence
from poolcast.ratings.models.predictor import Predictor
from poolcast.ratings.models.rater import Rater, Trace
from poolcast.ratings.models.scorers import GoalShares, scorer_shares
from poolcast.ratings.models.strengths import Strengths
from poolcast.ratings.squads.levels import Squads
from poolcast.teams import identity
from poolcast.teams.clubs import without_forms
from poolcast.teams.names import is_nation

_RATERS: dict[str, Callable[..., Rater]] = {"elo": Elo, "odm": OffenceDefence, "bayes": Bayes}
_CLUB_RATERS = _RATERS | {"bayes": ClubBayes}
# A team that the ratings do not know starts like the weakest third of those that it joins.
WEAKEST_PART = 3
_MOST_NAMED = 4


def rater_type(model: Model, name: str) -> Callable[..., Rater]:
    return (_CLUB_RATERS if model.of_clubs else _RATERS)[name]


def replay(predictor: Predictor, history: History) -> dict[str, tuple[Rater, Trace]]:
    """Run each of a model's raters through a history from its start."""
    model = predictor.model
    return {name: rater_type(model, name)().after(history, predictor.settings) for name in model.raters}


@dataclass(frozen=True, eq=False)
class State:
    model: str
    predictor: Predictor
    last_match: date
    teams: tuple[str, ...]
    raters: Mapping[str, Rater]
    shares: Mapping[str, GoalShares]
    notes: tuple[str, ...] = ()
    """What the user should know of how it was fitted."""
    squads: Squads | None = None

    @classmethod
    def empty(cls, predictor: Predictor, day: date) -> "State":
        """One that knows no team."""
        model = predictor.model
        return cls(
            model.name, predictor, day, (), {name: rater_type(model, name)() for name in model.raters}, {}
        )

    @classmethod
    def fit(cls, predictor: Predictor, history: History) -> "State":
        raters = {name: rater for name, (rater, _) in replay(predictor, history).items()}
        shares = scorer_shares(history)
        notes = tuple(map(str, history.skipped))
        return cls(predictor.model.name, predictor, history.last_match, history.teams, raters, shares, notes)

    def ratings(self, on: date | None = None) -> dict[str, float]:
        """On the Elo scale, best first. `on` tells how far the squads have faded."""
        rated = self._by_results + self._squad_shifts(on) * self.predictor.elo_per_lead
        return {self.teams[team]: float(rated[team]) for team in np.argsort(-rated, kind="stable")}

    def squad_points(self, on: date | None = None) -> dict[str, float]:
        """The part of each rating that comes from the squads; empty without any."""
        points = self._squad_shifts(on) * self.predictor.elo_per_lead
        return dict(zip(self.teams, points.tolist(), strict=True)) if self.squads else {}

    def strengths_by_results(self) -> dict[str, float]:
        return dict(zip(self.teams, self.predictor.strength_of(self._by_results).tolist(), strict=True))

    @cached_property
    def _by_results(self) -> Floats:
        """[team]: the ratings without the squads."""
        settings = self.predictor.settings
        return self.predictor.ratings(
            {name: rater.levels(settings, None).strength for name, rater in self.raters.items()}
        )

    def _squad_shifts(self, on: date | None) -> Floats:
        """[team], in leads."""
        if not self.squads:
            return np.zeros(len(self.teams))
        day = max(on or self.last_match, self.last_match)
        return self.squads.shifts(self.teams, self.predictor.strength_of(self._by_results), day.toordinal())

    def after(self, played: Sequence[Played]) -> "State":
        """Moved on by matches that it has not seen. A team that it does not know starts afresh."""
        if not played:
            return self
        spellings = {team: self.spelling(team) for match in played for team in (match.home, match.away)}
        history = History.of([match.respelt(spellings) for match in played], self.teams)
        moved = {name: rater.after(history, self.predictor.settings) for name, rater in self.raters.items()}
        raters = {name: rater for name, (rater, _) in moved.items()}
        last_match = max(self.last_match, history.last_match)
        return replace(self, last_match=last_match, teams=history.teams, raters=raters)

    def including(self, teams: Sequence[str]) -> "State":
        """Ready for a competition among these teams, some of which may be new to it or to the ratings."""
        return self._with_promotions(teams)._with_strangers(teams)

    def _with_promotions(self, teams: Sequence[str]) -> "State":
        rater = self.raters.get("bayes")
        if not isinstance(rater, ClubBayes):
            return self
        numbers = np.array([self.number(team) for team in teams if self.knows(team)], dtype=np.int64)
        return replace(self, raters={"bayes": rater.with_promotions(numbers, self.predictor.settings)})

    def _with_strangers(self, teams: Sequence[str]) -> "State":
        """Each gets a first, unsure rating. Every nation is in the history, so a missing one is left to be reported."""
        strangers = [team for team in teams if not self.knows(team)]
        if not self.predictor.model.of_clubs:
            strangers = [team for team in strangers if not is_nation(team)]
        if not strangers:
            return self
        weakest = [self.number(team) for team in self.weakest(teams)]
        blend = np.zeros((len(strangers), len(self.teams)))  # [newcomer, team]
        blend[:, weakest] = 1 / max(len(weakest), 1)
        return replace(
            self,
            teams=(*self.teams, *strangers),
            raters={name: rater.joined_by(blend) for name, rater in self.raters.items()},
            notes=(*self.notes, _note_on_strangers(strangers)),
        )

    def weakest(self, teams: Sequence[str]) -> list[str]:
        """The lowest rated part of those that it knows."""
        ratings = self.ratings()
        known = sorted((self.spelling(team) for team in teams if self.knows(team)), key=ratings.__getitem__)
        return known[: ceil(len(known) / WEAKEST_PART)]

    def moved_on(self, teams: Sequence[str], played: Sequence[Played]) -> "State":
        """Cut down to some teams, after their matches. One against a team that it does not know is passed over."""
        sides = dict.fromkeys([*teams, *(team for match in played for team in (match.home, match.away))])
        known = {team: self.spelling(team) for team in sides if team in teams or self.knows(team)}
        usable = [match for match in played if match.home in known and match.away in known]
        return self.only(list(dict.fromkeys(known.values()))).after(usable).only(teams)

    def only(self, teams: Sequence[str]) -> "State":
        """Cut down to some teams, which loses nothing about matches among them."""
        numbers = np.array([self.number(team) for team in teams], dtype=np.int64)
        names = tuple(self.teams[number] for number in numbers)
        raters = {name: rater.only(numbers) for name, rater in self.raters.items()}
        shares = {name: self.shares[name] for name in names if name in self.shares}
        return replace(self, teams=names, raters=raters, shares=shares)

    def strengths(self, teams: Sequence[str], on: date | None = None) -> Strengths:
        cut = self.only(teams)
        levels = {name: rater.levels(self.predictor.settings, on) for name, rater in cut.raters.items()}
        by_results = self.predictor.strengths(tuple(teams), levels)
        return by_results.plus(cut._squad_shifts(on))

    def scorers(self, team: str) -> GoalShares:
        """Players' shares of the team's coming goals. The rest, up to 1, goes to players not named."""
        return dict(self.shares.get(self.spelling(team), {}))

    def spelling(self, team: str) -> str:
        """The history's name for a team. A history may hold two spellings as two teams."""
        return team if team in self.teams else self._by_key.get(self._key(team), team)

    def knows(self, team: str) -> bool:
        return self.spelling(team) in self.teams

    def number(self, team: str) -> int:
        if (name := self.spelling(team)) not in self.teams:
            cause = f"The ratings know no team called '{team}' (their last match is of {self.last_match})."
            raise InputError(cause, suggest(team, self.teams))
        return self.teams.index(name)

    @cached_property
    def _by_key(self) -> dict[str, str]:
        return {self._key(team): team for team in self.teams}

    def _key(self, team: str) -> str:
        return without_forms(team) if self.predictor.model.of_clubs else identity(team)


def _note_on_strangers(teams: Sequence[str]) -> str:
    named = ", ".join(teams) if len(teams) <= _MOST_NAMED else f"{len(teams)} teams"
    return f"No recent history of {named}: rated from this competition's own results."
