"""Seeded layouts give the right picks or one question whose answer does, and never a wrong pick."""

import random
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

import pytest
import xlsxwriter
from making import write_rows
from sheets import OUTCOMES, SCORES, contest_of, picks_of, read

from poolcast.exchange.importing.layout import Layout

CONTESTS = [
    ("euro-2024", SCORES),
    ("euro-2024", OUTCOMES),
    ("asian-cup-2027", SCORES),
    ("bundesliga-2024-25", SCORES),
    ("premier-league-2024-25", OUTCOMES),
]
NAMES = ["Ana", "Bo Ek", "Cy", "Dmitri", "Élodie", "Max", "Jordan", "Tim O'Dea", "Li"]
OWNER = "Zed"
WORDS = {
    "match": ["Match", "Partido", "Spiel", ""],
    "pick": ["My tip", "Prediction", "Pronóstico", "Tipp", "Palpite"],
    "result": ["Result", "Resultado", "Ergebnis", "Final score", "Actual", "Uitslag"],
    "points": ["Pts", "Points", "Punkte", "Puntos"],
}


@dataclass
class Match:
    home: str
    away: str
    day: str
    real: tuple[int, int]
    is_played: bool


@dataclass
class Strip:
    """Some neighbouring columns: a heading over all, one under it for each, and the cells of each match."""

    heading: str
    subheadings: list[str]
    cells: list[list[object]]


def sign(score):
    return "X" if score[0] == score[1] else "1" if score[0] > score[1] else "2"


