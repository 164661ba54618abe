"""What the user knows and the model does not: the office, injuries, odds; and the pool's rules."""

from functools import partial
from typing import TYPE_CHECKING, Any

from poolcast.actions import settings
from poolcast.files.text import read_text
from poolcast.ratings.models import MODELS
from poolcast.store.snapshot import Snapshot
from poolcast.tui.dialogs import Ask, AskPath, Choose, Compose, Dialog, Offer

if TYPE_CHECKING:
    from poolcast.tui.pool_screen import PoolScreen


def _subjects(snapshot: Snapshot) -> list[Offer]:
    of_the_pool = [
        Offer("Number of rivals", "rivals", f"{snapshot.rivals} others play"),
        Offer("Local team", "local_team", snapshot.local_team_name or "the one that your rivals support"),
        Offer("Who you are", "me", snapshot.me),
        Offer("Absent player", "absent", "strike one out of the race for top scorer"),
    ]
    return [
        *of_the_pool * snapshot.has_contest,
        Offer("Shift a team's rating", "shift", "for an injury, say"),
        Offer("Betting odds", "odds", "blend in a file of match or outright odds"),
        Offer("Model", "model", snapshot.forecast.settings.model),
    ]


async def change_setting(desk: "PoolScreen", snapshot: Snapshot) -> None:
    ask = desk.app.push_screen_wait
    subject = await ask(Choose("Settings", _subjects(snapshot)))
    teams = [Offer(team, team) for team in sorted(snapshot.whole.teams)]

    def plainly(value: Any) -> object:
        return settings.set_plainly(snapshot, **{subject: value})

    dialog: Dialog
    match subject:
        case "rivals":
            dialog = Ask("How many others play?", [], lambda text: plainly(settings.rivals_typed(text)))
        case "local_team":
            dialog = Choose("Which team do your rivals support?", teams, (), plainly)
        case "me":
            people = [Offer(name, name) for name in snapshot.written]
            dialog = Choose("Which contestant are you?", people, (), plainly, lambda text: Offer(text, text))
        case "model":
            dialog = Choose(
                "Which model?", [Offer(name, name, own.summary) for name, own in MODELS.items()], (), plainly
            )
        case "absent":
            dialog = Ask("Who will not play?", ["The player's name."], partial(settings.strike_out, snapshot))
        case "odds":
            text = ["A file with the columns team, odds; or home, away, odds_home, odds_draw, odds_away."]
            dialog = AskPath("Betting odds", text, partial(settings.add_odds, snapshot))
        case "shift" if team := await ask(Choose("Shift which team?", teams)):
            text = ["In Elo points: -40 makes it somewhat weaker, and 0 takes the shift away."]
            dialog = Ask(team, text, partial(settings.shift_team, snapshot, team))
        case _:
            return
    if options := await ask(dialog):
        desk.load(options)


async def edit_rules(desk: "PoolScreen", snapshot: Snapshot) -> None:
    before = read_text(snapshot.rulebook.path)
    accept = partial(settings.rewrite_rulebook, snapshot, before)
    if await desk.app.push_screen_wait(Compose("The rulebook", (), accept, before, numbered=True)):
        desk.load()
