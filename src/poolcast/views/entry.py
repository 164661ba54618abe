"""Tables and sentences about one entry."""

from typing import Any

from poolcast.actions.draft import Draft
from poolcast.contest.describe import best_score
from poolcast.contest.keys import BracketKey, JokerKey, MatchKey
from poolcast.contest.notation import Line
from poolcast.contest.questions.survivor.keys import SurvivorKey
from poolcast.contest.questions.sweepstake import DRAWN
from poolcast.field.missing import due_fields, due_first
from poolcast.field.side_prizes import paying_tables
from poolcast.field.simulated_pools import Prospects
from poolcast.files.text import counted
from poolcast.forecast.progress import Progress
from poolcast.formats.structure import TABLE_STAGE
from poolcast.optimiser.entry_summary import EntrySummary, PickValue, alternatives, choices
from poolcast.strategy.picker import Advice, Picker
from poolcast.views.grid import Column, Grid, chance_text
from poolcast.views.reasons import advice_reasons, field_notes

_RUNNERS_UP, _ALTERNATIVES = 2, 12
_HIDDEN_PICK = (
    "This has closed, and Poolcast does not know your pick. To add picks that you know, yours or your rivals', "
    "press I and paste a table such as 'Name, Champion' above 'Ana, Spain'."
)
_METHODS = {
    "exact": "Method: exact. No legal entry does better on the simulations that it was chosen on.",
    "search": "Method: search. It is the best entry found, not a proven best.",
}


_PICK, _CHANCE = Column("pick", "Pick"), Column("chance", "Chance", "chance")
_EXPECTED, _OTHERS = Column("expected_points", "Points", "hundredths"), Column("runners_up", "Runners-up")


def _runners_up(picker: Picker, summary: EntrySummary, line: Line, value: PickValue) -> str:
    if not line.form_field.is_open or not value.can_earn:
        return ""
    others = alternatives(picker.reporting, summary.entry, line, _RUNNERS_UP + 1)
    texts = [
        f"{line.text_of(other.item)} {other.expected:.2f}" for other in others if other.item != line.item
    ]
    return ", ".join(texts[:_RUNNERS_UP])


def pick_text(picker: Picker, line: Line, if_empty: str = "(your choice)") -> str:
    if line.form_field.key is DRAWN:
        return line.pick or "(not drawn yet)"
    if line.form_field.is_optional and line.form_field.is_open:
        return line.pick or "(not played)"
    is_decided = picker.late and isinstance(line.form_field.key, BracketKey)
    if line.form_field.is_open and not is_decided:
        return line.pick or if_empty
    return line.pick or ("(not known)" if picker.expectations.is_banked else "(missed)")


def _reading_grid(picker: Picker, summary: EntrySummary) -> Grid:
    """For a person to read, with what is due first. A late entry shows what it has missed."""
    values = dict(summary.rows)
    lines = [line for line, _ in summary.rows]
    if picker.late:
        lines.sort(key=lambda line: not line.form_field.is_open)
    else:
        lines = due_first(picker.contest, summary.entry.picks, lines)
    rows, section = [], None
    for line in lines:
        value = values[line]
        heading = "" if line.form_field.section == section else line.form_field.section
        section = line.form_field.section
        words = ["" if line.title == section else line.title, value.note and f"({value.note})"]
        rows.append(
            (
                heading,
                " ".join(filter(None, words)),
                pick_text(picker, line),
                value.chance,
                value.expected if value.can_earn else None,
                _runners_up(picker, summary, line, value),
            )
        )
    columns = [Column("section", "Section"), Column("about", "About"), _PICK, _CHANCE, _EXPECTED, _OTHERS]
    return Grid("Entry", columns, rows)


def entry_grid(picker: Picker, summary: EntrySummary, form: str) -> Grid:
    """An entry file whose last column adds up to the expected score, or the fuller table for a person."""
    if form == "table":
        return _reading_grid(picker, summary)
    columns = [Column("contestant"), Column("question"), _PICK, _EXPECTED]
    picked = [(line, value) for line, value in summary.rows if line.item is not None]
    rows: list[tuple[object, ...]] = [
        (summary.entry.name, line.question, line.pick, value.expected) for line, value in picked
    ]
    if form != "json":
        return Grid("Entry", columns, rows)
    more = [(value.chance, _runners_up(picker, summary, line, value)) for line, value in picked]
    return Grid("Entry", [*columns, _CHANCE, _OTHERS], [(*a, *b) for a, b in zip(rows, more, strict=True)])


def line_title(line: Line) -> str:
    key = line.form_field.key
    is_table_match = isinstance(key, MatchKey) and key.match.stage == TABLE_STAGE
    if is_table_match or isinstance(key, SurvivorKey | JokerKey):
        return line.title
    return ", ".join(dict.fromkeys((line.form_field.section, line.title)))


