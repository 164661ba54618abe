"""The goal filter for clubs: divisions and countries together, with summers and promotions."""

from datetime import date
from typing import NamedTuple

import numpy as np

from poolcast.arrays import Floats, Ints
from poolcast.now import DAYS_A_YEAR
from poolcast.ratings.clubs.competitions import COMPETITIONS, season_of
from poolcast.ratings.history import History
from poolcast.ratings.models.club_register import COUNTRIES, Arrival, Register
from poolcast.ratings.models.gaussian import Gaussian
from poolcast.ratings.models.goal_filter import (
    HOME_LEAD,
    Design,
    cut_to,
    learn,
    sizes_needed,
    team_levels,
    with_newcomers,
)
from poolcast.ratings.models.rater import Levels, Trace
from poolcast.ratings.models.settings import ModelSettings

# After the home lead come its change in empty grounds, its change in each country and, for each
# competition, the strength and openness of a club that joins it from outside the data.
EMPTY_GROUND = HOME_LEAD + 1
COUNTRY_HOME = EMPTY_GROUND + 1
ENTRY_LEVELS = COUNTRY_HOME + len(COUNTRIES)
SHARED = ENTRY_LEVELS + 2 * len(COMPETITIONS)


class _Prior(NamedTuple):
    mean: float
    variance: float
    yearly_drift: float


_SHARED_PRIORS = [
    _Prior(0.2, 0.1, 0.015),  # base
    _Prior(0, 0.001, 0.002),  # home pace
    _Prior(0.15, 0.002, 0.008),  # home lead
    _Prior(0, 0.005, 0),  # empty ground
    *(_Prior(0, 0.0005, 0.004) for _ in COUNTRIES),
    *(
        prior
        for competition in COMPETITIONS.values()
        for prior in (_Prior(competition.entry_strength, 0.02, 0.015), _Prior(0, 0.003, 0.005))
    ),
]
SHARED_MEAN, SHARED_VARIANCE, SHARED_DRIFT = np.array(_SHARED_PRIORS).T

# Of a club's strength and openness: round its competition's entry level, round the weakest of the
# competition that it joins, and with nothing to go by.
ARRIVAL_VARIANCES = {"promoted": (0.01, 0.005), "founder": (0.04, 0.008), "qualified": (0.04, 0.008)}
JOINER_VARIANCE = np.array([0.02, 0.01])
STRANGER_VARIANCE = np.array([0.08, 0.02])
# A league's founders are this much better, on average, than the clubs that are promoted to it.
FOUNDER_LEAD = 0.15
# A club's stature is its mean strength over about this many seasons.
SEASONS_REMEMBERED = 4
EMPTY_GROUNDS = range(date(2020, 3, 12).toordinal(), date(2021, 7, 1).toordinal())


class ClubBayes(NamedTuple):
    mean: Floats = SHARED_MEAN
    """[term]"""
    covariance: Floats = np.diag(SHARED_VARIANCE)
    """[term, term]"""
    day: Ints = np.zeros(1, dtype=np.int64)
    """[1]: the day that the covariance holds for; 0 before any match."""
    countries: Ints = np.zeros(0, dtype=np.int64)
    """[team]"""
    divisions: Ints = np.zeros(0, dtype=np.int64)
    """[team]: 0 if unknown."""
    statures: Floats = np.zeros(0)
    """[team]"""
    summers: Ints = np.zeros(0, dtype=np.int64)
    """[team]: how many have gone into its stature."""

    def after(self, history: History, settings: ModelSettings) -> tuple["ClubBayes", Trace]:
        register = Register(history, self.countries, self.divisions)
        seasons = _Seasons(self, len(history.teams), settings)
        sizes = sizes_needed(history, SHARED)
        days = history.days.tolist()

        def prepare(start: int, end: int) -> None:
            seasons.pass_time(days[start])
            seasons.gaussian.include(sizes[end - 1])
            for arrival in register.arrivals.get(days[start], ()):
                seasons.restart(arrival)
            for team in register.promotions.get(days[start], ()):
                seasons.strengths[team] += settings.promotion_shift

        weights = np.full(len(history), settings.goal_trust)
        trace = learn(
            seasons.gaussian, history, _design(history, register), history.goals_90, weights, prepare
        )
        return seasons.outcome(np.array(register.countries), np.array(register.divisions)), trace

    def only(self, teams: Ints) -> "ClubBayes":
        mean, covariance = cut_to(teams, SHARED, self.mean, self.covariance)
        return ClubBayes(mean, covariance, self.day, *(column[teams] for column in self._by_team()))

    def joined_by(self, blend: Floats) -> "ClubBayes":
        variances = JOINER_VARIANCE if blend.any() else STRANGER_VARIANCE
        mean, covariance = with_newcomers(blend, variances, SHARED, self.mean, self.covariance)
        longer = (np.pad(column, (0, len(blend))) for column in self._by_team())
        return ClubBayes(mean, covariance, self.day, *longer)

    def with_promotions(self, teams: Ints, settings: ModelSettings) -> "ClubBayes":
        """Where most of a competition's `teams` are of the first division, those of the second have gone up."""
        promoted = teams[self.divisions[teams] == 2]
        if 2 * np.count_nonzero(self.divisions[teams] == 1) <= len(teams):
            return self
        mean = self.mean.copy()
        mean[SHARED + 2 * promoted] += settings.promotion_shift
        divisions = self.divisions.copy()
        divisions[promoted] = 1
        return self._replace(mean=mean, divisions=divisions)

    def levels(self, settings: ModelSettings, on: date | None) -> Levels:
        seasons = _Seasons(self, len(self.countries), settings)
        if on:
            seasons.pass_time(on.toordinal())
        then = seasons.outcome(self.countries, self.divisions)
        home = then.mean[HOME_LEAD] + then.mean[COUNTRY_HOME + self.countries]
        if seasons.today in EMPTY_GROUNDS:
            home += then.mean[EMPTY_GROUND]
        return team_levels(SHARED, then.mean, then.covariance, home, seasons.yearly_drift)

    def _by_team(self) -> tuple[Ints, Ints, Floats, Ints]:
        return self.countries, self.divisions, self.statures, self.summers


