"""The guided way to a new pool."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from textual.app import App

from poolcast.actions import new_pool as creating
from poolcast.actions.settings import rivals_typed
from poolcast.exchange.importing.collector import checked_name
from poolcast.files.text import tidy
from poolcast.store.options import Options
from poolcast.store.snapshot import DEFAULT_RIVALS
from poolcast.tui.dialogs import Ask, AskPath, Choose, Compose, Offer
from poolcast.views import catalogue

_ANY_RULES = "classic"


def _users_file(text: str) -> Offer:
    return Offer(text, text.strip("'\""), "your own file")


async def new_pool(app: App[None], history: Path | None) -> str:
    """The new pool's folder; empty if the user gave up."""
    ask, draw = app.push_screen_wait, None
    offers = [Offer(title, name, state) for name, (title, state) in catalogue.tournaments().items()]
    text = ["Choose one, or type the path of your own tournament file."]

    def with_draw_lines(name: str) -> tuple[str, str | None]:
        return name, creating.draw_lines(name) if creating.awaits_draw(name) else None

    if not (
        chosen := await ask(Choose("New pool: which tournament?", offers, text, with_draw_lines, _users_file))
    ):
        return ""
    options = Options(tournament=chosen[0], history=history)
    if chosen[1]:
        text = ["Type each group's teams after its letter, with commas between, in the order of the draw."]
        draw = await ask(
            Compose(
                "New pool: the draw",
                text,
                lambda typed: creating.check_pool(_ANY_RULES, options, typed),
                chosen[1],
            )
        )
        if not draw:
            return ""

    offers = [
        Offer(title, name, catalogue.contest_summary(name))
        for name, (title, _) in catalogue.contests().items()
    ]
    offers.sort(key=lambda offer: offer.value != _ANY_RULES)
    text = [
        "Choose the nearest, or type the path of your rulebook.",
        "You can change any number afterwards, under Rules.",
    ]
    rules = await ask(
        Choose(
            "New pool: which rules?",
            offers,
            text,
            lambda name: creating.check_pool(name, options, draw),
            _users_file,
        )
    )
    if not rules:
        return ""

    answers: dict[str, Any] = {}
    for name, dialog in (
        (
            "me",
            Ask(
                "New pool: who are you?",
                ["Your name, as it will stand among the entries."],
                lambda name: checked_name(tidy(name)),
                "You",
            ),
        ),
        (
            "rivals",
            Ask("New pool: how many others play?", ["A guess will do."], rivals_typed, str(DEFAULT_RIVALS)),
        ),
    ):
        if not (answer := await ask(dialog)):
            return ""
        answers[name] = answer

    def create(path: Path) -> str:
        return creating.create_pool(path, rules, replace(options, **answers), draw).name

    return (
        await ask(
            AskPath(
                "New pool: what is it called?",
                [f"A folder of this name is made in {Path.cwd()}."],
                create,
                "my-pool",
            )
        )
        or ""
    )
