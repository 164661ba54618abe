"""How the cells that answer a label are read: `Japan; Qatar`, `2nd`, or a joker's match."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress

from poolcast.contest.keys import JokerKey
from poolcast.contest.notation import Asked
from poolcast.exchange.importing.found import NO_PICK
from poolcast.exchange.importing.meaning.labels import Label, LabelKind, Labels
from poolcast.exchange.importing.meaning.questions import (
    Item,
    is_an_option,
    item,
    takes_anything,
    takes_teams,
)
from poolcast.exchange.importing.meaning.titles import gist, ordinal
from poolcast.exchange.importing.meaning.words import is_an_outcome, word_list
from poolcast.files.errors import InputError
from poolcast.files.text import fold
from poolcast.formats.match_names import NamedMatch

SCORE = re.compile(r"(?<![\w:./-])(\d{1,2})\s*[-:–—−‑x]\s*(\d{1,2})(?![\w:./-])", re.IGNORECASE)
HALF_A_SCORE = re.compile(r"\d+-|-\d+")
CLOCK = re.compile(r"(0?\d):0(\d)(?::00)?(?: AM)?")
TIME_OF_DAY = re.compile(r"\d{1,2}:\d\d(?::\d\d)?(?: ?[AP]M)?", re.IGNORECASE)
_TICKS = word_list("yes") | {""}  # A tick has no letters.
_CROSSES = word_list("no")


class ClockError(InputError):
    """A cell such as 02:01, which a spreadsheet may have made of 2:1."""


class Prompt(ABC):
    """Reads the cells that answer one label. Nothing is read from one that the rulebook does not ask."""

    takes_a_list = False
    """Whether several cells, joined by line breaks, may make one answer."""
    is_telling = True
    """Whether a cell that it can read is evidence of a pick."""
    is_asked = True

    def __init__(self, title: str) -> None:
        self.title = title
        self._readings: dict[str, tuple[Item, ...] | InputError] = {}

    def reading(self, text: str) -> tuple[Item, ...] | InputError:
        if (reading := self._readings.get(text)) is None:
            try:
                reading = () if text in NO_PICK else tuple(self._read(text))
            except InputError as error:
                reading = error
            self._readings[text] = reading
        return reading

    def fits(self, text: str) -> bool:
        return not isinstance(self.reading(text), InputError)

    @abstractmethod
    def _read(self, text: str) -> Sequence[Item]: ...


class IgnoredPrompt(Prompt):
    is_telling = False

    def _read(self, text: str) -> Sequence[Item]:
        return []


class FaultyPrompt(Prompt):
    """A label that is at fault, which matters only if somebody has answered it."""

    def __init__(self, title: str, error: InputError) -> None:
        super().__init__(title)
        self.error = error

    def fits(self, text: str) -> bool:
        return looks_like_a_score(text) or is_an_outcome(text)

    def _read(self, text: str) -> Sequence[Item]:
        raise self.error


def is_a_likely_score(text: str) -> bool:
    """Not a range such as 18-25."""
    found = SCORE.fullmatch(text.rpartition("|")[2])
    return bool(found and len(found[1] + found[2]) == 2)


def looks_like_a_score(text: str) -> bool:
    return bool(SCORE.search(text)) and not TIME_OF_DAY.fullmatch(text)


class QuestionPrompt(Prompt):
    """One question, or a table's places in order."""

    def __init__(self, label: Label, labels: Labels) -> None:
        super().__init__(label.text)
        self.asked = label.asked
        self._roster = labels.roster
        first = self.asked[0]
        self.is_asked = bool(first.form_field)
        self._takes_teams = takes_teams(first)
        self.most_items = first.form_field.count if first.form_field else 0
        self.takes_a_list = len(self.asked) > 1 or self.most_items > 0
        self.is_telling = bool(first.form_field) and not takes_anything(first)

    def _read(self, text: str) -> Sequence[Item]:
        first = self.asked[0]
        if not first.form_field:
            if SCORE.fullmatch(text):
                raise stray_score(text)
            return []
        if not self.takes_a_list:
            return [item(first, text)]
        teams = [team for line in text.strip("\n").split("\n") for team in self._items_in(line) or [""]]
        if len(self.asked) == 1:
            return [item(first, team) for team in teams if team not in NO_PICK]
        if len(teams) > len(self.asked):
            raise InputError(f"'{', '.join(teams)}' lists more teams than the table has.")
        places = zip(self.asked, teams, strict=False)
        return [item(asked, team) for asked, team in places if asked.form_field and team not in NO_PICK]

    def _items_in(self, text: str) -> list[str]:
        if not self._takes_teams:
            is_whole = is_an_option(self.asked[0], text)
            return [text] if is_whole else list(filter(None, map(str.strip, re.split("[,;]", text))))
        if self._roster.find(text) and not self._roster.find_pair(text):
            return [text]
        parts = filter(None, map(str.strip, re.split(r"[,;/>|]|\s[-–]\s|(?:^|\s)\d{1,2}[.)]", text)))
        return [team for part in parts for team in self._run_of_teams(part.split()[:200]) or [part]]

    def _run_of_teams(self, said: list[str]) -> list[str] | None:
        """Teams with only spaces, or `and`, between them, if every word belongs to one."""
        teams = []
        start = 0
        while start < len(said):
            ends = range(min(start + 5, len(said)), start, -1)
            if end := next((end for end in ends if self._roster.find(" ".join(said[start:end]))), None):
                teams.append(" ".join(said[start:end]))
                start = end
            elif teams and said[start].lower() in ("and", "&", "y", "e", "und", "et", "v", "vs"):
                start += 1
            else:
                return None
        return teams


