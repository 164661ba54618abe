"""The user's week: what is due and what to pick, how the last round went, and where that leaves them."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from poolcast.contest.clock import Closing
from poolcast.contest.keys import JokerKey, MatchKey, OutcomeKey, ScoreKey
from poolcast.contest.notation import Line, Notation
from poolcast.contest.picks import Entry, Picks
from poolcast.contest.questions.base import points_text
from poolcast.field.due import due_fields
from poolcast.field.standings import Earned, Standings
from poolcast.files.wording import counted
from poolcast.forecast.progress import Progress, silently
from poolcast.optimiser.entry_summary import PickValue
from poolcast.strategy.alternatives import Alternative, Weigher
from poolcast.strategy.picker import Advice, Picker
from poolcast.views.grid import Column, Grid, chance_text, precise_chance_text
from poolcast.views.leaderboard import place_among, points_so_far, stale_notes
from poolcast.views.lines import JOKER, line_title
from poolcast.views.reasons import advice_reasons, alternative_reason, field_notes, position_sentence
from poolcast.views.times import closing_text


class Due(NamedTuple):
    line: Line
    """With the advised pick."""
    value: PickValue
    has_joker: bool

    @property
    def closes(self) -> Closing:
        return self.line.form_field.closes

    @property
    def title(self) -> str:
        """A match goes without its round, which heads the list."""
        return self.line.title if isinstance(self.line.form_field.key, MatchKey) else line_title(self.line)


class LastRound(NamedTuple):
    title: str
    picks: list[Earned]
    bonus: float

    @property
    def points(self) -> float:
        return round(sum(pick.points for pick in self.picks) + self.bonus, 2)


@dataclass(frozen=True, eq=False)
class Today:
    """Only the picks are worked out at once. The chances take longer, and wait until they are asked for."""

    picker: Picker
    advice: Advice

    @staticmethod
    def advised(picker: Picker, objective: str, pins: Picks, progress: Progress = silently) -> "Today":
        return Today(picker, picker.choose(objective, pins, progress))

    @property
    def entry(self) -> Entry:
        return self.advice.summary.entry

    @cached_property
    def due(self) -> list[Due]:
        """In the order in which they close, as sites list them."""
        if self.picker.field.is_decided_early:
            return []
        picks = self.entry.picks
        turn = {
            form_field.key: number for number, form_field in enumerate(due_fields(self.picker.contest, picks))
        }
        jokers = {match for key in turn if isinstance(key, JokerKey) for match in key.pick_in(picks) or ()}
        rows = [(line, value) for line, value in self.advice.summary.rows if line.form_field.key in turn]
        return [
            Due(
                line,
                value,
                isinstance(key := line.form_field.key, ScoreKey | OutcomeKey) and key.match in jokers,
            )
            for line, value in sorted(rows, key=lambda row: turn[row[0].form_field.key])
        ]

    @property
    def title(self) -> str:
        """Of the round that is due."""
        matches = (due.line.form_field for due in self.due if isinstance(due.line.form_field.key, MatchKey))
        sections = list(dict.fromkeys(form_field.section for form_field in matches))
        return sections[0] if len(sections) == 1 else "Due next" if self.due else "Nothing is due"

    @property
    def due_picks(self) -> Picks:
        """To store."""
        keys = (due.line.form_field.key for due in self.due)
        return {key: self.entry.picks[key] for key in keys if key in self.entry.picks}

    def text_to_copy(self) -> str:
        return "".join(
            f"{due.title}: {due.line.pick}{' (joker)' if due.has_joker else ''}\n"
            for due in self.due
            if due.line.pick and not isinstance(due.line.form_field.key, JokerKey)
        )

    @cached_property
    def standings(self) -> Standings:
        return self.picker.standings

    @property
    def me(self) -> int:
        """The user's number among the contestants. A picker's field always has them."""
        assert self.picker.field.me is not None
        return self.picker.field.me

    @property
    def movement(self) -> int:
        return int(self.standings.movement[self.me])

    @cached_property
    def last_round(self) -> LastRound | None:
        """The user's picks in the round of the latest result, if there are any."""
        contest = self.picker.contest
        played = [fixture for fixture in contest.tournament.fixtures if fixture.result]
        if not played:
            return None
        name = max(reversed(played), key=lambda fixture: str(fixture.date or "")).round
        picks = {
            key: pick
            for key, pick in self.picker.my_picks.items()
            if (form_field := contest.form_field(key)) and form_field.round == name
        }
        lines = Notation(contest).lines(Entry("", picks))
        title = next(
            (line.form_field.title if contest.game else line.form_field.section for line in lines), ""
        )
        mine = Entry(self.entry.name, self.picker.my_picks)
        earned = [pick for pick in self.standings.earned(mine) if pick.line.form_field.key in picks]
        bonus = self.standings.round_bonuses(mine).get(name, 0)
        return LastRound(title, earned, bonus) if earned else None

    @cached_property
    def win_chance(self) -> float:
        """With the advised picks."""
        return self.picker.win_chance(self.advice.prospects or self.picker.prospects(self.entry))

    @cached_property
    def _weigher(self) -> Weigher:
        return Weigher(self.picker, self.entry, self.win_chance)

    def alternatives(self, due: Due) -> list[tuple[Alternative, str]]:
        """The advised pick first, each with a sentence of why."""
        options = (
            self._weigher.alternatives(due.line, due.value.expected) if due.value.chance is not None else []
        )
        return [(option, alternative_reason(option, options, self.picker)) for option in options]

    def reasons(self) -> list[str]:
        """Empty where the advice is simply for the most points."""
        return advice_reasons(self.picker, self.advice)

    def sentences(self) -> list[str]:
        """Where the user stands."""
        me, texts = self.me, []
        fate = self.picker.contest.fate(self.picker.my_picks)
        if fate and (fate.is_out or self.picker.field.is_decided_early):
            return []
        if fate:
            texts.append(f"{fate.text}.")
        elif last := self.last_round:
            texts.append(
                f"{last.title}: you have {points_text(last.points)} from {counted(len(last.picks), 'pick')}."
            )
        if stale := stale_notes(self.standings):
            texts += stale
        elif not fate and (place := place_among(self.standings, me)):
            points = points_so_far(self.standings, me)
            texts.append(f"{place}, with {points}. {position_sentence(self.picker)}".strip())
        if self.picker.contest.tournament.finished:
            return texts
        if fault := self.picker.field.unaccounted:
            return [*texts, str(fault)]
        rivals = counted(self.picker.field.rivals, "rival")
        return [*texts, f"With these picks, {chance_text(self.win_chance)} to win against {rivals}."]


