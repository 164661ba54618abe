"""YAML documents: every scalar stays text, every value knows its line, and size is limited."""

from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails

from poolcast.files.commas import COMMA_IN_DIGITS, with_numbers_quoted
from poolcast.files.errors import Fault, Faults, InputError, nearest, suggest
from poolcast.files.reading import MEGABYTE, read_text
from poolcast.files.text import keyword, tidy
from poolcast.files.values import parse_date, parse_number

MAX_YAML_BYTES = MEGABYTE
MAX_DEPTH = 16
MAX_VALUES = 100_000
_NOTICED_LATE = ("flow mapping", "flow sequence", "quoted scalar", "simple key")

Trail = tuple[str | int, ...]


class Spec(BaseModel):
    """A mapping in a user's file. Unknown keys are faults."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True, use_attribute_docstrings=True)

    @model_validator(mode="before")
    @classmethod
    def _in_any_letter_case(cls, given: object) -> object:
        if not isinstance(given, dict):
            return given
        words = _literals_by_field(cls)
        return {
            key: _keywords_meant(value, words.get(key, ()))
            for key, value in _keywords_meant(given, words).items()
        }


@cache
def _literals_by_field(spec: type[Spec]) -> dict[str, set[object]]:
    return {name: _literals(declared.annotation) for name, declared in spec.model_fields.items()}


def _literals(annotation: Any) -> set[object]:
    inner = get_args(annotation)
    return set(inner) if get_origin(annotation) is Literal else set().union(*map(_literals, inner))


def _keywords_meant(given: Any, words: Collection[object]) -> Any:
    """Text, or a list's items or a mapping's keys, respelt where they are one of the words."""
    if not words:
        return given
    if isinstance(given, str):
        meant = [keyword(part) for part in given.split(",")]
        return ",".join(meant) if all(word in words for word in meant) else given
    if isinstance(given, dict):
        respelt = {_keywords_meant(key, words): value for key, value in given.items()}
        return respelt if len(respelt) == len(given) else given
    return [_keywords_meant(item, words) for item in given] if isinstance(given, list) else given


SpecT = TypeVar("SpecT", bound=BaseModel)


def typed_as(parse: Any) -> BeforeValidator:
    """Have pydantic read text with one of our parsers."""

    def read(value: object) -> object:
        try:
            return parse(value) if isinstance(value, str) else value
        except InputError as error:
            raise ValueError(str(error)) from error

    return BeforeValidator(read)


TypedDate = Annotated[date, typed_as(parse_date)]
Number = Annotated[float, typed_as(parse_number)]
AS_LIST = BeforeValidator(
    lambda given: [word.strip() for word in given.split(",")] if isinstance(given, str) else given,
    json_schema_input_type=list[str] | str,
)
Words = Annotated[list[str], AS_LIST]


@dataclass
class Document:
    path: Path
    content: Any = None
    lines: dict[Trail, int] = field(default_factory=dict)

    def line(self, *trail: str | int) -> int:
        """The line of a value, or of the nearest thing that holds it."""
        found: Trail = ()
        for step in trail:
            if (*found, step) not in self.lines:
                # A known key may have been typed with capitals or spaces.
                typed = (place[-1] for place in self.lines if place and place[:-1] == found)
                step = next((key for key in typed if keyword(str(key)) == step), step)
            if (*found, step) not in self.lines:
                break
            found = (*found, step)
        return self.lines[found] if found else 1

    def checking(self, faults: Faults, *trail: str | int) -> AbstractContextManager[None]:
        return faults.at(self.path, self.line(*trail))

    def parse(self, spec: type[SpecT], *trail: str | int) -> SpecT:
        """The mapping at `trail` as a `spec`, or an error with all its faults."""
        content = self.content
        for step in trail:
            content = content[step]
        try:
            return spec.model_validate({} if content is None else content)
        except ValidationError as error:
            raise InputError.of(self._faults(error.errors(), trail, spec)) from error

    def _faults(self, problems: list[ErrorDetails], trail: Trail, spec: type[BaseModel]) -> Iterator[Fault]:
        unknown = [problem["loc"] for problem in problems[:50] if problem["type"] == "extra_forbidden"]
        misspelt = {key for place in unknown for key in nearest(str(place[-1]), _keys_beside(spec, place), 1)}
        for problem in problems[:50]:
            place = (*trail, *problem["loc"])
            key = next(
                (step for step in reversed(place) if isinstance(step, str) and step != "[key]"), "The file"
            )
            if not (problem["type"] == "missing" and key in misspelt):
                keys = _keys_beside(spec, problem["loc"])
                yield Fault(*_in_plain_words(problem, key, keys), self.path, self.line(*place))


def _keys_beside(spec: type[BaseModel], place: Trail) -> list[str]:
    """The keys that are allowed in the mapping that holds `place`."""
    for step in place[:-1]:
        for name, described in spec.model_fields.items():
            if step in (name, described.alias):
                spec = next(_specs_in(described.annotation), spec)
    return [described.alias or name for name, described in spec.model_fields.items()]


def _specs_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and not get_origin(annotation) and issubclass(annotation, BaseModel):
        yield annotation
    for inner in get_args(annotation):
        yield from _specs_in(inner)


def _in_plain_words(problem: ErrorDetails, key: str, keys: list[str]) -> tuple[str, str]:
    given = problem["input"]
    match problem["type"]:
        case "extra_forbidden" if ":" in key:
            return f"'{key}' is not a known key here.", "Put a space after the colon."
        case "extra_forbidden":
            return f"'{key}' is not a known key here.", suggest(key, [k for k in keys if k != key])
        case "missing":
            return f"'{key}' is missing.", f"Add '{key}:' with its value."
        case "literal_error":
            choices = str(problem["ctx"]["expected"]).replace(" or ", ", ").replace("'", "").split(", ")
            cause = (
                f"'{key}' is not a known key here."
                if key == given
                else f"{key} cannot be {str(given)[:60]!r}."
            )
            return cause, suggest(str(given), choices)
        case "model_type" | "dict_type":
            return f"{key} should hold 'key: value' lines.", "Check the colons and the indentation."
        case "value_error":
            return f"{key}: {problem['ctx']['error']}", ""
    if given is None:
        return f"{key} has no value.", "Give one, or remove the line."
    shown = f", not '{given[:60]}'" if isinstance(given, str) else ""
    return f"{key}: {problem['msg'].split(', unable')[0].replace('Input', 'the value')}{shown}.", ""


def read_document(path: Path) -> Document:
    return parse_document(read_text(path, MAX_YAML_BYTES), path)


def _events(text: str) -> Iterator[Any]:
    events: Iterator[Any] = yaml.parse(text, Loader=getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    return events


def as_yaml_needs_it(text: str, path: Path) -> str:
    """The same lines, such that a YAML parser reads them as they were meant."""
    text = text.replace("\xa0", " ").removeprefix("\ufeff")
    return with_numbers_quoted(text, _events(text), path) if COMMA_IN_DIGITS.search(text) else text


def parse_document(text: str, path: Path) -> Document:
    builder = _Builder(Document(path))
    try:
        builder.build(_events(as_yaml_needs_it(text, path)))
    except yaml.YAMLError as error:
        # An open bracket or quote, or a missing colon, is noticed only further down.
        began_earlier = any(word in (getattr(error, "context", None) or "") for word in _NOTICED_LATE)
        mark = getattr(error, "context_mark" if began_earlier else "problem_mark", None)
        raise InputError(
            f"This is not valid YAML: {getattr(error, 'problem', None) or getattr(error, 'reason', '')}.",
            "Check brackets and indentation (spaces, not tabs), and put quotes round text that holds ': '.",
            path,
            mark.line + 1 if mark else 1,
        ) from error
    return builder.document


def yaml_text(content: object, blocks: bool = False) -> str:
    return yaml.safe_dump(
        content, allow_unicode=True, sort_keys=False, default_flow_style=False if blocks else None, width=1000
    )


class _Builder:
    """Builds from parser events, so that depth and alias growth are refused before they cost anything."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.values = 0

    def build(self, events: Iterator[Any]) -> None:
        for event in events:
            if isinstance(event, yaml.NodeEvent):
                if self.document.content is not None:
                    raise self._error(event, "A second document starts here.", "Remove the '---' line.")
                self.document.content = self._value(event, events, ())

    def _value(self, event: Any, events: Iterator[Any], trail: Trail) -> Any:
        self.document.lines.setdefault(trail, event.start_mark.line + 1)
        before = self.values
        value: Any
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self._error(
                    event, f"*{event.anchor} refers to nothing above it.", "Write the value out."
                )
            value, size = self.anchors[event.anchor]
            self.values += size
        elif len(trail) > MAX_DEPTH:
            raise self._error(event, f"It is nested more than {MAX_DEPTH} deep.", "Check the brackets.")
        elif getattr(event, "tag", None):
            raise self._error(event, "YAML tags are not allowed.", "Remove the word that starts with '!'.")
        elif isinstance(event, yaml.ScalarEvent):
            value = tidy(event.value) if event.value or event.style else None
        elif isinstance(event, yaml.SequenceStartEvent):
            value = []
            while not isinstance(item := next(events), yaml.SequenceEndEvent):
                value.append(self._value(item, events, (*trail, len(value))))
        else:
            value = self._mapping(events, trail)
        self.values += 1 + (len(value) // 100 if isinstance(value, str) else 0)
        if self.values > MAX_VALUES:
            raise self._error(event, f"It holds over {MAX_VALUES:,} values.", "Is it the right file?")
        if event.anchor and not isinstance(event, yaml.AliasEvent):
            self.anchors[event.anchor] = value, self.values - before
        return value

    def _mapping(self, events: Iterator[Any], trail: Trail) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        while not isinstance(event := next(events), yaml.MappingEndEvent):
            if not isinstance(event, yaml.ScalarEvent):
                raise self._error(event, "A key must be plain text.", "Check the brackets and colons.")
            key = tidy(event.value if trail else event.value.lower())
            if key in mapping:
                first = self.document.lines[*trail, key]
                raise self._error(event, f"'{key}' is given twice, first on line {first}.", "Keep one.")
            self.document.lines[*trail, key] = event.start_mark.line + 1  # type: ignore[union-attr]
            mapping[key] = self._value(next(events), events, (*trail, key))
        return mapping

    def _error(self, event: Any, cause: str, mend: str) -> InputError:
        return InputError(cause, mend, self.document.path, event.start_mark.line + 1)
