"""How long every command and every screen makes a user wait.

    python benchmarks/waits.py [picks] [commands] [screens] [POOL…] [10] [100] [1000] [cpu]

The words narrow the run; the pools are those of CONTESTS. With `cpu`, screens are timed by the processor's clock,
for a machine that is busy. Pools have simulated entries. The cups are looked at before their third match day, the
survivor game before its fifth round, and the other leagues in January.
"""

import asyncio
import gc
import os
import pty
import shutil
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from datetime import date
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

from measuring import measured, peak_megabytes
from tables import print_table

from poolcast.actions.door.admission import Admission
from poolcast.actions.door.offers import offers_of
from poolcast.actions.new_pool import create_pool
from poolcast.contest.notation import Notation
from poolcast.contest.rulebook import bundled_rulebooks
from poolcast.field.imagined import imagined_entries
from poolcast.store.options import Options
from poolcast.tui.app import Poolcast

CONTESTS = {
    "cup": ("classic", "copa-america-2024", date(2024, 6, 22)),
    "world-cup": ("porra-2026", "world-cup-2026", date(2026, 6, 13)),
    "league": ("classic", "premier-league-2024-25", date(2025, 1, 14)),
    "survivor": ("last-man-standing", "premier-league-2024-25", date(2024, 9, 20)),
    "table": ("predict-the-table", "premier-league-2024-25", date(2025, 1, 14)),
}
SIZES = "10", "100", "1000"
AT_ONE_SIZE = {"survivor": "100", "table": "100"}
PARTS = "picks", "commands", "screens"
clock = time.process_time if "cpu" in sys.argv else time.perf_counter


class Pool(NamedTuple):
    folder: str
    day: date
    coming_match: str
    question: str
    """One that the user has answered."""


@cache
def made_pool(label, size):
    """In the league, people have picked only the matches that have been played."""
    rules, tournament, day = CONTESTS[label]
    snapshot = create_pool(Path(f"{label}-{size}"), rules, Options(tournament=tournament))
    contest = snapshot.on(day).contest
    opening = snapshot.on(snapshot.whole.opening_day, sims=8192)
    entries = {}
    for number, picks in enumerate(imagined_entries(opening.field, size, seed=size)):
        made = {
            key: pick
            for key, pick in picks.items()
            if label != "league" or not contest.form_field(key).is_open
        }
        entries[f"Rival {number}" if number else "You"] = made
    Admission(snapshot, offers_of(entries)).commit("entries")
    question = Notation(contest).question(next(iter(entries["You"])))
    return Pool(snapshot.name, day, contest.actual.title(contest.actual.coming[0]), question)


def copy_of(pool):
    """To measure on, since that changes it."""
    folder = tempfile.mkdtemp(dir=".")
    shutil.copytree(pool.folder, folder, dirs_exist_ok=True)
    return pool._replace(folder=folder)


def commands(pool):
    folder = pool.folder
    shutil.copy(f"{folder}/entries.csv", "entries.csv")
    for name in (
        "forecast",
        "table",
        "ratings",
        "standings",
        "next",
        "pick",
        "evaluate",
        "check",
        "report",
        "export",
    ):
        yield name, measured(name, folder, "--as-of", pool.day)
    yield "new", measured("new", f"{folder}-again", "--rules", f"{folder}/rulebook.yaml")
    yield "import", measured("import", f"{folder}-again", "entries.csv")
    yield "result", measured("result", folder, f"group:{pool.coming_match}", "9-0")
    yield "void", measured("void", folder, "You", pool.question)
    yield "undo", measured("undo", folder)


def start_up(arguments, words):
    """Seconds until a real terminal shows each of some words."""
    start = time.perf_counter()
    child, terminal = pty.fork()
    if not child:
        command = [sys.executable, "-m", "poolcast", *map(str, arguments)]
        os.execve(sys.executable, command, os.environ | {"COLUMNS": "140", "LINES": "40"})
    shown, times = b"", []
    for word in words:
        while word.encode() not in shown:
            shown += os.read(terminal, 65536)
        times.append(f"{time.perf_counter() - start:.2f} s")
    os.kill(child, 9)
    os.waitpid(child, 0)
    os.close(terminal)
    return times


