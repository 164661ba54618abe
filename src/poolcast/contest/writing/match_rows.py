"""The form's rows about matches: their points, which of them count, and jokers."""

from collections.abc import Iterator
from functools import partial

from poolcast.contest.contest import Contest
from poolcast.contest.questions.lines import PayLine
from poolcast.contest.selectors import round_title
from poolcast.contest.writing.editable import EditableRulebook
from poolcast.contest.writing.presets import table_match_names
from poolcast.contest.writing.rows import (
    SEPARATOR,
    RowOption,
    RuleRow,
    RuleSection,
    Values,
    number_of,
    number_row,
    text_of,
)
from poolcast.files.editing import YamlMapping, put, value_at
from poolcast.files.text import keyword

_WINS_ONLY = "margin and not draw"
_LINE_LABELS = {
    "exact": "Exact score",
    "margin": "Goal difference",
    "outcome": "Winner or draw",
    "outcome and close": "Close score",
    "each_side": "Each team's goals",
    "one_side": "One team's goals",
}
_PAY = [RowOption("The best pays", "best"), RowOption("They add up", "sum")]
_PER = [RowOption("Each matchday", "round"), RowOption("In all", "tournament")]


def _margin_rows(prefix: str, terms: YamlMapping) -> Iterator[RuleRow]:
    """One value, under either of two conditions."""
    name = f"{prefix}margin"
    draws_name = f"{prefix}margin_in_draws"

    def write(values: Values) -> None:
        meant, other = (_WINS_ONLY, "margin") if values[draws_name] is None else ("margin", _WINS_ONLY)
        put(terms, ("lines", meant), number_of(values[name]))
        put(terms, ("lines", other), None)

    in_draws = value_at(terms, "lines", "margin")
    points = value_at(terms, "lines", _WINS_ONLY) if in_draws is None else in_draws
    yield RuleRow(name, _LINE_LABELS["margin"], text_of(points), write, suggestion="3")
    yield RuleRow(
        draws_name, "In a draw too", None if in_draws is None else "", write, "tick", "", under=name
    )


def _line_rows(prefix: str, kind: str, terms: YamlMapping) -> Iterator[RuleRow]:
    def row(line: str, suggestion: str = "1") -> RuleRow:
        label = _LINE_LABELS.get(line) or str(PayLine.parse(line, 0)).removeprefix("the ").capitalize()
        return number_row(f"{prefix}line:{line}", label, terms, ("lines", line), suggestion)

    others = [
        str(line).lower() if keyword(str(line)) in _LINE_LABELS else line
        for line in value_at(terms, "lines") or ()
    ]
    shown = {"outcome"}
    if kind == "scores":
        shown.add("exact")
        yield row("exact", "4")
        if not {"margin", _WINS_ONLY} <= set(others):
            shown |= {"margin", _WINS_ONLY}
            yield from _margin_rows(prefix, terms)
    yield row("outcome")
    yield from (row(line) for line in others if line not in shown)

    def write(values: Values) -> None:
        put(terms, ("pay",), "sum" if values[f"{prefix}pay"] == "sum" else None)

    pay = keyword(value_at(terms, "pay") or "best")
    yield RuleRow(f"{prefix}pay", "If several hold", pay, write, "choice", choices=_PAY)


def _factor_rows(prefix: str, terms: YamlMapping, contest: Contest) -> Iterator[RuleRow]:
    has_knockouts = contest.tournament.rounds and value_at(terms, "stages") not in ("group", "knockouts")
    for selector in dict.fromkeys(
        [*(["knockouts"] if has_knockouts else []), *(value_at(terms, "times") or ())]
    ):
        words = str(selector).replace("_", " ")
        label = f"{words[0].upper()}{words[1:]} count ×"
        yield number_row(f"{prefix}times:{selector}", label, terms, ("times", str(selector)), "2")


def _matches_row(
    prefix: str, book: EditableRulebook, terms: YamlMapping, contest: Contest
) -> Iterator[RuleRow]:
    """Only where the question is about all matches, or about some that it lists by name."""
    fixtures = contest.tournament.fixtures
    name = f"{prefix}matches"
    choices = [
        RowOption(f"{round_title(fixtures[index])}: {match}", match)
        for index, match in table_match_names(contest.actual).items()
    ]
    if contest.tournament.rounds:
        choices.append(RowOption("All knockout matches", "knockouts"))
    every = [choice.value for choice in choices]
    listed = value_at(terms, "matches") or every
    if value_at(terms, "stages") or not isinstance(listed, list) or not set(listed) <= set(every):
        return

    def write(values: Values) -> None:
        chosen = (values[name] or "").splitlines()
        book.choose_matches(terms, None if set(chosen) == set(every) else chosen)

    yield RuleRow(name, "Matches that count", SEPARATOR.join(listed), write, "several", choices=choices)


def _joker_rows(book: EditableRulebook, terms: YamlMapping | None) -> Iterator[RuleRow]:
    def write(key: str, values: Values) -> None:
        written = next((question.terms for question in book.questions("jokers")), None)
        if values["joker_count"] is None:
            if written is not None:
                book.remove(written)
            return
        typed = values[f"joker_{key}"]
        put(
            book.add("jokers", {}) if written is None else written,
            (key,),
            typed if key == "per" else number_of(typed),
        )

    count = None if terms is None else text_of(value_at(terms, "count") or 1)
    per = keyword(value_at(terms, "per") or "round")
    factor = text_of(value_at(terms, "factor") or 2)
    yield RuleRow("joker_count", "Jokers", count, partial(write, "count"), suggestion="1")
    yield RuleRow(
        "joker_per", "So many", per, partial(write, "per"), "choice", choices=_PER, under="joker_count"
    )
    yield RuleRow("joker_factor", "A joker counts ×", factor, partial(write, "factor"), under="joker_count")


def match_sections(book: EditableRulebook, contest: Contest) -> Iterator[RuleSection]:
    questions = book.questions("scores", "outcomes")
    for number, (kind, terms) in enumerate(questions):
        prefix = f"{number}:"
        rows = [
            *_line_rows(prefix, kind, terms),
            *_factor_rows(prefix, terms, contest),
            *_matches_row(prefix, book, terms, contest),
        ]
        stages = value_at(terms, "stages") or f"set {number + 1}"
        which = stages if isinstance(stages, str) else ", ".join(stages)
        yield RuleSection(f"Points for a match: {which}" if questions[1:] else "Points for a match", rows)
    jokers = book.questions("jokers")
    if questions and not contest.predicted and len(jokers) < 2:
        yield RuleSection("Jokers", list(_joker_rows(book, jokers[0].terms if jokers else None)))
