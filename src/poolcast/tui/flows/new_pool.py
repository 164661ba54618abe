"""The guided way to a new pool."""

from dataclasses import replace
from pathlib import Path

from textual.app import App

from poolcast.actions.draw_file import awaits_draw, draw_lines
from poolcast.actions.new_pool import create_pool, forecast_for
from poolcast.actions.settings import rivals_typed
from poolcast.exchange.importing.found import checked_name
from poolcast.field.field import DEFAULT_RIVALS
from poolcast.files.text import tidy
from poolcast.formats.seasons import season_named
from poolcast.store.options import Options
from poolcast.tui.dialogs import Ask, AskPath, Compose, Dialog
from poolcast.tui.flows.new_rules import choose_rules
from poolcast.tui.flows.tournament import choose_tournament
from poolcast.views import catalogue


async def new_pool(app: App[None], history: Path | None) -> str | None:
    """The new pool's folder, unless the user gave up."""
    ask = app.push_screen_wait
    tournament = await choose_tournament(
        app, "New pool: which competition?", catalogue.tournaments(), history
    )
    if not tournament:
        return None
    options = Options(tournament=tournament, history=history)
    draw = None
    needs_a_draw = not season_named(tournament) and awaits_draw(tournament)
    if needs_a_draw and not (draw := await ask(_draw_dialog(tournament, options))):
        return None
    if not (rules := await choose_rules(app, options, draw)):
        return None
    text = ["Your name, as it stands among the entries or on the leaderboard."]
    if not (
        me := await ask(Ask("New pool: who are you?", text, lambda name: checked_name(tidy(name)), "You"))
    ):
        return None
    text = ["A guess will do."]
    if not (
        rivals := await ask(Ask("New pool: how many others play?", text, rivals_typed, str(DEFAULT_RIVALS)))
    ):
        return None

    def create(path: Path) -> str:
        return create_pool(
            path, rules.source, replace(options, me=me, rivals=rivals), draw, text=rules.text
        ).name

    text = [f"A folder of this name is made in {Path.cwd()}."]
    folder: str | None = await ask(AskPath("New pool: what is it called?", text, create, "my-pool"))
    return folder


def _draw_dialog(tournament: str, options: Options) -> Dialog:
    return Compose(
        "New pool: the draw",
        ["Type each group's teams after its letter, with commas between, in the order of the draw."],
        lambda draw: forecast_for(options, draw) and draw,
        draw_lines(tournament),
    )
