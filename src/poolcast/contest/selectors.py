"""The one way to choose matches: by stage, round, month, team or name."""

import calendar
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from math import prod

from poolcast.contest.context import Context
from poolcast.files.errors import Faults, InputError, suggest
from poolcast.files.text import fold, squashed
from poolcast.files.wording import cut_short
from poolcast.formats.structure import STAGE_TITLES, TABLE_STAGE, Fixture, Pairing, stage_named
from poolcast.teams.versus import PLAIN_GAP

_MATCHDAYS = re.compile(r"(?:md|matchday) ?(\d{1,3})(?: (?:to )?(?:md|matchday)? ?(\d{1,3}))?")
_MOST_NAMED = 40
_MONTH = re.compile(r"\d{4}-\d\d")

Locator = Callable[..., AbstractContextManager[None]]
"""Given keys within some part of a rulebook, it points the faults that are raised inside it at their line."""


def nowhere(*keys: str | int) -> AbstractContextManager[None]:
    return nullcontext()


@dataclass(frozen=True)
class Selector:
    """Some fixtures, whoever plays in them; or one team's matches; or one pairing."""

    title: str
    fixtures: Collection[int] = ()
    team: int | None = None
    match: Pairing | None = None

    def has(self, index: int, match: Pairing | None) -> bool:
        """`match` is who plays in that fixture, if that is known or predicted."""
        return index in self.fixtures or (
            match is not None and (match == self.match or self.team in match.teams)
        )

    def may_have(self, index: int, context: Context) -> bool:
        """Whether it has the fixture, or still can once its teams are known."""
        if (match := context.actual.pairings.get(index)) or index in self.fixtures:
            return self.has(index, match)
        if self.match:
            return self.match.stage == context.tournament.fixtures[index].stage
        return any(self.team in side for side in context.actual.possible.contenders[index])


def month_of(fixture: Fixture) -> str:
    """As 2026-03; empty for a match without a date."""
    return f"{fixture.date:%Y-%m}" if fixture.date else ""


def month_title(month: str) -> str:
    return f"{calendar.month_name[int(month[5:])]} {month[:4]}"


def round_title(fixture: Fixture) -> str:
    if fixture.in_table:
        return fixture.round.replace("MD", "Matchday ")
    return f"{STAGE_TITLES[fixture.stage]}, leg {fixture.leg}" if fixture.leg else STAGE_TITLES[fixture.stage]


def read_selector(text: str, context: Context, must_exist: bool = True) -> Selector:
    """Without `must_exist`, a stage that this tournament lacks selects nothing."""
    tournament = context.tournament
    words = fold(text)
    numbered = list(enumerate(tournament.fixtures))
    if words == "all":
        return Selector("every match", range(len(numbered)))
    if words == "knockouts":
        return Selector("knockouts", tournament.knockouts)
    if stage := stage_named(text):
        if must_exist:
            context.require_stage(stage)
        return Selector(STAGE_TITLES[stage].lower(), tournament.by_stage.get(stage, ()))
    if found := _MATCHDAYS.fullmatch(words):
        names = {f"MD{number}" for number in range(int(found[1]), int(found[2] or found[1]) + 1)}
        if not names or not names <= {fixture.round for fixture in tournament.fixtures}:
            raise InputError(f"{tournament.name} has no {text}.", "Write matchdays like MD3 or MD1-MD5.")
        title = f"matchdays {found[1]} to {found[2]}" if found[2] else f"matchday {found[1]}"
        return Selector(title, {index for index, fixture in numbered if fixture.round in names})
    if in_round := [index for index, fixture in numbered if squashed(fixture.round) == squashed(text)]:
        return Selector(round_title(tournament.fixtures[in_round[0]]).lower(), in_round)
    if _MONTH.fullmatch(text):
        if not (in_month := {index for index, fixture in numbered if month_of(fixture) == text}):
            raise InputError(f"{tournament.name} has no match dated in {text}.", "Choose another month.")
        return Selector(month_title(text), in_month)
    if team := context.roster.find(text):
        return Selector(f"{team}'s matches", team=tournament.number_of[team])
    if PLAIN_GAP.search(text) or context.roster.find_pair(text):
        # Without its stage, a name means the table match, even after the two have met again.
        named = context.names.read(text, TABLE_STAGE if tournament.groups else None)
        return Selector(context.names.name(named.pairing), match=named.pairing)
    known = ["all", "knockouts", *tournament.by_stage, "MD1", *tournament.teams]
    raise InputError(f"'{text}' is not a stage, round, month, team or match.", suggest(text, known))


class Selection:
    """The matches that any of several selectors has."""

    def __init__(self, texts: Sequence[str], context: Context, at: Locator = nowhere) -> None:
        self._context = context
        self.selectors: list[Selector] = []
        faults = Faults()
        for number, text in enumerate(texts):
            with faults.at(None), at(number):
                self.selectors.append(read_selector(text, context))
        faults.raise_any()

    def has(self, index: int, match: Pairing | None) -> bool:
        return any(selector.has(index, match) for selector in self.selectors)

    def may_have(self, index: int) -> bool:
        return any(selector.may_have(index, self._context) for selector in self.selectors)

    def __str__(self) -> str:
        return ", ".join(cut_short([selector.title for selector in self.selectors], _MOST_NAMED))


class Factors:
    """What the points of chosen matches are multiplied by."""

    def __init__(self, by_text: Mapping[str, float], context: Context, at: Locator = nowhere) -> None:
        self._context = context
        self.listed: list[tuple[Selector, float]] = []
        for text, factor in by_text.items():
            with at(text):
                self.listed.append((read_selector(text, context, must_exist=False), factor))

    def _applying(self, index: int, match: Pairing | None) -> list[float]:
        return [factor for selector, factor in self.listed if selector.has(index, match)]

    def last(self, index: int, match: Pairing | None, otherwise: float) -> float:
        """Of those that apply, where they replace each other."""
        return next(reversed(self._applying(index, match)), otherwise)

    def product(self, index: int, match: Pairing | None) -> float:
        return prod(self._applying(index, match)) if self.listed else 1

    def highest(self, index: int) -> float:
        """The most that the product can come to for a fixture whose teams may not be known yet."""
        return prod(
            factor if selector.has(index, self._context.actual.pairings.get(index)) else max(factor, 1)
            for selector, factor in self.listed
            if selector.may_have(index, self._context)
        )

    def texts(self) -> list[str]:
        return [
            f"{selector.title} ×{factor:g}"
            for selector, factor in self.listed
            if selector.fixtures or selector.match or selector.team is not None
        ]
