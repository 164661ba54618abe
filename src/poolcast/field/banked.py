"""A total from a leaderboard, and which results it holds. The pool need not have them all."""

from dataclasses import dataclass, replace
from datetime import date

from poolcast.formats.actual import Actual
from poolcast.formats.structure import Tournament


@dataclass(frozen=True)
class Reading:
    """When a leaderboard was read. It holds everything that was settled before the morning of `day`."""

    day: date
    fixtures: frozenset[int] = frozenset()
    """Those that it holds besides, since they were over when it was read, although their dates do not say so."""
    answers: frozenset[str] = frozenset()
    """The same for recorded answers, by their ids."""

    def holds(self, tournament: Tournament, index: int) -> bool:
        """A match without a result is taken to have been played on its day, unless the pool knows better."""
        fixture = tournament.fixtures[index]
        if index in self.fixtures:
            return True
        if fixture.result:
            return (fixture.result.day or date.min) < self.day
        due = fixture.day if fixture.status == "scheduled" else None
        return (fixture.played_by or due or date.max) < self.day

    def held(self, tournament: Tournament) -> frozenset[int]:
        return frozenset(index for index in range(len(tournament.fixtures)) if self.holds(tournament, index))

    def unrecorded(self, tournament: Tournament) -> frozenset[int]:
        """The matches that it holds, and whose results the pool lacks."""
        to_play = (index for index, fixture in enumerate(tournament.fixtures) if not fixture.is_over)
        return frozenset(index for index in to_play if self.holds(tournament, index))

    def is_final(self, tournament: Tournament) -> bool:
        """After the last match, it holds every answer too, whenever the pool records it."""
        fixtures = enumerate(tournament.fixtures)
        return all(fixture.status == "void" or self.holds(tournament, index) for index, fixture in fixtures)

    def known(self, now: Actual) -> Actual:
        """What it holds of all that the pool knows."""
        tournament = now.tournament
        if self.is_final(tournament):
            return now
        morning = tournament.as_of(self.day)
        played_since = {index: tournament.fixtures[index] for index in self.fixtures}
        answered_since = {name: answer for name, answer in tournament.answers.items() if name in self.answers}
        then = replace(morning.with_fixtures(played_since), answers={**morning.answers, **answered_since})
        return Actual.on(then, None)


@dataclass(frozen=True)
class Banked:
    points: float
    read: Reading
    rules: str = ""
    """A checksum of the rulebook's points when it was imported, if that is known."""
    rank: int | None = None
    """As the leaderboard gave it."""
