"""An entry's bracket as a graph of slots, which the entry page fills in as one picks."""

from typing import Any

from poolcast.contest.entry_bracket import EntryBracket
from poolcast.contest.keys import (
    PLACINGS_OF,
    Key,
    PodiumKey,
    ReachKey,
    ScoreKey,
)
from poolcast.formats.structure import STAGE_CODES
from poolcast.pages.form import BlankForm

Description = dict[str, Any]
_PODIUM_OF = {stage: placings._asdict() for stage, placings in PLACINGS_OF.items()}


def form_bracket(form: BlankForm) -> "FormBracket | None":
    """None where no pick on the form follows from another."""
    bracket = form.contest.bracket
    asks_rounds = any(isinstance(form_field.key, ReachKey | PodiumKey) for form_field in form.fields)
    if not bracket or not asks_rounds or not (bracket.follows_groups or bracket.follows_results):
        return None
    return FormBracket(form, bracket)


class FormBracket:
    def __init__(self, form: BlankForm, bracket: EntryBracket) -> None:
        self.form = form
        self.bracket = bracket
        self.tables = bracket.tables
        self.tournament = bracket.tournament
        self._stages = self.tournament.knockout if bracket.kind == "legal" else {}
        self._deciders = [tie[-1] for stage in self._stages.values() for tie in stage.ties]

    def following_keys(self) -> list[Key]:
        """The picks that the page works out, and so does not ask."""
        keys: list[Key] = [self.bracket.first_round]
        if self.bracket.follows_groups and self.tables.from_scores:
            keys += self.tables.row_keys
        for stage in self._stages:
            keys += [ReachKey(stage), *_PODIUM_OF.get(stage, {}).values()]
        return keys

    def description(self) -> Description:
        groups = list(self.tournament.groups) if self.bracket.follows_groups else []
        return {
            "groups": [self._group(group) for group in groups],
            "from_scores": self.tables.from_scores,
            "criteria": list(self.tables.ranker.criteria) if groups else [],
            "thirds": self._thirds(),
            "first_round": self.form.question(self.bracket.first_round),
            "qualifying": [self._place(row) for row in self.bracket.qualifying_rows],
            "stages": [self._stage(stage) for stage in self._stages],
        }

    def _group(self, group: str) -> Description:
        teams = self.tournament.teams
        members = self.tournament.groups[group]
        matches = [key for key in self.tables.score_keys if key.match.first in members]
        return {
            "title": f"Group {group}",
            "teams": [teams[team] for team in members],
            "places": list(filter(None, map(self.form.question, self.tables.keys_of[group]))),
            "matches": [
                {
                    "question": self.form.notation.question(key),
                    "sides": [teams[team] for team in key.match.teams],
                }
                for key in matches
            ],
        }

    def _thirds(self) -> Description | None:
        if not (thirds := self.tournament.thirds):
            return None
        return {
            "advance": thirds.advance,
            "criteria": thirds.tie_breaks,
            "winners": thirds.winners,
            "rows": thirds.rows,
        }

    def _place(self, row: int) -> tuple[int, int]:
        """The group's number, and the place in it."""
        key = self.tables.row_keys[row]
        return list(self.tournament.groups).index(key.group), key.place

    def _stage(self, stage: str) -> Description:
        podium = {role: self.form.question(key) for role, key in _PODIUM_OF.get(stage, {}).items()}
        return {
            "title": self.tournament.stage_title(stage),
            "ties": [[self._slot(tie[-1], side) for side in (0, 1)] for tie in self._stages[stage].ties],
            "reach": self.form.question(ReachKey(stage)),
            "podium": {role: question for role, question in podium.items() if question},
            "pick": self._pick_on_each_tie(stage),
        }

    def _pick_on_each_tie(self, stage: str) -> Description | None:
        if not (asker := self.form.contest.predicted.get(stage)):
            return None
        return {
            "prefix": f"ko_{asker.key_type.kind}:{STAGE_CODES[stage]}:",
            "control": "score" if asker.key_type is ScoreKey else "choice",
            "draws": asker.allows_draw(self.tournament.by_stage[stage][-1]),
        }

    def _slot(self, index: int, side: int) -> Description:
        slot = self.tournament.fixtures[index].sides[side]
        described: Description = {"kind": slot.kind, "title": slot.text}
        if slot.follows_a_tie:
            return described | {"tie": self._deciders.index(slot.index), "title": "?"}
        if not self.bracket.follows_groups:
            return {"kind": "team", "team": self.bracket.actual.names(index)[side]}
        if slot.kind == "third":
            return described | {"group": slot.index}
        group, place = self._place(slot.index)
        return described | {"group": group, "place": place}
