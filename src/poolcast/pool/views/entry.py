"""Tables and sentences about one entry."""

from typing import Any

from poolcast.contest.bracket import BRACKET_KINDS
from poolcast.contest.describe import best_score
from poolcast.contest.notation import Line
from poolcast.files.text import counted
from poolcast.forecast.progress import Progress
from poolcast.pool.drafting import Draft
from poolcast.pool.picking import Choice, Picker
from poolcast.pool.views.grid import Column, Grid, chance_text
from poolcast.pool.workspace import Workspace
from poolcast.strategy.appraisal import Appraisal, Weighed, alternatives, choices
from poolcast.strategy.offices import Prospects, standard_error

_RUNNERS_UP, _ALTERNATIVES = 2, 12
_METHODS = {
    "exact": "Method: exact. No legal entry does better on the simulations that it was chosen on.",
    "search": "Method: search. It is the best entry found, not a proven best.",
}


_PICK, _CHANCE = Column("pick", "Pick"), Column("chance", "Chance", "chance")
_EXPECTED, _OTHERS = Column("expected_points", "Points", "hundredths"), Column("runners_up", "Runners-up")


def form_grid(picker: Picker, appraisal: Appraisal) -> Grid:
    """One row for each of the appraisal's, for a person to read."""
    rows, section = [], None
    for line, weighed in appraisal.rows:
        heading, section = line.blank.section * (line.blank.section != section), line.blank.section
        decided = picker.late and line.blank.key.kind in BRACKET_KINDS
        pick = line.pick or ("(your choice)" if line.blank.is_open and not decided else "(missed)")
        about = " ".join(
            filter(None, (line.title * (line.title != section), weighed.note and f"({weighed.note})"))
        )
        rows.append((heading, about, pick, weighed.chance, weighed.expected))
    return Grid(
        "Entry", [Column("section", "Section"), Column("about", "About"), _PICK, _CHANCE, _EXPECTED], rows
    )


def entry_grid(picker: Picker, appraisal: Appraisal, form: str) -> Grid:
    """An entry file whose last column adds up to the expected score, or the fuller table for a person."""

    def runners_up(line: Line, weighed: Weighed) -> str:
        if not line.blank.is_open or weighed.chance is None:
            return ""
        others = alternatives(picker.reporting, appraisal.entry, line, _RUNNERS_UP + 1)
        texts = [f"{line.text_of(own.item)} {own.expected:.2f}" for own in others if own.item != line.item]
        return ", ".join(texts[:_RUNNERS_UP])

    if form == "table":
        grid = form_grid(picker, appraisal)
        rows = [(*row, runners_up(*own)) for row, own in zip(grid.rows, appraisal.rows, strict=True)]
        return Grid(grid.title, [*grid.columns, _OTHERS], rows)
    fuller = form == "json"
    rows = [
        (appraisal.entry.name, line.question, line.pick, weighed.expected)
        + ((weighed.chance, runners_up(line, weighed)) if fuller else ())
        for line, weighed in appraisal.rows
        if line.item is not None
    ]
    columns = [Column("contestant"), Column("question"), _PICK, _EXPECTED, *[_CHANCE, _OTHERS] * fuller]
    return Grid("Entry", columns, rows)


def line_title(line: Line) -> str:
    if line.blank.key.is_match and line.blank.key.label == "group":
        return line.title
    return ", ".join(dict.fromkeys((line.blank.section, line.title)))


def alternatives_grid(draft: Draft, line: Line, progress: Progress) -> Grid:
    """A row's likeliest other picks, each with what it would do to the whole entry."""
    rows: list[tuple[object, ...]] = []
    for own in choices(draft.picker.reporting, draft.appraisal.entry, line, _ALTERNATIVES):
        progress("Weighing", len(rows) / _ALTERNATIVES)
        gain = draft.gain(line, own.item) if own.item != line.item and own.chance is not None else None
        rows.append(
            (line.text_of(own.item), own.chance, gain, draft.picker.share_with(line._replace(item=own.item)))
        )
    columns = [_PICK, _CHANCE, Column("gain", "Change", "change"), Column("rivals", "Rivals", "chance")]
    notes = ["Change: to your expected score, if you took that pick. Rivals: how many of them take it."]
    return Grid(line_title(line), columns, rows, notes if rows else ["Press Enter to type your answer."])


def score_sentence(picker: Picker, appraisal: Appraisal) -> str:
    low, high = appraisal.range()
    most = "" if picker.contest.rules.lowest_wins else f" of {best_score(picker.contest):g}"
    if picker.contest.awaits_pairings:
        most = " before knockout picks"
    spread = f" (8 times in 10: {low:.4g} to {high:.4g})" if low < high else ""
    return f"Expected {appraisal.expected:.1f}{most}{spread}"


def win_sentence(prospects: Prospects, rivals: int) -> str:
    error = f"±{100 * standard_error(prospects.wins):.1f}"
    fair_share = chance_text(1 / (rivals + 1))
    return (
        f"Chance to win {prospects.wins.mean():.1%} {error} against {rivals} rivals (fair share {fair_share})"
    )


def draft_sentences(draft: Draft, unsaved: bool) -> list[str]:
    """What to do next."""
    empty = [line.title for line, _ in draft.appraisal.rows if line.item is None and line.blank.is_open]
    if unsaved:
        return ["This entry has the most expected points. Ctrl+S or any change stores it."]
    if set(empty) - {own.title for own in draft.picker.contest.answers if not own.is_modelled}:
        return [f"Open picks still empty: {len(empty)}. Press Enter on one, or o to optimise."]
    return [f"Yours to choose, since nothing forecasts it: {', '.join(empty)}."] * bool(empty)


def replaced_sentence(before: Draft, after: Draft) -> str:
    gone = sum(
        line.item not in (None, *line.blank.items(after.picks.get(line.blank.key)))
        for line, _ in before.appraisal.rows
    )
    if not gone:
        return "None of your picks was replaced."
    return f"It replaced {counted(gone, 'pick')}. Press u to take that back, and p to pin a pick that should stay."


def choice_figures(picker: Picker, choice: Choice) -> list[str]:
    chance = [f"{win_sentence(choice.prospects, picker.workspace.rivals)}."] if choice.prospects else []
    return [f"{score_sentence(picker, choice.appraisal)}.", *chance]


def choice_notes(picker: Picker, choice: Choice) -> list[str]:
    notes = [_METHODS[choice.method]]
    if choice.pin_cost is not None:
        notes.append(f"Your pins cost {choice.pin_cost:.2f} expected points.")
    if choice.prospects and choice.baseline:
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
