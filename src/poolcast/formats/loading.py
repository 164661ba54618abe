"""From a tournament file to a checked `Tournament`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from functools import cache
from pathlib import Path

from poolcast.files.errors import InputError
from poolcast.files.storage import bundled_names, find_yaml
from poolcast.formats.actual import Actual
from poolcast.formats.bracket_reader import BracketReader
from poolcast.formats.source import TOURNAMENTS, Source
from poolcast.formats.spec import MatchSpec
from poolcast.formats.structure import Answer, Fixture, Result, Ruling, Slot, Tournament
from poolcast.ratings.sources import chosen_source
from poolcast.teams import Roster, identity

MAX_TEAMS, MAX_GROUPS, MAX_GROUP_SIZE = 64, 16, 6


def bundled_tournaments() -> list[str]:
    return bundled_names(TOURNAMENTS)


def find_tournament(name: str, beside: Path = Path()) -> Path:
    return find_yaml(name, "tournament", [TOURNAMENTS], beside)


def load_tournament(name: str, beside: Path = Path()) -> Tournament:
    """A bundled tournament by its id, or a user's file."""
    path = find_tournament(name, beside)
    return _load_bundled(path) if path.parent == TOURNAMENTS else _Loader(Source.read(path)).load()


@cache
def _load_bundled(path: Path) -> Tournament:
    return _Loader(Source.read(path)).load()


