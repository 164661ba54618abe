"""Team and player names as people type them."""

from poolcast.teams.names import identity, short_code, world_teams
from poolcast.teams.players import same_player
from poolcast.teams.roster import Roster, UnknownTeamError

__all__ = ["Roster", "UnknownTeamError", "identity", "same_player", "short_code", "world_teams"]
