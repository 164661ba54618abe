"""Whether one offered answer came in time, or why only the organiser can tell."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from functools import cache

from poolcast.actions.door.jokers import joker_moves
from poolcast.actions.door.offers import Hold, Offer, OrganiserSays
from poolcast.actions.door.timing import Arrival, Arrivals
from poolcast.actions.door.writing import EntriesFile
from poolcast.contest.clock import Closing, soonest
from poolcast.contest.deadlines import closing_of_change, may_prove_late
from poolcast.contest.keys import JokerKey, Key
from poolcast.contest.picks import Pick
from poolcast.store.other_answers import PersonAndKey
from poolcast.store.snapshot import Snapshot

_WIDEST_GAP_OF_ZONES = timedelta(hours=26)


class Timeliness:
    def __init__(
        self,
        snapshot: Snapshot,
        file: EntriesFile,
        says: OrganiserSays,
        answers: Mapping[PersonAndKey, Sequence[Offer]],
    ) -> None:
        self._snapshot = snapshot
        self._contest = snapshot.pool.contest_now
        self._stored = snapshot.pool.written.picks
        self._pool_made = snapshot.files.stored.made
        self._file = file
        self._says = says
        self.arrivals = Arrivals(self._contest.clock, says.handed_in)
        self._now = self.arrivals.now
        self._timely_answers = {
            (name.casefold(), self._to_the_minute(stamp)) for name, stamp in says.timely_answers
        }
        # People share most of their picks.
        self._closing = cache(self._closing_of_change)
        self._starts_the_game_sooner = cache(self._would_start_the_game_sooner)
        self._may_prove_late = cache(lambda key: may_prove_late(self._contest, key))
        self.has_bracket = {
            name for name, picks in self._stored.items() if any(map(self._contest.is_predicted, picks))
        }
        """Those whose stored picks hold predicted pairings."""
        self._jokers_before: dict[tuple[str, Offer], Pick] = {}
        self.answers = {
            (name, key): self._jokers_in_turn(name, offers) if isinstance(key, JokerKey) else offers
            for (name, key), offers in answers.items()
        }
        """As they are to be judged."""

    def _jokers_in_turn(self, name: str, offers: Sequence[Offer]) -> Sequence[Offer]:
        if len(offers) == 1 and name not in self._stored:
            return offers
        timed = [(self._latest_arrival(offer), offer) for offer in offers]
        stored = self._file.answers(self._snapshot, name, offers[0].key)
        moves = list(joker_moves(self._contest, stored, timed, self._pool_made))
        self._jokers_before |= {(name, move.offer): move.before for move in moves}
        return [move.offer for move in moves]

    def _latest_arrival(self, offer: Offer) -> datetime:
        arrival = self.arrivals.of(offer.stamp)
        return arrival.latest if arrival else self._now

    def _closing_for(self, name: str, offer: Offer) -> tuple[Closing, bool]:
        """With whether it is open now."""
        before = self._stored.get(name, {}).get(offer.key)
        if isinstance(offer.key, JokerKey):
            before = self._jokers_before.get((name, offer), before)
        return self._closing(offer.key, before, offer.pick)

    def _closing_of_change(self, key: Key, before: Pick, after: Pick) -> tuple[Closing, bool]:
        closing = closing_of_change(self._contest, key, before, after)
        return closing, self._contest.clock.is_open(closing)

    def of(self, name: str, offer: Offer) -> bool | Hold:
        if arrival := self.arrivals.of(offer.stamp):
            found = self._by_its_time(name, offer, arrival)
        else:
            found = self._without_a_time(name, offer)
        return True if isinstance(found, Hold) and self._is_vouched_for(name, offer) else found

    def _is_vouched_for(self, name: str, offer: Offer) -> bool:
        minute = self._to_the_minute(offer.stamp)
        answers = {(name.casefold(), None), (name.casefold(), minute)}
        return (name, offer.key) in self._says.in_time or not answers.isdisjoint(self._timely_answers)

    def _to_the_minute(self, stamp: datetime | None) -> datetime | None:
        return stamp and self._contest.clock.zoned(stamp).replace(second=0, microsecond=0)

    def _by_its_time(self, name: str, offer: Offer, arrival: Arrival) -> bool | Hold:
        closing, is_open = self._closing_for(name, offer)
        if closing.allows(arrival.earliest) is False:
            stored = self._file.answer(self._snapshot, name, offer.key)
            if stored.imported and (stored.stamp, stored.pick) == (arrival.latest, offer.pick):
                return bool(stored.is_allowed_by(closing, self._pool_made))
            may_keep_another_zone = arrival.earliest < self._now + _WIDEST_GAP_OF_ZONES
            return Hold.STAMPED_AHEAD if is_open and may_keep_another_zone else False
        if offer.stamp and closing.falls_on_its_day(arrival.latest):
            return Hold.SAME_DAY
        if is_open:
            return True
        if not closing.allows(arrival.latest):
            return Hold.CLOSED
        return Hold.STORED_MAY_BE_LATER if self._may_be_older(name, offer, arrival.latest) else True

    def _may_be_older(self, name: str, offer: Offer, stamp: datetime) -> bool:
        """Than a different stored pick: one that came without a stamp, or has this very stamp and was corrected."""
        stored = self._file.answer(self._snapshot, name, offer.key)
        if stored.pick in (None, offer.pick) or not offer.stamp:
            return False
        return stamp == stored.stamp if stored.stamp else stamp < (stored.imported or stamp)

    def _without_a_time(self, name: str, offer: Offer) -> bool | Hold:
        """A pool that is set up late takes what had closed before it was made, if that displaces nothing."""
        closing, is_open = self._closing_for(name, offer)
        if is_open:
            return True
        has_pick = offer.key in self._stored.get(name, {})
        has_pairings = name in self.has_bracket and self._contest.is_predicted(offer.key)
        if has_pick or has_pairings or closing.allows(self._pool_made) is not False:
            return Hold.CLOSED
        return Hold.STARTS_SOONER if self._starts_the_game_sooner(offer.key) else True

    def _would_start_the_game_sooner(self, key: Key) -> bool:
        """Whether last man standing would gain a round that someone who is not in this import has missed."""
        game = self._contest.game
        if not game or not game.matches_of(key):
            return False
        rounds = {other for picks in self._stored.values() for other in picks if game.matches_of(other)}
        start, closes = (
            soonest(map(self._contest.closing, rounds)).late_from,
            self._contest.closing(key).late_from,
        )
        is_sooner = bool(start and closes and closes < start)
        return is_sooner and any((name, key) not in self.answers for name in self._stored)

    def import_may_tell(self, name: str, offer: Offer) -> bool:
        """More than the stamp: if that is still to come, or its match may prove to have been played on its day."""
        closing, is_open = self._closing_for(name, offer)
        if (stamp := self._latest_arrival(offer)) > self._now:
            return closing.allows(stamp) is False
        return bool(offer.stamp) and is_open and not closing.late_from and self._may_prove_late(offer.key)
