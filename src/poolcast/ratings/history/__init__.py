"""Past results: reading and downloading them."""

from poolcast.ratings.history.competitions import Kind, Region, region_after
from poolcast.ratings.history.download import download_history, downloaded_history, open_history
from poolcast.ratings.history.reading import history_files, read_history
from poolcast.ratings.history.records import History, Played

__all__ = [
    "History",
    "Kind",
    "Played",
    "Region",
    "download_history",
    "downloaded_history",
    "history_files",
    "open_history",
    "read_history",
    "region_after",
]