def stray_score(text: str) -> InputError:
    return InputError(f"The score {text} stands beside no match that is known.", "Check the teams' names.")


class PlacePrompt(Prompt):
    """`2nd`: without a section that names the group, it is the picked team's own."""

    def __init__(self, label: Label, labels: Labels, group: str | None) -> None:
        super().__init__(label.text)
        self._place = label.place
        self._questions = labels.questions
        self._group = group

    def _read(self, text: str) -> Sequence[Item]:
        team = self._questions.roster.team(text)
        group = self._group or self._questions.group_of(team)
        return _placed(self._questions.places(group) if group else (), self._place, team)


def _placed(places: Sequence[Asked], place: int, team: str) -> list[Item]:
    if not 0 < place <= len(places):
        raise InputError(f"There is no place {place} in the table of {team}.")
    return [item(places[place - 1], team)] if places[place - 1].form_field else []


class GridPrompt(Prompt):
    """The label names the team, and the cell its place, or whether it is picked."""

    def __init__(self, label: Label) -> None:
        super().__init__(label.text)
        self._asked = label.asked
        (self._team,) = label.teams

    def _read(self, text: str) -> Sequence[Item]:
        if len(self._asked) > 1:
            places = gist(text)
            if len(places) != 1 or not (place := ordinal(min(places))):
                raise InputError(f"'{text}' is not a place in the table.", "Write it like 2nd.")
            return _placed(self._asked, place, self._team)
        if fold(text) not in _TICKS | _CROSSES:
            raise InputError(f"'{text}' does not say whether {self._team} is picked.", "Write yes or no.")
        return (
            [item(self._asked[0], self._team)] if fold(text) in _TICKS and self._asked[0].form_field else []
        )


class JokerPrompt(Prompt):
    """The cell names a match as the sheet's own labels do, or one team. `on_sheet` has those, by their teams."""

    def __init__(
        self,
        label: Label,
        labels: Labels,
        on_sheet: dict[tuple[str, ...], NamedMatch],
        in_round: Sequence[NamedMatch] = (),
    ) -> None:
        super().__init__(label.text)
        self._label = label
        self._named = label.asked[0] if label.asked else None
        self._labels = labels
        self._on_sheet = on_sheet
        self._in_round = in_round

    @property
    def round(self) -> str:
        """The one that its heading names, if any."""
        return self._named.key.round if self._named and isinstance(self._named.key, JokerKey) else ""

    def in_message(self, picked: Sequence[NamedMatch], in_round: Sequence[NamedMatch]) -> "JokerPrompt":
        """A chat holds many rounds, so only the matches of one message count, and then the rest of their round."""
        teams = self._labels.questions.tournament.teams
        by_teams = {tuple(teams[side] for side in match.sides): match for match in picked}
        return JokerPrompt(self._label, self._labels, by_teams, in_round)

    def _read(self, text: str) -> Sequence[Item]:
        if self._named and not self._named.form_field:
            return []
        parts = [part.strip() for part in re.split(r"[;,]", text)]
        is_a_list = all(self._teams_in(part) or self._labels.team(part) for part in parts)
        return list(dict.fromkeys(map(self._joker, parts if is_a_list else [text])))

    def _teams_in(self, text: str) -> tuple[str, ...]:
        label = self._labels.label(text)
        return label.teams if label and label.kind == LabelKind.MATCH else ()

    def _joker(self, text: str) -> Item:
        questions = self._labels.questions
        if self._named:
            with suppress(InputError):
                return item(self._named, text)
        if not (teams := self._teams_in(text)):
            match = self._match_of(self._labels.team(text) or questions.roster.team(text))
            return questions.joker_on(match, self._named)
        at_hand = self._on_sheet.get(teams) or self._on_sheet.get(teams[::-1]) or self._in_its_round(teams)
        return questions.joker_on(at_hand or questions.matches.read(" v ".join(teams)), self._named)

    def _in_its_round(self, teams: Sequence[str]) -> NamedMatch | None:
        numbers = set(map(self._labels.questions.tournament.number_of.get, teams))
        met = [match for match in self._in_round if set(match.sides) == numbers]
        return met[0] if len(met) == 1 else None

    def _match_of(self, team: str) -> NamedMatch:
        questions = self._labels.questions
        number = questions.tournament.number_of[team]

        def fits(match: NamedMatch) -> bool:
            fixture = questions.fixture(match.pairing)
            return number in match.sides and self.round in ("", fixture and fixture.round)

        matches = list(filter(fits, self._on_sheet.values())) or list(filter(fits, self._in_round))
        if len({match.pairing for match in matches}) != 1:
            how_many = "several" if matches else "none"
            raise InputError(f"{team} play in {how_many} of this joker's matches.", "Name both teams.")
        return matches[0]