def due_file_grid(today: Today) -> Grid:
    """As an entry file has them."""
    rows = [(due.line.question, due.line.pick, str(due.closes)) for due in today.due]
    return Grid(today.title, [Column("question"), Column("pick"), Column("closes")], rows)


def advice_grid(today: Today, with_alternatives: bool) -> Grid:
    """For a person to read."""
    rows: list[tuple[object, ...]] = []
    for due in today.due:
        line, pick = due.line, due.line.pick or "(your choice)"
        lead = closing_text(due.closes), due.title, f"{pick} {JOKER}" if due.has_joker else pick
        if not (options := today.alternatives(due) if with_alternatives else []):
            rows.append((*lead, due.value.expected if due.value.can_earn else None, None, ""))
        for number, (option, why) in enumerate(options):
            start = ("", "", f"or {line.text_of(option.item)}") if number else lead
            rows.append((*start, option.expected, precise_chance_text(option.win_chance), why))
    columns = [
        Column("closes", "Closes"),
        Column("about", "About"),
        Column("pick", "Pick"),
        Column("expected_points", "Points", "hundredths"),
        Column("win_chance", "To win"),
        Column("why", "Why"),
    ]
    notes = [*today.sentences(), *today.reasons(), *today.advice.notes, *field_notes(today.picker.field)]
    return Grid(today.title, columns, rows, notes)
