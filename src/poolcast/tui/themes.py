"""The app's colours: a pitch under floodlights, and a match programme on paper."""

from contextlib import suppress

from rich.style import Style
from textual.theme import Theme
from textual.widgets.text_area import TextAreaTheme

from poolcast.files.errors import InputError
from poolcast.files.storage import user_data_folder, write_atomically

_CHOICE_FILE = "theme.txt"


def _theme(name: str, dark: bool, muted: str, line: str, cursor: str, pink: str, **colours: str) -> Theme:
    # The colours are chosen to be read as text, so Textual need not tint them for that.
    as_text = {f"text-{role}": colours[role] for role in ("primary", "secondary", "accent", "error")}
    return Theme(
        name=name,
        dark=dark,
        success=colours["primary"],
        warning=colours["accent"],
        variables={
            **as_text,
            "text-muted": muted,
            "text-pink": pink,
            "border": colours["primary"],
            "border-blurred": line,
            "scrollbar": line,
            "scrollbar-hover": muted,
            "scrollbar-active": colours["primary"],
            "scrollbar-background": colours["background"],
            "scrollbar-corner-color": colours["background"],
            "input-selection-background": f"{colours['primary']} 35%",
            "button-color-foreground": colours["background"],
            "button-focus-text-style": "bold underline",
            **{
                f"block-cursor{state}-{part}": value
                for state in ("", "-blurred")
                for part, value in (("background", cursor), ("foreground", colours["foreground"]))
            },
        },
        **colours,  # type: ignore[arg-type]
    )


DARK = _theme(
    "floodlight",
    dark=True,
    background="#0c1517",
    surface="#121f22",
    panel="#192b2f",
    foreground="#dfeae7",
    primary="#4fd6a0",
    secondary="#6cb8f5",
    accent="#ffc861",
    error="#ff8578",
    muted="#87a09f",
    line="#30494d",
    cursor="#20423f",
    pink="#e9a0d0",
)
LIGHT = _theme(
    "programme",
    dark=False,
    background="#fbfaf5",
    surface="#f2f0e7",
    panel="#e6e5d8",
    foreground="#1d2b2a",
    primary="#07734f",
    secondary="#1b62ab",
    accent="#975700",
    error="#bb3428",
    muted="#5b6b69",
    line="#bcc4ba",
    cursor="#d2e9da",
    pink="#a8497f",
)
LINE_COLOURS = "$text-primary", "$text-accent", "$text-secondary", "$text-pink", "$text-error", "$text-muted"
"""For the lines of a chart, in order."""


def syntax_colours(theme: Theme) -> TextAreaTheme:
    """For YAML. Textual's own are for a dark background, whatever the theme."""
    styles = {
        "comment": Style(color=theme.variables["text-muted"], italic=True),
        "yaml.field": Style(color=theme.secondary, bold=True),
        "number": Style(color=theme.accent),
        "boolean": Style(color=theme.accent),
    }
    return TextAreaTheme(theme.name, syntax_styles=styles)


def remembered_theme() -> Theme:
    with suppress(OSError, ValueError):
        if (user_data_folder() / _CHOICE_FILE).read_text(encoding="utf-8") == LIGHT.name:
            return LIGHT
    return DARK


def remember_theme(theme: Theme) -> None:
    with suppress(InputError):  # It is only a convenience.
        write_atomically(user_data_folder() / _CHOICE_FILE, theme.name)
