"""The ways in which an entry's tables, rounds and podium can contradict each other."""

from collections.abc import Iterator, Sequence

from poolcast.contest.entry_bracket import (
    CHAMPION,
    PODIUM_KEYS,
    RUNNER_UP,
    EntryBracket,
    OwnTables,
    reach_key,
)
from poolcast.contest.picks import Picks
from poolcast.formats.structure import STAGE_TITLES
from poolcast.formats.tables import UNKNOWN


class BracketCheck:
    def __init__(self, bracket: EntryBracket) -> None:
        self.bracket, self.tournament = bracket, bracket.tournament

    def breaches(self, picks: Picks, own: OwnTables | None) -> Iterator[str]:
        """What does not hang together. A missing pick breaks nothing."""
        yield from self._group_breaches(picks, own)
        earlier = None
        for stage in self.bracket.rounds:
            picked = picks.get(reach_key(stage), ())
            earlier = earlier if self.bracket.nests(stage) else None
            if earlier:
                yield from self._outside(picked, f"in the {STAGE_TITLES[stage].lower()}", picks, earlier)
            if len(picked) >= self.bracket.size(stage):
                earlier = stage
        yield from self._podium_breaches(picks, earlier)
        if self.bracket.kind == "legal":
            for tie in self.bracket.ties(picks):
                onward = picks.get(self.bracket.prize_of[tie.stage])
                if isinstance(onward, tuple) and {tie.home, tie.away} <= set(onward):
                    pair, title = self._names((tie.home, tie.away)), STAGE_TITLES[tie.stage].lower()
                    yield f"{pair} meet in the {title}, so both cannot go on."

    def _names(self, teams: Sequence[int]) -> str:
        return " and ".join(self.tournament.teams[team] for team in teams)

    def _outside(self, teams: Sequence[int], role: str, picks: Picks, stage: str) -> Iterator[str]:
        for team in teams:
            if team not in picks[reach_key(stage)]:
                yield f"{self._names([team])} is {role} but not in the {STAGE_TITLES[stage].lower()}."

    def _group_breaches(self, picks: Picks, own: OwnTables | None) -> Iterator[str]:
        order = self.bracket.order_of(picks)
        for group, members in self.tournament.groups.items():
            listed = [order[row] for row in members if order[row] != UNKNOWN]
            for team in dict.fromkeys(listed):
                if team not in members:
                    yield f"{self._names([team])} does not play in group {group}."
                elif listed.count(team) > 1:
                    yield f"{self._names([team])} is in group {group} twice."
            if own and any(UNKNOWN != own.order[row] != order[row] != UNKNOWN for row in members):
                yield f"The order of group {group} does not follow from the scores."
        first = picks.get(reach_key(self.bracket.rounds[0]), ())
        if self.bracket.start == "own":
            direct, thirds = (
                self.bracket.qualifiers(order, ()),
                (own and own.thirds) or self.bracket.thirds_of(order),
            )
            allowed = {*direct, *thirds}
            wrong = [team for team in first if team not in allowed and UNKNOWN not in allowed]
            wrong += [
                t
                for t in direct
                if t not in (UNKNOWN, *first) and len(first) >= self.bracket.size(self.bracket.rounds[0])
            ]
            if wrong:
                title = STAGE_TITLES[self.bracket.rounds[0]].lower()
                yield f"The {title} does not follow from the groups: see {self._names(wrong)}."
        elif self.bracket.start == "real" and self.bracket.is_ready:
            for stage in self.bracket.rounds[:2]:
                real = self.bracket.context.actual.alive_for[self.bracket.rounds[0]]
                if self.bracket.slot_kinds(stage) == {"winner"} or stage == self.bracket.rounds[0]:
                    for team in sorted(set(picks.get(reach_key(stage), ())) - real):
                        yield f"{self._names([team])} is not in the knockouts."

    def _podium_breaches(self, picks: Picks, last_full: str | None) -> Iterator[str]:
        podium = [picks[key] for key in PODIUM_KEYS if key in picks]
        if len(set(podium)) < len(podium):
            yield "A team is on the podium twice."
        if self.bracket.kind == "free":
            return
        for key in PODIUM_KEYS:
            if key not in picks:
                continue
            role = key.kind.replace("_", "-")
            if key in (CHAMPION, RUNNER_UP):
                yield from self._outside([picks[key]], role, picks, last_full) if last_full else ()
            elif picks[key] in picks.get(reach_key("final"), ()):
                yield f"{self._names([picks[key]])} is {role} and also in the final."
            elif len(picks.get(reach_key("semi_final"), ())) >= self.bracket.size("semi_final"):
                yield from self._outside([picks[key]], role, picks, "semi_final")
