"""The rows of expected.csv: what each of the user's picks could expect when it was stored."""

from collections.abc import Sequence
from pathlib import Path

from poolcast.field.kept_scores import KeptScore
from poolcast.files.errors import Faults
from poolcast.files.values import parse_number
from poolcast.store.folder import Change
from poolcast.store.rows import read_rows
from poolcast.store.spec import COLUMNS, EXPECTED


def read_expected(path: Path) -> list[KeptScore]:
    faults = Faults()
    scores = []
    for line, row in read_rows(path, COLUMNS[EXPECTED]).items():
        with faults.at(path, line):
            points = parse_number(row["expected_points"])
            scores.append(KeptScore(row["contestant"], row["question"], row["pick"], points, row["rules"]))
    faults.raise_any()
    return scores


def keep_expected(change: Change, scores: Sequence[KeptScore]) -> None:
    """They replace the rows for the same people and questions."""
    if not scores:
        return
    replaced = {(score.contestant.casefold(), score.question) for score in scores}
    rows = [
        row
        for row in change.rows(EXPECTED)
        if (row["contestant"].casefold(), row["question"]) not in replaced
    ]
    rows += [
        {
            "contestant": score.contestant,
            "question": score.question,
            "pick": score.pick,
            "expected_points": f"{score.expected:z.4f}",
            "rules": score.rules,
        }
        for score in scores
    ]
    change.write_rows(EXPECTED, rows)
