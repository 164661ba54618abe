"""The score after 90 minutes, from a final score and the minutes of its goals."""

from collections.abc import Sequence

from poolcast.files.values import Score

FULL_TIME = 90
# Some sources write a goal at 90+3 as minute 93.
LAST_STOPPAGE_MINUTE = 99


def score_after_90(final: Score, minutes: Sequence[Sequence[int | None]]) -> tuple[Score, bool]:
    """The score, and whether it is certain. `minutes` lists the first team's goals, then the second's."""
    if any(len(listed) > goals for listed, goals in zip(minutes, final, strict=True)):
        return final, False
    complete = tuple(sum(minute is not None for minute in listed) for listed in minutes) == final
    late = [[minute for minute in listed if minute and minute > FULL_TIME] for listed in minutes]
    earlier = final[0] - len(late[0]), final[1] - len(late[1])
    # Extra time follows a level score, except in a second leg, which only a very late goal gives away.
    if earlier[0] == earlier[1] or max([*late[0], *late[1]], default=0) > LAST_STOPPAGE_MINUTE:
        return earlier, complete
    return final, complete
