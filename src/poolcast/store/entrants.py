"""Who is in a pool on one day, each with their entry, totals and adjustments."""

from collections.abc import Mapping, Sequence
from datetime import date
from functools import cache, cached_property, partial

from poolcast.contest.contest import Contest
from poolcast.contest.picks import Entry, Picks
from poolcast.contest.questions.elimination import Total, Turnout
from poolcast.field.banked import Banked
from poolcast.field.contestant import Adjustment, Contestant
from poolcast.formats.structure import Pairing
from poolcast.store.points import ADJUSTMENT
from poolcast.store.pool import Pool
from poolcast.store.readings import is_of_the_evening, reading_of
from poolcast.store.seen_off import require_clear_fates


class Entrants:
    def __init__(self, pool: Pool, contest: Contest, day: date | None) -> None:
        self._pool = pool
        self._contest = contest
        self._day = day

    def entries(self) -> list[Entry]:
        """Someone who is only listed has an entry once the rules give them a pick."""
        return self.supposing({}, {})

    def supposing(self, picks: Mapping[str, Picks], missed: Mapping[str, set[Pairing]]) -> list[Entry]:
        """The entries if some people had these picks, and the newcomers among them had missed these matches."""
        standing = {**self._pool.standing, **picks}
        names = list(dict.fromkeys([*self._pool.names, *picks]))
        on_leaderboards = {total.contestant.casefold() for total in self._pool.files.totals}
        written = {
            name: standing.get(name, {})
            for name in names
            if name in standing or name.casefold() not in on_leaderboards
        }
        completed = self._contest.complete(written, self._turnout(names, {**self._pool.excused, **missed}))
        entries = [entry for entry in completed if entry.picks or entry.name in standing]
        for entry in entries:
            # A void pick must not come back as a default, or as one that follows from others.
            entry.picks = self._pool.written.without_voids(entry.name, entry.picks)
        require_clear_fates(self._pool.files, self._contest, entries)
        return entries

    def _turnout(self, names: Sequence[str], excused: Mapping[str, set[Pairing]]) -> Turnout:
        if not self._contest.game:
            return Turnout(excused)
        tournament = self._contest.tournament
        latest = {name: totals[-1] for name in names if (totals := self._banked.get(name.casefold()))}
        mine = self._pool.person(self._pool.my_name).held_by
        known_rivals = sum(self._pool.person(name).held_by != mine for name in names)
        return Turnout(
            excused,
            {name: self._pool.written.void_keys(name) for name in names},
            {name: Total(last.points, partial(last.read.holds, tournament)) for name, last in latest.items()},
            is_whole=known_rivals >= (self._pool.settings.rivals or 1),
        )

    def contestants(self, completed: Sequence[Entry]) -> list[Contestant]:
        """Everyone who has picks, or a total from a leaderboard that this day knows."""
        entries = {entry.name.casefold(): entry for entry in completed}
        adjustments: dict[str, list[Adjustment]] = {}
        for dated in self._pool.files.points:
            who = dated.contestant.casefold()
            if dated.kind == ADJUSTMENT:
                adjustments.setdefault(who, []).append(Adjustment(dated.points, dated.day, dated.reason))
            elif who in self._banked:
                entries.setdefault(who, Entry(dated.contestant, {}))
        banked = {who: totals[-1] for who, totals in self._banked.items()}
        banked_before = {who: totals[-2] for who, totals in self._banked.items() if len(totals) > 1}
        return [
            Contestant(
                entry,
                self._pool.person(entry.name).owner,
                banked.get(who),
                banked_before.get(who),
                tuple(adjustments.get(who, ())),
                self._pool.written.void_keys(entry.name),
                not self._pool.person(who).fees_owed(self.fees_due(entry)),
                kept_scores=tuple(
                    kept for kept in self._pool.files.expected if kept.contestant.casefold() == who
                ),
                address=self._pool.person(who).address,
            )
            for who, entry in entries.items()
        ]

    def fees_due(self, entry: Entry) -> int:
        """One, and another for each game of theirs that rolled over."""
        fate = self._contest.fate(entry.picks)
        return 1 + (fate.rollovers if fate else 0)

    @cached_property
    def _banked(self) -> dict[str, list[Banked]]:
        """By folded name, the leaderboards' totals that this day knows, the latest last."""
        banked: dict[str, list[Banked]] = {}
        reading = cache(partial(reading_of, self._contest.actual))
        for total in self._pool.files.totals:
            is_of_this_morning = total.day == self._day and not is_of_the_evening(total)
            if self._day is None or total.day < self._day or is_of_this_morning:
                earlier = banked.setdefault(total.contestant.casefold(), [])
                earlier.append(
                    Banked(total.points, reading(total.day, total.reason), total.rules, total.rank)
                )
        return banked
