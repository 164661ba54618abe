"""What the user knows and the model does not: the office, injuries and odds."""

from functools import partial
from typing import Any

from poolcast.actions import settings
from poolcast.ratings.models import presets_of
from poolcast.store.snapshot import Snapshot
from poolcast.tui.dialogs import Ask, AskPath, Dialog
from poolcast.tui.flow import ALL_TABS, flow
from poolcast.tui.menu import Choose, MenuItem
from poolcast.tui.open_pool import OpenPool


def _subjects(snapshot: Snapshot) -> list[MenuItem]:
    of_the_pool = [
        MenuItem("Number of rivals", "rivals", f"{snapshot.field.with_me().rivals} others play"),
        MenuItem(
            "Local team", "local_team", snapshot.settings.local_team or "the one that your rivals support"
        ),
        MenuItem("Who you are", "me", snapshot.me),
        MenuItem("Absent player", "absent", "strike one out of the race for top scorer"),
    ]
    return [
        *(of_the_pool if snapshot.has_contest else []),
        MenuItem("Shift a team's rating", "shift", "for an injury, say"),
        MenuItem("Betting odds", "odds", "blend in a file of match or outright odds"),
        MenuItem("Squads", "squads", "newer figures for the players' quality"),
        MenuItem("Model", "model", snapshot.forecast.settings.model),
    ]


@flow("S", "Settings", "Rivals, your name, odds, injuries, the model", tabs=ALL_TABS)
async def change_setting(pool: OpenPool, snapshot: Snapshot) -> None:
    ask = pool.ask
    subject = await ask(Choose("Settings", _subjects(snapshot)))
    teams = [MenuItem(team, team) for team in sorted(snapshot.whole.teams)]

    def plainly(value: Any) -> object:
        return settings.set_values(snapshot, **{subject: value})

    dialog: Dialog
    match subject:
        case "rivals":
            dialog = Ask("How many others play?", [], lambda text: plainly(settings.rivals_typed(text)))
        case "local_team":
            dialog = Choose("Which team do your rivals support?", teams, (), plainly)
        case "me":
            people = [MenuItem(name, name) for name in snapshot.written]
            dialog = Choose(
                "Which contestant are you?", people, (), plainly, lambda text: MenuItem(text, text)
            )
        case "model":
            dialog = Choose(
                "Which model?",
                [
                    MenuItem(name, name, model.summary)
                    for name, model in presets_of(snapshot.whole.source).items()
                ],
                (),
                plainly,
            )
        case "absent":
            dialog = Ask("Who will not play?", ["The player's name."], partial(settings.strike_out, snapshot))
        case "odds":
            text = ["A file with the columns team, odds; or home, away, odds_home, odds_draw, odds_away."]
            dialog = AskPath("Betting odds", text, partial(settings.add_odds, snapshot))
        case "squads":
            text = ["A file with the columns team and value, in any measure, for every team that you can."]
            dialog = AskPath("Squads", text, partial(settings.add_squads, snapshot))
        case "shift" if team := await ask(Choose("Shift which team?", teams)):
            text = ["In Elo points: -40 makes it somewhat weaker, and 0 takes the shift away."]
            dialog = Ask(team, text, partial(settings.shift_team, snapshot, team))
        case _:
            return
    if options := await ask(dialog):
        pool.reload(options)
