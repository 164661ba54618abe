"""Leaderboards beside the overall one: by round, by month, or of chosen matches or parts of the score."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from poolcast.contest.context import Context
from poolcast.contest.rules import SideTableTerms
from poolcast.contest.selectors import Selection, month_of, month_title, round_title
from poolcast.files.errors import InputError, suggest
from poolcast.formats.structure import matchday_number


@dataclass(frozen=True, eq=False)
class SideTable:
    name: str
    """MD3, 2026-03, or the name that the rulebook gives it."""
    title: str
    fixtures: frozenset[int] | None
    """None where the bets on the tournament as a whole count too."""
    terms: SideTableTerms
    """Shared by the tables of one series. It has the prizes, their unit and what rolls over."""

    def counts(self, part: str, fixture: int | None) -> bool:
        """Whether a bet's points count in it."""
        in_parts = not self.terms.parts or part in self.terms.parts
        return in_parts and (self.fixtures is None or fixture in self.fixtures)


def require_parts(named: Sequence[str], parts: Sequence[str]) -> None:
    if unknown := next((part for part in named if part not in parts), None):
        raise InputError(f"The score has no part called '{unknown}'.", suggest(unknown, parts))


def side_tables(
    terms: SideTableTerms, context: Context, parts: Sequence[str], asked: set[int]
) -> Iterator[SideTable]:
    """In order of play. `asked` are the fixtures that some question is about."""
    require_parts(terms.parts, parts)
    if not (terms.per or terms.matches):
        yield SideTable(terms.name, terms.name, None, terms)
        return
    selection = Selection(terms.matches or ["all"], context)
    chosen = [index for index in sorted(asked) if selection.has(index, context.actual.pairings.get(index))]
    if not any(map(selection.may_have, asked)):
        raise InputError("No question asks about these matches.", "Remove this table, or choose others.")
    if not terms.per:
        yield SideTable(terms.name, terms.name, frozenset(chosen), terms)
        return
    fixtures = context.tournament.fixtures
    periods: dict[str, list[int]] = {}
    for index in chosen:
        name = fixtures[index].round if terms.per == "round" else month_of(fixtures[index])
        # A match that is put off has no month until it has a new date.
        if name:
            periods.setdefault(name, []).append(index)
        elif fixtures[index].status == "scheduled":
            raise InputError("Tables by month need a date for every match.", "Use 'per: round'.")
    in_order = list(dict.fromkeys(fixture.round for fixture in fixtures))
    in_order.sort(key=lambda name: matchday_number(name) if name.startswith("MD") else len(fixtures))
    for name in sorted(periods, key=in_order.index if terms.per == "round" else None):
        title = round_title(fixtures[periods[name][0]]) if terms.per == "round" else month_title(name)
        yield SideTable(
            name, f"{terms.name}: {title}" if terms.name else title, frozenset(periods[name]), terms
        )


def side_table_text(terms: SideTableTerms) -> str:
    whose = f"Each {terms.per}" if terms.per else terms.name
    counted = [*terms.matches, *terms.parts]
    text = f"{whose} has a table of its own" + (f", counting: {', '.join(counted)}." if counted else ".")
    if terms.prizes:
        text += f" Its prizes: {', '.join(map(terms.prize_text, terms.prizes))}."
    if terms.rollover:
        text += f" When first place is shared, {terms.rollover:.0%} of them go on to the next {terms.per}."
    return text
