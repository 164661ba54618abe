"""How a pick for a match is read: `2-1`, `X`, `1|2-0`, `1-1 Italy`, or the winner's name."""

import re
from collections.abc import Sequence

from poolcast.exchange.importing.meaning.labels import Labels
from poolcast.exchange.importing.meaning.prompts import (
    CLOCK,
    HALF_A_SCORE,
    SCORE,
    TIME_OF_DAY,
    ClockError,
    Prompt,
)
from poolcast.exchange.importing.meaning.questions import (
    Item,
    MatchQuestions,
    item,
)
from poolcast.exchange.importing.meaning.words import FILLER, is_an_outcome, word_list, words_of
from poolcast.files.errors import InputError
from poolcast.files.text import fold
from poolcast.files.values import parse_score, score_text
from poolcast.formats.match_names import NamedMatch
from poolcast.formats.structure import TABLE_STAGE

_AFTER_A_DRAW = FILLER | word_list("after a draw")
JOKER_MARK = re.compile(
    rf"\s*(?:[*★⭐🃏]|[ (]\s*(?:j|x2|×2|{'|'.join(word_list('joker'))})\)?)$", re.IGNORECASE
)
_SIGN_OF_WORD = {
    "home": "1",
    "h": "1",
    "local": "1",
    "home win": "1",
    "away": "2",
    "a": "2",
    "visitante": "2",
    "away win": "2",
}


class MatchPrompt(Prompt):
    def __init__(
        self, title: str, match: NamedMatch, asked: MatchQuestions, labels: Labels, clock_scores: bool | None
    ) -> None:
        super().__init__(title)
        self.match = match
        self.asked = asked
        self.is_asked = any(asked)
        self._labels = labels
        self._questions = labels.questions
        self._clock_scores = clock_scores
        self._is_a_leg = self._questions.tournament.has_two_legs(match.pairing.stage)
        self.teams = [self._questions.tournament.teams[team] for team in match.sides]
        self.other_meetings: Sequence[NamedMatch] = ()
        """Those that it names if the home team is written second. None, if its words leave no doubt."""

    def for_match(self, match: NamedMatch) -> "MatchPrompt":
        return MatchPrompt(self.title, match, self._questions.about(match), self._labels, self._clock_scores)

    def fits(self, text: str) -> bool:
        reading = self.reading(text)
        return isinstance(reading, ClockError) or not isinstance(reading, InputError)

    def _read(self, text: str) -> Sequence[Item]:
        if self._questions.jokers and (mark := JOKER_MARK.search(text)):
            return [*self._read(text[: mark.start()]), self._questions.joker_on(self.match)]
        if clock := CLOCK.fullmatch(text):
            if self._clock_scores is None:
                raise ClockError(f"Does {text} mean {int(clock[1])}-{clock[2]}?")
            if self._clock_scores:
                text = f"{int(clock[1])}-{clock[2]}"
        if self.asked.chances:
            try:
                return [item(self.asked.chances, text)]
            except InputError:
                if not (self.asked.score or self.asked.outcome or self.asked.advance):
                    raise
        if TIME_OF_DAY.fullmatch(text):
            raise InputError(
                f"'{text}' looks like a score that a spreadsheet turned into a date or time.",
                "Format the cell as text and type the score again.",
            )
        if found := SCORE.search(text):
            return self._with_score(text, found)
        return self._without_score(text)

    def _with_score(self, text: str, found: re.Match[str]) -> list[Item]:
        home, away = parse_score(found[0])
        before, after = text[: found.start()], text[found.end() :]
        # Some templates write the pairing and the outcome first: `Spain-France·1|2-1`.
        echo, _, before = before.rpartition("·")
        sign = before.strip("| ") if before.rstrip().endswith("|") else ""
        named = [part for part in (self._bare("" if sign else before), self._bare(after)) if part]
        if echo and not self._is_this_match(echo):
            raise InputError(f"'{text}' is a pick for another match than {' v '.join(self.teams)}.")
        teams = [self._labels.roster.find(part) for part in named]
        if any(team not in self.teams for team in teams):
            raise InputError(f"'{text}' is not a score.", "Write it like 2-1, or 1-1 and who goes through.")
        if self._is_a_leg and len(teams) == 1:
            return self._items(home, away, sign, goes_on=teams[0])
        # `2-1 Japan` is a win for Japan, whichever side Japan is on; `Japan 2-1 Spain` says its own order.
        is_turned = teams == self.teams[::-1] or (teams == self.teams[1:] and home > away)
        if is_turned:
            home, away = away, home
        elif teams == self.teams[:1] and home < away:
            raise InputError(f"'{text}' could be a win for either team.", "Give the score alone.")
        goes_on = teams[0] if len(teams) == 1 and home == away else None
        return self._items(home, away, sign, goes_on)

    def _items(self, home: int, away: int, sign: str, goes_on: str | None) -> list[Item]:
        asked = self.asked
        items = []
        if asked.score:
            items.append(item(asked.score, score_text((home, away))))
        if asked.outcome and (sign or not asked.score):
            items.append(item(asked.outcome, sign or ("X" if home == away else "1" if home > away else "2")))
        # The winner of one leg need not win the tie.
        winner = goes_on if home == away or self._is_a_leg else self.teams[0 if home > away else 1]
        if asked.advance and winner and (goes_on or not items):
            items.append(item(asked.advance, winner))
        elif goes_on or not any(asked):
            items += self._bracket_picks(winner)
        return items

    def _bracket_picks(self, winner: str | None) -> list[Item]:
        """A knockout match that is not asked for still says who gets that far, and who goes on."""
        stage = self.match.pairing.stage
        if stage == TABLE_STAGE or (any(self.asked) and not self._questions.is_predicted(stage)):
            return []
        implied = [(self._questions.reach(stage), team) for team in self.teams if not any(self.asked)]
        if winner:
            implied.append((self._questions.after_winning(stage), winner))
        return [item(asked, team, is_implied=True) for asked, team in implied if asked.form_field]

    def _without_score(self, text: str) -> list[Item]:
        if HALF_A_SCORE.fullmatch(text):
            raise InputError("One side's goals are missing.", "Fill them in.")
        asked = self.asked
        team = self._labels.roster.find(text) or self._labels.roster.find(self._bare(text))
        if asked.advance and team and not asked.outcome:
            return [item(asked.advance, team)]
        if asked.outcome:
            return [item(asked.outcome, team or _SIGN_OF_WORD.get(fold(text), text))]
        if team in self.teams and (implied := self._bracket_picks(team)):
            return implied
        if wanted := asked.score or asked.advance:
            return [item(wanted, text)]
        if team in self.teams or is_an_outcome(text):
            return []
        raise InputError(f"'{text}' is not a score.", "Write it like 2-1.")

    def _bare(self, text: str) -> str:
        """`(Italy on pens)` as `Italy`."""
        text = text.strip(" '\"=,;()[]-–:.!")
        if self._labels.roster.find(text):
            return text
        return " ".join(word for word in words_of(text) if word not in _AFTER_A_DRAW)

    def _is_this_match(self, text: str) -> bool:
        label = self._labels.label(text.strip())
        return bool(label and list(label.teams) == self.teams)
