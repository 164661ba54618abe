"""What comes with Poolcast."""

from pathlib import Path
from typing import NamedTuple

from poolcast.files.documents import read_document
from poolcast.files.storage import BUNDLED_CONTESTS
from poolcast.formats.seasons import bundled_seasons, club_competitions, season_named
from poolcast.formats.source import TOURNAMENTS
from poolcast.ratings.clubs.competitions import COMPETITIONS
from poolcast.views.grid import Column, Grid

NO_DRAW = "needs its draw"
_TO_COME, _RUNNING, _PLAYED = "to come", "this season", "played"
_STATES = (_TO_COME, _RUNNING, NO_DRAW, _PLAYED)


class CatalogueItem(NamedTuple):
    name: str
    title: str
    about: str
    """A rulebook's tournament, or a tournament's state."""


def contests() -> list[CatalogueItem]:
    documents = {path.stem: read_document(path).content for path in sorted(BUNDLED_CONTESTS.glob("*.yaml"))}
    return [
        CatalogueItem(name, content["name"], content["tournament"]) for name, content in documents.items()
    ]


def _tournament(path: Path) -> CatalogueItem:
    content = read_document(path).content
    if any("score" in match for match in content.get("matches", ())):
        return CatalogueItem(path.stem, content["name"], _PLAYED)
    return CatalogueItem(path.stem, content["name"], _TO_COME if any(content["groups"].values()) else NO_DRAW)


def _season(name: str, state: str) -> CatalogueItem:
    season = season_named(name)
    assert season
    return CatalogueItem(name, f"{COMPETITIONS[season.competition].title} {season.years}", state)


def tournaments() -> list[CatalogueItem]:
    """Those that can be played now come first."""
    listed = [
        *map(_tournament, sorted(TOURNAMENTS.glob("*.yaml"))),
        *(_season(name, _RUNNING) for name in club_competitions()),
        *(_season(name, _PLAYED) for name in bundled_seasons()),
    ]
    return sorted(listed, key=lambda listing: _STATES.index(listing.about))


def catalogue_grid() -> Grid:
    from poolcast.ratings.models import MODELS

    rows = [
        (kind, name, f"{title} ({about})")
        for kind, listed in (("contest", contests()), ("tournament", tournaments()))
        for name, title, about in listed
    ]
    rows += [("model", name, model.summary) for name, model in MODELS.items()]
    columns = [Column("kind", "Kind"), Column("name", "Name"), Column("about", "About")]
    return Grid("Bundled with Poolcast", columns, rows)
