"""The one parser and the one writer of match names.

A name is two teams, `Spain v Japan`. A stage, round, leg, meeting or date may stand before it with a colon, or
after it in brackets: `QF:A v B`, `MD12:A v B`, `A v B (2nd leg)`, `A v B (2)`, `A v B (2025-03-01)`.
A question puts its kind in front: `score:A v B` in a table, and `ko_score:QF:A v B` in a knockout.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from poolcast.files.errors import InputError
from poolcast.files.text import fold, keyword
from poolcast.formats.actual import Actual
from poolcast.formats.draws import stage_awaiting
from poolcast.formats.structure import STAGE_CODES, STAGE_TITLES, TABLE_STAGE, Pairing, stage_named
from poolcast.teams import Roster

_KNOCKOUT_PREFIX = "ko_"
MATCHDAY_WORD = re.compile(
    r"md|matchday|match day|round|week|gw|gameweek|spieltag|jornada|rodada|giornata|journee"
)
MATCHDAY = re.compile(rf"(?:{MATCHDAY_WORD.pattern}) ?(\d{{1,3}})")
"""In folded text."""
_LEGS = {"leg 1": 1, "1st leg": 1, "first leg": 1, "leg 2": 2, "2nd leg": 2, "second leg": 2}
_IN_BRACKETS = re.compile(r"(.*)\(([^()]*)\)", re.DOTALL)


class NamedMatch(NamedTuple):
    """`turned` says that the teams were typed in the other order than the pairing has them."""

    pairing: Pairing
    turned: bool = False

    @property
    def sides(self) -> tuple[int, int]:
        """The teams in the typed order."""
        first, second = self.pairing.teams
        return (second, first) if self.turned else (first, second)


class AmbiguousMatchError(InputError):
    """A name fits several matches. `choices` has each, under a name that fits it alone."""

    def __init__(self, typed: str, choices: dict[str, NamedMatch]) -> None:
        super().__init__(f"'{typed}' fits {len(choices)} matches.", f"Write {' or '.join(choices)}.")
        self.choices = choices


@dataclass(frozen=True)
class _Clues:
    """What a name says besides its teams."""

    stage: str | None = None
    round: str | None = None
    leg: int | None = None
    meeting: int | None = None
    day: date | None = None

    def plus(self, text: str) -> "_Clues | None":
        """With one more clue, or None if the text is no clue."""
        words = fold(text)
        if stage := stage_named(text):
            return replace(self, stage=stage)
        if found := MATCHDAY.fullmatch(words):
            return replace(self, stage=TABLE_STAGE, round=f"MD{int(found[1])}")
        if words in _LEGS:
            return replace(self, leg=_LEGS[words])
        if re.fullmatch(r"[1-9]\d?", words):
            return replace(self, meeting=int(words))
        if words.endswith((" 1", " 2")) and (stage := stage_named(words[:-1])):
            return replace(self, stage=stage, leg=int(words[-1]))
        with suppress(ValueError):
            return replace(self, day=date.fromisoformat(text.strip()))
        return None


class _Name(NamedTuple):
    teams: str
    clues: _Clues


def _split(text: str, clues: _Clues) -> _Name:
    """The teams' part of a name, and the clues that stood around it."""
    text = text.strip()
    head, colon, rest = text.partition(":")
    while colon and (more := clues.plus(head)):
        text = rest.strip()
        clues = more
        head, colon, rest = text.partition(":")
    while (found := _IN_BRACKETS.fullmatch(text)) and (more := clues.plus(found[2])):
        text = found[1].strip()
        clues = more
    return _Name(text, clues)


