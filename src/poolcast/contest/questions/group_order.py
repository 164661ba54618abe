"""The order in which each group, or a league, finishes."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator, Field, WithJsonSchema

from poolcast.contest.bets import Bet, Bounds, if_true, pay_table
from poolcast.contest.facts import GroupPlace, Placed, Reaches
from poolcast.contest.keys import PlaceKey, Team
from poolcast.contest.picks import Crowd, Entry, FormField, Picks
from poolcast.contest.questions.base import Named, Question, Terms, points_text
from poolcast.contest.questions.places import place_pays
from poolcast.contest.rules import PointValue
from poolcast.files.errors import InputError
from poolcast.files.wording import ordinal
from poolcast.formats.spec import MAX_TEAMS
from poolcast.formats.structure import TABLE_STAGE
from poolcast.formats.tables import THIRD_IN_GROUP


class GroupOrderTerms(Terms):
    each: Annotated[
        list[PointValue],
        Field(max_length=MAX_TEAMS),
        BeforeValidator(lambda given: [given] * MAX_TEAMS if isinstance(given, str) else given),
        WithJsonSchema({"type": ["number", "array"], "items": {"type": "number"}}),
    ] = []
    """For a team in the right place: one value, or one for each place."""
    places: Annotated[int, Field(ge=1, le=MAX_TEAMS)] = MAX_TEAMS
    """How many places, from the top, are asked for."""
    member: PointValue = 0
    """For a team that finishes within those places, but in another."""
    all_correct: PointValue = 0
    """On top, for a group with all those places right."""
    third_advances: PointValue = 0
    """For a third-placed team that the entry sends on, if it does reach the knockouts."""


class _Around(NamedTuple):
    held: tuple[int, ...]
    """The places that the entry gives this team."""
    whole_order: tuple[Team | None, ...]
    """Only for the first place, which carries the bonus for the group."""
    is_sent_on: bool


_shared_around = lru_cache(4096)(_Around)  # Finding one is quicker than making it.


class GroupOrder(Question[GroupOrderTerms, PlaceKey]):
    terms_type = GroupOrderTerms
    default_part = "groups"

    def prepare(self) -> None:
        self.context.require_stage(TABLE_STAGE)
        if self.terms.third_advances:
            with self.at("third_advances"):
                self.context.require_bracket()
        self._each = [*self.terms.each, *[0] * MAX_TEAMS]
        self._keys = {group: keys[: self.terms.places] for group, keys in self.context.tables.keys_of.items()}
        self._is_one_table = len(self._keys) == 1

    def form_fields(self, picks: Picks) -> Iterator[FormField]:
        return iter(self._places)

    @cached_property
    def _places(self) -> list[FormField]:
        """They are the same for every entry."""
        return list(self._new_places())

    def _new_places(self) -> Iterator[FormField]:
        for group, members in self.tournament.groups.items():
            section = "Table" if self._is_one_table else f"Group {group}"
            closes = self.context.clock.of_question(self.deadline, self.tournament.fixtures_of(group))
            for key in self._keys[group]:
                number = key.place + 1
                title = ordinal(number)
                headings = [
                    f"{section} {title}",
                    f"{section} {number}",
                    f"{title} {section}",
                    f"{number}{group}",
                ]
                if key.place == 0:
                    headings += [f"{section} winner", f"winner {section}"]
                if self._is_one_table:
                    headings += [title, f"{title} place", f"group {group} {title}"]
                lists = (section, f"{section} order", f"group {group}", f"grupo {group}", f"gruppe {group}")
                yield self.new_field(
                    key,
                    section,
                    title,
                    self.context.team_codec,
                    closes,
                    options=members,
                    headings=headings,
                    list_headings=tuple(dict.fromkeys(map(str.casefold, lists))),
                )

    def key_named(self, word: str, detail: str) -> Named | None:
        if word != PlaceKey.word:
            return None
        wanted = detail.replace(" ", "").casefold()
        for key in self.context.tables.row_keys:
            if key.detail.casefold() == wanted:
                return Named(key)
        groups = list(self.tournament.groups)
        mend = f"Write it like group:{groups[0]}:1, with one of {', '.join(groups)}."
        raise InputError(f"'group:{detail}' is not a place in a group.", mend)

    def given(self, key: PlaceKey, item: Team, entry: Entry, crowd: Crowd) -> _Around:
        order = [*map(entry.picks.get, self._keys[key.group])]
        order[key.place] = item
        is_sent_on = False
        if key.place == THIRD_IN_GROUP and self.terms.third_advances:
            is_sent_on = item in entry.picks.get(self.context.require_bracket().first_round, ())
        places: tuple[int, ...] = (key.place,)
        if order.count(item) > 1:
            places = tuple(place for place, team in enumerate(order) if team == item)
        return _shared_around(
            places,
            tuple(order) if key.place == 0 and self.terms.all_correct else (),
            is_sent_on,
        )

    def bets(self, key: PlaceKey, item: Team, given: _Around) -> Sequence[Bet]:
        terms = self.terms
        members = self.tournament.groups[key.group]
        if item not in members:
            return ()
        asked = range(terms.places)
        by_place = place_pays(len(members), asked, given.held, key.place, self._each[key.place], terms.member)
        bets = [Bet(GroupPlace(item), pay_table(*by_place), hit=key.place)]
        placings = tuple(
            (team, place)
            for place, team in enumerate(given.whole_order)
            if team is not None and team in members
        )
        if placings and len(placings) == len(given.whole_order):
            label = "whole order" if len(placings) == len(members) else f"top {len(placings)}"
            bets.append(if_true(Placed(placings), terms.all_correct, label))
        if given.is_sent_on:
            first_round = self.context.require_bracket().rounds[0]
            bets.append(if_true(Reaches(item, first_round), terms.third_advances, "advances"))
        return bets

    def bounds(self) -> Bounds:
        terms = self.terms
        thirds = self.tournament.thirds
        places = sum(max(self._each[key.place], terms.member) for keys in self._keys.values() for key in keys)
        advancing = thirds.advance if thirds else 0
        return Bounds(0, places + terms.all_correct * len(self._keys) + terms.third_advances * advancing)

    def happened(self, key: PlaceKey) -> str:
        return self.context.team_text(
            self.context.actual.world.order[self.tournament.groups[key.group][key.place], 0]
        )

    def describe(self) -> list[str]:
        terms = self.terms
        size = max(map(len, self.tournament.groups.values()))
        table = "the table" if self._is_one_table else "each group"
        some = (
            f"The winner of {table}" if terms.places == 1 else f"The top {terms.places} of {table}, in order"
        )
        text = [f"The order of {table}" if terms.places >= size else some]
        each = self._each[: min(terms.places, size)]
        if any(each):
            by_place = f"{', '.join(f'{points:g}' for points in each)} points, by place,"
            text.append(
                f"{points_text(each[0]) if len(set(each)) == 1 else by_place} for a team in the right place."
            )
        bonuses = (
            (terms.member, "a team that is among them, but in another place"),
            (
                terms.all_correct,
                "having them all right" if self._is_one_table else "each group that is wholly right",
            ),
            (terms.third_advances, "each third that you send on and that reaches the knockouts"),
        )
        return text + [f"{points_text(points)} for {what}." for points, what in bonuses if points]
