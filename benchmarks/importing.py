"""Importing 1,000 entries of 72 scores and a champion, in four layouts. Prints the process's CPU time.

Give another `poolcast` program as the argument, to time that one.
"""

import csv
import os
import random
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

import xlsxwriter

PEOPLE = 1000
PROGRAM = sys.argv[1:] or [sys.executable, "-m", "poolcast"]
RULES = """\
tournament: world-cup-2026
questions:
  - scores: {stages: group, lines: {exact: 3, outcome: 1}}
  - champion: {points: 10}
"""


def cpu_seconds(*arguments):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([*PROGRAM, *arguments], check=True, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def write_csv(name, rows):
    with Path(name).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)


def write_layouts():
    cpu_seconds("export", "rules.yaml", "--blank", "--out", "blank.csv")
    with Path("blank.csv").open(encoding="utf-8") as file:
        questions = [row["question"] for row in csv.DictReader(file)]
    headings = [question.removeprefix("score:") for question in questions]
    rng = random.Random(0)
    entries = {
        f"Person {number}": [*(f"{rng.randrange(4)}-{rng.randrange(3)}" for _ in questions[1:]), "Spain"]
        for number in range(PEOPLE)
    }
    listed = [(name, *pick) for name, picks in entries.items() for pick in zip(questions, picks, strict=True)]
    write_csv("listed.csv", [("contestant", "question", "pick"), *listed])
    wide = [["Name", *headings], *([name, *picks] for name, picks in entries.items())]
    write_csv("rows.csv", wide)
    with xlsxwriter.Workbook("columns.xlsx") as book:
        sheet = book.add_worksheet()
        for column, cells in enumerate([["Match", *headings], *wide[1:]]):
            sheet.write_column(0, column, cells)
    Path("files").mkdir()
    for name, picks in entries.items():
        write_csv(f"files/{name}.csv", [("Match", "Pick"), *zip(headings, picks, strict=True)])


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    Path("rules.yaml").write_text(RULES, encoding="utf-8")
    write_layouts()
    for number, source in enumerate(("listed.csv", "rows.csv", "columns.xlsx", "files")):
        cpu_seconds("new", f"pool{number}", "--rules", "rules.yaml")
        print(f"{source}: {cpu_seconds('import', f'pool{number}', source, '--yes'):.2f} s", flush=True)
    print(f"reading the pool's entries.csv (check): {cpu_seconds('check', 'pool0', '--sims', '64'):.2f} s")
