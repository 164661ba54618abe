"""Advice for all the entries of one owner, which should not all win or lose together."""

from dataclasses import dataclass, replace

from poolcast.contest.picks import Entry, Picks
from poolcast.field.due import due_fields
from poolcast.field.field import Field
from poolcast.field.prospects import Prospects
from poolcast.forecast.progress import Progress, silently
from poolcast.strategy.picker import Picker


@dataclass(frozen=True)
class JointAdvice:
    field: Field
    """With the advised entries."""
    prospects: Prospects
    baseline: Prospects
    """If each entry simply went for the most points."""

    @property
    def entries(self) -> list[Entry]:
        return [self.field.known[number].entry for number in self.field.mine]

    @property
    def due(self) -> dict[str, Picks]:
        """By entry, the picks to hand in now."""
        return {
            entry.name: {
                form_field.key: entry.picks[form_field.key]
                for form_field in due_fields(self.field.contest, entry.picks)
                if form_field.key in entry.picks
            }
            for entry in self.entries
        }


def choose_together(field: Field, objective: str, pins: Picks, progress: Progress = silently) -> JointAdvice:
    """All start with the most points. Then each in turn seeks what adds most to the others, the user's own last.

    The `pins` hold for the user's own entry.
    """
    stored = {number: field.known[number].entry for number in field.mine}
    in_turn = sorted(stored, key=lambda number: number == field.me)

    def advised(so_far: Field, number: int, aim: str) -> Field:
        picker = Picker(replace(so_far, my_name=stored[number].name))
        advice = picker.choose(aim, pins if number == field.me else {}, progress, held=stored[number].picks)
        known = list(so_far.known)
        known[number] = replace(known[number], entry=advice.summary.entry)
        return replace(so_far, known=known)

    for_points = field
    for number in in_turn:
        for_points = advised(for_points, number, "points")
    chosen = for_points
    for number in in_turn:
        chosen = advised(chosen, number, objective)
    return JointAdvice(chosen, _prospects(chosen, progress), _prospects(for_points, progress))


def _prospects(field: Field, progress: Progress) -> Prospects:
    picker = Picker(field)
    return picker.prospects(picker.entry(picker.my_picks), progress)
