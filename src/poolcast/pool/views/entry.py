"""Tables and sentences about one entry."""

from typing import Any

from poolcast.contest.describe import best_score
from poolcast.pool.picking import Choice, Picker
from poolcast.pool.views.grid import Column, Grid, chance_text
from poolcast.pool.workspace import Workspace
from poolcast.strategy.appraisal import Appraisal, alternatives
from poolcast.strategy.offices import Prospects, standard_error

_RUNNERS_UP = 2
_METHODS = {
    "exact": "Method: exact. No legal entry does better on the simulations that it was chosen on.",
    "search": "Method: search. It is the best entry found, not a proven best.",
}


def entry_grid(picker: Picker, appraisal: Appraisal, form: str) -> Grid:
    """An entry file whose last column adds up to the expected score, or the fuller table for a person."""
    rows: list[tuple[Any, ...]] = []
    section, for_reading = None, form == "table"
    for line, weighed in appraisal.rows:
        if line.item is None and not (for_reading and line.blank.is_open):
            continue
        others = (
            alternatives(picker.reporting, appraisal.entry, line, _RUNNERS_UP + 1)
            if form != "csv" and line.blank.is_open and weighed.chance is not None
            else []
        )
        runners_up = ", ".join(
            [f"{line.text_of(own.item)} {own.expected:.2f}" for own in others if own.item != line.item][
                :_RUNNERS_UP
            ]
        )
        if for_reading:
            heading, section = line.blank.section * (line.blank.section != section), line.blank.section
            pick = (line.pick or "(your choice)") + f" ({weighed.note})" * bool(weighed.note)
            rows.append(
                (
                    heading,
                    line.title * (line.title != section),
                    pick,
                    weighed.chance,
                    weighed.expected,
                    runners_up,
                )
            )
        else:
            rows.append(
                (appraisal.entry.name, line.question, line.pick, weighed.expected, weighed.chance, runners_up)
            )
    chance, expected = Column("chance", "Chance", "chance"), Column("expected_points", "Points", "hundredths")
    pick_column, runners = Column("pick", "Pick"), Column("runners_up", "Runners-up")
    if for_reading:
        return Grid(
            "Entry",
            [Column("section", "Section"), Column("about", "About"), pick_column, chance, expected, runners],
            rows,
        )
    columns = [Column("contestant"), Column("question"), pick_column, expected, chance, runners][
        : 4 if form == "csv" else None
    ]
    return Grid("Entry", columns, [row[: len(columns)] for row in rows])


def score_sentence(picker: Picker, appraisal: Appraisal) -> str:
    low, high = appraisal.range()
    most = "" if picker.contest.rules.lowest_wins else f" of {best_score(picker.contest):g}"
    return f"Expected {appraisal.expected:.1f}{most} (8 times in 10: {low:.4g} to {high:.4g})"


def win_sentence(prospects: Prospects, rivals: int) -> str:
    error = f"±{100 * standard_error(prospects.wins):.1f}"
    return f"Chance to win {prospects.wins.mean():.1%} {error} against {rivals} (fair share {chance_text(1 / (rivals + 1))})"


def choice_notes(picker: Picker, choice: Choice) -> list[str]:
    notes = [f"{score_sentence(picker, choice.appraisal)}.", _METHODS[choice.method]]
    if choice.pin_cost is not None:
        notes.append(f"Your pins cost {choice.pin_cost:.2f} expected points.")
    if choice.prospects and choice.baseline:
        notes.append(f"{win_sentence(choice.prospects, picker.workspace.rivals)}.")
        if len(picker.contest.rules.prizes) > 1:
            notes.append(
                f"Expected prize {choice.prospects.prizes.mean():.3g} of {sum(picker.contest.rules.prizes):g}."
            )
        if choice.baseline is not choice.prospects:
            notes.append(f"The entry with the most expected points has {choice.baseline.wins.mean():.1%}.")
    return [*notes, *choice.notes]


def choice_totals(picker: Picker, choice: Choice) -> dict[str, Any]:
    appraisal, contest = choice.appraisal, picker.contest
    parts = dict.fromkeys(contest.parts, 0.0)
    for stake in contest.stakes(appraisal.entry, picker.reporting.crowd):
        if stake.question.part in parts:
            parts[stake.question.part] += picker.reporting.expected(stake.bet)
    low, high = appraisal.range()
    totals: dict[str, Any] = {
        "expected_points": appraisal.expected,
        "expected_by_part": parts,
        "standard_deviation": float(appraisal.totals.std()),
        "percentile_10": low,
        "percentile_90": high,
        "maximum": best_score(contest),
        "method": choice.method,
        "pin_cost": choice.pin_cost,
    }
    if choice.prospects and choice.baseline:
        totals |= {"rivals": picker.workspace.rivals, "fair_share": 1 / (picker.workspace.rivals + 1)}
        for prefix, own in (("", choice.prospects), ("baseline_", choice.baseline)):
            totals |= {
                f"{prefix}win_chance": float(own.wins.mean()),
                f"{prefix}win_chance_error": standard_error(own.wins),
                f"{prefix}expected_prize": float(own.prizes.mean()),
            }
    return totals | {"notes": choice.notes}


def deciders_grid(workspace: Workspace) -> Grid:
    shares = Picker(workspace.on(workspace.whole.opening_day, sims=8192)).deciders()
    columns = [Column("question", "Question"), Column("share", "Share", "chance")]
    notes = [
        "Each question's share of the variance in the gaps between simulated contestants, before the first match."
    ]
    return Grid("What will decide the pool", columns, sorted(shares, key=lambda own: -own[1]), notes)
