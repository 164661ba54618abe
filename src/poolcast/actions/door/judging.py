"""Which of the offered answers count, by the clock and by what the pool holds."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from poolcast.actions.door.offers import Hold, JudgedOffer, Offer, OrganiserSays, Verdict
from poolcast.actions.door.timeliness import Timeliness
from poolcast.actions.door.writing import EntriesFile
from poolcast.contest.keys import Key
from poolcast.contest.picks import Pick
from poolcast.store.other_answers import DatedAnswer, PersonAndKey
from poolcast.store.snapshot import Snapshot


class Judge:
    def __init__(
        self,
        snapshot: Snapshot,
        file: EntriesFile,
        says: OrganiserSays,
        answers: Mapping[PersonAndKey, Sequence[Offer]],
    ) -> None:
        self._snapshot = snapshot
        self._contest = snapshot.pool.contest_now
        self._stored = snapshot.pool.written
        self._file = file
        self._is_anyone_vouched_for = bool(says.in_time or says.timely_answers)
        self._timeliness = Timeliness(snapshot, file, says, answers)
        self._arrivals = self._timeliness.arrivals
        self._now = self._arrivals.now
        self._newcomers_answers: dict[tuple[Key, Pick, datetime | None], JudgedOffer] = {}
        self.answers = self._timeliness.answers
        self.has_bracket = self._timeliness.has_bracket

    def judge(self) -> list[JudgedOffer]:
        """For each person and question the answer that counts, and any that came after it and do not."""
        judged = []
        for (name, _), offers in self.answers.items():
            if len(offers) == 1:
                judged.append(self._judge_only_answer(name, offers[0]))
            else:
                judged += self._judge_answers(name, offers)
        return self._with_one_bracket_each(judged)

    def timely(self, name: str, offers: Sequence[Offer]) -> list[DatedAnswer]:
        """Those that are known to have come in time, and when."""
        return [
            self._with_its_times(name, offer, arrival.latest)
            for offer in offers
            if (arrival := self._arrivals.of(offer.stamp)) and self._came_in_time(name, offer)
        ]

    def timed(self, one: JudgedOffer) -> DatedAnswer | None:
        """The answer, if a time is to be stored with it: an older one must not displace it, and it may prove late."""
        name, offer = one.contestant, one.offer
        if not one.stamp:
            answer = self._file.timed(self._snapshot, name, offer.key, offer.pick) if one.is_written else None
            return answer if answer and answer.has_time else None
        stored = self._file.stamp(name, offer.key)
        is_sent_again = one.verdict is Verdict.UNCHANGED and (not stored or one.stamp > stored)
        if one.is_written or (is_sent_again and self._came_in_time(name, offer)):
            return self._with_its_times(name, offer, one.stamp)
        return None

    def _with_its_times(self, name: str, offer: Offer, stamp: datetime) -> DatedAnswer:
        imported = self._now if self._timeliness.import_may_tell(name, offer) else None
        return DatedAnswer(stamp, offer.pick, imported)

    def _judge_only_answer(self, name: str, offer: Offer) -> JudgedOffer:
        """The verdict on a newcomer's pick is the same for every newcomer, unless the organiser speaks for some."""
        if name in self._stored.picks or self._is_anyone_vouched_for:
            return self._judge(name, offer)
        answer = offer.key, offer.pick, offer.stamp
        if not (same := self._newcomers_answers.get(answer)):
            same = self._newcomers_answers[answer] = self._judge(name, offer)
        return JudgedOffer(name, offer, same.verdict, same.stamp, same.hold)

    def _judge_answers(self, name: str, offers: Sequence[Offer]) -> list[JudgedOffer]:
        """Of one person's answers to a question, the last one in time counts."""
        judged = sorted((self._judge(name, offer) for offer in offers), key=self._order_of_arrival)
        in_time = [
            one
            for one in judged
            if one.verdict is not Verdict.OUTDATED and self._came_in_time(name, one.offer)
        ]
        counting = in_time[-1:]
        if counting:
            later = judged[judged.index(counting[0]) + 1 :]
            judged = [one for one in later if one.offer.pick != counting[0].offer.pick]
        # The last of each verdict is enough to list, but the organiser may take any that is held back.
        return [*counting, *{(one.verdict, one.hold and one.stamp): one for one in judged}.values()]

    def _order_of_arrival(self, one: JudgedOffer) -> tuple[bool, datetime]:
        """An answer that the pool holds came before any new one, however far ahead it is stamped."""
        stamp = one.stamp or self._now
        came_first = stamp > self._now and stamp == self._file.stamp(one.contestant, one.offer.key)
        return not came_first, stamp

    def _judge(self, name: str, offer: Offer) -> JudgedOffer:
        stored = self._stored_pick(name, offer.key)
        arrival = self._arrivals.of(offer.stamp)
        stamp = arrival.latest if arrival else None
        in_time = self._timeliness.of(name, offer)
        if stored == offer.pick:
            verdict = Verdict.STILL_VOID if (name, offer.key) in self._stored.struck else Verdict.UNCHANGED
        elif in_time is False:
            verdict = Verdict.LATE
        elif stamp and self._is_outdated(name, offer, stamp):
            verdict = Verdict.OUTDATED
        elif isinstance(in_time, Hold):
            return JudgedOffer(name, offer, Verdict.HELD, stamp, in_time)
        else:
            verdict = Verdict.ADDED if stored is None else Verdict.CHANGED
        return JudgedOffer(name, offer, verdict, stamp)

    def _stored_pick(self, name: str, key: Key) -> Pick:
        return self._stored.picks.get(name, {}).get(key)

    def _is_outdated(self, name: str, offer: Offer, stamp: datetime) -> bool:
        if not (stored := self._file.stamp(name, offer.key)):
            return False
        if max(stamp, stored) <= self._now:
            return stamp < stored
        # A stamp in the future can be compared only with another such. Otherwise the new answer is the later.
        others = self._file.others.of(name, offer.key)
        is_known = any((other.stamp, other.pick) == (stamp, offer.pick) for other in others)
        return is_known or self._now < stamp < stored

    def _came_in_time(self, name: str, offer: Offer) -> bool:
        return self._timeliness.of(name, offer) is True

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
            contestant = self._stored.spelling(name) or name
            # As in `_is_outdated`, a stamp in the future does not hold off a real one.
            is_comparable = stamp <= self._now or latest.get(contestant, stamp) > self._now
            if is_comparable and self._contest.is_predicted(key):
                latest[contestant] = max(stamp, latest.get(contestant, stamp))
        return [
            one
            for one in judged
            if not (one.stamp and one.is_written and self._contest.is_predicted(one.offer.key))
            or one.stamp >= latest[one.contestant]
        ]
