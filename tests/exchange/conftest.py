import io
import sys

import pytest


@pytest.fixture
def typing(monkeypatch):
    def type_lines(*lines, is_terminal=True):
        keyboard = io.TextIOWrapper(io.BytesIO("\n".join([*lines, ""]).encode()), encoding="utf-8")
        keyboard.isatty = lambda: is_terminal
        monkeypatch.setattr(sys, "stdin", keyboard)

    return type_lines
