"""How long every command and every screen makes a user wait: python benchmarks/waits.py [commands|screens|picks]

Pools have simulated entries, on the smallest and the largest bundled tournament, before the third match day.
"""

import asyncio
import gc
import os
import pty
import shutil
import sys
import tempfile
import time
from pathlib import Path

from measuring import measured
from tables import print_table

from poolcast.actions.door.admission import Admission
from poolcast.actions.door.offers import offers_of
from poolcast.actions.new_pool import create_pool
from poolcast.contest.rulebook import bundled_rulebooks
from poolcast.field.imagined import imagined_entries
from poolcast.store.options import Options
from poolcast.tui.app import Poolcast

CONTESTS = {"16 teams": ("classic", "copa-america-2024"), "48 teams": ("porra-2026", "world-cup-2026")}
SIZES = 10, 100, 1000


def made_pool(label, size):
    """Gives its folder, the day to look at, and a coming match."""
    rules, tournament = CONTESTS[label]
    snapshot = create_pool(Path(f"{tournament}-{size}"), rules, Options(tournament=tournament))
    opening = snapshot.on(snapshot.whole.opening_day, sims=8192)
    names = ["You", *(f"Rival {number}" for number in range(1, size))]
    entries = dict(zip(names, imagined_entries(opening.field, size, seed=size), strict=True))
    Admission(snapshot, offers_of(entries)).commit("entries")
    actual = snapshot.on(snapshot.days[2]).contest.actual
    return snapshot.name, snapshot.days[2], actual.title(actual.coming[0])


def commands(pool, day, match):
    dated = pool, "--as-of", day
    shutil.copy(f"{pool}/entries.csv", "entries.csv")
    for name in ("forecast", "table", "ratings", "standings", "evaluate", "check", "report", "export"):
        yield name, measured(name, *dated)
    yield "pick", measured("pick", pool, "--as-of", day.fromordinal(day.toordinal() - 2))
    yield "new", measured("new", f"{pool}-again", "--rules", f"{pool}/rulebook.yaml")
    yield "import", measured("import", f"{pool}-again", "entries.csv")
    yield "result", measured("result", pool, f"group:{match}", "9-0")
    yield "void", measured("void", pool, "You", "champion")
    measured("undo", pool)
    yield "undo", measured("undo", pool)


def start_up(*arguments):
    """Seconds until a real terminal shows each of some words."""
    start, (child, terminal) = time.perf_counter(), pty.fork()
    if not child:
        os.execve(
            sys.executable,
            [sys.executable, "-m", "poolcast", *map(str, arguments[:-1])],
            os.environ | {"COLUMNS": "140", "LINES": "40"},
        )
    shown, times = b"", []
    for word in arguments[-1]:
        while word.encode() not in shown:
            shown += os.read(terminal, 65536)
        times.append(f"{time.perf_counter() - start:.2f} s")
    os.kill(child, 9)
    os.waitpid(child, 0)
    os.close(terminal)
    return times


async def screens(pool, day, match):
    times = dict(
        zip(
            ("First screen", "First points"),
            start_up(pool, "--as-of", day, ("Poolcast", "place")),
            strict=True,
        )
    )
    app, pages = Poolcast(pool, Options(as_of=day)), {}

    async def until(holds):
        while not holds():
            await asyncio.sleep(0.002)

    async def timed(keys, *stages):
        """Each stage is a name and what shows that it has been reached."""
        await pilot.pause(0.05)
        await until(lambda: not app.jobs.running())
        pages.update({pane: pane.main.page for pane in desk.panes if hasattr(pane, "main")})
        start = time.perf_counter()
        for key in keys:
            app.simulate_key(key)
        for name, holds in stages:
            await until(holds)
            times[name] = f"{time.perf_counter() - start:.2f} s"

    def drawn(pane, sharp=lambda page: True):
        return lambda: (
            pane.main.page is not pages[pane]
            and (pane.main.page.grid or pane.main.page.plots)
            and sharp(pane.main.page)
        )

    async with app.run_test(size=(140, 40)) as pilot:
        await until(lambda: getattr(app.screen, "workspace", None))
        desk = app.screen
        entry, forecast, bracket, live, review, rules = desk.panes
        await timed("2", ("Forecast", drawn(forecast)))
        await timed("3", ("Bracket", lambda: bracket._tree))
        await timed("5", ("Review", drawn(review)))
        await timed("6", ("Rules", lambda: rules.is_mounted and rules.query_one("Static").content))
        await timed("4")
        await timed("w")
        for answer in (match, "9-0"):
            await timed("")
            await until(lambda: hasattr(app.focused, "value"))
            app.focused.value = answer
            await timed(["enter"] * (answer == match))
        await timed(
            ["enter"],
            ("A result: points", drawn(live)),
            ("A result: chances", drawn(live, lambda page: "to win" in page.headline[0])),
        )
        await timed(["escape"])
        await timed(["full_stop"], ("The next day", drawn(live)))
        await timed("v", ("Cheer", drawn(live)))
        await timed("v", ("Race", drawn(live)))
        await timed("1")
        desk.pool.show(desk.pool.snapshot.on(desk.pool.snapshot.whole.opening_day))
        await timed("", ("Entry", lambda: entry.draft))
        entry._may_rewrite = True
        await timed(["enter"])
        await timed("")
        await until(lambda: hasattr(app.focused, "value"))
        app.focused.value = "7-0"
        await timed(
            ["enter"],
            ("A changed pick", drawn(entry)),
            ("Its chance to win", lambda: "fair" in entry.query_one(".odds").content),
        )
        await timed("")
    del times["Entry"]
    return times.items()


def table_of(title, measure):
    pools = {
        f"{label}, {size}": dict(measure(*made_pool(label, size))) for label in CONTESTS for size in SIZES
    }
    print_table(
        [title, *pools], ([row, *(own[row] for own in pools.values())] for row in next(iter(pools.values())))
    )


def main(parts):
    # As the command sets them.
    gc.set_threshold(200_000, 20, 20)
    sys.setswitchinterval(0.001)
    if "picks" in parts:
        print_table(
            ["Command", "Whole process"], ([own, measured(own)] for own in ("--help", "list", "schema"))
        )
        words = "Poolcast", "Favourites", "Expected"
        opened = ([name, *start_up(name, words)] for name in ("classic", "essex-2022", "porra-2026"))
        print_table(["Opening", "First screen", "First numbers", "The best entry"], opened)
        print_table(
            ["pick", "Whole process"], ([name, measured("pick", name)] for name in bundled_rulebooks())
        )
        in_2026 = "porra-2026", "bracket-challenge", "poule", "porra-large-2026"
        winning = "--objective", "win", "--rivals", 100, "--tournament", "world-cup-2026"
        print_table(
            ["pick to win, 100 rivals", "Whole process"],
            ([own, measured("pick", own, *winning)] for own in (*in_2026, "classic", "quota")),
        )
    for part, measure in (("commands", commands), ("screens", lambda *pool: asyncio.run(screens(*pool)))):
        if part in parts:
            os.chdir(tempfile.mkdtemp(dir=os.environ["POOLCAST_HOME"]))
            table_of(f"{part.capitalize()}: teams, entries", measure)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["POOLCAST_HOME"] = home
        main(sys.argv[1:] or ("picks", "commands", "screens"))
