"""Picks against what happened: hits, near misses and misses."""

from collections.abc import Sequence
from datetime import date
from operator import itemgetter

from poolcast.contest.contest import Contest, PickBet
from poolcast.contest.keys import ChancesKey
from poolcast.contest.picks import Entry
from poolcast.field.standings import Earned, Standings
from poolcast.views.grid import MARK_SIGNS, Column, Grid, Mark, MarkedPoints
from poolcast.views.lines import about_and_pick, day_of, fixture_of, happened, is_asked_yet, line_title
from poolcast.views.pick_by_pick import explanation_notes, points_beside_picks
from poolcast.views.times import day_text
from poolcast.views.tournament import result_text

POINTS = Column("points", "Points", "marked")
LEGEND = f"{MARK_SIGNS['hit']} right   {MARK_SIGNS['near']} partly right   {MARK_SIGNS['miss']} wrong"


def marked_points(standings: Standings, entry: Entry, pick: Earned) -> MarkedPoints:
    contest, line = standings.contest, pick.line
    pick_bets = contest.pick_bets_of(line.form_field.key, entry, standings.board.scored.crowd, line.item)
    can_earn = not pick_bets or any(pick_bet.bet.can_pay for pick_bet in pick_bets)
    return MarkedPoints(
        pick.points if can_earn else None, _mark(contest, pick, pick_bets) if pick.settled else "open"
    )


def _mark(contest: Contest, pick: Earned, pick_bets: Sequence[PickBet]) -> Mark:
    if not pick_bets:
        return "unpaid"
    bet = pick_bets[0].bet
    value, pays = bet.fact.now(contest.actual), bet.pays.points
    if value == bet.hit:
        is_paid_with_others = not bet.can_pay and any(pick_bet.bet.can_pay for pick_bet in pick_bets)
        return "near" if is_paid_with_others and not pick.points else "hit"
    # Chances earn something whatever happens, and penalty points are no success.
    if isinstance(pick.line.form_field.key, ChancesKey) or contest.rules.lowest_wins:
        return "miss"
    if pays[value] == pays.max() > 0:
        return "hit"
    return "near" if pick.points > 0 else "miss"


def marks_text(marked: Sequence[MarkedPoints]) -> str:
    return "".join(MARK_SIGNS[pick.mark] for pick in marked)


def latest_first_grid(standings: Standings, entry: Entry) -> Grid:
    """Pick by pick: the matches played, from the latest back; then what else is settled; then what is open."""
    contest, earned = standings.contest, standings.earned(entry)

    def row(section: str, pick: Earned) -> tuple[object, ...]:
        line = pick.line
        about = line.title if day_of(contest, line) else line_title(line)
        points = marked_points(standings, entry, pick) if pick.settled or pick.points else None
        picked = f"{line.pick} by default" if line.form_field.key in entry.defaults else line.pick
        return section, *about_and_pick(line, about, picked), happened(contest, line), points

    asked = [pick for pick in earned if is_asked_yet(contest, pick.line)]
    by_day = [(day_of(contest, pick.line), pick) for pick in asked if pick.settled]
    played = sorted(((day, pick) for day, pick in by_day if day), key=itemgetter(0))
    number = standings.names.index(entry.name)
    rows = [
        *(row(day_text(day), pick) for day, pick in reversed(played)),
        *(row("Settled", pick) for day, pick in by_day if not day),
        *(
            ("Besides", other.title, "", other.reason, MarkedPoints(other.points, "unpaid"))
            for other in points_beside_picks(standings, number)
        ),
        *(row("Still open", pick) for pick in asked if not pick.settled),
    ]
    columns = [
        Column("section", "Section", "section"),
        Column("about", "About"),
        Column("pick", "Pick"),
        Column("happened", "Result"),
        POINTS,
    ]
    return Grid(f"{entry.name}, pick by pick", columns, rows, explanation_notes(standings, number))


def _latest_match(contest: Contest) -> int | None:
    fixtures = contest.tournament.fixtures

    def when(index: int) -> tuple[date, float, int]:
        fixture = fixtures[index]
        return fixture.date or date.min, fixture.kick_off.timestamp() if fixture.kick_off else 0, index

    return max(contest.actual.played, key=when, default=None)


def latest_match_sentence(standings: Standings) -> str | None:
    """The latest result, and what the user got from it."""
    contest = standings.contest
    if (latest := _latest_match(contest)) is None:
        return None
    sentence = f"Latest: {contest.actual.title(latest)} {result_text(contest.tournament.fixtures[latest])}."
    if standings.me is not None:
        mine = standings.entries[standings.me]
        for pick in standings.earned(mine):
            if fixture_of(contest, pick.line) == latest:
                return f"{sentence} You said {pick.line.pick}: {POINTS.show(marked_points(standings, mine, pick))}"
    return sentence
