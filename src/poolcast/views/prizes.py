"""What to say of the prizes: who is paid, what they wait for, and which of them the chances count."""

from shlex import quote

from poolcast.field.expectations import Expectations
from poolcast.field.matter import Matter
from poolcast.field.pot import prize_text
from poolcast.field.side_prizes import leaves_out_side_prizes, paying_tables
from poolcast.field.standings import Standings
from poolcast.files.wording import cut_short

_MATTERS_TOLD = 6
HIDDEN_ROUNDS = "Round winners and prizes cannot be worked out: that takes the picks behind everyone's total."


def mend_text(matter: Matter, pool: str) -> str:
    command, *words = matter.command
    return f"{matter.mend}: poolcast {' '.join(map(quote, [command, pool, *words]))}"


def matter_notes(standings: Standings, pool: str = "") -> list[str]:
    """With the name of a `pool`, also the commands. What goes round to everyone has none."""
    notes = (
        ["The prizes that have been won so far wait:"] if standings.awaited and not standings.matters else []
    )
    for matter in standings.awaited[:_MATTERS_TOLD]:
        notes += [matter.sentence, f"  {mend_text(matter, pool)}"] if pool else [matter.sentence]
    told = len(notes)
    rest = [matter.sentence for matter in standings.awaited[_MATTERS_TOLD:]]
    return cut_short([*notes, *rest], told, "The prizes wait for {:,} more such matters.")


def prize_notes(standings: Standings) -> list[str]:
    rules, pot = standings.contest.rules, standings.field.pot
    notes = []
    if (prizes := standings.prizes()) and (rules.prizes != [1] or rules.prize_unit != "{}"):
        paid = (f"{name} {prize_text(rules, amount, pot)}" for name, amount in prizes)
        notes.append(f"Prizes: {', '.join(paid)}.")
    elif standings.is_provisional:
        notes.append("The table is provisional, so no prize is due yet.")
    if standings.has_chances and leaves_out_side_prizes(standings.expectations):
        notes.append("Chances are of the overall prizes only.")
    return [*notes, *hidden_round_notes(standings)]


def hidden_round_notes(standings: Standings) -> list[str]:
    has_side_prizes = any(terms.prizes for terms in standings.contest.rules.side_tables)
    return [HIDDEN_ROUNDS] if has_side_prizes and not standings.expectations.knows_every_pick else []


def has_several_prizes(expectations: Expectations) -> bool:
    """Whether the chance of a prize says more than the chance to win."""
    return len(expectations.field.contest.rules.prizes) > 1 or bool(paying_tables(expectations))


def prize_noun(expectations: Expectations) -> str:
    return "overall prize" if leaves_out_side_prizes(expectations) else "prize"


def a_prize(expectations: Expectations) -> str:
    return "an overall prize" if leaves_out_side_prizes(expectations) else "a prize"
