"""The user's entry while it is being filled in. Every step gives a new draft, so any step can be undone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from poolcast.contest.codecs import TeamCodec
from poolcast.contest.notation import Line, Notation
from poolcast.contest.picks import Entry, Pick, Picks
from poolcast.files.errors import InputError
from poolcast.forecast.progress import Progress, silently
from poolcast.pool.entering import save_my_entry
from poolcast.pool.picking import Choice, Picker
from poolcast.pool.workspace import Workspace
from poolcast.strategy.appraisal import Appraisal
from poolcast.strategy.editing import Editor
from poolcast.strategy.optimiser import closed_picks


@dataclass(frozen=True)
class Draft:
    picker: Picker
    appraisal: Appraisal
    pins: Picks
    choice: Choice | None = None
    """What the optimiser said, until a pick is changed."""

    @classmethod
    def opened(cls, workspace: Workspace, progress: Progress = silently) -> "Draft":
        """The user's entry or, without one, the one with the most expected points."""
        picker = Picker(workspace)
        if workspace.my_entry:
            return cls(picker, picker.appraise(picker.own), workspace.pins)
        choice = picker.choose("points", workspace.pins, progress)
        return cls(picker, choice.appraisal, workspace.pins, choice)

    @property
    def picks(self) -> Picks:
        return self.appraisal.entry.picks

    def optimised(self, objective: str, progress: Progress = silently) -> "Draft":
        choice = self.picker.choose(objective, self.pins, progress, own=self.picks)
        return replace(self, appraisal=choice.appraisal, choice=choice)

    def typed(self, line: Line, text: str) -> Pick:
        """What the user means by `text` in a row."""
        blank = line.blank
        sides = (
            (blank.key.first, blank.key.second)[:: -1 if line.turned else 1] if blank.key.is_match else None
        )
        if blank.key.kind == "score" and len(text) == 2 and text.isdecimal():
            text = "-".join(text)
        item = blank.codec.parse(text, sides)  # type: ignore[arg-type]
        if isinstance(blank.codec, TeamCodec) and item not in blank.options:
            raise InputError(f"{blank.codec.text(item)} cannot be picked here.")
        return blank.codec.turned(item) if line.turned else item

    def changed(self, line: Line, item: Pick) -> "Draft":
        """With one pick changed, and whatever has to follow. A pin that no longer holds is dropped."""
        contest = self.picker.contest
        picks = Editor(contest).change(self.picks, line.blank.key, item, line.item)
        if any(picks.get(key) != pick for key, pick in closed_picks(contest, self.picks).items()):
            raise InputError("That would change a pick that has closed.")
        self.picker.refuse_breaches(self.picker.entry(picks), self.picks, "That breaks a rule.", "")
        appraisal = self.picker.appraise(picks)
        lines = [own for own, _ in appraisal.rows if self.is_pinned(own)]
        return Draft(self.picker, appraisal, _pins_of(lines))

    def gain(self, line: Line, item: Pick) -> float:
        """What a change would add to the expected score."""
        contest, appraiser = self.picker.contest, self.picker.reporting
        changed = self.picker.entry(Editor(contest).change(self.picks, line.blank.key, item, line.item))
        return contest.sign * (appraiser.worth(changed) - appraiser.worth(self.appraisal.entry))

    def cleared(self) -> "Draft":
        """With every open pick taken out."""
        return Draft(self.picker, self.picker.appraise(closed_picks(self.picker.contest, self.picks)), {})

    def is_pinned(self, line: Line) -> bool:
        return line.item in line.blank.items(self.pins.get(line.blank.key))

    def with_pin_toggled(self, line: Line) -> "Draft":
        if line.item is None or not line.blank.is_open:
            raise InputError("Only a pick that is made and still open can be pinned.")
        return replace(
            self,
            pins=_pins_of([own for own, _ in self.appraisal.rows if self.is_pinned(own) != (own == line)]),
        )

    def _pin_texts(self) -> list[str]:
        lines = Notation(self.picker.contest).lines(Entry("", self.pins))
        return [f"{line.question}={line.pick}" for line in lines]

    def adopted_by(self, workspace: Workspace) -> Workspace:
        return workspace.with_my_entry(self.picks, self._pin_texts())

    def store(self) -> None:
        workspace, pins = self.picker.workspace, self._pin_texts()
        save_my_entry(workspace, self.picks)
        if workspace.folder and workspace.folder.settings().pins != pins:
            workspace.folder.change_settings("a change of pins", lambda _: {"pins": pins})


def _pins_of(lines: Sequence[Line]) -> Picks:
    pins: Picks = {}
    for blank, item, *_ in lines:
        pins[blank.key] = (*pins.get(blank.key, ()), item) if blank.count else item
    return pins
