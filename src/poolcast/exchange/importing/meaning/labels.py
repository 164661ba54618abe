"""What one cell's text names: a match, a question, a team or a section, however it is dressed up."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache, cached_property
from typing import NamedTuple

from poolcast.contest.notation import Asked
from poolcast.exchange.importing.layout import LayoutChoices
from poolcast.exchange.importing.meaning import words
from poolcast.exchange.importing.meaning.questions import Questions, is_a_joker, is_about_a_result
from poolcast.exchange.importing.meaning.titles import (
    gist,
    is_about_entrants,
    ordinal,
    podium_titles,
    stage_in,
)
from poolcast.exchange.importing.meaning.words import words_of
from poolcast.files.errors import InputError
from poolcast.files.text import fold, keyword
from poolcast.files.values import SCORE_IN_TEXT
from poolcast.formats.match_names import MATCHDAY, MATCHDAY_WORD
from poolcast.formats.structure import TABLE_STAGE
from poolcast.teams.versus import ANY_GAP, VERSUS

_LONGEST_LABEL = 200
_MOST_WORDS_IN_A_TEAM = 6
_NUMBERING = re.compile(r"^(?:(?:m|q|match|game|#)\s*)?\d{1,3}\s*(?:[).:]|\s[-–])\s*", re.IGNORECASE)
_IN_BRACKETS = re.compile(r"\s*[(\[]([^()\[\]]*)[)\]]\s*$")
_NOTATION = re.compile(
    r"(?:ko[_ ]\w+|score|outcome|advance|chances|reach|joker|table|survivor|group\s*:\s*\w+)\s*:",
    re.IGNORECASE,
)
_BETWEEN_TEAMS = re.compile(rf"{ANY_GAP.pattern}|\s(?:or|o|ou|oder)\s", re.IGNORECASE)
_AROUND_A_GROUP = words.FILLER | words.word_list("round a group")


class LabelKind(Enum):
    MATCH = auto()
    QUESTION = auto()
    """One question by its title, or a table's places in order."""
    PLACE = auto()
    """`2nd`, in a group that the section or the pick tells."""
    TEAM_IN_GRID = auto()
    """`Group F [Japan]`, answered by a place; `Finalists [Japan]`, by a tick."""
    JOKER = auto()
    IGNORED = auto()


@dataclass(frozen=True)
class Label:
    text: str
    kind: LabelKind
    teams: tuple[str, ...] = ()
    """As the tournament spells them, except for one that is unknown."""
    rest: str = ""
    """What stands around a match's teams."""
    asked: tuple[Asked, ...] = ()
    place: int = 0
    """From 1."""
    error: InputError | None = None
    is_away_first: bool = False


class SheetSection(NamedTuple):
    stage: str
    group: str | None = None


