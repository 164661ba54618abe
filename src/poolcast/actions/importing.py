"""An import: what the files hold, what the door makes of it, and writing it in one step."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, time
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

from poolcast.actions.advancers import advancer_of, with_advancers_in_step
from poolcast.actions.door.admission import Admission
from poolcast.actions.door.names import NearName
from poolcast.actions.door.notes import AdmissionNotes
from poolcast.actions.door.offers import Offer
from poolcast.actions.import_replies import ImportReplies
from poolcast.actions.imported_totals import ImportedTotals, identified
from poolcast.actions.played_matches import PlayedMatches
from poolcast.actions.sheet_totals import doubt_kept_totals
from poolcast.contest.contest import Contest
from poolcast.exchange.importing.found import Author, Cell, Findings, Submission
from poolcast.exchange.importing.layout import LayoutChoices
from poolcast.exchange.importing.reading import read_sources
from poolcast.field.banked import Reading
from poolcast.files.errors import Fault, InputError
from poolcast.files.text import tidy
from poolcast.files.wording import counted
from poolcast.now import today
from poolcast.store.folder import Change
from poolcast.store.pool import Pool
from poolcast.store.snapshot import Snapshot
from poolcast.store.spec import DEFAULT_NAME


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
        # The user is in the pool even before they have picks.
        me = [self.snapshot.my_name] if self.snapshot.plays and self.snapshot.my_name != DEFAULT_NAME else []
        choices = LayoutChoices(remembered, self.replies.layout, dict.fromkeys([*self.snapshot.names, *me]))
        findings = read_sources(
            self.contest, self._sources, choices, self._handed_in, self.snapshot.pool.written.picks
        )
        if choices.unused:
            cause = f"No column or heading is called '{choices.unused[0]}'."
            raise InputError(cause, "Give its heading or its letter, as --dry-run shows them.")
        if findings.kept_totals and not findings.doubts and not findings.totals:
            reading = Reading(self.day, frozenset([*self._played.ended_today, *self._played.in_doubt]))
            doubt_kept_totals(
                findings,
                self.snapshot.on(self._opened.options.as_of),
                reading,
                partial(identified, self.snapshot, self.replies),
            )
        return _Read(findings, choices)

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
    def _played(self) -> PlayedMatches:
        return PlayedMatches(self.contest, self._opened.options.as_of, self.snapshot.files.totals)

    @cached_property
    def leaderboard(self) -> ImportedTotals:
        return ImportedTotals(self.snapshot, self.findings, self.replies, self._played)

    @cached_property
    def near_names(self) -> list[NearName]:
        return list(dict.fromkeys([*self.admission.near_names, *self.leaderboard.near_names]))

    @property
    def is_blocked(self) -> bool:
        return self.is_unread or bool(self.leaderboard.perhaps_me or self.leaderboard.perhaps_played)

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
        if not self.is_unread and self.leaderboard.perhaps_me:
            like_mine = " or ".join(map(repr, self.leaderboard.perhaps_me))
            return [
                Fault(
                    f"You ('{self.snapshot.my_name}') are not on this leaderboard, unless you are {like_mine}."
                )
            ]
        if not self.is_unread:
            titles = self._played.in_words(self.leaderboard.perhaps_played)
            return [Fault(f"The pool cannot tell whether these totals hold the points of {titles}.")]
        return [Fault("No picks were read.", " ".join([*findings.notes, *findings.passed_over_notes()]))]

    @property
    def summary(self) -> str:
        """`3 entries`, or `the totals of 14 people`."""
        entries = counted(len(self.admission.picks_after), "entry", "entries")
        totals = f"the totals of {counted(len(self.leaderboard.totals), 'person', 'people')}"
        if not self.leaderboard.totals:
            return entries
        return f"{entries} and {totals}" if self.findings.submissions else totals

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
            has_new_totals = self.leaderboard.write(change)

        has_new_picks = self.admission.commit(f"the import of {self.summary}", write_the_rest)
        return has_new_picks or has_new_totals
