"""A search for the entry with the best chance of winning, or the highest expected prize."""

from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from poolcast.contest.bets import Bet
from poolcast.contest.expected_points import ExpectedPoints
from poolcast.contest.keys import CHAMPION, RUNNER_UP, Key, MatchKey, RankKey, ReachKey
from poolcast.contest.picks import Entry, FormField, Pick, Picks
from poolcast.contest.scorer import Points, PointsScorer
from poolcast.field.simulated_pools import SimulatedPools
from poolcast.forecast.progress import Progress, Stopped
from poolcast.optimiser.best_entry import closed_picks
from poolcast.optimiser.editing import Editor
from poolcast.optimiser.single_picks import ranked_items

# A trial takes time in proportion to the entry's bets.
_MOST_TRIALS, _MOST_BETS_TRIED = 3000, 250_000
_CHAMPIONS, _FINALISTS, _STARTS, _ALTERNATIVES = 8, 5, 3, 3
# A near miss counts for a little, which evens out the noise. As a share of the spread of the gap to the leader.
_SOFTNESS = 0.06


@dataclass(frozen=True)
class _Trial:
    picks: Picks
    bets: dict[Hashable, Bet]
    merit: Points
    gains: Points

    @property
    def value(self) -> float:
        return float(self.gains.mean(dtype=float))


