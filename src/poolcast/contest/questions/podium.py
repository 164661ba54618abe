"""The champion, and the places behind."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from poolcast.contest.entry_bracket import CHAMPION, FOURTH, PODIUM_KEYS, THIRD
from poolcast.contest.facts import Bet, Finish, table
from poolcast.contest.picks import Crowd, Entry, FormField, Key, Pick, Picks
from poolcast.contest.questions.base import Question, Terms, points_text
from poolcast.contest.rules import Points
from poolcast.files.errors import InputError

TermsT = TypeVar("TermsT", bound=Terms)
_TITLES = dict(zip(PODIUM_KEYS, ("Champion", "Runner-up", "Third place", "Fourth place"), strict=True))


class ChampionTerms(Terms):
    points: Points


class PodiumTerms(Terms):
    champion: Points | None = None
    runner_up: Points | None = None
    third: Points | None = None
    fourth: Points | None = None
    member: Points = 0
    """For a team that finishes in another of the places asked for."""


class _Places(Question[TermsT]):
    default_part = "podium"
    points: dict[Key, float]
    member = 0.0

    def form_fields(self, picks: Picks) -> Iterator[FormField]:
        context, teams = self.context, range(len(self.tournament.teams))
        is_open = context.is_open(self.deadline) and context.bracket.is_ready
        return (
            FormField(key, "Podium", _TITLES[key], context.team_codec, teams, is_open=is_open)
            for key in self.points
        )

    def bets(self, key: Key, pick: Pick, entry: Entry, crowd: Crowd) -> Sequence[Bet]:
        place = PODIUM_KEYS.index(key)
        if self.dependencies(key, pick, entry) or not self.context.bracket.is_ready:
            return ()
        by_place = [self.member * (own in self.points) for own in PODIUM_KEYS]
        by_place[place] = max(self.points[key], self.member)
        return (Bet(Finish(pick), table(*by_place), hit=place),)

    def dependencies(self, key: Key, pick: Pick, entry: Entry) -> bool:
        """Whether the team already holds a higher place."""
        higher = PODIUM_KEYS[: PODIUM_KEYS.index(key)]
        return any(entry.picks.get(own) == pick for own in higher if own in self.points)

    def most(self) -> float:
        return sum(max(points, self.member) for points in self.points.values())

    def describe(self) -> list[str]:
        text = [
            f"{points_text(points)} for the {_TITLES[key].lower()}." for key, points in self.points.items()
        ]
        text += [f"{points_text(self.member)} for a team that takes another of these places."] * bool(
            self.member
        )
        return ["The champion" if list(self.points) == [CHAMPION] else "The podium", *text]


class Champion(_Places[ChampionTerms]):
    terms_type = ChampionTerms

    def prepare(self) -> None:
        self.points = {CHAMPION: self.terms.points}


class Podium(_Places[PodiumTerms]):
    terms_type = PodiumTerms

    def prepare(self) -> None:
        self.member = self.terms.member
        self.points = {
            key: points for key in PODIUM_KEYS if (points := getattr(self.terms, key.kind)) is not None
        }
        if not self.points:
            raise InputError(
                "No place is asked for.", "Give points for champion, runner_up, third or fourth."
            )
        if THIRD in self.points or FOURTH in self.points:
            self.context.require_stage("third_place")
