"""The form's rows about the pool as a whole: deadlines, ties and prizes."""

from collections.abc import Iterator
from datetime import datetime

from poolcast.contest.contest import Contest
from poolcast.contest.writing.editable import EditableRulebook
from poolcast.contest.writing.rows import (
    RuleRow,
    RuleSection,
    Values,
    number_of,
    options_of,
    text_of,
    top_level_choice,
)
from poolcast.files.editing import inline, put, value_at
from poolcast.files.errors import InputError
from poolcast.files.text import keyword
from poolcast.files.wording import ordinal

_AT_A_TIME = "time"
_DEADLINES = {
    "match": "At each match",
    "round": "At each round",
    "start": "At the start",
    _AT_A_TIME: "At a set time",
}
_KNOCKOUT_SCORES = {"90": "90 minutes", "120": "Extra time", "shoot_out": "Penalties too"}
_TIE_BREAKS = {
    "": "Sharing",
    "exact_scores": "Exact scores",
    "right_outcomes": "Right winners",
    "matchday_wins": "Matchday wins",
}
_AS_WRITTEN = "as written"
_USUAL_SHARES = ("50%", "30%", "20%")
_FEWEST_PRIZE_ROWS = 5


def _text_row(book: EditableRulebook, key: str, label: str, default: str) -> RuleRow:
    def write(values: Values) -> None:
        book.set(key, (values[key] or "").strip() or None)

    return RuleRow(key, label, text_of(book.get(key) or default), write, "text")


def _deadline_rows(book: EditableRulebook, contest: Contest) -> Iterator[RuleRow]:
    def write(values: Values) -> None:
        book.set("deadline", values["time" if values["deadline"] == _AT_A_TIME else "deadline"])

    def write_minutes(values: Values) -> None:
        book.set("minutes_before", number_of(values["minutes_before"]) or None)

    deadline = contest.rules.deadline
    if isinstance(deadline, datetime):
        phase = _AT_A_TIME
        time = str(book.get("deadline"))
    else:
        phase = deadline
        time = f"{contest.tournament.opening_day or ''} 12:00".strip()
    choices = options_of(_DEADLINES, phase, f"At the {phase}")
    yield RuleRow("deadline", "Picks close", phase, write, "choice", choices=choices)
    yield RuleRow("time", "At", time, write, "text", under="deadline", when=_AT_A_TIME)
    yield RuleRow(
        "minutes_before", "Minutes before kick-off", str(contest.rules.minutes_before), write_minutes
    )
    yield _text_row(book, "timezone", "Time zone", str(contest.clock.zone))


def _tie_break_row(book: EditableRulebook, contest: Contest) -> RuleRow:
    def write(values: Values) -> None:
        most = values["tie_breaks"]
        book.set("tie_breaks", inline([{"most": most}]) if most else None)

    written = contest.rules.tie_breaks
    value: str = (written[0].most or _AS_WRITTEN) if written else ""
    if written[1:] or value not in _TIE_BREAKS:
        value = _AS_WRITTEN
    labels = _TIE_BREAKS if book.questions("scores") else {"": _TIE_BREAKS[""]}
    choices = options_of(labels, value, "As written")
    return RuleRow("tie_breaks", "Ties go by", value, write, "choice", choices=choices)


def _prize_rows(book: EditableRulebook, contest: Contest) -> Iterator[RuleRow]:
    listed = book.get("prizes")
    written = [
        str(prize) for prize in (listed if isinstance(listed, list) else [listed]) if prize is not None
    ]
    places = range(max(_FEWEST_PRIZE_ROWS, len(written) + 1))

    def write(values: Values) -> None:
        prizes = []
        for place in places:
            if (typed := values[f"prize:{place}"]) is None:
                break
            if not typed.strip():
                raise InputError("Type an amount, such as €20 or 30%.")
            prizes.append(int(typed) if typed.isdecimal() else typed.strip())
        book.set("prizes", inline(prizes) if prizes else None)

    def write_eligible(values: Values) -> None:
        book.set("prizes_for", None if values["prizes_for"] is None else "paid")

    for place in places:
        yield RuleRow(
            f"prize:{place}",
            f"{ordinal(place + 1)} place",
            written[place] if place < len(written) else None,
            write,
            "amount",
            suggestion=_USUAL_SHARES[place] if place < len(_USUAL_SHARES) else "",
            under=f"prize:{place - 1}" if place else None,
        )
    if contest.match_questions:
        yield _side_prize_row(book, "round", "Best of each matchday")
        if contest.tournament.is_league:
            yield _side_prize_row(book, "month", "Best of each month")
    only_paid = "" if contest.rules.prizes_for == "paid" else None
    yield RuleRow("prizes_for", "Only for those who paid", only_paid, write_eligible, "tick", "")


def _side_prize_row(book: EditableRulebook, per: str, label: str) -> RuleRow:
    """Ticked and empty, it is a table without a prize."""
    name = f"prize:{per}"
    tables = book.get("side_tables") or []
    table = next((table for table in tables if keyword(value_at(table, "per") or "") == per), None)
    prizes = value_at(table, "prizes")
    first = prizes[0] if isinstance(prizes, list) else prizes

    def write(values: Values) -> None:
        typed = values[name]
        listed = book.get("side_tables") or inline([])
        if typed is None:
            listed.remove(table)
        elif table is None:
            listed.append(inline({"per": per, "prizes": typed} if typed else {"per": per}))
        elif isinstance(prizes, list) and typed:
            prizes[0] = typed
        else:
            put(table, ("prizes",), typed or None)
        book.set("side_tables", listed or None)

    return RuleRow(name, label, None if table is None else str(first or ""), write, "amount", "")


def pool_sections(book: EditableRulebook, contest: Contest) -> Iterator[RuleSection]:
    yield RuleSection("Deadline", list(_deadline_rows(book, contest)))
    if not book.questions("sweepstake"):  # Its prizes are among its own rows.
        yield RuleSection("Prizes, as money or shares", list(_prize_rows(book, contest)))
    rest = [_tie_break_row(book, contest), _text_row(book, "name", "Name", contest.rules.name)]
    if contest.tournament.rounds and contest.match_questions:
        rest.insert(0, top_level_choice(book, "knockout_score", "Knockouts after", _KNOCKOUT_SCORES))
    yield RuleSection("The rest", rest)
