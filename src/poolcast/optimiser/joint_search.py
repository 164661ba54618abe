"""Improving picks whose worth is not the sum of their parts, one legal change at a time."""

from collections.abc import Iterator, Sequence

import numpy as np

from poolcast.contest.expected_points import ExpectedPoints
from poolcast.contest.facts import SCORE_BASE
from poolcast.contest.keys import Key, MatchKey, ScoreKey
from poolcast.contest.outcomes import RESULT_OUTCOMES, picked_outcome
from poolcast.contest.picks import Entry, FormField, Pick, Picks
from poolcast.formats.structure import outcome_of
from poolcast.optimiser.editing import Editor
from poolcast.optimiser.single_picks import ranked_items

_ALTERNATIVES = 4
_LEAST_GAIN = 1e-7


class JointSearch:
    def __init__(self, expectation: ExpectedPoints, fixed: Picks) -> None:
        self.expectation = expectation
        self.contest = expectation.contest
        self.fixed = fixed
        self._editor = Editor(self.contest)
        self._ranked: dict[Key, list[Pick]] = {}

    def improved(self, picks: Picks, keys: Sequence[Key]) -> Picks:
        """With changes to the `keys` for as long as one gains."""
        fields = filter(None, map(self.contest.form_field, keys))
        movable = [form_field for form_field in fields if form_field.is_open and form_field.key in picks]
        picks = self._best_of(picks, self._safe_starts(picks, movable), keys)
        before = None
        while picks is not before:
            before = picks
            for form_field in movable:
                moves = self._moves(form_field, picks)
                changes = [self._editor.change(picks, form_field.key, *move) for move in moves]
                picks = self._best_of(picks, changes, keys)
        return picks

    def _best_of(self, picks: Picks, changes: Sequence[Picks], keys: Sequence[Key]) -> Picks:
        """`picks` itself, unless a legal change gains."""
        gains = [(self._gain(picks, changed, keys), changed) for changed in changes]
        gains.sort(key=lambda pair: -pair[0])
        better = (
            changed for gain, changed in gains if gain > _LEAST_GAIN and self._is_allowed(picks, changed)
        )
        return next(better, picks)

    def _safe_starts(self, picks: Picks, form_fields: Sequence[FormField]) -> list[Picks]:
        """A bonus for many right can need all the likeliest outcomes, or scores, at once."""
        by_outcome = by_score = picks
        for form_field in form_fields:
            key = form_field.key
            if not isinstance(key, MatchKey) or key in self.fixed:
                continue
            asker = next(question for question in self.contest.match_questions if question.form_field(key))
            chances = self.expectation.distribution(asker.fact(key.match))[:-1]  # [score's value]
            if not chances.size:
                continue
            likeliest = np.bincount(RESULT_OUTCOMES[: len(chances)], chances).argmax()
            fitting = (
                item for item in self._items(form_field) if picked_outcome({key: item}, key) == likeliest
            )
            by_outcome = self._editor.change(by_outcome, key, next(fitting, picks[key]))
            if isinstance(key, ScoreKey):
                by_score = self._editor.change(by_score, key, divmod(int(chances.argmax()), SCORE_BASE))
        return [by_outcome, by_score]

    def _items(self, form_field: FormField) -> list[Pick]:
        if form_field.key not in self._ranked:
            self._ranked[form_field.key] = self._likely_items(form_field)
        return self._ranked[form_field.key]

    def _moves(self, form_field: FormField, picks: Picks) -> Iterator[tuple[Pick, Pick]]:
        """Items to try, each with the one that makes way for it."""
        items = self._items(form_field)
        held = form_field.items(picks[form_field.key])
        weakest = sorted(held, key=items.index)[-_ALTERNATIVES:] if form_field.count else [None]
        for item in [item for item in items if item not in held][:_ALTERNATIVES]:
            for instead_of in weakest:
                yield item, instead_of

    def _likely_items(self, form_field: FormField) -> list[Pick]:
        """Best first; of scores, the best of each outcome and then the likeliest."""
        ranked = [item for _, item in ranked_items(self.expectation, form_field)]
        key = form_field.key

        def chance(item: Pick) -> float:
            entry = Entry("", {key: form_field.holding(item)}, {})
            pick_bets = self.contest.pick_bets_of(key, entry, self.expectation.crowd)
            return self.expectation.chance(pick_bets[0].bet) if pick_bets else 0

        likeliest = sorted(ranked, key=chance, reverse=True)
        if not isinstance(key, ScoreKey):
            return likeliest
        best_of_outcome = {outcome_of(score): score for score in reversed(ranked)}
        return list(dict.fromkeys([*best_of_outcome.values(), *likeliest]))

    def _gain(self, picks: Picks, changed: Picks, keys: Sequence[Key]) -> float:
        moved = [key for key, _ in picks.items() ^ changed.items()]
        counted = dict.fromkeys([*keys, *moved])
        after, before = (
            self.expectation.worth(Entry("", each), [key for key in counted if key in each])
            for each in (changed, picks)
        )
        return after - before

    def _is_allowed(self, picks: Picks, changed: Picks) -> bool:
        for key in {key for key, _ in changed.items() ^ picks.items()}:
            form_field = self.contest.form_field(key)
            if form_field and not (
                form_field.is_open and form_field.includes(changed.get(key), self.fixed.get(key))
            ):
                return False
        after, before = self.contest.breaches([Entry("", changed), Entry("", picks)])
        return set(after) <= set(before)
