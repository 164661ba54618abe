"""Damaged and oversize files get a clear error, never a traceback."""

import random
import re
import zipfile
from pathlib import Path

import openpyxl
import pytest
from making import BEST_THIRD, SIX_TEAMS, entries_file, rulebook, write, write_rows

from poolcast.contest.rulebook import bundled_rulebooks, find_rulebook
from poolcast.teams import world_teams

ODD_VALUES = [
    "", "0", "-1", "1e999", "nan", "99999999999999999999", "0.5", "x", "[]", "{}", "[[1]]", "{a: b}", "~", "*a", '"',
    "\x00", "é\u202e", "1-1", "99-0", "²", "0001-01-01", "9999-12-31", "Spain", "final", "group", ":", ",", "\n", "\t",
]  # fmt: skip
ROUNDS = 40


def damaged(text, rng):
    parts = re.split(r"([\w.%-]+)", re.sub(r"#.*", "", text))
    for _ in range(rng.choice((1, 1, 2))):
        word = rng.randrange(1, len(parts), 2)
        parts[word - (rng.random() < 0.15)] = rng.choice([rng.choice(ODD_VALUES), rng.choice(parts[1::2])])
    lines = "".join(parts).splitlines(keepends=True)
    if rng.random() < 0.3:
        line = rng.randrange(len(lines))
        lines[line] *= rng.choice((0, 2))
    return "".join(lines)


def survives_damage(cli, path, command, rounds=ROUNDS):
    text, refused = Path(path).read_text(encoding="utf-8"), 0
    cli(command)
    for seed in range(rounds):
        write(path, damaged(text, random.Random(f"{text}{seed}")))
        ran = cli(command, status=None)
        assert ran.status in (0, 2)
        assert ran.status == 0 or len(ran.err) > 20
        refused += ran.status == 2
    assert refused


@pytest.mark.parametrize(
    "name", sorted(set(bundled_rulebooks()) - {"porra-2026", "porra-large-2026", "poule"})
)
def test_damaged_rulebooks(cli, name):
    write("rules.yaml", find_rulebook(name).read_text(encoding="utf-8"))
    survives_damage(cli, "rules.yaml", "pick rules.yaml --sims 32 --format csv", ROUNDS // 4)


@pytest.mark.parametrize(
    "text",
    [
        BEST_THIRD,
        SIX_TEAMS + "hosts: Japan\nmatches:\n  - {teams: Spain v Japan, date: 2027-03-01, score: 1-0}\n"
        "rulings: [{order: [Spain, Japan]}]",
    ],
    ids=["thirds", "results"],
)
def test_damaged_tournaments(cli, text):
    survives_damage(cli, write("cup.yaml", text), "forecast cup.yaml --sims 32", 3 * ROUNDS)


@pytest.mark.parametrize(
    "name", ["entries.csv", "results.csv", "pool.yaml", "odds.csv", "forecasts.csv", "stage-forecasts.csv"]
)
def test_damaged_pool_files(cli, name):
    questions = (
        "scores: {lines: {exact: 3}}",
        "group_order: {each: 1}",
        "reach: {stage: final, each: 1}",
        "answer: {id: total_goals, points: 1}",
    )
    cli("new pool --rules", rulebook(SIX_TEAMS, *questions, top="knockout_score: 90\nbracket: legal"))
    picks = [
        "score:Spain v Japan=1-0",
        "ko_score:F:Spain v Brazil=1-1",
        "group:A:1=Spain",
        "reach:F=Spain",
        "total_goals=20",
    ]
    cli("import pool", entries_file({"You": picks}))
    cli("result pool 'Spain v Japan' 2-1")
    cli("result pool total_goals 21")
    write("pool/odds.csv", "home,away,odds_home,odds_draw,odds_away,date\nBrazil,Norway,2,3.5,4,2027-03-02\n")
    write(
        "pool/pool.yaml",
        "format: 1\nrivals: 3\nshifts: {Spain: 9}\naliases: {Roja: Spain}\n"
        "void: [{contestant: You, question: total_goals}]\n",
    )
    survives_damage(
        cli, f"pool/{name}", f"{'evaluate' if 'forecasts' in name else 'standings'} pool --sims 32"
    )


def test_damaged_workbooks(cli):
    cli("export essex-2022 --sims 32 --out sound.xlsx")
    sound, rng = Path("sound.xlsx").read_bytes(), random.Random(0)
    for _ in range(20):
        cut = rng.randrange(len(sound))
        Path("bad.xlsx").write_bytes(sound[:cut] + rng.randbytes(20) + sound[cut + 20 :] * rng.choice((0, 1)))
        assert cli("check essex-2022 --entries bad.xlsx", status=None).status in (0, 2)
    assert (
        "not a readable workbook"
        in cli("check essex-2022 --entries", write("text.xlsx", "a,b"), status=2).err
    )


def far_cell():
    book = openpyxl.Workbook()
    book.active["XFD1048576"] = book.active["A1"] = "x"
    book.save("far.xlsx")
    return "far.xlsx"


def zip_bomb():
    with (
        zipfile.ZipFile("bomb.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("a", "w") as member,
    ):
        for _ in range(201):
            member.write(bytes(1_000_000))
    return "bomb.xlsx"


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: write("big.csv", "x" * 50_000_001), "50 MB"),
        (lambda: write("long.csv", "\n" * 1_000_001), "1,000,000 rows"),
        (
            lambda: write_rows(
                "many.csv", [("Name", "Champion"), *((f"P{n}", "Spain") for n in range(5001))]
            ),
            "5,000",
        ),
        (far_cell, "10,000,000 cells"),
        (zip_bomb, "200 MB"),
    ],
)
def test_entries_past_a_limit(cli, make, cause):
    assert cause in cli("standings essex-2022 --entries", make(), status=2).err


def test_teams_runs_and_rivals_past_their_limits(cli):
    teams = iter(world_teams())
    groups = "".join(
        f"  {letter}: [{', '.join(f'{next(teams)!r}' for _ in range(11))}]\n" for letter in "ABCDEFGHIJK"
    )
    assert "120 teams" in cli("forecast", write("cup.yaml", f"groups:\n{groups}"), status=2).err
    assert "100000000" in cli("forecast euro-2024 --sims 100000001", status=2).err
    assert "1000" in cli("pick essex-2022 --rivals 1001", status=2).err
