"""The form's rows for bonus questions: the usual ones, and whatever else the rulebook asks."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from poolcast.contest.contest import Contest
from poolcast.contest.writing.editable import EditableRulebook, WrittenQuestion
from poolcast.contest.writing.question_rows import question_rows
from poolcast.contest.writing.rows import RuleRow, RuleSection, Values, number_of, text_of
from poolcast.files.editing import YamlMapping, put, value_at
from poolcast.formats.structure import FINAL, SEMI_FINAL, Tournament

_GAMES_OF_THEIR_OWN = ("survivor", "sweepstake")


class _Bonus(NamedTuple):
    label: str
    kind: str
    terms: YamlMapping
    """Those that tell it from other questions of its kind."""
    key: str
    suggestion: str
    fits: Callable[[Tournament], bool] = lambda _: True

    def is_written_as(self, question: WrittenQuestion) -> bool:
        return (
            question.kind == self.kind
            and all(str(value_at(question.terms, key)) == str(value) for key, value in self.terms.items())
            and isinstance(value_at(question.terms, self.key), int | float)
        )

    def clashes_with(self, question: WrittenQuestion) -> bool:
        """Whether the rulebook asks for the same picks in a way of its own."""
        if self.kind == "champion" and question.kind == "podium":
            return value_at(question.terms, "champion") is not None
        telling = self.terms.keys() & {"id", "stage"}
        return question.kind == self.kind and all(
            value_at(question.terms, key) == self.terms[key] for key in telling
        )


def _answer(label: str, subject: str, fits: Callable[[Tournament], bool] = lambda _: True) -> _Bonus:
    return _Bonus(label, "answer", {"id": subject}, "points", "5", fits)


def _reach(label: str, stage: str) -> _Bonus:
    return _Bonus(label, "reach", {"stage": stage}, "each", "3", lambda cup: stage in cup.rounds[1:])


def _relegates(tournament: Tournament) -> bool:
    return bool(tournament.table and any(zone.id == "relegated" for zone in tournament.table.zones))


_USUAL = (
    _Bonus("Champion", "champion", {}, "points", "10", lambda tournament: tournament.has_champion),
    _Bonus("Group winners, each", "group_order", {"places": 1}, "each", "3", lambda cup: len(cup.groups) > 1),
    _reach("Semi-finalists, each", SEMI_FINAL),
    _reach("Finalists, each", FINAL),
    _answer("Relegated teams, each", "relegated", _relegates),
    _answer("Leader at half-way", "halfway_leader", lambda tournament: tournament.is_league),
    _answer("Top scorer", "top_scorer"),
    _answer("Team with most goals", "most_goals"),
    _answer("Team that concedes most", "most_conceded"),
    _Bonus("Nearest total of goals", "answer", {"id": "total_goals", "closest": True}, "points", "5"),
)


def _usual_row(book: EditableRulebook, bonus: _Bonus, terms: YamlMapping | None) -> RuleRow:
    def write(values: Values) -> None:
        points = number_of(values[bonus.label])
        if terms is None:
            book.add(bonus.kind, {**bonus.terms, bonus.key: points})
        elif points is None:
            book.remove(terms)
        else:
            put(terms, (bonus.key,), points)

    return RuleRow(
        bonus.label, bonus.label, text_of(value_at(terms, bonus.key)), write, suggestion=bonus.suggestion
    )


def bonus_sections(book: EditableRulebook, contest: Contest) -> Iterator[RuleSection]:
    questions = book.questions()
    others = {
        number: question
        for number, question in enumerate(questions)
        if question.kind not in ("scores", "outcomes", "jokers")
    }
    adds_points = not (contest.rules.lowest_wins or book.questions(*_GAMES_OF_THEIR_OWN))
    usual = []
    for bonus in _USUAL:
        number = next((number for number, question in others.items() if bonus.is_written_as(question)), None)
        if number is not None:
            usual.append(_usual_row(book, bonus, others.pop(number).terms))
        elif adds_points and bonus.fits(contest.tournament) and not any(map(bonus.clashes_with, questions)):
            usual.append(_usual_row(book, bonus, None))
    rows = [
        row
        for number, question in others.items()
        for row in question_rows(book, f"question:{number}", question, contest.questions[number])
    ]
    yield RuleSection("Questions", rows)
    yield RuleSection("Bonus questions", usual)
