"""A league's whole final table, scored by how many places each team is out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from poolcast.arrays import Ints
from poolcast.contest.bets import Bet, Bounds, pay_table
from poolcast.contest.facts import NOTHING, Fact
from poolcast.contest.keys import RankKey, Team
from poolcast.contest.people import People
from poolcast.contest.picks import Crowd, Entry, FormField, Limit, Picks
from poolcast.contest.questions.answers import Answers
from poolcast.contest.questions.answers.terms import AnswerTerms
from poolcast.contest.questions.base import Question, Terms, points_text
from poolcast.contest.rules import SignedPoints
from poolcast.files.errors import InputError
from poolcast.files.text import fold
from poolcast.files.wording import ordinal
from poolcast.formats.actual import Actual
from poolcast.formats.worlds import Worlds

TABLE = "table"
# People agree more on a table than on one match. With this many looks at each team, two imagined tables are
# 48 places apart on average, as in two real pools (39 and 58).
_LOOKS = 4


class TableTerms(Terms):
    places_out: SignedPoints = 0
    """For each place between a team's predicted and real position."""
    squared: bool = False
    """The places out are squared, so that one big miss counts more than several small ones."""
    exact: SignedPoints = 0
    """For a team in exactly the right place."""


@dataclass(frozen=True, eq=False)
class TablePlace(Fact):
    """From 0. In the real world it is the place in the table as it stands, once a match is played."""

    team: Team
    recorded: int | None
    """Its place in a final table that the organiser has typed in."""

    def values(self, worlds: Worlds) -> Ints:
        if self.recorded is None:
            return np.asarray(worlds.places[self.team])
        return np.full(len(worlds), self.recorded, np.int8)

    def now(self, actual: Actual) -> int:
        if self.recorded is not None and TABLE in actual.tournament.answers:
            return self.recorded
        if (final := int(actual.world.places[self.team, 0])) != NOTHING:
            return final
        return int(actual.tables.places[self.team, 0]) if actual.tournament.started else NOTHING

    def possible(self, actual: Actual) -> Sequence[int]:
        return actual.possible.places(self.team) if self.recorded is None else (self.recorded,)


class FinalTable(Answers):
    """For typing in the official table, where the pool does not have every result."""

    def read_right(self, texts: Sequence[str]) -> list[Team]:
        order = super().read_right(texts)
        teams = list(self.tournament.group_of)
        if sorted(order) != teams:
            raise InputError(
                f"The final table does not list each of the {len(teams)} teams once.",
                "Give them all, from first to last.",
            )
        return order


