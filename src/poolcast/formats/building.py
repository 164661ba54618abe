"""From the keys of a tournament file to a checked `Tournament`."""

from dataclasses import replace

from poolcast.files.errors import InputError
from poolcast.files.text import keyword
from poolcast.formats.bracket_reader import BracketReader
from poolcast.formats.changes import ruling_of, with_deduction, with_team_replaced
from poolcast.formats.match_reader import MatchReader
from poolcast.formats.source import TournamentSource
from poolcast.formats.structure import STAGE_TITLES, TABLE_STAGE, Answer, TableStage, Thirds, Tournament, Zone
from poolcast.formats.team_reader import LEAGUE, TeamReader
from poolcast.ratings.sources import RatingSource


def build_tournament(
    source: TournamentSource, name: str, ratings: RatingSource, any_names: bool = False
) -> Tournament:
    """`name` becomes its id. With `any_names`, teams that the ratings do not know are let in."""
    teams = TeamReader(source, ratings, any_names)
    teams.read()
    with source.checking("hosts"):
        source.set(hosts=list(map(teams.name, source.spec.hosts)))
    matches = MatchReader(teams)
    source.faults.raise_any()
    table_fixtures = matches.table_fixtures()
    bracket = BracketReader(source, teams.groups, teams.add, len(table_fixtures))
    bracket.read()
    with source.checking("thirds"):
        thirds = bracket.thirds()
    source.faults.raise_any()
    tables = [_table_stage(teams, len(table_fixtures), thirds)] if teams.groups else []
    spec = source.spec
    tournament = Tournament(
        id=name,
        name=" ".join(filter(None, (spec.name, spec.season))) if spec.name else name,
        teams=tuple(teams.teams),
        stages=(*tables, *bracket.stages),
        fixtures=(*table_fixtures, *bracket.fixtures),
        source=ratings,
        competition=spec.competition,
        starts=spec.starts,
        zone=matches.zone,
        takes_local_zone=source.takes_local_zone,
        omits_knockouts=source.omits_knockouts,
        assumed=tuple(spec.assumed),
        open_places=teams.open_places,
    )
    tournament = _with_decisions(tournament, source)
    source.faults.raise_any()
    return _with_answers(matches.with_knockouts(tournament), source)


def _table_stage(teams: TeamReader, fixtures: int, thirds: Thirds | None) -> TableStage:
    source = teams.source
    spec = source.spec
    title = STAGE_TITLES[TABLE_STAGE]
    if LEAGUE in teams.groups:
        title = "League phase" if spec.bracket else "League"
    zones = []
    for meaning, (first, last) in spec.places.items():
        with source.checking("places", meaning):
            if not 1 <= first <= last <= max(map(len, teams.groups.values())):
                raise InputError(f"The table has no places {first} to {last}.", "Count from 1 at the top.")
            zones.append(Zone(keyword(meaning), meaning, range(first - 1, last)))
    return TableStage(
        title,
        range(fixtures),
        teams.groups,
        tuple(spec.tie_breaks),
        spec.head_to_head_waits,
        thirds,
        tuple(zones),
        spec.tie_breaks_assumed or not source.gives("tie_breaks"),
        tuple(spec.play_offs),
    )


def _with_decisions(tournament: Tournament, source: TournamentSource) -> Tournament:
    """With what officials decided: replacements, deductions and rulings."""
    spec = source.spec
    for old, new in spec.replaced.items():
        with source.checking("replaced", old):
            tournament = with_team_replaced(tournament, old, new)
    for place, deduction in enumerate(spec.deductions):
        with source.checking("deductions", place):
            team = tournament.number_of[tournament.roster.team(deduction.team)]
            tournament = with_deduction(tournament, team, deduction.points, deduction.date)
    rulings = []
    for place, ruling in enumerate(spec.rulings):
        with source.checking("rulings", place):
            rulings.append(ruling_of(tournament, ruling.order, ruling.date))
    return replace(tournament, rulings=tuple(rulings))


def _with_answers(tournament: Tournament, source: TournamentSource) -> Tournament:
    last_day = max(tournament.match_days, default=None)
    answers = {
        question: Answer(tuple(answer.right), answer.date or last_day, tuple(answer.spellings))
        for question, answer in source.spec.answers.items()
    }
    return replace(tournament, answers=answers)