class MatchNames:
    """`roster` brings a pool's own spellings of the teams."""

    def __init__(self, actual: Actual, roster: Roster | None = None) -> None:
        self.actual = actual
        self.tournament = actual.tournament
        self.roster = roster or self.tournament.roster

    def read(self, text: str, stage: str | None = None, day: date | None = None) -> NamedMatch:
        """The one match that a name fits. `stage` applies where the name gives none; `day` settles a doubt.

        With a knockout stage, any two teams make a pairing, whether or not they are known to meet there.
        """
        fitting = self.fitting(text, stage, day)
        if len(fitting) > 1:
            choices = {self.full_name(match.pairing, match.turned): match for match in fitting}
            raise AmbiguousMatchError(text.strip(), choices)
        if not fitting:
            raise self._no_such_match(text.strip(), stage)
        return fitting[0]

    def fitting(self, text: str, stage: str | None = None, day: date | None = None) -> list[NamedMatch]:
        """Every match that a name fits, in order of play."""
        teams_text, clues = _split(text, _Clues(stage=stage, day=day))
        first, second = (self.tournament.number_of[team] for team in self.roster.pair(teams_text))
        if clues.stage and clues.stage not in self.tournament.by_stage:
            raise InputError(
                f"{self.tournament.name} has no {STAGE_TITLES[clues.stage].lower()}.",
                f"Use one of: {', '.join(self.tournament.by_stage)}.",
            )
        known = self._between(first, second, clues)
        dates = [
            self.tournament.fixtures[self.actual.fixture_of[match.pairing]].date
            for match in known
            if not clues.stage
        ]
        if clues.stage or clues.meeting or (clues.day and clues.day in dates):
            return known
        # A tie may have been played without anyone recording its draw.
        stage = stage_awaiting(self.actual, first, second)
        return known + self._between(first, second, replace(clues, stage=stage)) if stage else known

    def between(
        self, first: int, second: int, stage: str | None = None, day: date | None = None
    ) -> list[NamedMatch]:
        """As `fitting`, for teams that are known by their numbers."""
        return self._between(first, second, _Clues(stage=stage, day=day))

    def _between(self, first: int, second: int, clues: _Clues) -> list[NamedMatch]:
        fixtures = self.tournament.fixtures
        pairings = self.actual.pairings
        met = [
            index
            for index in self.actual.meetings(first, second)
            if clues.stage in (None, fixtures[index].stage)
        ]
        if not met and clues.stage not in (None, TABLE_STAGE):
            pairing = Pairing(clues.stage, first, second)
            if not self.tournament.has_two_legs(clues.stage):
                pairing = pairing.tie
            return [NamedMatch(pairing, pairing.first != first)]
        met = [
            index
            for index in met
            if clues.round in (None, fixtures[index].round)
            and clues.leg in (None, fixtures[index].leg)
            and clues.meeting in (None, pairings[index].meeting)
        ]
        # Where a stage has the pair in both orders, the order says which match is meant.
        as_typed = {fixtures[index].stage for index in met if pairings[index].first == first}
        if any(map(self.tournament.has_two_legs, as_typed)) and self.tournament.source.of_clubs:
            # Clubs are named home team first, so the order also tells a league match from a leg.
            as_typed.add(TABLE_STAGE)
        met = [
            index for index in met if pairings[index].first == first or fixtures[index].stage not in as_typed
        ]
        if clues.day:
            met = [index for index in met if fixtures[index].date == clues.day] or met
        return [NamedMatch(pairings[index], pairings[index].first != first) for index in met]

    def _no_such_match(self, text: str, stage: str | None) -> InputError:
        if stage == TABLE_STAGE and self.tournament.rounds and _split(text, _Clues()).teams == text:
            return InputError(
                f"{text} is not a group match.", "A knockout is written like ko_score:QF:A v B."
            )
        return InputError(
            f"{text} is not a match of {self.tournament.name}, so far.", "Check the teams and the round."
        )

    def read_question(self, text: str, kinds: Sequence[str]) -> tuple[str, NamedMatch] | None:
        """The kind and the match of a text such as `ko_score:QF:A v B`. None if it is of none of the `kinds`."""
        head, _, name = text.partition(":")
        kind = keyword(head)
        if kind in kinds:
            return kind, self.read(name, TABLE_STAGE if TABLE_STAGE in self.tournament.by_stage else None)
        if kind.removeprefix(_KNOCKOUT_PREFIX) not in kinds:
            return None
        if _split(name, _Clues()).clues.stage in (None, TABLE_STAGE):
            raise InputError(
                f"'{name.partition(':')[0].strip()}' is not a stage.",
                f"Use one of: {', '.join(STAGE_CODES.values())}.",
            )
        return kind.removeprefix(_KNOCKOUT_PREFIX), self.read(name)

    def name(self, pairing: Pairing, turned: bool = False) -> str:
        """`A v B`: enough to find the match again within its stage."""
        if turned and self.order_matters(pairing):
            raise ValueError("Turned round, this name would be that of the return match.")
        teams = " v ".join(self.tournament.teams[team] for team in NamedMatch(pairing, turned).sides)
        if pairing._replace(meeting=2) in self.actual.fixture_of:
            return f"{teams} ({pairing.meeting})"
        return teams

    def full_name(self, pairing: Pairing, turned: bool = False) -> str:
        """`QF:A v B` or `group:A v B`: enough to find the match again in the whole tournament."""
        turned = turned and not self.order_matters(pairing)
        return f"{STAGE_CODES.get(pairing.stage, pairing.stage)}:{self.name(pairing, turned)}"

    def question(self, kind: str, pairing: Pairing, turned: bool = False) -> str:
        """`score:A v B` or `ko_score:QF:A v B`, as entries and results are stored."""
        if pairing.stage == TABLE_STAGE:
            return f"{kind}:{self.name(pairing, turned)}"
        return f"{_KNOCKOUT_PREFIX}{kind}:{STAGE_CODES[pairing.stage]}:{self.name(pairing, turned)}"

    def order_matters(self, pairing: Pairing) -> bool:
        """Whether the same teams in the other order are another match of this stage."""
        if pairing.stage == TABLE_STAGE:
            return Pairing(TABLE_STAGE, pairing.second, pairing.first) in self.actual.fixture_of
        return self.tournament.has_two_legs(pairing.stage)

    def of_fixture(self, index: int) -> NamedMatch | None:
        """A fixture with its teams in the order in which it lists them. None while they are unknown."""
        if not (teams := self.actual.pairing(index)):
            return None
        pairing = self.actual.pairings[index]
        return NamedMatch(pairing, pairing.teams != teams)
