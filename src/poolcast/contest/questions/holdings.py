"""Teams that an entry holds, which earn points as they play: ranked by confidence, or bought from tiers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from poolcast.arrays import Ints
from poolcast.contest.facts import Bet, Fact, Pays, Reaches, if_true, table
from poolcast.contest.picks import Crowd, Entry, FormField, Key, Limit, Pick, Picks
from poolcast.contest.questions.answers import RESERVED_IDS
from poolcast.contest.questions.base import Id, Question, Terms, points_text
from poolcast.contest.rules import Amount, Points
from poolcast.files.documents import Spec, Words
from poolcast.files.errors import InputError
from poolcast.formats.actual import Actual
from poolcast.formats.structure import STAGE_TITLES, KnockoutStage
from poolcast.formats.worlds import Basis, Worlds

_LARGEST_TALLY = 200
# Only for the stated maximum: goals have no real bound.
_MANY_GOALS_A_MATCH = 5


@dataclass(frozen=True)
class Tally(Fact):
    """A team's wins, draws or goals in some stages."""

    team: int
    what: str
    basis: Basis
    stages: tuple[str, ...]

    def values(self, worlds: Worlds) -> Ints:
        own, other = worlds.team_scores(self.team, self.basis, self.stages)
        counted = {"win": own > other, "draw": (own == other) & (own >= 0), "goal": np.maximum(own, 0)}[
            self.what
        ]
        return np.asarray(np.minimum(counted.sum(axis=0, dtype=np.int16), _LARGEST_TALLY))

    def possible(self, actual: Actual) -> Sequence[int]:
        tournament = actual.tournament
        left = {
            (stage, index if stage == "group" else 0)
            for stage in self.stages
            for index in tournament.by_stage[stage]
            if not tournament.fixtures[index].result
            and any(self.team in side for side in actual.contenders[index])
        }
        now = self.now(actual)
        return range(now, (_LARGEST_TALLY if left and self.what == "goal" else now + len(left)) + 1)


@lru_cache(maxsize=1024)
def _so_much_each(points: float) -> Pays:
    return table(*(points * count for count in range(_LARGEST_TALLY + 1)))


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
    win: Points = 0
    draw: Points = 0
    goal: Points = 0
    matches: Literal["all", "group"] = "all"
    """The matches in which wins, draws and goals count."""
    reach: dict[Literal[KnockoutStage, "winner"], Points] = {}


class Holdings(Question[HoldingTerms]):
    terms_type = HoldingTerms
    default_part = "teams"

    def prepare(self) -> None:
        terms, tournament = self.terms, self.tournament

        def number(name: str) -> int:
            return tournament.number_of[self.context.roster.team(name)]

        self.tiers = [(tier.pick, sorted(set(map(number, tier.teams)))) for tier in terms.tiers]
        self.prices = {number(name): price for name, price in terms.prices.items()}
        tiered = [team for _, teams in self.tiers for team in teams]
        self.teams = sorted(tiered or self.prices or range(len(tournament.teams)))
        self.count = terms.count or sum(pick for pick, _ in self.tiers) or len(self.teams)
        for stage in terms.reach.keys() - {"winner"}:
            self.context.require_stage(stage)
        if terms.matches == "group":
            self.context.require_stage("group")
        self._stages = ("group",) if terms.matches == "group" else tuple(tournament.by_stage)
        self._by_match = {
            what: points for what in ("win", "draw", "goal") if (points := getattr(terms, what))
        }
        if terms.id in RESERVED_IDS:
            raise InputError(f"The id '{terms.id}' has a meaning of its own.", "Choose another.")
        if self._by_match and terms.matches == "all" and not self.context.rules.knockout_score:
            raise InputError(
                "The rulebook does not say which knockout score counts.", "Add 'knockout_score: 90' or '120'."
            )
        if len(set(tiered)) < len(tiered):
            raise InputError("A team is in two tiers.", "Keep it in one.")
        if self.count > (sum(min(pick, len(teams)) for pick, teams in self.tiers) or len(self.teams)):
            raise InputError(
                f"There are not {self.count} teams to pick.", "Lower the count, or list more teams."
            )
        if terms.budget is not None:
            if unpriced := [tournament.teams[team] for team in self.teams if team not in self.prices]:
                raise InputError(
                    f"There is a budget, but no price for {', '.join(unpriced[:5])}.",
                    "Add them to 'prices:'.",
                )
            pools = self.tiers or [(self.count, self.teams)]
            cheapest = sorted(
                price for pick, teams in pools for price in sorted(map(self.prices.__getitem__, teams))[:pick]
            )
            if (least := sum(cheapest[: self.count])) > terms.budget:
                raise InputError(f"The cheapest selection costs {least:g}, which is over the budget.")

    @cached_property
    def keys(self) -> list[Key]:
        return (
            [Key(self.terms.id, str(rank + 1)) for rank in range(self.count)]
            if self.terms.ranked
            else [Key(self.terms.id)]
        )

    def form_fields(self, picks: Picks) -> Iterator[FormField]:
        context, section = self.context, self.terms.id.replace("_", " ").capitalize()
        for key in self.keys:
            title, count = (f"Rank {key.label}", 0) if self.terms.ranked else ("Team", self.count)
            yield FormField(
                key, section, title, context.team_codec, self.teams, count, context.is_open(self.deadline)
            )

    def dependencies(self, key: Key, pick: Pick, entry: Entry) -> bool:
        """Whether the team already holds a higher rank."""
        return self.terms.ranked and pick in map(entry.picks.get, self.keys[: int(key.label) - 1])

    def bets(self, key: Key, pick: Pick, entry: Entry, crowd: Crowd) -> Sequence[Bet]:
        if self.dependencies(key, pick, entry):
            return ()
        weight, basis = (
            self.count + 1 - int(key.label or self.count),
            self.context.rules.knockout_score or "90",
        )
        by_stage = [
            if_true(Reaches(pick, stage), weight * points, STAGE_TITLES[stage].lower())
            for stage, points in self.terms.reach.items()
        ]
        return by_stage + [
            Bet(Tally(pick, what, basis, self._stages), _so_much_each(weight * points), f"{what}s")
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
            over({t: 1}, 0, f"{names[t]} cannot be picked.") for t in range(len(names)) if t not in self.teams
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

    def most(self) -> float:
        """An upper bound: the best teams take the scarce rounds, and every team wins all its matches."""
        terms, tournament = self.terms, self.tournament
        a_match = max(terms.win, terms.draw) + terms.goal * _MANY_GOALS_A_MATCH
        weights = np.arange(self.count, 0, -1) if terms.ranked else np.ones(self.count)
        total = a_match * (max(map(len, tournament.groups.values()), default=1) - 1) * weights.sum()
        for stage in (*tournament.by_stage.keys() - {"group"}, "winner"):
            there = weights[: 1 if stage == "winner" else self.context.bracket.size(stage)].sum()
            total += there * (terms.reach.get(stage, 0) + a_match * (stage in self._stages))  # type: ignore[call-overload]
        return float(total)

    def headroom(self) -> float:
        return np.inf if self.context.is_open(self.deadline) else 0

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
        where = " in the groups" * (terms.matches == "group")
        text += [f"{points_text(points)} for each {what}{where}." for what, points in self._by_match.items()]
        return text + [
            f"{points_text(points)} for: {STAGE_TITLES[stage].lower()}."
            for stage, points in terms.reach.items()
        ]
