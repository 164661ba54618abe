"""What a user could type a result or an answer for, the most likely first."""

from datetime import date
from typing import NamedTuple

from poolcast.formats.structure import STAGE_CODES, STAGE_TITLES
from poolcast.store.records import RULING, SPELLING
from poolcast.store.snapshot import Snapshot


class Recordable(NamedTuple):
    """`what` names it for `recording.record`, and `value` is what stands there now."""

    title: str
    detail: str
    what: str
    hint: str
    value: str = ""


def recordables(snapshot: Snapshot) -> list[Recordable]:
    actual = snapshot.contest.actual
    tournament = actual.tournament

    def of_match(index: int) -> Recordable:
        match, title = tournament.fixtures[index], actual.title(index)
        result, hint = str(match.result or ""), f"{actual.names(index)[0]}'s goals first, like 2-1."
        if not match.group:
            hint += " If level after 90 minutes: " + "1-1 2-1 aet, or " * match.extra_time + "1-1 4-3 pens."
        stage = f"Group {match.group}" if match.group else STAGE_TITLES[match.stage]
        detail = "  ".join(str(own) for own in (stage, match.date, result) if own)
        return Recordable(title, detail, f"{STAGE_CODES.get(match.stage, 'group')}:{title}", hint, result)

    rulings = [
        Recordable(
            f"Ruling: {names}",
            "level on every count",
            RULING,
            "In the official order, the best first.",
            names,
        )
        for names in (", ".join(tournament.teams[team] for team in tie) for tie in actual.open_ties)
    ]
    answers = []
    for question in snapshot.contest.answers:
        right = "; ".join(map(question.codec.text, question.right))
        hint = f"Type {', '.join(question.terms.options) or question.codec.hint}. Put ; between several right answers."
        answers.append(Recordable(question.title, right or "not settled", question.terms.id, hint, right))
        if question.kind == "player" and right:
            hint = f"Another spelling of {right} that should count."
            answers.append(
                Recordable(f"{question.title}: accept a spelling", "", SPELLING + question.terms.id, hint)
            )
    played = sorted(actual.played, key=lambda index: tournament.fixtures[index].date or date.min)[::-1]
    return [*rulings, *map(of_match, actual.coming), *answers, *map(of_match, played)]
