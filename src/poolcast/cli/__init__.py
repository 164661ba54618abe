"""The command line. Commands import what they need when they run, so that --help is instant."""

import gc
import io
import os
import sys
from difflib import get_close_matches

from poolcast.files.errors import OUT_OF_MEMORY, InputError

_OWN_OPTIONS = ("--help", "-h", "--version", "--install-completion", "--show-completion")
_KEEP_WHAT_THEY_MAKE = ("pick", "next", "standings", "report", "import")
"""Or collect it themselves, day by day."""
_MOST_FAULTS_SHOWN = 100


def main() -> None:
    # Poolcast runs its own threads; the linear algebra library's would only fight them for the cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Big pools make millions of small objects and next to no cycles, so frequent collection is wasted time.
    gc.set_threshold(200_000, 50, 20)
    if sys.argv[1:2] and sys.argv[1] in _KEEP_WHAT_THEY_MAKE:
        gc.disable()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    status = run(sys.argv[1:])
    gc.freeze()  # Or Python would take them all apart, one by one, before it ends.
    sys.exit(status)


def run(arguments: list[str]) -> int:
    import poolcast.cli.commands  # noqa: F401 (it adds the commands)
    from poolcast.cli.registry import app
    from poolcast.files.text import printable

    commands = [command.name or "" for command in app.registered_commands]
    first = arguments[0] if arguments else ""
    if first not in (*commands, *_OWN_OPTIONS) and "_POOLCAST_COMPLETE" not in os.environ:
        arguments = ["open", *arguments]
    try:
        app(arguments, prog_name="poolcast")
    except InputError as error:
        lines = [printable(line) for line in error.lines(_MOST_FAULTS_SHOWN)]
        if first not in commands and (meant := get_close_matches(first, commands, 1, 0.75)):
            lines = [
                f"'{printable(first)}' is not a command or a contest. Did you mean: poolcast {meant[0]}?"
            ]
        print("\n".join(lines), file=sys.stderr)
        return 2
    except MemoryError:
        print(OUT_OF_MEMORY, file=sys.stderr)
        return 1
    except SystemExit as stop:
        return int(stop.code or 0)
    return 0
