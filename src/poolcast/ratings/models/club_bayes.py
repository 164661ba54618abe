"""The goal filter for clubs: divisions and countries together, with summers and clubs that come up from below."""

from collections import defaultdict
from datetime import date
from typing import NamedTuple

import numpy as np

from poolcast.arrays import Floats, Ints
from poolcast.ratings.clubs.competitions import COMPETITIONS, LAPSED_AFTER_DAYS, season_of
from poolcast.ratings.history import History
from poolcast.ratings.models.gaussian import Gaussian
from poolcast.ratings.models.goal_filter import (
    HOME_LEAD,
    YEAR,
    Design,
    cut_to,
    learn,
    sizes_needed,
    team_levels,
    with_newcomers,
)
from poolcast.ratings.models.rater import Levels, Trace
from poolcast.ratings.models.settings import Settings

_COMPETITIONS = list(COMPETITIONS.values())
_NUMBER_OF = {competition.title: number for number, competition in enumerate(_COMPETITIONS)}
# Each has a home term of its own. None stands for all other countries.
_COUNTRIES = [None, *dict.fromkeys(filter(None, (competition.country for competition in _COMPETITIONS)))]

# After the home lead: its change in empty grounds, its change in each country, and for each competition
# the strength and openness of a club that joins it from outside the data.
EMPTY_GROUND = HOME_LEAD + 1
COUNTRY_HOME = EMPTY_GROUND + 1
ENTRY_LEVELS = COUNTRY_HOME + len(_COUNTRIES)
SHARED = ENTRY_LEVELS + 2 * len(_COMPETITIONS)


def _shared(base: float, pace: float, lead: float, empty: float, country: float, entry: Floats) -> Floats:
    return np.concatenate([[base, pace, lead, empty], np.full(len(_COUNTRIES), country), entry.ravel()])


_ENTRY_MEANS = np.array([[competition.entry_strength, 0] for competition in _COMPETITIONS])
SHARED_MEAN = _shared(0.2, 0, 0.15, 0, 0, _ENTRY_MEANS)
SHARED_VARIANCE = _shared(0.1, 0.001, 0.002, 0.005, 0.0005, np.full(_ENTRY_MEANS.shape, [0.02, 0.003]))
SHARED_DRIFT = _shared(0.015, 0.002, 0.008, 0, 0.004, np.full(_ENTRY_MEANS.shape, [0.015, 0.005]))

# Of a club's strength and openness round its entry level.
PROMOTED_VARIANCE = np.array([0.01, 0.005])
FOUNDER_VARIANCE = np.array([0.04, 0.008])
STRANGER_VARIANCE = np.array([0.08, 0.02])
# The clubs of a league's first season in the data are not promoted ones, but this much better on average.
FOUNDER_LEAD = 0.15
FOUNDING_DAYS = 60
EMPTY_GROUNDS = range(date(2020, 3, 12).toordinal(), date(2021, 7, 1).toordinal())


class _Arrival(NamedTuple):
    team: int
    competition: int
    lead: float
    variances: Floats


