"""Finding typed names among the teams of one tournament."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property

from poolcast.files.errors import InputError, suggest
from poolcast.files.text import fold
from poolcast.files.values import SCORE_IN_TEXT
from poolcast.teams.clubs import clubs_meant, usual_name, without_forms
from poolcast.teams.names import identity, is_nation, recognise
from poolcast.teams.versus import ANY_GAP, two_sides

_LONGEST_NAME = 120
_MOST_CANDIDATES = 8


class UnknownTeamError(InputError):
    """The name fits no team or, where there are `candidates`, several."""

    def __init__(self, typed: str, teams: Sequence[str], candidates: Sequence[str] = ()) -> None:
        shown = typed[:_LONGEST_NAME]
        if candidates:
            super().__init__(f"'{shown}' could be {' or '.join(candidates)}.", "Write which one.")
        else:
            super().__init__(f"'{shown}' is not a team here.", suggest(typed, teams))
        self.typed = typed
        self.candidates = tuple(candidates)


class Roster:
    """`aliases` are the user's own spellings, each with the team it means."""

    def __init__(self, teams: Sequence[str], aliases: Mapping[str, str] | None = None) -> None:
        self.teams = tuple(teams)
        self._by_identity = {identity(team): team for team in teams}
        self._found: dict[str, list[str]] = {}
        by_alias = {identity(alias): self.team(team) for alias, team in (aliases or {}).items()}
        self._by_identity = by_alias | self._by_identity
        self._found.clear()

    def find(self, typed: str) -> str | None:
        meant = self._meant(typed)
        return meant[0] if len(meant) == 1 else None

    def team(self, typed: str) -> str:
        if team := self.find(typed):
            return team
        raise UnknownTeamError(typed, self.teams, self.candidates(typed))

    def candidates(self, typed: str) -> list[str]:
        """The teams that an ambiguous name could be: both clubs, for Manchester. Empty for any other name."""
        words = set(fold(typed[:_LONGEST_NAME]).split())
        fitting = self._meant(typed) or [team for team in self.teams if words <= set(fold(team).split())]
        return fitting if words and 1 < len(fitting) <= _MOST_CANDIDATES else []

    def find_pair(self, typed: str) -> tuple[str, str] | None:
        """Two teams in one text. Every separator is tried, since names hold hyphens too."""
        if len(typed) > 2 * _LONGEST_NAME:
            return None
        for gap in ANY_GAP.finditer(typed):
            if (first := self.find(typed[: gap.start()])) and (second := self.find(typed[gap.end() :])):
                return first, second
        return None

    def pair(self, typed: str) -> tuple[str, str]:
        if not (pair := self.find_pair(typed)):
            first, second = two_sides(typed)
            pair = self.team(first), self.team(second)
        if pair[0] == pair[1]:
            raise InputError(f"{pair[0]} cannot play itself.", "Name two teams.")
        return pair

    def _meant(self, typed: str) -> list[str]:
        if typed not in self._found:
            self._found[typed] = self._look_up(typed) if len(typed) <= _LONGEST_NAME else []
        return self._found[typed]

    def _look_up(self, typed: str) -> list[str]:
        known = self._by_identity
        if team := known.get(identity(typed)) or known.get(recognise(typed) or ""):
            return [team]
        # A number in a cell is a score or a count, even where a club has it in its name.
        if not self._clubs or not re.search(r"[^\W\d]", typed) or SCORE_IN_TEXT.search(typed):
            return []
        if clubs := clubs_meant(typed, lambda club: club.name in self._clubs):
            return [self._clubs[club.name] for club in clubs]
        return [team for team in self._clubs.values() if without_forms(team) == without_forms(typed)]

    @cached_property
    def _clubs(self) -> dict[str, str]:
        """The teams that are no nations, each under its usual name."""
        return {usual_name(team): team for team in self.teams if not is_nation(team)}
