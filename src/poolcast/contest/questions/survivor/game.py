"""Everyone's picks together, round by round: who gets a default, who is out, and how the game ends."""

from collections.abc import Mapping, Sequence

from poolcast.contest.picks import Picks
from poolcast.contest.questions.elimination import Total, Turnout
from poolcast.contest.questions.survivor.defaults import DefaultPicks
from poolcast.contest.questions.survivor.keys import FAVOURITE, NOT_JOINED, UNSEEN_DEFEAT, UNSEEN_WIN, Verdict
from poolcast.contest.questions.survivor.rounds import Round
from poolcast.contest.questions.survivor.run import Runs, is_safe


def _covers(total: Total, round_: Round) -> bool:
    return all(map(total.holds, round_.fixtures))


class Game:
    """It changes `entries` in place. Played again on those, it gives the same."""

    def __init__(
        self, runs: Runs, defaults: DefaultPicks, entries: Mapping[str, Picks], turnout: Turnout
    ) -> None:
        self._runs = runs
        self._terms = runs.terms
        self._rounds = runs.rounds
        self._defaults = defaults
        self._entries = entries
        self._turnout = turnout
        self._is_whole = turnout.is_whole and len(entries) > 1

    def play(self, ends_with_the_last_one: bool) -> None:
        for picks in self._entries.values():
            for round_ in self._rounds:
                picks.pop(round_.verdict, None)
                if picks.get(round_.key) == FAVOURITE and not round_.awaits_pairings:
                    del picks[round_.key]  # It only held the place of a team.
        start = self._start()
        for name, total in self._turnout.totals.items():
            self._read_total(self._entries[name], total, self._rounds[start:])
        still_in = list(self._entries)
        for round_ in self._rounds[start:]:
            if round_.is_open or not still_in:
                break
            still_in = self._play_round(round_, still_in)
            if self._is_whole and ends_with_the_last_one and len(still_in) == 1:
                last_one = self._entries[still_in[0]]
                # They have to survive the round that ended the others.
                if self._runs.of(last_one).has_survived(round_):
                    last_one[round_.verdict] = Verdict.WINS
                    break
        for picks in self._entries.values():
            self._drop_idle_picks(picks)
            self._take_back_lapsed_picks(picks)

    def _start(self) -> int:
        """With a leaderboard, the game is at least as old as its longest run."""
        start = self._runs.start(list(self._entries.values()))
        for total in self._turnout.totals.values():
            over = [number for number, round_ in enumerate(self._rounds) if _covers(total, round_)]
            if survived := min(self._rounds_survived(total), len(over)):
                start = min(start, over[-survived])
        return start

    def _rounds_survived(self, total: Total) -> int:
        return max(int(total.points / self._terms.points + 1e-9), 0)

    def _read_total(self, picks: Picks, total: Total, rounds: Sequence[Round]) -> None:
        """A total tells how many rounds someone survived, and no more."""
        survived = self._rounds_survived(total)
        at_risk = [round_ for round_ in rounds if not is_safe(round_, self._terms) and not round_.is_open]
        is_out = survived < sum(_covers(total, round_) for round_ in at_risk)
        for number, round_ in enumerate(at_risk[: survived + is_out]):
            picks.setdefault(round_.key, UNSEEN_WIN if number < survived else UNSEEN_DEFEAT)

    def _play_round(self, round_: Round, still_in: list[str]) -> list[str]:
        """Gives those who are in after it, or may yet be."""
        for name in still_in:
            is_excused = name in self._turnout.totals or round_.key in self._turnout.void.get(name, ())
            if not is_excused and self._lacks_a_pick(self._entries[name], round_):
                self._entries[name][round_.key] = self._default(name, round_)
        through = [name for name in still_in if self._runs.up_to(round_, self._entries[name]).so_far.lives]
        if through or not self._is_whole:
            return through
        if self._terms.all_out == "rollover" and round_ is not self._rounds[-1]:
            self._roll_over(round_)
            return list(self._entries)
        if len(still_in) > 1 and self._may_play_on(round_, self._entries[still_in[0]]):
            for name in still_in:
                self._entries[name][round_.verdict] = Verdict.PLAYS_ON
            return still_in
        return []

    def _lacks_a_pick(self, picks: Picks, round_: Round) -> bool:
        team = round_.key.pick_in(picks)
        if team is None:
            return True
        return (
            round_.is_put_off(team) if self._terms.postponed == "missing" else self._has_lapsed(round_, team)
        )

    def _has_lapsed(self, round_: Round, team: int) -> bool:
        """A match that is known to be off would otherwise be a free pass."""
        return self._terms.postponed != "wait" and round_.was_put_off_in_time(team)

    def _default(self, name: str, round_: Round) -> int:
        picks = self._entries[name]
        if self._had_not_joined(name, round_):
            return NOT_JOINED
        others = {key: pick for key, pick in picks.items() if key is not round_.key}
        return self._defaults.among(self._runs.up_to(round_, others).used.left_for(round_), round_)

    def _had_not_joined(self, name: str, round_: Round) -> bool:
        """Someone with a pick for an earlier round was there, whenever they were put on the list."""
        so_far = self._rounds[: self._rounds.index(round_) + 1]
        has_picked = any(self._entries[name].get(each.key, NOT_JOINED) != NOT_JOINED for each in so_far)
        return not has_picked and not set(round_.matches).isdisjoint(self._turnout.missed.get(name, ()))

    def _may_play_on(self, round_: Round, picks: Picks) -> bool:
        if self._terms.all_out != "play_on_once":
            return self._terms.all_out == "play_on"
        before = self._rounds[: self._rounds.index(round_)]
        return not before or picks.get(before[-1].verdict) != Verdict.PLAYS_ON

    def _roll_over(self, round_: Round) -> None:
        for name, picks in self._entries.items():
            has_played = not self._had_not_joined(name, round_)
            self._drop_idle_picks(picks, until=round_)
            picks[round_.verdict] = Verdict.ROLLS_OVER if has_played else Verdict.NEW_GAME

    def _drop_idle_picks(self, picks: Picks, until: Round | None = None) -> None:
        """Those for the rounds after someone's game has ended."""
        if ended := self._runs.of(picks).ended_in:
            stop = self._rounds.index(until) + 1 if until else None
            for round_ in self._rounds[self._rounds.index(ended) + 1 : stop]:
                picks.pop(round_.key, None)

    def _take_back_lapsed_picks(self, picks: Picks) -> None:
        """So that, until the deadline, they are advised on, asked for and imagined like any that is missing."""
        for round_ in self._rounds:
            team = round_.key.pick_in(picks)
            if team is not None and round_.is_open and self._has_lapsed(round_, team):
                del picks[round_.key]
                picks[round_.verdict] = f"{round_.codec.text(team)} does not play then"
