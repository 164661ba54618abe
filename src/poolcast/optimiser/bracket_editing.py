"""Keeping an entry's bracket legal as its picks change."""

from collections.abc import Callable, Sequence

import numpy as np

from poolcast.arrays import Floats
from poolcast.contest.contest import Contest
from poolcast.contest.entry_bracket import EntryBracket, PickedTie
from poolcast.contest.keys import (
    CHAMPION,
    FOURTH,
    PLACINGS_OF,
    PODIUM_KEYS,
    RUNNER_UP,
    SEMI_FINALISTS,
    THIRD,
    THIRD_PLACE_MATCH,
    BracketKey,
    Key,
    MatchKey,
    PlaceKey,
    ReachKey,
    ScoreKey,
)
from poolcast.contest.outcomes import DRAW, FIRST_WINS, picked_outcome
from poolcast.contest.people import Guess
from poolcast.contest.picks import Pick, Picks
from poolcast.files.values import Score
from poolcast.formats.structure import TABLE_STAGE, THIRD_PLACE
from poolcast.formats.tables import UNKNOWN
from poolcast.optimiser.table_editing import TablesEditor

_INSIST = 1e6
_TITLE_LEVEL = -2
_THIRD_LEVEL = -1
_LEVELS_SHORT_OF_THE_TITLE = 0, 0.9, 1.8, 1.9
"""By place on the podium: just above the others who went out in the same round."""


