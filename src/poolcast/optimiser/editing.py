"""Changing one pick, and whatever must change with it for the entry to stay legal."""

from collections.abc import Callable, Sequence

import numpy as np

from poolcast.arrays import Floats
from poolcast.contest.codecs import match_key
from poolcast.contest.contest import Contest
from poolcast.contest.entry_bracket import (
    BRACKET_KINDS,
    CHAMPION,
    FOURTH,
    PODIUM_KEYS,
    RUNNER_UP,
    THIRD,
    PickedTie,
    reach_key,
)
from poolcast.contest.picks import Key, Pick, Picks
from poolcast.contest.questions.lines import outcome_of
from poolcast.formats.tables import UNKNOWN

_INSIST = 1e6


class Editor:
    """A liking is [level, team]. The levels are reaching each round, then the title, then third place."""

    def __init__(self, contest: Contest) -> None:
        self.contest, self.bracket, self.tournament = contest, contest.bracket, contest.tournament
        self.keys = [*map(reach_key, self.bracket.rounds), CHAMPION, THIRD]
        self.has_bracket = self.bracket.is_ready and any(
            form_field.key.kind in BRACKET_KINDS for form_field in contest.form({})
        )
        self._strength = contest.forecast.strengths.strength

    def with_rounds(
        self,
        picks: Picks,
        preference: Floats,
        thirds: Sequence[int],
        score_for: Callable[[PickedTie], tuple[int, int]],
    ) -> Picks:
        """The rounds, podium and predicted matches anew, from the picks' group order.

        `thirds` advance if the scores say so. `score_for` gives a match's score, the winner's goals first.
        """
        bracket, predicted = self.bracket, self.contest.predicted
        picks = {key: pick for key, pick in picks.items() if not (key.is_match and key.label in predicted)}
        likes: list[list[float]] = preference.tolist()

        def best(teams: Sequence[int], level: int, count: int) -> tuple[int, ...]:
            return tuple(sorted(teams, key=likes[level].__getitem__, reverse=True)[:count])

        everyone: Sequence[int] = range(len(self.tournament.teams))
        if bracket.start == "own":
            order, advance = (
                bracket.order_of(picks),
                self.tournament.thirds.advance if self.tournament.thirds else 0,
            )
            picks[self.keys[0]] = bracket.qualifiers(
                order, thirds or best(bracket.thirds_of(order), 0, advance)
            )
        if bracket.kind == "legal":
            level_of = {stage: self.keys.index(key) for stage, key in bracket.prize_of.items()}
            ties = list(
                bracket.walk(picks, lambda stage, home, away: best((home, away), level_of[stage], 1)[0])
            )
            picks |= self._read_off(ties)
            for tie in (tie for tie in ties if tie.stage in predicted):
                key = match_key(predicted[tie.stage].kind, tie.stage, tie.home, tie.away)
                score = score_for(tie)[:: 1 if tie.winner == key.first else -1]
                picks[key] = score if key.kind == "score" else outcome_of(score)
            return picks
        before = everyone
        for level, stage in enumerate(bracket.rounds):
            if level or bracket.start != "own":
                picks[self.keys[level]] = best(
                    before if bracket.nests(stage) else everyone, level, bracket.size(stage)
                )
            before = picks[self.keys[level]]
        picks[CHAMPION], picks[RUNNER_UP] = best(before, -2, 2)
        if "third_place" in self.tournament.by_stage:
            picks[THIRD], picks[FOURTH] = best(
                [team for team in picks[reach_key("semi_final")] if team not in before], -1, 2
            )
        return picks

    def _read_off(self, ties: Sequence[PickedTie]) -> Picks:
        picks: Picks = {
            reach_key(stage): tuple(
                team for tie in ties if tie.stage == stage for team in (tie.home, tie.away)
            )
            for stage in self.bracket.rounds
        }
        for tie in ties[-2:]:
            if places := {"final": (CHAMPION, RUNNER_UP), "third_place": (THIRD, FOURTH)}.get(tie.stage):
                picks |= {places[0]: tie.winner, places[1]: tie.home + tie.away - tie.winner}
        return picks

    def insist(self, preference: Floats, key: Key, team: int) -> None:
        """Raise the liking so that the team gets exactly as far as a podium key says, or at least to a round."""
        title = len(self.keys) - 2
        levels = {CHAMPION: title + 1, RUNNER_UP: title, THIRD: title - 1, FOURTH: title - 1}
        upto = levels.get(key) or self.keys.index(key) + 1
        preference[:upto, team] += _INSIST
        if key in (RUNNER_UP, THIRD, FOURTH):
            preference[upto : title + 1, team] -= _INSIST
            preference[-1, team] += _INSIST if key == THIRD else -_INSIST

    def qualify(self, picks: Picks, team: int, preference: Floats) -> None:
        """Move a team up its group, if need be, in place of the qualifier that is liked least."""
        if self.bracket.start != "own":
            return
        members, order = self.tournament.groups[self.tournament.group_of[team]], self.bracket.order_of(picks)
        rows = [row for row in self.bracket.qualifying_rows if row in members]
        as_third = team in self.bracket.thirds_of(order) and (
            not self.bracket.from_scores or team in picks.get(self.keys[0], ())
        )
        if rows and not as_third and team not in (order[row] for row in rows):
            self._place(
                picks, self.bracket.row_keys[min(rows, key=lambda row: preference[0, order[row]])], team
            )

    def _place(self, picks: Picks, key: Key, team: int) -> None:
        """Swap a team into a place of its group. Scores that would undo the new order are turned round."""
        members = self.tournament.groups[key.label]
        keys = self.bracket.row_keys[members.start : members.stop]
        picks[next(own for own in keys if picks[own] == team)], picks[key] = picks[key], team
        order = [picks[own] for own in keys]
        for own in self.bracket.score_keys if self.bracket.from_scores else ():
            if own.first in members and own in picks:
                high, low = sorted(picks[own], reverse=True)
                score = high + (high == low), low
                picks[own] = score if order.index(own.first) < order.index(own.second) else score[::-1]

    def change(self, old: Picks, key: Key, item: Pick, instead_of: Pick = None) -> Picks:
        """`instead_of` is the item that makes way, in a blank that takes many."""
        form_field, picks = self.contest.form_field(key), dict(old)
        assert form_field
        predicted = key.is_match and key.label in self.contest.predicted
        shapes_tables = self.bracket.from_scores and key.kind == "score" and key.label == "group"
        in_bracket = (
            key.kind == "group"
            or predicted
            or shapes_tables
            or (key.kind in BRACKET_KINDS and self.bracket.kind != "free")
        )
        if self.has_bracket and (in_bracket or (key == self.keys[0] and self.bracket.start == "own")):
            return self._change_bracket(picks, key, item, instead_of)
        if form_field.count:
            items = [item if own == instead_of else own for own in picks.get(key, ())]
            picks[key] = tuple(dict.fromkeys([*items, item]))
            return picks
        rivals = [
            own
            for own in picks
            if (own.kind == key.kind and not key.is_match) or {own, key} <= set(PODIUM_KEYS)
        ]
        for other in rivals:
            if (
                other != key and picks[other] == item
            ):  # A ranked team trades places with the one it displaces.
                picks[other] = picks.get(key)
        picks[key] = item
        if key.kind == "score":
            picks.pop(key._replace(kind="outcome"), None)
        return {own: pick for own, pick in picks.items() if pick is not None}

    def _change_bracket(self, picks: Picks, key: Key, item: Pick, instead_of: Pick) -> Picks:
        old, preference = dict(picks), self._preference_of(picks)
        self._fill_groups(picks)
        if key.kind == "group":
            self._place(picks, key, item)
        elif key.is_match:
            old[key] = picks[key] = item
            if key.label != "group" and (outcome := outcome_of(item) if key.kind == "score" else item) != 1:
                preference[
                    self.keys.index(self.bracket.prize_of[key.label]), key.second if outcome else key.first
                ] += _INSIST
        else:
            self.insist(preference, key, item)
            if key.kind == "reach" and instead_of not in (None, item):
                preference[self.keys.index(key) :, instead_of] -= _INSIST / 2
            self.qualify(picks, item, preference)
        thirds: Sequence[int] = ()
        if self.bracket.from_scores:
            order, thirds = self.bracket.own_tables([picks])[0]
            picks |= {
                own: team for own, team in zip(self.bracket.row_keys, order, strict=True) if team != UNKNOWN
            }

        def kept_score(tie: PickedTie) -> tuple[int, int]:
            own = match_key("score", tie.stage, tie.home, tie.away)
            score = old.get(own) or ((1, 1) if old.get(own._replace(kind="outcome")) == 1 else (1, 0))
            return max(score), min(score)

        changed = self.with_rounds(picks, preference, thirds, kept_score)
        if self.bracket.kind == "free":  # Only the first round can depend on the groups.
            changed |= {
                own: old[own]
                for own in (*self.keys[self.bracket.start == "own" :], *PODIUM_KEYS)
                if own in old
            }
        return {
            own: _in_old_order(pick, old.get(own)) if own.kind == "reach" else pick
            for own, pick in changed.items()
            if self.contest.form_field(own)
        }

    def _preference_of(self, picks: Picks) -> Floats:
        """Each team is liked as far as the entry takes it; the model's strengths break ties."""
        depth = np.zeros(len(self.tournament.teams))
        for level, key in enumerate(self.keys[:-2], 1):
            depth[list(picks.get(key, ()))] = level
        for key, short_of_title in zip(PODIUM_KEYS, (0, 0.9, 1.8, 1.9), strict=True):
            if key in picks:
                depth[picks[key]] = len(self.keys) - 1 - short_of_title
        return np.tile(100 * depth + self._strength, (len(self.keys), 1))

    def _fill_groups(self, picks: Picks) -> None:
        """Give every place of every group a team of its own."""
        for members in self.tournament.groups.values():
            keys = self.bracket.row_keys[members.start : members.stop]
            held = {picks[key]: key for key in reversed(keys) if picks.get(key) in members}
            left = iter(sorted(set(members) - set(held), key=lambda team: -self._strength[team]))
            picks |= {key: next(left) for key in keys if key not in held.values()}


def _in_old_order(teams: tuple[int, ...], old: tuple[int, ...] | None) -> tuple[int, ...]:
    """Teams that stay keep their rows, and newcomers take the rows that fall vacant."""
    newcomers = [team for team in teams if team not in (old or ())]
    rows = [
        team if team in teams else newcomers.pop(0) if newcomers else UNKNOWN
        for team in dict.fromkeys(old or ())
    ]
    return tuple(team for team in (*rows, *newcomers) if team != UNKNOWN)
