"""Many draws of the pool: how its people see the teams, and the picks of theirs that go in whole entries."""

from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from poolcast.arrays import Floats, Ints
from poolcast.contest.contest import Contest
from poolcast.contest.keys import CHAMPION, BracketKey
from poolcast.contest.picks import Crowd, Entry, FormField, Picks
from poolcast.field.drawn_entries import EntryDrawer
from poolcast.field.field import Field
from poolcast.field.people import CommonKnowledge, PoolPeople
from poolcast.field.skill import Skills
from poolcast.field.unknowns import Unknowns
from poolcast.forecast.progress import Progress, silently
from poolcast.forecast.settings import DEFAULT_RUNS

_MOST_POOLS, _FEWEST_POOLS = 128, 4
_PICKS_A_WORLD, _FEWEST_WORLDS_COUNTED = 2.5, 4096
_ENTRIES_FOR_A_SCORER = 8  # Setting up a pool's scorer takes as long as drawing so many entries.
_BETS_A_PICK = 3
_IMPOSSIBLE = -1e9


@dataclass(frozen=True, eq=False)
class DrawnPool:
    view: Floats
    """[team]: what its people add to each reputation."""
    entries: list[Entry]
    """By contestant, only the picks that were drawn."""
    skill_levels: Ints | None = None
    """[contestant]: those that the entries were drawn with, if any were."""

    @property
    def has_picks(self) -> bool:
        return any(entry.picks for entry in self.entries)


def draw_pools(
    unknowns: Unknowns,
    common: CommonKnowledge,
    skills: Skills,
    rng: np.random.Generator,
    progress: Progress = silently,
    most: int = _MOST_POOLS,
) -> list[DrawnPool]:
    """A power of two of them, in pairs with opposite views, which cancels noise."""
    field, count = unknowns.field, _affordable_pools(unknowns, most)
    halves = rng.normal(0, common.view_spread, (count // 2, len(field.contest.tournament.teams)))
    views = [sign * view for view in halves for sign in (1, -1)]
    drawing = [number for number, form_fields in enumerate(unknowns.fields) if form_fields]
    nothing = [Entry(person.name, {}) for person in field.contestants]
    if not drawing:
        return [DrawnPool(view, nothing) for view in views]
    drawer = EntryDrawer(common)
    wanted = list(
        {form_field.key: form_field for form_fields in unknowns.fields for form_field in form_fields}.values()
    )
    known = [field.contestants[number].entry.picks for number in drawing]
    real_picks = [person.entry.picks for person in field.known]
    pools: list[DrawnPool] = []
    for view, favourite, skill_levels in zip(
        views,
        favourites(field, common, count, rng),
        skills.draw(count, rng),
        strict=True,
    ):
        progress("Imagining rivals", len(pools) / count)
        people = PoolPeople(common, view, skill_levels[drawing], rng, real_picks)
        drawn = drawer.draw(people, known, wanted, title_logits(field, common, favourite, view))
        entries = list(nothing)
        for number, picks, whole in zip(drawing, known, drawn, strict=True):
            entries[number] = Entry(
                nothing[number].name, _asked_for(unknowns.fields[number], picks, whole, field)
            )
        pools.append(DrawnPool(view, entries, skill_levels))
    return pools


def _asked_for(wanted: list[FormField], known: Picks, whole: Picks, field: Field) -> Picks:
    picks = {form_field.key: whole[form_field.key] for form_field in wanted if form_field.key in whole}
    if field.contest.predicted and any(isinstance(key, BracketKey) for key in picks):
        # The matches of a bracket are not on the form until it is filled in.
        beyond = (key for key in whole if key not in picks and key not in known)
        picks |= {key: whole[key] for key in beyond if field.contest.is_predicted(key)}
    return picks


def _size_of(contest: Contest, form_field: FormField) -> int:
    """In picks. A team that is held earns in many ways, and takes as long to score as several."""
    items = form_field.count or 1
    if not form_field.options:
        return items
    entry = Entry("", {form_field.key: form_field.holding(form_field.options[0])}, seats={})
    return items * max(len(contest.pick_bets(entry, Crowd((), 0))) // _BETS_A_PICK, 1)


def _affordable_pools(unknowns: Unknowns, most: int) -> int:
    size_of = cache(partial(_size_of, unknowns.contest))
    sizes = [sum(map(size_of, form_fields)) for form_fields in unknowns.fields]
    if any(sizes) and unknowns.contest.reads_crowd:
        # The known picks then pay differently in each pool.
        sizes += [len(person.entry.picks) for person in unknowns.field.known]
    picks_a_pool = sum(sizes) + _ENTRIES_FOR_A_SCORER * max(sizes) + 1
    worlds = np.clip(unknowns.contest.forecast.settings.runs, _FEWEST_WORLDS_COUNTED, DEFAULT_RUNS)
    affordable = _PICKS_A_WORLD * worlds / picks_a_pool
    return power_of_two(np.clip(min(affordable, most), _FEWEST_POOLS, _MOST_POOLS))


def power_of_two(most: float) -> int:
    return 1 << int(np.log2(most))


def favourites(field: Field, common: CommonKnowledge, count: int, rng: np.random.Generator) -> list[int]:
    """The teams that so many pools herd on, spread as evenly as their chances allow."""
    if field.local_team is not None:
        return [field.local_team] * count
    champions = [person.entry.picks[CHAMPION] for person in field.known if CHAMPION in person.entry.picks]
    logits = common.habits.champion_slope * common.reputations.of_teams
    if field.me is not None and CHAMPION in field.my_picks:
        champions.remove(field.my_picks[CHAMPION])
    # The champions that we know of are evidence of which team it is.
    reputations, no_view = common.reputations.of_teams, np.zeros(len(logits))
    if_own_team = (common.habits.title_logits(reputations, no_view, team) for team in range(len(logits)))
    evidence = np.array([_log_likelihood(herded, champions) for herded in if_own_team])
    edges = np.exp(logits + evidence - (logits + evidence).max()).cumsum()
    spread = np.searchsorted(edges, (np.arange(count) + rng.random()) / count * edges[-1])
    return list(rng.permutation(spread).tolist())


def _log_likelihood(logits: Floats, chosen: list[int]) -> float:
    return float(logits[chosen].sum() - len(chosen) * np.logaddexp.reduce(logits))


def title_logits(field: Field, common: CommonKnowledge, favourite: int, view: Floats) -> Floats:
    """[team]: how a pool that herds on `favourite` chooses its champions."""
    contest = field.contest
    logits = common.habits.title_logits(common.reputations.of_teams, view, favourite)
    if field.local_share is not None and field.local_team is not None:
        share = np.clip(field.local_share, 1e-6, 1 - 1e-6)
        logits[favourite] = np.logaddexp.reduce(np.delete(logits, favourite)) + np.log(share / (1 - share))
    bracket = contest.bracket
    if bracket and bracket.follows_results and contest.tournament.groups:
        is_entrant = np.isin(
            np.arange(len(logits)), list(contest.actual.possible.alive_for[bracket.rounds[0]])
        )
        logits = np.where(is_entrant, logits, _IMPOSSIBLE)
    return logits


def joined(known: Entry, drawn: Entry) -> Entry:
    if not drawn.picks:
        return known
    return Entry(known.name, drawn.picks | known.picks) if known.picks else drawn
