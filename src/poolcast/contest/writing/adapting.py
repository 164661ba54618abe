"""Carrying a bundled rulebook over to another competition. Each step says what it changed."""

from collections.abc import Iterator
from datetime import date

from poolcast.contest.rules import PHASES
from poolcast.contest.writing.editable import EditableRulebook
from poolcast.files.editing import put
from poolcast.files.errors import InputError
from poolcast.formats.structure import STAGE_TITLES, TABLE_STAGE, THIRD_PLACE, TITLE, Tournament

_KEYS_BY_STAGE = ("times", "factors", "counts", "reach")


def adapt(book: EditableRulebook, tournament: Tournament) -> list[str]:
    """Raises InputError if the rulebook would lose its point."""
    if not tournament.rounds and book.questions("reach"):
        raise InputError(f"It asks who reaches each round, and {tournament.name} has no knockouts.")
    return [
        *_without_a_date(book),
        *_from_the_first_round(book, tournament),
        *_without_absent_stages(book, tournament),
        *_without_a_champion(book, tournament),
        *_without_absent_places(book, tournament),
    ]


def _without_a_date(book: EditableRulebook) -> Iterator[str]:
    if (book.get("deadline") or "start") not in PHASES:
        book.set("deadline", None)
        book.set("timezone", None)
        yield "Picks close before the first match."


def _from_the_first_round(book: EditableRulebook, tournament: Tournament) -> Iterator[str]:
    for _, terms in book.questions("reach"):
        if "follows" in terms and terms["stage"] != tournament.rounds[0]:
            terms["stage"] = tournament.rounds[0]
            for _, other in book.questions("reach"):
                if other is not terms and other["stage"] == terms["stage"]:
                    book.remove(other)
            yield f"Your group order gives your {STAGE_TITLES[terms['stage']].lower()}."


def _without_absent_stages(book: EditableRulebook, tournament: Tournament) -> Iterator[str]:
    absent = [stage for stage in STAGE_TITLES if stage not in (*tournament.by_stage, TITLE, TABLE_STAGE)]
    dropped = set()
    for kind, terms in book.questions():
        if kind == "reach" and terms["stage"] in absent:
            dropped.add(terms["stage"])
            book.remove(terms)
        elif kind == "advancers" and not tournament.rounds:
            book.remove(terms)
        for key in _KEYS_BY_STAGE:
            for stage in set(absent) & set(terms.get(key, ())):
                dropped.add(stage)
                put(terms, (key, stage), None)
    if not tournament.rounds:
        book.set("knockout_score", None)
    if dropped:
        titles = ", ".join(STAGE_TITLES[stage].lower() for stage in absent if stage in dropped)
        yield f"Left out, since {tournament.name} has none: {titles if tournament.rounds else 'knockouts'}."


def _without_a_champion(book: EditableRulebook, tournament: Tournament) -> Iterator[str]:
    if not tournament.has_champion and (questions := book.questions("champion", "podium")):
        for _, terms in questions:
            book.remove(terms)
        yield f"The champion is not asked for, since {tournament.name} has none that Poolcast can follow."


def _without_absent_places(book: EditableRulebook, tournament: Tournament) -> Iterator[str]:
    if tournament.is_league or THIRD_PLACE in tournament.by_stage:
        return
    for _, terms in book.questions("podium"):
        if terms.keys() & {"third", "fourth"}:
            terms.pop("third", None)
            terms.pop("fourth", None)
            yield f"Third place is not asked for, since {tournament.name} has no match for it."


def first_of_each_matchday(tournament: Tournament, count: int) -> list[int]:
    """The table's fixtures that are played first in their rounds."""
    return [
        index
        for fixtures in tournament.matchdays.values()
        for index in sorted(fixtures, key=lambda index: tournament.fixtures[index].date or date.max)[:count]
    ]
