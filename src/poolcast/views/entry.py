"""Tables and sentences about one entry."""

from typing import Any

from poolcast.actions.advice import Choice, Picker
from poolcast.actions.draft import Draft
from poolcast.contest.describe import best_score
from poolcast.contest.keys import BracketKey, MatchKey
from poolcast.contest.notation import Line
from poolcast.field.simulated_pools import Prospects, standard_error
from poolcast.files.text import counted
from poolcast.forecast.progress import Progress
from poolcast.optimiser.entry_summary import EntrySummary, PickValue, alternatives, choices
from poolcast.store.snapshot import Snapshot
from poolcast.views.grid import Column, Grid, chance_text

_RUNNERS_UP, _ALTERNATIVES = 2, 12
_METHODS = {
    "exact": "Method: exact. No legal entry does better on the simulations that it was chosen on.",
    "search": "Method: search. It is the best entry found, not a proven best.",
}


_PICK, _CHANCE = Column("pick", "Pick"), Column("chance", "Chance", "chance")
_EXPECTED, _OTHERS = Column("expected_points", "Points", "hundredths"), Column("runners_up", "Runners-up")


def form_grid(picker: Picker, summary: EntrySummary) -> Grid:
    """One row for each of the appraisal's, for a person to read."""
    rows, section = [], None
    for line, weighed in summary.rows:
        heading, section = (
            line.form_field.section * (line.form_field.section != section),
            line.form_field.section,
        )
        decided = picker.late and isinstance(line.form_field.key, BracketKey)
        pick = line.pick or ("(your choice)" if line.form_field.is_open and not decided else "(missed)")
        about = " ".join(
            filter(None, (line.title * (line.title != section), weighed.note and f"({weighed.note})"))
        )
        rows.append((heading, about, pick, weighed.chance, weighed.expected))
    return Grid(
        "Entry", [Column("section", "Section"), Column("about", "About"), _PICK, _CHANCE, _EXPECTED], rows
    )


def entry_grid(picker: Picker, summary: EntrySummary, form: str) -> Grid:
    """An entry file whose last column adds up to the expected score, or the fuller table for a person."""

    def runners_up(line: Line, weighed: PickValue) -> str:
        if not line.form_field.is_open or weighed.chance is None:
            return ""
        others = alternatives(picker.reporting, summary.entry, line, _RUNNERS_UP + 1)
        texts = [f"{line.text_of(own.item)} {own.expected:.2f}" for own in others if own.item != line.item]
        return ", ".join(texts[:_RUNNERS_UP])

    if form == "table":
        grid = form_grid(picker, summary)
        rows = [(*row, runners_up(*own)) for row, own in zip(grid.rows, summary.rows, strict=True)]
        return Grid(grid.title, [*grid.columns, _OTHERS], rows)
    fuller = form == "json"
    rows = [
        (summary.entry.name, line.question, line.pick, weighed.expected)
        + ((weighed.chance, runners_up(line, weighed)) if fuller else ())
        for line, weighed in summary.rows
        if line.item is not None
    ]
    columns = [Column("contestant"), Column("question"), _PICK, _EXPECTED, *[_CHANCE, _OTHERS] * fuller]
    return Grid("Entry", columns, rows)


def line_title(line: Line) -> str:
    if isinstance(line.form_field.key, MatchKey) and line.form_field.key.match.stage == "group":
        return line.title
    return ", ".join(dict.fromkeys((line.form_field.section, line.title)))


def alternatives_grid(draft: Draft, line: Line, progress: Progress) -> Grid:
    """A row's likeliest other picks, each with what it would do to the whole entry."""
    rows: list[tuple[object, ...]] = []
    for own in choices(draft.picker.reporting, draft.summary.entry, line, _ALTERNATIVES):
        progress("Weighing", len(rows) / _ALTERNATIVES)
        gain = draft.gain(line, own.item) if own.item != line.item and own.chance is not None else None
        rows.append(
            (line.text_of(own.item), own.chance, gain, draft.picker.share_with(line._replace(item=own.item)))
        )
    columns = [_PICK, _CHANCE, Column("gain", "Change", "change"), Column("rivals", "Rivals", "chance")]
    notes = ["Change: to your expected score, if you took that pick. Rivals: how many of them take it."]
    return Grid(line_title(line), columns, rows, notes if rows else ["Press Enter to type your answer."])


def score_sentence(picker: Picker, summary: EntrySummary) -> str:
    low, high = summary.range()
    most = "" if picker.contest.rules.lowest_wins else f" of {best_score(picker.contest):g}"
    if picker.contest.awaits_pairings:
        most = " before knockout picks"
    spread = f" (8 times in 10: {low:.4g} to {high:.4g})" if low < high else ""
    return f"Expected {summary.expected:.1f}{most}{spread}"


def win_sentence(prospects: Prospects, rivals: int) -> str:
    error = f"±{100 * standard_error(prospects.wins):.1f}"
    fair_share = chance_text(1 / (rivals + 1))
    return (
        f"Chance to win {prospects.wins.mean():.1%} {error} against {rivals} rivals (fair share {fair_share})"
    )


def draft_sentences(draft: Draft, unsaved: bool) -> list[str]:
    """What to do next."""
    empty = [line.title for line, _ in draft.summary.rows if line.item is None and line.form_field.is_open]
    if unsaved:
        return ["This entry has the most expected points. Ctrl+S or any change stores it."]
    if set(empty) - {own.title for own in draft.picker.contest.answers if not own.is_modelled}:
        return [f"Open picks still empty: {len(empty)}. Press Enter on one, or o to optimise."]
    return [f"Yours to choose, since nothing forecasts it: {', '.join(empty)}."] * bool(empty)


def replaced_sentence(before: Draft, after: Draft) -> str:
    gone = sum(
        line.item not in (None, *line.form_field.items(after.picks.get(line.form_field.key)))
        for line, _ in before.summary.rows
    )
    if not gone:
        return "None of your picks was replaced."
    return f"It replaced {counted(gone, 'pick')}. Press u to take that back, and p to pin a pick that should stay."


def choice_figures(picker: Picker, choice: Choice) -> list[str]:
    chance = [f"{win_sentence(choice.prospects, picker.snapshot.rivals)}."] if choice.prospects else []
    return [f"{score_sentence(picker, choice.summary)}.", *chance]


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
    summary, contest = choice.summary, picker.contest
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
        "method": choice.method,
        "pin_cost": choice.pin_cost,
    }
    if choice.prospects and choice.baseline:
        totals |= {"rivals": picker.snapshot.rivals, "fair_share": 1 / (picker.snapshot.rivals + 1)}
        for prefix, own in (("", choice.prospects), ("baseline_", choice.baseline)):
            totals |= {
                f"{prefix}win_chance": float(own.wins.mean()),
                f"{prefix}win_chance_error": standard_error(own.wins),
                f"{prefix}expected_prize": float(own.prizes.mean()),
            }
    return totals | {"notes": choice.notes}


def deciders_grid(snapshot: Snapshot) -> Grid:
    shares = Picker(snapshot.on(snapshot.whole.opening_day, sims=8192)).deciders()
    columns = [Column("question", "Question"), Column("share", "Share", "chance")]
    notes = [
        "Each question's share of the variance in the gaps between simulated contestants, before the first match."
    ]
    return Grid("What will decide the pool", columns, sorted(shares, key=lambda own: -own[1]), notes)
