"""Each stated limit, met and passed, under the caps of `measuring`: python benchmarks/limits.py"""

import os
import tempfile
from datetime import date, timedelta
from itertools import count, cycle, islice
from pathlib import Path

import xlsxwriter
from measuring import measured
from tables import print_table

from poolcast.contest.notation import Notation
from poolcast.contest.picks import Entry
from poolcast.field.imagined import imagined_entries
from poolcast.formats.match_reader import round_robin
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot
from poolcast.teams import world_teams

RULES = "tournament: world-cup-2026\nknockout_score: 90\nquestions:\n"
CHAMPION = "  - champion: {points: 1}\n"
NUMBERS = count()


def written(text, suffix):
    path = Path(f"{next(NUMBERS)}.{suffix}")
    path.write_text(text, encoding="utf-8")
    return path


def entries(people):
    """About 170 rows a person, so that 5,000 people also come close to the limit on rows."""
    snapshot = Snapshot.open("porra-large-2026", Options(sims=8192)).wound_back()
    notation = Notation(snapshot.contest)
    rows = (
        f"P{number},{line.question},{line.pick}\n"
        for number, picks in enumerate(imagined_entries(snapshot.field, people))
        for line in notation.lines(Entry("", picks))
    )
    path = written("contestant,question,pick\n" + "".join(rows), "csv")
    return "standings", "porra-large-2026", "--as-of", "2026-06-13", "--entries", path


def padded(filler, times):
    return (
        "standings",
        "classic",
        "--entries",
        written("contestant,question,pick\nA,champion,Japan" + filler * times, "csv"),
    )


def spanning(rows):
    with xlsxwriter.Workbook(path := f"{next(NUMBERS)}.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ("Name", "Champion"))
        sheet.write_row(1, 0, ("A", "Japan"))
        sheet.write(rows - 1, 99, " ")
    return "standings", "classic", "--entries", path


def questions(number):
    return "pick", written(RULES + "  - scores: {lines: {exact: 3, outcome: 1}}\n" * number, "yaml")


def tournament(groups, size, sent_on):
    teams, letters = iter(world_teams()), [chr(65 + n) for n in range(groups)]
    text = "groups:\n" + "".join(f"  {letter}: {[next(teams) for _ in range(size)]}\n" for letter in letters)
    slots, numbers = [f"{n % 2 + 1}{letters[(n + 1) // 2 % groups]}" for n in range(sent_on)], count(200)
    text += "bracket:\n"
    for stage in ("round_of_32", "round_of_16", "quarter_final", "semi_final", "final")[
        6 - sent_on.bit_length() :
    ]:
        ties = {next(numbers): f"{home} v {away}" for home, away in zip(slots[::2], slots[1::2], strict=True)}
        text, slots = f"{text}  {stage}: {ties}\n", [f"W{number}" for number in ties]
    return "pick", "poule" if sent_on > 8 else "classic", "--tournament", written(text, "yaml")


def fixture_list(teams, matches):
    """A season of teams that only the list knows, a round a week."""
    pairs = islice(cycle(round_robin(teams)), matches)
    rows = (
        f"{date(2030, 1, 1) + timedelta(weeks=number // (teams // 2))},Side {home},Side {away}\n"
        for number, (home, away) in enumerate(pairs)
    )
    return "pick", "classic", "--tournament", written("Date,Home,Away\n" + "".join(rows), "csv")


def cases():
    yield "5,000 entries", entries(5000), entries(5001)
    yield "1,000,000 rows", padded("\n", 999_999), padded("\n", 1_000_001)
    yield "50 MB", padded("\n" + "," * 99, 499_000), padded("\n" + "," * 99, 501_000)
    yield "10,000,000 cells of a workbook", spanning(99_000), spanning(101_000)
    comments = (("check", written(RULES + CHAMPION + "# remark.\n" * n, "yaml")) for n in (99_000, 101_000))
    yield "1 MB of YAML", *comments
    yield "16 levels of YAML", None, ("check", written("a: " + "[" * 400_000, "yaml"))
    doubling = "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))
    yield "100,000 YAML values", None, ("check", written("a0: &a0 x\n" + doubling, "yaml"))
    yield "100 questions", questions(100), questions(101)
    yield "120 teams, in 15 groups", tournament(15, 8, 16), tournament(11, 11, 16)
    yield "6 teams a group, with picked tables", tournament(16, 6, 32), None
    yield "800 table matches", fixture_list(40, 800), fixture_list(40, 801)
    yield "100 matches a team", fixture_list(2, 100), fixture_list(2, 101)
    yield "1,000 rivals", *(("pick", "porra-2026", "--objective", "win", "--rivals", n) for n in (1000, 1001))
    yield "100,000,000 runs", *(("forecast", "world-cup-2026", "--sims", 10**8 + n) for n in (0, 1))


with tempfile.TemporaryDirectory() as home:
    os.environ["POOLCAST_HOME"] = home
    os.chdir(home)
    print_table(
        ["Limit", "At the limit", "Refusal past it"],
        (
            [limit, measured(*met) if met else "", measured(*passed, status=2) if passed else ""]
            for limit, met, passed in cases()
        ),
    )