class BracketEditor:
    """A preference is [level, team]. The levels are reaching each round, then the title, then third place."""

    def __init__(self, contest: Contest, bracket: EntryBracket) -> None:
        self.contest = contest
        self.bracket = bracket
        self.tables = contest.tables
        self.tournament = contest.tournament
        self.keys: list[Key] = [*map(ReachKey, bracket.rounds), CHAMPION, THIRD]
        self._table_editor = TablesEditor(contest)

    def is_moved_by(self, key: Key) -> bool:
        """Whether a change of that pick can change others in the tables or the bracket."""
        if isinstance(key, MatchKey):
            is_table_score = isinstance(key, ScoreKey) and key.match.stage == TABLE_STAGE
            return key.match.stage in self.contest.predicted or (is_table_score and self.tables.from_scores)
        if isinstance(key, PlaceKey) or (key == self.bracket.first_round and self.bracket.follows_groups):
            return True
        return isinstance(key, BracketKey) and self.bracket.kind != "free"

    def with_rounds(
        self, picks: Picks, preference: Floats, thirds: Sequence[int], score_for: Callable[[PickedTie], Score]
    ) -> Picks:
        """The rounds, podium and predicted matches anew, from the picks' group order.

        `thirds` advance if the scores say so. `score_for` gives a match's score, the winner's goals first.
        """
        bracket = self.bracket
        predicted = self.contest.predicted
        picks = dict(picks)
        for held in list(picks) if predicted else ():
            if isinstance(held, MatchKey) and held.match.stage in predicted:
                del picks[held]
        likes: list[list[float]] = preference.tolist()

        def best(teams: Sequence[int], level: int, count: int) -> tuple[int, ...]:
            return tuple(sorted(teams, key=likes[level].__getitem__, reverse=True)[:count])

        if bracket.follows_groups:
            order = self.tables.order_of(picks)
            advance = self.tournament.thirds.advance if self.tournament.thirds else 0
            thirds = thirds or best(self.tables.thirds_of(order), 0, advance)
            picks[bracket.first_round] = bracket.qualifiers(order, thirds)
        if bracket.kind == "legal":
            liking = {
                stage: likes[self.keys.index(key)].__getitem__ for stage, key in bracket.prize_of.items()
            }
            ties = list(bracket.walk(picks, lambda stage, home, away: max(home, away, key=liking[stage])))
            picks |= self._read_off(ties)
            for tie in ties:
                question = predicted.get(tie.stage)
                if question and question.form_field(key := question.key_of(tie.pairing)):
                    more, fewer = score_for(tie)
                    score = (more, fewer) if tie.winner == key.match.first else (fewer, more)
                    picks[key] = question.pick_from(key, Guess(score))
            return picks
        everyone = range(len(self.tournament.teams))
        before: Sequence[int] = everyone
        for level, stage in enumerate(bracket.rounds):
            if stage in bracket.chosen_rounds:
                picks[self.keys[level]] = best(
                    before if bracket.nests(stage) else everyone, level, bracket.size(stage)
                )
            before = picks[self.keys[level]]
        picks[CHAMPION], picks[RUNNER_UP] = best(before, _TITLE_LEVEL, 2)
        if THIRD_PLACE in self.tournament.by_stage:
            beaten = [team for team in picks[SEMI_FINALISTS] if team not in before]
            picks[THIRD_PLACE_MATCH] = best(beaten, _THIRD_LEVEL, 2)
            picks[THIRD], picks[FOURTH] = picks[THIRD_PLACE_MATCH]
        return picks

    def _read_off(self, ties: Sequence[PickedTie]) -> Picks:
        teams: dict[str, list[int]] = {stage: [] for stage in self.tournament.knockout}
        for tie in ties:
            teams[tie.stage] += tie.home, tie.away
        picks: Picks = {ReachKey(stage): tuple(there) for stage, there in teams.items()}
        last_of = {tie.stage: tie for tie in ties}
        for stage, (winner, loser) in PLACINGS_OF.items():
            if last := last_of.get(stage):
                picks |= {winner: last.winner, loser: last.loser}
        return picks

    def insist(self, preference: Floats, key: Key, team: int) -> None:
        """Raise the preference so that the team gets exactly as far as a podium key says, or at least to a round."""
        key = FOURTH if key == THIRD_PLACE_MATCH else key
        title = self.keys.index(CHAMPION)
        levels: dict[Key, int] = {CHAMPION: title + 1, RUNNER_UP: title, THIRD: title - 1, FOURTH: title - 1}
        upto = levels.get(key) or self.keys.index(key) + 1
        preference[:upto, team] += _INSIST
        if key in (RUNNER_UP, THIRD, FOURTH):
            preference[upto : title + 1, team] -= _INSIST
            preference[_THIRD_LEVEL, team] += _INSIST if key == THIRD else -_INSIST

    def qualify(self, picks: Picks, team: int, preference: Floats) -> None:
        """Move a team up its group, if need be, in place of the qualifier that is liked least."""
        if not self.bracket.follows_groups:
            return
        members = self.tournament.groups[self.tournament.group_of[team]]
        order = self.tables.order_of(picks)
        rows = [row for row in self.bracket.qualifying_rows if row in members]
        as_third = team in self.tables.thirds_of(order) and (
            not self.tables.from_scores or team in picks.get(self.bracket.first_round, ())
        )
        if rows and not as_third and team not in (order[row] for row in rows):
            least_liked = min(rows, key=lambda row: preference[0, order[row]])
            self._table_editor.place(picks, self.tables.row_keys[least_liked], team)

    def change(self, old: Picks, key: Key, item: Pick, instead_of: Pick) -> Picks:
        """`old` holds the change already, if it is to a match."""
        picks = dict(old)
        preference = self._preference_of(old)
        self._table_editor.fill(picks)
        if isinstance(key, PlaceKey):
            self._table_editor.place(picks, key, item)
        elif isinstance(key, MatchKey):
            match = key.match
            outcome = picked_outcome(old, key)
            if match.stage != TABLE_STAGE and outcome not in (None, DRAW):
                level = self.keys.index(self.bracket.prize_of[match.stage])
                preference[level, match.first if outcome == FIRST_WINS else match.second] += _INSIST
        else:
            self.insist(preference, key, item)
            if isinstance(key, ReachKey) and instead_of not in (None, item):
                level = self.keys.index(SEMI_FINALISTS if key == THIRD_PLACE_MATCH else key)
                preference[level:, instead_of] -= _INSIST / 2
            self.qualify(picks, item, preference)

        def kept_score(tie: PickedTie) -> Score:
            score_key = ScoreKey(tie.pairing)
            score = score_key.pick_in(old) or ((1, 1) if picked_outcome(old, score_key) == DRAW else (1, 0))
            return max(score), min(score)

        picks = self._table_editor.following_scores(picks)
        changed = self.with_rounds(picks, preference, self.tables.own_tables([picks])[0].thirds, kept_score)
        if self.bracket.kind == "free":  # Only the first round can depend on the groups.
            independent = map(ReachKey, self.bracket.chosen_rounds)
            changed |= {
                kept: old[kept] for kept in (*independent, THIRD_PLACE_MATCH, *PODIUM_KEYS) if kept in old
            }
        return {
            held: _in_old_order(pick, old.get(held, ())) if isinstance(held, ReachKey) else pick
            for held, pick in changed.items()
            if self.contest.form_field(held)
        }

    def _preference_of(self, picks: Picks) -> Floats:
        """Each team is liked as far as the entry takes it; the model's strengths break ties."""
        depth = np.zeros(len(self.tournament.teams))  # [team]
        for level, stage in enumerate(self.bracket.rounds, 1):
            depth[list(picks.get(ReachKey(stage), ()))] = level
        for key, short_of_title in zip(PODIUM_KEYS, _LEVELS_SHORT_OF_THE_TITLE, strict=True):
            if key in picks:
                depth[picks[key]] = len(self.keys) - 1 - short_of_title
        return np.tile(100 * depth + self.contest.forecast.strengths.strength, (len(self.keys), 1))


def _in_old_order(teams: tuple[int, ...], old: tuple[int, ...]) -> tuple[int, ...]:
    """Teams that stay keep their rows, and newcomers take the rows that fall vacant."""
    newcomers = iter([team for team in teams if team not in old])
    rows = [team if team in teams else next(newcomers, UNKNOWN) for team in dict.fromkeys(old)]
    return tuple(team for team in (*rows, *newcomers) if team != UNKNOWN)
