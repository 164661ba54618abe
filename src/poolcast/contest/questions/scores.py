"""The score, or only the outcome, of each match."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import product
from typing import Annotated, Literal

import numpy as np
from pydantic import Field, WithJsonSchema

from poolcast.contest.codecs import Codec, OutcomeCodec, ScoreCodec, match_key
from poolcast.contest.facts import SIDE, Bet, Pays
from poolcast.contest.picks import Crowd, Entry, FormField, Key, Pick, Picks
from poolcast.contest.questions.base import Spread, StandIn, points_text
from poolcast.contest.questions.lines import Line, line_pays, outcome_of
from poolcast.contest.questions.per_match import PerMatch, PerMatchTerms
from poolcast.contest.rules import Points
from poolcast.files.documents import Spec, typed_as
from poolcast.files.errors import Faults, InputError
from poolcast.files.values import Score, parse_score, score_text
from poolcast.formats.structure import STAGE_TITLES
from poolcast.formats.tables import UNKNOWN

_OFFERED = sorted(product(range(10), repeat=2), key=lambda score: (max(score), sum(score), -score[0]))
_WORTH_WEIGHING = 0.01
# Roughly how pools pick, the favourite's goals first.
_TYPICAL = {
    (2, 1): 0.24,
    (2, 0): 0.22,
    (1, 0): 0.12,
    (3, 0): 0.08,
    (3, 1): 0.08,
    (1, 1): 0.16,
    (1, 2): 0.06,
    (0, 1): 0.04,
}
# Among imagined rivals, a pick is more likely than not to be alone below this many expected others.
_ALONE = 0.7
_OUTBID = " This never pays, since another line always pays more."


class Quota(Spec):
    min: Points
    max: Points


class ScoreTerms(PerMatchTerms):
    lines: Annotated[dict[str, Points], Field(max_length=30)] = {}
    """Conditions and their points, such as exact: 4, or margin and not draw: 3."""
    pay: Literal["best", "sum"] = "best"
    """best: only the best line that holds pays. sum: the lines add up."""
    pairing: Literal["known", "predicted", "slots"] = "known"
    """Knockouts are picked once known, or count only if the entry's bracket has that pairing or those slots."""
    prices: dict[str, tuple[Points, Points, Points]] = {}
    """For a match, what a right 1, X or 2 earns on top of the lines."""
    quota: Quota | None = None
    """A right outcome earns from min to max on top of the lines: the fewer who picked it, the more."""
    missing: Annotated[Score, typed_as(parse_score), WithJsonSchema({"type": "string"})] | None = None
    """The score that counts where no pick was made."""


@lru_cache(maxsize=65536)
def _twin(key: Key) -> Key:
    """The same match's outcome for its score, and the other way round."""
    return key._replace(kind="outcome" if key.kind == "score" else "score")


def picked_score(picks: Picks, key: Key) -> Score | None:
    return picks.get(Key("score", *key[1:]))


def picked_outcome(picks: Picks, key: Key) -> int | None:
    """An outcome that is written down wins over the one that the score implies."""
    score = picked_score(picks, key)
    return picks.get(Key("outcome", *key[1:]), score and outcome_of(score))


