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
from poolcast.files.documents import Spec, Words, parse_document, read_document
from poolcast.files.errors import InputError
from poolcast.files.storage import BUNDLED_DATA
from poolcast.files.text import read_text, squashed
from poolcast.forecast.forecast import Forecast
from poolcast.formats.match_names import MatchNames


class _About(Spec):
    title: str = ""
    summary: str = ""
    known_as: Words = []
    assumed: list[str] = []
    matches_a_round: int | None = None
    only_leagues: bool = False


class RulesText(NamedTuple):
    text: str
    notes: tuple[str, ...] = ()
    """What was assumed, and what was changed for the competition."""


def contest_of(text: str, forecast: Forecast) -> Contest:
    """Its faults have a line, and no file that a user would know."""
    try:
        return Contest(rulebook_of(parse_document(text, Path())), forecast)
    except InputError as error:
        raise InputError.of(
            replace(fault, file=None) if fault.file == Path() else fault for fault in error.faults
        ) from error


def table_match_names(forecast: Forecast) -> dict[int, str]:
    """By fixture, as a rulebook chooses them."""
    names = MatchNames(forecast.actual, forecast.tournament.roster)
    return {
        index: names.name(match, forecast.actual.pairing(index) != match.teams)
        for index in forecast.tournament.table_fixtures
        if (match := forecast.actual.pairings.get(index))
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
        tournament = forecast.tournament
        book = EditableRulebook(self.text)
        if self.about.only_leagues and not tournament.is_league:
            raise InputError(f"It is for a league, and {tournament.name} is none.")
        is_its_own = tournament.bundled and tournament.id == self.tournament
        changes = [] if is_its_own else adapt(book, tournament)
        if count := self.about.matches_a_round:
            names = table_match_names(forecast)
            chosen = [names[index] for index in first_of_each_matchday(tournament, count) if index in names]
            for _, terms in book.questions("scores"):
                book.choose_matches(terms, chosen)
        book.set("tournament", tournament.id)
        assumed = [f"Assumed: {sentence}" for sentence in self.about.assumed]
        remarks = [*assumed, f"It began as the preset {self.name}:"]
        text = "".join(f"# {remark}\n" for remark in remarks) + book.text()
        contest_of(text, forecast)
        return RulesText(text, (*assumed, *changes))


@cache
def presets() -> list[Preset]:
    """The best known come first."""
    index = read_document(BUNDLED_DATA / "presets.yaml")
    listed = []
    for name in dict.fromkeys([*index.content, *bundled_rulebooks()]):
        path = find_rulebook(name)
        content = read_document(path).content
        about = index.parse(_About, name) if name in index.content else _About()
        listed.append(
            Preset(name, about.title or content["name"], content["tournament"], read_text(path), about)
        )
    return listed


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
