"""What the prizes of the tables that are played out still wait for. Only what could change one counts."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import combinations_with_replacement, product
from typing import NamedTuple

import numpy as np

from poolcast.arrays import Flags, Floats, Ints
from poolcast.contest.questions.jokers import Jokers
from poolcast.contest.questions.round_bonus import RoundBonus
from poolcast.contest.side_tables import SideTable
from poolcast.field.banked import Reading
from poolcast.field.contestant import Contestant
from poolcast.field.field import Field
from poolcast.field.leaderboard import Leaderboard
from poolcast.field.matter import Matter, spelling_matter
from poolcast.field.ranking import in_the_money, paid_out
from poolcast.field.side_standings import SideStanding
from poolcast.field.spelling import Spelling
from poolcast.files.wording import counted, in_words, some_of

_TO_PAY_BONUSES = timedelta(days=1)
"""A leaderboard that is read later than this after the last match is taken to hold its bonus questions."""
_HALF_A_CENT = 0.005
_LEADERBOARD = ("import", "LEADERBOARD")


class _Race(NamedTuple):
    """A table that has prizes. Arrays are by known contestant."""

    merit: Floats
    ranks: Ints
    in_the_money: Flags
    side_table: SideTable | None = None

    def could_change(self, people: Sequence[int], gain: float) -> bool:
        """If these gained so much merit, all alike."""
        if gain <= 0:
            return gain < 0 and bool(self.in_the_money[list(people)].any())
        others = self.in_the_money.copy()
        others[list(people)] = False
        return any(
            (others & (self.ranks <= self.ranks[one]) & (self.merit <= self.merit[one] + gain)).any()
            for one in people
        )


class Matters:
    """`sides` are the side tables that have prizes, as they would be paid. In mid-play, they alone are at stake."""

    def __init__(
        self,
        field: Field,
        board: Leaderboard,
        sides: Sequence[SideStanding],
        breaches: Sequence[list[str]],
        is_played_out: bool,
    ) -> None:
        self._field = field
        self._contest = contest = field.contest
        self._board = board
        self._sides = sides
        self._breaches = breaches
        self._names = [person.name for person in field.known]
        self._may_take = may_take = field.may_take_prizes[: len(self._names)]
        ranks = board.ranks_now
        on_top = (ranks == 1) | in_the_money(ranks, may_take, contest.rules.prizes)
        self._overall = _Race(contest.sign * board.points_now, ranks, on_top)
        self._is_played_out = is_played_out
        self._races = [self._overall] if is_played_out else []
        for side in sides:
            is_paid = in_the_money(side.ranks, may_take, side.table.terms.prizes)
            self._races.append(_Race(contest.sign * side.points, side.ranks, is_paid, side.table))

    def open(self) -> list[Matter]:
        """Those whose mending may do away with others come first."""
        found = [*self._missing_rivals(), *self._near_names(), *self._breaches_in_the_money()]
        if self._is_played_out:
            found += [
                *self._totals_of_other_rules(),
                *self._unpaid_bonuses(),
                *self._near_misses(),
                *self._unbroken_ties(),
                *self._too_little_in_the_pot(),
            ]
        return [matter for matter in found if matter.identity not in self._field.settled]

    def _missing_rivals(self) -> Iterator[Matter]:
        field = self._field
        if field.lacks_rivals and not self._shows_the_top():
            yield Matter(
                "rivals",
                str(field.declared_rivals),
                (),
                f"The table lacks {counted(field.not_imported, 'declared rival')}.",
                "the prizes go to those in the table",
                "Import their picks, or the leaderboard",
                ("import", "FILE"),
            )

    def _shows_the_top(self) -> bool:
        """Whether a leaderboard fills the paid places. The user's row at its foot may be from anywhere below."""
        merit, mine = self._overall.merit, self._field.mine
        known, left_out_above = self._field.known, self._field.latest_list.left_out_above
        banked = (number for people in self._board.readings.values() for number in people)
        listed = [number for number in banked if not left_out_above.get(known[number])]
        last_rival = min((merit[number] for number in listed if number not in mine), default=np.inf)
        return int((merit[listed] >= last_rival).sum()) >= len(self._contest.rules.prizes)

    def _totals_of_other_rules(self) -> Iterator[Matter]:
        if self._board.under_other_rules:
            yield other_rules_matter(self._board)

    def _unpaid_bonuses(self) -> Iterator[Matter]:
        """A site pays its bonus questions some time after the last match."""
        contest, board = self._contest, self._board
        bonuses = [
            question
            for question in contest.paying
            if question not in (*contest.match_questions, contest.game)
            and not isinstance(question, Jokers | RoundBonus)
        ]
        if not bonuses or not board.with_final_totals:
            return
        most = contest.sign * sum(question.bounds().high for question in bonuses)
        earned = board.points_from(bonuses)
        for reading, people in board.readings.items():
            is_close = any(self._overall.could_change([person], most) for person in people)
            if not (is_close and reading.is_final(contest.tournament)):
                continue
            if doubt := self._bonus_doubt(reading, [person for person in people if earned[person]]):
                yield Matter(
                    "bonus",
                    str(reading.day),
                    (),
                    f"The leaderboard of {reading.day} may lack the bonus questions: {doubt}.",
                    "its totals are final",
                    "Import it again once they are paid",
                    _LEADERBOARD,
                )

    def _bonus_doubt(self, reading: Reading, with_a_bonus: Sequence[int]) -> str:
        """Known picks that have earned a bonus show whether it was paid. Without any, only the day tells."""
        board, tournament = self._board, self._contest.tournament
        for person in with_a_bonus:
            if (lacking := -board.beyond_known_picks[person]) > 0:
                return f"{self._names[person]} has {lacking:g} less than their picks earn"
        if board.has_known_picks[list(with_a_bonus)].any():
            return ""
        answered = (answer.day or date.min for answer in tournament.answers.values())
        last_day = max([*tournament.match_days, *answered], default=date.min)
        return "it was read as soon as they were decided" if reading.day <= last_day + _TO_PAY_BONUSES else ""

    def _near_names(self) -> Iterator[Matter]:
        known = self._field.known
        spellings = [Spelling.of(person.name, person.address) for person in known]
        for first, second in _without_overlap(known):
            if spellings[first].is_near(spellings[second]) and self._merging_matters(first, second):
                stays, goes = self._names[first], self._names[second]
                yield Matter(
                    "names",
                    "",
                    (goes, stays),
                    f"Are {stays} and {goes} one person? No question has a pick from both.",
                    "they are two people",
                    "If so, merge them",
                    ("merge", goes, stays),
                )

    def _merging_matters(self, first: int, second: int) -> bool:
        # In a game, a round that one of them missed has hidden what the later picks are worth.
        if self._contest.game or (self._field.pot and "%" in self._contest.rules.prize_unit):
            return True
        return any(
            race.in_the_money[[first, second]].all() or race.could_change([one], race.merit[other])
            for race in self._races
            for one, other in ((first, second), (second, first))
            if race.ranks[one] <= race.ranks[other] or race.merit[other] < 0
        )

    def _near_misses(self) -> Iterator[Matter]:
        contest, board = self._contest, self._board
        has_picks_scored = np.ones(len(self._names), bool)
        has_picks_scored[board.with_final_totals] = False
        number_of = {name: number for number, name in enumerate(self._names) if has_picks_scored[number]}
        near_misses = contest.near_misses([self._field.known[number].entry for number in number_of.values()])
        # Someone with several may gain them all.
        gains: dict[str, float] = defaultdict(float)
        for near_miss in near_misses:
            for name in near_miss.people:
                gains[name] += near_miss.question.terms.points
        for near_miss in near_misses:
            holders = [number_of[name] for name in near_miss.people]
            gain = contest.sign * max(gains[name] for name in near_miss.people)
            part = near_miss.question.part
            races = (
                race for race in self._races if not race.side_table or race.side_table.counts(part, None)
            )
            if any(race.could_change(holders, gain) for race in races):
                yield spelling_matter(near_miss)

    def _breaches_in_the_money(self) -> Iterator[Matter]:
        for number in np.flatnonzero(np.any([race.in_the_money for race in self._races], axis=0)).tolist():
            if breaches := " ".join(self._breaches[number]):
                name = self._names[number]
                yield Matter(
                    "breach",
                    breaches,
                    (name,),
                    f"{name} is in line for a prize, but breaks the rules. {breaches}",
                    "the picks count as written",
                    "Void a pick",
                    ("void", name, "QUESTION"),
                )

    def _unbroken_ties(self) -> Iterator[Matter]:
        for tie in self._board.unbroken_ties:
            if self._overall.in_the_money[tie.people].any():
                level = [self._names[number] for number in tie.people]
                hidden = some_of([self._names[number] for number in tie.hidden])
                yield Matter(
                    "tie",
                    "",
                    tuple(level),
                    f"{in_words(level)} are level, and the tie-break ({tie.breaker.text}) "
                    f"needs picks that the pool lacks, of {hidden}.",
                    "they share their prizes",
                    "Import those picks",
                    ("import", "FILE"),
                )

    def _too_little_in_the_pot(self) -> Iterator[Matter]:
        rules, pot = self._contest.rules, self._field.pot
        if not pot:
            return
        overall = paid_out(self._names, self._overall.ranks, self._may_take, rules.prizes)
        total = sum(amount for _, amount in overall) * (pot.worth_of(rules) or 0)
        for side in self._sides:
            total += sum(amount for _, amount in side.prizes) * (pot.worth_of(side.table.terms) or 0)
        # Shares such as three of 33.4% may be rounded.
        is_only_shares = "%" in rules.prize_unit and not self._sides
        if total > pot.total + _HALF_A_CENT and not is_only_shares:
            asked, held = pot.text(total), pot.text(pot.total)
            yield Matter(
                "pot",
                f"{asked} from {held}",
                (),
                f"The prizes come to {asked}, but the pot is {held}.",
                "they are paid in full, with money from elsewhere",
                "Lower them in the rulebook, or correct the fee",
                ("fee", "AMOUNT"),
            )


def other_rules_matter(board: Leaderboard) -> Matter:
    names = [board.contestants[number].name for number in board.under_other_rules]
    return Matter(
        "rules",
        board.rules_checksum,
        (),
        f"The rulebook's points have changed since the totals of {some_of(names)} were imported.",
        "those totals count as they are",
        "Import a leaderboard with the new points",
        _LEADERBOARD,
    )


def _without_overlap(people: Sequence[Contestant]) -> Iterator[tuple[int, int]]:
    """The pairs who have answered no question in common, and are not both on a leaderboard."""
    bits: dict[object, int] = {}
    by_answered: dict[int, list[int]] = defaultdict(list)
    for number, person in enumerate(people):
        own: list[object] = [*(person.entry.picks.keys() - person.entry.defaults), *person.void]
        if person.banked:
            own.append("leaderboard")
        by_answered[sum({1 << bits.setdefault(each, len(bits)) for each in own})].append(number)
    for some, others in combinations_with_replacement(by_answered, 2):
        if not some & others:
            pairs = product(by_answered[some], by_answered[others])
            yield from sorted({(min(pair), max(pair)) for pair in pairs if min(pair) != max(pair)})
