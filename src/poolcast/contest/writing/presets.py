"""The bundled rulebooks as starting points for a pool: found by name, and fitted to its competition."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from poolcast.contest.contest import Contest
from poolcast.contest.rulebook import bundled_rulebooks, find_rulebook, rulebook_of
from poolcast.contest.writing.adapting import adapt, first_of_each_matchday
from poolcast.contest.writing.editable import EditableRulebook
from poolcast.files.documents import Document, Spec, Words, parse_document, read_document
from poolcast.files.errors import InputError
from poolcast.files.reading import read_text
from poolcast.files.storage import BUNDLED_DATA
from poolcast.files.text import squashed
from poolcast.forecast.forecast import Forecast
from poolcast.formats.actual import Actual
from poolcast.formats.match_names import MatchNames
from poolcast.formats.structure import Tournament


class _About(Spec):
    title: str = ""
    summary: str = ""
    known_as: Words = []
    matches_a_round: int | None = None
    only_leagues: bool = False


class RulesText(NamedTuple):
    text: str
    assumed: tuple[str, ...] = ()
    changes: tuple[str, ...] = ()
    """For the competition."""

    @property
    def notes(self) -> list[str]:
        return [*(f"Assumed: {sentence}" for sentence in self.assumed), *self.changes]


def contest_of(text: str, forecast: Forecast) -> Contest:
    """Its faults have a line, and no file that a user would know."""
    try:
        return Contest(rulebook_of(parse_document(text, Path())), forecast)
    except InputError as error:
        raise InputError.of(
            replace(fault, file=None) if fault.file == Path() else fault for fault in error.faults
        ) from error


def table_match_names(actual: Actual) -> dict[int, str]:
    """By fixture, as a rulebook chooses them."""
    names = MatchNames(actual)
    return {
        index: names.name(match.pairing, match.turned)
        for index in actual.tournament.table_fixtures
        if (match := names.of_fixture(index))
    }


@dataclass(frozen=True)
class Preset:
    name: str
    title: str
    tournament: str
    """The one that it was written for."""
    text: str
    about: _About

    @property
    def names(self) -> list[str]:
        return [self.name, self.title, *self.about.known_as]

    @property
    def summary(self) -> str:
        """Unless it has one of its own, the first line of its opening comment."""
        return self.about.summary or self.text.partition("\n")[0].removeprefix("# ")

    def fitted(self, forecast: Forecast) -> RulesText:
        """Raises InputError if it cannot be played on the forecast's tournament."""
        rules = self.adapted(forecast.tournament)
        contest_of(rules.text, forecast)
        return rules

    def adapted(self, tournament: Tournament) -> RulesText:
        """Raises InputError if it would lose its point. Other faults show once a contest is made of it."""
        book = EditableRulebook(self.text)
        if self.about.only_leagues and not tournament.is_league:
            raise InputError(f"{self.title} is for a league, and {tournament.name} is none.")
        is_its_own = tournament.bundled and tournament.id == self.tournament
        changes = [] if is_its_own else adapt(book, tournament)
        if count := self.about.matches_a_round:
            names = table_match_names(Actual(tournament))
            chosen = [names[index] for index in first_of_each_matchday(tournament, count) if index in names]
            for _, terms in book.questions("scores"):
                book.choose_matches(terms, chosen)
            first_few = (
                f"The first {count} matches of each matchday count. Choose your own in the rules form."
            )
            book.set("assumed", [first_few, *(book.get("assumed") or ())])
        book.set("tournament", tournament.id)
        assumed = tuple(book.get("assumed") or ())
        return RulesText(f"# It began as the preset {self.name}:\n{book.text()}", assumed, tuple(changes))


@cache
def _index() -> Document:
    return read_document(BUNDLED_DATA / "presets.yaml")


def preset_at(path: Path) -> Preset:
    """Of a bundled rulebook."""
    name = path.stem
    content = read_document(path).content
    about = _index().parse(_About, name) if name in _index().content else _About()
    return Preset(name, about.title or content["name"], content["tournament"], read_text(path), about)


@cache
def presets() -> list[Preset]:
    """The best known come first."""
    return [
        preset_at(find_rulebook(name)) for name in dict.fromkeys([*_index().content, *bundled_rulebooks()])
    ]


def preset_named(name: str) -> Preset | None:
    return next((preset for preset in presets() if squashed(name) in map(squashed, preset.names)), None)


def presets_for(forecast: Forecast) -> list[Preset]:
    """Those that can be played on the forecast's tournament."""
    fitting = []
    for preset in presets():
        with suppress(InputError):
            preset.fitted(forecast)
            fitting.append(preset)
    return fitting
