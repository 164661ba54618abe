"""The picks that a report may show: those that nobody can copy or change any more."""

from collections.abc import Iterable
from functools import cache, cached_property

from poolcast.contest.keys import JokerKey, Key
from poolcast.field.standings import Earned, Standings


class ClosedPicks:
    def __init__(self, standings: Standings) -> None:
        contest = self._contest = standings.contest
        is_open = cache(lambda key, item: contest.clock.is_open(contest.closing(key, item)))
        self._open_keys: set[Key] = set()
        self.of_person: list[list[Earned]] = []
        for entry in standings.entries:
            closed = []
            for earned in standings.earned(entry):
                key = earned.line.form_field.key
                if is_open(key, earned.line.item):
                    self._open_keys.add(key)
                else:
                    closed.append(earned)
            self.of_person.append(closed)

    @cached_property
    def _fixtures_with_open_picks(self) -> set[int | None]:
        return {self._contest.fixture_of(key) for key in self._open_keys if not isinstance(key, JokerKey)}

    def would_give_away(self, fixture: int) -> bool:
        """Whether saying whom to cheer for would betray an open pick: on that match, or on the tournament."""
        return not self._fixtures_with_open_picks.isdisjoint((fixture, None))


def by_section(picks: Iterable[Earned]) -> dict[str, list[Earned]]:
    sections: dict[str, list[Earned]] = {}
    for earned in picks:
        sections.setdefault(earned.line.form_field.section, []).append(earned)
    return sections
