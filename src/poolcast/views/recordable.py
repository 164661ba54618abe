"""What a user could type a result or an answer for, the most likely first."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from poolcast.actions.typed_records import REPLACE
from poolcast.contest.selectors import round_title
from poolcast.formats.actual import Actual
from poolcast.formats.match_names import MatchNames
from poolcast.store.records import DEDUCTION, DRAW, RULING, SPELLING
from poolcast.store.snapshot import Snapshot
from poolcast.views.tournament import result_text


class Recordable(NamedTuple):
    """`what` names it for `results.record`, and `value` is what stands there now."""

    title: str
    detail: str
    what: str
    hints: list[str]
    value: str = ""


def recordables(snapshot: Snapshot, for_real: bool = True) -> list[Recordable]:
    """Without `for_real`, only what can be supposed. A replay does not give away its later results."""
    seen = snapshot.contest.tournament.fixtures
    if for_real:
        snapshot = snapshot.latest()
    actual = snapshot.contest.actual
    fixtures = actual.tournament.fixtures
    over = [index for index in actual.pairings if seen[index].is_over]
    latest_first = sorted(over, key=lambda index: fixtures[index].date or date.min)[::-1]
    return [
        *_rulings(actual),
        *(_match(actual, index, for_real) for index in actual.coming),
        *_answers(snapshot, for_real),
        *(_match(actual, index, for_real) for index in latest_first),
        *_decisions(actual, for_real),
    ]


def _match(actual: Actual, index: int, for_real: bool) -> Recordable:
    tournament = actual.tournament
    fixture = tournament.fixtures[index]
    names = MatchNames(actual)
    match = names.of_fixture(index)
    assert match
    hints = [f"{actual.names(index)[0]}'s goals first, like 2-1."]
    if fixture.needs_winner:
        forms = "1-1 2-1 aet, or 1-1 4-3 pens" if fixture.extra_time else "1-1 4-3 pens"
        hints.append(f"If {'the tie' if fixture.leg else 'it'} is level after 90 minutes: {forms}.")
    if for_real:
        hints.append("Or: postponed; moved to 2027-02-01 20:00; abandoned; 3-0 awarded; void; delete.")
        hints.append("A score may end with its day: today, yesterday, or on 2027-02-01.")
    value = result_text(fixture)
    if not fixture.in_table:
        stage = tournament.stage_title(fixture.stage)
    else:
        stage = f"Group {fixture.group}" if len(tournament.groups) > 1 else round_title(fixture)
    day = fixture.date and f"{fixture.date.day} {fixture.date:%b}"
    detail = "  ".join(str(part) for part in (stage, day, value) if part)
    return Recordable(
        actual.title(index), detail, names.full_name(*match), hints, value if fixture.is_over else ""
    )


def _rulings(actual: Actual) -> Iterator[Recordable]:
    for tie in actual.open_ties:
        teams = ", ".join(actual.tournament.teams[team] for team in tie)
        hints = ["In the official order, the best first."]
        yield Recordable(f"Ruling: {teams}", "level", RULING, hints, teams)


def _answers(snapshot: Snapshot, for_real: bool) -> Iterator[Recordable]:
    for question in snapshot.contest.answers:
        right = "; ".join(map(question.codec.text, question.right))
        form = ", ".join(question.options if question.kind == "option" else ()) or question.codec.hint
        hints = [f"Type {form}. Put ; between several right answers."]
        if right and for_real:
            hints.append("Or: delete.")
        yield Recordable(question.title, right or "not settled", question.terms.id, hints, right)
        if question.kind == "player" and right:
            hints = [f"Another spelling of {right} that should count."]
            yield Recordable(f"{question.title}: accept a spelling", "", SPELLING + question.terms.id, hints)


def _decisions(actual: Actual, for_real: bool) -> Iterator[Recordable]:
    tournament = actual.tournament
    team = tournament.teams[0]
    if tournament.groups:
        hints = [f"The team and its points, like {team} -6. To give some back: {team} +2."]
        yield Recordable("Points deduction", "from a team", DEDUCTION, hints)
    if tournament.awaits_draws:
        hints = [f"The round and the teams, like QF:{team} v {tournament.teams[1]}."]
        yield Recordable("Draw", "of a knockout tie", DRAW, hints)
    if for_real:
        hints = ["The team or play-off place that goes, a comma, and the team that takes over."]
        yield Recordable("Replace a team", "or fill a play-off place", REPLACE, hints)
