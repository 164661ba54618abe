"""What a question may ask of imagined people, in order to answer as they would."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from poolcast.arrays import Floats
from poolcast.contest.facts import Fact
from poolcast.contest.keys import OutcomeChances
from poolcast.contest.picks import Company, FormField, Limit, Pick, Picks
from poolcast.files.values import Score
from poolcast.formats.structure import Pairing


class Guess(NamedTuple):
    """How someone sees a match."""

    score: Score
    chances: OutcomeChances = (1 / 3, 1 / 3, 1 / 3)


class Shares(NamedTuple):
    """How many of the `rivals` are expected to have the same outcome as a guess, and the same score."""

    outcome: float
    score: float
    rivals: int
    by_score: tuple[tuple[Score, float], ...] = ()
    """The chance that a rival picks each score."""

    @property
    def with_outcome(self) -> Company:
        return self._company(self.outcome)

    @property
    def with_score(self) -> Company:
        return self._company(self.score)

    def _company(self, others: float) -> Company:
        alone = (1 - others / max(self.rivals, 1)) ** self.rivals
        return Company(others, (others + 1) / (self.rivals + 1), alone, undecided=self.rivals)


class People(Protocol):
    """A batch of imagined people. Their picks on matches come from a Guess each, through `pick_from`."""

    def __len__(self) -> int: ...

    @property
    def rng(self) -> np.random.Generator: ...

    @property
    def known(self) -> Sequence[Picks]:
        """The picks of the pool's real contestants."""

    def distribution(self, fact: Fact) -> Floats:
        """The chance of each of a fact's values, as far as people can tell, with NOTHING last."""

    def chances(self, matches: Sequence[Pairing]) -> Floats:
        """[person, match, outcome], without hindsight for a match that has been played."""

    def preference(self) -> Floats:
        """[person, team]: how highly each rates each team, on a logit scale."""

    def popular(self, form_field: FormField) -> list[Pick]:
        """Picks that favour the field's better options; None where it has none."""

    def best(self, form_fields: Sequence[FormField], limits: Sequence[Limit]) -> Picks:
        """One legal way to fill the fields, the same for everyone."""
