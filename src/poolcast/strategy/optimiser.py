"""The legal entry with the most expected points."""

from typing import NamedTuple

from poolcast.contest.appraiser import Appraiser
from poolcast.contest.bracket import BRACKET_KINDS
from poolcast.contest.contest import Contest
from poolcast.contest.picks import Entry, Picks
from poolcast.files.errors import InputError
from poolcast.strategy.best_bracket import best_bracket
from poolcast.strategy.single_picks import best_pick, best_within_limits


class Optimum(NamedTuple):
    picks: Picks
    exact: bool
    """Proven best on the simulated worlds, not just the best that a search found."""


def closed_picks(contest: Contest, own: Picks) -> Picks:
    form = {blank.key: blank for blank in contest.form(own)}
    return {
        key: pick
        for key, pick in own.items()
        if (blank := form.get(key) or contest.blank(key)) and not blank.is_open
    }


def best_entry(appraiser: Appraiser, own: Picks, pins: Picks) -> Optimum:
    """Fills what is open. Of `own`, closed picks stay, and so do answers that nothing can advise on."""
    contest = appraiser.contest
    picks, exact = closed_picks(contest, own), True
    for key, pick in pins.items():
        if (
            (blank := contest.blank(key))
            and not blank.is_open
            and not set(blank.items(pick)) <= set(blank.items(own.get(key)))
        ):
            raise InputError(
                f"{blank.title or contest.context.teams_text(key)} has closed, so it cannot be pinned."
            )
    pins = {key: pick for key, pick in pins.items() if key not in picks}
    if any(blank.is_open and blank.key.kind in BRACKET_KINDS for blank in contest.form(picks)):
        chosen, exact = best_bracket(appraiser, picks | pins)
        picks = {
            key: pick for key, pick in chosen.items() if (blank := contest.blank(key)) and blank.is_open
        } | picks
    for question in sorted(contest.questions, key=lambda question: question.reads_entry):
        blanks = [blank for blank in question.blanks(picks) if blank.is_open and blank.key not in picks]
        if blanks and question.limits():
            picks |= best_within_limits(appraiser, question, blanks, pins)
            continue
        for blank in blanks:
            pick = best_pick(appraiser, blank, pins.get(blank.key), picks if question.reads_entry else None)
            if (pick := own.get(blank.key) if pick is None else pick) is not None:
                picks[blank.key] = pick
        exact &= not (question.reads_entry and contest.bracket.from_scores)
    if contest.context.late:
        picks = _without_hindsight(appraiser, picks)
    return Optimum(picks, exact)


def _without_hindsight(appraiser: Appraiser, picks: Picks) -> Picks:
    contest, entry = appraiser.contest, Entry("", picks)
    return {
        key: pick
        for key, pick in picks.items()
        if any(
            len(stake.bet.fact.possible(contest.actual)) > 1
            for stake in contest.stakes_of(key, entry, appraiser.crowd)
        )
    }
