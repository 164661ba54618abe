"""The guided way to a new pool."""

from dataclasses import replace
from pathlib import Path

from textual.app import App

from poolcast.actions import new_pool as creating
from poolcast.actions.settings import rivals_typed
from poolcast.exchange.importing.found import checked_name
from poolcast.field.field import DEFAULT_RIVALS
from poolcast.files.text import tidy
from poolcast.formats.seasons import season_named
from poolcast.store.options import Options
from poolcast.tui.dialogs import Ask, AskPath, Choose, Compose, Dialog, Offer
from poolcast.tui.flows.tournament import choose_tournament, typed_name
from poolcast.views import catalogue

_ANY_RULES = "classic"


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
    needs_a_draw = not season_named(tournament) and creating.awaits_draw(tournament)
    if needs_a_draw and not (draw := await ask(_draw_dialog(tournament, options))):
        return None
    if not (rules := await ask(_rules_dialog(options, draw))):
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
        return creating.create_pool(path, rules, replace(options, me=me, rivals=rivals), draw).name

    text = [f"A folder of this name is made in {Path.cwd()}."]
    folder: str | None = await ask(AskPath("New pool: what is it called?", text, create, "my-pool"))
    return folder


def _draw_dialog(tournament: str, options: Options) -> Dialog:
    return Compose(
        "New pool: the draw",
        ["Type each group's teams after its letter, with commas between, in the order of the draw."],
        lambda draw: creating.check_pool(_ANY_RULES, options, draw),
        creating.draw_lines(tournament),
    )


def _rules_dialog(options: Options, draw: str | None) -> Dialog:
    offers = [Offer(title, name, catalogue.contest_summary(name)) for name, title, _ in catalogue.contests()]
    offers.sort(key=lambda offer: offer.value != _ANY_RULES)
    text = [
        "Choose the nearest, or type the path of your rulebook.",
        "You can change any number afterwards, under Rules.",
    ]
    return Choose(
        "New pool: which rules?",
        offers,
        text,
        lambda rules: creating.check_pool(rules, options, draw),
        typed_name,
    )
