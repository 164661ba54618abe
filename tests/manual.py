"""Running the examples of a page of the manual."""

import re
import shlex
from pathlib import Path

from making import write

BLOCK = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```', re.MULTILINE | re.DOTALL)
SIMULATING = {"forecast", "pick", "next", "standings", "report", "evaluate", "backtest"}


def steps_of(page):
    """Each is a file's name and text, or None and a command."""
    for language, name, body in BLOCK.findall(page.read_text(encoding="utf-8")):
        if name:
            yield name, body
        elif language == "sh":
            yield from ((None, line) for line in body.splitlines() if line.startswith("poolcast "))


def run_examples(cli, page):
    """Write the page's files and run its commands, in order. Each must succeed and print a result."""
    for name, text in steps_of(page):
        if name:
            write(name, text)
            if re.search("^(questions|groups):", text, re.MULTILINE):
                assert cli("check", name).out
        else:
            arguments = shlex.split(text, comments=True)[1:]
            ran = cli("", *arguments, *(["--sims", 2048] if arguments[0] in SIMULATING else []))
            assert ran.out.strip(), text
            assert not re.search(r"\b(nan|inf)\b", ran.out), text
            if "--out" in arguments:
                assert Path(arguments[arguments.index("--out") + 1]).stat().st_size
