"""The order in which each group finishes."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Annotated

from pydantic import BeforeValidator, Field, WithJsonSchema

from poolcast.contest.entry_bracket import reach_key
from poolcast.contest.facts import Bet, GroupPlace, Placed, Reaches, if_true, table
from poolcast.contest.picks import Crowd, Entry, FormField, Key, Pick, Picks
from poolcast.contest.questions.base import Question, Terms, points_text
from poolcast.contest.rules import Points
from poolcast.formats.loading import MAX_GROUP_SIZE

ORDINALS = ("1st", "2nd", "3rd", "4th", "5th", "6th")


class GroupOrderTerms(Terms):
    each: Annotated[
        list[Points],
        Field(max_length=MAX_GROUP_SIZE),
        BeforeValidator(lambda given: [given] * MAX_GROUP_SIZE if isinstance(given, str) else given),
        WithJsonSchema({"type": ["number", "array"], "items": {"type": "number"}}),
    ] = []
    """For a team in the right place: one value, or one for each place."""
    places: Annotated[int, Field(ge=1, le=MAX_GROUP_SIZE)] = MAX_GROUP_SIZE
    """How many places, from the top, are asked for."""
    member: Points = 0
    """For a team that finishes within those places, but in another."""
    all_correct: Points = 0
    """On top, for a group with all those places right."""
    third_advances: Points = 0
    """For a third-placed team that the entry sends on, if it does reach the knockouts."""


class GroupOrder(Question[GroupOrderTerms]):
    terms_type = GroupOrderTerms
    default_part = "groups"

    def prepare(self) -> None:
        self.context.require_stage("group")
        self._each = [*self.terms.each, *[0] * MAX_GROUP_SIZE]
        self._keys = {
            group: [Key("group", group, place) for place in range(min(self.terms.places, len(members)))]
            for group, members in self.tournament.groups.items()
        }

    def form_fields(self, picks: Picks) -> Iterator[FormField]:
        is_open = self.context.is_open(self.deadline)
        for group, members in self.tournament.groups.items():
            for key in self._keys[group]:
                yield FormField(
                    key,
                    f"Group {group}",
                    ORDINALS[key.first],
                    self.context.team_codec,
                    members,
                    is_open=is_open,
                )

    def bets(self, key: Key, pick: Pick, entry: Entry, crowd: Crowd) -> Sequence[Bet]:
        terms, place = self.terms, key.first
        order = [entry.picks.get(own) for own in self._keys[key.label]]
        members = self.tournament.groups[key.label]
        if pick not in members or pick in order[:place]:  # A repeated team pays once.
            return ()
        by_place = [terms.member * (own < terms.places) for own in range(len(members))]
        by_place[place] = max(self._each[place], terms.member)
        bets = [Bet(GroupPlace(pick), table(*by_place), hit=place)]
        if place == 0 and terms.all_correct and all(team in members for team in order):
            placings = tuple((team, own) for own, team in enumerate(order) if team is not None)
            bets.append(
                if_true(
                    Placed(placings),
                    terms.all_correct,
                    "whole order" if len(order) == len(members) else f"top {len(order)}",
                )
            )
        first_round = self.tournament.rounds[0]
        if place == 2 and terms.third_advances and pick in entry.picks.get(reach_key(first_round), ()):
            bets.append(if_true(Reaches(pick, first_round), terms.third_advances, "advances"))
        return bets

    def dependencies(self, key: Key, pick: Pick, entry: Entry) -> Hashable:
        sent_on = self.terms.third_advances and pick in entry.picks.get(
            reach_key(self.tournament.rounds[0]), ()
        )
        return *map(entry.picks.get, self._keys[key.label]), sent_on

    def most(self) -> float:
        terms, thirds = self.terms, self.tournament.thirds
        places = [key.first for group in self.tournament.groups for key in self._keys[group]]
        bonuses = terms.all_correct * len(self.tournament.groups) + terms.third_advances * (
            thirds.advance if thirds else 0
        )
        return sum(max(self._each[place], terms.member) for place in places) + bonuses

    def describe(self) -> list[str]:
        terms, size = self.terms, max(map(len, self.tournament.groups.values()))
        each = self._each[: min(terms.places, size)]
        text = [
            "The order of each group"
            if terms.places >= size
            else f"The top {terms.places} of each group, in order"
        ]
        if any(each):
            paid = (
                points_text(each[0])
                if len(set(each)) == 1
                else f"{', '.join(f'{own:g}' for own in each)} points, by place,"
            )
            text.append(f"{paid} for a team in the right place.")
        for points, what in (
            (terms.member, "a team that is among them, but in another place"),
            (terms.all_correct, "each group that is wholly right"),
            (terms.third_advances, "each third that you send on and that reaches the knockouts"),
        ):
            text += [f"{points_text(points)} for {what}."] * bool(points)
        return text
