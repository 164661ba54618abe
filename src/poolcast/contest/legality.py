"""The ways in which an entry's tables, rounds and podium can contradict each other."""

from collections.abc import Iterator, Sequence

from poolcast.contest.entry_bracket import EntryBracket
from poolcast.contest.entry_tables import EntryTables, OwnTables
from poolcast.contest.keys import (
    CHAMPION,
    FINALISTS,
    PODIUM_KEYS,
    RUNNER_UP,
    SEMI_FINALISTS,
    THIRD_PLACE_MATCH,
    Key,
    ReachKey,
)
from poolcast.contest.picks import Picks
from poolcast.files.wording import in_words
from poolcast.formats.structure import SEMI_FINAL, STAGE_TITLES
from poolcast.formats.tables import UNKNOWN


class Legality:
    """A missing pick breaks nothing."""

    def __init__(self, tables: EntryTables, bracket: EntryBracket | None) -> None:
        self.tables = tables
        self.bracket = bracket
        self.tournament = tables.tournament

    def breaches(self, picks: Picks, by_scores: OwnTables) -> Iterator[str]:
        yield from self._group_breaches(picks, by_scores)
        podium = [picks[key] for key in PODIUM_KEYS if key in picks]
        if len(set(podium)) < len(podium):
            yield "A team is on the podium twice."
        if self.bracket:
            yield from self._start_breaches(self.bracket, picks, by_scores)
            yield from self._round_breaches(self.bracket, picks)

    def _names(self, teams: Sequence[int]) -> str:
        return in_words(self.tournament.teams[team] for team in teams)

    def _outside(self, teams: Sequence[int], role: str, picks: Picks, stage: str) -> Iterator[str]:
        for team in teams:
            if team not in picks[ReachKey(stage)]:
                yield f"{self._names([team])} is {role} but not in the {STAGE_TITLES[stage].lower()}."

    def _group_breaches(self, picks: Picks, by_scores: OwnTables) -> Iterator[str]:
        order = self.tables.order_of(picks)
        for group, members in self.tournament.groups.items():
            table = f"group {group}" if len(self.tournament.groups) > 1 else "the table"
            listed = [order[row] for row in members if order[row] != UNKNOWN]
            for team in dict.fromkeys(listed):
                if team not in members:
                    yield f"{self._names([team])} does not play in {table}."
                elif listed.count(team) > 1:
                    yield f"{self._names([team])} is in {table} twice."
            if by_scores.order and any(
                UNKNOWN != by_scores.order[row] != order[row] != UNKNOWN for row in members
            ):
                yield f"The order of {table} does not follow from the scores."

    def _start_breaches(self, bracket: EntryBracket, picks: Picks, by_scores: OwnTables) -> Iterator[str]:
        first_stage = bracket.rounds[0]
        if bracket.follows_groups:
            order = self.tables.order_of(picks)
            picked = picks.get(bracket.first_round, ())
            direct = bracket.qualifiers(order, ())
            allowed = {*direct, *(by_scores.thirds or self.tables.thirds_of(order))}
            wrong = [] if UNKNOWN in allowed else [team for team in picked if team not in allowed]
            if len(picked) >= bracket.size(first_stage):
                wrong += [team for team in direct if team not in (UNKNOWN, *picked)]
            if wrong:
                title = STAGE_TITLES[first_stage].lower()
                yield f"The {title} does not follow from the groups: see {self._names(wrong)}."
        elif bracket.follows_results and bracket.is_ready:
            real = bracket.actual.possible.alive_for[first_stage]
            for stage in bracket.rounds[:2]:
                if stage == first_stage or bracket.slot_kinds(stage) == {"winner"}:
                    for team in sorted(set(picks.get(ReachKey(stage), ())) - real):
                        yield f"{self._names([team])} is not in the knockouts."

    def _round_breaches(self, bracket: EntryBracket, picks: Picks) -> Iterator[str]:
        last_full = None
        for stage in bracket.rounds:
            picked = picks.get(ReachKey(stage), ())
            if not bracket.nests(stage):
                last_full = None
            if last_full:
                yield from self._outside(picked, f"in the {STAGE_TITLES[stage].lower()}", picks, last_full)
            if len(picked) >= bracket.size(stage):
                last_full = stage
        if bracket.kind != "free":
            yield from self._podium_breaches(bracket, picks, last_full)
        if bracket.kind == "legal":
            for tie in bracket.ties(picks):
                onward = picks.get(bracket.prize_of[tie.stage])
                if isinstance(onward, tuple) and {tie.home, tie.away} <= set(onward):
                    pair = self._names((tie.home, tie.away))
                    yield f"{pair} meet in the {STAGE_TITLES[tie.stage].lower()}, so both cannot go on."

    def _podium_breaches(self, bracket: EntryBracket, picks: Picks, last_full: str | None) -> Iterator[str]:
        semi_finalists = picks.get(SEMI_FINALISTS, ())
        roles: list[tuple[Key, int, str]] = [
            (key, picks[key], key.word.replace("_", "-")) for key in PODIUM_KEYS if key in picks
        ]
        roles += [
            (THIRD_PLACE_MATCH, team, "in the third-place match") for team in picks.get(THIRD_PLACE_MATCH, ())
        ]
        for key, team, role in roles:
            if key in (CHAMPION, RUNNER_UP):
                yield from self._outside([team], role, picks, last_full) if last_full else ()
            elif team in picks.get(FINALISTS, ()):
                yield f"{self._names([team])} is {role} and also in the final."
            elif semi_finalists and len(semi_finalists) >= bracket.size(SEMI_FINAL):
                yield from self._outside([team], role, picks, SEMI_FINAL)
