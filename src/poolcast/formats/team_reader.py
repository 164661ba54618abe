"""The teams of a tournament file: their usual names, their numbers and their groups."""

import re
from contextlib import suppress

from poolcast.files.errors import InputError
from poolcast.files.text import fold
from poolcast.formats.source import TournamentSource
from poolcast.formats.spec import MAX_TEAMS
from poolcast.ratings.sources import RatingSource
from poolcast.teams import UnknownTeamError, identity
from poolcast.teams.versus import two_sides

LEAGUE = "League"
"""The name of the one table of a tournament that has no lettered groups."""
MAX_GROUPS = 16
_OPEN_PLACE = re.compile(r"\b(play ?offs?|winner|qualifier|tb[acd])\b")


class TeamReader:
    """With `any_names`, a team that the ratings do not know keeps its name; without, it is taken for a slip."""

    def __init__(self, source: TournamentSource, ratings: RatingSource, any_names: bool) -> None:
        self.source = source
        self.ratings = ratings
        self.any_names = any_names
        self.teams: list[str] = []
        self.groups: dict[str, range] = {}
        self.open_places: dict[int, tuple[str, ...]] = {}
        self.spellings: dict[str, str] = {}
        """Each name as the file has it, with the team."""
        self._identities: set[str] = set()

    def read(self) -> None:
        source = self.source
        spec = source.spec
        for group, names in spec.groups.items():
            with source.checking("groups", group):
                self._add_group(group.upper().removeprefix("GROUP "), names or [])
        with source.checking("teams"):
            if spec.teams and spec.groups:
                raise InputError("'teams' makes one table, so it cannot stand beside 'groups'.", "Keep one.")
            if spec.teams:
                self._add_table(LEAGUE, spec.teams)
        if not spec.teams and not spec.groups and (names := self._listed_in_matches()):
            with source.checking("matches"):
                self._add_table(LEAGUE, names)

    def _listed_in_matches(self) -> list[str]:
        """One spelling of each team, in the order of their usual names."""
        spec = self.source.spec
        usual: dict[str, str] = {}
        for place, line in enumerate(spec.matches):
            if line.teams and not spec.is_knockout(line):
                with self.source.checking("matches", place):
                    for typed in two_sides(line.teams):
                        if typed not in self.spellings:
                            name = self.name(typed)
                            self.spellings[typed] = usual.setdefault(identity(name), name)
        return sorted(usual.values(), key=fold)

    def name(self, typed: str) -> str:
        try:
            return self.ratings.team(typed)
        except UnknownTeamError as error:
            if (self.any_names and not error.candidates) or self._candidates(typed) is not None:
                return typed
            raise

    def _candidates(self, typed: str) -> tuple[str, ...] | None:
        """For a play-off place, the teams that it names, as in `Italy or Wales`. None for a team."""
        if len(names := typed.split(" or ")) > 1:
            return tuple(map(self.ratings.team, names))
        with suppress(UnknownTeamError):
            self.ratings.team(typed)
            return None
        return () if _OPEN_PLACE.search(fold(typed)) else None

    def add(self, typed: str) -> int:
        name = self.spellings[typed] = self.name(typed)
        if identity(name) in self._identities:
            raise InputError(f"{name} is in the draw twice.", "A team plays in one group or slot only.")
        if len(self.teams) == MAX_TEAMS:
            raise InputError(f"The tournament is over the limit of {MAX_TEAMS} teams.")
        if (candidates := self._candidates(name)) is not None:
            self.open_places[len(self.teams)] = candidates
        self._identities.add(identity(name))
        self.teams.append(name)
        return len(self.teams) - 1

    def _add_group(self, group: str, names: list[str]) -> None:
        if not re.fullmatch("[A-Z]", group) or group in self.groups or len(self.groups) == MAX_GROUPS:
            raise InputError(f"'{group}' cannot name a group.", f"Use up to {MAX_GROUPS} different letters.")
        self._add_table(group, names)

    def _add_table(self, group: str, names: list[str]) -> None:
        size = self.source.spec.group_size
        if len(names) < 2 or size not in (None, len(names)):
            table = "The table" if group == LEAGUE else f"Group {group}"
            raise InputError(
                f"{table} has {len(names)} teams.", f"List {size or '2 or more'}, with commas between."
            )
        numbers = [self.add(name) for name in names]
        self.groups[group] = range(numbers[0], numbers[-1] + 1)
