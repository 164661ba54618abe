"""Names in points.csv and people.csv that nothing else bears out. A slip there would make a new contestant."""

from collections.abc import Iterable

from poolcast.field.spelling import Spelling
from poolcast.files.errors import InputError, suggest
from poolcast.store.points import TOTAL
from poolcast.store.pool_files import PoolFiles
from poolcast.store.spec import PEOPLE, POINTS


def refuse_strangers(files: PoolFiles, players: Iterable[str]) -> None:
    """`players` have picks, or are the user. Poolcast lists in people.csv everyone else whom it lets in."""
    if not files.folder:
        return
    totals = files.totals
    ranked = {total.contestant.casefold(): total.contestant for total in totals}
    listed = {person.name.casefold(): person for person in files.people}
    sure = {name.casefold() for name in players} | (ranked.keys() & listed.keys())
    sure |= {who for who, one in listed.items() if one.joined or one.address or one.formerly}
    everyone = ranked | {name.casefold(): name for name in (*players, *(one.name for one in files.people))}
    for dated in files.points:
        if dated.kind != TOTAL and dated.contestant.casefold() not in everyone:
            cause = f"Nobody in the pool is called '{dated.contestant}', so their adjustment has no effect."
            raise InputError(cause, suggest(dated.contestant, everyone.values()), files.folder.path / POINTS)
    if everyone.keys() <= sure:
        return
    leaderboards: dict[object, set[str]] = {}
    for total in totals:
        leaderboards.setdefault(total.day, set()).add(total.contestant.casefold())
    spellings = {who: Spelling.of(name) for who, name in everyone.items()}
    # The latest row is the likeliest slip.
    for who in reversed([who for who in everyone if who not in sure]):
        # Two names on one leaderboard are two people.
        others = everyone.keys() - {who}.union(*(names for names in leaderboards.values() if who in names))
        if near := sorted(other for other in others if spellings[who].is_near(spellings[other])):
            name = everyone[who]
            raise InputError(
                f"Is '{name}' the same person as '{everyone[near[0]]}'?",
                "If so, correct the name. If not, take the row out, add them with 'poolcast add', and put it back.",
                files.folder.path / (POINTS if who in ranked else PEOPLE),
            )
