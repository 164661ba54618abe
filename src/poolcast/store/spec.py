"""The pool format: the names of a pool's files, their columns, and what pool.yaml holds."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, NamedTuple

from pydantic import AwareDatetime, Field

from poolcast.exchange.importing.layout import Layout
from poolcast.field.matter_kinds import MatterKind
from poolcast.files.documents import Number, Spec, Words, read_document, yaml_text
from poolcast.files.errors import InputError
from poolcast.store.options import MAX_RIVALS

FORMAT = 2
"""Format 1 is format 2 without its later keys, columns and files, so one reader serves both."""

SETTINGS = "pool.yaml"
RULEBOOK = "rulebook.yaml"
DEFAULT_NAME = "You"
ENTRIES = "entries.csv"
OTHER_ANSWERS = "other-answers.csv"
EXPECTED = "expected.csv"
RESULTS = "results.csv"
PEOPLE = "people.csv"
POINTS = "points.csv"
SCORERS = "scorers.csv"
SEASON = "season"
"""A folder with the source's files of a club season, as they were when the pool was made."""
SQUADS = "squads.csv"
MATCH_FORECASTS = "forecasts.csv"
STAGE_FORECASTS = "stage-forecasts.csv"

_SETTINGS_HEADER = "# Poolcast rewrites this file, so comments do not last. You may edit its values.\n"
_FIRST_RELEASE = datetime(2027, 1, 1, tzinfo=UTC)


class Columns(NamedTuple):
    """An optional column is written only if some row fills it."""

    required: tuple[str, ...]
    optional: tuple[str, ...] = ()


COLUMNS = {
    ENTRIES: Columns(("contestant", "question", "pick"), ("handed_in", "imported")),
    OTHER_ANSWERS: Columns(("contestant", "question", "pick"), ("handed_in", "imported")),
    RESULTS: Columns(("date", "question", "answer"), ("source", "announced", "not_before")),
    EXPECTED: Columns(("contestant", "question", "pick", "expected_points", "rules")),
    PEOPLE: Columns(("contestant",), ("owner", "address", "paid", "missed", "formerly", "joined")),
    POINTS: Columns(("date", "contestant", "kind", "points"), ("reason", "rules", "rank")),
}


FILES_WITH_NAMES = [name for name, columns in COLUMNS.items() if "contestant" in columns.required]

EVERYONE = "*"


class Void(Spec):
    contestant: str
    """A name, or * for everyone."""
    question: str
    pick: str | None = None
    """The pick that is struck out: for a round's teams, one of them. Without it, whatever is picked."""


class Settled(Spec):
    """A matter that the prizes waited for, and that the organiser has let stand."""

    matter: MatterKind
    about: str = ""
    people: list[str] = []


class PoolSettings(Spec):
    format: int
    made: AwareDatetime = _FIRST_RELEASE
    """Format 1 does not say, so its pools count as made at the earliest that they can have been."""
    me: str = DEFAULT_NAME
    plays: bool = True
    """False for an organiser who has no entry."""
    rivals: Annotated[int, Field(ge=1, le=MAX_RIVALS)] | None = None
    local_team: str | None = None
    local_share: Annotated[Number, Field(ge=0, le=1)] | None = None
    """The share of the rivals who back the local team."""
    model: str | None = None
    history: str | None = None
    """The folder of club seasons that the pool was made from."""
    shifts: dict[str, Number] = {}
    absent: Words = []
    aliases: dict[str, str] = {}
    replaced: dict[str, str] = {}
    """Teams that withdrew, and play-off places, each with the team that took over."""
    pins: list[str] = []
    void: list[Void] = []
    settled: list[Settled] = []
    removed: list[str] = []
    """The signatures of people who were taken out, whose answers a form still holds."""
    fee: str | None = None
    """For each entry, with its currency, such as €10."""
    seed: str | None = None
    """Of a sweepstake's draw."""
    seen_off: dict[str, AwareDatetime] = {}
    """When the pool first saw that its fixture list has a match postponed or moved."""
    seen_due: dict[str, str] = {}
    """When that list had each match of a round of last man standing, as the picks for it came in."""
    layout: Layout = Layout()
    """What the user has said about the sheets that they import."""
    demo: bool = False

    def text(self) -> str:
        stated = {"format": self.format, "me": self.me} | self.model_dump(mode="json", exclude_defaults=True)
        return _SETTINGS_HEADER + yaml_text(stated, blocks=True)


def read_settings(path: Path) -> PoolSettings:
    document = read_document(path)
    version = document.content.get("format") if isinstance(document.content, dict) else None
    if isinstance(version, str) and version not in map(str, range(1, FORMAT + 1)):
        cause = f"This pool has format {version}, and this Poolcast reads up to format {FORMAT}."
        raise InputError(cause, "Upgrade Poolcast.", document.path, document.line("format"))
    return document.parse(PoolSettings)
