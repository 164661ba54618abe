"""What a contestant may be called, and how namesakes are told apart."""

from collections.abc import Iterable, Iterator

from poolcast.files.errors import InputError
from poolcast.files.text import fold, tidy

MAX_NAME_LENGTH = 80


def checked_name(name: str) -> str:
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise InputError(
            "The contestant's name is missing or too long.", f"Give 1 to {MAX_NAME_LENGTH} characters."
        )
    return name


def name_typed(text: str) -> str:
    return checked_name(tidy(text))


def with_address(name: str, address: str) -> str:
    return f"{name} ({address})"


def near_namesakes(names: Iterable[str]) -> Iterator[str]:
    spelt: dict[str, str] = {}
    for name in names:
        if (other := spelt.setdefault(fold(name) or name, name)) != name:
            yield f"'{other}' and '{name}' count as two people."
