"""`1-1 Iran` is one answer, but two picks. A later answer to that match must replace them both."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from functools import partial

from poolcast.actions.door.admission import Admission
from poolcast.actions.door.offers import Offer, Verdict
from poolcast.actions.door.writing import EntriesFile
from poolcast.contest.contest import Contest
from poolcast.contest.keys import AdvanceKey, Key, OutcomeKey, ScoreKey
from poolcast.contest.picks import Picks
from poolcast.contest.questions.advancers import Advancers
from poolcast.exchange.importing.stamps import in_order_of_arrival
from poolcast.store.snapshot import Snapshot

_Answer = dict[Key, Offer]
"""What one person handed in together about one match."""


def advancer_of(key: Key) -> AdvanceKey | None:
    """For a key that is about a match's result, the one that says who goes through."""
    return AdvanceKey(key.match) if isinstance(key, ScoreKey | OutcomeKey | AdvanceKey) else None


def with_advancers_in_step(
    snapshot: Snapshot, admission: Admission, offers: Sequence[Offer]
) -> Sequence[Offer]:
    """The same `offers`, unless some answer would be left with another's advancer."""
    contest = admission.contest
    if not any(isinstance(question, Advancers) for question in contest.askers):
        return offers
    advancers = {key: advancer_of(key) for key in {offer.key for offer in offers}}
    answers: dict[tuple[str, AdvanceKey], dict[datetime | None, _Answer]] = defaultdict(
        lambda: defaultdict(dict)
    )
    for offer in offers:
        advancer = advancers[offer.key]
        if (
            advancer
            and contest.form_field(advancer)
            and (offer.person, offer.address) not in admission.removed
        ):
            name = admission.identified.contestant(offer.person, offer.address)
            answers[name, advancer][offer.stamp][offer.key] = offer
    outdated = {one.offer for one in admission.with_verdict(Verdict.OUTDATED)}
    file = EntriesFile(snapshot.require_folder().file, contest)
    added: list[Offer] = []
    dropped = set()
    for (name, advancer), by_stamp in answers.items():
        in_order = [by_stamp[stamp] for stamp in sorted(by_stamp, key=in_order_of_arrival)]
        stored = admission.stored.picks.get(name, {})
        if any(key != advancer and offer in outdated for key, offer in in_order[-1].items()):
            # The pool holds a later score than any of these.
            own_stamp = file.stamp(name, advancer)
            dropped |= {answer[advancer] for answer in in_order if advancer in answer and not own_stamp}
        else:
            added += _replacements(contest, advancer, stored, in_order, partial(file.stamp, name))
    return [*(offer for offer in offers if offer not in dropped), *added] if added or dropped else offers


def _replacements(
    contest: Contest,
    advancer: AdvanceKey,
    stored: Picks,
    answers: Sequence[_Answer],
    stored_stamp: Callable[[Key], datetime | None],
) -> Iterator[Offer]:
    """For each answer that changes the score and names no team: the winner, or after a draw nobody."""
    picks = {key: stored[key] for answer in answers for key in (advancer, *answer) if key in stored}
    came_with_the_score = {key for key in picks if stored_stamp(key) == stored_stamp(advancer)}
    for answer in answers:
        said = {key: offer.pick for key, offer in answer.items()}
        changed = [key for key in said if picks.get(key, said[key]) != said[key]]
        if advancer in said:
            came_with_the_score = set(said)
        elif changed and picks.get(advancer) is not None:
            winner = contest.implied(said).get(advancer)
            if winner is not None or came_with_the_score.intersection(changed):
                said[advancer] = winner
                came_with_the_score = set(said)
                yield answer[changed[0]]._replace(key=advancer, pick=winner)
        picks |= said