class MadeUp:
    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        tournament, question = rng.choice(CONTESTS)
        self.contest = contest_of(tournament, question)
        self.asks_scores = question == SCORES
        self.matches = self._matches()
        self.people = rng.sample(NAMES, rng.choice((2, 3, 5))) if rng.random() < 0.6 else [OWNER]
        self.style = rng.choice(("cell", "goals", "parted goals") if self.asks_scores else ("sign", "marks"))
        self.picks = {person: self._picks() for person in self.people}

    def _score(self):
        return self.rng.choice((0, 1, 1, 2, 2, 3)), self.rng.choice((0, 0, 1, 1, 2, 4))

    def _picks(self):
        picks = [self._score() for _ in self.matches]
        if self.rng.random() < 0.3:
            picks[self.rng.randrange(len(picks))] = None
        return picks

    def _matches(self):
        whole = self.contest.tournament
        indices = list(whole.by_stage["group"])
        start = self.rng.randrange(len(indices) - 18)
        matches = []
        for index in indices[start : start + self.rng.choice((4, 6, 9, 18))]:
            fixture = whole.fixtures[index]
            home, away = (whole.teams[team] for team in self.contest.actual.pairing(index))
            real = fixture.result.goals_90 if fixture.result else self._score()
            matches.append(Match(home, away, str(fixture.date or "2027-12-28"), real, bool(fixture.result)))
        return matches

    @property
    def expected(self):
        kind = "" if self.asks_scores else "outcome:"
        return {
            person: sorted(
                f"{kind}{match.home} v {match.away}={f'{pick[0]}-{pick[1]}' if self.asks_scores else sign(pick)}"
                for match, pick in zip(self.matches, picks, strict=True)
                if pick
            )
            for person, picks in self.picks.items()
        }

    def _single(self, heading, cells):
        return Strip(heading, [""], [[cell] for cell in cells])

    def _scores(self, heading, scores, style, subheaded):
        if style in ("cell", "sign"):
            dash = self.rng.choice(("-", ":", " - ", "–"))
            text = sign if style == "sign" else lambda score: f"{score[0]}{dash}{score[1]}"
            return self._single(heading, [text(score) if score else "" for score in scores])
        if style == "marks":
            marks = [["x" if score and sign(score) == one else "" for one in "1X2"] for score in scores]
            return Strip(heading, list("1X2"), marks)
        middle = ["-"] if style == "parted goals" else []
        cells = [[score[0], *middle, score[1]] if score else ["", *middle, ""] for score in scores]
        ends = ("Home", "Away") if subheaded else ("", "")
        return Strip(heading, [ends[0], *["" for _ in middle], ends[1]], cells)

    def _labels(self):
        rng = self.rng
        if rng.random() < 0.5:
            form = rng.choice(("{1} v {2}", "{1} - {2}", "{0}. {1} vs {2}", "{1} vs. {2} (21:00)", "{1}-{2}"))
            texts = [form.format(number, m.home, m.away) for number, m in enumerate(self.matches, 1)]
            return self._single(rng.choice(WORDS["match"]), texts)
        middle = rng.choice(([], ["v"], ["-"]))
        cells = [[match.home, *middle, match.away] for match in self.matches]
        return Strip(rng.choice(WORDS["match"]), ["" for _ in cells[0]], cells)

    def _details(self):
        rng = self.rng
        details = [
            self._single(rng.choice(("No", "#", "")), range(1, len(self.matches) + 1)),
            self._single(rng.choice(("Date", "Päivä", "")), [match.day for match in self.matches]),
            self._single(
                rng.choice(("Time", "Klo", "")),
                [rng.choice(("15:00", "18:15", "20:45")) for _ in self.matches],
            ),
            self._single(
                rng.choice(("Venue", "Paikka")), [rng.choice(("Arena", "City Park")) for _ in self.matches]
            ),
        ]
        return rng.sample(details, rng.randrange(4))

    def strips(self):
        rng = self.rng
        subheaded = rng.random() < 0.5
        has_points = rng.random() < 0.4
        points = rng.choice(WORDS["points"])
        people = []
        for person, picks in self.picks.items():
            heading = rng.choice(WORDS["pick"]) if person == OWNER else person
            people.append([self._scores(heading, picks, self.style, subheaded)])
            if has_points:
                people[-1].append(self._single(points, [rng.choice((0, 1, 3)) for _ in picks]))
        if rng.random() < 0.6:
            # Without a known heading, only scores that are known to be the real ones can be told from picks.
            headings = [*WORDS["result"], "Score", ""] + ["Lopputilanne"] * self.matches[0].is_played
            style = "cell" if not self.asks_scores else rng.choice(("cell", self.style))
            results = self._scores(
                rng.choice(headings), [match.real for match in self.matches], style, subheaded
            )
            people.insert(rng.choice((0, len(people))), [results])
        details = self._details()
        cut = rng.randint(0, len(details))
        return [
            *details[:cut],
            self._labels(),
            *details[cut:],
            *(strip for strips in people for strip in strips),
        ]

    def sheets(self):
        rng = self.rng
        strips = self.strips()
        header = [
            [cell for strip in strips for cell in (strip.heading, *["" for _ in strip.subheadings[1:]])]
        ]
        if any(any(strip.subheadings) for strip in strips):
            header.append([cell for strip in strips for cell in strip.subheadings])
        body = [[cell for strip in strips for cell in strip.cells[row]] for row in range(len(self.matches))]
        half = len(body) // 2
        parts = [body[:half], body[half:]] if half > 2 and rng.random() < 0.5 else [body]
        tables = [[*header, *part] for part in parts]
        if len(tables) > 1 and rng.random() < 0.5:
            tables = [[*tables[0], [], *tables[1]]]
        if rng.random() < 0.35:
            tables = [list(zip_longest(*table, fillvalue="")) for table in tables]
        title = rng.choice(([], [["Office pool"], []], [[], [], []]))
        margin = [""] * rng.choice((0, 0, 1, 3))
        return [[[*margin, *row] for row in (*title, *table)] for table in tables]

    def written(self):
        sheets = self.sheets()
        if len(sheets) == 1:
            return write_rows(f"{OWNER}.csv", sheets[0])
        with xlsxwriter.Workbook(f"{OWNER}.xlsx") as book:
            for number, rows in enumerate(sheets, 1):
                sheet = book.add_worksheet(f"Part {number}")
                for line, row in enumerate(rows):
                    sheet.write_row(line, 0, row)
        return Path(f"{OWNER}.xlsx")

    def is_right(self, findings):
        found = {person: sorted(picks) for person, picks in picks_of(self.contest, findings).items()}
        return found == self.expected and not findings.bad_cells and not findings.doubts


def outcome_of(seed):
    made_up = MadeUp(seed)
    path = made_up.written()
    findings = read(made_up.contest, path)
    if not findings.doubts:
        return "right" if made_up.is_right(findings) else "wrong"
    options = [Layout.model_dump(option.layout) for option in findings.doubts[0].options]
    is_settled = any(made_up.is_right(read(made_up.contest, path, **layout)) for layout in options)
    return "asked" if is_settled and len(findings.doubts) == 1 else "unclear"


@pytest.mark.parametrize("first_seed", [0, 100, 200])
def test_a_layout_gives_the_right_picks_or_one_question(first_seed):
    outcomes = {seed: outcome_of(seed) for seed in range(first_seed, first_seed + 100)}
    assert {seed: outcome for seed, outcome in outcomes.items() if outcome not in ("right", "asked")} == {}
    assert list(outcomes.values()).count("right") >= 85
