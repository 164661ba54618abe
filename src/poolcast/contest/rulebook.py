"""A rulebook file, read and checked key by key. Whether it fits a tournament is the contest's business."""

from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from poolcast.contest.questions import KINDS
from poolcast.contest.questions.base import Terms
from poolcast.contest.rules import Rules
from poolcast.files.documents import Document, Spec, read_document
from poolcast.files.errors import Faults, InputError, located, suggest
from poolcast.files.storage import BUNDLED_CONTESTS, bundled_names, find_yaml
from poolcast.files.text import keyword
from poolcast.formats.loading import load_tournament
from poolcast.formats.structure import Tournament

MAX_QUESTIONS = 100
_HARMLESS = {
    "name",
    "deadline",
    "minutes_before",
    "timezone",
    "tie_breaks",
    "prizes",
    "prizes_for",
    "side_tables",
    "assumed",
}


class _File(Rules):
    questions: Annotated[list[Any], Field(min_length=1, max_length=MAX_QUESTIONS)]
    """What is asked, and what it pays."""


@dataclass(frozen=True)
class Rulebook:
    """Holds whatever was sound, and the `faults` of the rest, so that all can be listed at once."""

    document: Document
    rules: Rules
    questions: dict[int, tuple[str, Terms]]
    faults: Faults

    @property
    def path(self) -> Path:
        return self.document.path

    def in_question(self, number: int, *keys: str | int) -> AbstractContextManager[None]:
        """Points the faults that are raised inside it at a key of a question."""
        kind_as_typed = next(iter(self.document.content["questions"][number]))
        return located(self.path, self.document.line("questions", number, kind_as_typed, *keys))

    def tournament(self, history: Path | None = None) -> Tournament:
        faults = Faults()
        with self.document.checking(faults, "tournament"):
            return load_tournament(self.rules.tournament, self.path.parent, history, self.rules.timezone)
        raise InputError.of([*faults, *self.faults])


def bundled_rulebooks() -> list[str]:
    return bundled_names(BUNDLED_CONTESTS)


def find_rulebook(name: str) -> Path:
    return find_yaml(name, "contest", [BUNDLED_CONTESTS])


def read_rulebook(path: Path) -> Rulebook:
    return rulebook_of(read_document(path))


def rulebook_of(document: Document) -> Rulebook:
    faults = Faults()
    questions = {}
    rules: Rules | None = None
    with document.checking(faults):
        rules = document.parse(_File)
    listed = document.content.get("questions") if isinstance(document.content, dict) else None
    for number, item in enumerate(listed[:MAX_QUESTIONS] if isinstance(listed, list) else ()):
        with document.checking(faults, "questions", number):
            if not isinstance(item, dict) or len(item) != 1:
                mend = "Write it like '- champion: {points: 3}', or indent its settings under the kind."
                raise InputError("A question is one kind followed by its settings.", mend)
            typed = next(iter(item))
            if (kind := keyword(typed)) not in KINDS:
                raise InputError(f"'{typed}' is not a kind of question.", suggest(kind, KINDS))
            if isinstance(item[typed], str):
                keys = [key for key in KINDS[kind].terms_type.model_fields if key not in Terms.model_fields]
                raise InputError(
                    f"'{typed}' takes named settings.", f"Write it like '- {typed}: {{{keys[0]}: …}}'."
                )
            questions[number] = kind, document.parse(KINDS[kind].terms_type, "questions", number, typed)
    return Rulebook(document, rules or _sound_part(document, faults), questions, faults)


def _sound_part(document: Document, faults: Faults) -> Rules:
    """The rules that the questions depend on. If one of those is at fault, further checks would only mislead."""
    needed = Rules.model_fields.keys() - _HARMLESS
    with suppress(ValueError, AttributeError):
        return Rules.model_validate(
            {key: value for key, value in document.content.items() if keyword(key) in needed}
        )
    raise InputError.of(faults)


def json_schema() -> dict[str, Any]:
    """For editors, which see numbers where Poolcast reads text."""
    from pydantic.json_schema import models_json_schema

    mode: Literal["validation"] = "validation"
    models: list[type[Spec]] = [_File, *(kind.terms_type for kind in KINDS.values())]
    references, shared = models_json_schema([(model, mode) for model in dict.fromkeys(models)])
    schema = shared["$defs"].pop(_File.__name__)
    schema["properties"]["questions"]["items"] = {
        "type": "object",
        "minProperties": 1,
        "maxProperties": 1,
        "additionalProperties": False,
        "properties": {name: references[kind.terms_type, mode] for name, kind in KINDS.items()},
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **schema,
        **shared,
        "title": "Poolcast rulebook",
    }
