"""Odds as they are copied from a bookmaker or a site of results: under other headings, or under none."""

from dataclasses import replace

from poolcast.files.tables import Row, Sheet
from poolcast.formats.structure import Tournament

_MATCH_HEADINGS = {
    "home": ("home team", "team 1", "home"),
    "away": ("away team", "team 2", "away"),
    "odds_home": ("odds home", "home odds", "1", "home win", "AvgH", "B365H", "home"),
    "odds_draw": ("odds draw", "draw odds", "X", "draw", "AvgD", "B365D"),
    "odds_away": ("odds away", "away odds", "2", "away win", "AvgA", "B365A", "away"),
}
_TITLE_HEADINGS = {
    "team": ("team", "country", "nation", "club", "selection", "name"),
    "odds": ("odds", "price", "best odds", "decimal odds", "title odds", "outright", "to win"),
}


def under_our_headings(sheet: Sheet, tournament: Tournament) -> Sheet:
    return sheet.renamed(_MATCH_HEADINGS) or sheet.renamed(_TITLE_HEADINGS) or _bare_list(sheet, tournament)


def _bare_list(sheet: Sheet, tournament: Tournament) -> Sheet:
    """Each team with its price: in the next cell, as the last word of its line, or on the next line.

    Titles may stand above it. A sheet of any other shape is left as it is.
    """
    is_team = tournament.roster.find
    listed: list[Row] = []
    rows = iter(sheet.rows)
    for line, written in rows:
        cells = list(filter(None, written))
        is_one_cell = len(cells) == 1
        if is_one_cell and is_team(cells[0]):
            cells += filter(None, next(rows, Row(line, [])).cells)
        elif is_one_cell:
            cells = cells[0].rsplit(" ", 1)
        if len(cells) == 2 and (listed or is_team(cells[0])):
            listed.append(Row(line, cells))
        elif listed or not is_one_cell:
            return sheet
    return replace(sheet, rows=[Row(0, ["team", "odds"]), *listed])
