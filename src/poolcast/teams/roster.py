"""Finding typed names among the teams of one tournament."""

import re
from collections.abc import Mapping, Sequence

from poolcast.files.errors import InputError, suggest
from poolcast.teams.names import identity, recognise

_BETWEEN_TEAMS = re.compile(r"\s(?:vs?\.?|versus|x|contra|gegen)\s|[-–—:/_]", re.IGNORECASE)
_WORD_BETWEEN_TEAMS = re.compile(r"\s(?:vs?\.?|versus|[-–—])\s", re.IGNORECASE)
_LONGEST_NAME = 120


class UnknownTeamError(InputError):
    def __init__(self, typed: str, teams: Sequence[str]) -> None:
        super().__init__(f"'{typed[:_LONGEST_NAME]}' is not a team here.", suggest(typed, teams))
        self.typed = typed


class Roster:
    """`aliases` are the user's own spellings, each with the team it means."""

    def __init__(self, teams: Sequence[str], aliases: Mapping[str, str] | None = None) -> None:
        self.teams = tuple(teams)
        self._by_identity = {identity(team): team for team in teams}
        self._found: dict[str, str | None] = {}
        own = {identity(alias): self.team(team) for alias, team in (aliases or {}).items()}
        self._by_identity = own | self._by_identity

    def find(self, typed: str) -> str | None:
        if typed not in self._found:
            known = self._by_identity
            short = len(typed) <= _LONGEST_NAME
            self._found[typed] = (
                known.get(identity(typed)) or known.get(recognise(typed) or "") if short else None
            )
        return self._found[typed]

    def team(self, typed: str) -> str:
        if team := self.find(typed):
            return team
        raise UnknownTeamError(typed, self.teams)

    def find_pair(self, typed: str) -> tuple[str, str] | None:
        """Two teams in one text. Every separator is tried, since names hold hyphens too."""
        if len(typed) > 2 * _LONGEST_NAME:
            return None
        for gap in _BETWEEN_TEAMS.finditer(typed):
            if (first := self.find(typed[: gap.start()])) and (second := self.find(typed[gap.end() :])):
                return first, second
        return None

    def pair(self, typed: str) -> tuple[str, str]:
        if not (pair := self.find_pair(typed)):
            sides = _WORD_BETWEEN_TEAMS.split(typed)
            if len(sides) != 2:
                raise InputError(f"'{typed}' does not name two teams.", "Write it like Spain v Japan.")
            pair = self.team(sides[0].strip()), self.team(sides[1].strip())
        if pair[0] == pair[1]:
            raise InputError(f"{pair[0]} cannot play itself.", "Name two teams.")
        return pair
