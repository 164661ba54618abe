"""Whether the day of a result, be it typed, pasted or downloaded, fits its match or another meeting of the teams."""

from collections.abc import Iterator
from datetime import date, timedelta

from poolcast.formats.actual import Actual
from poolcast.formats.structure import Fixture

ON_TIME = 2
"""Days by which a date may be off, as through a time zone or a list that only gives the weekend."""
FAR = 7
_DAY = timedelta(days=1)


class Meetings:
    """Those of two teams, known or still possible."""

    def __init__(self, actual: Actual, teams: tuple[int, int]) -> None:
        self._actual = actual
        self._tournament = actual.tournament
        self._fixtures = actual.tournament.fixtures
        self._teams = teams

    def days_off(self, index: int, day: date) -> int:
        """From when a fixture was played or due. One without a date fits its stage's days, but none exactly."""
        fixture = self._fixtures[index]
        spans = [(fixture.day, fixture.day)] if fixture.day else []
        if (result := fixture.result) and result.day:
            spans.append((min(result.not_before or result.day, result.day), result.day))
        if spans:
            return min(_days_outside(day, *span) for span in spans)
        return ON_TIME + _days_outside(day, *self._span_of_stage(fixture))

    def _span_of_stage(self, fixture: Fixture) -> tuple[date, date]:
        stage = self._tournament.by_stage[fixture.stage]
        start = stage.start if fixture.leg != 2 else stage.start + len(stage) // 2
        before = [
            (one.result and one.result.not_before) or one.date for one in self._fixtures[:start] if one.date
        ]
        after = [one.date for one in self._fixtures[stage.stop :] if one.date]
        return max(filter(None, before), default=date.min), min(after, default=date.max) - _DAY

    def better_than(self, index: int, day: date, home_is_sure: bool = False) -> int | None:
        """The meeting that the day fits best, if that is not this one."""
        if (days_off := self.days_off(index, day)) == 0:
            return None
        others = {other: self.days_off(other, day) for other in self._others(index, day, home_is_sure)}
        return min(
            (other for other in others if others[other] < days_off), key=others.__getitem__, default=None
        )

    def _others(self, index: int, day: date, home_is_sure: bool) -> Iterator[int]:
        actual = self._actual
        for other in actual.meetings(*self._teams):
            if other != index and not (home_is_sure and actual.pairing(other) != actual.pairing(index)):
                yield other
        may_be_through = self._may_be_through(index, day)
        for other in self._tournament.knockouts:
            fixture = self._fixtures[other]
            is_open = not actual.pairing(other) and fixture.stage != self._fixtures[index].stage
            if is_open and (fixture.day or may_be_through) and actual.possible.can_meet(*self._teams, other):
                yield other

    def _may_be_through(self, index: int, day: date) -> bool:
        """Whether the teams' other table matches lie behind them."""
        return all(
            fixture.is_over or (fixture.day and fixture.day < day)
            for other in self._tournament.table_fixtures
            if other != index and not set(self._actual.pairing(other) or ()).isdisjoint(self._teams)
            for fixture in [self._fixtures[other]]
        )

    def doubt(self, index: int, day: date, leeway: int | None, home_is_sure: bool = False) -> str:
        """Why a result of that day may be another match's; or nothing.

        `leeway` is how many days it may lie from a result that it would replace; None for any.
        """
        fixture = self._fixtures[index]
        if (other := self.better_than(index, day, home_is_sure)) is not None:
            return f"{day} fits {self.described(other)} better than {self.described(index)}."
        if leeway and fixture.result and fixture.date and self.days_off(index, day) > leeway:
            return f"{day} is far from {self.described(index)}, which ended {fixture.result}."
        return ""

    def described(self, index: int) -> str:
        fixture = self._fixtures[index]
        stage = self._tournament.stage_title(fixture.stage).lower()
        details = [] if fixture.in_table else [stage]
        if fixture.leg:
            details.append(f"leg {fixture.leg}")
        if fixture.date:
            details.append(str(fixture.date))
        title = (
            self._actual.title(index) if self._actual.pairing(index) else "a match that they may have reached"
        )
        return f"{title} ({', '.join(details)})" if details else title


def _days_outside(day: date, first: date, last: date) -> int:
    return max((first - day).days, (day - last).days, 0)
