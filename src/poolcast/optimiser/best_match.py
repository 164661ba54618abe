"""The picks on one match, chosen together, since a score can settle the outcome and who goes through."""

from collections.abc import Sequence
from typing import NamedTuple

from poolcast.contest.expected_points import ExpectedPoints
from poolcast.contest.keys import OutcomeKey, ScoreKey
from poolcast.contest.picks import Entry, FormField, Picks
from poolcast.files.errors import InputError
from poolcast.optimiser.single_picks import ranked_items


class MatchPlan(NamedTuple):
    worth: float
    picks: Picks


def match_plans(
    expectation: ExpectedPoints, form_fields: Sequence[FormField], fixed: Picks
) -> list[MatchPlan]:
    """For each score (or else outcome) that fits the `fixed` picks: the best of the rest. Best first."""
    lead, *followers = sorted(
        form_fields,
        key=lambda field: (not isinstance(field.key, ScoreKey), not isinstance(field.key, OutcomeKey)),
    )
    if lead.key in fixed:
        leads = [(expectation.worth_of({lead.key: fixed[lead.key]}), fixed[lead.key])]
    else:
        leads = ranked_items(expectation, lead)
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
            elif ranked := ranked_items(expectation, form_field, picks):
                _, picks[key] = ranked[0]
        plans.append(MatchPlan(expectation.worth(Entry("", picks, {})), picks))
    if not plans:
        raise InputError("No legal entry holds all the pinned picks.", "Remove a pin.")
    return sorted(plans, key=lambda plan: -round(plan.worth, 9))
