"""What else the user could pick, and what each would do to the chance of winning."""

from functools import cached_property
from typing import NamedTuple

from poolcast.contest.keys import MatchKey
from poolcast.contest.notation import Line
from poolcast.contest.picks import Entry, Pick
from poolcast.optimiser.editing import Editor
from poolcast.optimiser.entry_summary import alternatives
from poolcast.strategy.picker import Picker
from poolcast.strategy.trials import Trials
from poolcast.strategy.winning import best_by_outcome

_OTHERS = 2


class Alternative(NamedTuple):
    item: Pick
    expected: float
    """By itself, as its row would show it."""
    more_points: float
    """What the whole entry would gain by it, with a joker on it and the picks that follow from it."""
    win_chance: float
    rivals_share: float


class Weigher:
    """Each chance is the entry's own, plus what the one change makes of it on the same worlds."""

    def __init__(self, picker: Picker, entry: Entry, win_chance: float) -> None:
        self.picker = picker
        self.entry = entry
        self._win_chance = win_chance
        self._editor = Editor(picker.contest, replan_around={})

    @cached_property
    def _trials(self) -> Trials:
        return self.picker.trials(self.entry)

    @cached_property
    def _worth(self) -> float:
        return self.picker.reporting.worth(self.entry)

    def _alternative(self, line: Line, expected: float, item: Pick) -> Alternative:
        picker = self.picker
        share = picker.pools().share_with(line.form_field, item)
        if item == line.item:
            return Alternative(item, expected, 0, self._win_chance, share)
        picks = self._editor.change(self.entry.picks, line.form_field.key, item, line.item)
        more_points = picker.contest.sign * (picker.reporting.worth(picker.entry(picks)) - self._worth)
        start = self._trials.start
        win_chance = self._win_chance + self._trials.tried(start, picks).value - start.value
        return Alternative(item, expected, more_points, min(max(win_chance, 0), 1), share)

    def alternatives(self, line: Line, expected: float) -> list[Alternative]:
        """The row's own pick first; then, for a match, the best pick for each other way that it can end."""
        key = line.form_field.key
        values = alternatives(self.picker.reporting, self.entry, line)
        items = [value.item for value in values]
        if line.item not in items:
            return []
        others = best_by_outcome(key, items) if isinstance(key, MatchKey) else items[: _OTHERS + 1]
        alone = {value.item: value.expected for value in values} | {line.item: expected}
        return [self._alternative(line, alone[item], item) for item in dict.fromkeys([line.item, *others])]
