"""Past results: reading and downloading them."""

from poolcast.history.competitions import Kind
from poolcast.history.download import download_history, downloaded_history
from poolcast.history.reading import history_files, read_history
from poolcast.history.records import History, Played

__all__ = [
    "History",
    "Kind",
    "Played",
    "download_history",
    "downloaded_history",
    "history_files",
    "read_history",
]
