"""The user's entry as the app shows it: each pick with its match's date and chances, and what it earns."""

from collections.abc import Iterator, Sequence

from poolcast.actions.draft import Draft
from poolcast.contest.keys import JokerKey, MatchKey
from poolcast.contest.notation import Line
from poolcast.contest.picks import Entry, Pick
from poolcast.contest.questions.sweepstake import DRAWN
from poolcast.field.due import due_keys
from poolcast.files.wording import counted
from poolcast.forecast.progress import Progress
from poolcast.optimiser.entry_summary import PickValue, alternatives
from poolcast.views.grid import OUTCOME_BAR, Column, Grid, MarkedPoints
from poolcast.views.lines import (
    EMPTY,
    about_and_pick,
    day_of,
    fixture_of,
    happened,
    is_asked_yet,
    outcomes_of,
    pick_text,
)
from poolcast.views.marks import POINTS, marked_points

ValuedLine = tuple[Line, PickValue]
_NOISE_OF_ONE_RUN = 5
"""How much better another pick may seem by the luck of the simulation, in multiples of a pick's points."""


def can_be_exactly_right(draft: Draft, line: Line, item: Pick) -> bool:
    """A team that earns by the goal cannot, and so has no chance to show."""
    form_field, expectation = line.form_field, draft.picker.reporting
    entry = draft.summary.entry
    if item != line.item:
        entry = Entry("", entry.picks | {form_field.key: form_field.holding(item)}, entry.seats)
    pick_bets = expectation.contest.pick_bets_of(form_field.key, entry, expectation.crowd, item)
    return any(
        pick_bet.bet.hit is not None or len(set(pick_bet.bet.pays.points.tolist())) <= 2
        for pick_bet in pick_bets[:1]
    )


def _settled(draft: Draft) -> dict[tuple[str, Pick], MarkedPoints]:
    """By question and item."""
    if not draft.picker.contest.tournament.started:
        return {}
    standings, entry = draft.picker.standings, draft.summary.entry
    return {
        (pick.line.question, pick.line.item): marked_points(standings, entry, pick)
        for pick in standings.earned(entry)
        if pick.settled
    }


def form_rows(draft: Draft) -> list[ValuedLine]:
    return [(line, value) for line, value in draft.summary.rows if is_asked_yet(draft.picker.contest, line)]


def _short_pick(draft: Draft, line: Line) -> str:
    """Among scores, words for a missing pick would squeeze the names of the teams."""
    if isinstance(line.form_field.key, MatchKey | JokerKey):
        return line.pick or EMPTY
    return pick_text(draft.picker, line, EMPTY)


def form_grid(draft: Draft, rows: Sequence[ValuedLine]) -> Grid:
    contest, settled = draft.picker.contest, _settled(draft)

    def row(line: Line, value: PickValue) -> tuple[object, ...]:
        day = day_of(contest, line)
        points = settled.get((line.question, line.item))
        chance = None
        about = f"{line.title} ({value.note})" if value.note and not points else line.title
        if not points and value.chance is not None:
            points = MarkedPoints(value.expected, "expected") if value.can_earn else None
            chance = value.chance if can_be_exactly_right(draft, line, line.item) else None
        return (
            line.form_field.section,
            f"{day.day:2} {day:%b}" if day else "",
            *about_and_pick(line, about, _short_pick(draft, line)),
            outcomes_of(contest, line),
            chance,
            happened(contest, line),
            points,
        )

    columns = [
        Column("section", "Section", "section"),
        Column("date", "Date", "remark"),
        Column("about", "About"),
        Column("pick", "Pick", "strong"),
        OUTCOME_BAR,
        Column("chance", "Chance", "chance", optional=1),
        Column("happened", "Result"),
        POINTS,
    ]
    return Grid("Your entry", columns, [row(line, value) for line, value in rows])


def first_due_row(draft: Draft, rows: Sequence[ValuedLine]) -> int:
    """With nothing due, that of the next match."""
    contest = draft.picker.contest
    due = due_keys(contest, draft.picks)
    coming = set(draft.picker.field.coming)
    lines = [line for line, _ in rows]
    wanted = [line for line in lines if line.form_field.key in due]
    wanted = wanted or [line for line in lines if fixture_of(contest, line) in coming]
    return lines.index(wanted[0]) if wanted else 0


def why_not_the_best(draft: Draft, line: Line, value: PickValue) -> str | None:
    """For an open pick in whose place another would earn more by itself."""
    if not line.form_field.is_open or value.chance is None:
        return None
    best = alternatives(draft.picker.reporting, draft.summary.entry, line, 1)
    gap = draft.picker.contest.sign * (best[0].expected - value.expected) if best else 0
    noise = _NOISE_OF_ONE_RUN * abs(value.expected) / draft.picker.expectations.runs**0.5
    if gap <= max(noise, 0.01):
        return None
    other = line.text_of(best[0].item)
    gain = draft.gain(line, best[0].item)
    if gain <= noise:
        return f"{other} is {gap:.2f} better by itself, but your other picks would lose that again."
    fact = f"{other} would be {gain:.2f} points better"
    if draft.is_pinned(line):
        return f"{fact}, but you have pinned {line.pick}."
    if draft.advice and draft.advice.for_points:
        return f"{fact}, but {line.pick} wins the pool more often."
    return f"{fact}, but the rules do not allow it beside your other picks." if draft.advice else f"{fact}."


def reasons(draft: Draft, rows: Sequence[ValuedLine], progress: Progress) -> Iterator[tuple[int, str]]:
    """By row."""
    for number, (line, value) in enumerate(rows):
        progress("Weighing", number / len(rows))
        if reason := why_not_the_best(draft, line, value):
            yield number, reason


def draft_sentences(draft: Draft, unsaved: bool) -> list[str]:
    """What to do next."""
    contest = draft.picker.contest
    due = due_keys(contest, draft.picks)
    empty = [line.title for line, _ in draft.summary.rows if line.item is None and line.form_field.key in due]
    if any(line.form_field.key is DRAWN and line.item is None for line, _ in draft.summary.rows):
        return ["The teams are drawn, not picked. In a pool, press W to draw them."]
    if unsaved:
        aim = "the best chance to win" if contest.objective == "win" else "the most expected points"
        return [f"This entry has {aim}. Ctrl+S or any change stores it."]
    if set(empty) - {answer.title for answer in contest.answers if not answer.is_modelled}:
        return [f"Due, and still empty: {len(empty)}. Press Enter on one, or o to optimise."]
    return [f"Yours to choose, since nothing forecasts it: {', '.join(empty)}."] if empty else []


def replaced_sentence(before: Draft, after: Draft) -> str:
    gone = sum(
        line.item not in (None, *line.form_field.items(after.picks.get(line.form_field.key)))
        for line, _ in before.summary.rows
    )
    if not gone:
        return "None of your picks was replaced."
    return f"It replaced {counted(gone, 'pick')}. Press u to take that back, and p to pin a pick that should stay."
