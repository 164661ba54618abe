"""What every question needs to know: the tournament today, the shared rules, and which picks are open."""

from dataclasses import dataclass, field
from datetime import UTC, datetime, time
from functools import cached_property
from typing import TYPE_CHECKING

from poolcast.contest.codecs import TeamCodec, match_key
from poolcast.contest.picks import Key
from poolcast.contest.rules import Rules
from poolcast.files.errors import InputError
from poolcast.forecast.forecast import Forecast
from poolcast.formats.structure import STAGE_TITLES
from poolcast.teams import Roster

if TYPE_CHECKING:
    from poolcast.contest.entry_bracket import EntryBracket

_PHASE_WORDS = {
    "start": "before the first match",
    "knockouts": "before the first knockout match",
    "round": "before each round",
    "match": "before each match",
}


@dataclass(eq=False)
class Context:
    """With `late`, deadlines are waived for everything but matches already played."""

    forecast: Forecast
    rules: Rules
    roster: Roster
    late: bool = False
    bracket: "EntryBracket" = field(init=False)

    def __post_init__(self) -> None:
        self.tournament, self.actual = self.forecast.tournament, self.forecast.actual
        self.team_codec = TeamCodec(self.roster)

    @cached_property
    def _rounds_begun(self) -> set[str]:
        names = zip(self.tournament.round_names, self.tournament.fixtures, strict=True)
        return {name for name, match in names if match.result}

    @cached_property
    def _now(self) -> datetime:
        """The present, or the morning of the day that is being looked at."""
        day = self.forecast.settings.as_of
        return datetime.combine(day, time(), self.rules.timezone or UTC) if day else datetime.now(UTC)

    def is_open(self, deadline: str | datetime, match: int | None = None) -> bool:
        """Whether a pick can still be made: one on a match, or one on the whole tournament."""
        matches = self.tournament.fixtures
        if match is not None and matches[match].result:
            return False
        if self.late:
            return not self.tournament.finished
        if isinstance(deadline, datetime):
            return self._now < self._zoned(deadline) and not self.tournament.finished
        if deadline == "knockouts":
            return not any(matches[index].result for index in self.tournament.knockouts)
        if match is None or deadline == "start":
            return not self._rounds_begun
        return deadline == "match" or self.tournament.round_names[match] not in self._rounds_begun

    def _zoned(self, moment: datetime) -> datetime:
        return moment if moment.tzinfo else moment.replace(tzinfo=self.rules.timezone or UTC)

    def deadline_text(self, deadline: str | datetime) -> str:
        if isinstance(deadline, str):
            return _PHASE_WORDS[deadline]
        local = self._zoned(deadline).astimezone(self.rules.timezone or self._zoned(deadline).tzinfo)
        return f"on {local.day} {local:%B %Y} at {local:%H:%M} ({local.tzinfo})"

    def require_stage(self, stage: str) -> None:
        if stage not in self.tournament.by_stage:
            raise InputError(
                f"{self.tournament.name} has no {STAGE_TITLES[stage].lower()}, so this can never be settled.",
                f"Remove it, or use one of: {', '.join(self.tournament.by_stage)}.",
            )

    def key_of_match(self, kind: str, index: int) -> Key | None:
        """None while its teams are unknown."""
        match, pair = self.tournament.fixtures[index], self.actual.pairing(index)
        return pair and (Key(kind, "group", *pair) if match.group else match_key(kind, match.stage, *pair))

    def match_of(self, key: Key) -> int | None:
        """The real match that a key names, if its teams are known to meet in that stage."""
        stage = self.tournament.by_stage[key.label]
        return next((index for index in self.actual.meetings(key.first, key.second) if index in stage), None)

    def match_named(self, kind: str, stage: str, text: str) -> tuple[Key, tuple[int, int]]:
        """The key for a typed pairing, and its teams in the typed order."""
        home, away = (self.tournament.number_of[team] for team in self.roster.pair(text.strip()))
        if stage != "group":
            self.require_stage(stage)
            return match_key(kind, stage, home, away), (home, away)
        index = self.tournament.group_match_of.get((home, away))
        if index is None or not (key := self.key_of_match(kind, index)):
            raise InputError(
                f"{text.strip()} is not a group match.", "A knockout is written like ko_score:QF:A v B."
            )
        return key, (home, away)

    def teams_text(self, key: Key, turned: bool = False) -> str:
        return " v ".join(self.tournament.teams[team] for team in key[2:][:: -1 if turned else 1])
