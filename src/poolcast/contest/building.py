"""From a rulebook and a tournament to questions, with every misfit between them as a fault at its line."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from functools import partial
from typing import Any

from poolcast.contest.clock import Clock
from poolcast.contest.context import Context
from poolcast.contest.entry_bracket import EntryBracket, Start
from poolcast.contest.entry_tables import EntryTables
from poolcast.contest.keys import PLACINGS_OF, Key, ReachKey, ScoreKey
from poolcast.contest.questions import KINDS
from poolcast.contest.questions.base import Question, parts_of
from poolcast.contest.questions.group_order import GroupOrder, GroupOrderTerms
from poolcast.contest.questions.per_match import MatchQuestion
from poolcast.contest.questions.podium import Podium, PodiumTerms
from poolcast.contest.questions.reach import Reach, ReachTerms
from poolcast.contest.questions.scores import Scores
from poolcast.contest.rulebook import Rulebook
from poolcast.contest.side_tables import SideTable, side_tables
from poolcast.contest.tie_breaks import TieBreaker, tie_breaker
from poolcast.files.errors import Faults, InputError
from poolcast.forecast.forecast import Forecast
from poolcast.formats.structure import FINAL, Tournament
from poolcast.teams import Roster


def build_context(
    rulebook: Rulebook, forecast: Forecast, aliases: Mapping[str, str] | None, day: date | None, late: bool
) -> Context:
    rules = rulebook.rules
    tournament = forecast.tournament
    tables = EntryTables(forecast.actual, rules)
    bracket = (
        EntryBracket(tables, rules.bracket, _bracket_start(rulebook, tournament))
        if tournament.rounds
        else None
    )
    clock = Clock(tournament, rules, day, late)
    return Context(forecast, rules, Roster(tournament.teams, aliases), clock, tables, bracket)


def _bracket_start(rulebook: Rulebook, tournament: Tournament) -> Start:
    rules = rulebook.rules
    every_terms = [terms for _, terms in rulebook.questions.values()]
    rounds = [terms for terms in every_terms if isinstance(terms, ReachTerms)]
    is_legal = rules.bracket == "legal"
    after_groups = bool(rounds) and all((terms.deadline or rules.deadline) == "knockouts" for terms in rounds)
    if not tournament.groups or (is_legal and after_groups):
        return "real" if is_legal else "any"
    pays_thirds = any(isinstance(terms, GroupOrderTerms) and terms.third_advances for terms in every_terms)
    follows_groups = any(terms.follows for terms in rounds)
    follows_scores = rules.tables == "own_scores" and any(
        terms.stage == tournament.rounds[0] for terms in rounds
    )
    return "own" if is_legal or pays_thirds or follows_groups or follows_scores else "any"


def build_questions(rulebook: Rulebook, context: Context) -> tuple[list[Question], list[TieBreaker]]:
    faults = Faults(rulebook.faults)
    document = rulebook.document
    with document.checking(faults, "bracket"):
        if context.rules.bracket == "legal" and context.tournament.has_drawn_ties:
            raise InputError(
                f"The ties of {context.tournament.name} are drawn, so nobody can fill in a bracket.",
                "Use 'bracket: nested', and pick the teams of each round.",
            )
    made: dict[int, Question] = {}
    for number, (kind, terms) in rulebook.questions.items():
        with document.checking(faults, "questions", number):
            made[number] = KINDS[kind](terms, context, partial(rulebook.in_question, number))
    questions = list(made.values())
    if not faults:  # With a question missing, the others would complain of its absence.
        for number, question in made.items():
            with document.checking(faults, "questions", number):
                question.join(questions)
    faults.sort(key=lambda fault: fault.line or 0)
    faults.raise_any()
    words: dict[str, type[Key]] = {}
    for number, question in made.items():
        with document.checking(faults, "questions", number):
            _claim_words(question, words)
    tie_breakers = []
    for number, tie_break in enumerate(context.rules.tie_breaks):
        with document.checking(faults, "tie_breaks", number):
            tie_breakers.append(tie_breaker(tie_break, questions, context))
    with document.checking(faults, "tables"):
        _require_table_scores(questions, context)
    faults.raise_any()
    return questions, tie_breakers


def build_side_tables(rulebook: Rulebook, context: Context, questions: Sequence[Question]) -> list[SideTable]:
    parts = parts_of(questions)
    faults = Faults()
    tables: list[SideTable] = []
    for number, terms in enumerate(context.rules.side_tables):
        with rulebook.document.checking(faults, "side_tables", number):
            tables += side_tables(terms, context, parts, fixtures_asked(questions))
    faults.raise_any()
    return tables


def fixtures_asked(questions: Sequence[Question]) -> set[int]:
    return {
        index for question in questions if isinstance(question, MatchQuestion) for index in question.fixtures
    }


def _claim_words(question: Question, words: dict[str, type[Key]]) -> None:
    """In an entry file, one word must not name two kinds of pick."""
    for form_field in question.form_fields({}):
        key = form_field.key
        if words.setdefault(key.word, type(key)) is not type(key) or key.word in ("contestant", "name"):
            raise InputError(f"The id '{key.word}' has a meaning of its own.", "Choose another.")


def _require_table_scores(questions: Sequence[Question], context: Context) -> None:
    if not context.tables.from_scores:
        return
    asking = [
        question for question in questions if isinstance(question, Scores) and question.key_type is ScoreKey
    ]
    in_tables = set(context.tournament.table_fixtures)
    if not (in_tables and in_tables <= fixtures_asked(asking)):
        raise InputError(
            "Tables follow from scores, but not all group scores are asked for.", "Add 'scores:'."
        )


def predicted_stages(questions: Sequence[Question]) -> dict[str, Scores]:
    """The knockout stages whose matches are picked on the entry's own bracket, and the question that asks."""
    asking = [question for question in reversed(questions) if isinstance(question, Scores)]
    return {
        stage: question for question in asking for stage in question.stages if question.is_predicted(stage)
    }


def unpaid_questions(questions: Sequence[Question], context: Context) -> Iterator[Question]:
    """Picks that earn nothing, but without which an entry's bracket could not be told."""
    if not (bracket := context.bracket):
        return

    def is_asked(key: Key) -> bool:
        return any(question.form_field(key) for question in questions)

    deadlines = (question.terms.deadline for question in questions if isinstance(question, Reach))
    shared: dict[str, Any] = {"deadline": next(deadlines, None)}
    stages = list(bracket.rounds[1:]) if bracket.kind == "legal" else []
    if bracket.follows_groups:
        yield GroupOrder(GroupOrderTerms.model_construct(places=bracket.places_needed, **shared), context)
        if context.tournament.thirds:
            stages.insert(0, bracket.rounds[0])
    for stage in stages:
        if not is_asked(ReachKey(stage)):
            yield Reach(ReachTerms(stage=FINAL, each=0).model_copy(update=shared | {"stage": stage}), context)
    predicted = predicted_stages(questions)
    for stage, (key, _) in PLACINGS_OF.items():
        if stage in predicted and not is_asked(key):
            yield Podium(PodiumTerms().model_copy(update=shared | {key.word: 0}), context)
