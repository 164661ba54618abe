"""The user's entry while it is being filled in. Every step gives a new draft, so any step can be undone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from poolcast.actions.door.own_entry import Saved, save_my_entry
from poolcast.contest.codecs import TeamCodec
from poolcast.contest.keys import ScoreKey
from poolcast.contest.notation import Line, Notation
from poolcast.contest.picks import Entry, Pick, Picks
from poolcast.field.due import due_keys
from poolcast.field.kept_scores import scores_to_keep
from poolcast.files.errors import InputError
from poolcast.forecast.progress import Progress, silently
from poolcast.optimiser.best_entry import closed_picks
from poolcast.optimiser.editing import Editor
from poolcast.optimiser.entry_summary import EntrySummary
from poolcast.store.snapshot import Snapshot
from poolcast.strategy.picker import Advice, Picker


@dataclass(frozen=True)
class Draft:
    picker: Picker
    summary: EntrySummary
    pins: Picks
    advice: Advice | None = None
    """What the optimiser said, until a pick is changed."""

    @classmethod
    def opened(cls, snapshot: Snapshot, progress: Progress = silently) -> "Draft":
        """The user's entry or, without one, the advised one."""
        picker = snapshot.picker
        if snapshot.my_entry:
            return cls(picker, picker.summarise(picker.my_picks), snapshot.pins)
        advice = picker.choose(picker.contest.objective, snapshot.pins, progress)
        return cls(picker, advice.summary, snapshot.pins, advice)

    @classmethod
    def with_gaps_advised(cls, snapshot: Snapshot, progress: Progress = silently) -> "Draft":
        """The user's picks and, if any that is due is missing, advice around them."""
        picker = snapshot.picker
        contest, mine = picker.contest, picker.my_picks
        if mine and due_keys(contest, mine) <= mine.keys():
            return cls(picker, picker.summarise(mine), snapshot.pins)
        progress("Choosing", 0)
        closed = closed_picks(contest, mine)
        kept = snapshot.pins | {key: pick for key, pick in mine.items() if key not in closed}
        advised = picker.expectations.advised(mine, kept)
        return cls(picker, picker.summarise(advised), snapshot.pins)

    @property
    def picks(self) -> Picks:
        return self.summary.entry.picks

    def optimised(self, objective: str, progress: Progress = silently) -> "Draft":
        advice = self.picker.choose(objective, self.pins, progress, held=self.picks)
        return replace(self, summary=advice.summary, advice=advice)

    def typed(self, line: Line, text: str) -> Pick:
        """What the user means by `text` in a row."""
        form_field = line.form_field
        if isinstance(form_field.key, ScoreKey) and len(text) == 2 and text.isdecimal():
            text = "-".join(text)
        item = line.asked.read(text)
        if isinstance(form_field.codec, TeamCodec) and item not in form_field.options:
            raise InputError(f"{form_field.codec.text(item)} cannot be picked here.")
        return item

    def changed(self, line: Line, item: Pick) -> "Draft":
        """With one pick changed, and whatever has to follow. A pin that no longer holds is dropped."""
        contest = self.picker.contest
        picks = Editor(contest).change(self.picks, line.form_field.key, item, line.item)
        if any(picks.get(key) != pick for key, pick in closed_picks(contest, self.picks).items()):
            raise InputError("That would change a pick that has closed.")
        self.picker.refuse_breaches(self.picker.entry(picks), self.picks, "That breaks a rule.", "")
        summary = self.picker.summarise(picks)
        lines = [row for row, _ in summary.rows if self.is_pinned(row)]
        return Draft(self.picker, summary, _pins_of(lines))

    def gain(self, line: Line, item: Pick) -> float:
        """What a change would add to the expected score."""
        contest, expectation = self.picker.contest, self.picker.reporting
        changed = self.picker.entry(Editor(contest).change(self.picks, line.form_field.key, item, line.item))
        return contest.sign * (expectation.worth(changed) - expectation.worth(self.summary.entry))

    def cleared(self) -> "Draft":
        """With every open pick taken out."""
        return Draft(self.picker, self.picker.summarise(closed_picks(self.picker.contest, self.picks)), {})

    def is_pinned(self, line: Line) -> bool:
        return line.item in line.form_field.items(self.pins.get(line.form_field.key))

    def with_pin_toggled(self, line: Line) -> "Draft":
        is_made = line.item is not None and line.form_field.key in self.picker.contest.to_hand_in(self.picks)
        if not (is_made and line.form_field.is_open):
            raise InputError("Only a pick that is made and still open can be pinned.")
        return replace(
            self,
            pins=_pins_of([row for row, _ in self.summary.rows if self.is_pinned(row) != (row == line)]),
        )

    def _pin_texts(self) -> list[str]:
        lines = Notation(self.picker.contest).lines(Entry("", self.pins))
        return [f"{line.question}={line.pick}" for line in lines]

    def changes_a_pick_in(self, snapshot: Snapshot) -> bool:
        written = snapshot.written.get(snapshot.my_name, {})
        return any(self.picks.get(key, pick) != pick for key, pick in written.items())

    def adopted_by(self, snapshot: Snapshot) -> Snapshot:
        scores = scores_to_keep(self.picker.reporting, snapshot.my_entry, self.summary.entry)
        return snapshot.with_my_entry(self.picker.contest.to_hand_in(self.picks), self._pin_texts(), scores)

    def store(self, snapshot: Snapshot) -> Saved:
        """`snapshot` holds the entry as the user last saw it, so that only what they changed is written."""
        return save_my_entry(snapshot, self.picks, self._pin_texts(), self.picker.reporting)


def _pins_of(lines: Sequence[Line]) -> Picks:
    pins: Picks = {}
    for line in lines:
        key = line.form_field.key
        pins[key] = line.form_field.adding(line.item, to=pins.get(key))
    return pins
