"""Which contestant a name on a form means."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from poolcast.field.spelling import Spelling
from poolcast.files.wording import in_words
from poolcast.store.people import Person, signer

_MOST_SUGGESTIONS = 5


class NearName(NamedTuple):
    """A new contestant who may be one of the `others` under another spelling."""

    contestant: str
    """As offered, with the address where that tells namesakes apart."""
    others: tuple[str, ...]

    @property
    def note(self) -> str:
        return f"'{self.contestant}' counts as someone new, beside {in_words(map(repr, self.others))}."


def _bare(name: str) -> str:
    """Without the address that tells namesakes apart."""
    return signer(name).name.casefold()


def has_signed(name: str, address: str, signatures: Iterable[str]) -> bool:
    """Whether one of them has that name, and no other address."""
    return any(
        person.name.casefold() == _bare(name)
        and (not address or person.address.casefold() in ("", address.casefold()))
        for person in map(signer, signatures)
    )


class Identified:
    """Two people with one name and different addresses stay two. A new name is never merged unasked."""

    def __init__(
        self,
        senders: Iterable[tuple[str, str]],
        known: Iterable[Person],
        same_as: Mapping[str, str],
        may_repeat: bool = False,
    ) -> None:
        """`senders` are names with addresses. On a form one person `may_repeat`; on a sheet, two names are two."""
        self._people = {person.name.casefold(): person for person in known}
        self._stored = list(self._people.values())
        self._same_as = {offered.casefold(): meant for offered, meant in same_as.items()}
        self._by_address = {
            (_bare(person.name), person.address.casefold()): person
            for person in self._stored
            if person.address
        }
        self._may_repeat = may_repeat
        self._senders = dict.fromkeys(senders)
        self._addresses_of: dict[str, set[str]] = defaultdict(set)
        for name, address in self._senders:
            self._addresses_of[name.casefold()] |= {address.casefold()} - {""}
        self.namesakes = dict(self._namesakes_in_doubt())
        """Offered names without an address that fit several contestants, each with those."""
        self._former = [(signer(old), person) for person in self._stored for old in person.formerly]
        self._new: list[str] = []
        self.former_names: dict[str, str] = {}
        """Offered names that someone has given up, each with that contestant."""
        self._contestants = {sender: self._identify(*sender) for sender in self._senders}
        self.addresses: dict[str, str] = {}
        """By contestant, the first address under which they sent something as themselves."""
        for (name, address), contestant in self._contestants.items():
            meant = self._same_as.get(Person(name, address=address).signature.casefold(), "")
            if address and meant.casefold() != _bare(name):
                self.addresses.setdefault(contestant, address)

    def _namesakes_in_doubt(self) -> Iterator[tuple[str, list[str]]]:
        """Where the others send under their own signatures, a bare name is the one who goes by it."""
        bearers = defaultdict(list)
        for person in self._stored:
            bearers[_bare(person.name)].append(person)
        signed = {
            signature.casefold()
            for name, address in self._senders
            for signature in (name, Person(name, address=address).signature)
        }
        for name, address in self._senders:
            if not address and name.casefold() not in self._same_as:
                people = bearers.get(name.casefold(), [])
                if len(people) > 1 and any(person.name.casefold() not in signed for person in people):
                    yield name, [person.name for person in people]

    def contestant(self, name: str, address: str = "") -> str:
        return self._contestants[name, address]

    def _identify(self, name: str, address: str) -> str:
        signature = Person(name, address=address).signature
        answered = signature if signature.casefold() in self._same_as else name
        meant = self._same_as.get(answered.casefold())
        if meant and meant.casefold() != answered.casefold():
            return self._people.setdefault(meant.casefold(), Person(meant)).name
        if person := self._by_address.get((_bare(name), address.casefold())):
            return person.name
        if not meant and (person := self._formerly(name, address)):
            self.former_names[name] = person.name
            return person.name
        contestant = name
        namesake = self._people.get(name.casefold())
        if namesake and address and namesake.address.casefold() != address.casefold():
            # Someone without an address may be either of two who sign with theirs.
            is_one_of_two = len(self._addresses_of[name.casefold()]) > 1
            contestant = signature if namesake.address or is_one_of_two else name
        if contestant.casefold() not in self._people:
            self._people[contestant.casefold()] = Person(contestant, address=address)
            if not meant:
                self._new.append(contestant)
        return self._people[contestant.casefold()].name

    def _formerly(self, name: str, address: str) -> Person | None:
        """Who signed so before. Without an address to go by, someone who has the name now comes first."""
        bearers = [(old, person) for old, person in self._former if old.name.casefold() == name.casefold()]
        meant = {
            person for old, person in bearers if address and old.address.casefold() == address.casefold()
        }
        if not meant and name.casefold() not in self._people:
            meant = {person for old, person in bearers if not (address and old.address)}
        if meant and not self._may_repeat:
            offered = {other.casefold() for other, _ in self._senders if other != name}
            meant = {person for person in meant if person.name.casefold() not in offered}
        return meant.pop() if len(meant) == 1 else None

    def near_names(self) -> Iterator[NearName]:
        present = set(self._contestants.values())
        earlier = [
            _spelling(person) for person in self._stored if self._may_repeat or person.name not in present
        ]
        for contestant in self._new:
            spelling = _spelling(self._people[contestant.casefold()])
            if others := [other.name for other in earlier if spelling.is_near(other)]:
                yield NearName(contestant, tuple(others[:_MOST_SUGGESTIONS]))
            if self._may_repeat:
                earlier.append(spelling)


def _spelling(person: Person) -> Spelling:
    return Spelling.of(person.name, person.address)
