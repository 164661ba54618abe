import pytest
from making import SIX_TEAMS, WOMENS_DRAW, write

GROUPS_PLAYED = "matches:\n" + "".join(
    f"  - {{teams: {teams}, date: 2027-03-01, score: 1-0}}\n"
    for teams in (
        "Spain v Japan",
        "Spain v Ghana",
        "Japan v Ghana",
        "Brazil v Norway",
        "Brazil v Mexico",
        "Norway v Mexico",
    )
)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (SIX_TEAMS.replace("Mexico", "Japan"), 2, "Japan is in the draw twice"),
        (SIX_TEAMS.replace("Mexico", "Mexco"), 2, "Did you mean Mexico"),
        (SIX_TEAMS.replace("2B", "2C"), 4, "Nothing fills the slot 2C"),
        (SIX_TEAMS.replace("W12", "W21"), 6, "Nothing fills the slot W21"),
        (SIX_TEAMS.replace("2A", "2B"), 4, "2B is in the bracket twice"),
        (SIX_TEAMS + GROUPS_PLAYED + "  - {match: 11, date: 2027-03-05, score: 1-1}", 14, "needs a winner"),
        (SIX_TEAMS + "matches:\n  - {match: 11, date: 2027-03-05, score: 1-0}", 8, "not settled"),
        (SIX_TEAMS + "format: cup.yaml", 7, "without end"),
    ],
)
def test_an_inconsistent_file_is_refused_with_line_and_cause(cli, text, line, cause):
    error = cli("forecast", write("cup.yaml", text), status=2).err
    assert f"cup.yaml, line {line}:" in error
    assert cause in error


def test_the_asian_cup_is_forecast_offline_with_what_is_assumed(cli):
    assert "Assumed:" in cli("forecast asian-cup-2027 --sims 2000").out
    rows = cli("forecast asian-cup-2027 --sims 2000 --format csv").rows
    assert (len(rows), rows[0]["team"]) == (24, "Japan")
    assert sum(float(row["round_of_16"]) for row in rows) == pytest.approx(16)


def test_a_typed_draw_is_forecast_from_the_womens_history(cli, tmp_path):
    cli("draw womens-world-cup-2027 --out draw.yaml")
    text = (tmp_path / "draw.yaml").read_text(encoding="utf-8").partition("groups:\n")[0]
    write("draw.yaml", f"{text}groups:\n" + "".join(f"  {line}\n" for line in WOMENS_DRAW.splitlines()))
    rows = cli("forecast draw.yaml --sims 4000 --format csv").rows
    assert len(rows) == 32
    assert "United States" in [row["team"] for row in rows[:3]]
