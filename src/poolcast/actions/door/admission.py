"""Offered picks on their way into a pool: whose they are, the verdicts on them, and storing those that count."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

from poolcast.actions.door.joining import Joining, Newcomer
from poolcast.actions.door.judging import Judge
from poolcast.actions.door.names import Identified, NearName, has_signed
from poolcast.actions.door.offers import Edits, JudgedOffer, Offer, OrganiserSays, Verdict
from poolcast.actions.door.writing import EntriesFile
from poolcast.contest.picks import Entry, Picks
from poolcast.store.entrants import Entrants
from poolcast.store.folder import Change
from poolcast.store.other_answers import DatedAnswer, PersonAndKey
from poolcast.store.people import edit_people, formerly_cell, missed_text
from poolcast.store.rows import StoredRow, moment_text
from poolcast.store.snapshot import Snapshot


class Admission:
    """What would become of some offers. Nothing is written before `commit`."""

    def __init__(
        self, snapshot: Snapshot, offers: Sequence[Offer], says: OrganiserSays | None = None
    ) -> None:
        self.contest = snapshot.pool.contest_now
        self.stored = snapshot.pool.written
        self._snapshot = snapshot
        self._offers = offers
        self._says = says or OrganiserSays()
        self._file = EntriesFile(snapshot.require_folder().file, self.contest)
        self.removed = self._removed_senders()
        """The names and addresses on a form of people who were taken out, and have not been added again."""
        if self.removed:
            offers = [one for one in offers if not (one.stamp and (one.person, one.address) in self.removed)]
        self.identified = Identified(
            ((offer.person, offer.address) for offer in offers),
            map(snapshot.person, snapshot.names),
            self._says.same_as,
            may_repeat=any(offer.stamp for offer in offers),
        )
        answers: dict[PersonAndKey, list[Offer]] = defaultdict(list)
        in_doubt = self.identified.namesakes
        for offer in offers:
            if self.contest.form_field(offer.key) and (offer.address or offer.person not in in_doubt):
                contestant = self.identified.contestant(offer.person, offer.address)
                answers[contestant, offer.key].append(offer)
        self._judge = Judge(snapshot, self._file, self._says, answers)
        self.judged = self._judge.judge()

    def _removed_senders(self) -> set[tuple[str, str]]:
        snapshot = self._snapshot
        removed = snapshot.files.stored.removed
        present = [signature for name in snapshot.names for signature in snapshot.person(name).signatures]
        senders = {(offer.person, offer.address) for offer in self._offers if offer.stamp}
        return {
            sender for sender in senders if has_signed(*sender, removed) and not has_signed(*sender, present)
        }

    def with_verdict(self, verdict: Verdict) -> list[JudgedOffer]:
        return [one for one in self.judged if one.verdict is verdict]

    @cached_property
    def near_names(self) -> list[NearName]:
        """Each is a new contestant, unless the organiser says otherwise in `same_as`."""
        return list(self.identified.near_names())

    def is_new(self, contestant: str) -> bool:
        return contestant not in self.stored.picks

    @cached_property
    def edits(self) -> dict[str, Edits]:
        """By contestant. A new bracket takes out the pairings of the old one."""
        edits: dict[str, Edits] = defaultdict(dict)
        for one in self.judged:
            if one.is_written:
                edits[one.contestant][one.offer.key] = one.offer.pick
        has_bracket = self._judge.has_bracket
        offered = {(one.contestant, one.offer.key) for one in self.judged if one.contestant in has_bracket}
        for name in has_bracket & edits.keys():
            if any(self.contest.is_predicted(key) for key in edits[name]):
                old_pairings = [key for key in self.stored.picks[name] if self.contest.is_predicted(key)]
                edits[name] |= {key: None for key in old_pairings if (name, key) not in offered}
        return dict(edits)

    @cached_property
    def picks_after(self) -> dict[str, Picks]:
        """The written picks of everyone in the offers, as they will be."""
        names = dict.fromkeys(one.contestant for one in self.judged)
        after = {name: dict(self.stored.picks.get(name, {})) for name in names}
        for name, edits in self.edits.items():
            after[name] = {key: pick for key, pick in (after[name] | edits).items() if pick is not None}
        return after

    def commit(self, what: str, also: Callable[[Change], None] | None = None) -> bool:
        """One undo step, together with what `also` writes first. Tells whether any pick changed.

        The offers are judged again under the lock, since the clock and other writers have moved on.
        """
        with self._snapshot.changing(what) as change:
            if also:
                also(change)
            return Admission(self._snapshot.reread(change), self._offers, self._says).write(change)

    def write(self, change: Change) -> bool:
        """For a snapshot that was read through `change`."""
        self._write_people(change)
        self._file.write(change, self._snapshot, self.edits, self._timed, self._also_given)
        return bool(self.edits)

    def entries_after(self) -> list[Entry]:
        """Of everyone in the offers, as the rules will complete them."""
        if not self.contest.game:
            return self.contest.complete(self.picks_after)
        # What counts in last man standing depends on everyone else's picks too.
        missed = {name: newcomer.missed for name, newcomer in self._newcomers.items()}
        everyone = Entrants(self._snapshot.pool, self.contest, None).supposing(self.picks_after, missed)
        return [entry for entry in everyone if entry.name in self.picks_after]

    @cached_property
    def _timed(self) -> dict[PersonAndKey, DatedAnswer]:
        return {
            (one.contestant, one.offer.key): answer
            for one in self.judged
            if (answer := self._judge.timed(one))
        }

    @cached_property
    def _also_given(self) -> Mapping[PersonAndKey, Sequence[DatedAnswer]]:
        passed_over = {
            (one.contestant, one.offer.key)
            for one in self.judged
            if one.stamp
            and not one.is_written
            and one.stamp != self._file.stamp(one.contestant, one.offer.key)
        }
        return {
            (name, key): timely
            for (name, key), offers in self._judge.answers.items()
            if (len(offers) > 1 or (name, key) in passed_over)
            and (timely := self._judge.timely(name, offers))
        }

    @cached_property
    def _accepted(self) -> dict[str, list[JudgedOffer]]:
        accepted: dict[str, list[JudgedOffer]] = defaultdict(list)
        for one in self.judged:
            if one.is_written or not self.is_new(one.contestant):
                accepted[one.contestant].append(one)
        return dict(accepted)

    @cached_property
    def _newcomers(self) -> dict[str, Newcomer]:
        known = set(self._snapshot.names)
        has_contestants = bool(self.stored.picks.keys() - {self._snapshot.my_name})
        joining = Joining(self.contest, has_contestants)
        imported = {name: answer.imported for (name, _), answer in self._timed.items() if answer.imported}
        newcomers = {}
        for name, judged in self._accepted.items():
            if name in known:
                continue
            stamps = [one.stamp for one in judged if one.stamp]
            stamps += [
                answer.stamp
                for one in judged
                for answer in self._also_given.get((name, one.offer.key), ())
                if answer.stamp
            ]
            newcomers[name] = joining.newcomer(judged, stamps, imported.get(name))
        return newcomers

    def _write_people(self, change: Change) -> None:
        facts: dict[str, StoredRow] = defaultdict(dict)
        for name in self._accepted:
            if (address := self.identified.addresses.get(name)) and not self._snapshot.person(name).address:
                facts[name]["address"] = address
            if newcomer := self._newcomers.get(name):
                if newcomer.joined:
                    facts[name]["joined"] = moment_text(newcomer.joined)
                if newcomer.missed:
                    facts[name]["missed"] = missed_text(self.contest.actual, newcomer.missed)
        for name, other_names in self._other_names([*self._snapshot.names, *self._accepted]).items():
            facts[name] |= formerly_cell([*self._snapshot.person(name).formerly, *other_names])
        edit_people(change, facts)

    def _other_names(self, contestants: Sequence[str]) -> dict[str, list[str]]:
        """By contestant, the names that the organiser has said to be theirs. The next import knows them."""
        spellings = {name.casefold(): name for name in contestants}
        other_names = defaultdict(list)
        for offered, meant in self._says.same_as.items():
            if meant.casefold() in spellings and offered.casefold() != meant.casefold():
                other_names[spellings[meant.casefold()]].append(offered)
        return other_names
