"""Teams that an entry holds, which earn points as they play: ranked by confidence, or bought from tiers."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from poolcast.arrays import Ints
from poolcast.contest.bets import Bet, Bounds, PayTable, if_true
from poolcast.contest.facts import Fact, Reaches
from poolcast.contest.keys import HoldingKey, Key, RankKey, Team
from poolcast.contest.people import People
from poolcast.contest.picks import Crowd, Entry, FormField, Limit, Picks
from poolcast.contest.questions.base import Id, Question, Terms, points_text
from poolcast.contest.rules import Amount, PointValue, SignedPoints
from poolcast.files.documents import Spec, Words
from poolcast.files.errors import InputError
from poolcast.formats.actual import Actual
from poolcast.formats.structure import STAGE_TITLES, TABLE_STAGE, TITLE, KnockoutStage
from poolcast.formats.worlds import Basis, Worlds

_LARGEST_TALLY = 200
_SWAPS = 180
# How often each happens in a match, from the goals for and against; both are UNKNOWN where it is not played.
_EVENTS: dict[str, Callable[[Ints, Ints], Ints]] = {
    "win": np.greater,
    "draw": lambda scored, conceded: (scored == conceded) & (scored >= 0),
    "loss": np.less,
    "goal": lambda scored, _: np.maximum(scored, 0),
    "goal_against": lambda _, conceded: np.maximum(conceded, 0),
    "clean_sheet": lambda _, conceded: conceded == 0,
}
# Only for the stated maximum: goals have no real bound.
_MANY_GOALS_A_MATCH = 5


@dataclass(frozen=True, eq=False)
class EventCount(Fact):
    """A team's wins, goals or other events in some stages."""

    team: int
    what: str
    basis: Basis
    stages: tuple[str, ...]

    def values(self, worlds: Worlds) -> Ints:
        scored, conceded = worlds.team_scores(self.team, self.basis, self.stages)
        counted = _EVENTS[self.what](scored, conceded)  # [match, world]
        return np.asarray(np.minimum(counted.sum(axis=0, dtype=np.int16), _LARGEST_TALLY))

    def possible(self, actual: Actual) -> Sequence[int]:
        tournament = actual.tournament
        left = {
            (stage, index if stage == TABLE_STAGE else tournament.fixtures[index].leg)
            for stage in self.stages
            for index in tournament.by_stage[stage]
            if not tournament.fixtures[index].is_over
            and any(self.team in side for side in actual.possible.contenders[index])
        }
        now = self.now(actual)
        return range(now, (_LARGEST_TALLY if left and self.what.startswith("goal") else now + len(left)) + 1)


@lru_cache(maxsize=1024)
def _so_much_each(points: float) -> PayTable:
    return PayTable.of(points * np.arange(_LARGEST_TALLY + 1))


class Tier(Spec):
    pick: Annotated[int, Field(ge=1)]
    teams: Words


class HoldingTerms(Terms):
    id: Id = "teams"
    count: Annotated[int, Field(ge=1)] | None = None
    """How many teams are held: all of them, or as many as the tiers say, unless given."""
    ranked: bool = False
    """The first team's points count `count` times, the next one's once less, and so on."""
    tiers: Annotated[list[Tier], Field(max_length=64)] = []
    prices: dict[str, Amount] = {}
    budget: Amount | None = None
    win: PointValue = 0
    draw: PointValue = 0
    loss: SignedPoints = 0
    goal: PointValue = 0
    goal_against: SignedPoints = 0
    clean_sheet: PointValue = 0
    matches: Literal["all", "group"] = "all"
    """The matches in which results and goals count."""
    reach: dict[Literal[KnockoutStage, "winner"], PointValue] = {}


