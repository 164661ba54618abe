"""The entries as they were written, and what the organiser has struck out of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from poolcast.contest.contest import Contest
from poolcast.contest.keys import AdvanceKey, ChancesKey, Key, MatchKey
from poolcast.contest.notation import Notation
from poolcast.contest.picks import Pick, Picks
from poolcast.contest.questions.match_goals import GoalsKey
from poolcast.exchange.importing.plain import read_entries
from poolcast.formats.structure import Tournament
from poolcast.store.spec import EVERYONE, Void


@dataclass(frozen=True, eq=False)
class Written:
    picks: Mapping[str, Picks] = field(default_factory=dict)
    """By contestant, void picks included."""
    notes: Sequence[str] = ()
    struck: Mapping[tuple[str, Key], tuple[Pick, ...]] = field(default_factory=dict)
    """By contestant and question: the teams of a set that are void, or () if the whole pick is."""
    struck_for_all: frozenset[Key] = frozenset()
    voids: Sequence[Void] = ()
    """Those in force: not those of a pick that has been replaced."""

    @classmethod
    def read(cls, contest: Contest, paths: Sequence[Path]) -> "Written":
        return cls(*read_entries(contest, paths))

    def with_voids(self, notation: Notation, voids: Sequence[Void]) -> "Written":
        """A void that names a pick holds for as long as that is the contestant's pick."""
        struck: dict[tuple[str, Key], tuple[Pick, ...]] = {}
        for_all: set[Key] = set()
        replaced = []
        for void in voids:
            asked = notation.parse(void.question)
            if void.contestant == EVERYONE:
                for_all |= _whole_match(asked.key, notation.contest.tournament)
            else:
                # Someone who has picked nothing may still have a default.
                name = self.spelling(void.contestant) or void.contestant
                place = name, asked.key
                written = self.picks.get(name, {}).get(asked.key)
                if void.pick is None or not asked.form_field:
                    struck[place] = ()
                elif asked.form_field.count and struck.get(place) != ():
                    # A round's teams may follow from other picks, and then are not written.
                    if (team := asked.read(void.pick)) in (written or (team,)):
                        struck[place] = (*struck.get(place, ()), team)
                    else:
                        replaced.append(void)
                elif written is None or asked.read(void.pick) == written:
                    struck[place] = ()
                else:
                    replaced.append(void)
        in_force = [void for void in voids if void not in replaced]
        return replace(self, struck=struck, struck_for_all=frozenset(for_all), voids=in_force)

    def with_entry(self, name: str, picks: Picks) -> "Written":
        return replace(self, picks={**self.picks, name: picks})

    def spelling(self, name: str) -> str | None:
        """The contestant of that name, in any letter case."""
        return self._spellings.get(name.casefold())

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {name.casefold(): name for name in self.picks}

    def void_keys(self, name: str) -> frozenset[Key]:
        return self.struck_for_all.union(key for contestant, key in self.struck if contestant == name)

    def without_voids(self, name: str, picks: Picks) -> Picks:
        kept = {key: pick for key, pick in picks.items() if key not in self.struck_for_all}
        for (contestant, key), teams in self.struck.items():
            if contestant == name and key in kept:
                if left := teams and tuple(team for team in kept[key] if team not in teams):
                    kept[key] = left
                else:
                    del kept[key]
        return kept


def _whole_match(key: Key, tournament: Tournament) -> set[Key]:
    """A match is struck out in all that is asked about it. A tie of two legs is apart from either of them."""
    if not isinstance(key, MatchKey):
        return {key}
    about_the_score: set[Key] = {key.score, key.outcome, ChancesKey(key.match), GoalsKey(key.match), key}
    if tournament.has_two_legs(key.match.stage):
        return {key} if isinstance(key, AdvanceKey) else about_the_score
    return {*about_the_score, AdvanceKey(key.match)}
