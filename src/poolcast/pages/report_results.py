"""The report's results, round by round, each with everyone's closed picks."""

from typing import NamedTuple

from poolcast.contest.keys import Key
from poolcast.contest.notation import Line, with_remark
from poolcast.contest.selectors import round_title
from poolcast.pages.closed_picks import ClosedPicks
from poolcast.pages.report import Report
from poolcast.views.times import fixture_time
from poolcast.views.tournament import result_text


class SharedPick(NamedTuple):
    pick: str
    points: float
    names: list[str]


class ReportSubject(NamedTuple):
    """A match, or another question."""

    title: str
    when: str
    happened: str
    picks: list[SharedPick]


class ReportResults:
    def __init__(self, report: Report, closed: ClosedPicks) -> None:
        self._contest = report.standings.contest
        self._lines: dict[Key, Line] = {}
        self._holders: dict[int | Key, dict[tuple[str, float], list[str]]] = {}
        """By fixture or else by key: who has each pick, with the points that it earned."""
        for person in report.order:
            for line, points, _ in closed.of_person[person]:
                key = line.form_field.key
                fixture = self._contest.fixture_of(key)
                # A pairing of someone's own bracket that never came about is on that person's page.
                if fixture is not None or not line.asked.sides:
                    self._lines.setdefault(key, line)
                    holders = self._holders.setdefault(key if fixture is None else fixture, {})
                    pick = with_remark(line.pick, self._contest.remark(key, line.item))
                    holders.setdefault((pick, points), []).append(report.standings.names[person])

    def _shared_picks(self, subject: int | Key) -> list[SharedPick]:
        picks = [SharedPick(*pick, names) for pick, names in self._holders.get(subject, {}).items()]
        return sorted(picks, key=lambda shared: (-self._contest.sign * shared.points, -len(shared.names)))

    def rounds(self) -> list[tuple[str, list[ReportSubject]]]:
        """The latest first."""
        actual, zone = self._contest.actual, self._contest.clock.zone
        rounds: dict[str, list[ReportSubject]] = {}
        for index, fixture in enumerate(actual.tournament.fixtures):
            if (happened := result_text(fixture)) or index in self._holders:
                subject = ReportSubject(
                    actual.title(index), fixture_time(fixture, zone), happened, self._shared_picks(index)
                )
                rounds.setdefault(round_title(fixture), []).append(subject)
        return list(reversed(rounds.items()))

    def other_questions(self) -> list[tuple[str, list[ReportSubject]]]:
        sections: dict[str, list[ReportSubject]] = {}
        for key, line in self._lines.items():
            if key in self._holders:
                subject = ReportSubject(
                    line.form_field.title, "", self._contest.happened(key), self._shared_picks(key)
                )
                sections.setdefault(line.form_field.section, []).append(subject)
        return list(sections.items())
