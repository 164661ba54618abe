"""A rulebook's text, open to changes."""

from collections.abc import Collection
from typing import Any, NamedTuple

from poolcast.files.editing import EditableYaml, YamlMapping, inline, key_in, put, value_at
from poolcast.files.text import keyword

_ABOVE_THE_QUESTIONS = ("name", "deadline", "minutes_before", "timezone", "knockout_score")


class WrittenQuestion(NamedTuple):
    kind: str
    terms: YamlMapping


class EditableRulebook(EditableYaml):
    def get(self, key: str) -> Any:
        return value_at(self.content, key)

    def set(self, key: str, value: object) -> None:
        """None removes the key."""
        if (
            value is not None
            and key in _ABOVE_THE_QUESTIONS
            and key_in(self.content, key) not in self.content
        ):
            place = list(self.content).index(key_in(self.content, "questions"))
            self.content.insert(place, key, value)
        else:
            put(self.content, (key,), value)

    def questions(self, *kinds: str) -> list[WrittenQuestion]:
        """Of those kinds, or all."""
        written = []
        for item in self.get("questions"):
            typed = next(iter(item))
            if item[typed] is None:
                item[typed] = inline({})
            written.append(WrittenQuestion(keyword(typed), item[typed]))
        return [question for question in written if question.kind in kinds or not kinds]

    def add(self, kind: str, terms: YamlMapping) -> YamlMapping:
        """Gives the terms as they now stand in the rulebook."""
        added: YamlMapping = inline(terms)
        self.get("questions").append({kind: added})
        return added

    def remove(self, terms: YamlMapping) -> None:
        number = next(number for number, question in enumerate(self.questions()) if question.terms is terms)
        del self.get("questions")[number]

    def choose_matches(self, terms: YamlMapping, selectors: Collection[str] | None) -> None:
        """None chooses all. A list has a line for each, since it can be long."""
        if selectors is not None:
            terms.fa.set_block_style()  # type: ignore[attr-defined]
        put(terms, ("matches",), None if selectors is None else list(selectors))
