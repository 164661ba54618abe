"""What a whole entry is worth and how it was found, in sentences and as totals."""

from typing import Any

from poolcast.contest.describe import best_score
from poolcast.contest.keys import MatchKey
from poolcast.contest.questions.sweepstake import DRAWN
from poolcast.field.prospects import Prospects
from poolcast.field.side_prizes import all_prizes
from poolcast.files.wording import counted
from poolcast.formats.structure import TABLE_STAGE
from poolcast.optimiser.entry_summary import EntrySummary
from poolcast.strategy.picker import Advice, Picker
from poolcast.views.grid import chance_text
from poolcast.views.prizes import has_several_prizes, prize_noun
from poolcast.views.reasons import advice_reasons, field_notes

_METHODS = {
    "exact": "Method: exact. No legal entry does better on the simulations that it was chosen on.",
    "search": "Method: search. It is the best entry found, not a proven best.",
}


def score_sentence(picker: Picker, summary: EntrySummary) -> str:
    if not picker.contest.has_picks and DRAWN not in summary.entry.picks:
        return "No teams drawn yet"
    low, high = summary.range()
    scope = "" if picker.contest.rules.lowest_wins else f" of {best_score(picker.contest):g}"
    if picker.contest.tournament.finished and low == high:
        return f"Earned {low:g}{' from the picks shown' if picker.expectations.is_banked else scope}"
    if picker.expectations.unknowns.awaits_pairings:
        has_knockout_picks = any(
            isinstance(key, MatchKey) and key.match.stage != TABLE_STAGE for key in summary.entry.picks
        )
        scope = " before later rounds' picks" if has_knockout_picks else " before knockout picks"
    has_gaps = any(
        line.item is None and line.form_field.is_open and line.form_field.round for line, _ in summary.rows
    )
    if picker.expectations.is_banked or has_gaps:
        scope = " from the picks shown"
    spread = f" (8 times in 10: {low:.4g} to {high:.4g})" if low < high else ""
    return f"Expected {summary.expected:.1f}{scope}{spread}"


def _chance_to_win(picker: Picker, prospects: Prospects) -> str:
    error = round(100 * prospects.win_chance.error, 1)
    chance = chance_text(picker.win_chance(prospects)) + (f" ±{error}" if error else "")
    return f"Chance to win {chance} against {counted(picker.field.rivals, 'rival')}"


def _fair_share(picker: Picker) -> str:
    return f"fair share {chance_text(1 / (picker.field.rivals + 1))}"


def _in_the_end(summary: EntrySummary, prospects: Prospects) -> str:
    """The table's figure, where that holds more than the picks shown."""
    total = f"{prospects.final_points:.1f}"
    return "" if total == f"{summary.expected:.1f}" else f"{total} expected in the end"


def win_sentence(picker: Picker, summary: EntrySummary, prospects: Prospects) -> str:
    """For the one line that the app has."""
    if picker.contest.tournament.finished or picker.standings.matters:
        return ""
    return f"{_chance_to_win(picker, prospects)} ({_in_the_end(summary, prospects) or _fair_share(picker)})"


def advice_figures(picker: Picker, advice: Advice) -> list[str]:
    figures = [f"{score_sentence(picker, advice.summary)}."]
    if advice.prospects and not (picker.contest.tournament.finished or picker.standings.matters):
        if total := _in_the_end(advice.summary, advice.prospects):
            figures.append(f"With all other points and picks, {total}.")
        figures.append(f"{_chance_to_win(picker, advice.prospects)} ({_fair_share(picker)}).")
    return figures


def advice_notes(picker: Picker, advice: Advice) -> list[str]:
    notes = [_METHODS[advice.method]]
    if advice.pin_cost is not None:
        notes.append(f"Your pins cost {advice.pin_cost:.2f} expected points.")
    if advice.prospects:
        rules = picker.contest.rules
        if has_several_prizes(picker.expectations) and not picker.standings.matters:
            expected = rules.prize_text(round(advice.prospects.prize.mean, 2))
            total = round(all_prizes(picker.expectations), 2)
            whole = "the pot" if "%" in rules.prize_unit else rules.prize_text(total)
            notes.append(f"Expected {prize_noun(picker.expectations)} {expected} of {whole}.")
        notes += field_notes(picker.field)
    return [*notes, *advice.notes, *advice_reasons(picker, advice)]


def choice_totals(picker: Picker, advice: Advice) -> dict[str, Any]:
    summary, contest = advice.summary, picker.contest
    parts = dict.fromkeys(contest.parts, 0.0)
    for pick_bet in contest.pick_bets(summary.entry, picker.reporting.crowd):
        if pick_bet.question.part in parts:
            parts[pick_bet.question.part] += picker.reporting.expected(pick_bet.bet)
    low, high = summary.range()
    totals: dict[str, Any] = {
        "expected_points": summary.expected,
        "expected_by_part": parts,
        "standard_deviation": float(summary.totals.std()),
        "percentile_10": low,
        "percentile_90": high,
        "maximum": best_score(contest),
        "method": advice.method,
        "pin_cost": advice.pin_cost,
    }
    if advice.prospects and advice.baseline:
        totals |= {"rivals": picker.field.rivals, "fair_share": 1 / (picker.field.rivals + 1)}
        for prefix, prospects in (("", advice.prospects), ("baseline_", advice.baseline)):
            totals |= {
                f"{prefix}win_chance": prospects.win_chance.mean,
                f"{prefix}win_chance_error": prospects.win_chance.error,
                f"{prefix}expected_prize": prospects.prize.mean,
            }
    return totals | {"notes": [*advice.notes, *advice_reasons(picker, advice)]}
