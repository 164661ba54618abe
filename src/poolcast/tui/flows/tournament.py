"""Choosing a tournament, and downloading a club season that is not at hand."""

from collections.abc import Sequence
from pathlib import Path

from textual.app import App

from poolcast.actions.draw_file import awaits_draw
from poolcast.forecast.progress import Progress, downloading
from poolcast.formats.loading import load_tournament
from poolcast.formats.seasons import Season, SeasonLackingError, season_named
from poolcast.ratings.sources import CLUBS
from poolcast.tui.dialogs import LongWork
from poolcast.tui.menu import Choose, MenuItem
from poolcast.views.catalogue import CatalogueItem

_HINT = "Choose one, or type a season (la-liga-2023-24) or a file's path."


def typed_name(text: str) -> MenuItem:
    return MenuItem(text, text.strip("'\""), "as typed")


async def choose_tournament(
    app: App[None], title: str, listed: Sequence[CatalogueItem], history: Path | None
) -> str | None:
    """One that can be opened, or that only needs its draw."""

    def checked(name: str) -> str | Season:
        try:
            if season_named(name) or not awaits_draw(name):
                load_tournament(name, history=history)
        except SeasonLackingError as error:
            if history:
                raise
            return error.season
        return name

    offers = [MenuItem(listing.title, listing.name, listing.about) for listing in listed]
    while chosen := await app.push_screen_wait(Choose(title, offers, [_HINT], checked, typed_name)):
        if isinstance(chosen, str):
            return chosen
        if await app.push_screen_wait(_download_dialog(chosen)):
            return str(chosen.id)
    return None


def _download_dialog(season: Season) -> LongWork:
    def download(progress: Progress) -> None:
        CLUBS.download_season(season.competition, season.first_year, downloading(progress))

    text = [
        f"The fixtures of {season.id} are not on this computer yet.",
        "Download them from openfootball, with the past results that the ratings need?",
    ]
    return LongWork("Download the season", text, download, "Download")
