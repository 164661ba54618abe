"""A tournament as a pool keeps it: by name if it is bundled, and else as files that need nothing outside the pool."""

from pathlib import Path
from typing import Any, NamedTuple

from poolcast.files.documents import read_document, yaml_text
from poolcast.files.reading import read_bytes, read_text
from poolcast.files.storage import find_yaml
from poolcast.files.text import fold
from poolcast.formats.loading import find_tournament, is_fixture_list
from poolcast.formats.seasons import season_named
from poolcast.formats.source import BUNDLED_FOLDERS, TOURNAMENTS, TournamentSource
from poolcast.formats.spec import TournamentSpec

OWN_TOURNAMENT = "tournament.yaml"
LIST_PREFIX = "fixtures"


class Copy(NamedTuple):
    name: str
    """What the pool's rulebook calls the tournament."""
    files: dict[str, str | bytes]


def copy_of(name: str, beside: Path = Path()) -> Copy:
    if season := season_named(name):
        return Copy(season.id, {})
    path = find_tournament(name, beside)
    if path.parent == TOURNAMENTS:
        return Copy(path.stem, {})
    if is_fixture_list(path):
        return Copy(_list_name(path), {_list_name(path): read_bytes(path)})
    own_files: list[Path] = []
    content = _merged(path, own_files)
    files: dict[str, str | bytes] = {OWN_TOURNAMENT: read_text(path)}
    if "fixtures" in content:
        listed = content["fixtures"]
        content["fixtures"] = _list_name(listed)
        files[_list_name(listed)] = read_bytes(listed)
    if own_files or "fixtures" in content:
        files[OWN_TOURNAMENT] = yaml_text(content)
    return Copy(OWN_TOURNAMENT, files)


def _list_name(path: Path) -> str:
    """It keeps its name, which can tell its competition and time zone, behind a word that no pool file has."""
    words = "-".join(fold(path.stem).split()).removeprefix(LIST_PREFIX).strip("-")
    return f"{LIST_PREFIX}-{words}".strip("-") + path.suffix.lower()


def _merged(path: Path, own_files: list[Path]) -> dict[str, Any]:
    """A file's keys laid over those of the user's files that it builds on, which are added to `own_files`."""
    document = read_document(path)
    spec = document.parse(TournamentSpec)
    merged: dict[str, Any] = {"format": []}
    for name in spec.format:
        base = find_yaml(name, "format", BUNDLED_FOLDERS, path.parent)
        if base.parent in BUNDLED_FOLDERS:
            # Keys that are already merged would now stand above this format, so those that it sets must go.
            overridden = TournamentSource.read(base).spec.model_fields_set - {"format", "thirds", "season"}
            merged = {key: value for key, value in merged.items() if key not in overridden}
            merged["format"].append(base.stem)
        else:
            own_files.append(base)
            _lay(merged, _merged(base, own_files))
    keys = {key: value for key, value in (document.content or {}).items() if key != "format"}
    if spec.fixtures:
        keys["fixtures"] = path.parent / spec.fixtures
    _lay(merged, keys)
    return merged


def _lay(merged: dict[str, Any], keys: dict[str, Any]) -> None:
    for key, value in keys.items():
        if key == "format":
            merged[key] += value
        else:
            merged[key] = merged.get(key, {}) | value if key == "thirds" else value
