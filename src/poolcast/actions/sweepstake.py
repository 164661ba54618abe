"""Drawing a sweepstake's teams."""

import secrets
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from poolcast.actions.door.admission import Admission
from poolcast.actions.door.offers import OrganiserSays, offers_of
from poolcast.contest.questions.sweepstake import DRAWN
from poolcast.exchange.contestant_names import name_typed
from poolcast.files.errors import InputError
from poolcast.files.text import tidy
from poolcast.store.snapshot import Snapshot

_SEEDS = 1_000_000


class Draw(NamedTuple):
    seed: str
    teams: dict[str, list[str]]
    """By person."""


def stored_draw(snapshot: Snapshot) -> Draw | None:
    """Its seed is empty if the teams came from a real hat."""
    teams = {
        name: [snapshot.whole.teams[team] for team in picks[DRAWN]]
        for name, picks in snapshot.written.items()
        if DRAWN in picks
    }
    return Draw(snapshot.files.stored.seed or "", teams) if teams else None


def draw_teams(snapshot: Snapshot, newcomers: Sequence[str], seed: str = "") -> Draw:
    """Among everyone in the pool and the `newcomers`. It is done once, so that nobody can draw until it suits."""
    seed = tidy(seed) or str(secrets.randbelow(_SEEDS))
    with snapshot.changing(f"the draw with the seed {seed}") as change:
        fresh = snapshot.reread(change)
        if not (sweepstake := fresh.contest.sweepstake):
            raise InputError(
                "This pool is no sweepstake.", "Make one with: poolcast new NAME --rules sweepstake"
            )
        if any(DRAWN in picks for picks in fresh.pool.written.picks.values()):
            raise InputError(
                "The teams have been drawn already.",
                "To see the draw, give no names. To draw again, undo it.",
            )
        drawn = sweepstake.draw(_everyone(fresh, newcomers), seed)
        change.set(seed=seed)
        offers = offers_of({name: {DRAWN: teams} for name, teams in drawn.items()})
        Admission(fresh, offers, OrganiserSays(in_time={(name, DRAWN) for name in drawn})).write(change)
    return Draw(seed, {name: [fresh.whole.teams[team] for team in teams] for name, teams in drawn.items()})


def _everyone(fresh: Snapshot, newcomers: Sequence[str]) -> list[str]:
    typed = [name_typed(name) for name in newcomers if tidy(name)]
    times_listed = Counter(map(str.casefold, typed))
    if twice := next((name for name in typed if times_listed[name.casefold()] > 1), ""):
        raise InputError(f"{twice} is listed twice.", f"Call a second ticket '{twice} 2'.")
    known = {name.casefold() for name in fresh.names}
    people = [*fresh.names, *(name for name in typed if name.casefold() not in known)]
    if len(people) < 2:
        raise InputError("A draw takes at least two people.", "Name everyone who plays, yourself too.")
    return people
