"""Where each fixture of each world stands in the sampler's tables, worked out once for all batches."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from poolcast.arrays import Floats, Ints
from poolcast.formats.structure import Fixture, Tournament
from poolcast.ratings.models import Strengths
from poolcast.simulation.score_sampler import LEAD_STEP, PACE_STEP, ScoreSampler, packed_level
from poolcast.simulation.strength_draws import StrengthErrors, drifting, periods_ahead
from poolcast.teams import identity

Nudges = Mapping[int, tuple[float, float]]
"""A lead and a pace to add to single fixtures."""

# With the largest nudge on top, these keep the number of a cell within 16 bits.
_WIDEST_STRENGTH = 3.0
_WIDEST_OPENNESS = 1.0


class Cells(NamedTuple):
    sampler: ScoreSampler
    table_fixtures: list[int]
    in_table: Ints
    """[each of `table_fixtures`, world]: its cell."""
    levels: Ints
    """[setting, team, world]: the level that the team would have in a knockout match."""
    settings: dict[int, list[int]]
    """By knockout fixture that is still to be played, each side's setting."""
    nudges: dict[int, Ints]
    """By fixture, [world]: what odds add to its cell."""


class _Setting(NamedTuple):
    """All that a team's level depends on, besides the team and the world."""

    period: int
    at_home: tuple[str, ...]
    knockout: bool


class _Level(NamedTuple):
    strength: Ints  # [team, world], in steps of lead
    openness: Ints  # [team, world], in steps of pace


def _settings(fixture: Fixture, period: int, strengths: Strengths) -> list[_Setting]:
    """One for each side. Where the teams are known, all hosts share a setting, and all guests another."""
    everyone = strengths.teams
    if fixture.leg:
        return [_Setting(period, everyone, True), _Setting(period, (), True)]
    if not fixture.in_table:
        return [_Setting(period, fixture.venues, True)] * 2
    hosts = set(map(identity, fixture.venues))
    return [
        _Setting(period, everyone if identity(everyone[slot.index]) in hosts else (), False)
        for slot in fixture.sides
    ]


def _on_lattice(steps: StrengthErrors, mean: Floats, step: float, widest: float) -> Ints:
    shifted = steps + (mean / step).astype(np.float32)[:, None]
    limit = round(widest / step)
    return np.asarray(np.floor(shifted, out=shifted).clip(-limit, limit, out=shifted), np.int8)


def _levels(
    settings: set[_Setting], strengths: Strengths, errors: StrengthErrors, rng: np.random.Generator
) -> dict[_Setting, _Level]:
    teams = len(strengths.teams)
    middle = np.sort(strengths.strength)[teams // 2]  # np.median would cost an import.
    # Rounding at random keeps each team's mean exactly.
    jitter = rng.random(errors.shape, np.float32)
    periods = max((setting.period + 1 for setting in settings), default=0)
    levels = {}
    for period, drifted in zip(range(periods), drifting(errors, strengths, rng), strict=False):
        lead_steps = drifted[:teams] / np.float32(LEAD_STEP) + jitter[:teams]
        pace_steps = drifted[teams:] / np.float32(PACE_STEP) + jitter[teams:]
        for setting in settings:
            if setting.period == period:
                stronger, opener = strengths.at(setting.at_home)
                strength = strengths.strength - middle + stronger
                openness = strengths.openness + opener
                if setting.knockout:
                    openness = openness + strengths.law.knockout_pace / 2
                levels[setting] = _Level(
                    _on_lattice(lead_steps, strength, LEAD_STEP, _WIDEST_STRENGTH),
                    _on_lattice(pace_steps, openness, PACE_STEP, _WIDEST_OPENNESS),
                )
    return levels


def _sampler(strengths: Strengths, levels: list[_Level], nudges: list[Ints]) -> ScoreSampler:
    """One that covers any two of the levels, with any of the nudges."""
    more_lead, more_pace = np.max([(0, 0), *(abs(steps).max(axis=1) for steps in nudges)], axis=0)
    strongest = max((int(level.strength.max()) for level in levels), default=0)
    weakest = min((int(level.strength.min()) for level in levels), default=0)
    return ScoreSampler.covering(
        strengths.law,
        strongest - weakest + more_lead,
        2 * min((int(level.openness.min()) for level in levels), default=0) - more_pace,
        2 * max((int(level.openness.max()) for level in levels), default=0) + more_pace,
    )


def tabulate(
    tournament: Tournament,
    strengths: Strengths,
    errors: StrengthErrors,
    nudges: Nudges,
    rng: np.random.Generator,
) -> Cells:
    """For the fixtures that are still to be played, in as many worlds as `errors` has."""
    fixtures = tournament.fixtures
    settings = {
        index: _settings(fixtures[index], period, strengths)
        for index, period in periods_ahead(tournament).items()
    }
    levels = _levels({setting for sides in settings.values() for setting in sides}, strengths, errors, rng)
    nudge_steps = {
        index: np.floor(np.divide(nudge, (LEAD_STEP, PACE_STEP))[:, None] + rng.random((2, errors.shape[1])))
        for index, nudge in nudges.items()
    }
    sampler = _sampler(strengths, list(levels.values()), list(nudge_steps.values()))
    nudged = {index: sampler.step(*steps) for index, steps in nudge_steps.items()}
    packed = {setting: packed_level(*level) for setting, level in levels.items()}
    table_fixtures = [index for index in settings if fixtures[index].in_table]
    in_table = np.empty((len(table_fixtures), errors.shape[1]), np.int16)
    for row, index in enumerate(table_fixtures):
        sides = zip(settings[index], fixtures[index].sides, strict=True)
        home, away = (packed[setting][slot.index] for setting, slot in sides)
        in_table[row] = sampler.cells(home, away) + nudged.get(index, 0)
    knockouts = {index: sides for index, sides in settings.items() if not fixtures[index].in_table}
    of_knockouts = list(dict.fromkeys(setting for sides in knockouts.values() for setting in sides))
    stacked = np.array([packed[setting] for setting in of_knockouts], np.int16)
    numbered = {index: list(map(of_knockouts.index, sides)) for index, sides in knockouts.items()}
    return Cells(sampler, table_fixtures, in_table, stacked, numbered, nudged)
