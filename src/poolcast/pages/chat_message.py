"""A report in a few lines, to paste in a group chat."""

from collections.abc import Iterator
from datetime import timedelta
from itertools import groupby

from poolcast.field.side_standings import SideStanding
from poolcast.files.wording import counted, in_words
from poolcast.pages.report import Report
from poolcast.views.grid import chance_text, points_figure

_PLACES_TOLD = 5
_STILL_NEWS = timedelta(days=6)


def chat_message(report: Report) -> str:
    lines = [f"{report.title}: {report.heading}"]
    if report.outlook:
        table = _in_and_out(report) if report.standings.fates else _top_of_the_table(report)
        lines += [*table, *_news(report), *report.notes]
    else:
        names = [report.standings.names[person] for person in report.order]
        lines.append(f"{counted(len(names), 'entry', 'entries')} so far: {', '.join(names)}.")
    return "\n".join(filter(None, [*lines, report.next_deadline])) + "\n"


def _top_of_the_table(report: Report) -> Iterator[str]:
    """Those who share a place share a line, so a tie is never cut."""
    standings, chances = report.standings, report.win_chances
    for rank, level in groupby(report.order, standings.places.__getitem__):
        if not rank or rank > _PLACES_TOLD:
            return
        people = list(level)
        points = points_figure(standings.points[people[0]])
        if len(people) > 1:
            yield f"{rank}. {in_words([standings.names[person] for person in people])} {points} each"
        else:
            chance = f" ({chance_text(chances[people[0]])} to win)" if chances else ""
            yield f"{rank}. {standings.names[people[0]]} {points}{chance}"


def _in_and_out(report: Report) -> Iterator[str]:
    standings = report.standings
    by_fate: dict[str, list[str]] = {}
    for person in report.order:
        by_fate.setdefault(standings.fates[person], []).append(standings.names[person])
    return (f"{fate}: {in_words(names)}" for fate, names in by_fate.items())


def _news(report: Report) -> Iterator[str]:
    standings = report.standings
    if report.winners:
        yield f"{in_words(report.winners)} {'wins' if len(report.winners) == 1 else 'share the win'}."
    if report.prizes:
        yield f"Prizes: {', '.join(f'{name} {prize}' for name, prize in report.prizes)}"
    for direction, sign in (("Up", 1), ("Down", -1)):
        if (places := (sign * standings.movement).max()) > 0:
            movers = [
                standings.names[person]
                for person in report.order
                if sign * standings.movement[person] == places
            ]
            yield f"{direction} {counted(int(places), 'place')}: {in_words(movers)}."
    for latest in _fresh_rounds(report)[-1:]:
        best = latest.points[latest.ranks == 1][0]
        yield f"Best of {latest.table.title}: {in_words(latest.winners)}, with {points_figure(best)}."
    if len(by_luck := report.luckiest_first) > 1:
        yield f"Luckiest: {standings.names[by_luck[0]]}. Unluckiest: {standings.names[by_luck[-1]]}."


def _fresh_rounds(report: Report) -> list[SideStanding]:
    tournament = report.standings.contest.tournament
    lately = {day for day in tournament.match_days if tournament.match_days[-1] - day < _STILL_NEWS}
    return [
        standing
        for standing in report.rounds_won
        if any(tournament.fixtures[index].date in lately for index in standing.table.fixtures or ())
    ]
