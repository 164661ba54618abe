"""Reads a sheet of unknown layout: tries each way of looking at it, and keeps the one that explains the most."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from poolcast.exchange.importing.grids.anchors import Anchor
from poolcast.exchange.importing.grids.blocks import find_blocks
from poolcast.exchange.importing.grids.people import BlockReading
from poolcast.exchange.importing.grids.series import PickSeries
from poolcast.exchange.importing.grids.view import View
from poolcast.exchange.importing.meaning.labels import Labels
from poolcast.exchange.importing.meaning.match_prompt import MatchPrompt
from poolcast.exchange.importing.meaning.resolving import Resolver
from poolcast.exchange.importing.signatures import written_name
from poolcast.files.tables import Sheet

_TRIAL_SIZE = 40
_MATCHES_IN_A_ROUND = 4
_MOST_CELLS_TRIED_WHOLE = 4000
_NEARLY_ALL = 0.9
_FEWEST_ROUNDS = 2

# What each find adds to the merit of a reading. A team or an option counts 1.
_PICK_ON_A_MATCH = 2
_FREE_TEXT = 0.25
_TITLED_NAME = 1
_UNTITLED_NAME = 0.5


class _Way(NamedTuple):
    is_turned: bool
    is_stacked: bool


_WAYS = [
    _Way(is_turned=False, is_stacked=False),
    _Way(is_turned=True, is_stacked=False),
    _Way(is_turned=True, is_stacked=True),
    _Way(is_turned=False, is_stacked=True),
]
"""The plainest first, since the first of equals is kept."""


class _Merit(NamedTuple):
    """More is better. In a league any two teams make a match, but those of a real sheet fall into few rounds."""

    has_picks: bool
    explained: float
    """Picks, questions and names."""
    minus_rounds: int
    minus_turned_matches: int


@dataclass
class SheetReading:
    view: View
    blocks: list[BlockReading]

    @property
    def people(self) -> Iterator[PickSeries]:
        return (series for block in self.blocks for series in block.people)

    @cached_property
    def owner(self) -> str:
        return written_name(self.view.sheet)


def read_sheet(sheet: Sheet, resolver: Resolver) -> SheetReading:
    upright = View.of(sheet)
    if upright.height * upright.width > _MOST_CELLS_TRIED_WHOLE:
        way, reading = _best(upright.corner(_TRIAL_SIZE, _TRIAL_SIZE), resolver)
        if sum(series.fitting for series in reading.people) > _TRIAL_SIZE:
            return _read(upright, way, resolver)
    return _best(upright, resolver)[1]


def _best(upright: View, resolver: Resolver) -> tuple[_Way, SheetReading]:
    tried = []
    for way in _WAYS:
        reading = _read(upright, way, resolver)
        if _is_conclusive(reading, resolver.labels):
            return way, reading
        tried.append((way, reading))
    return max(tried, key=lambda trial: _merit(trial[1], resolver.labels))


def _is_conclusive(reading: SheetReading, labels: Labels) -> bool:
    """Whether nearly all its matches are real and answered, and make up whole rounds."""
    named = sum(anchor.is_match for block in reading.blocks for anchor in block.block.anchors)
    answered = {
        anchor: anchor.prompt.match
        for series in islice(reading.people, _TRIAL_SIZE)
        for anchor in series.texts
        if isinstance(anchor.prompt, MatchPrompt)
    }
    fixtures = filter(None, (labels.questions.fixture(match.pairing) for match in answered.values()))
    rounds = {fixture.round for fixture in fixtures}
    fills_its_rounds = len(answered) >= _MATCHES_IN_A_ROUND * max(len(rounds), _FEWEST_ROUNDS)
    return fills_its_rounds and len(answered) >= _NEARLY_ALL * named


def _read(upright: View, way: _Way, resolver: Resolver) -> SheetReading:
    view = upright.turned() if way.is_turned else upright
    blocks = find_blocks(view, resolver, way.is_stacked)
    return SheetReading(view, [BlockReading(block, resolver.labels, resolver.choices) for block in blocks])


def _merit(reading: SheetReading, labels: Labels) -> _Merit:
    explained = 0.0
    matches = []
    for block in reading.blocks:
        answers: dict[tuple[Anchor, PickSeries | None], float] = {}
        for series in block.considered:
            # Series without a name are rivals for one person's picks. One name may have answered twice.
            whose = series if series.signature.name else None
            for anchor, text in series.texts.items():
                if anchor.prompt.fits(text):
                    answers[anchor, whose] = _weight(anchor, text)
        answered = {anchor for anchor, _ in answers}
        names = {whose.signature.name for _, whose in answers if whose}
        known = [anchor for anchor in block.block.anchors if isinstance(anchor.prompt, MatchPrompt)]
        explained += sum(answers.values())
        explained += len(answered) + len(known) + len(answered.intersection(known))
        explained += len(names) * (_TITLED_NAME if block.header.has_name_rows else _UNTITLED_NAME)
        matches += [anchor.prompt.match for anchor in answered if isinstance(anchor.prompt, MatchPrompt)]
    fixtures = filter(None, (labels.questions.fixture(match.pairing) for match in matches))
    has_picks = any(series.fitting for block in reading.blocks for series in block.considered)
    return _Merit(
        has_picks,
        explained,
        -len({fixture.round for fixture in fixtures}),
        -sum(match.turned for match in matches),
    )


def _weight(anchor: Anchor, text: str) -> float:
    """How much a pick speaks for the reading that found it."""
    if isinstance(anchor.prompt, MatchPrompt):
        return _PICK_ON_A_MATCH
    is_telling = anchor.prompt.is_telling and not anchor.is_match
    return text.count("\n") + 1 if is_telling else _FREE_TEXT
