"""Following clubs through a history: where each is at home, and when it joins a competition or goes up."""

from collections import defaultdict
from typing import NamedTuple

from poolcast.arrays import Ints
from poolcast.ratings.clubs.competitions import COMPETITIONS, LAPSED_AFTER_DAYS
from poolcast.ratings.history import History

_COMPETITIONS = list(COMPETITIONS.values())
_NUMBER_OF = {competition.title: number for number, competition in enumerate(_COMPETITIONS)}
COUNTRIES = [None, *dict.fromkeys(filter(None, (competition.country for competition in _COMPETITIONS)))]
"""Those whose leagues are read. None stands for all others."""
# Clubs seen this soon after a league enters the data were in it already.
FOUNDING_DAYS = 60


class Arrival(NamedTuple):
    """A club that comes from outside the data."""

    team: int
    competition: int
    how: str
    """`promoted`, `founder` for a league's first season in the data, or `qualified` for a European cup."""


class Register:
    """`countries[team]` and `divisions[team]` are those before the history; a division is 0 if unknown."""

    def __init__(self, history: History, countries: Ints, divisions: Ints) -> None:
        first_day = int(history.days[0])
        unknown = [0] * (len(history.teams) - len(countries))
        self.countries: list[int] = countries.tolist() + unknown
        self.divisions: list[int] = divisions.tolist() + unknown
        self.arrivals: dict[int, list[Arrival]] = defaultdict(list)
        """By day."""
        self.promotions: dict[int, list[int]] = defaultdict(list)
        """By day, the clubs that play their first match after going up from a division in the data."""
        self.host_countries: list[int] = []
        """By match."""
        self._last_played = [first_day] * len(countries) + unknown
        self._recorded_since = [0] * len(_COMPETITIONS)
        self._recorded_until = [first_day if len(countries) else 0] * len(_COMPETITIONS)
        columns = history.days.tolist(), history.sides.tolist(), history.host.tolist()
        for match, day, teams, host in zip(history.matches, *columns, strict=True):
            if (competition := _NUMBER_OF.get(match.competition)) is not None:
                self._note_match(day, teams, competition)
            for team in teams:
                self._last_played[team] = day
            self.host_countries.append(self.countries[teams[0 if host >= 0 else 1]])

    def _note_match(self, day: int, teams: list[int], competition: int) -> None:
        if day - self._recorded_until[competition] > LAPSED_AFTER_DAYS:
            self._recorded_since[competition] = day
        self._recorded_until[competition] = day
        for team in teams:
            if _COMPETITIONS[competition].country:
                self._note_league_match(day, team, competition)
            elif not self._last_played[team]:
                self.arrivals[day].append(Arrival(team, competition, "qualified"))

    def _note_league_match(self, day: int, team: int, competition: int) -> None:
        league = _COMPETITIONS[competition]
        if day - self._last_played[team] > LAPSED_AFTER_DAYS:
            is_founder = day - self._recorded_since[competition] < FOUNDING_DAYS
            self.arrivals[day].append(Arrival(team, competition, "founder" if is_founder else "promoted"))
        elif league.division < self.divisions[team]:
            self.promotions[day].append(team)
        self.countries[team] = COUNTRIES.index(league.country)
        self.divisions[team] = league.division
