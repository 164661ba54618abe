"""The legal entry with the most expected points."""

from typing import NamedTuple

from poolcast.contest.contest import Contest
from poolcast.contest.entry_bracket import BRACKET_KINDS
from poolcast.contest.expected_points import ExpectedPoints
from poolcast.contest.picks import Entry, Picks
from poolcast.files.errors import InputError
from poolcast.optimiser.best_bracket import best_bracket
from poolcast.optimiser.single_picks import best_pick, best_within_limits


class Optimum(NamedTuple):
    picks: Picks
    exact: bool
    """Proven best on the simulated worlds, not just the best that a search found."""


def closed_picks(contest: Contest, own: Picks) -> Picks:
    form = {form_field.key: form_field for form_field in contest.form(own)}
    return {
        key: pick
        for key, pick in own.items()
        if (form_field := form.get(key) or contest.form_field(key)) and not form_field.is_open
    }


def best_entry(expectation: ExpectedPoints, own: Picks, pins: Picks) -> Optimum:
    """Fills what is open. Of `own`, closed picks stay, and so do answers that nothing can advise on."""
    contest = expectation.contest
    picks, exact = closed_picks(contest, own), True
    for key, pick in pins.items():
        if (
            (form_field := contest.form_field(key))
            and not form_field.is_open
            and not set(form_field.items(pick)) <= set(form_field.items(own.get(key)))
        ):
            raise InputError(
                f"{form_field.title or contest.context.teams_text(key)} has closed, so it cannot be pinned."
            )
    pins = {key: pick for key, pick in pins.items() if key not in picks}
    if any(form_field.is_open and form_field.key.kind in BRACKET_KINDS for form_field in contest.form(picks)):
        chosen, exact = best_bracket(expectation, picks | pins)
        picks = {
            key: pick
            for key, pick in chosen.items()
            if (form_field := contest.form_field(key)) and form_field.is_open
        } | picks
    for question in sorted(contest.questions, key=lambda question: question.reads_entry):
        form_fields = [
            form_field
            for form_field in question.form_fields(picks)
            if form_field.is_open and form_field.key not in picks
        ]
        if form_fields and question.limits():
            picks |= best_within_limits(expectation, question, form_fields, pins)
            continue
        for form_field in form_fields:
            pick = best_pick(
                expectation, form_field, pins.get(form_field.key), picks if question.reads_entry else None
            )
            if (pick := own.get(form_field.key) if pick is None else pick) is not None:
                picks[form_field.key] = pick
        exact &= not (question.reads_entry and contest.bracket.from_scores)
    if contest.context.late:
        picks = _without_hindsight(expectation, picks)
    return Optimum(picks, exact)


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
