"""Reading a bracket's slots and the table of best thirds, and checking that they fit together."""

import re
from collections.abc import Callable, Mapping
from math import comb

from poolcast.files.errors import InputError
from poolcast.formats.source import Source
from poolcast.formats.structure import STAGE_CODES, Fixture, Slot, Thirds

_MOST_MATCHES = 64


class BracketReader:
    """`team` turns a name into a team's number, for cups whose slots name teams."""

    def __init__(
        self, source: Source, groups: Mapping[str, range], team: Callable[[str], int], start: int
    ) -> None:
        self.source, self.groups, self.team, self.start = source, groups, team, start
        self.matches: list[Fixture] = []
        self._index_of: dict[int, int] = {}
        self._used: set[tuple[str, int]] = set()

    def read(self) -> list[Fixture]:
        spec = self.source.spec
        with self.source.checking("bracket"):
            if len(spec.bracket.get("final", ())) != 1 or len(spec.bracket.get("third_place", ())) > 1:
                raise InputError("The bracket needs one final.", "Give a 'format:' or a 'bracket:'.")
            if sum(map(len, spec.bracket.values())) > _MOST_MATCHES:
                raise InputError(f"The bracket is over the limit of {_MOST_MATCHES} matches.")
        self.source.faults.raise_any()
        for stage, ties in sorted(spec.bracket.items(), key=lambda item: list(STAGE_CODES).index(item[0])):
            for number, text in ties.items():
                with self.source.checking("bracket", stage, str(number)):
                    self._add(stage, number, text)
                self.source.faults.raise_any()
        for index, match in enumerate(self.matches, self.start):
            with self.source.checking("bracket", match.stage, str(match.id)):
                if match.stage not in ("final", "third_place") and ("winner", index) not in self._used:
                    raise InputError(f"The winner of match {match.id} goes nowhere.", f"Use W{match.id}.")
        return self.matches

    def _add(self, stage: str, number: int, text: str) -> None:
        names = [name.strip() for name in re.split(r"\svs?\.?\s", text, flags=re.IGNORECASE)]
        if len(names) != 2:
            raise InputError(f"'{text}' is not a pairing.", "Write it like 1A v 2B, or W49 v W50.")
        if number in self._index_of:
            raise InputError(f"Two matches have the number {number}.", "Renumber one.")
        sides = self._slot(names[0], names[1], stage), self._slot(names[1], names[0], stage)
        for slot in sides:
            if (slot.kind, slot.index) in self._used:
                raise InputError(f"{slot.text} is in the bracket twice.", "Use each slot once.")
            self._used.add((slot.kind, slot.index))
        self._index_of[number] = self.start + len(self.matches)
        spec = self.source.spec
        self.matches.append(
            Fixture(
                str(number),
                stage,
                STAGE_CODES[stage],
                sides,
                venues=tuple(spec.hosts),
                extra_time=stage not in spec.no_extra_time,
            )
        )

    def _slot(self, text: str, opponent: str, stage: str) -> Slot:
        code = text.upper()
        if found := re.fullmatch(r"([WL])(\d{1,4})", code):
            index = self._index_of.get(int(found[2]))
            feeder = None if index is None else self.matches[index - self.start].stage
            if index is None or feeder in (stage, "third_place"):
                raise InputError(f"Nothing fills the slot {text}.", "Name a match of an earlier round.")
            if (found[1] == "L") != (stage == "third_place") or (found[1] == "L" and feeder != "semi_final"):
                raise InputError(
                    f"{text} cannot play here.", "The losing semi-finalists play for third place."
                )
            return Slot("winner" if found[1] == "W" else "loser", index, code)
        if not self.groups:
            return Slot("team", self.team(text), text)
        found = re.fullmatch(r"([1-6])([A-Z]+)", code)
        if found and set(found[2]) <= set(self.groups):
            place, letters = int(found[1]), found[2]
            if len(letters) == 1 and place <= len(self.groups[letters]):
                return Slot("place", self.groups[letters][place - 1], code)
            if place == 3 and opponent[:1] == "1" and opponent[1:].upper() in self.groups:
                return Slot("third", list(self.groups).index(opponent[1:].upper()), code)
        mend = f"Use a place such as 1A, or a third such as 3ABC against a winner, of groups {''.join(self.groups)}."
        raise InputError(f"Nothing fills the slot {text}.", mend)

    def thirds(self) -> Thirds | None:
        slots = {
            slot.index: slot.text for match in self.matches for slot in match.sides if slot.kind == "third"
        }
        if not slots:
            return None
        spec, letters = self.source.spec.thirds, list(self.groups)
        winners = spec.winners or ""
        if sorted(winners) != sorted(letters[group] for group in slots) or not spec.opponents:
            expected = "".join(sorted(letters[group] for group in slots))
            raise InputError(
                "Nothing allots the thirds.", f"Give 'thirds:' with 'winners: {expected}' and 'opponents:'."
            )
        if any(len(members) < 3 or ("place", members[2]) in self._used for members in self.groups.values()):
            raise InputError("With best thirds, every group needs a third that has no slot of its own.")
        allowed = [set(slots[letters.index(winner)][1:]) for winner in winners]
        for row in spec.opponents:
            if not len(row) == len(set(row)) == len(winners) or not all(map(set.__contains__, allowed, row)):
                raise InputError(f"The allocation {row} does not fit the bracket's slots for thirds.")
        if (
            not len({frozenset(row) for row in spec.opponents})
            == len(spec.opponents)
            == comb(len(letters), len(slots))
        ):
            raise InputError(
                f"'opponents' needs one row for each of the {comb(len(letters), len(slots))} sets of groups."
            )
        return Thirds(
            len(slots),
            tuple(spec.tie_breaks or ("goal_difference", "goals", "lots")),
            tuple(map(letters.index, winners)),
            tuple(tuple(map(letters.index, row)) for row in spec.opponents),
        )
