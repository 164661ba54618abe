"""Past results: reading and downloading them."""

from poolcast.ratings.history.competitions import Kind, Region, region_after
from poolcast.ratings.history.reading import history_files, read_history
from poolcast.ratings.history.records import History, Played

__all__ = [
    "History",
    "Kind",
    "Played",
    "Region",
    "history_files",
    "read_history",
    "region_after",
]
