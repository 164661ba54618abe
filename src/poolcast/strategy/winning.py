"""A search for the entry with the best chance of winning, or the highest expected prize."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, product

import numpy as np

from poolcast.contest.changes import changed_keys
from poolcast.contest.keys import CHAMPION, FINALISTS, RUNNER_UP, Key, MatchKey, RankKey, ReachKey, ScoreKey
from poolcast.contest.picks import Entry, FormField, Pick, Picks
from poolcast.field.due import due_keys
from poolcast.field.expectations import Expectations
from poolcast.field.simulated_pools import SimulatedPools
from poolcast.forecast.progress import Progress, Stopped
from poolcast.formats.structure import outcome_of
from poolcast.optimiser.best_entry import closed_picks
from poolcast.optimiser.editing import Editor
from poolcast.optimiser.single_picks import ranked_items
from poolcast.strategy.trials import Trial, Trials, best_first

_BUDGET = 24_000  # In the units of `Trials.work`: under two seconds.
_CHAMPIONS, _FINALISTS, _STARTS, _SELECTIONS = 8, 5, 3, 150
_LEADERS = 4
_RIVALS_APART = 7  # Few are taken from each drawn pool, so that many pools have their turn.
_ALTERNATIVES, _WEAKEST = 3, 4
_ALTERNATIVES_IN_AN_ENDGAME = 72  # Shared among the fields.
_COMBINED, _COMBINED_IN_AN_ENDGAME = 3, 5


def best_by_outcome(key: Key, ranked: list[Pick], each: int = 1) -> list[Pick]:
    """Of a match's picks, best first, so many of the best for each way that it can end."""
    if not isinstance(key, ScoreKey):
        return ranked[:_ALTERNATIVES]
    by_outcome = ([score for score in ranked if outcome_of(score) == ending][:each] for ending in range(3))
    return sorted(chain(*by_outcome), key=ranked.index)


