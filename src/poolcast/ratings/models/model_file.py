"""A user's model: a YAML file that names a preset and overrides some of its settings."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field, create_model

from poolcast.files.documents import Number, Spec, TypedDate, read_document
from poolcast.files.errors import Faults, InputError, suggest
from poolcast.files.storage import users_file
from poolcast.ratings.models.model import Model
from poolcast.ratings.models.settings import ABOUT, ModelSettings

_RATERS = {"elo", "odm", "bayes"}


def _bounded(name: str) -> Any:
    low, high = ABOUT[name]["range"]
    return Annotated[Number, Field(ge=low, le=high)]


def _file_spec() -> type[Spec]:
    kinds = ModelSettings.__annotations__ | {name: _bounded(name) for name in ABOUT if "range" in ABOUT[name]}
    kinds["k_by_competition"] = dict[str, _bounded("k")]  # type: ignore[misc]
    optional: dict[str, Any] = {name: (kind, None) for name, kind in kinds.items()}
    return create_model(
        "ModelFile", __base__=Spec, preset=(str, ...), tuned_before=(TypedDate, None), **optional
    )


def read_model(name: str, presets: Mapping[str, Model]) -> Model:
    path = users_file(name, "model", presets)
    document = read_document(path)
    given = document.parse(_file_spec()).model_dump(exclude_unset=True)
    base = given.pop("preset")
    tuned_before = given.pop("tuned_before", None)
    if not (preset := presets.get(base.lower())):
        raise InputError(f"'{base}' is not a preset.", suggest(base, presets), path, document.line("preset"))
    faults = Faults()
    for key in given:
        with document.checking(faults, key):
            if ABOUT[key]["group"] in _RATERS - set(preset.raters):
                raise InputError(f"{preset.name} has no use for {key}.", "Remove it, or change the preset.")
    faults.raise_any()
    if "k_by_competition" in given:
        given["k_by_competition"] = tuple(given["k_by_competition"].items())
    return replace(preset, overrides=tuple(given.items()), tuned_before=tuned_before)
