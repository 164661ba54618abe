"""Changing values in a YAML text, and keeping its comments and all else that was written by hand."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from io import StringIO
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import YAMLError

from poolcast.files.documents import as_yaml_needs_it, parse_document
from poolcast.files.errors import InputError
from poolcast.files.text import keyword

YamlMapping = dict[Any, Any]


def key_in(mapping: YamlMapping, key: str) -> Any:
    """The key as the mapping spells it."""
    if key in mapping:
        return key
    return next((typed for typed in mapping if key.isidentifier() and keyword(str(typed)) == key), key)


def value_at(mapping: Any, *keys: str) -> Any:
    """None if one of the keys is absent."""
    for key in keys:
        mapping = mapping.get(key_in(mapping, key)) if isinstance(mapping, dict) else None
    return mapping


def put(mapping: YamlMapping, keys: tuple[str, ...], value: object) -> None:
    """A value of None removes the key, and any mapping that this leaves empty."""
    key = key_in(mapping, keys[0])
    if keys[1:]:
        inner = mapping.get(key) or inline({})
        put(inner, keys[1:], value)
        value = inner or None
    if value is None:
        mapping.pop(key, None)
    elif mapping.get(key) is not value:
        mapping[key] = value


def inline(value: Any) -> Any:
    """A mapping or list that is written on one line."""
    if not isinstance(value, dict | list):
        return value
    node = CommentedMap(value) if isinstance(value, dict) else CommentedSeq(value)
    node.fa.set_flow_style()
    return node


class EditableYaml:
    """Change `content`, then ask for `text`."""

    def __init__(self, text: str) -> None:
        parse_document(text, Path())  # It holds the limits on depth and size.
        self._yaml = YAML()
        self._yaml.preserve_quotes = True
        self._yaml.width = 1000
        self._yaml.brace_single_entry_mapping_in_flow_sequence = True
        self._yaml.indent(mapping=2, sequence=4, offset=2)
        self._written = text
        try:
            self.content = self._yaml.load(as_yaml_needs_it(text, Path()))
        except (YAMLError, ValueError) as error:
            raise InputError("This YAML can only be changed as text.") from error
        if not isinstance(self.content, dict):
            raise InputError("The file should hold 'key: value' lines.")
        self._untouched = self._lines()

    def _lines(self) -> list[str]:
        stream = StringIO()
        self._yaml.dump(self.content, stream)
        return stream.getvalue().splitlines()

    def text(self) -> str:
        lines = self._lines()
        if lines == self._untouched:
            return self._written
        return "\n".join(_with_remarks_in_place(self._untouched, lines)) + "\n"


def _is_remark(line: str) -> bool:
    return line.strip()[:1] in ("", "#")


def _with_remarks_in_place(before: list[str], after: list[str]) -> Iterator[str]:
    """The new lines, with each blank line and comment line above the line that it stood above.

    ruamel.yaml ties them to the value before, so they would vanish with it, or end up above a new one.
    """
    above: list[list[str]] = [[]]
    for line in before:
        if _is_remark(line):
            above[-1].append(line)
        else:
            above.append([])
    old, new = ([line for line in lines if not _is_remark(line)] for lines in (before, after))
    for _, old_start, old_end, new_start, new_end in SequenceMatcher(None, old, new, False).get_opcodes():
        for offset in range(max(old_end - old_start, new_end - new_start)):
            if old_start + offset < old_end:
                yield from above[old_start + offset]
            if new_start + offset < new_end:
                yield new[new_start + offset]
    yield from above[-1]
