"""Where the ratings that come with Poolcast are kept."""

import json
import zipfile
from datetime import date

from poolcast.files.storage import BUNDLED_DATA

RATINGS_FOLDER = BUNDLED_DATA / "ratings"
TUNED_FILE = "tuned.json"
ABOUT_MEMBER = "about.json"


def eve_file(tournament: str) -> str:
    return f"eve-{tournament}.npz"


def latest_file(source: str) -> str:
    return f"latest-{source}.npz"


def last_bundled_match(source: str) -> date:
    with zipfile.ZipFile(RATINGS_FOLDER / latest_file(source)) as archive:
        return date.fromisoformat(json.loads(archive.read(ABOUT_MEMBER))["last_match"])
