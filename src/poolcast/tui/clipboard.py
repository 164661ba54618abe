"""Putting text on the clipboard, and saying so only when it is known to be there."""

import os

import pyperclip
from textual.app import App

from poolcast.tui.dialogs import Notice
from poolcast.tui.jobs import Job

_UNSURE = (
    "Poolcast cannot reach this computer's clipboard, so it has asked your terminal to copy this. "
    "If pasting gives nothing, hold Shift (Option or Fn on a Mac) and select it with the mouse."
)


def copy_to_system(text: str) -> bool:
    """Tells whether it worked. Over SSH, the system's clipboard is not the user's."""
    if "SSH_CONNECTION" in os.environ:
        return False
    try:
        pyperclip.copy(text)
        return pyperclip.paste().splitlines() == text.splitlines()
    except (pyperclip.PyperclipException, OSError):
        return False


def copy(app: App[None], text: str, what: str, job: Job) -> None:
    """`what` names the text, as in "your entry"."""
    if copy_to_system(text):
        job.show(app.notify, f"Copied {what}.", markup=False)
    else:
        job.show(app.copy_to_clipboard, text)
        job.show(lambda: app.push_screen(Notice(f"Copy {what}", [_UNSURE, "", *text.splitlines()])))
