"""The legal entry with the most expected points."""

from typing import NamedTuple

from poolcast.contest.contest import Contest
from poolcast.contest.expected_points import ExpectedPoints
from poolcast.contest.keys import CHAMPION, BracketKey
from poolcast.contest.notation import Notation
from poolcast.contest.picks import Entry, Picks
from poolcast.contest.questions.base import Question
from poolcast.contest.questions.elimination import Elimination
from poolcast.files.errors import InputError
from poolcast.optimiser.best_bracket import best_bracket
from poolcast.optimiser.best_match import best_matches
from poolcast.optimiser.joint_search import JointSearch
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
    in_bracket = [field for field in contest.form(picks) if isinstance(field.key, BracketKey)]
    is_only_champion = [field.key for field in in_bracket] == [CHAMPION] and not contest.predicted
    if any(field.is_open for field in in_bracket) and not is_only_champion:
        chosen, exact = best_bracket(expectation, picks | pins)
        still_open = {form_field.key for form_field in contest.form(chosen | picks) if form_field.is_open}
        picks = {key: pick for key, pick in chosen.items() if key in still_open} | picks
    on_matches, is_limited = best_matches(expectation, picks, pins)
    picks |= on_matches
    for question in contest.questions:
        if not question.reads_entry:
            picks |= _best_fields(expectation, question, picks, pins, mine)
    search = JointSearch(expectation, pins)
    joint = [keys for question in contest.questions for keys in question.joint_keys()]
    for keys in joint:
        picks = search.improved(picks, keys)
    last: Picks = {}
    for question in contest.questions:
        if question.reads_entry:
            last |= _best_fields(expectation, question, picks | last, pins, mine)
    picks |= last
    # Picks that were filled last might have been worth another choice among those that constrain each other.
    is_compromise = bool(last) and (is_limited or contest.tables.from_scores)
    is_guesswork = contest.reads_crowd and expectation.crowd.is_imagined
    exact = exact and not (joint or contest.game or is_compromise or is_guesswork)
    return Optimum(_without_hindsight(expectation, picks) if contest.clock.late else picks, exact)


def _best_fields(
    expectation: ExpectedPoints, question: Question, picks: Picks, pins: Picks, mine: Picks
) -> Picks:
    """For a question's fields that are open and still empty."""
    empty = [field for field in question.form_fields(picks) if field.is_open and field.key not in picks]
    if empty and isinstance(question, Elimination):
        return question.plan(pins | picks)
    if empty and question.limits():
        return best_within_limits(expectation, empty, question.limits(), pins | picks)
    chosen: Picks = {}
    for form_field in empty:
        key = form_field.key
        pick = best_pick(expectation, form_field, pins.get(key), picks if question.reads_entry else None)
        if pick is None and not form_field.is_optional:
            pick = mine.get(key)
        if pick is not None:
            chosen[key] = pick
    return chosen


def _refuse_closed_pins(contest: Contest, mine: Picks, pins: Picks) -> None:
    for key, pick in pins.items():
        form_field = contest.form_field(key)
        if form_field and not form_field.is_open and not form_field.includes(mine.get(key), pick):
            raise InputError(f"{Notation(contest).title(form_field)} has closed, so it cannot be pinned.")


def _without_hindsight(expectation: ExpectedPoints, picks: Picks) -> Picks:
    contest = expectation.contest
    entry = Entry("", picks)
    return {
        key: pick
        for key, pick in picks.items()
        if any(
            len(pick_bet.bet.fact.possible(contest.actual)) > 1
            for pick_bet in contest.pick_bets_of(key, entry, expectation.crowd)
        )
    }
