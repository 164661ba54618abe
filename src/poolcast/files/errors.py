"""The one error that bad input raises: where it is, what is wrong, and how to mend it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

OUT_OF_MEMORY = (
    "There is not enough memory for this. Close other programs, or try fewer runs, as with --sims 20000."
)


@dataclass(frozen=True)
class Fault:
    cause: str
    mend: str = ""
    file: Path | str | None = None
    line: int | None = None

    def elsewhere(self, scratch: Path) -> "Fault":
        """Without its place, if that is in a scratch folder which the user will never see."""
        return (
            Fault(self.cause, self.mend)
            if isinstance(self.file, Path) and scratch in self.file.parents
            else self
        )

    def __str__(self) -> str:
        place = ", ".join(filter(None, [str(self.file or ""), f"line {self.line}" if self.line else ""]))
        return " ".join(filter(None, [place and f"{place}:", self.cause, self.mend]))


class InputError(Exception):
    """Something the user can mend. The front ends show it without a traceback."""

    def __init__(
        self, cause: str, mend: str = "", file: Path | str | None = None, line: int | None = None
    ) -> None:
        super().__init__(cause)
        self.faults = [Fault(cause, mend, file, line)]

    @classmethod
    def of(cls, faults: Iterable[Fault]) -> "InputError":
        error = InputError("")
        error.faults = list(dict.fromkeys(faults))
        return error

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))

    def lines(self, most: int) -> list[str]:
        lines = [str(fault) for fault in self.faults[:most]]
        if len(self.faults) > most:
            lines.append(f"… and {len(self.faults) - most} more.")
        return lines


class Faults(list[Fault]):
    """Collects faults, so that a user sees all of them at once."""

    @contextmanager
    def at(self, file: Path | str | None, line: int | None = None, about: str = "") -> Iterator[None]:
        try:
            with located(file, line, about):
                yield
        except InputError as error:
            self.extend(error.faults)

    def raise_any(self) -> None:
        if self:
            raise InputError.of(self)


@contextmanager
def located(file: Path | str | None, line: int | None = None, about: str = "") -> Iterator[None]:
    """Give a place to the faults raised inside that have none."""
    try:
        yield
    except InputError as error:
        error.faults = [
            fault if fault.file else replace(fault, file=file, line=line, cause=about + fault.cause)
            for fault in error.faults
        ]
        raise


def nearest(word: str, known: Iterable[str], limit: int = 3) -> list[str]:
    from rapidfuzz import fuzz, process, utils

    found = process.extract(
        word[:100], list(known), scorer=fuzz.WRatio, processor=utils.default_process, limit=limit
    )
    return [name for name, score, _ in found if score >= max(65, found[0][1] - 8)]


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the likely meanings of a misspelt word, or else the choices."""
    choices = list(known)
    if close := nearest(word, choices):
        return f"Did you mean {' or '.join(close)}?"
    return f"Use one of: {', '.join(choices[:24])}{', …' if len(choices) > 24 else '.'}"