class Scores(PerMatch[ScoreTerms]):
    terms_type = ScoreTerms
    kind = "score"

    def prepare(self) -> None:
        super().prepare()
        terms, faults = self.terms, Faults()
        lines = []
        self._prices: dict[tuple[int, int], tuple[float, ...]] = {}
        for text, points in terms.lines.items():
            with faults.at(None):
                lines.append(Line.parse(text, points))
        for text, prices in terms.prices.items():
            with faults.at(None):
                home, away = map(self.tournament.teams.index, self.context.roster.pair(text))
                self._prices |= {(home, away): prices, (away, home): prices[::-1]}
        with faults.at(None):
            self.use_rulebooks_basis()
        faults.raise_any()
        self.lines, self.pairing = tuple(lines), terms.pairing if self.has_knockouts else "known"
        self.reads_crowd = bool(terms.quota) or any(line.reads_crowd for line in lines)
        if not (lines or terms.prices or terms.quota):
            raise InputError("Nothing pays here.", "Add 'lines:', such as {exact: 3, outcome: 1}.")
        if self.kind == "outcome" and any(line.needs_score for line in lines):
            raise InputError("A line needs a score, but only outcomes are picked.", "Use 'scores:' instead.")
        if self.pairing != "known" and self.context.rules.bracket != "legal":
            raise InputError("Predicted pairings need a bracket.", "Add 'bracket: legal' at the top.")

    def allows_draw(self, stage: str) -> bool:
        return stage == "group" or self.basis != "shoot_out"

    def offer(self, key: Key) -> tuple[Codec, Sequence[Pick]] | None:
        draws = self.allows_draw(key.label)
        if key.kind == "score":
            return ScoreCodec(), _OFFERED if draws else [score for score in _OFFERED if score[0] != score[1]]
        return (
            (OutcomeCodec(self.context.roster), (0, 1, 2) if draws else (0, 2))
            if key.kind == "outcome"
            else None
        )

    def bets(self, key: Key, pick: Pick, entry: Entry, crowd: Crowd) -> Sequence[Bet]:
        if key.kind == "score":
            score, outcome = pick, entry.picks.get(Key("outcome", *key[1:]), outcome_of(pick))
        elif picked_score(entry.picks, key) is None:
            score, outcome = None, pick
        else:
            return ()
        lines, for_outcome = self.lines, self._prices.get((key.first, key.second), (0, 0, 0))[outcome]
        if self.reads_crowd:
            lines = tuple(line for line in lines if self._crowd_allows(line, key, score, outcome, crowd))
            for_outcome += self._quota(crowd.others_with(key, picked_outcome, outcome)[1])
        hit = score[0] * SIDE + score[1] if score and self.kind == "score" else None
        return (
            Bet(self.fact(key, entry), self._pays(key.label, lines, score, outcome, for_outcome), hit=hit),
        )

    def dependencies(self, key: Key, pick: Pick, entry: Entry) -> Hashable:
        twin = entry.picks.get(_twin(key))
        return (
            (twin, self.context.bracket.seats(entry).get((key.label, key.first)))
            if self.pairing == "slots"
            else twin
        )

    def _pays(
        self, stage: str, lines: tuple[Line, ...], score: Score | None, outcome: int, extra: float
    ) -> Pays:
        return line_pays(lines, self.terms.pay == "sum", score, outcome, extra, self.times(stage))

    @staticmethod
    def _crowd_allows(line: Line, key: Key, score: Score | None, outcome: int, crowd: Crowd) -> bool:
        if not line.reads_crowd:
            return True
        others, share = crowd.others_with(
            key, *((picked_score, score) if line.by_scoreline else (picked_outcome, outcome))
        )
        return share <= line.share + 1e-9 and (others < _ALONE or not line.alone)

    def _quota(self, share: float) -> float:
        if not (quota := self.terms.quota):
            return 0
        return min(max(int(quota.max / 10 * (1 / share - 1) + quota.min + 0.5), quota.min), quota.max)

    def candidates(self, form_field: FormField, spread: Spread) -> Sequence[Pick]:
        if form_field.key.kind == "outcome":
            return form_field.options
        # Scores are weighed up to one goal beyond those that have a real chance.
        chances = spread(self.fact(form_field.key, Entry("", {})))[:-1]
        likely = np.flatnonzero(chances > _WORTH_WEIGHING * chances.sum())
        most = [max(int(goals.max(initial=0)) + 1, 4) for goals in np.divmod(likely, SIDE)]
        return [score for score in form_field.options if score[0] <= most[0] and score[1] <= most[1]]

    def breaches(self, entry: Entry) -> Iterator[str]:
        winners = {}
        if self.pairing != "known":
            winners = {
                match_key("", tie.stage, tie.home, tie.away): tie.winner
                for tie in self.context.bracket.ties(entry.picks)
            }
        whole = bool(winners) and not any(UNKNOWN in (key.first, key.second) for key in winners)
        for key, pick in entry.picks.items():
            if key.kind not in ("score", "outcome") or key.label not in self.stages:
                continue
            if key.label == "group" and key.kind == "score":
                continue
            own = outcome_of(pick) if key.kind == "score" else pick
            title = f"{self.context.teams_text(key)} ({STAGE_TITLES[key.label].lower()})"
            tie = key._replace(kind="")
            if (
                key.kind == "outcome"
                and (score := picked_score(entry.picks, key))
                and outcome_of(score) != own
            ):
                yield f"{title}: the outcome contradicts the score."
            elif own == 1 and not self.allows_draw(key.label):
                yield f"{title} cannot be a draw, since shoot-out goals count."
            elif self.is_predicted(key.label) and whole and tie not in winners:
                yield f"{title} is not a match of this entry's bracket."
            elif own != 1 and winners.get(tie) == (key.second, None, key.first)[own]:
                yield f"{title}: the team that loses goes on."

    def defaults(self, picks: Picks) -> Picks:
        if not (missing := self.terms.missing):
            return {}
        defaults = {}
        for key in self.closed_keys_missing(picks):
            if picked_outcome(picks, key) is None:
                index = self.context.match_of(key)
                turned = index is not None and self.context.actual.pairing(index) != (key.first, key.second)
                defaults[key._replace(kind="score")] = missing[::-1] if turned else missing
        return defaults

    def stand_ins(self) -> Sequence[StandIn]:
        plain = tuple(line for line in self.lines if not line.reads_crowd)
        extra = self._quota(0.5) + (
            np.mean([min(own) for own in self._prices.values()]) if self._prices else 0
        )
        stand_ins = []
        for index, key, fact in self.open_matches():
            stage = self.tournament.fixtures[index].stage
            typical = {s: chance for s, chance in _TYPICAL.items() if s[0] != s[1] or self.allows_draw(stage)}
            bets = [
                Bet(fact, self._pays(stage, plain, score, outcome_of(score), float(extra)))
                for score in typical
            ]
            stand_ins.append(StandIn(key, bets, list(typical.values())))
        return stand_ins

    @cached_property
    def _most_by_lines(self) -> float:
        scores = [(home, away) for home in range(8) for away in range(8)]
        return max(
            float(line_pays(self.lines, self.terms.pay == "sum", s, outcome_of(s), 0, 1).max())
            for s in scores
        )

    def most_in(self, index: int) -> float:
        pair = self.context.actual.pairing(index)
        prices = [self._prices.get(pair, (0,))] if pair else self._prices.values()
        extra = max(map(max, prices), default=0) + self._quota(1e-9)
        return (self._most_by_lines + extra) * self.times(self.tournament.fixtures[index].stage)

    def _is_outbid(self, line: Line) -> bool:
        """Whether, where only the best line pays, another pays more whenever this one holds."""
        better = tuple(own for own in self.lines if own.points > line.points and not own.reads_crowd)
        return (
            self.terms.pay == "best"
            and bool(better)
            and all(
                (
                    line_pays((line,), False, s, outcome_of(s), 0, 1)
                    <= line_pays(better, False, s, outcome_of(s), 0, 1)
                ).all()
                for s in _OFFERED
            )
        )

    def describe(self) -> list[str]:
        terms = self.terms
        text = [
            self.heading(f"The {self.kind}"),
            *(
                f"{points_text(line.points)} for {line}.{_OUTBID * self._is_outbid(line)}"
                for line in self.lines
            ),
        ]
        if len(self.lines) > 1:
            text.append("The lines add up." if terms.pay == "sum" else "Only the best line pays.")
        if terms.prices:
            text.append(f"A right outcome also earns its listed price, in {len(terms.prices)} matches.")
        if terms.quota:
            text.append(
                f"A right outcome also earns {terms.quota.min:g} to {terms.quota.max:g}: the rarer the pick, the more."
            )
        if self.pairing != "known":
            gate = (
                "that pairing in that round"
                if self.pairing == "predicted"
                else "both teams in the right slots"
            )
            text.append(f"A knockout match counts only if your bracket has {gate}.")
        elif self.has_knockouts:
            text.append("A knockout match is picked once its teams are known.")
        if terms.missing:
            text.append(f"A missing pick counts as {score_text(terms.missing)}.")
        return text + self.basis_text() + self.small_print()


class Outcomes(Scores):
    kind = "outcome"
