"""What the user knows and the model does not: the office, injuries, odds; and the pool's rules."""

from functools import partial
from typing import TYPE_CHECKING, Any

from poolcast.files.text import read_text
from poolcast.models import MODELS
from poolcast.pool import adjusting
from poolcast.pool.workspace import Workspace
from poolcast.tui.dialogs import Ask, AskPath, Choose, Compose, Dialog, Offer

if TYPE_CHECKING:
    from poolcast.tui.desk import Desk


def _subjects(workspace: Workspace) -> list[Offer]:
    of_the_pool = [
        Offer("Number of rivals", "rivals", f"{workspace.rivals} others play"),
        Offer("Local team", "local_team", workspace.local_team_name or "the one that your rivals support"),
        Offer("Who you are", "me", workspace.me),
        Offer("Absent player", "absent", "strike one out of the race for top scorer"),
    ]
    return [
        *of_the_pool * workspace.has_contest,
        Offer("Shift a team's rating", "shift", "for an injury, say"),
        Offer("Betting odds", "odds", "blend in a file of match or outright odds"),
        Offer("Model", "model", workspace.forecast.settings.model),
    ]


async def change_setting(desk: "Desk", workspace: Workspace) -> None:
    ask = desk.app.push_screen_wait
    subject = await ask(Choose("Settings", _subjects(workspace)))
    teams = [Offer(team, team) for team in sorted(workspace.whole.teams)]

    def plainly(value: Any) -> object:
        return adjusting.set_plainly(workspace, **{subject: value})

    dialog: Dialog
    match subject:
        case "rivals":
            dialog = Ask("How many others play?", [], lambda text: plainly(adjusting.rivals_typed(text)))
        case "local_team":
            dialog = Choose("Which team do your rivals support?", teams, (), plainly)
        case "me":
            people = [Offer(name, name) for name in workspace.written]
            dialog = Choose("Which contestant are you?", people, (), plainly, lambda text: Offer(text, text))
        case "model":
            dialog = Choose(
                "Which model?", [Offer(name, name, own.summary) for name, own in MODELS.items()], (), plainly
            )
        case "absent":
            dialog = Ask(
                "Who will not play?", ["The player's name."], partial(adjusting.strike_out, workspace)
            )
        case "odds":
            text = ["A file with the columns team, odds; or home, away, odds_home, odds_draw, odds_away."]
            dialog = AskPath("Betting odds", text, partial(adjusting.add_odds, workspace))
        case "shift" if team := await ask(Choose("Shift which team?", teams)):
            text = ["In Elo points: -40 makes it somewhat weaker, and 0 takes the shift away."]
            dialog = Ask(team, text, partial(adjusting.shift_team, workspace, team))
        case _:
            return
    if options := await ask(dialog):
        desk.load(options)


async def edit_rules(desk: "Desk", workspace: Workspace) -> None:
    before = read_text(workspace.rulebook.path)
    accept = partial(adjusting.rewrite_rulebook, workspace, before)
    if await desk.app.push_screen_wait(Compose("The rulebook", (), accept, before, numbered=True)):
        desk.load()
