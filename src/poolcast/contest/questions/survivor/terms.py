"""Last man standing's keys in a rulebook, and in plain words."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from poolcast.contest.questions.base import Terms, points_text
from poolcast.contest.rules import PointValue
from poolcast.files.documents import Words

_MISSING = {
    "alphabetical": "Without a pick, you get your first unused team in the alphabet.",
    "highest_placed": "Without a pick, you get your highest-placed unused team.",
    "loses": "No pick counts as a defeat.",
}
_POSTPONED = {
    "through": "you go through, and the team is used up",
    "through_unused": "you go through, and may use the team again",
    "missing": "it is as if you had not picked",
    "wait": "it counts whenever it is played",
}
_ALL_OUT = {
    "share": "they share the win",
    "play_on": "they all play on",
    "play_on_once": "they all play on, but share the win if it happens twice running",
    "rollover": "the pot rolls over: everyone pays again, and starts afresh with the next round",
}


class SurvivorTerms(Terms):
    rounds: Words = []
    """Such as MD9-MD38 or knockouts; all, unless given. The game starts with the first that anyone picks."""
    lives: Annotated[int, Field(ge=1, le=10)] = 1
    missing: Literal["alphabetical", "highest_placed", "loses"] = "alphabetical"
    """Without a pick: the first unused team by name or by the table, or a defeat."""
    postponed: Literal["through", "through_unused", "missing", "wait"] = "through"
    """If the match is put off: go through, with the team used up or not; count as no pick; or wait for it."""
    all_out: Literal["share", "play_on", "play_on_once", "rollover"] = "share"
    """If everyone who is left goes out in one round. play_on_once: they share if it happens twice running."""
    decider: bool = False
    """Those who survive the last round are parted by a guess at the score of its last match."""
    points: Annotated[PointValue, Field(gt=0)] = 1
    """For each round survived."""
    group_win: PointValue | None = None
    """If given, the matchdays before the knockouts put nobody out, and a win there earns this."""

    def sentences(self, has_knockouts: bool, plays_twice: bool, deciding_match: str) -> Iterator[str]:
        yield "Pick one team a round, and no team twice. Once you have used all that play, any will do again."
        if self.group_win is not None:
            yield f"Before the knockouts, nobody goes out, and a win earns {points_text(self.group_win)}."
        cost = "puts you out" if self.lives == 1 else f"costs one of your {self.lives} lives"
        yield f"A win takes you through. A draw, a defeat or a repeated team {cost}."
        if has_knockouts:
            yield "In a knockout round, your team has to go through, in whatever way."
        if plays_twice:
            yield "If a team plays twice in a round, its first match counts, unless you name the other's opponent."
        yield f"{points_text(self.points)} for each round that you survive, so whoever lasts longest wins."
        yield _MISSING[self.missing]
        yield "A round that closed before you joined counts as a defeat."
        if self.postponed.startswith("through"):
            yield "If your match is postponed before the deadline, pick again, or it is as if you had not picked."
            yield f"If it is postponed later, {_POSTPONED[self.postponed]}."
        else:
            yield f"If your match is postponed and you do not pick again, {_POSTPONED[self.postponed]}."
        yield f"If everyone who is left goes out in one round, {_ALL_OUT[self.all_out]}."
        if self.decider:
            yield (
                f"With the last round, guess the score of {deciding_match} after 90 minutes. "
                "Of those who survive that round, the fewest goals out wins."
            )