class PredictedTable(Question[TableTerms, RankKey]):
    terms_type = TableTerms
    default_part = TABLE

    def prepare(self) -> None:
        if len(self.tournament.groups) != 1:
            raise InputError(f"{self.tournament.name} has no single table.", "Use 'group_order:' instead.")
        (self.teams,) = self.tournament.groups.values()
        self.keys = [RankKey(TABLE, place + 1) for place in range(len(self.teams))]
        self._require_a_reward_for_being_right()
        self.final_table = FinalTable(AnswerTerms(id=TABLE, title="Final table", kind="team"), self.context)
        self._recorded = {team: place for place, team in enumerate(self.final_table.right)}
        self.closes = self.context.clock.of_question(self.deadline, self.tournament.table_fixtures)
        if self._recorded:
            self.closes = replace(self.closes, is_over=True)
        elif NOTHING not in (order := self.context.actual.world.order[:, 0].tolist()):
            self.final_table.right = order

    def _require_a_reward_for_being_right(self) -> None:
        terms = self.terms
        if not (terms.places_out or terms.exact):
            raise InputError("The table earns nothing.", "Give 'places_out:' or 'exact:'.")
        sign = self.context.rules.sign
        mend = f"Change its sign, or {'remove' if sign < 0 else 'add'} 'lowest_wins: true' at the top."
        for name, gain in (("places_out", -sign * terms.places_out), ("exact", sign * terms.exact)):
            if gain < 0:
                with self.at(name):
                    raise InputError("With this, the worst prediction would win.", mend)

    def to_record(self) -> Sequence[Question]:
        return [self.final_table]

    def form_fields(self, picks: Picks) -> Iterator[FormField]:
        for key in self.keys:
            title = ordinal(key.rank)
            yield self.new_field(
                key,
                "Final table",
                title,
                self.context.team_codec,
                options=self.teams,
                headings=(
                    title,
                    f"{title} place",
                    *(f"{word} {key.rank}" for word in ("place", "position", TABLE)),
                ),
                list_headings=(TABLE, "final table", "predicted table"),
            )

    @cached_property
    def _limits(self) -> list[Limit]:
        return [
            Limit({(key, team): 1 for key in self.keys}, 1, f"{self.tournament.teams[team]} is listed twice.")
            for team in self.teams
        ]

    def limits(self) -> Sequence[Limit]:
        """One team a place, and one place a team: the optimiser's programme is then an assignment."""
        return self._limits

    def defaults(self, picks: Picks, excused: object) -> Picks:
        """Leaving places empty must not save points."""
        if self.context.clock.is_open(self.closes):
            return {}
        alphabetical = sorted(self.teams, key=lambda team: fold(self.tournament.teams[team]))
        return self._filled(picks, alphabetical)

    def _filled(self, picks: Picks, order: Sequence[Team]) -> Picks:
        """The empty places, with the teams that are not listed yet."""
        listed = set(map(picks.get, self.keys))
        empty = (key for key in self.keys if key not in picks)
        return dict(zip(empty, (team for team in order if team not in listed), strict=False))

    def given(self, key: RankKey, item: Team, entry: Entry, crowd: Crowd) -> bool:
        """Whether the team already stands higher up."""
        return item in map(entry.picks.get, self.keys[: key.rank - 1])

    def _points(self, places_out: int) -> float:
        terms = self.terms
        return terms.places_out * places_out ** (2 if terms.squared else 1) if places_out else terms.exact

    def bets(self, key: RankKey, item: Team, given: bool) -> Sequence[Bet]:
        if item not in self.teams:
            return ()
        fact = TablePlace(item, self._recorded.get(item))
        places = range(len(self.teams))
        if given:
            return (Bet(fact, pay_table(*(self._points(places[-1]) for _ in places))),)
        picked = key.rank - 1
        return (Bet(fact, pay_table(*(self._points(abs(real - picked)) for real in places)), hit=picked),)

    def bounds(self) -> Bounds:
        size = len(self.teams)
        all_right = size * self.terms.exact
        # The table upside down is as far out as one can be. Its middle team may be right, but need not be.
        upside_down = sum(self._points(abs(size - 1 - 2 * place) or 1) for place in range(size))
        return Bounds(min(all_right, upside_down), max(all_right, upside_down))

    def is_decided(self, entries: Sequence[Picks]) -> bool:
        return bool(self.final_table.right)

    def happened(self, key: RankKey) -> str:
        order = self.final_table.right
        return self.context.team_text(order[key.rank - 1]) if order else ""

    def remark(self, key: RankKey, item: Team) -> str:
        place = TablePlace(item, self._recorded.get(item)).now(self.context.actual)
        return (
            "" if place == NOTHING else f"{'ended' if self.final_table.right else 'now'} {ordinal(place + 1)}"
        )

    def typical(
        self, form_fields: Sequence[FormField], people: People, entries: Sequence[Picks]
    ) -> list[Picks]:
        preference = sum(people.preference() for _ in range(_LOOKS))  # [person, team]
        orders = np.argsort(-np.asarray(preference)[:, self.teams], axis=1).tolist()
        return list(map(self._filled, entries, orders))

    def describe(self) -> list[str]:
        terms = self.terms
        text = [f"The final table: all {len(self.teams)} teams in order"]
        if terms.places_out:
            unit = "times the square of the places" if terms.squared else "for each place"
            text.append(f"{points_text(terms.places_out)} {unit} that a team is out.")
        if terms.exact:
            text.append(f"{points_text(terms.exact)} for a team in exactly the right place.")
        return [
            *text,
            "During the season, the points go by the table as it stands.",
            "Empty places take the missing teams in alphabetical order. A team's second listing counts as the "
            "worst possible miss.",
        ]
