"""Judging offered picks by the clock, and storing those that count."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import date, datetime, time, timedelta
from functools import cache, cached_property

from poolcast.actions.door.joining import Joining
from poolcast.actions.door.names import Identified, NearName, has_signed
from poolcast.actions.door.offers import JudgedOffer, Offer, OrganiserSays, Verdict
from poolcast.actions.door.writing import Edits, EntriesFile, closing_of_change
from poolcast.contest.clock import Closing
from poolcast.contest.keys import Key
from poolcast.contest.notation import Notation
from poolcast.contest.picks import Pick, Picks
from poolcast.files.text import counted
from poolcast.now import now
from poolcast.store.folder import Change
from poolcast.store.people import edit_people, missed_text
from poolcast.store.snapshot import Snapshot

_MOST_LISTED = 6
_YEARS_WITH_LOCAL_TIME = range(1971, 3000)
_REFUSALS = {
    Verdict.LATE: "handed in after the deadline, so not counted",
    Verdict.HELD: "held back, since it has closed and nothing shows that it came in time",
    Verdict.OUTDATED: "passed over, since the pool has a later answer",
    Verdict.STILL_VOID: "still void, until you lift that",
}


class Admission:
    """What would become of some offers. Nothing is written before `commit`."""

    def __init__(
        self, snapshot: Snapshot, offers: Sequence[Offer], says: OrganiserSays | None = None
    ) -> None:
        self._snapshot = snapshot
        self._offers = offers
        self._says = says or OrganiserSays()
        self._contest = snapshot.pool.contest_now
        self._stored = snapshot.pool.written
        self._file = EntriesFile(snapshot.require_folder().file, self._contest)
        self._now = now()
        # People share most of their picks, and a person's picks their time stamp.
        self._closing = cache(self._closing_of_change)
        self._span = cache(self._span_of_stamp)
        self._stamp = cache(self._latest_moment)
        self._removed = self._removed_senders()
        if self._removed:
            offers = [one for one in offers if not (one.stamp and (one.person, one.address) in self._removed)]
        self._identified = Identified(
            ((offer.person, offer.address) for offer in offers),
            map(snapshot.person, snapshot.names),
            self._says.same_as,
            may_repeat=any(offer.stamp for offer in offers),
        )
        self._newcomers_answers: dict[tuple[Key, Pick, datetime | None], JudgedOffer] = {}
        answers: dict[tuple[str, Key], list[Offer]] = defaultdict(list)
        for offer in offers:
            if self._contest.form_field(offer.key):
                answers[self._identified.contestant(offer.person, offer.address), offer.key].append(offer)
        self._has_bracket = {
            name
            for name, picks in self._stored.picks.items()
            if any(self._contest.is_predicted(key) for key in picks)
        }
        judged = []
        for (name, _), same in answers.items():
            if len(same) == 1:
                judged.append(self._judge_only_answer(name, same[0]))
            else:
                judged += self._judge_answers(name, same)
        self.judged = self._with_one_bracket_each(judged)
        """For each person and question the answer that counts, and any that came after it and do not."""

    def _removed_senders(self) -> set[tuple[str, str]]:
        """The names and addresses on a form of people who were taken out, and have not been added again."""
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
        return list(self._identified.near_names())

    def is_new(self, contestant: str) -> bool:
        return contestant not in self._stored.picks

    @cached_property
    def picks_after(self) -> dict[str, Picks]:
        """The written picks of everyone in the offers, as they will be."""
        names = dict.fromkeys(one.contestant for one in self.judged)
        after = {name: dict(self._stored.picks.get(name, {})) for name in names}
        for name, edits in self._edits.items():
            after[name] = {key: pick for key, pick in (after[name] | edits).items() if pick is not None}
        return after

    def describe(self, one: JudgedOffer) -> str:
        """The question and the pick, as in `score:Spain v Japan 2-1`."""
        form_field = self._contest.form_field(one.offer.key)
        assert form_field
        pick = ", ".join(map(form_field.codec.text, form_field.items(one.offer.pick)))
        return f"{self._notation.question(one.offer.key)} {pick}"

    @cached_property
    def _notation(self) -> Notation:
        return Notation(self._contest)

    def notes(self) -> Iterator[str]:
        """All that is not simply taken as offered."""
        for verdict, reason in _REFUSALS.items():
            by_person: dict[str, list[JudgedOffer]] = defaultdict(list)
            for one in self.with_verdict(verdict):
                by_person[one.contestant].append(one)
            for name, refused in by_person.items():
                listed = "; ".join(map(self.describe, refused[:_MOST_LISTED]))
                more = len(refused) - _MOST_LISTED
                rest = f"; and {counted(more, 'more pick')}" if more > 0 else ""
                yield f"{name}: {reason}: {listed}{rest}."
        for key in self._stored.struck_for_all & {one.offer.key for one in self.judged if one.is_written}:
            yield f"{self._notation.question(key)} is void for everyone, so these picks earn nothing."
        for one in self.with_verdict(Verdict.CHANGED):
            if (one.contestant, one.offer.key) in self._stored.struck and not self._stays_void(one):
                yield f"{one.contestant}: {self.describe(one)} replaces a void pick, and counts."
            elif self._stored.struck.get((one.contestant, one.offer.key)):
                yield f"{one.contestant}: a team in {self.describe(one)} is still void, until you lift that."
        for name, _ in sorted(self._removed):
            yield f"{name} was removed from the pool, and is passed over until you add them again."
        for old, name in self._identified.former_names.items():
            if old.casefold() != name.casefold() and name in self._edits:
                yield f"'{old}' counts as {name}, who had that name before."
        for near in self.near_names:
            yield near.note

    def _stays_void(self, one: JudgedOffer) -> bool:
        """Whether a changed pick is still struck, for everyone or in one of its teams."""
        teams = self._stored.struck[one.contestant, one.offer.key]
        return one.offer.key in self._stored.struck_for_all or any(team in one.offer.pick for team in teams)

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
        stamps = {
            (one.contestant, one.offer.key): stamp
            for one in self.judged
            if (one.stamp or self._file.stamps) and (stamp := self._stamp_to_store(one))
        }
        self._write_people(change)
        self._lift_overtaken(change)
        self._file.write(change, self._snapshot, self._edits, stamps)
        return bool(self._edits)

    def _judge_only_answer(self, name: str, offer: Offer) -> JudgedOffer:
        """The verdict on a newcomer's pick is the same for every newcomer."""
        if name in self._stored.picks or self._says.in_time:
            return self._judge(name, offer)
        answer = offer.key, offer.pick, offer.stamp
        if not (same := self._newcomers_answers.get(answer)):
            same = self._newcomers_answers[answer] = self._judge(name, offer)
        return JudgedOffer(name, offer, same.verdict, same.stamp)

    def _judge_answers(self, name: str, offers: Sequence[Offer]) -> list[JudgedOffer]:
        """Of one person's answers to a question, the last one in time counts."""
        judged = [self._judge(name, offer) for offer in offers]
        judged.sort(key=lambda one: one.stamp or self._now)
        in_time = [n for n, one in enumerate(judged) if self._came_in_time(name, one.offer)]
        last_in_time = judged[in_time[-1]] if in_time else None
        later = judged[in_time[-1] + 1 :] if in_time else judged
        # The last of each verdict is enough to list, and an answer that only repeats the one that counts is not.
        refused = {
            one.verdict: one for one in later if not last_in_time or one.offer.pick != last_in_time.offer.pick
        }
        return [*([last_in_time] if last_in_time else []), *refused.values()]

    def _judge(self, name: str, offer: Offer) -> JudgedOffer:
        stored = self._stored.picks.get(name, {}).get(offer.key)
        stamp = self._stamp(offer.stamp)
        stored_stamp = self._file.stamps.get((name.casefold(), offer.key))
        is_overtaken = bool(stamp) and self._is_overtaken(name, offer.key)
        if stored == offer.pick and not is_overtaken:
            verdict = Verdict.STILL_VOID if (name, offer.key) in self._stored.struck else Verdict.UNCHANGED
        elif stamp and stored_stamp and stamp < stored_stamp and not is_overtaken:
            verdict = Verdict.OUTDATED
        elif in_time := self._came_in_time(name, offer):
            verdict = Verdict.ADDED if stored is None else Verdict.CHANGED
        else:
            verdict = Verdict.HELD if in_time is None else Verdict.LATE
        return JudgedOffer(name, offer, verdict, stamp)

    def _is_overtaken(self, name: str, key: Key) -> bool:
        """Whether the stored pick was made void because it proved late. Any answer that came in time replaces it."""
        stamp = self._file.stamps.get((name.casefold(), key))
        is_void = (name, key) in self._stored.struck
        return bool(is_void and stamp and self._contest.closing(key).allows(stamp) is False)

    def _came_in_time(self, name: str, offer: Offer) -> bool | None:
        """None where only the organiser can tell."""
        stored = self._stored.picks.get(name, {}).get(offer.key)
        closing, is_open = self._closing(offer.key, stored, offer.pick)
        if span := self._span(offer.stamp):
            earliest, latest = map(closing.allows, span)
            if earliest is False:
                return False
            if latest or (latest is None and is_open):
                return True
        elif is_open or self._is_set_up_late(name, offer.key, closing):
            return True
        return True if (name, offer.key) in self._says.in_time else None

    def _closing_of_change(self, key: Key, before: Pick, after: Pick) -> tuple[Closing, bool]:
        """With whether it is open now."""
        closing = closing_of_change(self._contest, key, before, after)
        return closing, self._contest.clock.is_open(closing)

    def _is_set_up_late(self, name: str, key: Key, closing: Closing) -> bool:
        """Whether it had closed before the pool was made, and displaces nothing."""
        has_pick = key in self._stored.picks.get(name, {})
        has_pairings = name in self._has_bracket and self._contest.is_predicted(key)
        return not has_pick and not has_pairings and closing.allows(self._snapshot.files.stored.made) is False

    def _span_of_stamp(self, stamp: datetime | None) -> tuple[datetime, datetime] | None:
        """The earliest and the latest that an offer can have come."""
        when = stamp or self._says.handed_in
        if isinstance(when, datetime):
            return self._zoned(when), self._zoned(when)
        if isinstance(when, date):
            first, last = (self._zoned(datetime.combine(when, at)) for at in (time.min, time.max))
            return first, self._now if first <= self._now <= last else last
        return None

    def _zoned(self, moment: datetime) -> datetime:
        """A form's times are the organiser's local ones, unless the rulebook sets a zone or a time of its own."""
        rules = self._contest.rules
        if moment.tzinfo:
            return moment
        if (
            rules.timezone
            or isinstance(rules.deadline, datetime)
            or moment.year not in _YEARS_WITH_LOCAL_TIME
        ):
            return moment.replace(tzinfo=self._contest.clock.zone)
        return moment.astimezone()

    def _latest_moment(self, stamp: datetime | None) -> datetime | None:
        span = self._span(stamp)
        return span[1].replace(microsecond=0) if span else None

    def _stamp_to_store(self, one: JudgedOffer) -> datetime | None:
        """Kept so that an older answer, imported again, does not displace this one."""
        stored = self._file.stamps.get((one.contestant.casefold(), one.offer.key))
        if one.is_written:
            return one.stamp or (stored and max(self._now, stored + timedelta(seconds=1)))
        if one.verdict is Verdict.UNCHANGED and one.stamp and (not stored or one.stamp > stored):
            return one.stamp if self._came_in_time(one.contestant, one.offer) else None
        return None

    def _with_one_bracket_each(self, judged: list[JudgedOffer]) -> list[JudgedOffer]:
        """The pairings of an earlier answer's bracket mean nothing beside those of a later one."""
        if not self._contest.predicted:
            return judged
        latest: dict[str, datetime] = {}
        for one in judged:
            counts = one.verdict not in (Verdict.LATE, Verdict.HELD, Verdict.OUTDATED)
            if one.stamp and counts and self._contest.is_predicted(one.offer.key):
                latest[one.contestant] = max(one.stamp, latest.get(one.contestant, one.stamp))
        for (name, key), stamp in self._file.stamps.items():
            if self._contest.is_predicted(key) and (contestant := self._stored.spelling(name)):
                latest[contestant] = max(stamp, latest.get(contestant, stamp))
        return [
            one
            for one in judged
            if not (one.stamp and one.is_written and self._contest.is_predicted(one.offer.key))
            or one.stamp >= latest[one.contestant]
        ]

    @cached_property
    def _edits(self) -> dict[str, Edits]:
        edits: dict[str, Edits] = defaultdict(dict)
        for one in self.judged:
            if one.is_written:
                edits[one.contestant][one.offer.key] = one.offer.pick
        offered = {
            (one.contestant, one.offer.key) for one in self.judged if one.contestant in self._has_bracket
        }
        for name in self._has_bracket & edits.keys():
            if any(self._contest.is_predicted(key) for key in edits[name]):
                old_pairings = [key for key in self._stored.picks[name] if self._contest.is_predicted(key)]
                edits[name] |= {key: None for key in old_pairings if (name, key) not in offered}
        return dict(edits)

    def _lift_overtaken(self, change: Change) -> None:
        changed = [(one.contestant, one.offer.key) for one in self.with_verdict(Verdict.CHANGED)]
        if replaced := {place for place in changed if self._is_overtaken(*place)}:
            voids = change.settings().void
            change.set(
                void=[
                    void
                    for void in voids
                    if (void.contestant, self._notation.parse(void.question).key) not in replaced
                ]
            )

    def _write_people(self, change: Change) -> None:
        accepted: dict[str, list[JudgedOffer]] = defaultdict(list)
        for one in self.judged:
            if one.is_written or not self.is_new(one.contestant):
                accepted[one.contestant].append(one)
        known = set(self._snapshot.names)
        joining = Joining(
            self._contest, has_contestants=bool(self._stored.picks.keys() - {self._snapshot.my_name})
        )
        facts: dict[str, dict[str, str]] = defaultdict(dict)
        for name, judged in accepted.items():
            address = next((one.offer.address for one in judged if one.offer.address), "")
            if address and not self._snapshot.person(name).address:
                facts[name]["address"] = address
            if name not in known and (missed := joining.missed(judged)):
                facts[name]["missed"] = missed_text(self._contest.actual, missed)
        edit_people(change, facts)
