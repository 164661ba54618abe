import pytest

from poolcast.files.errors import InputError
from poolcast.ratings.clubs.archive import seasons_in
from poolcast.ratings.sources import CLUBS, MEN, OWN_RESULTS, WOMEN, source_for
from poolcast.teams import Roster, UnknownTeamError
from poolcast.teams.clubs import all_clubs, country_of, usual_name


def league(country):
    return Roster([club.name for club in all_clubs().values() if club.country == country])


@pytest.mark.parametrize(
    ("typed", "club"),
    [
        ("Man Utd", "Manchester United"),
        ("spurs", "Tottenham Hotspur"),
        ("Gladbach", "Borussia Mönchengladbach"),
        ("Moenchengladbach", "Borussia Mönchengladbach"),
        ("Barca", "Barcelona"),
        ("FC Barcelona B", "Barcelona B"),
        ("FC Internazionale Milano", "Inter"),
        ("Racing Club de Lens", "Lens"),
        ("Paris FC", "Paris FC"),
        ("Sevilla Atlético", "Sevilla Atlético"),
        ("Nott'm Forest", "Nottingham Forest"),
        ("Brighton and Hove Albion F.C.", "Brighton & Hove Albion"),
    ],
)
def test_a_club_is_known_by_its_nicknames_and_spellings(typed, club):
    assert CLUBS.team(typed) == club


def test_every_listed_name_leads_to_its_club():
    for club in all_clubs().values():
        assert usual_name(club.name) == club.name
        roster = Roster([club.name])
        assert {roster.find(name) for name in (club.code, *club.other_names)} == {club.name}


def test_kicktipps_codes_are_read_in_a_german_league():
    codes = "FCB VFB BVB B04 RBL SGE SCF TSG M05 BMG FCU FCA SVW WOB KOE BOC HDH STP KIE D98 HSV S04 SCP ELV"
    assert len(set(map(league("GER").team, codes.split()))) == 24
    assert league("GER").pair("FCB - VFB") == ("Bayern Munich", "Stuttgart")


@pytest.mark.parametrize(
    ("typed", "candidates"),
    [
        ("Manchester", ("Manchester City", "Manchester United")),
        ("Paris", ("Paris FC", "Paris Saint-Germain")),
        ("FCB", ("Barcelona", "Bayern Munich")),
    ],
)
def test_a_name_that_fits_two_clubs_is_asked_about(typed, candidates):
    with pytest.raises(UnknownTeamError, match="could be") as raised:
        CLUBS.team(typed)
    assert raised.value.candidates == candidates


@pytest.mark.parametrize("typed", ["04", "1860", "Arsenal 2-1", "Arsenal 2", "Team 12", "FC", ""])
def test_nothing_is_guessed(typed):
    assert Roster(["Arsenal", "Schalke 04", "1860 Munich", "Team 10"]).find(typed) is None


def test_a_list_of_teams_tells_its_source():
    assert source_for(["Spain", "Japan", "Basque Country"]) == MEN
    assert source_for(["Spain", "Japan"], women=True) == WOMEN
    assert source_for(["Man Utd", "Spurs", "Newtown"]) == CLUBS
    assert source_for(["Rangers", "Wolves", "Red Lion", "Dog and Duck"]) == OWN_RESULTS
    assert source_for(["Arsenal", "Chelsea"], women=True) == OWN_RESULTS
    with pytest.raises(InputError, match="not a team"):
        CLUBS.team("Armenia")


def test_every_club_that_openfootball_lists_is_known(shared):
    archive = shared / "data/clubs"
    for season in seasons_in(archive):
        matches = season.read(archive).matches
        clubs = {club for match in matches for club in (match.home, match.away)}
        assert all(map(country_of, clubs)), season
        if season.competition.country:
            assert len(clubs) in (18, 19, 20, 22, 24), season
