"""A table of dates, rounds and teams, as users download it or keep it, read as a tournament's matches."""

import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, time
from pathlib import Path
from typing import NamedTuple

from poolcast.files.errors import Faults, InputError
from poolcast.files.tables import Table, read_sheets
from poolcast.files.text import fold, squashed
from poolcast.files.values import Score, day_comes_first, find_time, parse_date, parse_score, parse_time
from poolcast.formats.spec import MAX_FIXTURES, MatchSpec
from poolcast.formats.structure import FINAL, STAGE_NAMES
from poolcast.teams.versus import two_sides

_HEADINGS = {
    "home": "Home Team, Home, Team 1, Team A, Heim, Heimmannschaft, Local, Casa, Domicile, Thuis",
    "away": "Away Team, Away, Team 2, Team B, Gast, Gastmannschaft, Visitante, Ospite, Trasferta, Extérieur, Uit, Fora",
    "match": "Match, Fixture, Game, Begegnung, Spiel, Partido, Partita, Wedstrijd, Jogo",
    "date": "Date, Datum, Fecha, Data, Day, Kick-off",
    "time": "Time, Kick-off, KO, Uhrzeit, Anstoß, Hora, Ora, Heure, Tijd",
    "round": "Round Number, Round, Matchday, Week, Gameweek, Wk, Stage, Spieltag, Jornada, Giornata, Journée, Ronde",
    "group": "Group, Gruppe, Grupo, Girone, Groupe, Groep",
    "ground": "Location, Stadium, Ground",
    "neutral": "Neutral",
    "result": "Result, Score, Ergebnis, Resultado, Risultato, Résultat, Uitslag",
    "home_goals": "Home Goals, Home Score, FTHG",
    "away_goals": "Away Goals, Away Score, FTAG",
}
# fixturedownload.com says the time zone only at the end of the file's name.
_ZONES = {
    "utc": "UTC",
    "gmtstandardtime": "Europe/London",
    "weuropestandardtime": "Europe/Berlin",
    "centraleuropestandardtime": "Europe/Berlin",
    "centraleuropeanstandardtime": "Europe/Berlin",
    "romancestandardtime": "Europe/Paris",
}
_HALF_TIME = re.compile(r"\s*\(\d+\s*[-:–]\s*\d+\)$")
_DAYS_THAT_TELL = 4
_STATUSES = {
    "postponed": "postponed",
    "p p": "postponed",
    "abandoned": "abandoned",
    "cancelled": "void",
    "void": "void",
}
_NOT_YET = ("", "v", "vs", "tbd", "tbc", "na", "n a")
# An empty cell is one too.
_UNKNOWN_TEAM = re.compile(
    r"|to be (announced|confirmed|decided)|tb[acd]|\d[a-z]{1,6}|[wl]\d+|\d+(st|nd|rd|th) (place|in|group).*"
    r"|(winners?|losers?|runners? up|sieger|verlierer|ganador|perdedor|vincente|vainqueur|winnaar|vencedor) .*"
    r"|.* (winners?|losers?|runners? up)"
)
_KNOCKOUT = re.compile(
    r"play ?offs?|round of \d+|last (16|32|64)|r(16|32|64)|(quarter|semi) ?finals?|qf|sf|third place|finals?"
    r"|knock ?outs?|\b(semis?|quarters|3rd place|endspiel|octavos|cuartos|ottavi|quarti|oitavas|quartas)\b"
)
_MATCHDAY_BEFORE_R16 = "r15"


class FixtureList(NamedTuple):
    matches: list[tuple[MatchSpec, int | None]]
    """Each with its line."""
    groups: dict[str, list[str]]
    """Empty where the list has one table."""
    teams: list[str]
    timezone: str | None
    """Of the kick-offs, where the file tells."""
    shares_grounds: bool
    """Whether several teams are listed first at one ground, as they are where nobody is at home."""
    has_knockouts: bool
    """With those whose teams are not known yet, which `matches` leaves out."""


def read_fixture_list(path: Path) -> FixtureList:
    table = _table(path)
    if len(table.rows) > MAX_FIXTURES:
        raise InputError(
            f"It is over the limit of {MAX_FIXTURES} matches.", "List one competition's season.", path
        )
    day_first = _day_comes_first(table)
    faults = Faults()
    matches: list[tuple[MatchSpec, int | None]] = []
    groups: dict[str, dict[str, None]] = defaultdict(dict)
    hosts: dict[str, set[str]] = defaultdict(set)
    has_offsets = False
    has_knockouts = False
    counts_rounds_with_r = _MATCHDAY_BEFORE_R16 in map(fold, table.column("round"))
    for line, row in table.records():
        with faults.at(path, line):
            if row["match"]:
                row["home"], row["away"] = two_sides(row["match"])
            is_matchday = counts_rounds_with_r and re.fullmatch(r"r\d+", fold(row["round"]))
            stage = None if is_matchday else _stage(row["round"])
            unknown = [_UNKNOWN_TEAM.fullmatch(fold(row[side])) for side in ("home", "away")]
            is_undecided = any(unknown) if stage else all(unknown) and bool(row["home"] and row["away"])
            has_knockouts |= bool(stage) or is_undecided
            if is_undecided or not (row["home"] or row["away"]):
                continue
            if not row["home"] or not row["away"]:
                raise InputError("A team is missing.", "Give both, or remove the row.")
            matches.append((_match(row, stage, day_first), line))
            has_offsets |= bool(_with_offset(row["date"]))
            if not stage:
                groups[row["group"].upper().removeprefix("GROUP ")] |= dict.fromkeys(
                    (row["home"], row["away"])
                )
                hosts[fold(row["ground"])].add(row["home"])
    faults.raise_any()
    if not groups:
        raise InputError("It lists no match of a league or a group.", "Add rows under the header.", path)
    if len(groups) > 1 and "" in groups:
        raise InputError("Some matches have a group and some have none.", "Fill in the Group column.", path)
    return FixtureList(
        matches,
        groups=_lettered(groups) if len(groups) > 1 else {},
        teams=list({team: None for members in groups.values() for team in members}),
        timezone="UTC" if has_offsets else zone_in_name(path),
        shares_grounds=any(len(teams) > 1 for ground, teams in hosts.items() if ground),
        has_knockouts=has_knockouts,
    )


