"""Small tournaments, rulebooks and entries, written into the test's own folder."""

import csv
from pathlib import Path

from poolcast.field.standings import Standings
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot

TOP = Path(__file__).resolve().parents[1]
SIX_TEAMS = """\
starts: 2027-03-01
groups: {A: [Spain, Japan, Ghana], B: [Brazil, Norway, Mexico]}
bracket:
  semi_final: {11: 1A v 2B, 12: 1B v 2A}
  third_place: {13: L11 v L12}
  final: {14: W11 v W12}
"""
FOUR_TEAMS = """\
starts: 2027-03-01
groups: {A: [Japan, Mexico], B: [Norway, Morocco]}
bracket: {final: {11: 1A v 1B}}
"""
BEST_THIRD = """\
starts: 2027-03-01
groups: {A: [Spain, Japan, Ghana], B: [Brazil, Norway, Mexico], C: [Italy, Egypt, Chile]}
thirds: {winners: A, opponents: [A, B, C]}
bracket:
  semi_final: {11: 1A v 3ABC, 12: 1B v 1C}
  final: {14: W11 v W12}
"""
CUP = """\
starts: 2027-03-01
bracket:
  semi_final: {1: Spain v Japan, 2: Brazil v Norway}
  final: {3: W1 v W2}
"""
LEAGUE = """\
starts: 2027-03-01
schedule: home_and_away
groups: {A: [Spain, Japan, Ghana, Norway]}
places: {Relegated: 3-4}
"""
TWO_LEGS = CUP + "two_legs: [semi_final]\n"
WOMENS_DRAW = """\
A: Brazil, Norway, Nigeria, Vietnam
B: Spain, Canada, Zambia, Panama
C: USA, Denmark, Morocco, Philippines
D: England, China, Colombia, Haiti
E: Germany, Australia, Argentina, Ghana
F: France, South Korea, Mexico, New Zealand
G: Sweden, Italy, South Africa, Costa Rica
H: Japan, Netherlands, Portugal, Jamaica
"""


def write(name, text):
    path = Path(name).absolute()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def write_rows(name, rows, **dialect):
    path = write(name, "")
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, **dialect).writerows(rows)
    return path


def read_rows(path):
    with Path(path).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def rulebook(tournament, *questions, top=""):
    """`tournament` is a bundled name, or the text of a file."""
    if "\n" in tournament:
        tournament = write("cup.yaml", tournament).name
    listed = "".join(f"  - {question}\n" for question in questions)
    return write("rules.yaml", f"tournament: {tournament}\n{top}\nquestions:\n{listed}")


def entries_file(entries, name="entries.csv"):
    """From each person's `question=pick` texts."""
    rows = [(person, *pick.split("=", 1)) for person, picks in entries.items() for pick in picks]
    return write_rows(name, [("contestant", "question", "pick"), *rows])


def standings(rules, entries, **options):
    return Standings(
        Snapshot.open(str(rules), Options(entries=(entries_file(entries),), sims=2048, **options)).field
    )


def points(rules, *picks, **options):
    return standings(rules, {"Ann": picks}, **options).points[0]
