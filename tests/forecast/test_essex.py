"""Phil Swatton's published forecast of the 2022 World Cup."""

import pytest
from making import read_rows

STAGES = {
    "round_of_16": "Last 16",
    "quarter_final": "Quarter Finals",
    "semi_final": "Semi Finals",
    "final": "Finals",
    "winner": "Win",
}


def test_ratings_stage_chances_and_expected_score(cli, shared):
    folder = shared / "data/essex-2022"
    as_published = "--model", "essex", "--history", folder / "history.csv"

    ratings = {row["team"]: float(row["rating"]) for row in cli("ratings --format csv", *as_published).rows}
    for row in read_rows(folder / "ratings.csv"):
        assert ratings[row["team"]] == pytest.approx(float(row["rating"]), abs=0.001)

    ours = {row["team"]: row for row in cli("forecast world-cup-2022 --format csv", *as_published).rows}
    gaps = [
        abs(float(ours[row["Team"]][stage]) - float(row[title]) / 100)
        for row in read_rows(folder / "stage_percentages.csv")
        for stage, title in STAGES.items()
    ]
    assert len(gaps) == 160
    assert max(gaps) < 0.01

    parts = cli("pick essex-2022 --format json", *as_published).json["expected_by_part"]
    assert sum(parts.values()) - parts["extras"] == pytest.approx(26.55, abs=0.1)


def test_the_posts_entry_earned_27(cli, shared):
    (row,) = cli("standings essex-2022 --format csv --entries", shared / "data/essex-2022/entry.csv").rows
    assert row["points"] == "27"
