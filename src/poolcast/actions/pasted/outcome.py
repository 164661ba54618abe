"""What a pasted match's score and remarks come to, in the form that `result` takes."""

import re
from collections.abc import Callable, Iterator

from poolcast.actions.pasted import remarks
from poolcast.actions.pasted.lines import Line
from poolcast.actions.pasted.listing import PastedMatch
from poolcast.files.errors import InputError
from poolcast.files.values import Score, score_text
from poolcast.formats.structure import Fixture
from poolcast.teams import Roster

FORM = "Write one a line, like: Spain 2-1 Japan"
_NO_WINNER = (
    "It is not clear which of the two teams won the shoot-out.",
    "Write the match on one line, like: Spain 1-1 Japan 4-3 pens",
)


class Outcome:
    def __init__(self, match: PastedMatch, roster: Roster) -> None:
        self._match = match
        self._roster = roster
        self._lines = list(filter(self._is_understood, match.remarks))

    def _says(self, remark: re.Pattern[str]) -> bool:
        return any(remark.search(line.news) for line in self._lines)

    def _scores(self, remark: re.Pattern[str]) -> list[Score]:
        """The different ones that stand with a remark."""
        counts = (
            filter(None, found.groups()) for line in self._lines for found in remark.finditer(line.news)
        )
        return list(dict.fromkeys((int(first), int(second)) for first, second in counts))

    def value(self, knockout: Callable[[], Fixture]) -> str:
        """`knockout` finds the match, supposing that it went past 90 minutes."""
        self._require_nothing_unread()
        if interruption := self._interruption():
            return interruption
        self._require_final()
        scores = self._match_scores()
        value = " ".join(map(score_text, scores))
        if penalties := self._penalties(scores[-1], knockout):
            # A site gives the score after extra time.
            return (
                f"{value} aet {penalties}"
                if len(scores) == 1 and knockout().extra_time
                else f"{value} {penalties}"
            )
        if self._says(remarks.EXTRA_TIME) or len(scores) == 2:
            return f"{value} aet"
        return f"{value} awarded" if self._says(remarks.AWARDED) else value

    def _interruption(self) -> str | None:
        said = [name for name, words in remarks.INTERRUPTIONS.items() if self._says(words)]
        is_played = self._says(remarks.FULL_TIME) or self._says(remarks.AWARDED)
        if len(said) > 1 or (said and is_played) or (said == ["postponed"] and any(self._match.goals)):
            raise InputError(
                f"It is called {said[0]}, but that does not fit the rest.", "Keep the score or the status."
            )
        return said[0] if said else None

    def _require_final(self) -> None:
        may_be_on = self._says(remarks.UNDER_WAY) or any(
            remarks.PERHAPS_UNDER_WAY.fullmatch(line.news)
            or (line.kind != "sentence" and remarks.MINUTE.search(remarks.SCORE_AFTER_90.sub(" ", line.news)))
            for line in self._lines
        )
        if may_be_on and not self._says(remarks.FULL_TIME):
            raise InputError("This match seems to be still going on.", "Leave it out, or put FT after it.")
        if any(line.kind != "sentence" and remarks.AGGREGATE.search(line.news) for line in self._lines):
            raise InputError("This seems to be the score over two legs.", "Give each leg's own.")

    def _is_understood(self, line: Line) -> bool:
        if line.kind != "sentence":
            return True
        if remarks.AWARDED.search(line.news) or sorted(line.goals) not in ([], sorted(self._match.goals)):
            return False
        if remarks.tells_of_interruption(line.news):
            return bool(remarks.PLAIN_SENTENCE.match(line.news))
        return bool(remarks.PLAIN_SENTENCE.search(line.news)) or any(self._verdicts([line]))

    def _require_nothing_unread(self) -> None:
        """A headline may only repeat what is known."""
        statuses = [remarks.EXTRA_TIME, remarks.SHOOT_OUT, remarks.AWARDED, *remarks.INTERRUPTIONS.values()]
        unsaid = [status for status in (*statuses, remarks.UNDER_WAY) if not self._says(status)]
        for line in self._match.remarks:
            if any(status.search(line.news) for status in unsaid):
                raise InputError(
                    f"'{line.text[:60]}' may change its result.", "Take that out, or type the result."
                )

    def _match_scores(self) -> list[Score]:
        """The one score, or those after 90 minutes and after extra time."""
        goals = self._match.goals
        if len(goals) % 2:
            raise InputError("It does not have one score.", FORM)
        listed = list(zip(goals[::2], goals[1::2], strict=True))
        if len(listed) == 2 and not self._is_second_explained(listed[1]):
            raise InputError("It has two scores.", "Put aet or pens after the second.")
        after_90, after_120 = self._scores(remarks.SCORE_AFTER_90), self._scores(remarks.SCORE_AFTER_120)
        scores = [*after_90, *listed, *after_120]
        has_gone_on = self._says(remarks.EXTRA_TIME) or self._says(remarks.SHOOT_OUT_SCORE)
        if len(scores) > 2 or not has_gone_on:
            scores = list(dict.fromkeys(scores))
        if len(scores) not in (1, 2):
            raise InputError("It does not have one score.", FORM)
        return scores

    def _is_second_explained(self, score: Score) -> bool:
        """In `1-1 aet 4-3`, it may be the shoot-out."""
        after_extra_time = remarks.pattern(rf"{score[0]}\D+{score[1]}\W*{remarks.EXTRA_TIME.pattern}")
        return self._says(after_extra_time) or self._says(remarks.SHOOT_OUT_SCORE)

    def _shoot_out_in_brackets(self, score: Score, knockout: Callable[[], Fixture]) -> list[Score]:
        """A half-time score never exceeds the goals, and only a tie of two legs has an aggregate."""
        found = (one for line in self._lines for one in remarks.BRACKETED_GOALS.finditer(line.news))
        counts = [int(count) for one in found for count in one.groups() if count]
        if len(counts) != 2 or score[0] != score[1]:
            return []
        first, second = counts
        if first == second or max(counts) <= max(score):
            return []
        fixture = knockout()
        return [(first, second)] if fixture.needs_winner and not fixture.leg else []

    def _penalties(self, score: Score, knockout: Callable[[], Fixture]) -> str | None:
        """In `Japan win 4-3 on penalties`, the winner's come first, whichever team it is."""
        counts = self._scores(remarks.SHOOT_OUT_SCORE) or self._shoot_out_in_brackets(score, knockout)
        if not counts and not self._says(remarks.SHOOT_OUT):
            return None
        first_won = self._first_won()
        if first_won is not None:
            counts = list({(max(one), min(one)) if first_won else (min(one), max(one)) for one in counts})
            if not counts:
                return "won on pens" if first_won else "lost on pens"
        is_in_prose = any(
            line.kind == "sentence" and remarks.SHOOT_OUT_SCORE.search(line.news) for line in self._lines
        )
        if len(counts) != 1 or (first_won is None and is_in_prose):
            raise InputError(*_NO_WINNER)
        return f"{score_text(counts[0])} pens"

    def _first_won(self) -> bool | None:
        teams = self._match.teams
        verdicts = {
            (team == teams[0]) == has_won if team in teams else None
            for team, has_won in self._verdicts(self._lines)
        }
        if len(verdicts) > 1 or None in verdicts:
            raise InputError(*_NO_WINNER)
        return next(iter(verdicts), None)

    def _verdicts(self, lines: list[Line]) -> Iterator[tuple[str, bool]]:
        """Each team that is said to have won or lost, and whether it won."""
        for line in lines:
            for found in remarks.VERDICT.finditer(line.news):
                if team := self._roster.find(found["team"]):
                    yield team, not found["out"]
