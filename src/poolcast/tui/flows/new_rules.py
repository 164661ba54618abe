"""A new pool's rules: the nearest preset, and then the form."""

from functools import partial
from typing import NamedTuple

from textual.app import App

from poolcast.actions.new_pool import forecast_for, starting_rules
from poolcast.contest.writing.form import RulesForm
from poolcast.contest.writing.presets import Preset, contest_of, preset_named, presets_for
from poolcast.files.text import squashed
from poolcast.forecast.forecast import Forecast
from poolcast.store.options import Options
from poolcast.tui.dialogs import Working
from poolcast.tui.flows.tournament import typed_name
from poolcast.tui.menu import Choose, MenuItem
from poolcast.tui.rules.editor import RulesEditor
from poolcast.tui.rules.form import AsText, RulesFormDialog

_HINT = [
    "Choose the nearest, or type the path of your rulebook.",
    "Next, you can change its points, bonuses and prizes.",
]


class ChosenRules(NamedTuple):
    source: str
    """A preset's name, or the path of a rulebook."""
    text: str


def _offer(preset: Preset) -> MenuItem:
    return MenuItem(preset.title, preset.name, preset.summary)


def _meant(offered: list[Preset], typed: str) -> MenuItem:
    """A preset by one of its other names, or else a path."""
    by_part = (
        preset for preset in offered if any(squashed(typed) in squashed(name) for name in preset.names)
    )
    preset = preset_named(typed) or (next(by_part, None) if squashed(typed) else None)
    if preset and preset not in offered:
        return MenuItem(preset.title, preset.name, "does not fit this competition")
    return _offer(preset) if preset else typed_name(typed)


def _check(forecast: Forecast, text: str) -> None:
    contest_of(text, forecast)


async def choose_rules(app: App[None], options: Options, draw: str | None) -> ChosenRules | None:
    ask = app.push_screen_wait

    def fitting() -> tuple[Forecast, list[Preset]]:
        forecast = forecast_for(options, draw)
        return forecast, presets_for(forecast)

    if not (found := await ask(Working("New pool: finding the rules that fit", fitting))):
        return None
    forecast, offered = found

    def opened(source: str) -> tuple[str, RulesForm, list[str]]:
        start = starting_rules(source, options, draw)
        return source, RulesForm(start.text, forecast), start.notes

    def which() -> Choose:
        offers = list(map(_offer, offered))
        return Choose("New pool 2/5: which rules?", offers, _HINT, opened, partial(_meant, offered))

    while chosen := await ask(which()):
        source, form, notes = chosen
        text = await ask(RulesFormDialog("New pool 2/5: the rules", form, lambda _: None, notes))
        if isinstance(text, AsText):
            text = await ask(RulesEditor(text.text, partial(_check, forecast), form.text))
        if text:
            return ChosenRules(source, text)
    return None
