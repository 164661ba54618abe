"""The guided way to a new pool."""

from dataclasses import replace
from pathlib import Path

from textual.app import App

from poolcast.actions.draw_file import awaits_draw, draw_lines
from poolcast.actions.new_pool import create_pool, forecast_for
from poolcast.actions.settings import rivals_typed
from poolcast.exchange.contestant_names import name_typed
from poolcast.field.field import DEFAULT_RIVALS
from poolcast.formats.seasons import season_named
from poolcast.store.options import Options
from poolcast.tui.dialogs import Ask, AskPath, Compose, Dialog
from poolcast.tui.flows.new_rules import ChosenRules, choose_rules
from poolcast.tui.flows.tournament import choose_tournament
from poolcast.views import catalogue


async def new_pool(app: App[None], history: Path | None) -> str | None:
    """The new pool's folder, unless the user gave up."""
    ask = app.push_screen_wait
    tournament = await choose_tournament(
        app, "New pool 1/5: which competition?", catalogue.tournaments(), history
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
    return await _name_and_make(app, rules, options, draw)


async def _name_and_make(
    app: App[None], rules: ChosenRules, options: Options, draw: str | None
) -> str | None:
    """Escape goes back a question, and asks before the rules are thrown away."""
    ask = app.push_screen_wait
    me, rivals = "You", DEFAULT_RIVALS

    def who() -> Dialog:
        text = ["Your name, as it stands among the entries or on the leaderboard."]
        return Ask("New pool 3/5: who are you?", text, lambda name: name_typed(name), me)

    def how_many() -> Dialog:
        return Ask("New pool 4/5: how many others play?", ["A guess will do."], rivals_typed, str(rivals))

    def where() -> Dialog:
        text = [f"A folder of this name is made in {Path.cwd()}."]
        return AskPath("New pool 5/5: what is it called?", text, create, "my-pool")

    def create(path: Path) -> str:
        chosen = replace(options, me=me, rivals=rivals)
        return create_pool(path, rules.source, chosen, draw, text=rules.text).name

    while True:
        if name := await ask(who()):
            me = name
            while number := await ask(how_many()):
                rivals = number
                if folder := await ask(where()):
                    return str(folder)
        elif await ask(
            Dialog("Give up this pool?", ["The rules that you chose are not kept."], ok="Give up")
        ):
            return None


def _draw_dialog(tournament: str, options: Options) -> Dialog:
    return Compose(
        "New pool 1/5: the draw",
        ["Type each group's teams after its letter, with commas between, in the order of the draw."],
        lambda draw: forecast_for(options, draw) and draw,
        draw_lines(tournament),
    )
