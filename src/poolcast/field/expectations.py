"""What the user's picks can be expected to earn in this field, and so what Poolcast would advise."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from poolcast.contest.contest import Contest
from poolcast.contest.expected_points import ExpectedPoints
from poolcast.contest.picks import Crowd, Entry, Picks
from poolcast.contest.questions.elimination import Rivalry
from poolcast.field.drawn_pools import DrawnPool, draw_pools, joined
from poolcast.field.field import Field
from poolcast.field.leaderboard import Leaderboard
from poolcast.field.match_stand_ins import MatchStandIns
from poolcast.field.people import CommonKnowledge
from poolcast.field.skill import Skills
from poolcast.field.unknowns import Unknowns
from poolcast.forecast.forecast import CHOOSING, REPORTING
from poolcast.forecast.progress import Progress, silently
from poolcast.forecast.settings import DEFAULT_RUNS
from poolcast.optimiser.best_entry import best_entry, closed_picks
from poolcast.optimiser.single_picks import ranked_items
from poolcast.simulation.simulator import BATCH

_MOST_WORLDS_HELD = 400_000
_MOST_BYTES_HELD = 32_000_000
_BYTES_A_MATCH, _BYTES_A_KNOCKOUT, _BYTES_A_TEAM = 2, 7, 10
_CROWD = 200
_RIVALS_TO_OUTLAST = 700
_DRAWING_POOLS = 7


class Expectations:
    """Picks are chosen on one set of worlds and pools, and every figure comes from a fresh set."""

    def __init__(self, field: Field) -> None:
        self.field = field
        self.unknowns = Unknowns(field)
        self.board = Leaderboard(field.contest, field.known)
        self._pools: dict[int, list[DrawnPool]] = {}

    @cached_property
    def whole_board(self) -> Leaderboard:
        """With the imagined rivals too, where they have totals."""
        field = self.field
        return Leaderboard(field.contest, field.contestants) if field.unlisted_totals else self.board

    @property
    def is_banked(self) -> bool:
        """Whether the user's points so far come from a leaderboard."""
        return self.field.me is not None and self.field.known[self.field.me].banked is not None

    @cached_property
    def knows_every_pick(self) -> bool:
        """Of those that have earned points so far, so that the points can be split by round."""
        if not self.board.readings:
            return True
        return bool(self.board.has_known_picks.all()) and not self.unknowns.behind_the_results

    @cached_property
    def is_late(self) -> bool:
        """Whether the user has no entry, and every deadline has passed."""
        contest = self.field.contest
        if (
            self.field.my_picks
            or self.is_banked
            or contest.tournament.finished
            or self.unknowns.awaits_pairings
        ):
            return False
        return not any(form_field.is_open for form_field in contest.form({}))

    @cached_property
    def contest(self) -> Contest:
        """As it applies to the user."""
        contest = self.field.contest
        return contest.on(contest.forecast, late=True) if self.is_late else contest

    @cached_property
    def common(self) -> CommonKnowledge:
        return CommonKnowledge(self.field.contest, self.field.habits)

    @cached_property
    def skills(self) -> Skills:
        if not (self.unknowns.matches or self.unknowns.later_bracket or any(self.unknowns.fields)):
            return Skills.unseen(self.field)
        return Skills.shown(self.field, self.whole_board, self.common)

    @cached_property
    def match_stand_ins(self) -> MatchStandIns:
        return MatchStandIns(self.unknowns, self.common, self.board.has_known_picks)

    def pools(self, stream: int, progress: Progress = silently) -> list[DrawnPool]:
        if stream not in self._pools:
            self._pools[stream] = draw_pools(
                self.unknowns, self.common, self.skills, self._rng(stream), progress
            )
        return self._pools[stream]

    def _rng(self, stream: int) -> np.random.Generator:
        return np.random.default_rng([self.contest.forecast.settings.seed, stream, _DRAWING_POOLS])

    def _rivalries(self) -> Iterator[Rivalry]:
        field = self.field
        most = _RIVALS_TO_OUTLAST // field.size
        for pool in draw_pools(self.unknowns, self.common, self.skills, self._rng(CHOOSING), most=most):
            pairs = zip(field.contestants, pool.entries, strict=True)
            everyone = [joined(person.entry, drawn).picks for person, drawn in pairs]
            rivals = [picks for number, picks in enumerate(everyone) if number not in field.mine]
            yield Rivalry(rivals, [everyone[number] for number in field.partners])

    def others(self, pool: DrawnPool) -> list[Entry]:
        """Everyone but the user, with the known picks and the drawn ones."""
        pairs = enumerate(zip(self.field.contestants, pool.entries, strict=True))
        return [joined(person.entry, drawn) for number, (person, drawn) in pairs if number != self.field.me]

    @cached_property
    def runs(self) -> int:
        """The worlds are held in memory, so a large tournament gets fewer, unless more than usual were asked for."""
        asked, tournament = self.contest.forecast.settings.runs, self.contest.tournament
        bytes_a_world = (
            _BYTES_A_MATCH * len(tournament.fixtures)
            + _BYTES_A_KNOCKOUT * len(tournament.knockouts)
            + _BYTES_A_TEAM * len(tournament.teams)
        )
        affordable = max(round(_MOST_BYTES_HELD / bytes_a_world / BATCH), 1) * BATCH
        return min(asked, _MOST_WORLDS_HELD if asked > DEFAULT_RUNS else affordable)

    def _expectation(self, stream: int) -> ExpectedPoints:
        forecast, others = self.contest.forecast, self.field.size - 1
        pools = self.pools(stream)[: max(_CROWD // max(others, 1), 2)] if self.contest.reads_crowd else []
        crowd = Crowd([entry for pool in pools for entry in self.others(pool)], others)
        runs = self.runs
        return ExpectedPoints(self.contest, lambda: forecast.simulator(stream).worlds(runs), crowd)

    @cached_property
    def choosing(self) -> ExpectedPoints:
        return self._expectation(CHOOSING)

    @cached_property
    def reporting(self) -> ExpectedPoints:
        return self._expectation(REPORTING)

    def _has_whole_entry(self, number: int) -> bool:
        return not (self.field.known[number].banked or self.unknowns.is_stood_in[number])

    def my_expected_total(self, mine: Entry) -> float | None:
        """The sum of the picks' values, as Entry has it. None if it takes more than these picks."""
        if (me := self.field.me) is None or not self._has_whole_entry(me):
            return None
        beside_picks = self.field.known[me].points_beside_picks(self.field.contest.day)
        return self.contest.sign * self.reporting.worth(mine) + beside_picks

    def expected_totals(self, mine: Entry | None) -> dict[int, float]:
        """The same by number, for everyone who has one. A bonus by the crowd's picks needs them all."""
        field, totals = self.field, {}
        is_crowd_known = not self.unknowns.is_stood_in.any() and (not mine or mine.picks == field.my_picks)
        if is_crowd_known or not self.contest.reads_crowd:
            for number in filter(self._has_whole_entry, range(len(field.known))):
                bets = (pick_bet.bet for pick_bet in self.board.scored.pick_bets[number])
                beside_picks = field.known[number].points_beside_picks(field.contest.day)
                totals[number] = sum(map(self.reporting.expected, bets)) + beside_picks
        if mine and field.me is not None and (my_total := self.my_expected_total(mine)) is not None:
            totals[field.me] = my_total
        return totals

    def advised(self, mine: Picks, pins: Picks) -> Picks:
        """The entry with the most points; but where only outlasting the others counts, the due pick plays to win."""
        if (game := self.contest.game) and game.is_all_or_nothing:
            pins = pins | game.pick_to_win(closed_picks(self.contest, mine) | pins, self._rivalries())
        return best_entry(self.choosing, mine, pins).picks

    def completed(self, picks: Picks) -> Picks:
        """With the advised pick in every open field that is empty."""
        void = self.field.known[self.field.me].void if self.field.me is not None else ()
        empty = [
            form_field
            for form_field in self.contest.form(picks)
            if form_field.is_open and form_field.key not in picks and form_field.key not in void
        ]
        if not any(ranked_items(self.common.expectation, form_field) for form_field in empty):
            return picks
        game = self.contest.game
        advised = self.advised(
            picks, {key: pick for key, pick in picks.items() if game and game.form_field(key)}
        )
        return {key: pick for key, pick in advised.items() if key not in void} | picks
