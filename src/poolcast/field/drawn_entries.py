"""Whole, legal entries around the picks that we know, under any rulebook."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property, partial

import numpy as np

from poolcast.arrays import Floats
from poolcast.contest.entry_bracket import PickedTie
from poolcast.contest.keys import CHAMPION, PODIUM_KEYS, AdvanceKey, BracketKey, ChancesKey, MatchKey
from poolcast.contest.people import Guess
from poolcast.contest.picks import FormField, Picks
from poolcast.contest.questions.per_match import MatchQuestion
from poolcast.field.habits import MARGINS, SCORES, SKILLS
from poolcast.field.people import CommonKnowledge, PoolPeople
from poolcast.files.values import Score
from poolcast.formats.structure import Pairing
from poolcast.optimiser.editing import Editor

_LEAD_STEP, _WIDEST_LEAD = 0.1, 2


class EntryDrawer:
    def __init__(self, common: CommonKnowledge) -> None:
        self.common = common
        self.contest = common.contest
        self.editor = Editor(self.contest).bracket
        leads = np.arange(-_WIDEST_LEAD, _WIDEST_LEAD + _LEAD_STEP / 2, _LEAD_STEP)
        weights = np.exp(common.habits.score_logits(leads)[len(SKILLS) // 2])
        self._winning_edges = {
            may_draw: np.where((0 if may_draw else 1) <= MARGINS, weights, 0).cumsum(axis=1).tolist()
            for may_draw in (True, False)
        }
        """[the winner's lead, score]"""

    @cached_property
    def _may_draw(self) -> dict[int, bool]:
        """By predicted fixture."""
        by_stage, predicted = self.contest.tournament.by_stage, self.contest.predicted
        return {
            index: predicted[stage].allows_draw(index) for stage in predicted for index in by_stage[stage]
        }

    def draw(
        self, people: PoolPeople, known: Sequence[Picks], wanted: Sequence[FormField], title_logits: Floats
    ) -> list[Picks]:
        """Each person's known picks, with a pick for every `wanted` field that has options.

        `title_logits` [team] says how the pool chooses its champions.
        """
        entries = [dict(picks) for picks in known]
        others = [
            form_field for form_field in wanted if not isinstance(form_field.key, MatchKey | BracketKey)
        ]
        self._pick_matches(
            [field.key for field in wanted if isinstance(field.key, MatchKey)], people, entries
        )
        if any(isinstance(form_field.key, BracketKey) for form_field in wanted):
            brackets = self._brackets(people, entries, title_logits)
            entries = [self._joined(picks, bracket) for picks, bracket in zip(known, brackets, strict=True)]
        self._answer(others, people, known, entries)
        return entries

    def _pick_matches(self, keys: Sequence[MatchKey], people: PoolPeople, entries: list[Picks]) -> None:
        """All of someone's picks on a match come from one guess."""
        asking = {
            key: question
            for key in keys
            for question in self.contest.readers(key)[:1]
            if isinstance(question, MatchQuestion)
        }
        may_draw: dict[Pairing, bool] = {}
        for key, question in asking.items():
            may_draw[key.match] = may_draw.get(key.match) or question.allows_draw(
                question.fixture_for(key.match)
            )
        matches = list(may_draw)
        column_of = {match: column for column, match in enumerate(matches)}
        scores = people.scores(matches, list(may_draw.values()))
        wants_chances = any(isinstance(key, ChancesKey | AdvanceKey) for key in keys)
        chances = people.chances(matches).tolist() if wants_chances else None
        for number, picks in enumerate(entries):
            guesses = list(map(Guess, scores[number], *([chances[number]] if chances else [])))
            drawn: Picks = {
                key: question.pick_from(key, guesses[column_of[key.match]])
                for key, question in asking.items()
            }
            entries[number] = drawn | picks

    def _answer(
        self,
        form_fields: Sequence[FormField],
        people: PoolPeople,
        known: Sequence[Picks],
        entries: list[Picks],
    ) -> None:
        """A question that reads the other picks may also mend those that were drawn."""
        for question in self.contest.questions:
            asked = [field for field in form_fields if self.contest.readers(field.key)[0] is question]
            if asked or question.reads_entry:
                for number, answers in enumerate(question.typical(asked, people, entries)):
                    entries[number] |= answers | known[number]

    def _joined(self, picks: Picks, bracket: Picks) -> Picks:
        """Someone who has scores on a bracket of their own gets none on a second."""
        if any(map(self.contest.is_predicted, picks)):
            bracket = {key: pick for key, pick in bracket.items() if not self.contest.is_predicted(key)}
        return bracket | picks

    def _brackets(self, people: PoolPeople, entries: Sequence[Picks], title_logits: Floats) -> list[Picks]:
        editor, tables, rng = self.editor, self.contest.tables, people.rng
        drawn = self._with_tables(entries, people.preference())
        if not editor:
            return drawn if self.contest.bracket else self._with_podiums(drawn, title_logits, rng)
        preferences = np.stack([people.preference() for _ in editor.keys], axis=1)  # [person, level, team]
        champions = (title_logits + rng.gumbel(size=(len(people), len(title_logits)))).argmax(axis=1).tolist()
        for picks, preference, champion in zip(drawn, preferences, champions, strict=True):
            champion = picks.get(CHAMPION, champion)
            editor.insist(preference, CHAMPION, champion)
            editor.qualify(picks, champion, preference)
        if tables.from_scores:  # Qualifying a champion may have turned scores round.
            drawn = self._with_tables(drawn, preferences[:, 0])
        score_for = partial(self._winning_score, people.seen.tolist(), rng)
        return [
            editor.with_rounds(picks, preference, by_scores.thirds, score_for)
            for picks, preference, by_scores in zip(drawn, preferences, tables.own_tables(drawn), strict=True)
        ]

    def _with_podiums(
        self, entries: Sequence[Picks], title_logits: Floats, rng: np.random.Generator
    ) -> list[Picks]:
        """For a league, which has no bracket to read them off."""
        orders = np.argsort(
            -title_logits - rng.gumbel(size=(len(entries), len(title_logits))), axis=1
        ).tolist()
        return [
            picks | dict(zip(PODIUM_KEYS, order, strict=False))
            for picks, order in zip(entries, orders, strict=True)
        ]

    def _with_tables(self, entries: Sequence[Picks], liking: Floats) -> list[Picks]:
        tables = self.contest.tables
        if tables.from_scores:
            orders = [by_scores.order for by_scores in tables.own_tables(entries)]
        else:
            by_group = [
                np.argsort(-liking[:, members], axis=1) + members.start
                for members in self.contest.tournament.groups.values()
            ]
            orders = np.hstack([np.empty((len(entries), 0), int), *by_group]).tolist()
        return [
            picks | dict(zip(tables.row_keys, order, strict=True))
            for picks, order in zip(entries, orders, strict=True)
        ]

    def _winning_score(self, seen: list[float], rng: np.random.Generator, tie: PickedTie) -> Score:
        lead = 2 * seen[tie.winner] - seen[tie.home] - seen[tie.away]
        by_lead = self._winning_edges[self._may_draw[tie.match]]
        edges = by_lead[min(max(round((lead + _WIDEST_LEAD) / _LEAD_STEP), 0), len(by_lead) - 1)]
        return SCORES[bisect_right(edges, rng.random() * edges[-1])]
