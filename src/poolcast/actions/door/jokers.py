"""A joker is judged by where it lay just before, so a person's answers about it are taken in turn."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import partial
from typing import NamedTuple

from poolcast.actions.door.offers import Offer
from poolcast.contest.contest import Contest
from poolcast.contest.deadlines import closing_of_change, with_spent_jokers
from poolcast.contest.picks import Pick
from poolcast.store.other_answers import DatedAnswer, last_in_time


class JokerMove(NamedTuple):
    before: Pick
    offer: Offer
    """With the jokers that were spent by then."""


def joker_moves(
    contest: Contest,
    stored: Sequence[DatedAnswer],
    offers: Sequence[tuple[datetime, Offer]],
    pool_made: datetime,
) -> Iterator[JokerMove]:
    """`offers` are one person's for one question, each with when it came."""
    offered: list[DatedAnswer] = []
    for when, offer in sorted(offers, key=lambda timed: timed[0]):
        earlier = [answer for answer in stored if answer.order < when or not offer.stamp]
        given = sorted([*earlier, *offered], key=lambda answer: answer.order)
        before = last_in_time(contest, offer.key, given, partial(closing_of_change, contest), pool_made).pick
        offer = offer._replace(pick=with_spent_jokers(contest, offer.key, before, offer.pick, when))
        offered.append(DatedAnswer(when, offer.pick))
        yield JokerMove(before, offer)
