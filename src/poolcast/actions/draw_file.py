"""A tournament file into which a user types a draw."""

import re

from poolcast.files.documents import yaml_text
from poolcast.files.errors import InputError
from poolcast.files.text import tidy
from poolcast.formats.loading import find_tournament, is_fixture_list
from poolcast.formats.source import TournamentSource


def awaits_draw(tournament: str) -> bool:
    path = find_tournament(tournament)
    return not is_fixture_list(path) and TournamentSource.read(path).awaits_draw


def draw_lines(tournament: str) -> str:
    """The lines that a user fills in with a draw."""
    spec = TournamentSource.read(find_tournament(tournament)).spec
    return "".join(f"{group}: {', '.join(teams or ())}\n" for group, teams in spec.groups.items())


def draw_file_text(tournament: str, lines: str | None = None) -> str:
    """A tournament file that builds on a bundled one, with its groups as `A: team, team, …`."""
    source = TournamentSource.read(find_tournament(tournament))
    if not source.spec.groups:
        raise InputError(f"{tournament} has no groups to draw.")
    groups: dict[str, str] = {}
    for line in filter(None, map(tidy, (draw_lines(tournament) if lines is None else lines).splitlines())):
        if not (found := re.fullmatch(r"(?:group\s+)?([a-z])\s*[:.)-]\s*(.*)", line, re.IGNORECASE)):
            raise InputError(f"'{line}' is not a group.", "Write it like A: Brazil, Norway, Japan, Nigeria.")
        teams = [team.strip() for team in re.split("[,;]", found[2]) if team.strip()]
        if (group := found[1].upper()) in groups:
            raise InputError(f"Group {group} is listed twice.", "Give each group one line.")
        groups[group] = f"  {group}: {yaml_text(teams).strip() if teams else ''}\n"
    assumed = "".join(f"# Assumed: {sentence}\n" for sentence in source.spec.assumed)
    hint = "# Type each group's teams after its letter, with commas between."
    return f"{assumed}format: {source.path.stem}\n{hint}\ngroups:\n{''.join(groups.values())}"
