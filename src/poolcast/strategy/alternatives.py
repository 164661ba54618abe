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

    def win_chance_with(self, line: Line, item: Pick) -> float:
        if item == line.item:
            return self._win_chance
        start = self._trials.start
        picks = self._editor.change(self.entry.picks, line.form_field.key, item, line.item)
        return min(max(self._win_chance + self._trials.tried(start, picks).value - start.value, 0), 1)

    def alternatives(self, line: Line) -> list[Alternative]:
        """The row's own pick first; then, for a match, the best pick for each other way that it can end."""
        key = line.form_field.key
        expected = {
            value.item: value.expected for value in alternatives(self.picker.reporting, self.entry, line)
        }
        if line.item not in expected:
            return []
        others = (
            best_by_outcome(key, list(expected))
            if isinstance(key, MatchKey)
            else list(expected)[: _OTHERS + 1]
        )
        pools = self.picker.pools()
        return [
            Alternative(
                item,
                expected[item],
                self.win_chance_with(line, item),
                pools.share_with(line.form_field, item),
            )
            for item in dict.fromkeys([line.item, *others])
        ]
