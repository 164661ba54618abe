"""Jokers: the points of chosen matches are multiplied."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field

from poolcast.contest.codecs import Codec, Sides
from poolcast.contest.context import Context
from poolcast.contest.facts import Bet, Pays
from poolcast.contest.picks import Crowd, Entry, FormField, Key, Pick, Picks
from poolcast.contest.questions.base import Question, Terms
from poolcast.contest.questions.per_match import Stage
from poolcast.contest.questions.scores import Scores
from poolcast.files.documents import Number
from poolcast.files.errors import InputError
from poolcast.formats.structure import STAGE_CODES, STAGE_TITLES

Factor = Annotated[Number, Field(ge=1, le=100)]


class JokerTerms(Terms):
    per: Literal["round", "tournament"] = "round"
    """A round is a matchday of the groups, or a knockout stage."""
    count: Annotated[int, Field(ge=1, le=20)] = 1
    factor: Factor = 2
    factors: dict[Stage, Factor] = {}
    """For the stages in which it differs."""


@dataclass(frozen=True)
class MatchCodec(Codec):
    """A pick is a match's key, without a kind. A knockout is written with its stage, as QF:A v B."""

    context: Context
    stage: str
    hint = "a match such as Spain v Japan"

    def parse(self, text: str, sides: Sides = None) -> Key:
        code, _, rest = text.partition(":")
        stage = next((stage for stage, own in STAGE_CODES.items() if own == code.upper()), None)
        return self.context.match_named("", stage or self.stage, rest if stage else text)[0]

    def text(self, pick: Key) -> str:
        stage = "" if pick.label == self.stage else f"{STAGE_CODES[pick.label]}:"
        return stage + self.context.teams_text(pick)


class Jokers(Question[JokerTerms]):
    terms_type = JokerTerms
    default_part = "jokers"
    reads_entry = True

    def join(self, others: Sequence[Question[Any]]) -> None:
        self._doubled = [question for question in others if isinstance(question, Scores)]
        if not self._doubled or any(question.pairing != "known" for question in self._doubled):
            raise InputError("Jokers need scores or outcomes of known matches.", "Add such a question.")
        self.reads_crowd = any(question.reads_crowd for question in self._doubled)
        self._extra: dict[tuple[int, float], tuple[Pays, Pays]] = {}
        self._rounds: dict[str, list[int]] = {}
        for index in sorted({index for question in self._doubled for index in question.matches}):
            name = self.tournament.round_names[index] if self.terms.per == "round" else ""
            self._rounds.setdefault(name, []).append(index)

    def _factor(self, stage: str) -> float:
        return self.terms.factors.get(stage, self.terms.factor)  # type: ignore[call-overload,no-any-return]

    def _is_open(self, index: int) -> bool:
        return any(question.is_open(index) for question in self._doubled if index in question.matches)

    def _form_field(self, name: str, picks: Picks) -> FormField:
        matches, key = self._rounds[name], Key("joker", name)
        options = [
            own for index in matches if self._is_open(index) and (own := self.context.key_of_match("", index))
        ]
        # A joker that lies on a match that has closed is spent.
        spent = any(match not in options for match in picks.get(key, ()))
        stage = self.tournament.fixtures[matches[0]].stage if name else "group"
        codec = MatchCodec(self.context, stage)
        return FormField(
            key,
            "Jokers",
            f"Joker {name}".strip(),
            codec,
            options,
            self.terms.count,
            bool(options) and not spent,
        )

    def form_fields(self, picks: Picks) -> Iterator[FormField]:
        return (
            self._form_field(name, picks)
            for name, matches in self._rounds.items()
            if any(map(self.context.actual.pairing, matches))
        )

    def form_field(self, key: Key) -> FormField | None:
        return self._form_field(key.label, {}) if key.kind == "joker" and key.label in self._rounds else None

    def _in_round(self, key: Key, match: Key) -> bool:
        return self.context.match_of(match) in self._rounds[key.label]

    def bets(self, key: Key, pick: Pick, entry: Entry, crowd: Crowd) -> Sequence[Bet]:
        if not self._in_round(key, pick):
            return ()
        bets = []
        for own in (pick._replace(kind="score"), pick._replace(kind="outcome")):
            for question in self._doubled:
                if own in entry.picks and question.form_field(own):
                    for bet in question.bets(own, entry.picks[own], entry, crowd):
                        more = self._factor(pick.label) - 1
                        scaled = self._extra.setdefault((id(bet.pays), more), (bet.pays, bet.pays * more))[1]
                        bets.append(Bet(bet.fact, scaled))
        return bets

    def breaches(self, entry: Entry) -> Iterator[str]:
        for name in self._rounds:
            for match in entry.picks.get(Key("joker", name), ()):
                if self.context.match_of(match) is not None and not self._in_round(Key("joker", name), match):
                    yield f"The joker on {self.context.teams_text(match)} is not in round {name}."

    def _best(self, matches: Sequence[int]) -> float:
        gains = [
            sum(question.most_in(index) for question in self._doubled if index in question.matches)
            * (self._factor(self.tournament.fixtures[index].stage) - 1)
            for index in matches
        ]
        return sum(sorted(gains)[-self.terms.count :])

    def most(self) -> float:
        return sum(map(self._best, self._rounds.values()))

    def headroom(self) -> float:
        return sum(self._best(list(filter(self._is_open, matches))) for matches in self._rounds.values())

    def describe(self) -> list[str]:
        terms = self.terms
        scope = "each matchday and knockout round" if terms.per == "round" else "the whole tournament"
        others = "".join(
            f"; {STAGE_TITLES[stage].lower()} ×{factor:g}" for stage, factor in terms.factors.items()
        )
        return [
            f"Jokers: {terms.count} for {scope}",
            f"The chosen match's points count ×{terms.factor:g}{others}.",
        ]