def choices_grid(draft: Draft, line: Line, progress: Progress) -> Grid:
    """A row's likeliest other picks, each with what it would do to the whole entry."""
    if line.item is None and not line.form_field.is_open and draft.picker.expectations.is_banked:
        return Grid(line_title(line), [], [], [_HIDDEN_PICK])
    rows: list[tuple[object, ...]] = []
    for other in choices(draft.picker.reporting, draft.summary.entry, line, _ALTERNATIVES):
        progress("Weighing", len(rows) / _ALTERNATIVES)
        gain = draft.gain(line, other.item) if other.item != line.item and other.chance is not None else None
        rows.append(
            (
                line.text_of(other.item),
                other.chance,
                gain,
                draft.picker.share_with(line._replace(item=other.item)),
            )
        )
    columns = [
        _PICK,
        _CHANCE,
        Column("gain", "Change", "cost" if draft.picker.contest.rules.lowest_wins else "change"),
        Column("rivals", "Rivals", "chance"),
    ]
    notes = ["Change: to your expected score, if you took that pick. Rivals: how many of them take it."]
    return Grid(line_title(line), columns, rows, notes if rows else ["Press Enter to type your answer."])


def score_sentence(picker: Picker, summary: EntrySummary) -> str:
    if not picker.contest.has_picks and DRAWN not in summary.entry.picks:
        return "No teams drawn yet"
    low, high = summary.range()
    most = "" if picker.contest.rules.lowest_wins else f" of {best_score(picker.contest):g}"
    if picker.contest.tournament.finished and low == high:
        return f"Earned {low:g}{' from the picks shown' if picker.expectations.is_banked else most}"
    if picker.expectations.unknowns.awaits_pairings:
        has_some = any(
            isinstance(key, MatchKey) and key.match.stage != TABLE_STAGE for key in summary.entry.picks
        )
        most = " before later rounds' picks" if has_some else " before knockout picks"
    has_gaps = any(
        line.item is None and line.form_field.is_open and line.form_field.round for line, _ in summary.rows
    )
    if picker.expectations.is_banked or has_gaps:
        most = " from the picks shown"
    spread = f" (8 times in 10: {low:.4g} to {high:.4g})" if low < high else ""
    return f"Expected {summary.expected:.1f}{most}{spread}"


def _chance_to_win(picker: Picker, prospects: Prospects) -> str:
    error = round(100 * prospects.win_chance.error, 1)
    chance = chance_text(prospects.win_chance.mean) + (f" ±{error}" if error else "")
    return f"Chance to win {chance} against {counted(picker.field.rivals, 'rival')}"


def _fair_share(picker: Picker) -> str:
    return f"fair share {chance_text(1 / (picker.field.rivals + 1))}"


def _in_the_end(summary: EntrySummary, prospects: Prospects) -> str:
    """The table's figure, where that holds more than the picks shown."""
    total = f"{prospects.final_points:.1f}"
    return "" if total == f"{summary.expected:.1f}" else f"{total} expected in the end"


def win_sentence(picker: Picker, summary: EntrySummary, prospects: Prospects) -> str:
    """For the one line that the app has."""
    if picker.contest.tournament.finished:
        return ""
    return f"{_chance_to_win(picker, prospects)} ({_in_the_end(summary, prospects) or _fair_share(picker)})"


def draft_sentences(draft: Draft, unsaved: bool) -> list[str]:
    """What to do next."""
    contest = draft.picker.contest
    gaps = [line for line, _ in draft.summary.rows if line.item is None and line.form_field.is_open]
    if contest.game:  # Its later rounds are picked in their turn.
        due = {form_field.key for form_field in due_fields(contest, draft.picks)}
        gaps = [line for line in gaps if line.form_field.key in due]
    empty = [line.title for line in gaps]
    if any(line.form_field.key is DRAWN and line.item is None for line, _ in draft.summary.rows):
        return ["The teams are drawn, not picked. In a pool, press W to draw them."]
    if unsaved:
        aim = "the best chance to win" if contest.objective == "win" else "the most expected points"
        return [f"This entry has {aim}. Ctrl+S or any change stores it."]
    if set(empty) - {answer.title for answer in contest.answers if not answer.is_modelled}:
        return [f"Open picks still empty: {len(empty)}. Press Enter on one, or o to optimise."]
    return [f"Yours to choose, since nothing forecasts it: {', '.join(empty)}."] if empty else []


def replaced_sentence(before: Draft, after: Draft) -> str:
    gone = sum(
        line.item not in (None, *line.form_field.items(after.picks.get(line.form_field.key)))
        for line, _ in before.summary.rows
    )
    if not gone:
        return "None of your picks was replaced."
    return f"It replaced {counted(gone, 'pick')}. Press u to take that back, and p to pin a pick that should stay."


def advice_figures(picker: Picker, advice: Advice) -> list[str]:
    figures = [f"{score_sentence(picker, advice.summary)}."]
    if advice.prospects and not picker.contest.tournament.finished:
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
        side_prizes = [
            prize for table in paying_tables(picker.expectations.board) for prize in table.terms.prizes
        ]
        if len(prizes := [*rules.prizes, *side_prizes]) > 1:
            expected, pot = round(advice.prospects.prize.mean, 2), round(sum(prizes), 2)
            whole = "the pot" if "%" in rules.prize_unit else rules.prize_text(pot)
            notes.append(f"Expected prize {rules.prize_text(expected)} of {whole}.")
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
