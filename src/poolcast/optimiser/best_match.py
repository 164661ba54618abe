"""The picks on one match, chosen together, since a score can settle the outcome and who goes through."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from poolcast.contest.expected_points import ExpectedPoints
from poolcast.contest.keys import MatchKey, OutcomeKey, ScoreKey
from poolcast.contest.picks import Entry, FormField, Limit, Picks, Seats
from poolcast.files.errors import InputError
from poolcast.formats.structure import Pairing
from poolcast.optimiser.programme import NO_LEGAL_ENTRY, Programme, Sum, total
from poolcast.optimiser.single_picks import Holding, add_limits, ranked_items


class MatchPlan(NamedTuple):
    worth: float
    picks: Picks


def match_plans(
    expectation: ExpectedPoints, form_fields: Sequence[FormField], fixed: Picks, seats: Seats | None = None
) -> list[MatchPlan]:
    """For each score (or else outcome) that fits the `fixed` picks: the best of the rest. Best first."""
    lead, *followers = sorted(
        form_fields,
        key=lambda field: (not isinstance(field.key, ScoreKey), not isinstance(field.key, OutcomeKey)),
    )
    if lead.key in fixed:
        leads = [(expectation.worth_of({lead.key: fixed[lead.key]}, seats), fixed[lead.key])]
    else:
        leads = ranked_items(expectation, lead, seats=seats)
    if not followers:
        return [MatchPlan(worth, {lead.key: item}) for worth, item in leads]
    plans = []
    for _, item in leads:
        picks: Picks = {lead.key: item}
        implied = expectation.contest.implied(picks)
        if lead.key not in fixed and any(fixed.get(key, pick) != pick for key, pick in implied.items()):
            continue
        for form_field in followers:
            key = form_field.key
            if key in fixed or key in implied:
                picks[key] = fixed.get(key, implied.get(key))
            elif ranked := ranked_items(expectation, form_field, picks, seats):
                _, picks[key] = ranked[0]
        plans.append(MatchPlan(expectation.worth(Entry("", picks, seats or {})), picks))
    if not plans:
        raise InputError(*NO_LEGAL_ENTRY)
    return sorted(plans, key=lambda plan: -round(plan.worth, 9))


def best_matches(expectation: ExpectedPoints, made: Picks, pins: Picks) -> tuple[Picks, bool]:
    """The open picks on matches that are not yet `made`, and whether a limit kept any from its best."""
    contest = expectation.contest
    by_match: dict[Pairing, list[FormField]] = defaultdict(list)
    for form_field in contest.form(made):
        if isinstance(form_field.key, MatchKey) and (form_field.is_open or form_field.key in made):
            by_match[form_field.key.match].append(form_field)
    fixed = pins | made
    choices = [
        match_plans(expectation, form_fields, fixed)
        for form_fields in by_match.values()
        if any(form_field.key not in made for form_field in form_fields)
    ]
    picks = {key: pick for plans in choices for key, pick in plans[0].picks.items()}
    entry = Entry("", made | picks)
    limits = [
        limit
        for question in contest.questions
        if any(question.breaches(entry))
        for limit in question.limits()
    ]
    if not (limits and choices):
        return picks, False
    return _within_limits(choices, limits, made), True


def _within_limits(choices: Sequence[Sequence[MatchPlan]], limits: Sequence[Limit], made: Picks) -> Picks:
    programme = Programme()
    options: list[tuple[MatchPlan, Sum]] = []
    holding: Holding = defaultdict(dict)
    for plans in choices:
        of_match = [(plan, programme.choice(plan.worth)) for plan in plans]
        programme.exactly(total(chosen for _, chosen in of_match), 1)
        for plan, chosen in of_match:
            for key, pick in plan.picks.items():
                if key not in made:
                    holding[key, pick] |= chosen
        options += of_match
    add_limits(programme, limits, holding, made)
    programme.solve()
    return {
        key: pick for plan, chosen in options if programme.holds(chosen) for key, pick in plan.picks.items()
    }
