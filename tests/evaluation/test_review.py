import re

import pytest
from making import write

from poolcast.formats.loading import bundled_tournaments


def published(shared, heading):
    """The rows of a table in the notes on the rivals' forecasts, for bundled tournaments."""
    section = (
        (shared / "data/rivals/README.md")
        .read_text(encoding="utf-8")
        .split(f"## {heading}")[1]
        .split("\n## ")[0]
    )
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in section.splitlines()]
    return [
        row
        for row in rows
        if row and row[0] in bundled_tournaments() and re.match("bookmakers|fivethirtyeight", row[1])
    ]


def marks(cli, shared, tournament, file):
    rows = cli(
        f"evaluate {tournament} --sims 500 --format csv --forecast", shared / "data/rivals" / file
    ).rows
    return {(row["forecaster"], row["subject"]): row for row in rows}


def test_reproduces_the_published_match_scores(cli, shared):
    rows = published(shared, "Match scores")
    assert len(rows) == 12
    for tournament, who, *figures in rows:
        file = "match_odds.csv" if who == "bookmakers" else "match_forecasts.csv"
        mark = marks(cli, shared, tournament, file)[who.split(",")[0], "matches"]
        assert (mark["n"], f"{float(mark['accuracy']):.3f}") == tuple(figures[:2])
        assert [float(mark[rule]) for rule in ("log_loss", "rps", "brier")] == pytest.approx(
            list(map(float, figures[2:5])), abs=1e-4
        )


def test_reproduces_the_published_elimination_scores(cli, shared):
    rows = published(shared, "Elimination scores")
    assert len(rows) == 3
    for tournament, who, _, accuracy, log_loss, rps, if_equal in rows:
        found = marks(cli, shared, tournament, "stage_forecasts.csv")
        mark = found[who, "elimination"]
        assert float(mark["accuracy"]) == pytest.approx(float(accuracy), abs=1e-3)
        assert [float(mark["log_loss"]), float(mark["rps"])] == pytest.approx(
            [float(log_loss), float(rps)], abs=1e-4
        )
        assert float(found["know-nothing", "elimination"]["rps"]) == pytest.approx(float(if_equal), abs=1e-4)


def test_a_rival_is_compared_on_its_own_matches_whichever_way_round(cli):
    theirs = write(
        "ann.csv", "home,away,p_home,p_draw,p_away\nEcuador,Qatar,50%,30%,20%\nEngland,Iran,1,0,0\n"
    )
    rows = cli("evaluate world-cup-2022 --sims 500 --format csv --forecast", theirs).rows
    (mark,) = (row for row in rows if row["forecaster"] == "ann")
    assert (mark["n"], mark["accuracy"]) == ("2", "1.0")
    assert float(mark["brier"]) == pytest.approx((0.25 + 0.09 + 0.04) / 2)
    assert float(mark["own_rps"]) != float(rows[0]["rps"])


def test_calibration_and_surprises(cli):
    bins = cli("evaluate world-cup-2022 --sims 500 --format json --table calibration").json
    assert sum(row["n"] for row in bins) == 3 * 64
    assert sum(row["n"] * row["happened"] for row in bins) == pytest.approx(64)
    surprises = cli("evaluate world-cup-2022 --sims 500 --format json --table surprises").json
    assert "Argentina v Saudi Arabia" in [row["match"] for row in surprises[:2]]


def test_backtest_of_the_bundled_tournaments_needs_no_history(cli):
    rows = cli("backtest --table tournaments --since 2026-01-01 --sims 500 --format csv").rows
    assert {(row["tournament"], row["n"]) for row in rows} == {
        ("world-cup-2026", "104"),
        ("world-cup-2026", "48"),
    }