class Stopwatch:
    """Times keys: until the tab shows its first figures, and until all its work is done."""

    def __init__(self, app):
        self.app = app
        self.times = {}

    def _page(self):
        pane = getattr(self.app.screen, "pane", None)
        return pane.main.page if hasattr(pane, "main") else None

    async def settle(self, before=None):
        """Gives the times of the first figures, if the tab has a table or a chart, and of the last work."""
        first, last, calm = None, clock(), 0
        while calm < 10:
            await asyncio.sleep(0.01)
            page = self._page()
            if (
                not first
                and page
                and all(page is not old for old in before or ())
                and (page.grid or page.plots)
            ):
                first = clock()
            calm += 1
            if self.app.jobs.running():
                last, calm = clock(), 0
        return first, last

    async def press(self, *keys):
        for key in keys:
            self.app.simulate_key(key)
            await self.settle()

    async def time(self, name, key):
        before = [pane.main.page for pane in self.app.screen_stack[1].panes if hasattr(pane, "main")]
        start = clock()
        self.app.simulate_key(key)
        first, last = await self.settle(before)
        self.times[name] = f"{min(first or last, last) - start:.1f} / {last - start:.1f} s"

    async def type(self, text):
        self.app.focused.value = text
        await self.settle()


async def screens(pool):
    app = Poolcast(pool.folder, Options(as_of=pool.day))
    watch = Stopwatch(app)
    if clock is time.perf_counter:
        opened = start_up([pool.folder, "--as-of", pool.day], ["Poolcast", " points"])
        watch.times = dict(zip(["First screen", "Today's first figures"], opened, strict=True))
    async with app.run_test(size=(140, 40)):
        await watch.settle()
        await watch.press("comma")
        await watch.time("Today, on the next day", "full_stop")
        for number, tab in enumerate(("Entry", "Forecast", "Bracket or Table", "Live", "Review", "Rules"), 2):
            await watch.time(tab, str(number))
        await watch.press("5", "w")
        await watch.type(pool.coming_match)
        await watch.press("enter")
        await watch.type("9-0")
        await watch.time("Live, after a result", "enter")
        await watch.press("escape")
        for view in ("Cheer", "Luck", "Race", "Rounds", "Problems"):
            await watch.time(view, "v")
        await watch.press("1")
        if app.screen.pane.rows:
            await watch.press("enter")
            await watch.type("7-0")
            await watch.time("Today, after a changed pick", "enter")
    return watch.times | {"Peak memory": f"{peak_megabytes(os.getpid()):.0f} MB"}


def _run_screens(pool):
    sys.setswitchinterval(0.001)  # As the command sets it.
    return asyncio.run(screens(pool))


def screens_in_a_fresh_process(pool):
    """So that the peak of its memory is the app's alone."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(_run_screens, pool).result()


def tables_of(title, measure, words):
    """One for each number of entries."""
    labels = [label for label in CONTESTS if label in words] or CONTESTS
    for size in [size for size in SIZES if size in words] or SIZES:
        pools = {
            label: dict(measure(copy_of(made_pool(label, int(size)))))
            for label in labels
            if AT_ONE_SIZE.get(label, size) == size
        }
        rows = dict.fromkeys(row for times in pools.values() for row in times)
        print_table(
            [f"{title}, {int(size):,} entries", *pools],
            ([row, *(times.get(row, "") for times in pools.values())] for row in rows),
        )


def picks():
    print_table(
        ["Command", "Whole process"], ([name, measured(name)] for name in ("--help", "list", "schema"))
    )
    words = "Poolcast", "Favourites", "Expected"
    opened = ([name, *start_up([name], words)] for name in ("classic", "essex-2022", "porra-2026"))
    print_table(["Opening", "First screen", "First numbers", "The best entry"], opened)
    print_table(["pick", "Whole process"], ([name, measured("pick", name)] for name in bundled_rulebooks()))
    in_2026 = (
        "porra-2026",
        "bracket-challenge",
        "poule",
        "porra-large-2026",
        "classic",
        "quota",
        "jokers",
        "confidence",
    )
    winning = "--objective", "win", "--rivals", 100, "--tournament", "world-cup-2026"
    print_table(
        ["pick to win, 100 rivals", "Whole process"],
        ([name, measured("pick", name, *winning)] for name in in_2026),
    )


def main(words):
    gc.set_threshold(200_000, 50, 20)  # As the command sets it.
    parts = [part for part in PARTS if part in words] or PARTS
    os.chdir(tempfile.mkdtemp(dir=os.environ["POOLCAST_HOME"]))
    if "picks" in parts:
        picks()
    if "commands" in parts:
        tables_of("Command", commands, words)
    if "screens" in parts:
        tables_of("Screen: first figures / all", screens_in_a_fresh_process, words)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["POOLCAST_HOME"] = home
        main(sys.argv[1:])
