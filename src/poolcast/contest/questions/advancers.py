"""Who goes through each knockout tie, picked once its teams are known."""

from collections.abc import Iterator, Sequence

from poolcast.contest.bets import Bet, Bounds
from poolcast.contest.facts import Fact
from poolcast.contest.keys import AdvanceKey, MatchKey, Team
from poolcast.contest.outcomes import DRAW, FIRST_WINS, SECOND_WINS, outcome_of, picked_outcome
from poolcast.contest.people import Guess, Shares
from poolcast.contest.picks import Entry, Picks
from poolcast.contest.questions.base import points_text
from poolcast.contest.questions.lines import line_pays
from poolcast.contest.questions.per_match import MatchQuestion, MatchTerms, Offer
from poolcast.contest.rules import Points
from poolcast.formats.structure import STAGE_TITLES


class AdvancerTerms(MatchTerms):
    points: Points


class Advancers(MatchQuestion[AdvancerTerms]):
    terms_type = AdvancerTerms
    key_type = AdvanceKey
    title = "who goes on"
    default_part = "advancers"
    basis = "shoot_out"  # With the shoot-out's goals added, the higher score always goes through.

    def applies_to(self, index: int) -> bool:
        return not self.tournament.fixtures[index].in_table

    def offer(self, key: MatchKey) -> Offer:
        return Offer(self.context.team_codec, key.match.teams)

    def implied(self, key: MatchKey, picks: Picks) -> Team | None:
        outcome = picked_outcome(picks, key)
        if outcome in (None, DRAW):
            return None
        return key.match.first if outcome == FIRST_WINS else key.match.second

    def pick_from(self, key: MatchKey, guess: Guess) -> Team:
        return key.match.second if _goes_through(guess) == SECOND_WINS else key.match.first

    def _bet(self, fact: Fact, outcome: int, factor: float) -> Bet:
        return Bet(fact, line_pays((), True, None, outcome, self.terms.points, factor))

    def bets(self, key: MatchKey, item: Team, given: None) -> Sequence[Bet]:
        outcome = FIRST_WINS if item == key.match.first else SECOND_WINS
        return (self._bet(self.fact(key.match), outcome, self.factor(key.match)),)

    def _guess_bets(
        self, index: int, fact: Fact, guess: Guess, shares: Shares, factor: float
    ) -> Sequence[Bet]:
        return (self._bet(fact, _goes_through(guess), factor),)

    def breaches(self, entry: Entry) -> Iterator[str]:
        for key, team in entry.picks.items():
            if isinstance(key, AdvanceKey) and self.implied(key, entry.picks) not in (None, team):
                title = f"{self.context.names.name(key.match)} ({STAGE_TITLES[key.match.stage].lower()})"
                yield f"{title}: the team that loses goes on."

    def plain_bounds(self, index: int) -> Bounds:
        return Bounds(0, self.terms.points)

    def describe(self) -> list[str]:
        paid = f"{points_text(self.terms.points)} for the team that goes through, however it does."
        return [self.heading("The winner"), paid, *self.small_print()]


def _goes_through(guess: Guess) -> int:
    """After a draw, the side that the person rates higher."""
    if (outcome := outcome_of(guess.score)) != DRAW:
        return outcome
    return FIRST_WINS if guess.chances[FIRST_WINS] >= guess.chances[SECOND_WINS] else SECOND_WINS