class Holdings(Question[HoldingTerms]):
    terms_type = HoldingTerms
    default_part = "teams"

    def prepare(self) -> None:
        terms = self.terms
        tournament = self.tournament
        with self.at("tiers"):
            self.tiers = [
                (tier.pick, sorted(set(map(self.context.team_named, tier.teams)))) for tier in terms.tiers
            ]
        with self.at("prices"):
            self.prices = {self.context.team_named(name): price for name, price in terms.prices.items()}
        tiered = [team for _, teams in self.tiers for team in teams]
        self.teams = sorted(tiered or self.prices or range(len(tournament.teams)))
        self.count = terms.count or sum(pick for pick, _ in self.tiers) or len(self.teams)
        for stage in terms.reach:
            with self.at("reach", stage):
                if stage == TITLE:
                    tournament.require_champion()
                else:
                    self.context.require_stage(stage)
        if terms.matches == "group":
            self.context.require_stage(TABLE_STAGE)
        self._stages = (TABLE_STAGE,) if terms.matches == "group" else tuple(tournament.by_stage)
        self._by_match = {what: points for what in _EVENTS if (points := getattr(terms, what))}
        self._check_terms(tiered)
        if terms.budget is not None:
            self._check_budget(terms.budget)

    def _check_terms(self, tiered: list[Team]) -> None:
        terms = self.terms
        if (
            self._by_match
            and terms.matches == "all"
            and self.tournament.rounds
            and not self.context.rules.knockout_score
        ):
            raise InputError(
                "The rulebook does not say which knockout score counts.", "Add 'knockout_score: 90' or '120'."
            )
        if len(set(tiered)) < len(tiered):
            raise InputError("A team is in two tiers.", "Keep it in one.")
        if self.count > (sum(min(pick, len(teams)) for pick, teams in self.tiers) or len(self.teams)):
            raise InputError(
                f"There are not {self.count} teams to pick.", "Lower the count, or list more teams."
            )

    def _check_budget(self, budget: float) -> None:
        if unpriced := [self.tournament.teams[team] for team in self.teams if team not in self.prices]:
            raise InputError(
                f"There is a budget, but no price for {', '.join(unpriced[:5])}.",
                "Add them to 'prices:'.",
            )
        pools = self.tiers or [(self.count, self.teams)]
        cheapest = sorted(
            price for pick, teams in pools for price in sorted(map(self.prices.__getitem__, teams))[:pick]
        )
        if (least := sum(cheapest[: self.count])) > budget:
            raise InputError(f"The cheapest selection costs {least:g}, which is over the budget.")

    @cached_property
    def keys(self) -> list[Key]:
        if self.terms.ranked:
            return [RankKey(self.terms.id, rank + 1) for rank in range(self.count)]
        return [HoldingKey(self.terms.id)]

    def form_fields(self, picks: Picks) -> Iterator[FormField]:
        section = self.terms.id.replace("_", " ").capitalize()
        codec = self.context.team_codec
        for key in self.keys:
            if isinstance(key, RankKey):
                yield self.new_field(key, section, f"Rank {key.rank}", codec, options=self.teams)
            else:
                yield self.new_field(key, section, "Team", codec, options=self.teams, count=self.count)

    def given(self, key: Key, item: Team, entry: Entry, crowd: Crowd) -> bool:
        """Whether the team already holds a higher rank."""
        return isinstance(key, RankKey) and item in map(entry.picks.get, self.keys[: key.rank - 1])

    def bets(self, key: Key, item: Team, given: bool) -> Sequence[Bet]:
        if given:
            return ()
        weight = self.count + 1 - key.rank if isinstance(key, RankKey) else 1
        basis = self.context.rules.knockout_score or "90"
        by_stage = [
            if_true(Reaches(item, stage), weight * points, STAGE_TITLES[stage].lower())
            for stage, points in self.terms.reach.items()
        ]
        return by_stage + [
            Bet(
                EventCount(item, what, basis, self._stages),
                _so_much_each(weight * points),
                what.replace("_", " "),
            )
            for what, points in self._by_match.items()
        ]

    @cached_property
    def _limits(self) -> list[Limit]:
        def over(weights: dict[int, float], most: float, breach: str) -> Limit:
            return Limit(
                {(key, team): weight for key in self.keys for team, weight in weights.items()}, most, breach
            )

        names = self.tournament.teams
        limits = [
            over({team: 1}, 1, f"{names[team]} is ranked twice.") for team in self.teams if self.terms.ranked
        ]
        limits += [
            over({team: 1}, 0, f"{name} cannot be picked.")
            for team, name in enumerate(names)
            if team not in self.teams
        ]
        for number, (pick, teams) in enumerate(self.tiers, 1):
            limits.append(
                over(dict.fromkeys(teams, 1), pick, f"More than {pick} teams come from tier {number}.")
            )
        if (budget := self.terms.budget) is not None:
            limits.append(over(self.prices, budget, f"The teams cost more than the budget of {budget:g}."))
        return limits

    def limits(self) -> Sequence[Limit]:
        return self._limits

    def typical(
        self, form_fields: Sequence[FormField], people: People, entries: Sequence[Picks]
    ) -> list[Picks]:
        legal = people.best(list(self.form_fields({})), self.limits())
        start = [team for key, pick in legal.items() for team in self._by_key[key].items(pick)]
        return [
            self._swapped(list(start), preference, people.rng) for preference in people.preference().tolist()
        ]

    def _swapped(self, held: list[Team], preference: Sequence[float], rng: np.random.Generator) -> Picks:
        """From a legal selection, swap teams at random while it stays legal and is liked about as well."""
        tier_of = {team: number for number, (_, teams) in enumerate(self.tiers) for team in teams}
        budget = self.terms.budget
        prices = self.prices
        spare = np.inf if budget is None else budget - sum(prices[team] for team in held)
        rows = rng.integers(len(held), size=_SWAPS).tolist()
        offers = rng.choice(self.teams, _SWAPS).tolist()
        for row, other, slack in zip(rows, offers, rng.exponential(size=_SWAPS).tolist(), strict=True):
            dearer = prices.get(other, 0) - prices.get(held[row], 0)
            fits = other not in held and tier_of.get(other) == tier_of.get(held[row]) and dearer <= spare
            if fits and preference[other] + slack > preference[held[row]]:
                held[row] = other
                spare -= dearer
        held.sort(key=preference.__getitem__, reverse=True)
        return dict(zip(self.keys, held, strict=True)) if self.terms.ranked else {self.keys[0]: tuple(held)}

    def bounds(self) -> Bounds:
        """The best teams take the scarce rounds, and every team wins all its matches."""
        terms = self.terms
        tournament = self.tournament
        a_match = max(terms.win, terms.draw, terms.loss) + terms.clean_sheet
        a_match += (terms.goal + max(terms.goal_against, 0)) * _MANY_GOALS_A_MATCH
        weights = np.arange(self.count, 0, -1) if terms.ranked else np.ones(self.count)
        in_tables = Counter(
            slot.index for each in tournament.fixtures if each.in_table for slot in each.sides
        )
        most = a_match * max(in_tables.values(), default=0) * weights.sum()
        reach = {str(stage): points for stage, points in terms.reach.items()}
        for stage in tournament.knockout:
            legs = (2 if tournament.has_two_legs(stage) else 1) if stage in self._stages else 0
            most += weights[: self.context.require_bracket().size(stage)].sum() * (
                reach.get(stage, 0) + a_match * legs
            )
        return Bounds(0, float(most + weights[0] * reach.get(TITLE, 0)))

    def open_bounds(self) -> Bounds:
        """Goals have no real bound."""
        if not self.context.clock.is_open(self.closes):
            return Bounds(0, 0)
        return Bounds(-np.inf if min(self._by_match.values(), default=0) < 0 else 0, np.inf)

    def describe(self) -> list[str]:
        terms = self.terms
        text = [f"{'Rank' if terms.ranked else 'Hold'} {self.count} teams"]
        if terms.ranked:
            text.append(f"The first team's points count {self.count} times, the last one's once.")
        text += [
            f"{pick} from: {', '.join(self.tournament.teams[team] for team in teams)}."
            for pick, teams in self.tiers
        ]
        if terms.budget is not None:
            text.append(f"Their prices may add up to {terms.budget:g}.")
        where = " in the groups" if terms.matches == "group" else ""
        text += [
            f"{points_text(points)} for each {what.replace('_', ' ')}{where}."
            for what, points in self._by_match.items()
        ]
        return text + [
            f"{points_text(points)} for: {STAGE_TITLES[stage].lower()}."
            for stage, points in terms.reach.items()
        ]
