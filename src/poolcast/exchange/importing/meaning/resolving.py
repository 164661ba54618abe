"""From the labels of one sheet to prompts. Two teams can meet twice: the sheet as a whole says which is meant."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from poolcast.exchange.importing.layout import LayoutChoices
from poolcast.exchange.importing.meaning import words
from poolcast.exchange.importing.meaning.labels import Label, LabelKind, Labels, SheetSection
from poolcast.exchange.importing.meaning.match_prompt import MatchPrompt
from poolcast.exchange.importing.meaning.prompts import (
    FaultyPrompt,
    GridPrompt,
    IgnoredPrompt,
    JokerPrompt,
    PlacePrompt,
    Prompt,
    QuestionPrompt,
)
from poolcast.exchange.importing.meaning.questions import MatchQuestions, Questions, is_about_a_result
from poolcast.files.errors import InputError
from poolcast.files.text import fold
from poolcast.formats.match_names import MATCHDAY, NamedMatch
from poolcast.formats.structure import STAGE_TITLES, TABLE_STAGE

LabelInSection = tuple[Label, SheetSection | None]
"""A label with the section that it stands in."""


class Resolver:
    """Copies of one form share their prompts, and so each text is read only once."""

    def __init__(self, questions: Questions, choices: LayoutChoices) -> None:
        self.choices = choices
        self.labels = Labels(questions, choices)
        self._resolved: dict[object, list[Prompt]] = {}

    def prompts(self, placed: Sequence[LabelInSection]) -> list[Prompt]:
        """One for each of a sheet's labels, in the same order."""
        texts = tuple((label.text, label.kind, section) for label, section in placed)
        if texts not in self._resolved:
            sheet = _SheetResolver(placed, self.labels, self.choices.layout.clock_scores)
            self._resolved[texts] = [sheet.prompt(label, section) for label, section in placed]
        return self._resolved[texts]


