"""The legal entry with the most expected points."""

from collections import defaultdict
from typing import NamedTuple

from poolcast.contest.contest import Contest
from poolcast.contest.expected_points import ExpectedPoints
from poolcast.contest.keys import BracketKey, MatchKey
from poolcast.contest.notation import Notation
from poolcast.contest.picks import Entry, FormField, Picks
from poolcast.files.errors import InputError
from poolcast.formats.structure import Pairing
from poolcast.optimiser.best_bracket import best_bracket
from poolcast.optimiser.best_match import match_plans
from poolcast.optimiser.single_picks import best_pick, best_within_limits


class Optimum(NamedTuple):
    picks: Picks
    exact: bool
    """Proven best on the simulated worlds, not just the best that a search found."""


def closed_picks(contest: Contest, picks: Picks) -> Picks:
    """The picks that can no longer change. Of a field that takes several, the items that cannot."""
    form = {form_field.key: form_field for form_field in contest.form(picks)}
    closed: Picks = {}
    for key, pick in picks.items():
        if not (form_field := form.get(key) or contest.form_field(key)):
            continue
        if not form_field.is_open:
            closed[key] = pick
        elif form_field.count and (
            spent := tuple(item for item in pick if not contest.clock.is_open(contest.closing(key, item)))
        ):
            closed[key] = spent
    return closed


def best_entry(expectation: ExpectedPoints, mine: Picks, pins: Picks) -> Optimum:
    """Fills what is open. Of `mine`, closed picks stay, and so do answers that nothing can advise on."""
    contest = expectation.contest
    _refuse_closed_pins(contest, mine, pins)
    picks = closed_picks(contest, mine)
    pins = dict(pins)
    for form_field in contest.form(picks):
        if form_field.is_open and form_field.key in picks:  # Some of its items are spent.
            spent = picks.pop(form_field.key)
            pins[form_field.key] = tuple(dict.fromkeys((*spent, *pins.get(form_field.key, ()))))
    pins = {key: pick for key, pick in pins.items() if key not in picks}
    exact = True
    if any(field.is_open and isinstance(field.key, BracketKey) for field in contest.form(picks)):
        chosen, exact = best_bracket(expectation, picks | pins)
        still_open = {form_field.key for form_field in contest.form(chosen | picks) if form_field.is_open}
        picks = {key: pick for key, pick in chosen.items() if key in still_open} | picks
    picks |= _best_matches(expectation, picks, pins)
    for question in sorted(contest.questions, key=lambda question: question.reads_entry):
        empty = [field for field in question.form_fields(picks) if field.is_open and field.key not in picks]
        if empty and question.limits():
            picks |= best_within_limits(expectation, empty, question.limits(), pins | picks)
            continue
        for form_field in empty:
            key = form_field.key
            pick = best_pick(expectation, form_field, pins.get(key), picks if question.reads_entry else None)
            if (pick := mine.get(key) if pick is None else pick) is not None:
                picks[key] = pick
        if question.reads_entry and contest.tables.from_scores:
            exact = False
    return Optimum(_without_hindsight(expectation, picks) if contest.clock.late else picks, exact)


def _refuse_closed_pins(contest: Contest, mine: Picks, pins: Picks) -> None:
    for key, pick in pins.items():
        form_field = contest.form_field(key)
        if not form_field or form_field.is_open:
            continue
        if not set(form_field.items(pick)) <= set(form_field.items(mine.get(key))):
            raise InputError(f"{Notation(contest).title(form_field)} has closed, so it cannot be pinned.")


def _best_matches(expectation: ExpectedPoints, picks: Picks, pins: Picks) -> Picks:
    by_match: dict[Pairing, list[FormField]] = defaultdict(list)
    for form_field in expectation.contest.form(picks):
        if isinstance(form_field.key, MatchKey) and (form_field.is_open or form_field.key in picks):
            by_match[form_field.key.match].append(form_field)
    fixed = pins | picks
    chosen: Picks = {}
    for form_fields in by_match.values():
        if any(form_field.key not in picks for form_field in form_fields):
            chosen |= match_plans(expectation, form_fields, fixed)[0].picks
    return chosen


def _without_hindsight(expectation: ExpectedPoints, picks: Picks) -> Picks:
    contest, entry = expectation.contest, Entry("", picks)
    return {
        key: pick
        for key, pick in picks.items()
        if any(
            len(pick_bet.bet.fact.possible(contest.actual)) > 1
            for pick_bet in contest.pick_bets_of(key, entry, expectation.crowd)
        )
    }
