"""A bonus question's keys in a rulebook, and what they say about its answer."""

from typing import Annotated, Literal

from pydantic import Field

from poolcast.contest.questions.answers.subjects import (
    SUBJECTS,
    AnswerKind,
    require_subject,
)
from poolcast.contest.questions.base import Id, Terms
from poolcast.contest.rules import NUMBER_OR_TEXT, PointValue
from poolcast.contest.selectors import Locator
from poolcast.files.documents import Number, Words
from poolcast.files.errors import InputError
from poolcast.files.text import keyword
from poolcast.formats.structure import Tournament

# Outside a league, a rulebook that gives such an id a kind means something of its own by it.
_LEAGUE_WORDS = {"place", "places", "last", "relegated", "promoted", "halfway_leader"}
_ZONES = ("promoted", "relegated")


class AnswerTerms(Terms):
    id: Id
    """Names the question in entries."""
    title: str = ""
    about: Annotated[str | None, Field(examples=list(SUBJECTS))] = None
    """What Poolcast is to forecast, if the id does not say."""
    team: str | None = None
    """For how_far and place."""
    places: Annotated[str | None, NUMBER_OR_TEXT] = None
    """The teams that end in these places are right, such as 16-18."""
    after: Annotated[int, Field(ge=1)] | None = None
    """For halfway_leader: the matchday, if it is not the middle one."""
    matches: Literal["all", "group"] = "all"
    """For goals scored or conceded: where they count."""
    kind: AnswerKind | None = None
    points: PointValue = 0
    count: Annotated[int, Field(ge=1, le=64)] | None = None
    """How many answers each person gives. Every right one pays."""
    options: Annotated[Words, Field(max_length=500)] = []
    closest: bool = False
    """For a number: the nearest guess in the pool pays, not only the exact one."""
    odds: Annotated[dict[str, Annotated[str, NUMBER_OR_TEXT]], Field(max_length=500)] = {}
    """Answers with their odds (5.0, 4/1, +400) or chances (20%)."""
    typical: Annotated[Number, Field(ge=0.1, le=1e9)] | None = None
    """For a number: what it usually comes to."""
    accept: dict[str, Words] = {}
    """For a player: other spellings that count."""

    @property
    def _stated_kind(self) -> AnswerKind | None:
        return self.kind or ("option" if self.options else "team" if self._zone else None)

    @property
    def _zone(self) -> str | None:
        named = keyword(self.about or ("" if self.places else self.id))
        return named if named in _ZONES else None

    def _reaches_into_play_offs(self, tournament: Tournament) -> bool:
        """Whether it asks for more teams than the table sends up or down, where play-offs send the others."""
        zones = {zone.id: zone.places for zone in tournament.table.zones} if tournament.table else {}
        if self._zone not in zones or not any("play_off" in name or "playoff" in name for name in zones):
            return False
        return (self.count or 0) > len(zones[self._zone]) * len(tournament.groups)

    def subject_name(self, tournament: Tournament, at: Locator) -> str | None:
        """Which of SUBJECTS it is about, if any."""
        if self._reaches_into_play_offs(tournament):
            return None
        if self.about:
            with at("about"):
                require_subject(keyword(self.about))
            return keyword(self.about)
        if self.places:
            return "places"
        if self.id not in SUBJECTS or self.options:
            return None
        if self.kind and self.id in _LEAGUE_WORDS and not (tournament.is_league or self.team):
            return None
        return self.id if self.kind in (None, SUBJECTS[self.id].kind) else None

    def answer_kind(self, subject: str | None, at: Locator) -> AnswerKind:
        kind = SUBJECTS[subject].kind if subject else self._stated_kind
        if subject and (self.options or self.kind not in (None, kind)):
            raise InputError(
                f"Poolcast knows what the answers to {subject} are.", "Remove 'kind:' and 'options:'."
            )
        if not kind or (not subject and (kind == "option") != bool(self.options)):
            mend = "Give 'kind:' team, player or number, or 'options:', or 'about:' with one of"
            raise InputError("The kind of answer is unclear.", f"{mend} {', '.join(SUBJECTS)}.")
        if kind != "number" and (self.closest or self.typical):
            with at("closest" if self.closest else "typical"):
                raise InputError("Only a number can be closest or typical.", "Add 'kind: number'.")
        return kind