class Labels:
    def __init__(self, questions: Questions, choices: LayoutChoices) -> None:
        self.questions = questions
        self.roster = questions.roster
        self.choices = choices
        # One capital is a column's letter. In a cell it is a pick, such as D for a draw.
        self._mapped = {
            fold(text): (text, meant)
            for text, meant in choices.layout.questions.items()
            if not re.fullmatch("[A-Z]", text)
        }
        self._ignored = {fold(text): text for text in choices.layout.ignore if len(text) > 2}
        self._folded_teams = list(map(fold, self.roster.teams))
        self._team_words = sorted({word for team in self.roster.teams for word in words_of(team)})
        self.label = cache(self._label)
        self.team = cache(self._team)
        self.section = cache(self._section)
        self.is_nearly_a_team = cache(self._is_nearly_a_team)

    @cached_property
    def _exact_titles(self) -> dict[str, tuple[Asked, ...]]:
        return {fold(title): asked for title, asked in self.questions.titles() if title}

    @cached_property
    def _titles(self) -> dict[frozenset[str], tuple[Asked, ...] | None]:
        """By their gist. One that two questions share names neither."""
        titles: dict[frozenset[str], tuple[Asked, ...] | None] = {}
        for title, asked in self.questions.titles():
            # `2A` is a place in group A, though it reads like a Spanish ordinal.
            if (said := self._gist(title)) and not re.fullmatch(r"\d+[A-Z]", title):
                titles[said] = asked if titles.get(said, asked) == asked else None
        return {gist(title): (self.questions.podium(place),) for title, place in podium_titles()} | titles

    def _gist(self, title: str) -> frozenset[str]:
        """Where a title sets two teams against each other, their order matters."""
        return frozenset([fold(title)]) if VERSUS.search(title) else gist(title)

    def _team(self, text: str) -> str | None:
        """The team in `Spain`, `Spain (ESP)`, `Spain goals` or `Match 3 [Spain]`."""
        if not text or text.isdigit() or len(text) > _LONGEST_LABEL:
            return None
        if self.roster.find_pair(text):
            return None  # Without the letters of a club's form, `FCB - VFB` would be one club.
        if team := self.roster.find(text):
            return team
        plain = " ".join(word for word in text.split() if fold(word) not in words.GOALS | {"score"})
        remark = _IN_BRACKETS.search(plain)
        parts = [_IN_BRACKETS.sub("", plain), remark[1] if remark and text.endswith("]") else ""]
        return next((team for part in parts if part and (team := self.roster.find(part))), None)

    def _section(self, text: str) -> SheetSection | None:
        """`Group A`, `Matchday 3` and `Semi-finals` say which stage the matches after them belong to."""
        if not text or len(text) > _LONGEST_LABEL // 4:
            return None
        if stage := stage_in(text):
            return SheetSection(stage) if stage in self.questions.tournament.by_stage else None
        said = [word for word in words_of(text) if not word.isdigit()]
        group, others = self._group_in(words_of(text))
        if words.GROUP.intersection(said) and _AROUND_A_GROUP.issuperset(others):
            return SheetSection(TABLE_STAGE, group)
        return (
            SheetSection(TABLE_STAGE)
            if said and MATCHDAY_WORD.fullmatch(" ".join(said).rstrip("0123456789"))
            else None
        )

    def _label(self, text: str) -> Label | None:
        if not text or len(text) > _LONGEST_LABEL:
            return None
        if fold(text) in self._mapped:
            return self._as_mapped(text)
        label = self._as_written(text)
        if fold(text) in self._ignored:
            self.choices.mark_used(self._ignored[fold(text)])
            return label and Label(text, LabelKind.IGNORED)
        return label

    def is_ignored(self, text: str) -> bool:
        return fold(text) in self._ignored

    def in_entry_format(self, text: str) -> Label:
        """The entry notation comes first here, so that a rulebook's own ids mean what it says."""
        if self.is_ignored(text):
            self.label(text)  # It notes that the user's word was used.
            return Label(text, LabelKind.IGNORED)
        try:
            asked = self.questions.notation.parse(text)
        except InputError as error:
            is_notation = self._is_notation(text) and fold(text) not in self._mapped
            return (not is_notation and self.label(text)) or Label(text, LabelKind.QUESTION, error=error)
        is_unknown = not asked.form_field and not _NOTATION.match(text)
        return (is_unknown and self.label(text)) or self._asking(text, (asked,))

    def _as_mapped(self, text: str) -> Label:
        typed, meant = self._mapped[fold(text)]
        self.choices.mark_used(typed)
        return self.meaning(text, meant)

    def meaning(self, text: str, meant: str) -> Label:
        """Of a heading that the user has explained."""
        if label := self._as_written(meant):
            return label
        error = InputError(f"'{meant}', which it is said to stand for, is not a question of this contest.")
        return Label(text, LabelKind.QUESTION, error=error)

    def _as_written(self, text: str) -> Label | None:
        if not any(map(str.isalpha, text)) and text.isascii():
            return None
        if self.roster.find(text) and not self.roster.find_pair(text):
            return None
        if self._is_notation(text) and (label := self._in_notation(text)):
            return label
        bare = _NUMBERING.sub("", text)
        label = (
            self._titled(text, text)
            or self._titled(text, bare)
            or self._in_grid(text)
            or self._match(text, bare)
        )
        if not label and (remark := _IN_BRACKETS.search(bare)):
            label = self._titled(text, bare[: remark.start()])
        is_a_pick = SCORE_IN_TEXT.search(text)
        if (
            not label
            and not is_a_pick
            and self.questions.jokers
            and words.word_list("joker").intersection(words_of(text))
        ):
            return Label(text, LabelKind.JOKER)
        return label

    def _is_notation(self, text: str) -> bool:
        word, _, detail = text.partition(":")
        is_asked = bool(detail) and keyword(word) in self.questions.notation_words - {"group"}
        return is_asked or bool(_NOTATION.match(text))

    def _in_notation(self, text: str) -> Label | None:
        try:
            asked = self.questions.notation.parse(text)
        except InputError as error:
            # `Score: Spain v Japan` may be a plain heading over a knockout match.
            return self._match(text, text) or Label(text, LabelKind.QUESTION, error=error)
        return self._asking(text, (asked,))

    def _asking(self, text: str, asked: tuple[Asked, ...]) -> Label:
        if is_a_joker(asked[0]):
            return Label(text, LabelKind.JOKER, asked=asked)
        return Label(
            text, LabelKind.MATCH if is_about_a_result(asked[0]) else LabelKind.QUESTION, asked=asked
        )

    def _titled(self, text: str, title: str) -> Label | None:
        if not any(map(str.isalpha, title)):
            return None
        said = words_of(title)
        if (round_ := MATCHDAY.fullmatch(fold(title))) and (
            asked := self._exact_titles.get(f"round {round_[1]}")
        ):
            return self._asking(text, asked)
        group, others = self._group_in(said)
        places = [place for word in others if (place := ordinal(word))]
        if words.GROUP.intersection(said) and len(places) <= 1 and not gist(" ".join(others), ordinals=False):
            if group:
                listed = self.questions.places(group)
                asked = listed[places[0] - 1 : places[0]] if places else listed
                return Label(text, LabelKind.QUESTION, asked=asked) if asked else None
            return Label(text, LabelKind.PLACE, place=places[0]) if places else None
        if asked_by_title := self._exact_titles.get(fold(title)) or self._titles.get(self._gist(title)):
            place = (
                places[0] if len(places) == 1 and len(said) <= 2 and not gist(title, ordinals=False) else 0
            )
            label = self._asking(text, asked_by_title)
            return Label(text, label.kind, asked=label.asked, place=place)
        if (stage := stage_in(title)) and stage in self.questions.tournament.rounds:
            return Label(text, LabelKind.QUESTION, asked=(self.questions.about_round(stage),))
        if len(places) == 1 and not gist(title, ordinals=False):
            return Label(text, LabelKind.PLACE, place=places[0])
        return None

    def _group_in(self, said: list[str]) -> tuple[str | None, list[str]]:
        """The group that some words name, and the other words."""
        groups = {fold(group): group for group in self.questions.tournament.groups}
        for index, word in enumerate(said[:-1]):
            if word in words.GROUP and said[index + 1] in groups:
                return groups[said[index + 1]], said[:index] + said[index + 2 :]
        return None, [word for word in said if word not in words.GROUP]

    def _in_grid(self, text: str) -> Label | None:
        row = _IN_BRACKETS.search(text)
        if not row or not (team := self.roster.find(row[1])):
            return None
        grid = self._titled(text, _NUMBERING.sub("", text[: row.start()]))
        return Label(text, LabelKind.TEAM_IN_GRID, (team,), asked=grid.asked) if grid and grid.asked else None

    def _match(self, text: str, bare: str) -> Label | None:
        for gap in _BETWEEN_TEAMS.finditer(text):
            for first, before in self._teams_at_the_edge(text[: gap.start()], at_start=False):
                for second, after in self._teams_at_the_edge(text[gap.end() :], at_start=True):
                    if first == second:
                        continue
                    rest = f"{before} | {after}"
                    kind = LabelKind.IGNORED if _heads_a_quiz_mark(rest) else LabelKind.MATCH
                    return Label(text, kind, (first, second), rest)
        return self._misspelt_match(text, _IN_BRACKETS.sub("", bare))

    def _teams_at_the_edge(self, text: str, at_start: bool) -> Iterator[tuple[str, str]]:
        """The team with which a text starts or ends, and the text without it."""
        parts = re.findall(r"[^\s:()\[\],?]+|[:()\[\],?]", text)
        if remark := not at_start and _IN_BRACKETS.search(text):
            yield from self._teams_at_the_edge(text[: remark.start()], at_start)
        for count in range(min(len(parts), _MOST_WORDS_IN_A_TEAM), 0, -1):
            name, rest = (parts[:count], parts[count:]) if at_start else (parts[-count:], parts[:-count])
            if set(name) & set(":()[],?") or not (team := self.roster.find(" ".join(name))):
                continue
            neighbour = fold(rest[0 if at_start else -1]) if rest else ""
            if not self._may_belong_to_a_team(neighbour):
                yield team, " ".join(rest)
            return

    def _may_belong_to_a_team(self, word: str) -> bool:
        """`Equatorail Guinea` is not Guinea."""
        from rapidfuzz import fuzz, process

        if len(word) < 4 or word in words.FILLER:
            return False
        return bool(process.extractOne(word, self._team_words, scorer=fuzz.ratio, score_cutoff=80))

    def _misspelt_match(self, text: str, bare: str) -> Label | None:
        """`Porugali - Spain`: a match once the user has said which team is meant."""
        is_versus = bool(VERSUS.search(bare))
        sides = [side.strip() for side in (VERSUS.split(bare) if is_versus else re.split(r"[-–]", bare))]
        unknown = [side for side in sides if not self.roster.find(side)]
        if len(sides) != 2 or not all(sides) or not unknown:
            return None
        if len(unknown) == 2 and not (is_versus and all(map(self.is_nearly_a_team, unknown))):
            return None
        if not is_versus and not unknown[0].replace(" ", "").isalpha():
            return None
        return Label(text, LabelKind.MATCH, tuple(self.roster.find(side) or side for side in sides))

    def _is_nearly_a_team(self, text: str) -> bool:
        """`Porugal`, or `Korea`."""
        from rapidfuzz import fuzz, process

        typed = fold(text)
        close = process.extractOne(
            typed[:_LONGEST_LABEL], self._folded_teams, scorer=fuzz.ratio, score_cutoff=70
        )
        return len(typed) > 2 and (typed in self._team_words or bool(close))

    def is_section_too(self, label: Label) -> bool:
        """`Group A` and `Final` may head matches; `Finalists` only asks for teams."""
        return (
            label.kind == LabelKind.QUESTION
            and bool(self.section(label.text))
            and not is_about_entrants(label.text)
        )

    def stage_around(self, rest: str) -> str | None:
        """The stage that the words around a match's teams name."""
        for part in re.split(r"[|:()\[\],]| - ", rest):
            if section := self.section(_NUMBERING.sub("", part.strip())):
                return section.stage
        return None


def _heads_a_quiz_mark(rest: str) -> bool:
    """A quiz's export has columns of points and feedback under each question's title. `3 pts` is only its worth."""
    tells_its_worth = re.search(r"\d ?p", rest.lower())
    return bool({"feedback", *words.POINTS}.intersection(words_of(rest))) and not tells_its_worth
