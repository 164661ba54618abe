"""The champion, and the places behind."""

from collections.abc import Iterator, Sequence

from poolcast.contest.bets import Bet, Bounds, pay_table
from poolcast.contest.facts import Finish
from poolcast.contest.keys import CHAMPION, FOURTH, PODIUM_KEYS, RUNNER_UP, THIRD, PodiumKey, Team
from poolcast.contest.picks import Crowd, Entry, FormField, Picks
from poolcast.contest.questions.base import Named, Question, Terms, TermsT, points_text
from poolcast.contest.questions.places import place_pays
from poolcast.contest.rules import PointValue
from poolcast.files.errors import InputError
from poolcast.formats.structure import THIRD_PLACE

_TITLES = {CHAMPION: "Champion", RUNNER_UP: "Runner-up", THIRD: "Third place", FOURTH: "Fourth place"}
_OTHER_TITLES = {
    CHAMPION: (
        "winner", "tournament winner", "who will win", "who wins", "world champion", "campeon", "campeao",
        "weltmeister", "meister", "vainqueur", "kampioen", "vinnare",
    ),
    RUNNER_UP: ("second", "second place", "subcampeon", "vice"),
    THIRD: ("3rd", "3rd place", "bronze", "tercero"),
    FOURTH: ("4th", "4th place"),
}  # fmt: skip


class ChampionTerms(Terms):
    points: PointValue


class PodiumTerms(Terms):
    champion: PointValue | None = None
    runner_up: PointValue | None = None
    third: PointValue | None = None
    fourth: PointValue | None = None
    member: PointValue = 0
    """For a team that finishes in another of the places asked for."""


class PodiumPlaces(Question[TermsT, PodiumKey]):
    default_part = "podium"
    points: dict[PodiumKey, float]
    member = 0.0

    def join(self, others: Sequence[Question]) -> None:
        self.tournament.require_champion()

    def form_fields(self, picks: Picks) -> Iterator[FormField]:
        for key in self.points:
            yield self.new_field(
                key,
                "Podium",
                _TITLES[key],
                self.context.team_codec,
                options=range(len(self.tournament.teams)),
                is_open=self.context.clock.is_open(self.closes) and not self.context.awaits_bracket,
                headings=(_TITLES[key], *_OTHER_TITLES[key]),
            )

    def key_named(self, word: str, detail: str) -> Named | None:
        return next((Named(key) for key in PODIUM_KEYS if key.word == word and not detail), None)

    def given(self, key: PodiumKey, item: Team, entry: Entry, crowd: Crowd) -> tuple[PodiumKey, ...]:
        """The places that the entry gives this team."""
        return tuple(other for other in self.points if other == key or entry.picks.get(other) == item)

    def bets(self, key: PodiumKey, item: Team, given: tuple[PodiumKey, ...]) -> Sequence[Bet]:
        if self.context.awaits_bracket:
            return ()
        places = [other.place for other in self.points]
        held = [other.place for other in given]
        by_place = place_pays(len(PODIUM_KEYS), places, held, key.place, self.points[key], self.member)
        return (Bet(Finish(item), pay_table(*by_place), hit=key.place),)

    def pays_if_right(self, key: PodiumKey) -> float:
        return max(self.points[key], self.member)

    def bounds(self) -> Bounds:
        return Bounds(0, sum(map(self.pays_if_right, self.points)))

    def happened(self, key: PodiumKey) -> str:
        return self.context.team_text(self.context.actual.world.podium[key.place, 0])

    def describe(self) -> list[str]:
        text = ["The champion" if list(self.points) == [CHAMPION] else "The podium"]
        text += [
            f"{points_text(points)} for the {_TITLES[key].lower()}." for key, points in self.points.items()
        ]
        if self.member:
            text.append(f"{points_text(self.member)} for a team that takes another of these places.")
        return text


class Champion(PodiumPlaces[ChampionTerms]):
    terms_type = ChampionTerms

    def prepare(self) -> None:
        self.points = {CHAMPION: self.terms.points}


class Podium(PodiumPlaces[PodiumTerms]):
    terms_type = PodiumTerms

    def prepare(self) -> None:
        self.member = self.terms.member
        by_key = {key: getattr(self.terms, key.word) for key in PODIUM_KEYS}
        self.points = {key: points for key, points in by_key.items() if points is not None}
        if not self.points:
            raise InputError(
                "No place is asked for.", "Give points for champion, runner_up, third or fourth."
            )
        for key in (THIRD, FOURTH):
            if key in self.points and self.context.bracket:
                with self.at(key.word):
                    self.context.require_stage(THIRD_PLACE)