def round_robin(size: int) -> Iterator[tuple[int, int]]:
    """Every pairing, matchday by matchday, by the circle method."""
    seats = list(range(size + size % 2))
    for _ in seats[1:]:
        yield from (
            pair for pair in zip(seats[: len(seats) // 2], seats[::-1], strict=False) if size not in pair
        )
        seats.insert(1, seats.pop())


class _Loader:
    def __init__(self, source: Source) -> None:
        self.source, self.spec = source, source.spec
        self.teams: list[str] = []
        self.groups: dict[str, range] = {}
        self.ratings = chosen_source(women=self.spec.women)

    def load(self) -> Tournament:
        source, spec = self.source, self.spec
        if source.awaits_draw:
            name = source.path.stem
            raise InputError(
                f"The draw of {name} is not filled in.", f"Run 'poolcast draw {name}' and type it in."
            )
        for group, names in spec.groups.items():
            with source.checking("groups", group):
                self._add_group(group.upper().removeprefix("GROUP "), names or [])
        with source.checking("hosts"):
            source.spec = spec = self.spec = spec.model_copy(
                update={"hosts": list(map(self.ratings.team, spec.hosts))}
            )
        source.faults.raise_any()
        group_matches = self._group_matches()
        bracket = BracketReader(source, self.groups, self._add_team, len(group_matches))
        matches = (*group_matches, *bracket.read())
        with source.checking("thirds"):
            thirds = bracket.thirds()
        source.faults.raise_any()
        tournament = Tournament(
            source.path.stem,
            spec.name or source.path.stem,
            tuple(self.teams),
            self.groups,
            matches,
            tuple(spec.tie_breaks),
            thirds,
            self.ratings,
            spec.competition,
            spec.starts,
            tuple(spec.assumed),
            source.path.parent == TOURNAMENTS,
        )
        return self._with_verdicts(self._with_knockout_lines(tournament))

    def _add_team(self, typed: str) -> int:
        name = self.ratings.team(typed)
        if identity(name) in map(identity, self.teams):
            raise InputError(f"{name} is in the draw twice.", "A team plays in one group or slot only.")
        if len(self.teams) == MAX_TEAMS:
            raise InputError(f"The tournament is over the limit of {MAX_TEAMS} teams.")
        self.teams.append(name)
        return len(self.teams) - 1

    def _add_group(self, group: str, names: list[str]) -> None:
        size = self.spec.group_size
        if not re.fullmatch("[A-Z]", group) or group in self.groups or len(self.groups) == MAX_GROUPS:
            raise InputError(f"'{group}' cannot name a group.", f"Use up to {MAX_GROUPS} different letters.")
        if not 2 <= len(names) <= MAX_GROUP_SIZE or size not in (None, len(names)):
            wanted = size or f"2 to {MAX_GROUP_SIZE}"
            raise InputError(f"Group {group} has {len(names)} teams.", f"List {wanted}, with commas between.")
        numbers = [self._add_team(name) for name in names]
        self.groups[group] = range(numbers[0], numbers[-1] + 1)

    def _group_matches(self) -> list[Fixture]:
        """The listed matches in their order, then the pairings that the file leaves out."""
        positions = {
            f"{g}{n}": self.teams[team] for g, own in self.groups.items() for n, team in enumerate(own, 1)
        }
        roster = Roster(self.teams, positions)
        group_of = {team: group for group, members in self.groups.items() for team in members}
        matches: dict[frozenset[int], Fixture] = {}

        def add(pair: tuple[int, int], line: MatchSpec) -> None:
            home, away = (Slot("team", team, self.teams[team]) for team in pair)
            group = group_of[pair[0]]
            earlier = sum(match.group == group for match in matches.values())
            matchday = earlier // (len(self.groups[group]) // 2) + 1
            match = Fixture(
                f"{group}{earlier + 1}",
                "group",
                f"MD{matchday}",
                (home, away),
                group,
                venues=tuple(self.spec.hosts),
            )
            matches[frozenset(pair)] = self._scheduled(match, line)

        for number, line in self._lines(knockout=False):
            with self.source.checking("matches", number):
                if not line.teams or not self.groups:
                    raise InputError(
                        "This match is not identified.", "Give 'teams', or a knockout's 'match' number."
                    )
                home, away = map(self.teams.index, roster.pair(line.teams))
                if group_of[home] != group_of[away]:
                    raise InputError(
                        "These teams are in different groups.", "A knockout needs its 'match' number."
                    )
                if frozenset((home, away)) in matches:
                    raise InputError(f"{line.teams} is listed twice.", "Keep one.")
                add((home, away), line)
        schedule = [
            (step // (len(members) // 2), members[a], members[b])
            for members in self.groups.values()
            for step, (a, b) in enumerate(round_robin(len(members)))
        ]
        for _, home, away in sorted(schedule):
            if frozenset((home, away)) not in matches:
                add((home, away), MatchSpec())
        return list(matches.values())

    def _lines(self, knockout: bool) -> Iterator[tuple[int, MatchSpec]]:
        numbers = {number for ties in self.spec.bracket.values() for number in ties}
        return ((n, line) for n, line in enumerate(self.spec.matches) if (line.match in numbers) == knockout)

    def _scheduled(self, match: Fixture, line: MatchSpec) -> Fixture:
        result = None
        if line.score:
            if not line.date:
                raise InputError("A played match needs its date.", "Add 'date: YYYY-MM-DD'.")
            result = Result(line.score, line.extra_time, line.penalties, line.date)
            match.check(result)
        elif line.extra_time or line.penalties:
            raise InputError("The score after 90 minutes is missing.", "Add 'score:'.")
        venues = (self.ratings.team(line.venue),) if line.venue else match.venues
        return replace(match, day=line.date, venues=venues, result=result)

    def _with_knockout_lines(self, tournament: Tournament) -> Tournament:
        matches = list(tournament.fixtures)
        index_of = {int(matches[index].id): index for index in tournament.knockouts}
        lines: dict[int, tuple[int, MatchSpec]] = {}
        for number, line in self._lines(knockout=True):
            index = index_of[line.match or 0]
            with self.source.checking("matches", number):
                if lines.setdefault(index, (number, line))[0] != number:
                    raise InputError(f"Match {line.match} is listed twice.", "Keep one.")
                matches[index] = self._scheduled(matches[index], line)
        tournament = replace(tournament, fixtures=tuple(matches), rulings=tuple(self._rulings(tournament)))
        self.source.faults.raise_any()
        actual = Actual(tournament)
        for index, (number, line) in sorted(lines.items()):
            with self.source.checking("matches", number):
                if line.teams and (line.score or actual.pairing(index)):
                    real = actual.require_pairing(index)
                    named = tuple(tournament.number_of[team] for team in tournament.roster.pair(line.teams))
                    if set(named) != set(real):
                        raise InputError(
                            f"The results so far make this match {actual.title(index)}.", "Check them."
                        )
                    if named != real and (result := tournament.fixtures[index].result):
                        tournament = tournament.with_result(index, result.reversed())
                        actual = Actual(tournament)
                if line.score:
                    actual.require_pairing(index)
            self.source.faults.raise_any()
        return tournament

    def _rulings(self, tournament: Tournament) -> Iterator[Ruling]:
        for number, ruling in enumerate(self.spec.rulings):
            with self.source.checking("rulings", number):
                yield ruling_of(tournament, ruling.order, ruling.date)

    def _with_verdicts(self, tournament: Tournament) -> Tournament:
        last_day = max(tournament.match_days, default=None)
        answers = {
            question: Answer(tuple(answer.right), answer.date or last_day, tuple(answer.spellings))
            for question, answer in self.spec.answers.items()
        }
        return replace(tournament, answers=answers)


def ruling_of(tournament: Tournament, names: list[str], day: date | None) -> Ruling:
    order = tuple(tournament.number_of[tournament.roster.team(name)] for name in names)
    if len(set(order)) < max(len(order), 2):
        raise InputError(
            "A ruling puts two or more different teams in order.", "Name each once, the best first."
        )
    return Ruling(order, day)


def played_tournaments() -> list[Tournament]:
    drawn = [name for name in bundled_tournaments() if not Source.read(find_tournament(name)).awaits_draw]
    return [tournament for tournament in map(load_tournament, drawn) if tournament.started]
