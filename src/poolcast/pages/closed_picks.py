"""The picks that a report may show: those that nobody can copy or change any more."""

from dataclasses import replace
from functools import cache

from poolcast.contest.keys import Key
from poolcast.contest.picks import Entry
from poolcast.field.field import Field
from poolcast.field.standings import Earned, Standings


class ClosedPicks:
    def __init__(self, standings: Standings) -> None:
        self._field = standings.field
        contest = standings.contest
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

    def field_without_open_picks(self) -> Field | None:
        """None if nobody has any. Nobody is the user in it, whose open picks would be the advised ones."""
        if not self._open_keys:
            return None
        known = [replace(person, entry=self._closed_part(person.entry)) for person in self._field.known]
        return replace(self._field, known=known, my_name="", declared_rivals=self._field.size)

    def _closed_part(self, entry: Entry) -> Entry:
        return Entry(
            entry.name, {key: pick for key, pick in entry.picks.items() if key not in self._open_keys}
        )