def _day_comes_first(table: Table) -> bool | None:
    """Where no single date tells, the one reading that puts the list in order of play does."""
    dates = table.column("date")
    if (told := day_comes_first(dates)) is not None:
        return told
    if zone_in_name(table.path):
        return True
    in_order = [day_first for day_first in (True, False) if _runs_in_order(dates, day_first)]
    return in_order[0] if len(in_order) == 1 else None


def _runs_in_order(dates: Iterable[str], day_first: bool) -> bool:
    days = []
    for text in dates:
        with suppress(InputError):
            days.append(parse_date(text, day_first))
    return len(set(days)) >= _DAYS_THAT_TELL and sorted(days) in (days, days[::-1])


def zone_in_name(path: Path) -> str | None:
    return next((_ZONES[word] for word in fold(path.stem).split() if word in _ZONES), None)


def _table(path: Path) -> Table:
    """With the columns of `_HEADINGS`, under our own names."""
    for sheet in read_sheets(path):
        for header in sheet.possible_headers:
            names = [squashed(cell) for cell in header.cells]
            found: dict[str, str] = {}
            for column, headings in _HEADINGS.items():
                unused = (heading for heading in headings.split(", ") if heading not in found.values())
                if heading := next((heading for heading in unused if squashed(heading) in names), None):
                    found[column] = heading
            has_sides = {"home", "away"} <= found.keys()
            if has_sides:
                found.pop("match", None)
            if has_sides or {"match", "date"} <= found.keys():
                absent = [column for column in _HEADINGS if column not in found]
                if table := sheet.table(list(found.values()), [f"no {column}" for column in absent]):
                    return Table(path, [*found, *absent], table.rows)
    raise InputError(
        "This is not a fixture list: no header row names the teams.",
        "It needs the columns Home and Away (or Match and Date), and may have Date, Time, Round, Group and Result.",
        path,
        1,
    )


def _lettered(groups: dict[str, dict[str, None]]) -> dict[str, list[str]]:
    """Groups that are not named by one letter each get the letters in the order of their names."""
    names = sorted(groups, key=lambda name: (len(name), name))
    keeps_names = all(re.fullmatch("[A-Z]", name) for name in names)
    return {
        name if keeps_names else chr(ord("A") + number): list(groups[name])
        for number, name in enumerate(names)
    }


def _stage(title: str) -> str | None:
    """The knockout stage that a round's title names."""
    found = _KNOCKOUT.search(fold(title))
    return STAGE_NAMES.get(found[0], FINAL) if found else None


def _match(row: dict[str, str], stage: str | None, day_first: bool | None) -> MatchSpec:
    day, kick_off = _when(row["date"], row["time"], day_first)
    matchday = None if stage else re.search(r"\d+", row["round"])
    if matchday and not 1 <= int(matchday[0][:4]) <= 200:
        raise InputError(f"'{row['round']}' is not a round.", "Number the rounds from 1 to 200.")
    status = _STATUSES.get(fold(row["result"]))
    if not stage:
        row = row | {"result": _HALF_TIME.sub("", row["result"])}
    score = None if status else _score(row)
    if score and not day:
        raise InputError("A played match needs its date.", "Fill in the Date column.")
    return MatchSpec.model_construct(
        stage=stage,  # type: ignore[arg-type]
        round=int(matchday[0]) if matchday else None,
        teams=f"{row['home']} v {row['away']}",
        date=day,
        time=kick_off,
        venue="neutral" if fold(row["neutral"]) in ("true", "yes", "y", "1", "x") else None,
        status=status,  # type: ignore[arg-type]
        score=score,
    )


def _score(row: dict[str, str]) -> Score | None:
    if fold(row["result"]) not in _NOT_YET and not (row["home_goals"] and row["result"] in "HDA"):
        return parse_score(row["result"])
    if fold(row["home_goals"]) in _NOT_YET and fold(row["away_goals"]) in _NOT_YET:
        return None
    return parse_score(f"{row['home_goals']}-{row['away_goals']}")


def _with_offset(text: str) -> datetime | None:
    with suppress(ValueError):
        if (moment := datetime.fromisoformat(text)).tzinfo:
            return moment.astimezone(UTC)
    return None


def _when(day_text: str, time_text: str, day_first: bool | None) -> tuple[date | None, time | None]:
    if fold(day_text) in _NOT_YET:
        return None, None
    if moment := _with_offset(day_text):
        return moment.date(), moment.time()
    day = parse_date(day_text, day_first)
    if fold(time_text) not in _NOT_YET:
        found = find_time(time_text)
        return day, parse_time(time_text[found.start() :] if found else time_text)
    found = find_time(day_text)
    # One in another zone cannot be taken for the competition's.
    kick_off = parse_time(found[0]) if found and found.end() == len(day_text) else None
    # A spreadsheet gives a date without a time as midnight.
    return day, None if kick_off == time.min else kick_off
