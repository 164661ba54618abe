"""Past results. Reading them needs pandas, so `reading` and `download` are imported only where used."""

from poolcast.ratings.history.competitions import MatchKind, Region, region_after
from poolcast.ratings.history.records import History, Played

__all__ = [
    "History",
    "MatchKind",
    "Played",
    "Region",
    "region_after",
]
