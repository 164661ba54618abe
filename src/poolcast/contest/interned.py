"""Values of which only one copy exists, so that comparing and hashing them costs next to nothing."""

from collections.abc import MutableMapping
from typing import Any
from weakref import WeakValueDictionary


class Interned(type):
    """Calling such a class again with equal arguments gives the same object. Arguments go by position."""

    def __init__(cls, *definition: Any) -> None:
        super().__init__(*definition)
        cls._made: MutableMapping[tuple[Any, ...], Any] = {}

    def __call__(cls, *fields: Any) -> Any:
        made = cls._made.get(fields)
        return cls._made.setdefault(fields, super().__call__(*fields)) if made is None else made


class WeaklyInterned(Interned):
    """For values of which there is no end: one is forgotten once nothing else holds it."""

    def __init__(cls, *definition: Any) -> None:
        super().__init__(*definition)
        cls._made = WeakValueDictionary()
