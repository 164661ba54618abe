"""What is handed to the door, and what it says of each pick."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from datetime import date, datetime
from enum import Enum
from typing import NamedTuple

from poolcast.contest.keys import Key
from poolcast.contest.picks import Pick, Picks
from poolcast.files.errors import InputError
from poolcast.files.values import parse_date
from poolcast.store.other_answers import PersonAndKey

Edits = dict[Key, Pick]
"""One contestant's new picks. None takes a pick out."""


class Offer(NamedTuple):
    """One answer of one person to one question."""

    person: str
    key: Key
    pick: Pick
    address: str = ""
    stamp: datetime | None = None
    """When it was handed in. Without a zone, it is in the rulebook's, or else in local time."""


def offers_of(entries: Mapping[str, Picks]) -> list[Offer]:
    return [Offer(name, key, pick) for name, picks in entries.items() for key, pick in picks.items()]


@dataclass(frozen=True)
class OrganiserSays:
    handed_in: datetime | date | None = None
    """When the offers without a stamp came."""
    in_time: Set[PersonAndKey] = frozenset()
    """By contestant: held picks that came in time."""
    timely_answers: Set[tuple[str, datetime | None]] = frozenset()
    """The same for all of a contestant's picks with one stamp, or with None for all of theirs."""
    same_as: Mapping[str, str] = field(default_factory=dict)
    """Which contestant an offered name means. A name that means itself is someone new."""


class Verdict(Enum):
    ADDED = "added"
    CHANGED = "changed"
    UNCHANGED = "unchanged"
    STILL_VOID = "still void"
    OUTDATED = "outdated"
    """The pool holds a later answer."""
    LATE = "late"
    HELD = "held back"
    """Only the organiser can tell whether it counts."""


class Hold(Enum):
    """Why an offer is held back."""

    CLOSED = "it has closed and nothing shows that it came in time"
    SAME_DAY = "it is stamped on the day of a match that has no kick-off time"
    STORED_MAY_BE_LATER = "it has closed, and the pool has a different pick that may be the later"
    STAMPED_AHEAD = "it is stamped after a deadline that is still to come"
    STARTS_SOONER = "the game would begin with a round that the others have missed"


class JudgedOffer(NamedTuple):
    contestant: str
    offer: Offer
    verdict: Verdict
    stamp: datetime | None = None
    """With its zone, if the offer's time is known."""
    hold: Hold | None = None

    @property
    def is_written(self) -> bool:
        return self.verdict in (Verdict.ADDED, Verdict.CHANGED)


def parse_handed_in(text: str) -> datetime | date:
    """A day, or a day and a time."""
    try:
        return datetime.fromisoformat(text.strip()) if ":" in text else parse_date(text)
    except ValueError as error:
        raise InputError(f"'{text}' is not a time.", "Write it like '2027-12-20 18:00'.") from error


def parse_timely_answer(text: str) -> tuple[str, datetime | None]:
    """`Ana`, or `Ana=2027-12-20 18:00` for her answer with that stamp."""
    name, _, stamp = map(str.strip, text.partition("="))
    when = parse_handed_in(stamp) if stamp else None
    if when is None or isinstance(when, datetime):
        return name, when
    raise InputError(f"'{stamp}' has no time.", "Give the stamp as the import shows it.")
