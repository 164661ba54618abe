"""What is added to the model's strengths: the pool's view, the odds, and the user's shifts."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta
from functools import cached_property
from pathlib import Path

import numpy as np

from poolcast.arrays import Floats
from poolcast.files.errors import InputError
from poolcast.files.wording import counted
from poolcast.forecast import market
from poolcast.forecast.market import Nudge, Priced
from poolcast.forecast.odds import Odds, OddsFile, TitleList, odds_on, read_odds_file
from poolcast.forecast.rated_teams import RatedTeams
from poolcast.forecast.settings import MAX_SHIFT
from poolcast.forecast.title_dates import likely_morning
from poolcast.forecast.title_odds import TitleRace
from poolcast.now import DAYS_A_YEAR
from poolcast.ratings.models import Strengths

_YEAR = timedelta(days=DAYS_A_YEAR)

CrowdShift = Callable[[], Floats]
"""Gives what the pool's own picks suggest adding to each team's strength."""


class Opinions:
    """Those made with an `origin`, for another morning, share its files and the days found for their odds."""

    def __init__(
        self, rated: RatedTeams, crowd_shift: CrowdShift | None, origin: "Opinions | None" = None
    ) -> None:
        self._rated = rated
        self._settings = rated.settings
        self._whole = rated.whole
        self.crowd_shift = crowd_shift
        self._origin: Opinions = origin._origin if origin else self
        self._likely_mornings: dict[Path, date | None] = {}

    def shifted_strengths(self) -> Strengths:
        """Each opinion is set against the strengths that those before it have left, so none counts twice."""
        shifts = self._crowd
        if lists := self._newest_title_lists():
            shifts = shifts + self._race_when_quoted(lists).shifts(lists)
        if priced := self._priced():
            shifts = shifts + market.taught_shifts(self._rated.strengths.plus(shifts), priced)
        return self._rated.strengths.plus(shifts + self._user_shifts)

    def nudges(self, shifted: Strengths) -> dict[int, Nudge]:
        """By priced match. It is blended with the forecast that knows no odds, so its own are counted once."""
        rated = self._rated
        without_odds = rated.strengths.plus(self._crowd + self._user_shifts)
        nudges = {}
        for index, quote in self.odds.matches.items():
            if not rated.actual.tournament.fixtures[index].is_over:
                meeting = rated.meeting(index)
                ours = market.outcomes(without_odds, meeting)
                target = market.blend(ours, quote.chances, market.MATCH_WEIGHT)
                nudges[index] = market.nudge_towards(shifted, meeting, target)
        return nudges

    @cached_property
    def odds(self) -> Odds:
        return odds_on(self._settings.morning, self._origin._odds_files, self._rated.actual)

    @cached_property
    def _odds_files(self) -> list[OddsFile]:
        kept = [read_odds_file(path, self._whole, is_kept=True) for path in self._settings.kept_odds]
        return kept + [read_odds_file(path, self._whole) for path in self._settings.odds]

    @cached_property
    def _crowd(self) -> Floats:
        """[team], as leads."""
        return self.crowd_shift() if self.crowd_shift else np.zeros(len(self._whole.teams))

    @cached_property
    def _user_shifts(self) -> Floats:
        """[team], as leads."""
        shifts = np.zeros(len(self._whole.teams))
        for name, points in self._settings.shifts.items():
            if abs(points) > MAX_SHIFT:
                raise InputError(f"A shift of {points:g} is over the limit of {MAX_SHIFT} Elo points.")
            shifts[self._whole.number_of[self._whole.roster.team(name)]] += points
        return shifts / self._rated.strengths.elo_per_lead

    def _priced(self) -> list[Priced]:
        rated = self._rated
        rated_on = rated.rated_on
        priced = []
        for index, quote in self.odds.matches.items():
            day = quote.day or rated.actual.tournament.fixtures[index].date
            years_ago = max((rated_on - day) / _YEAR, 0) if day and rated_on else 0
            priced.append(Priced(rated.meeting(index), quote.chances, years_ago))
        return priced

    def _title_race(self, morning: date | None) -> TitleRace:
        """Prices speak of the day of their quote; later results then move the ratings on.

        A later table of squads is no news to the market, so the prices are set against it too.
        """
        day = max(filter(None, (morning, self._rated.fitted_before)), default=None)
        then = self._rated.with_results_of(day)
        return TitleRace(then.actual, then.strengths.plus(self._crowd))

    def _race_when_quoted(self, lists: list[TitleList]) -> TitleRace:
        """A day alone leaves open whether prices know its results, which must not be counted again."""
        morning = lists[0].morning
        before = self._title_race(morning)
        is_untimed = all(quoted.is_untimed for quoted in lists)
        has_results = morning in self._rated.actual.tournament.match_days
        if not (morning and is_untimed and has_results) or morning == self._settings.morning:
            return before
        after = self._title_race(morning + timedelta(days=1))
        return min(before, after, key=lambda race: sum(map(race.misfit, lists)))

    def _dated(self, quoted: TitleList) -> TitleList:
        if quoted.morning:
            return quoted
        if quoted.path not in self._likely_mornings:
            self._likely_mornings[quoted.path] = likely_morning(quoted, self._rated, self._title_race)
        return replace(quoted, morning=self._likely_mornings[quoted.path])

    def _is_quoted_yet(self, quoted: TitleList) -> bool:
        today = max(self._settings.morning or date.max, self._whole.opening_day or date.min)
        return (quoted.morning or date.min) <= today

    def _title_lists(self) -> list[TitleList]:
        return [self._origin._dated(quoted) for quoted in self.odds.titles]

    def _newest_title_lists(self) -> list[TitleList]:
        known = list(filter(self._is_quoted_yet, self._title_lists()))
        for morning in sorted({quoted.morning or date.min for quoted in known}, reverse=True):
            lists = [quoted for quoted in known if (quoted.morning or date.min) == morning]
            # A list shares out its own teams' chance, so one price alone says nothing.
            if len({team for quoted in lists for team in quoted.prices}) > 1:
                return lists
        return []

    def odds_in_words(self) -> list[str]:
        odds = self.odds
        said = []
        if odds.matches:
            said.append(f"odds on {counted(len(odds.matches), 'match', 'matches')}")
        if odds.unplaced:
            said.append(f"{counted(odds.unplaced, 'quote')} for no known match")
        if odds.clashing:
            said.append(f"not {odds.clashing} undated quotes that disagree")
        if lists := self._newest_title_lists():
            morning = lists[0].morning
            is_opening = not morning or not any(day < morning for day in self._whole.match_days)
            said.append("outright odds" if is_opening else f"outright odds of {morning}")
        said += [
            f"not {quoted.path.name}'s title odds on one team alone"
            for quoted in filter(self._is_quoted_yet, self._title_lists())
            if len(quoted.prices) == 1 and quoted not in lists
        ]
        return said + [
            f"not {quoted.path.name}, which looks like odds of {quoted.morning}"
            for quoted in self._title_lists()
            if self is self._origin and not self._is_quoted_yet(quoted)
        ]
