"""Why a pick is advised, and what the chances assume, in words."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from poolcast.contest.keys import MatchKey, PlaceKey
from poolcast.contest.notation import Notation
from poolcast.field.due import due_fields
from poolcast.field.field import Field
from poolcast.files.wording import counted
from poolcast.strategy.alternatives import Alternative
from poolcast.strategy.picker import Advice, Picker
from poolcast.views.grid import chance_text

# Below this share of the chance to win, a gain is not worth urging.
_SLIGHT_GAIN = 0.02
_CHANGES_TOLD = 8
_SAME_POINTS, _SAME_CHANCE, _RARE = 0.005, 0.0005, 0.01


def field_notes(field: Field) -> list[str]:
    """Who is imagined, and whose picks are drawn."""
    notes = []
    if field.imagined:
        rivals = counted(field.imagined, "imagined rival")
        why = "declared but not imported" if field.declared_rivals else "since none are imported or declared"
        if field.unlisted_totals:
            why = "whom the leaderboard leaves out, with totals that fit it"
        notes.append(f"Chances count {rivals}, {why}.")
    tournament = field.contest.tournament
    if hidden := [
        person for person in field.known if person.banked and not person.banked.read.is_final(tournament)
    ]:
        notes.append(
            f"The hidden picks of {counted(len(hidden), 'person', 'people')} are drawn as people make them."
        )
    return notes


class _Lead(NamedTuple):
    points: float
    over: str


def _lead(picker: Picker) -> _Lead | None:
    """Over the best rival. None before anyone leads, or while some totals are out of date."""
    field = picker.field
    merit = picker.contest.sign * picker.expectations.board.points_now
    rivals = [number for number in range(len(field.known)) if number not in field.mine]
    if picker.contest.objective == "win":
        return None  # Survivors are level, whatever their points in mid-round.
    if not rivals or not np.ptp(merit) or picker.expectations.unknowns.behind_the_results:
        return None
    best = max(rivals, key=merit.__getitem__)
    return _Lead(round(float(merit[field.me] - merit[best]), 2), field.known[best].name)


def _position_text(picker: Picker) -> str:
    """Such as 'You are 9 behind Ana', or nothing."""
    if (lead := _lead(picker)) is None:
        return ""
    if not lead.points:
        return f"You are level with {lead.over}"
    return f"You are {abs(lead.points):g} {'ahead of' if lead.points > 0 else 'behind'} {lead.over}"


def position_sentence(picker: Picker) -> str:
    """A name such as 'Jo K.' brings its own full stop."""
    text = _position_text(picker)
    return text and f"{text.removesuffix('.')}."


def advice_reasons(picker: Picker, advice: Advice) -> list[str]:
    """Where the entry differs from the one with the most points, and why."""
    if not (advice.for_points and advice.prospects and advice.baseline):
        return []
    after, before = (f"{prospects.win_chance.mean:.1%}" for prospects in (advice.prospects, advice.baseline))
    changes = list(_changes(picker, advice))
    covers = sum(more_popular for _, more_popular in changes) > len(changes) / 2
    lead, position = _lead(picker), _position_text(picker)
    is_ahead = lead is not None and lead.points > 0
    gain = advice.prospects.win_chance.mean - advice.baseline.win_chance.mean
    if 0 <= gain < _SLIGHT_GAIN * advice.baseline.win_chance.mean:
        opening = "Other picks do slightly better"
    elif covers == is_ahead:
        plan = "it pays to cover the rivals' picks" if covers else "a risk is worth taking"
        opening = f"{position}, so {plan}" if position else plan.capitalize()
    else:
        opening = f"{position}, and other picks do better" if position else "Other picks do better"
    told = [f"{opening}: {after} to win, against {before}.", *(text for text, _ in changes[:_CHANGES_TOLD])]
    if len(changes) > _CHANGES_TOLD:
        told.append(f"And {counted(len(changes) - _CHANGES_TOLD, 'smaller change')}.")
    return told


def _changes(picker: Picker, advice: Advice) -> Iterator[tuple[str, bool]]:
    """The picks that changed, latest round first, each with whether more rivals take the new one."""
    assert advice.for_points
    before, after = advice.for_points.picks, advice.summary.entry.picks
    lines = {line.form_field.key: line for line in Notation(picker.contest).lines(advice.summary.entry)}
    if picker.contest.game:  # The later rounds only follow from the one that is due.
        lines = {due.key: lines[due.key] for due in due_fields(picker.contest, after) if due.key in lines}
    latest_first = reversed(lines)
    for key in sorted(latest_first, key=lambda key: isinstance(key, MatchKey)):
        line, form_field = lines[key], lines[key].form_field
        old, new = form_field.items(before.get(key)), form_field.items(after[key])
        title = f"{form_field.section}, {line.title}" if isinstance(key, PlaceKey) else line.title
        dropped, taken = [item for item in old if item not in new], [item for item in new if item not in old]
        for items in zip(dropped, taken, strict=False):
            was, now = map(line.text_of, items)
            old_share, new_share = (picker.pools().share_with(form_field, item) for item in items)
            shares = (
                f" ({old_share:.0%} of rivals take {was}, {new_share:.0%} {now})"
                if old_share or new_share
                else ""
            )
            yield f"{title}: {now} instead of {was}{shares}.", new_share > old_share


def alternative_reason(option: Alternative, among: list[Alternative], picker: Picker) -> str:
    """One sentence on a pick, beside the one of `among` with the most points."""
    safest = max(among, key=lambda each: picker.contest.sign * each.more_points)
    share = option.rivals_share
    taking = f"{chance_text(share)} of rivals take it" if share >= _RARE else "hardly any rival takes it"
    if option is safest:
        best = "is the safest" if picker.contest.objective == "win" else "earns the most points"
        return f"It {best}, and {taking}."
    cost, gain = abs(safest.more_points - option.more_points), option.win_chance - safest.win_chance
    reaches_other_picks = abs(cost - picker.contest.sign * (safest.expected - option.expected)) > _SAME_POINTS
    price = f"It costs {'the whole entry ' if reaches_other_picks else ''}{cost:.2f} points"
    if picker.contest.objective == "win":
        price = "It is riskier"
    if cost <= _SAME_POINTS:
        price = "It costs next to nothing"
    if gain > _SAME_CHANCE:
        if option.rivals_share <= safest.rivals_share:
            return f"{price}, but can set you apart: {taking}."
        is_behind = (lead := _lead(picker)) is not None and lead.points < 0
        return f"{price}, but {'wins more often' if is_behind else 'covers your rivals'}: {taking}."
    if gain < -_SAME_CHANCE:
        return f"{price}, and lowers your chance: {taking}."
    return f"{price}, and hardly moves your chance."
