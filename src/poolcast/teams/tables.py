"""What the bundled tables of names have in common."""

from pathlib import Path

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


def table_lines(path: Path) -> list[str]:
    return [line for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith("#")]


def umlaut_spellings(name: str) -> set[str]:
    """Köln is also typed Koeln."""
    return {name, name.translate(_UMLAUTS)}
