"""Changing one pick, and whatever must change with it for the entry to stay legal."""

from poolcast.contest.contest import Contest
from poolcast.contest.keys import BracketKey, Key, MatchKey, PlaceKey, PodiumKey, RankKey, ScoreKey
from poolcast.contest.picks import Pick, Picks
from poolcast.contest.questions.elimination import Elimination
from poolcast.optimiser.bracket_editing import BracketEditor
from poolcast.optimiser.table_editing import TablesEditor

_PLAIN_SCORES = (1, 0), (1, 1), (0, 1)


class Editor:
    def __init__(self, contest: Contest, replan_around: Picks | None = None) -> None:
        """Given `replan_around`, a change to a plan makes all the rest of it anew, except for those picks."""
        self.contest = contest
        self._replan_around = replan_around
        self.tables = TablesEditor(contest)
        asks_bracket = any(isinstance(form_field.key, BracketKey) for form_field in contest.form({}))
        bracket = contest.bracket
        self.bracket = (
            BracketEditor(contest, bracket) if bracket and bracket.is_ready and asks_bracket else None
        )
        """None where the entry has no bracket to keep legal."""

    def change(self, old: Picks, key: Key, item: Pick, instead_of: Pick = None) -> Picks:
        """`instead_of` is the item that makes way, in a field that takes many."""
        form_field = self.contest.form_field(key)
        assert form_field
        if isinstance(question := self.contest.readers(key)[0], Elimination):
            return self._replanned(question, old, key, item)
        if isinstance(key, MatchKey):
            old = self._with_match_pick(old, key, item)
            if key.score in old and key.score != key:
                key, item = key.score, old[key.score]
        if self.bracket and self.bracket.is_moved_by(key):
            return self.bracket.change(old, key, item, instead_of)
        picks = dict(old)
        if isinstance(key, MatchKey):
            return self.tables.following_scores(picks)
        if form_field.count:
            items = [item if held == instead_of else held for held in picks.get(key, ())]
            picks[key] = tuple(dict.fromkeys([*items, item]))
            return picks
        for other in old:
            if other != key and _are_in_one_order(other, key) and picks[other] == item:
                picks[other] = old.get(key)  # It trades places with the team that it displaces.
        picks[key] = item
        return {held: pick for held, pick in picks.items() if pick is not None}

    def _replanned(self, question: Elimination, old: Picks, key: Key, item: Pick) -> Picks:
        anew = set(question.displaced(key, item, old))
        if self._replan_around is not None:
            still_open = {form_field.key for form_field in question.form_fields(old) if form_field.is_open}
            anew |= (still_open & old.keys()) - {key, *self._replan_around}
        fixed = {held: pick for held, pick in old.items() if held not in anew} | {key: item}
        planned = question.plan(fixed) if anew else {}
        return fixed | {held: pick for held, pick in planned.items() if held in anew}

    def _with_match_pick(self, old: Picks, key: MatchKey, item: Pick) -> Picks:
        """What follows from a new score follows it; a score that contradicts a new pick gives way."""
        contest = self.contest
        picks = old | {key: item}
        if isinstance(key, ScoreKey):
            if not any(key.outcome == question.key_of(key.match) for question in contest.match_questions):
                picks.pop(key.outcome, None)
        elif score := key.score.pick_in(old):
            picks[key.score] = next(
                candidate
                for candidate in (score, score[::-1], *_PLAIN_SCORES)
                if contest.implied({key.score: candidate}).get(key, item) == item
            )
        lead: Key = key.score if key.score in picks else key
        return picks | contest.implied({lead: picks[lead]})


def _are_in_one_order(first: Key, second: Key) -> bool:
    match first, second:
        case PodiumKey(), PodiumKey():
            return True
        case PlaceKey(), PlaceKey():
            return first.group == second.group
        case RankKey(), RankKey():
            return first.id == second.id
    return False
