"""An import: what the files hold, what the door makes of it, and writing it in one step."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from poolcast.actions.advancers import advancer_of, with_advancers_in_step
from poolcast.actions.door.admission import Admission
from poolcast.actions.door.names import Identified, NearName
from poolcast.actions.door.notes import AdmissionNotes
from poolcast.actions.door.offers import Offer, OrganiserSays
from poolcast.actions.played_matches import PlayedMatches
from poolcast.actions.sheet_totals import doubt_kept_totals
from poolcast.actions.unknown_days import require_known_by
from poolcast.contest.contest import Contest
from poolcast.exchange.importing.found import Author, Cell, Findings, Submission
from poolcast.exchange.importing.layout import Layout, LayoutChoices
from poolcast.exchange.importing.reading import read_sources
from poolcast.field.banked import Reading
from poolcast.field.spelling import Spelling
from poolcast.files.errors import Fault, InputError
from poolcast.files.text import tidy
from poolcast.files.wording import counted
from poolcast.now import today
from poolcast.store.folder import Change
from poolcast.store.options import MAX_RIVALS
from poolcast.store.people import edit_people, paid_text
from poolcast.store.points import bank_points
from poolcast.store.pool import Pool
from poolcast.store.snapshot import Snapshot
from poolcast.store.spec import DEFAULT_NAME, PEOPLE


@dataclass(frozen=True)
class ImportReplies:
    """All that the user has said about one import, by options or when asked."""

    layout: Layout = field(default_factory=Layout)
    spellings: Mapping[str, str] = field(default_factory=dict)
    """The team that each unknown name means."""
    says: OrganiserSays = field(default_factory=OrganiserSays)
    leave_out_bad_cells: bool = False
    declined: frozenset[str] = frozenset()
    """Questions that were put and got no answer that changes anything."""
    forget_layout: bool = False
    played: tuple[str, ...] = ()
    """The rounds and matches that a leaderboard holds, where the pool cannot tell."""
    nothing_else_played: bool = False
    shows_only_some: bool = False
    """Whether more people play than a leaderboard lists."""


class _Read(NamedTuple):
    findings: Findings
    choices: LayoutChoices


class Import:
    """Nothing is written before `commit`. A `str` among the sources is pasted text."""

    def __init__(self, snapshot: Snapshot, sources: Sequence[Path | str], replies: ImportReplies) -> None:
        snapshot.require_folder()
        self.day: date = snapshot.options.as_of or today()
        """The day of a leaderboard's totals."""
        self.replies = replies
        self._opened = snapshot
        self._sources = sources

    def answered(self, replies: ImportReplies) -> "Import":
        """The files are read again only if the replies change how they are read."""
        later = Import(self._opened, self._sources, replies)
        if replies.spellings == self.replies.spellings:
            later.snapshot = self.snapshot
            if (replies.layout, replies.forget_layout) == (self.replies.layout, self.replies.forget_layout):
                later._read = self._read
        return later

    def as_of(self, opened: Snapshot) -> "Import":
        """The same sources and replies, for the pool on another day."""
        return Import(opened, self._sources, self.replies)

    @property
    def has_points_before_kick_off(self) -> bool:
        """In a replay, such a leaderboard most likely belongs to a later day."""
        opened = self._opened
        return (
            any(self.findings.totals.values())
            and opened.whole.started
            and not opened.forecast.tournament.started
        )

    @cached_property
    def snapshot(self) -> Snapshot:
        """The pool today, knowing the new spellings: its own entries may need them."""
        opened = self._opened
        settings = replace(opened.settings, aliases={**opened.settings.aliases, **self._aliases})
        return Snapshot(Pool(opened.files, settings) if self._aliases else opened.pool, None)

    @property
    def contest(self) -> Contest:
        return self.snapshot.pool.contest_now

    @cached_property
    def _aliases(self) -> dict[str, str]:
        roster = self._opened.whole.roster
        aliases = {tidy(typed): roster.team(team) for typed, team in self.replies.spellings.items()}
        for typed, team in aliases.items():
            if roster.find(typed) not in (None, team):
                raise InputError(f"'{typed}' already means {roster.find(typed)}.")
        return aliases

    @property
    def _handed_in(self) -> datetime | None:
        when = self.replies.says.handed_in or self._opened.options.as_of
        return when if when is None or isinstance(when, datetime) else datetime.combine(when, time())

    @cached_property
    def _read(self) -> _Read:
        remembered = None if self.replies.forget_layout else self.snapshot.files.stored.layout
        choices = LayoutChoices(remembered, self.replies.layout, self.snapshot.names)
        findings = read_sources(
            self.contest, self._sources, choices, self._handed_in, self.snapshot.pool.written.picks
        )
        if choices.unused:
            cause = f"No column or heading is called '{choices.unused[0]}'."
            raise InputError(cause, "Give its heading or its letter, as --dry-run shows them.")
        if findings.kept_totals and not findings.doubts and not findings.totals:
            reading = Reading(self.day, frozenset([*self.played.ended_today, *self.played.in_doubt]))
            doubt_kept_totals(
                findings, self.snapshot.on(self._opened.options.as_of), reading, self._identified
            )
        return _Read(findings, choices)

    def _identified(self, names: Iterable[str]) -> Identified:
        known = map(self.snapshot.person, dict.fromkeys([self.snapshot.my_name, *self.snapshot.names]))
        return Identified(((name, "") for name in names), known, self.replies.says.same_as)

    @property
    def findings(self) -> Findings:
        return self._read.findings

    @cached_property
    def admission(self) -> Admission:
        offers = [
            Offer(submission.author.name, key, pick, submission.author.address, submission.author.stamp)
            for submission in self.findings.submissions
            for key, pick in submission.picks.items()
        ]
        admission = Admission(self.snapshot, offers, self.replies.says)
        mended = with_advancers_in_step(self.snapshot, admission, offers)
        return admission if mended is offers else Admission(self.snapshot, mended, self.replies.says)

    @cached_property
    def notes(self) -> AdmissionNotes:
        return AdmissionNotes(self.admission)

    def cell_of(self, offer: Offer) -> Cell:
        submissions = self._by_author[Author(offer.person, offer.address, offer.stamp)]
        if cell := next((one.cells[offer.key] for one in submissions if offer.key in one.cells), None):
            return cell
        return next(
            cell for one in submissions for key, cell in one.cells.items() if advancer_of(key) == offer.key
        )

    @cached_property
    def _by_author(self) -> dict[Author, list[Submission]]:
        return self.findings.by_author()

    @cached_property
    def _on_the_leaderboard(self) -> Identified:
        return self._identified(self.findings.totals)

    @cached_property
    def totals(self) -> dict[str, float]:
        """By contestant."""
        if self.findings.totals and self.contest.game:
            self.contest.game.require_telling_totals()
        if self.findings.totals and self._opened.options.as_of:
            require_known_by(self.snapshot, self.day)
        return {
            self._on_the_leaderboard.contestant(name): total for name, total in self.findings.totals.items()
        }

    @property
    def _ranks(self) -> dict[str, int]:
        """By contestant."""
        ranks, contestant = self.findings.ranks, self._on_the_leaderboard.contestant
        return {contestant(name): ranks[name] for name in self.findings.totals if name in ranks}

    @cached_property
    def played(self) -> PlayedMatches:
        return PlayedMatches(self.contest, self._opened.options.as_of, self.snapshot.files.totals)

    @cached_property
    def said_to_be_played(self) -> list[int]:
        self.played.require_telling(self.replies.played)
        return self.played.meant_by(self.replies.played)

    @property
    def perhaps_played(self) -> list[int]:
        """The matches to ask about. If the totals hold one unbeknown to the pool, it would count twice."""
        if self.replies.nothing_else_played or not any(self.findings.totals.values()):
            return []
        return [index for index in self.played.in_doubt if index not in self.said_to_be_played]

    @property
    def replaced_guess(self) -> int | None:
        """The declared number of rivals, if the first leaderboard that has the user on it shows fewer."""
        files = self.snapshot.files
        may_be_whole = not (self.findings.fewest_people or self.replies.shows_only_some)
        is_first_with_me = not files.totals and self.snapshot.my_name in self.totals
        guess = files.stored.rivals or 0
        return guess if may_be_whole and is_first_with_me and guess >= len(self.totals) else None

    @property
    def proven_rivals(self) -> int | None:
        """How many the leaderboard's ranks prove, if that is more than were declared."""
        snapshot = self.snapshot
        mine = snapshot.person(snapshot.my_name).held_by
        others_of_mine = sum(
            snapshot.person(name).held_by == mine for name in snapshot.names if name != snapshot.my_name
        )
        rivals = min(self.findings.fewest_people - snapshot.plays - others_of_mine, MAX_RIVALS)
        return rivals if rivals > (snapshot.files.stored.rivals or 0) else None

    @cached_property
    def near_names(self) -> list[NearName]:
        on_the_leaderboard = self._on_the_leaderboard.near_names() if self.findings.totals else ()
        return list(dict.fromkeys([*self.admission.near_names, *on_the_leaderboard]))

    @property
    def lacks_my_total(self) -> bool:
        """Whether the user plays, but is on the leaderboard under another name, or not at all."""
        snapshot = self.snapshot
        return bool(self.totals) and snapshot.settings.plays and snapshot.my_name not in self.totals

    @property
    def perhaps_me(self) -> list[str]:
        """The new names on such a leaderboard that are like the user's, and that nothing has been said of."""
        if not self.lacks_my_total or self.snapshot.my_name == DEFAULT_NAME:
            return []
        settled = {name.casefold() for name in (*self.snapshot.names, *self.replies.says.same_as)}
        new = (name for name in self.totals if name.casefold() not in settled)
        mine = Spelling.of(self.snapshot.my_name)
        return [name for name in new if mine.may_be_short_for(Spelling.of(name))]

    @property
    def is_blocked(self) -> bool:
        return self.is_unread or bool(self.perhaps_me or self.perhaps_played)

    @property
    def is_unread(self) -> bool:
        findings = self.findings
        is_empty = not findings.submissions and not findings.totals
        return (
            is_empty
            or bool(findings.doubts)
            or bool(findings.bad_cells and not self.replies.leave_out_bad_cells)
        )

    @property
    def faults(self) -> list[Fault]:
        """Why it is blocked, besides any doubts."""
        findings = self.findings
        if findings.bad_cells or findings.doubts:
            return findings.bad_cells
        if not self.is_unread and self.perhaps_me:
            like_mine = " or ".join(map(repr, self.perhaps_me))
            return [
                Fault(
                    f"You ('{self.snapshot.my_name}') are not on this leaderboard, unless you are {like_mine}."
                )
            ]
        if not self.is_unread:
            titles = self.played.in_words(self.perhaps_played)
            return [Fault(f"The pool cannot tell whether these totals hold the points of {titles}.")]
        return [Fault("No picks were read.", " ".join([*findings.notes, *findings.passed_over_notes()]))]

    @property
    def summary(self) -> str:
        """`3 entries`, or `the totals of 14 people`."""
        entries = counted(len(self.admission.picks_after), "entry", "entries")
        totals = f"the totals of {counted(len(self.totals), 'person', 'people')}"
        if not self.totals:
            return entries
        return f"{entries} and {totals}" if self.findings.submissions else totals

    def _list_newcomers(self, change: Change) -> None:
        """So that their names in points.csv are known to be no slips."""
        listed = {row["contestant"].casefold() for row in change.rows(PEOPLE)}
        new = [
            name
            for name in self.totals
            if name.casefold() not in listed and name not in self.snapshot.written
        ]
        edit_people(change, {name: {"paid": paid_text(0)} for name in new})

    def commit(self) -> bool:
        """Tells whether any pick or total changed."""
        assert not self.is_blocked
        has_new_totals = False

        def write_the_rest(change: Change) -> None:
            nonlocal has_new_totals
            stored = self.snapshot.reread(change).files.stored
            layout = self._read.choices.to_remember
            if self._aliases or layout != stored.layout:
                change.set(aliases=stored.aliases | self._aliases, layout=layout)
            if self.totals:
                reason = self.played.reason(self.said_to_be_played)
                self._list_newcomers(change)
                has_new_totals = bank_points(
                    change, self.totals, self._ranks, self.day, reason, self.snapshot.contest
                )
            if self.replaced_guess or self.proven_rivals:
                change.set(rivals=self.proven_rivals)

        has_new_picks = self.admission.commit(f"the import of {self.summary}", write_the_rest)
        return has_new_picks or has_new_totals
