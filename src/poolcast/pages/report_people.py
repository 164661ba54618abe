"""Each person's row of the report's table, and the page behind their name."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice
from typing import NamedTuple

from poolcast.field.outlook import Outlook
from poolcast.field.standings import Earned, Standings
from poolcast.pages.closed_picks import ClosedPicks
from poolcast.pages.report import Report
from poolcast.views.cheering import sides_to_cheer
from poolcast.views.grid import chance_text
from poolcast.views.leaderboard import part_title
from poolcast.views.pick_by_pick import OtherPoints, points_beside_picks
from poolcast.views.prizes import a_prize, has_several_prizes
from poolcast.views.times import fixture_time

# Past this many picks in all, a person's page lists only their latest rounds. The results list every pick.
_MOST_PICKS_LISTED = 16_000
_CHEERS_TOLD = 4


class PickRow(NamedTuple):
    about: str
    pick: str
    happened: str
    points: float | None
    """None while it has earned nothing and still may."""


class PickSection(NamedTuple):
    title: str
    points: float
    rows: list[PickRow]


class Cheer(NamedTuple):
    match: str
    when: str
    cheer_for: str
    chances: str


@dataclass(frozen=True)
class PersonPage:
    number: int
    name: str
    rank: int | None
    points: float
    movement: int
    chance: str
    """Of first place, as shown; empty once the table is final."""
    verdict: str
    separated_by: str
    fate: str
    parts: list[tuple[str, float]]
    cheers: list[Cheer]
    sections: list[PickSection]
    beside_picks: list[OtherPoints]


def _found_chance_text(chance: float) -> str:
    """What no simulation found is not thereby ruled out."""
    return chance_text(max(chance, 1e-9))


class PersonPages:
    def __init__(self, report: Report, closed: ClosedPicks) -> None:
        self._report = report
        self._standings = report.standings
        self._contest = report.standings.contest
        self._closed = closed
        self._chances = report.win_chances
        self._happened = cache(self._contest.happened)

    def in_order(self) -> list[PersonPage]:
        return [self._person(number) for number in self._report.order]

    def _person(self, number: int) -> PersonPage:
        standings = self._standings
        chance = ""
        if self._chances:
            chance = "can’t win" if standings.out[number] else chance_text(self._chances[number])
        parts = standings.board.parts_now
        return PersonPage(
            number=number,
            name=standings.names[number],
            rank=standings.places[number],
            points=float(standings.points[number]),
            movement=int(standings.movement[number]),
            chance=chance,
            verdict=self._verdict(number),
            fate=standings.fates[number] if standings.fates else "",
            separated_by=standings.separated_by[number],
            parts=[
                (part_title(part), float(points[number]))
                for part, points in parts.items()
                if points[number] or part in self._contest.parts
            ],
            cheers=list(islice(self._cheers(number), _CHEERS_TOLD)),
            sections=self._sections(number),
            beside_picks=points_beside_picks(standings, number),
        )

    def _verdict(self, number: int) -> str:
        outlook = self._report.outlook
        if not outlook or not self._chances:
            return ""
        if self._standings.out[number]:
            sentences = ["Out of the race for first place: no results that are left can close the gap."]
        else:
            sentences = [f"Chance of first place: {chance_text(self._chances[number])}."]
        if has_several_prizes(expectations := self._standings.expectations):
            paid = outlook.prize_chance[number]
            sentences.append(f"Chance of {a_prize(expectations)}: {_found_chance_text(paid)}.")
        sentences.append(f"Expected in the end: {outlook.expected_points[number]:.1f} points.")
        return " ".join(sentences)

    @cached_property
    def _outlook_to_cheer_by(self) -> Outlook | None:
        """From the closed picks alone, since whom someone cheers for would betray an open one."""
        field = self._closed.field_without_open_picks()
        return Standings(field).rough_outlook() if field else self._report.outlook

    @cached_property
    def _still_to_be_picked(self) -> set[int]:
        """In last man standing, these matches matter only through picks that are made up for people."""
        contest = self._contest
        open_keys = [each.key for each in contest.form({}) if each.is_open] if contest.game else []
        return {contest.actual.fixture_of[match] for key in open_keys for match in contest.matches_of(key)}

    def _cheers(self, number: int) -> Iterator[Cheer]:
        actual, outlook = self._contest.actual, self._outlook_to_cheer_by
        for swing in outlook.swings(number) if outlook else ():
            if swing.cheer_for is None or swing.fixture in self._still_to_be_picked:
                continue
            outcomes = sides_to_cheer(actual, swing.fixture)
            chances = [
                f"{_found_chance_text(chance)} if {outcome}"
                for outcome, chance in zip(outcomes, swing.chances, strict=True)
                if chance is not None
            ]
            when = fixture_time(actual.tournament.fixtures[swing.fixture], self._contest.clock.zone)
            yield Cheer(actual.title(swing.fixture), when, outcomes[swing.cheer_for], ", ".join(chances))

    def _sections(self, number: int) -> list[PickSection]:
        """In a season, the latest round comes first."""
        sections = list(_by_section(self._closed.of_person[number]).items())
        if self._contest.tournament.is_league:
            sections.reverse()
        room = _MOST_PICKS_LISTED // len(self._standings.names)
        listed = []
        for title, picks in sections:
            is_of_results = all(
                self._contest.fixture_of(pick.line.form_field.key) is not None for pick in picks
            )
            rows = [] if room <= 0 and is_of_results else list(map(self._row, picks))
            room -= len(rows)
            listed.append(PickSection(title, sum(pick.points for pick in picks), rows))
        return listed

    def _row(self, earned: Earned) -> PickRow:
        line = earned.line
        points = earned.points if earned.settled or earned.points else None
        return PickRow(line.title, line.pick, self._happened(line.form_field.key), points)


def _by_section(picks: Iterable[Earned]) -> dict[str, list[Earned]]:
    sections: dict[str, list[Earned]] = {}
    for earned in picks:
        sections.setdefault(earned.line.form_field.section, []).append(earned)
    return sections
