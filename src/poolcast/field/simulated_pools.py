"""Many draws of the office and the tournament together, against which an entry's chance is measured."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from poolcast.arrays import Floats
from poolcast.contest.keys import Key
from poolcast.contest.picks import Crowd, Entry, Pick
from poolcast.contest.scorer import Points
from poolcast.field.leaderboard import Leaderboard, shared_prize
from poolcast.field.rivals import Rivals
from poolcast.forecast.forecast import CHOOSING, Forecast
from poolcast.forecast.progress import Progress, silently
from poolcast.formats.worlds import Worlds
from poolcast.ratings.models import DEFAULT_MODEL
from poolcast.simulation.simulator import BATCH, strength_errors

_PICKS_IN_ALL = 450_000
# A tournament's goals per match stray from the model's by about this share. Assumed.
_PACE_ERROR = 0.1
# In this share of the offices that a search sees, another model is right, so that it cannot live off ours' quirks.
_DOUBTED, _OTHER_MODEL = 0.25, "elo-odm-poisson"
_CHASERS_KEPT, _SMALLEST_ENTRY = 6, 60


@dataclass(frozen=True)
class Prospects:
    """By office: the chance of finishing first and the expected prize, ties shared."""

    wins: Floats
    prizes: Floats

    def of(self, objective: str) -> Floats:
        return self.prizes if objective == "prize" else self.wins


def standard_error(by_office: Floats) -> float:
    return float(by_office.std(ddof=1) / np.sqrt(len(by_office)))


def _second_opinion(forecast: Forecast) -> Floats:
    """What another kind of model would add to each team's strength."""
    other = forecast.by_model(_OTHER_MODEL if forecast.settings.model == DEFAULT_MODEL else DEFAULT_MODEL)
    gaps = other.model_strengths.strength - forecast.model_strengths.strength
    return np.asarray(gaps - gaps.mean())


class SimulatedPools:
    """Each office has the `known` entries, imagined ones up to `size`, and worlds of its own.

    In its worlds, teams are a little as the office's imagined people think: the crowd knows something.
    """

    def __init__(
        self,
        rivals: Rivals,
        size: int,
        known: Sequence[Entry],
        stream: int,
        progress: Progress = silently,
    ) -> None:
        contest = self.contest = rivals.contest
        forecast, self.size = contest.forecast, max(size, len(known))
        imagined = self.size - len(known)
        rng = np.random.default_rng([forecast.settings.seed, stream, 7])
        entry_size = max(sum(form_field.count or 1 for form_field in contest.form({})), _SMALLEST_ENTRY)
        picks = self.size * entry_size
        # Small entries are quick to try, so their search can afford more worlds.
        batches = (2 if entry_size > 100 else 6) if stream == CHOOSING else 4
        self.count = 2 ** int(np.clip(np.log2(_PICKS_IN_ALL / picks), 2 if self.size > 400 else 3, 6))
        views = [
            sign * view for view in (rivals.view(rng) for _ in range(self.count // 2)) for sign in (1, -1)
        ]
        teams, width = len(views[0]), BATCH // self.count
        errors = strength_errors(forecast.strengths, rng, BATCH)
        knowledge = rivals.habits.knowledge * imagined / self.size
        errors[:teams] += knowledge * np.repeat(np.array(views).T, width, axis=1)
        if stream == CHOOSING:
            errors[:teams, : int(_DOUBTED * self.count) * width] += _second_opinion(forecast)[:, None]
        errors[teams:] += rng.normal(0, _PACE_ERROR / 2, BATCH)
        played = list(forecast.simulator(stream + 2, errors).map(lambda batch: batch, batches * BATCH))
        self.worlds = Worlds.join(
            [batch.take(slice(n * width, (n + 1) * width)) for n in range(self.count) for batch in played]
        )
        self.members: list[list[Entry]] = []
        bars, beyond = [], []
        for number, favourite in enumerate(rivals.favourites(self.count, rng)):
            progress("Imagining rivals", number / self.count)
            if imagined or contest.reads_crowd or not number:
                race = Leaderboard(contest, rivals.around(known, self.size, views[number], favourite, rng))
            self.members.append(list(race.entries))
            merit = contest.sign * race.scorer.points(self._worlds_of(number))
            kept = min(len(contest.rules.prizes) + _CHASERS_KEPT, self.size)
            bars.append(np.sort(np.ascontiguousarray(merit.T), axis=1)[:, ::-1][:, :kept].T)
            beyond.append((merit >= bars[-1][-1]).sum(axis=0) - kept)
        self.bars: Points = np.hstack(bars)
        """[place, world]: the best rivals' scores, signed so that higher is better."""
        self._level_with_last = np.hstack(beyond)

    def _worlds_of(self, office: int) -> Worlds:
        width = len(self.worlds) // self.count
        return self.worlds.take(slice(office * width, (office + 1) * width))

    @cached_property
    def crowd(self) -> Crowd:
        return Crowd([entry for office in self.members for entry in office], self.size)

    def share_with(self, key: Key, item: Pick) -> float:
        """The share of rivals who make a pick."""
        form_field = self.contest.form_field(key)
        assert form_field
        return float(
            np.mean([item in form_field.items(entry.picks.get(key)) for entry in self.crowd.entries])
        )

    def merit(self, entry: Entry) -> Points:
        contest = self.contest
        places = [(self.crowd, self.worlds)] if not contest.reads_crowd else self._each_office
        return np.hstack(
            [
                contest.sign * Leaderboard(contest, [entry], crowd).scorer.points(worlds)[0]
                for crowd, worlds in places
            ]
        )

    @cached_property
    def _each_office(self) -> list[tuple[Crowd, Worlds]]:
        return [
            (Crowd(office, self.size), self._worlds_of(number)) for number, office in enumerate(self.members)
        ]

    def prospects(self, entry: Entry) -> Prospects:
        merit = self.merit(entry)
        ahead = (self.bars > merit).sum(axis=0)
        level = 1 + (self.bars == merit).sum(axis=0) + self._level_with_last * (self.bars[-1] == merit)
        ahead += self._level_with_last * (self.bars[-1] > merit)
        shares = (shared_prize(ahead, level, prizes) for prizes in ([1], self.contest.rules.prizes))
        return Prospects(*(own.reshape(self.count, -1).mean(axis=1, dtype=float) for own in shares))

    def hurdles(self, softness: float) -> Points:
        """[place, world]: the score with an even chance of that place or better, if all scores were a little noisy.

        It rises with the number of rivals who are level or close behind.
        """
        weights = self.bars.astype(float) / softness
        weights[-1] += np.log1p(self._level_with_last)
        return np.asarray(softness * np.logaddexp.accumulate(weights[::-1])[::-1], np.float32)