class WinSearch:
    """Climbs from several starts, one legal change at a time.

    It changes only the picks that are due. Later ones are better decided when more is known.
    """

    def __init__(self, pools: SimulatedPools, start: Entry, objective: str, pins: Picks) -> None:
        expectation = pools.expectations.choosing
        self.contest = contest = expectation.contest
        self.expectation = expectation
        self.trials = Trials(pools, expectation, start, objective)
        self.editor = Editor(contest, replan_around=pins)
        self.rivals = [
            entry for pool in pools.pools for entry in pool.entries[::_RIVALS_APART] if entry.picks
        ]
        self.leaders = (
            _leading_rivals(pools.expectations) if self.trials.is_exact or self.trials.is_one_round else []
        )
        self.pins = pins
        self.start = self.best = self.trials.start
        self._closed = closed_picks(contest, self.start.picks)
        due = due_keys(contest, self.start.picks)
        self._later = {form_field.key for form_field in contest.form(self.start.picks)} - due
        self._ranked: dict[Key, list[tuple[float, Pick]]] = {}

    def run(self, progress: Progress) -> Picks:
        """The best picks found; if stopped, the best so far."""
        with suppress(Stopped, KeyboardInterrupt):
            starts = self._best_of(
                self._whole_changes() or [*self._outcome_combinations(self.start), *self._covers()]
            )
            self.best = max(self.best, *starts, key=lambda trial: trial.value)
            spent = self.trials.work
            for trial, share in zip(starts, (0.5, 0.8, 1) if len(starts) > 1 else (1,), strict=False):
                self._climb(trial, spent + share * max(_BUDGET - spent, _BUDGET / 2), progress)
        return self.best.picks

    def _best_of(self, trials: list[Trial]) -> list[Trial]:
        # Over a season the picks of one round hardly bear on each other, so every climb ends alike.
        count = 1 if self.trials.is_one_round else _STARTS
        return best_first([self.start, *trials])[:count]

    def _is_allowed(self, base: Trial, picks: Picks) -> bool:
        changed = changed_keys(base.picks, picks)
        for key in changed:
            form_field = self.contest.form_field(key)
            if key in self._closed or (key in picks and not (form_field and form_field.is_open)):
                return False
            if form_field and not form_field.includes(picks.get(key), self.pins.get(key)):
                return False
        limited = {question for key in changed for question in self.contest.readers(key) if question.limits()}
        return bool(changed) and not any(any(question.breaches(Entry("", picks))) for question in limited)

    def _try(self, base: Trial, picks: Picks) -> Trial | None:
        """None if the picks are the same, or not allowed."""
        return self.trials.tried(base, picks) if self._is_allowed(base, picks) else None

    def _try_one(self, base: Trial, key: Key, item: Pick, instead_of: Pick = None) -> Trial | None:
        return self._try(base, self.editor.change(base.picks, key, item, instead_of))

    def _fields(self, picks: Picks) -> list[FormField]:
        return [
            form_field
            for form_field in self.contest.form(picks)
            if form_field.is_open and form_field.key in picks and form_field.key not in self._later
        ]

    def _weighed(self, form_field: FormField, picks: Picks) -> list[tuple[float, Pick]]:
        """A field's options with their expected points, best first."""
        key = form_field.key
        if key not in self._ranked:
            reads_entry = any(question.reads_entry for question in self.contest.readers(key))
            self._ranked[key] = ranked_items(self.expectation, form_field, picks if reads_entry else None)
            if isinstance(key, ReachKey):
                counts = self.expectation.worlds.reached(key.stage).sum(axis=1)
                self._ranked[key].sort(key=lambda weighed: -counts[weighed[1]])
        return self._ranked[key]

    def _items(self, form_field: FormField, picks: Picks) -> list[Pick]:
        return [item for _, item in self._weighed(form_field, picks)]

    # Where to start from

    def _whole_changes(self) -> list[Trial]:
        title = self.contest.form_field(CHAMPION)
        if title and title.is_open and CHAMPION not in self._later:
            return self._other_champions()
        return self._rivals_selections()

    def _other_champions(self) -> list[Trial]:
        """For each of the likeliest champions, the entry with the best other finalist."""
        contenders = np.argsort(-np.bincount(self.expectation.worlds.champion)).tolist()
        final = next((key for key in (FINALISTS, RUNNER_UP) if self.contest.form_field(key)), None)
        by_champion = []
        for champion in contenders[:_CHAMPIONS]:
            crowned = self._try_one(self.start, CHAMPION, champion) or self.start
            beaten = next((team for team in crowned.picks.get(FINALISTS, ()) if team != champion), None)
            finals = [
                self._try_one(crowned, final, team, beaten)
                for team in contenders[:_FINALISTS]
                if final and team != champion
            ]
            by_champion.append(max(filter(None, (crowned, *finals)), key=lambda trial: trial.value))
        return by_champion

    def _rivals_selections(self) -> list[Trial]:
        """Under a budget, hardly any one swap is legal, so the search also starts from whole selections."""
        keys = [
            form_field.key
            for form_field in self._fields(self.start.picks)
            if not isinstance(form_field.key, MatchKey)
            and any(question.limits() for question in self.contest.readers(form_field.key))
        ]
        best: list[Trial] = []
        for rival in self.rivals[:_SELECTIONS] if keys else ():
            selection = {key: rival.picks[key] for key in keys if key in rival.picks}
            if self.trials.work < _BUDGET / 2 and (
                trial := self._try(self.start, self.start.picks | selection)
            ):
                best = self._best_of([*best, trial])
        return best

    def _covers(self) -> list[Trial]:
        """A lead is safe from a rival only once all of their picks are copied, which no single change does."""
        due = {form_field.key for form_field in self._fields(self.start.picks)} - self.pins.keys()
        covers = []
        for leader in self.leaders:
            picks = self.start.picks
            for key, pick in leader.picks.items():
                if isinstance(key, MatchKey) and key in due and key in picks:
                    picks = self.editor.change(picks, key, pick)
            covers.append(self._try(self.start, picks))
        return list(filter(None, covers))

    def _outcome_combinations(self, base: Trial) -> list[Trial]:
        """The best ways to call the closest matches together. From behind, one upset alone may be no use."""
        ranked, costs = {}, {}
        for form_field in self._fields(base.picks):
            key = form_field.key
            if isinstance(key, MatchKey) and key not in self.pins:
                worth = {item: points for points, item in self._weighed(form_field, base.picks)}
                if len(items := best_by_outcome(key, list(worth))) > 1:
                    ranked[key] = list(worth)
                    costs[key] = worth[items[0]] - worth[items[1]]
        count = _COMBINED_IN_AN_ENDGAME if self.trials.is_exact else _COMBINED
        closest = sorted(costs, key=costs.__getitem__)[:count]
        # With few matches left, the scores within each outcome are combined too.
        each = max(int(3 ** (count / max(len(closest), 1) - 1)), 1)
        options = [best_by_outcome(key, ranked[key], each) for key in closest]
        best: list[Trial] = []
        for combination in product(*options):
            picks = base.picks
            for key, item in zip(closest, combination, strict=True):
                picks = self.editor.change(picks, key, item) if key in picks else picks
            if trial := self._try(base, picks):
                best = self._best_of([*best, trial])
        return best

    # Climbing

    def _moves(self, picks: Picks) -> Iterator[tuple[Key, Pick, Pick]]:
        """Changes to try, as (key, item, the item that makes way), in the fields with most at stake first."""
        entry = Entry("", picks)
        at_stake = {
            form_field: abs(self.expectation.worth(entry, (form_field.key,))) / (form_field.count or 1)
            for form_field in self._fields(picks)
        }
        for form_field in sorted(
            at_stake, key=lambda field: (isinstance(field.key, MatchKey), -at_stake[field])
        ):
            key, ranked = form_field.key, self._items(form_field, picks)
            held = form_field.items(picks[key])
            place = {item: number for number, item in enumerate(ranked)}
            if isinstance(key, RankKey):  # A rank is worth trading only with its neighbours.
                ranked = _nearest_ranks_first(key, ranked, picks)
            most = (
                _ALTERNATIVES_IN_AN_ENDGAME // max(len(at_stake), 3)
                if self.trials.is_exact
                else _ALTERNATIVES + bool(form_field.count)
            )
            items = [item for item in ranked if item not in held][:most]
            if isinstance(key, MatchKey):
                items = [*best_by_outcome(key, ranked), *items]
            weakest = sorted(held, key=lambda item: -place.get(item, len(ranked)))[:_WEAKEST]
            for item, instead_of in product(dict.fromkeys(items), weakest if form_field.count else (None,)):
                yield key, item, instead_of

    def _climb(self, trial: Trial, until: float, progress: Progress) -> None:
        before = None
        while trial is not before:
            before = trial
            for key, item, instead_of in list(self._moves(trial.picks)):
                progress("Searching", self.trials.work / _BUDGET)
                if self.trials.work >= until:
                    return
                form_field = self.contest.form_field(key)
                held = form_field.items(trial.picks.get(key)) if form_field else ()
                if not held or item in held or (instead_of is not None and instead_of not in held):
                    continue
                moved = self._try_one(trial, key, item, instead_of)
                if moved and self.trials.beats_the_noise(trial, moved):
                    trial = moved
                    self.best = max(self.best, trial, key=lambda found: found.value)


def _leading_rivals(expectations: Expectations) -> list[Entry]:
    field = expectations.field
    best_first = np.argsort(-field.contest.sign * expectations.board.points_now, kind="stable").tolist()
    return [field.known[number].entry for number in best_first if number not in field.mine][:_LEADERS]


def _nearest_ranks_first(key: RankKey, teams: list[Pick], picks: Picks) -> list[Pick]:
    rank_of = {
        team: held.rank for held, team in picks.items() if isinstance(held, RankKey) and held.id == key.id
    }
    return sorted(teams, key=lambda team: abs(rank_of.get(team, len(rank_of) + 1) - key.rank))
