"""What the two JSON sources share: a list of matches, of which a faulty one is skipped."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from poolcast.files.errors import Fault, InputError
from poolcast.files.reading import read_bytes
from poolcast.files.values import MAX_GOALS, Score
from poolcast.ratings.clubs.listed import Listed, Listing, with_legs
from poolcast.ratings.history.records import SKIPPED
from poolcast.teams.clubs import usual_name


def read_json_matches(path: Path, read_match: Callable[[dict[str, Any]], Listed | None]) -> Listing:
    try:
        entries = json.loads(read_bytes(path))["matches"]
        numbered = list(enumerate(entries, 1))
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise InputError("This is not a list of matches.", "Download it again.", path) from error
    matches = []
    skipped = []
    for number, entry in numbered:
        try:
            if match := read_match(entry):
                matches.append(match)
        except KeyError as error:
            skipped.append(Fault(f"Match {number} lacks {error}.", SKIPPED, path))
        except (ValueError, TypeError, AttributeError, OverflowError) as error:
            skipped.append(Fault(f"Match {number} cannot be read: {str(error)[:100]}.", SKIPPED, path))
    return Listing(with_legs(matches), skipped)


def clubs_of(listed_as: tuple[str, str], country: str | None) -> tuple[str, str]:
    home = usual_name(listed_as[0], country)
    away = usual_name(listed_as[1], country)
    if not home or not away or home == away:
        raise ValueError("it needs two different teams")
    return home, away


def checked_score(goals: Any) -> Score:
    match goals:
        case [int(home), int(away)] if 0 <= home <= MAX_GOALS and 0 <= away <= MAX_GOALS:
            return home, away
    raise ValueError(f"{goals} is not a score")