class _SheetResolver:
    def __init__(self, placed: Sequence[LabelInSection], labels: Labels, clock_scores: bool | None) -> None:
        self._labels = labels
        self._questions = labels.questions
        self._clock_scores = clock_scores
        self._prompts: dict[tuple[str, SheetSection | None], Prompt] = {}
        self._on_sheet: dict[tuple[str, ...], NamedMatch] = {}
        pairs = {
            (label.teams, section and section.stage)
            for label, section in placed
            if label.kind == LabelKind.MATCH and label.teams and all(map(labels.roster.find, label.teams))
        }
        self._matches_under = Counter(stage for _, stage in pairs)
        meetings = [self._questions.meetings((first, second)) for (first, second), _ in pairs]
        certain = [self._questions.fixture(met[0].pairing) for met in meetings if len(met) == 1]
        self._rounds = {fixture.round for fixture in certain if fixture}
        self._stages = {fixture.stage for fixture in certain if fixture}
        self._has_one_of_each = len(placed) < 2 * len({label.text for label, _ in placed})

    def prompt(self, label: Label, section: SheetSection | None) -> Prompt:
        may_be_a_rematch = label.kind == LabelKind.MATCH and self._has_one_of_each
        if may_be_a_rematch or (label.text, section) not in self._prompts:
            try:
                self._prompts[label.text, section] = self._new_prompt(label, section)
            except InputError as error:
                self._prompts[label.text, section] = FaultyPrompt(label.text, error)
        return self._prompts[label.text, section]

    def _new_prompt(self, label: Label, section: SheetSection | None) -> Prompt:
        if label.error:
            raise label.error
        group = section.group if section else None
        match label.kind:
            case LabelKind.MATCH:
                return self._match_prompt(label, section)
            case LabelKind.IGNORED:
                return IgnoredPrompt(label.text)
            case LabelKind.JOKER:
                return JokerPrompt(label, self._labels, self._on_sheet)
            case LabelKind.TEAM_IN_GRID:
                return GridPrompt(label)
        # Under `Group A`, `Winner` and `3rd` are places in that group, not on the podium.
        if label.kind == LabelKind.PLACE or (label.place and group):
            return PlacePrompt(label, self._labels, group)
        return QuestionPrompt(label, self._labels)

    def _match_prompt(self, label: Label, section: SheetSection | None) -> Prompt:
        if label.asked:
            return MatchPrompt(
                label.text, *self._questions.match_of(label.asked[0]), self._labels, self._clock_scores
            )
        match = self._match(label, section)
        self._on_sheet[label.teams] = match
        asked = self._questions.about(match)
        for other in self._questions.asked_of(match):
            title = words.words_of(other.form_field.title if other.form_field else "")
            is_named = title and set(title) <= set(words.words_of(label.rest))
            if not is_about_a_result(other) and (is_named or not any(asked)):
                return QuestionPrompt(replace(label, asked=(other,)), self._labels)
        if asked.advance and (words.word_list("goes on") - words.FILLER) & set(words.words_of(label.rest)):
            asked = MatchQuestions(advance=asked.advance)
        prompt = MatchPrompt(label.text, match, asked, self._labels, self._clock_scores)
        prompt.other_meetings = self._other_meetings(label, match)
        return prompt

    def _other_meetings(self, label: Label, match: NamedMatch) -> list[NamedMatch]:
        names = self._questions.matches
        fixture = self._questions.fixture(match.pairing)
        if not (fixture and fixture.in_table and names.order_matters(match.pairing)) or label.is_away_first:
            return []
        if (said := MATCHDAY.search(fold(label.rest))) and fixture.round == f"MD{said[1]}":
            return []
        home, away = match.pairing.teams
        met = (other._replace(turned=True) for other in names.between(away, home, TABLE_STAGE))
        return [other for other in met if any(self._questions.about(other))]

    def _match(self, label: Label, section: SheetSection | None) -> NamedMatch:
        if label.is_away_first:
            match = self._match(replace(label, teams=label.teams[::-1], is_away_first=False), section)
            return match._replace(turned=not match.turned)
        first, second = map(self._labels.roster.team, label.teams)
        questions = self._questions
        stage = self._labels.stage_around(label.rest) or self._stage_of(section)
        met = questions.meetings((first, second), stage)
        if not met or not stage:
            met = [
                match
                for match in questions.meetings((first, second))
                if not questions.is_predicted(match.pairing.stage)
            ]
        if len(met) > 1:
            met = self._likeliest(met, label)
        if len(met) == 1:
            return met[0]
        stages = " and ".join(dict.fromkeys(STAGE_TITLES[match.pairing.stage].lower() for match in met))
        names = [questions.matches.full_name(match.pairing, match.turned) for match in met]
        if met:
            raise InputError(f"{first} and {second} meet twice: {stages}.", f"Write {' or '.join(names)}.")
        mend = f"If it is a knockout match, put its stage in the heading, like 'QF: {first} v {second}'."
        raise InputError(f"{first} v {second} is not a known match.", mend)

    def _stage_of(self, section: SheetSection | None) -> str | None:
        """A column called `Final` over a dozen matches holds their final scores."""
        if not section or section.stage == TABLE_STAGE:
            return section.stage if section else None
        is_crowded = self._matches_under[section.stage] > len(
            self._questions.tournament.by_stage[section.stage]
        )
        return None if is_crowded else section.stage

    def _likeliest(self, met: list[NamedMatch], label: Label) -> list[NamedMatch]:
        """The meeting that the label's own words name, or else the first that goes with the other matches."""
        for clue in filter(None, (part.strip(" ():") for part in label.rest.split("|"))):
            try:
                if len(named := self._questions.matches.fitting(f"{' v '.join(label.teams)} ({clue})")) == 1:
                    return named
            except InputError:
                continue
        unused = [match for match in met if match != self._on_sheet.get(label.teams)]
        fixtures = [(match, self._questions.fixture(match.pairing)) for match in unused]
        in_round = [match for match, fixture in fixtures if fixture and fixture.round in self._rounds]
        is_knockout_sheet = bool(self._stages) and TABLE_STAGE not in self._stages
        in_phase = [
            match
            for match in unused
            if match.pairing.stage in self._stages
            or (is_knockout_sheet and match.pairing.stage != TABLE_STAGE)
        ]
        asked = [match for match in unused if any(self._questions.about(match))]
        if in_round:
            return in_round[:1]
        return next((some for some in (in_phase, asked) if len(some) == 1), met)
