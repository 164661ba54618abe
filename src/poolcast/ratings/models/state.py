"""A model fitted up to a day."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

import numpy as np

from poolcast.files.errors import InputError, suggest
from poolcast.ratings.history import History, Played
from poolcast.ratings.models.bayes import Bayes
from poolcast.ratings.models.elo import Elo
from poolcast.ratings.models.odm import OffenceDefence
from poolcast.ratings.models.predictor import Predictor
from poolcast.ratings.models.rater import Rater, Trace
from poolcast.ratings.models.scorers import Shares, scorer_shares
from poolcast.ratings.models.strengths import Strengths
from poolcast.teams import identity

RATERS: dict[str, Callable[..., Rater]] = {"elo": Elo, "odm": OffenceDefence, "bayes": Bayes}


def replay(predictor: Predictor, history: History) -> dict[str, tuple[Rater, Trace]]:
    """Run each of a model's raters through a history from its start."""
    return {name: RATERS[name]().after(history, predictor.settings) for name in predictor.model.raters}


@dataclass(frozen=True, eq=False)
class State:
    model: str
    predictor: Predictor
    last_match: date
    teams: tuple[str, ...]
    raters: Mapping[str, Rater]
    shares: Mapping[str, Shares]

    @classmethod
    def fit(cls, predictor: Predictor, history: History) -> "State":
        raters = {name: rater for name, (rater, _) in replay(predictor, history).items()}
        shares = scorer_shares(history)
        return cls(predictor.model.name, predictor, history.last_match, history.teams, raters, shares)

    def ratings(self) -> dict[str, float]:
        """On the Elo scale, best first."""
        settings = self.predictor.settings
        strengths = {name: rater.levels(settings, None).strength for name, rater in self.raters.items()}
        ratings = zip(self.teams, self.predictor.ratings(strengths).tolist(), strict=True)
        return dict(sorted(ratings, key=lambda pair: -pair[1]))

    def after(self, played: Sequence[Played]) -> "State":
        """Moved on by matches that it has not seen. A team that it does not know starts afresh."""
        if not played:
            return self
        respelt = [
            replace(match, home=self.spelling(match.home), away=self.spelling(match.away)) for match in played
        ]
        history = History.of(respelt, self.teams)
        raters = {
            name: rater.after(history, self.predictor.settings)[0] for name, rater in self.raters.items()
        }
        last_match = max(self.last_match, history.last_match)
        return replace(self, last_match=last_match, teams=history.teams, raters=raters)

    def only(self, teams: Sequence[str]) -> "State":
        """Cut down to some teams, which loses nothing about matches among them."""
        numbers = np.array([self.number(team) for team in teams], dtype=np.int64)
        names = tuple(self.teams[number] for number in numbers)
        raters = {name: rater.only(numbers) for name, rater in self.raters.items()}
        shares = {name: self.shares[name] for name in names if name in self.shares}
        return replace(self, teams=names, raters=raters, shares=shares)

    def strengths(self, teams: Sequence[str], on: date | None = None) -> Strengths:
        raters = self.only(teams).raters
        levels = {name: rater.levels(self.predictor.settings, on) for name, rater in raters.items()}
        return self.predictor.strengths(tuple(teams), levels)

    def scorers(self, team: str) -> Shares:
        """Players' shares of the team's coming goals. The rest, up to 1, goes to players not named."""
        return dict(self.shares.get(self.spelling(team), {}))

    def spelling(self, team: str) -> str:
        """The history's name for a team. A history may hold two spellings as two teams."""
        return team if team in self.teams else self._by_identity.get(identity(team), team)

    def number(self, team: str) -> int:
        if (name := self.spelling(team)) not in self.teams:
            cause = f"The ratings know no team called '{team}' (their last match is of {self.last_match})."
            raise InputError(cause, suggest(team, self.teams))
        return self.teams.index(name)

    @cached_property
    def _by_identity(self) -> dict[str, str]:
        return {identity(team): team for team in self.teams}