class ClubBayes(NamedTuple):
    mean: Floats = SHARED_MEAN
    """[term]"""
    covariance: Floats = np.diag(SHARED_VARIANCE)
    """[term, term]"""
    countries: Ints = np.zeros(0, dtype=np.int64)
    """[team]"""
    day: Ints = np.zeros(1, dtype=np.int64)
    """[1]: the day that the covariance holds for; 0 before any match."""

    def after(self, history: History, settings: Settings) -> tuple["ClubBayes", Trace]:
        newcomers = len(history.teams) - len(self.countries)
        gaussian = Gaussian(
            np.append(self.mean, np.zeros(2 * newcomers)),
            self.covariance,
            np.tile(STRANGER_VARIANCE, newcomers),
        )
        register = _Register(self, history)
        home_terms = np.tile([HOME_LEAD, EMPTY_GROUND, COUNTRY_HOME], (len(history), 1))
        home_terms[:, 2] += register.host_countries
        home_parts = np.ones(home_terms.shape)
        home_parts[:, 1] = (history.days >= EMPTY_GROUNDS.start) & (history.days < EMPTY_GROUNDS.stop)
        design = Design.of(history, SHARED, home_terms, home_parts)
        sizes = sizes_needed(history, SHARED)
        days = history.days.tolist()
        drift = _Drift(settings, len(history.teams))
        today = int(self.day[0]) or days[0]

        def prepare(start: int, end: int) -> None:
            nonlocal today
            gaussian.drift(drift.between(today, days[start]))
            today = max(today, days[start])
            gaussian.include(sizes[end - 1])
            for arrival in register.arrivals.get(days[start], ()):
                strength, entry = SHARED + 2 * arrival.team, ENTRY_LEVELS + 2 * arrival.competition
                gaussian.restart(strength, entry, arrival.lead, arrival.variances[0])
                gaussian.restart(strength + 1, entry + 1, 0, arrival.variances[1])

        weights = np.full(len(history), settings.goal_trust)
        # Early goals say more of a club: late ones come when a side is chasing the match, or has given up.
        goals = history.goals_90 + settings.first_half_extra * history.first_half_surplus
        trace = learn(gaussian, history, design, goals, weights, prepare)
        return ClubBayes(
            gaussian.mean, gaussian.covariance(), np.array(register.countries), np.array([today])
        ), trace

    def only(self, teams: Ints) -> "ClubBayes":
        mean, covariance = cut_to(teams, SHARED, self.mean, self.covariance)
        return ClubBayes(mean, covariance, self.countries[teams], self.day)

    def joined_by(self, blend: Floats) -> "ClubBayes":
        variances = np.where(blend.any(), 2 * PROMOTED_VARIANCE, STRANGER_VARIANCE)
        mean, covariance = with_newcomers(blend, variances, SHARED, self.mean, self.covariance)
        countries = np.append(self.countries, np.zeros(len(blend), dtype=np.int64))
        return ClubBayes(mean, covariance, countries, self.day)

    def levels(self, settings: Settings, on: date | None) -> Levels:
        known_on = int(self.day[0])
        day = on.toordinal() if on and known_on else known_on
        drift = _Drift(settings, len(self.countries))
        grown = self.covariance + np.diag(drift.between(known_on, day))
        home = self.mean[HOME_LEAD] + self.mean[COUNTRY_HOME + self.countries]
        if day in EMPTY_GROUNDS:
            home += self.mean[EMPTY_GROUND]
        return team_levels(SHARED, self.mean, grown, home, drift.yearly)


class _Drift:
    """The variance that time adds to each term. A summer, with its transfers, adds more."""

    def __init__(self, settings: Settings, teams: int) -> None:
        all_year = np.tile([settings.strength_drift, settings.openness_drift], teams)
        each_summer = np.tile([settings.summer_drift, settings.openness_drift / 2], teams)
        self.yearly: Floats = np.concatenate([SHARED_DRIFT, all_year]) ** 2
        self._summer: Floats = np.concatenate([np.zeros(SHARED), each_summer]) ** 2

    def between(self, first_day: int, last_day: int) -> Floats:
        """[term]"""
        if last_day <= first_day:
            return np.zeros_like(self.yearly)
        summers = season_of(date.fromordinal(last_day)) - season_of(date.fromordinal(first_day))
        return self.yearly * ((last_day - first_day) / YEAR) + self._summer * summers


class _Register:
    """Follows the clubs through a history: where each is at home, and when it comes from outside the data."""

    def __init__(self, start: ClubBayes, history: History) -> None:
        first_day = int(history.days[0])
        blank = [0] * (len(history.teams) - len(start.countries))
        self.countries: list[int] = start.countries.tolist() + blank
        self.last_played: list[int] = [first_day] * len(start.countries) + blank
        # For each competition, the first and the last day of its latest run of seasons.
        self.recorded = [(0, first_day if len(start.countries) else 0)] * len(_COMPETITIONS)
        self.arrivals: dict[int, list[_Arrival]] = defaultdict(list)
        """By day."""
        self.host_countries: list[int] = []
        rows = zip(
            history.matches, history.days.tolist(), history.sides.tolist(), history.host.tolist(), strict=True
        )
        for match, day, teams, host in rows:
            if (competition := _NUMBER_OF.get(match.competition)) is not None:
                self._note(day, teams, competition)
            for team in teams:
                self.last_played[team] = day
            self.host_countries.append(self.countries[teams[0 if host >= 0 else 1]])

    def _note(self, day: int, teams: list[int], competition: int) -> None:
        since, last_day = self.recorded[competition]
        if day - last_day > LAPSED_AFTER_DAYS:
            since = day
        self.recorded[competition] = since, day
        country = _COMPETITIONS[competition].country
        for team in teams:
            if not country:
                if not self.last_played[team]:
                    self.arrivals[day].append(_Arrival(team, competition, 0, FOUNDER_VARIANCE))
                continue
            self.countries[team] = _COUNTRIES.index(country)
            if day - self.last_played[team] <= LAPSED_AFTER_DAYS:
                continue
            if day - since < FOUNDING_DAYS:
                self.arrivals[day].append(_Arrival(team, competition, FOUNDER_LEAD, FOUNDER_VARIANCE))
            else:
                self.arrivals[day].append(_Arrival(team, competition, 0, PROMOTED_VARIANCE))
