"""States on disk: a numpy archive holds those of several models that were fitted to the same matches."""

import io
import json
import zipfile
from collections.abc import Sequence
from dataclasses import asdict
from datetime import date
from math import isqrt
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from poolcast.ratings.bundled import ABOUT_MEMBER
from poolcast.ratings.models.model import Model
from poolcast.ratings.models.predictor import Predictor
from poolcast.ratings.models.settings import ModelSettings
from poolcast.ratings.models.state import State, rater_type


def pack(states: Sequence[State], opening_day: date | None = None) -> bytes:
    first = states[0]
    about = {
        "last_match": first.last_match.isoformat(),
        "opening_day": opening_day and opening_day.isoformat(),
        "teams": first.teams,
        "shares": first.shares,
        "notes": first.notes,
        "settings": {state.predictor.model.fit_name: asdict(state.predictor.settings) for state in states},
    }
    members = {ABOUT_MEMBER: json.dumps(about, ensure_ascii=False).encode()}
    for state in states:
        for name, rater in state.raters.items():
            for part, values in rater._asdict().items():
                np.save(member := io.BytesIO(), _triangle(values) if part == "covariance" else values)
                members[f"{state.predictor.model.fit_name}/{name}/{part}.npy"] = member.getvalue()
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            # A bare ZipInfo has a fixed date, so the same states give the same bytes.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def unpack(source: Path | bytes, model: Model) -> tuple[State, date | None]:
    """One model's state, and the opening day of the tournament that it was made for."""
    with zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source) as archive:
        about = json.loads(archive.read(ABOUT_MEMBER))

        def read(name: str, part: str) -> NDArray[Any]:
            values: NDArray[Any] = np.load(io.BytesIO(archive.read(f"{model.fit_name}/{name}/{part}.npy")))
            return _square(values) if part == "covariance" else values

        raters = {
            name: rater_type(model, name)(*(read(name, part) for part in rater_type(model, name)()._asdict()))
            for name in model.raters
        }
    stored = about["settings"][model.fit_name]
    settings = ModelSettings(**stored | {"k_by_competition": tuple(map(tuple, stored["k_by_competition"]))})
    last_match = date.fromisoformat(about["last_match"])
    teams = tuple(about["teams"])
    notes = tuple(about["notes"])
    state = State(model.name, Predictor(model, settings), last_match, teams, raters, about["shares"], notes)
    return state, about["opening_day"] and date.fromisoformat(about["opening_day"])


def _triangle(covariance: NDArray[Any]) -> NDArray[np.float32]:
    return np.asarray(covariance[np.tri(len(covariance), dtype=bool)], dtype=np.float32)


def _square(triangle: NDArray[Any]) -> NDArray[np.float64]:
    size = isqrt(2 * len(triangle))
    covariance = np.empty((size, size))
    lower = np.tri(size, dtype=bool)
    covariance[lower] = covariance.T[lower] = triangle
    return covariance