class _Seasons:
    """The ratings while time passes. A summer unsettles each club, and pulls it back toward its stature."""

    def __init__(self, start: ClubBayes, teams: int, settings: ModelSettings) -> None:
        newcomers = teams - len(start.countries)
        mean = np.pad(start.mean, (0, 2 * newcomers))
        self.gaussian = Gaussian(mean, start.covariance, np.tile(STRANGER_VARIANCE, newcomers))
        self.strengths = self.gaussian.mean[SHARED::2]
        """[team]: a view of the Gaussian's mean."""
        self.today = int(start.day[0])
        all_year = np.tile([settings.strength_drift, settings.openness_drift], teams)
        each_summer = np.tile([settings.summer_drift, settings.openness_drift / 2], teams)
        self.yearly_drift: Floats = np.concatenate([SHARED_DRIFT, all_year]) ** 2
        """[term]: a variance."""
        self._summer_drift = np.concatenate([np.zeros(SHARED), each_summer]) ** 2
        self._pull = settings.summer_pull
        self._statures = np.pad(start.statures, (0, newcomers))
        self._summers = np.pad(start.summers, (0, newcomers))

    def pass_time(self, day: int) -> None:
        if 0 < self.today < day:
            self.gaussian.drift(self.yearly_drift * ((day - self.today) / DAYS_A_YEAR))
            for _ in range(season_of(date.fromordinal(self.today)), season_of(date.fromordinal(day))):
                self._pass_summer()
        self.today = max(self.today, day)

    def restart(self, arrival: Arrival) -> None:
        strength = SHARED + 2 * arrival.team
        entry = ENTRY_LEVELS + 2 * arrival.competition
        strength_variance, openness_variance = ARRIVAL_VARIANCES[arrival.how]
        self.gaussian.restart(
            strength, entry, FOUNDER_LEAD if arrival.how == "founder" else 0, strength_variance
        )
        self.gaussian.restart(strength + 1, entry + 1, 0, openness_variance)
        self._summers[arrival.team] = 0

    def outcome(self, countries: Ints, divisions: Ints) -> ClubBayes:
        mean = self.gaussian.mean
        covariance = self.gaussian.covariance()
        day = np.array([self.today])
        return ClubBayes(mean, covariance, day, countries, divisions, self._statures, self._summers)

    def _pass_summer(self) -> None:
        self.gaussian.drift(self._summer_drift)
        seen = slice((self.gaussian.size - SHARED) // 2)
        self._summers[seen] += 1
        surprise = self.strengths[seen] - self._statures[seen]
        self._statures[seen] += surprise / np.minimum(self._summers[seen], SEASONS_REMEMBERED)
        self.strengths[seen] += self._pull * (self._statures[seen] - self.strengths[seen])


def _design(history: History, register: Register) -> Design:
    everywhere = np.ones(len(history), dtype=np.int64)
    in_country = COUNTRY_HOME + np.array(register.host_countries)
    is_empty = (history.days >= EMPTY_GROUNDS.start) & (history.days < EMPTY_GROUNDS.stop)
    terms = np.column_stack([HOME_LEAD * everywhere, EMPTY_GROUND * everywhere, in_country])
    return Design.of(
        history, SHARED, terms, np.column_stack([everywhere, is_empty, everywhere]).astype(float)
    )
