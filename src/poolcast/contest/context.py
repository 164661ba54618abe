"""What every question needs to know: the tournament today, the shared rules, the clock and the entry's shape."""

from dataclasses import dataclass
from functools import cached_property

from poolcast.contest.clock import Clock
from poolcast.contest.codecs import TeamCodec
from poolcast.contest.entry_bracket import EntryBracket
from poolcast.contest.entry_tables import EntryTables
from poolcast.contest.rules import Rules
from poolcast.files.errors import InputError
from poolcast.forecast.forecast import Forecast
from poolcast.formats.actual import Actual
from poolcast.formats.match_names import MatchNames
from poolcast.formats.structure import STAGE_TITLES, Pairing, Tournament
from poolcast.formats.tables import UNKNOWN
from poolcast.teams import Roster


@dataclass(frozen=True, eq=False)
class Context:
    forecast: Forecast
    rules: Rules
    roster: Roster
    clock: Clock
    tables: EntryTables
    bracket: EntryBracket | None
    """None where there are no knockouts."""

    @cached_property
    def tournament(self) -> Tournament:
        return self.forecast.tournament

    @cached_property
    def actual(self) -> Actual:
        return self.forecast.actual

    @cached_property
    def names(self) -> MatchNames:
        return MatchNames(self.actual, self.roster)

    @cached_property
    def team_codec(self) -> TeamCodec:
        return TeamCodec(self.roster)

    @property
    def awaits_bracket(self) -> bool:
        """Whether a bracket that starts from the real pairings is still waiting for them."""
        return self.bracket is not None and not self.bracket.is_ready

    def require_stage(self, stage: str) -> None:
        if stage not in self.tournament.by_stage:
            raise InputError(
                f"{self.tournament.name} has no {STAGE_TITLES[stage].lower()}, so this can never be settled.",
                f"Remove it, or use one of: {', '.join(self.tournament.by_stage)}.",
            )

    def require_bracket(self) -> EntryBracket:
        if not self.bracket:
            raise InputError(
                f"{self.tournament.name} has no knockouts, so this can never be settled.", "Remove it."
            )
        return self.bracket

    def team_named(self, name: str) -> int:
        return self.tournament.number_of[self.roster.team(name)]

    def team_text(self, team: int) -> str:
        """Empty for UNKNOWN."""
        return "" if team == UNKNOWN else self.tournament.teams[team]

    def match_title(self, match: Pairing) -> str:
        """With its stage, and its teams as the fixture lists them."""
        name = self.names.name(match, self.is_listed_turned(match))
        return f"{name} ({self.tournament.stage_title(match.stage).lower()})"

    def is_listed_turned(self, match: Pairing) -> bool:
        """Whether the real fixture has the pairing's teams the other way round."""
        index = self.actual.fixture_of.get(match)
        return index is not None and self.actual.pairing(index) != match.teams
