"""One line of an entry: its title, its pick, its match and what happened."""

import re
from datetime import date

from poolcast.contest.contest import Contest
from poolcast.contest.keys import AdvanceKey, BracketKey, JokerKey, MatchKey, PodiumKey
from poolcast.contest.notation import Line
from poolcast.contest.questions.survivor.keys import SurvivorKey
from poolcast.contest.questions.sweepstake import DRAWN
from poolcast.formats.structure import TABLE_STAGE
from poolcast.strategy.picker import Picker
from poolcast.views.tournament import match_outcomes

EMPTY = "–"
JOKER = "★"


def pick_text(picker: Picker, line: Line, if_empty: str = "(your choice)") -> str:
    if line.form_field.key is DRAWN:
        return line.pick or "(not drawn yet)"
    if line.form_field.is_optional and line.form_field.is_open:
        return line.pick or "(not played)"
    is_decided = picker.late and isinstance(line.form_field.key, BracketKey)
    if line.form_field.is_open and not is_decided:
        return line.pick or if_empty
    return line.pick or ("(not known)" if picker.expectations.is_banked else "(missed)")


def line_title(line: Line) -> str:
    key = line.form_field.key
    is_table_match = isinstance(key, MatchKey) and key.match.stage == TABLE_STAGE
    if is_table_match or isinstance(key, SurvivorKey | JokerKey | PodiumKey):
        return line.title
    return ", ".join(dict.fromkeys((line.form_field.section, line.title)))


def fixture_of(contest: Contest, line: Line) -> int | None:
    """The real match that a row is about, if any."""
    return contest.fixture_of(line.form_field.key)


def day_of(contest: Contest, line: Line) -> date | None:
    fixture = fixture_of(contest, line)
    return None if fixture is None else contest.tournament.fixtures[fixture].date


def is_asked_yet(contest: Contest, line: Line) -> bool:
    """On an earlier day, a stored pick may be for a pairing that is not known yet."""
    key = line.form_field.key
    if not isinstance(key, MatchKey) or key.match.stage in contest.predicted:
        return True
    fixtures = contest.tournament.by_stage[key.match.stage]
    return key.match in contest.actual.fixture_of or all(map(contest.actual.pairing, fixtures))


def happened(contest: Contest, line: Line) -> str:
    """Extra time is told only if it changed the score."""
    return re.sub(r"\b(\d+-\d+), \1 aet", r"\1", contest.happened(line.form_field.key))


def about_and_pick(line: Line, about: str, pick: str) -> tuple[str, str]:
    """A joker's match goes under About, since under Pick it would squeeze the other rows' teams."""
    if isinstance(line.form_field.key, JokerKey) and line.pick:
        return f"Joker: {line.pick}", JOKER
    return about, pick


def outcomes_of(contest: Contest, line: Line) -> tuple[float, ...] | None:
    """The chances of 1, X and 2, for a row about a match that is still to be played."""
    fixture = fixture_of(contest, line)
    if (
        fixture is None
        or contest.tournament.fixtures[fixture].is_over
        or isinstance(line.form_field.key, AdvanceKey)
    ):
        return None
    return match_outcomes(contest.forecast, fixture)
