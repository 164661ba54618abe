"""Reading a bracket's slots, pots and table of best thirds, and checking that they fit together."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from math import comb

from poolcast.files.errors import InputError
from poolcast.formats.source import TournamentSource
from poolcast.formats.structure import (
    FINAL,
    SEMI_FINAL,
    STAGE_CODES,
    THIRD_PLACE,
    Fixture,
    Knockout,
    Slot,
    Thirds,
)
from poolcast.teams.versus import two_sides

_MOST_TIES = 64
_LAST_STAGES = (FINAL, THIRD_PLACE)


class BracketReader:
    """`team` turns a name into a team's number, for cups whose slots name teams. Fixtures count from `start`."""

    def __init__(
        self, source: TournamentSource, groups: Mapping[str, range], team: Callable[[str], int], start: int
    ) -> None:
        self.source = source
        self.groups = groups
        self.team = team
        self.start = start
        self.fixtures: list[Fixture] = []
        self.stages: list[Knockout] = []
        self._deciders: dict[int, int] = {}
        """By the number of each tie of the earlier stages."""
        self._used: set[tuple[str, int]] = set()

    def read(self) -> None:
        source = self.source
        bracket = source.spec.bracket
        if not bracket and self.groups:
            return
        with source.checking("bracket"):
            if len(bracket.get(FINAL, ())) != 1 or len(bracket.get(THIRD_PLACE, ())) > 1:
                raise InputError("The bracket needs one final.", "Give a 'format:' or a 'bracket:'.")
            if sum(map(len, bracket.values())) > _MOST_TIES:
                raise InputError(f"The bracket is over the limit of {_MOST_TIES} matches.")
        source.faults.raise_any()
        for stage, ties in sorted(bracket.items(), key=lambda item: list(STAGE_CODES).index(item[0])):
            if ties:
                self._add_stage(stage, ties)
        for number, index in self._deciders.items():
            decider = self.fixtures[index - self.start]
            with source.checking("bracket", decider.stage, str(number)):
                if decider.stage not in _LAST_STAGES and ("winner", index) not in self._used:
                    raise InputError(f"The winner of match {number} goes nowhere.", f"Use W{number}.")

    def _add_stage(self, stage: str, ties: Mapping[int, str]) -> None:
        source = self.source
        spec = source.spec
        pots: dict[frozenset[str], tuple[Slot, ...]] = {}
        sides = {}
        for number, text in ties.items():
            with source.checking("bracket", stage, str(number)):
                if number in self._deciders:
                    raise InputError(f"Two matches have the number {number}.", "Renumber one.")
                first, second = two_sides(text, "1A v 2B, or W49 v W50")
                sides[number] = self._side(first, second, stage, pots), self._side(second, first, stage, pots)
            source.faults.raise_any()
        with source.checking("bracket", stage):
            _check_pots(list(pots.values()), [slot for pair in sides.values() for slot in pair])
        source.faults.raise_any()
        legs = (1, 2) if stage in spec.two_legs else (0,)
        hosts_drawn = stage in spec.hosts_drawn and stage in spec.two_legs
        first_fixture = self.start + len(self.fixtures)
        for leg in legs:
            for number, pair in sides.items():
                self._deciders[number] = self.start + len(self.fixtures)
                self.fixtures.append(
                    Fixture(
                        id=f"{number}/{leg}" if leg else str(number),
                        stage=stage,
                        round=f"{STAGE_CODES[stage]}-{leg}" if leg else STAGE_CODES[stage],
                        sides=pair[::-1] if leg == 2 else pair,
                        venues=() if leg else tuple(spec.hosts),
                        leg=leg,
                        extra_time=leg != 1 and stage not in spec.no_extra_time,
                        awaits_draw=hosts_drawn or any(slot.kind == "drawn" for slot in pair),
                    )
                )
        fixtures = range(first_fixture, self.start + len(self.fixtures))
        self.stages.append(Knockout(stage, fixtures, len(legs), tuple(pots.values()), hosts_drawn))

    def _side(
        self, text: str, opponent: str, stage: str, pots: dict[frozenset[str], tuple[Slot, ...]]
    ) -> Slot:
        """A slot, or one to be drawn from those that stand between slashes."""
        if "/" not in text or not (self.groups or self._deciders):
            return self._unused(self._slot(text, opponent, stage))
        names = [name.strip().upper() for name in text.split("/")]
        if (pot := frozenset(names)) not in pots:
            pots[pot] = tuple(self._unused(self._slot(name, "", stage)) for name in names)
        return Slot("drawn", list(pots).index(pot), "/".join(names))

    def _unused(self, slot: Slot) -> Slot:
        if (slot.kind, slot.index) in self._used:
            raise InputError(f"{slot.text} is in the bracket twice.", "Use each slot once.")
        self._used.add((slot.kind, slot.index))
        return slot

    def _slot(self, text: str, opponent: str, stage: str) -> Slot:
        code = text.upper()
        if found := re.fullmatch(r"([WL])(\d{1,4})", code):
            index = self._deciders.get(int(found[2]))
            feeder = None if index is None else self.fixtures[index - self.start].stage
            if index is None or feeder == THIRD_PLACE:
                raise InputError(f"Nothing fills the slot {text}.", "Name a match of an earlier round.")
            is_loser = found[1] == "L"
            if is_loser != (stage == THIRD_PLACE) or (is_loser and feeder != SEMI_FINAL):
                raise InputError(
                    f"{text} cannot play here.", "The losing semi-finalists play for third place."
                )
            return Slot("loser" if is_loser else "winner", index, code)
        if not self.groups:
            return Slot("team", self.team(text), text)
        if found := re.fullmatch(r"([1-9]\d{0,2})([A-Z]*)", code):
            place = int(found[1])
            letters = found[2]
            group = letters or (next(iter(self.groups)) if len(self.groups) == 1 else "")
            if group in self.groups and place <= len(self.groups[group]):
                return Slot("place", self.groups[group][place - 1], code)
            meets_a_winner = opponent[:1] == "1" and opponent[1:].upper() in self.groups
            if place == 3 and letters and set(letters) <= set(self.groups) and meets_a_winner:
                return Slot("third", list(self.groups).index(opponent[1:].upper()), code)
        mend = f"Use a place such as 1A, or a third such as 3ABC against a winner, of groups {''.join(self.groups)}."
        raise InputError(
            f"Nothing fills the slot {text}.", mend if len(self.groups) > 1 else "Use a place, such as 1."
        )

    def thirds(self) -> Thirds | None:
        slots = {
            slot.index: slot.text
            for fixture in self.fixtures
            for slot in fixture.sides
            if slot.kind == "third"
        }
        if not slots:
            return None
        spec = self.source.spec.thirds
        letters = list(self.groups)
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


def _check_pots(pots: list[tuple[Slot, ...]], sides: list[Slot]) -> None:
    times_drawn = Counter(slot.index for slot in sides if slot.kind == "drawn")
    for number, pot in enumerate(pots):
        if times_drawn[number] != len(pot):
            raise InputError(
                f"The pot {'/'.join(slot.text for slot in pot)} has {len(pot)} slots to draw.",
                f"Use it for {len(pot)} sides of this round.",
            )
