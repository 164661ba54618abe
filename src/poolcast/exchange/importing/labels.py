"""From a heading such as `M01. Germany v Scotland` or `Group A` to the questions that it stands for."""

import re
from collections.abc import Iterable
from contextlib import suppress

from poolcast.contest.keys import Key, MatchKey
from poolcast.contest.notation import Asked, Notation
from poolcast.files.errors import InputError
from poolcast.files.text import fold
from poolcast.formats.actual import Actual
from poolcast.formats.structure import STAGE_CODES, STAGE_NAMES, STAGE_TITLES

_NUMBERING = re.compile(r"^(?:(?:m|q|match|game|#)\s*)?\d{1,3}\s*(?:[).:]|\s[-–]|\s)\s*", re.IGNORECASE)
_REMARK = re.compile(r"\s*[(\[][^()\[\]]*[)\]]\s*$")
_NOTATION = re.compile(
    r"(?:(?:ko[_ ])?(?:score|outcome|advance|chances)|reach|joker|group\s*:\s*\w)\s*:", re.IGNORECASE
)
_VERSUS = re.compile(r"\s(?:vs?\.?|versus)\s", re.IGNORECASE)
_GROUP_SECTION = re.compile(r"(groups?|grupos?|gruppe|grupp|matchday|md ?\d)\b")
_LONGEST_LABEL = 200


class Labels:
    """`whole` knows every real pairing, so that a knockout match needs no stage in its heading."""

    def __init__(self, notation: Notation, whole: Actual) -> None:
        self.notation, self.contest, self.whole = notation, notation.contest, whole
        self.roster = self.contest.context.roster
        self._titles = self._known_titles()
        self.begin_sheet(())

    def _known_titles(self) -> dict[str, list[Key]]:
        titles: dict[str, list[Key]] = {}
        for form_field in self.contest.form({}):
            for name in form_field.list_headings:
                titles.setdefault(fold(name), []).append(form_field.key)
            if not isinstance(form_field.key, MatchKey):
                names = self.notation.question(form_field.key), *form_field.headings
                titles |= {fold(name): [form_field.key] for name in names}
        return titles

    def begin_sheet(self, texts: Iterable[str]) -> None:
        """Two teams can meet twice. Which match a sheet means shows in the other matches on it."""
        self.section: str | None = None
        self._met: set[int] = set()
        meetings = [self._meetings(pair) for text in texts if (pair := self.pair(text))]
        self._stages_on_sheet = {
            self.whole.tournament.fixtures[own[0]].stage for own in meetings if len(own) == 1
        }

    def _bare(self, text: str) -> str:
        return _REMARK.sub("", _NUMBERING.sub("", text))

    def pair(self, text: str) -> tuple[str, str] | None:
        if len(text) > _LONGEST_LABEL or self._titled(text):
            return None
        bare = text.rpartition(":")[2] if _NOTATION.match(text) else self._bare(text)
        return self.roster.find_pair(bare) or self.roster.find_pair(bare.partition(":")[2])

    def is_label(self, text: str) -> bool:
        if not text or len(text) > _LONGEST_LABEL:
            return False
        half_a_pair = len(sides := _VERSUS.split(self._bare(text))) == 2 and any(map(self.roster.find, sides))
        return bool(
            self._titled(text)
            or _NOTATION.match(text)
            or self.pair(text)
            or half_a_pair
            or self._misspelt_pair(text)
        )

    def _misspelt_pair(self, text: str) -> str | None:
        """The unknown half of `CZE-RSX` or `Porugali - Spain`."""
        sides = [side.strip() for side in re.split(r"[-–]", self._bare(text))]
        unknown = [side for side in sides if not self.roster.find(side)]
        looks_like = len(sides) == 2 and len(unknown) == 1 and unknown[0].replace(" ", "").isalpha()
        return unknown[0] if looks_like and not self.roster.find(text) else None

    def _titled(self, text: str) -> list[Key] | None:
        bare = fold(self._bare(text))
        return (
            self._titles.get(fold(text))
            or self._titles.get(bare)
            or self._titles.get(bare.rstrip("0123456789 ") + "ist")
        )

    def note_section(self, text: str) -> None:
        if stage := STAGE_NAMES.get(fold(text)):
            self.section = stage
        elif _GROUP_SECTION.match(fold(text)):
            self.section = "group"

    def read(self, text: str) -> list[Asked]:
        """One question, or a group's places in order."""
        if _NOTATION.match(text):
            return [self.notation.parse(text)]
        if keys := self._titled(text):
            return [Asked(key, self.contest.form_field(key)) for key in keys]
        if typo := not self.pair(text) and self._misspelt_pair(text):
            self.roster.team(typo)
        pair = self.pair(text) or self.roster.pair(self._bare(text))
        stage = STAGE_NAMES.get(fold(self._bare(text).partition(":")[0])) or self._stage_of(pair)
        asked = [question.key_type.kind for question in self.contest.match_questions]
        kinds = sorted(asked, key=lambda kind: (kind != "score", kind != "outcome")) or ["score"]
        prefixes = (kind if stage == "group" else f"ko_{kind}:{STAGE_CODES[stage]}" for kind in kinds)
        read = [self.notation.parse(f"{prefix}:{' v '.join(pair)}") for prefix in prefixes]
        return ([each for each in read if each.form_field] or read)[:1]

    def _meetings(self, pair: tuple[str, str]) -> list[int]:
        return self.whole.meetings(*(self.whole.tournament.number_of[team] for team in pair))

    def _stage_of(self, pair: tuple[str, str]) -> str:
        matches = self.whole.tournament.fixtures
        if self.section and (
            self.section != "group" or any(matches[index].group for index in self._meetings(pair))
        ):
            return self.section
        meetings = [
            index for index in self._meetings(pair) if matches[index].group or not self.contest.predicted
        ]
        if len(meetings) > 1 and self._stages_on_sheet:
            with suppress(StopIteration):
                unused = (index for index in meetings if index not in self._met)
                meetings = [
                    next(
                        index
                        for index in unused
                        if "group" in self._stages_on_sheet or not matches[index].group
                    )
                ]
        if len(meetings) != 1:
            stages = " and ".join(STAGE_TITLES[matches[index].stage].lower() for index in meetings)
            cause = (
                f"{' and '.join(pair)} meet twice: {stages}."
                if meetings
                else f"{' v '.join(pair)} is not a known match."
            )
            raise InputError(
                cause,
                f"Put its stage in the heading, like 'QF: {' v '.join(pair)}' or 'score:{' v '.join(pair)}'.",
            )
        self._met.add(meetings[0])
        return matches[meetings[0]].stage
