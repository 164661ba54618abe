"""The club competitions whose results are read, and where openfootball keeps them."""

from datetime import date
from typing import NamedTuple

SEASON_STARTS_IN_MONTH = 7
# A league club that has been out of the data this long has spent a season in a lower division.
LAPSED_AFTER_DAYS = 330
LEAGUES_REPOSITORY = "football.json"
CUPS_REPOSITORY = "champions-league"


class ClubCompetition(NamedTuple):
    id: str
    title: str
    file: str
    """Its file in a season's folder."""
    country: str | None
    """A FIFA code; None for a European cup."""
    division: int
    time_zone: str
    """Of the kick-off times in its files."""
    api_code: str | None = None
    """Its code at football-data.org, where a free key gives access to it."""

    @property
    def repository(self) -> str:
        return LEAGUES_REPOSITORY if self.country else CUPS_REPOSITORY

    @property
    def entry_strength(self) -> float:
        """A first guess at a club that joins it from outside the data, against an average first-division club."""
        if not self.country:
            return -0.15 - 0.1 * self.division
        return -0.25 * self.division


_CENTRAL = "Europe/Berlin"
# Fitted states number the competitions in this order, so a new one means rebuilding them.
COMPETITIONS = {
    competition.id: competition
    for competition in (
        ClubCompetition("premier-league", "Premier League", "en.1.json", "ENG", 1, "Europe/London", "PL"),
        ClubCompetition("championship", "Championship", "en.2.json", "ENG", 2, "Europe/London", "ELC"),
        ClubCompetition("bundesliga", "Bundesliga", "de.1.json", "GER", 1, _CENTRAL, "BL1"),
        ClubCompetition("2-bundesliga", "2. Bundesliga", "de.2.json", "GER", 2, _CENTRAL),
        ClubCompetition("la-liga", "La Liga", "es.1.json", "ESP", 1, _CENTRAL, "PD"),
        ClubCompetition("segunda-division", "Segunda División", "es.2.json", "ESP", 2, _CENTRAL),
        ClubCompetition("serie-a", "Serie A", "it.1.json", "ITA", 1, _CENTRAL, "SA"),
        ClubCompetition("serie-b", "Serie B", "it.2.json", "ITA", 2, _CENTRAL),
        ClubCompetition("ligue-1", "Ligue 1", "fr.1.json", "FRA", 1, _CENTRAL, "FL1"),
        ClubCompetition("ligue-2", "Ligue 2", "fr.2.json", "FRA", 2, _CENTRAL),
        ClubCompetition("eredivisie", "Eredivisie", "nl.1.json", "NED", 1, _CENTRAL, "DED"),
        ClubCompetition("primeira-liga", "Primeira Liga", "pt.1.json", "POR", 1, "Europe/Lisbon", "PPL"),
        ClubCompetition("champions-league", "Champions League", "cl.txt", None, 1, _CENTRAL, "CL"),
        ClubCompetition("europa-league", "Europa League", "el.txt", None, 2, _CENTRAL),
        ClubCompetition("conference-league", "Conference League", "conf.txt", None, 3, _CENTRAL),
    )
}


def season_of(day: date) -> int:
    """The year in which the season that is running on a day began."""
    return day.year if day.month >= SEASON_STARTS_IN_MONTH else day.year - 1


def season_name(first_year: int) -> str:
    return f"{first_year}-{(first_year + 1) % 100:02}"