class WinSearch:
    """Climbs from several starts, one legal change at a time. The budget counts trials, so results repeat."""

    def __init__(
        self, expectation: ExpectedPoints, offices: SimulatedPools, start: Picks, pins: Picks, objective: str
    ) -> None:
        contest = self.contest = expectation.contest
        self.expectation, self.offices, self.editor = expectation, offices, Editor(contest)
        self.closed, self.pins = closed_picks(contest, start), pins
        prizes = np.array(contest.rules.prizes if objective == "prize" else [1.0])[: len(offices.bars) + 1]
        self._steps = (prizes - np.append(prizes[1:], 0))[: len(offices.bars)].astype(np.float32)
        merit = offices.merit(Entry("", start))
        self._softness = np.float32(_SOFTNESS * max(float((merit - offices.bars[0]).std()), 1e-3))
        self._hurdles = offices.hurdles(float(self._softness))[: len(self._steps)]
        self.best = self.start = _Trial(start, self._bets(start), merit, self._gains(merit))
        self._ranked: dict[Key, list[Pick]] = {}
        self._trials, self._budget = 0, min(_MOST_TRIALS, _MOST_BETS_TRIED / max(len(self.start.bets), 1))

    def _bets(self, picks: Picks) -> dict[Hashable, Bet]:
        pick_bets = self.contest.pick_bets(Entry("", picks), self.offices.crowd)
        return {(pick_bet.key, pick_bet.bet.fact, pick_bet.bet.pays): pick_bet.bet for pick_bet in pick_bets}

    def _gains(self, merit: Points) -> Points:
        ahead = np.tanh((merit - self._hurdles) / (2 * self._softness))
        return np.asarray(self._steps @ ahead)

    def _allowed(self, picks: Picks) -> bool:
        for key, pinned in self.pins.items():
            if (form_field := self.contest.form_field(key)) and not set(form_field.items(pinned)) <= set(
                form_field.items(picks.get(key))
            ):
                return False
        return all(picks.get(key) == pick for key, pick in self.closed.items())

    def _try(self, base: _Trial, key: Key, item: Pick, instead_of: Pick = None) -> _Trial | None:
        return self._try_all(base, self.editor.change(base.picks, key, item, instead_of), key)

    def _try_all(self, base: _Trial, picks: Picks, key: Key) -> _Trial | None:
        """`key` is a blank that changed. None if the picks are the same, or not allowed."""
        added = (self.contest.form_field(own) for own in picks.keys() - base.picks.keys())
        if (
            picks == base.picks
            or not self._allowed(picks)
            or not all(form_field and form_field.is_open for form_field in added)
        ):
            return None
        if any(any(own.breaches(Entry("", picks))) for own in self.contest.readers(key) if own.limits()):
            return None
        self._trials += 1
        bets = self._bets(picks)
        changes = [
            [bet for own, bet in new.items() if own not in old]
            for new, old in ((bets, base.bets), (base.bets, bets))
        ]
        gained, lost = PointsScorer(changes, self.contest.actual).points(self.offices.worlds)
        merit = base.merit + self.contest.sign * (gained - lost)
        return _Trial(picks, bets, merit, self._gains(merit))

    def _items(self, form_field: FormField, picks: Picks) -> list[Pick]:
        if form_field.key not in self._ranked:
            around = picks if any(own.reads_entry for own in self.contest.readers(form_field.key)) else None
            items = [item for _, item in ranked_items(self.expectation, form_field, around)]
            if isinstance(key := form_field.key, ReachKey):
                items.sort(key=lambda team: -self.expectation.worlds.reached(key.stage)[team].sum())
            self._ranked[form_field.key] = items
        return self._ranked[form_field.key]

    def _rivals_selections(self) -> list[_Trial]:
        """Under a budget, hardly any one swap is legal, so the search also starts from whole selections."""
        keys = [
            form_field.key
            for own in self.contest.questions
            if own.limits()
            for form_field in own.form_fields({})
        ]
        trials = (
            self._try_all(self.start, self.start.picks | {key: rival.picks[key] for key in keys}, keys[0])
            for rival in self.offices.crowd.entries[::7][: int(self._budget / 8)]
            if keys and all(key in rival.picks for key in keys)
        )
        return list(filter(None, trials))

    def _starts(self) -> list[_Trial]:
        """The best entry for points, and the best of those with other champions and finalists."""
        title = self.contest.form_field(CHAMPION)
        if not title or not title.is_open:
            return sorted([self.start, *self._rivals_selections()], key=lambda trial: -trial.value)[:_STARTS]
        contenders = np.argsort(-self.expectation.worlds.reached("winner").sum(axis=1)).tolist()
        final = next((key for key in (ReachKey("final"), RUNNER_UP) if self.contest.form_field(key)), None)
        by_champion = []
        for champion in contenders[:_CHAMPIONS]:
            crowned = self._try(self.start, CHAMPION, champion) or self.start
            others = [team for team in crowned.picks.get(ReachKey("final"), ()) if team != champion]
            finals = [
                self._try(crowned, final, team, (others or [None])[0])
                for team in contenders[:_FINALISTS]
                if final and team != champion
            ]
            by_champion.append(max(filter(None, (crowned, *finals)), key=lambda trial: trial.value))
        distinct = {id(trial): trial for trial in sorted(by_champion, key=lambda trial: -trial.value)}
        return list(distinct.values())[:_STARTS]

    def _moves(self, picks: Picks) -> Iterator[tuple[Key, Pick, Pick]]:
        """Changes to try, in the blanks with most at stake first."""
        worth = {
            form_field: abs(self.expectation.worth(Entry("", picks), (form_field.key,)))
            / (form_field.count or 1)
            for form_field in self.contest.form(picks)
            if form_field.is_open and form_field.key in picks
        }
        for form_field in sorted(
            worth, key=lambda form_field: (isinstance(form_field.key, MatchKey), -worth[form_field])
        ):
            held, ranked = form_field.items(picks[form_field.key]), self._items(form_field, picks)
            if isinstance(
                rank_key := form_field.key, RankKey
            ):  # A rank is worth trading only with its neighbours.
                ranked = sorted(ranked, key=lambda item: abs(ranked.index(item) - rank_key.rank + 1))
            weakest = sorted(held, key=lambda item: -ranked.index(item) if item in ranked else -len(ranked))[
                :4
            ]
            for item in [item for item in ranked if item not in held][
                : _ALTERNATIVES + bool(form_field.count)
            ]:
                for instead_of in weakest if form_field.count else (None,):
                    yield form_field.key, item, instead_of

    def run(self, progress: Progress) -> Picks:
        """The best picks found; if stopped, the best so far."""
        with suppress(Stopped, KeyboardInterrupt):
            starts = self._starts()
            self.best = max(self.best, *starts, key=lambda trial: trial.value)
            for trial, share in zip(starts, (0.5, 0.8, 1) if len(starts) > 1 else (1,), strict=False):
                self._climb(trial, share * self._budget, progress)
        return self.best.picks

    def _climb(self, trial: _Trial, until: float, progress: Progress) -> None:
        before = None
        while trial is not before:
            before = trial
            for key, item, instead_of in list(self._moves(trial.picks)):
                progress("Searching", self._trials / self._budget)
                if self._trials >= until:
                    return
                form_field = self.contest.form_field(key)
                held = form_field.items(trial.picks.get(key)) if form_field else ()
                if not held or item in held or (instead_of is not None and instead_of not in held):
                    continue
                if moved := self._try(trial, key, item, instead_of):
                    gain = moved.gains - trial.gains
                    if gain.mean() > 1.5 * gain.std() / np.sqrt(len(gain)):
                        trial = moved
                        self.best = max(self.best, trial, key=lambda own: own.value)
