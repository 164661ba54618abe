"""Players' names across case, accents and longer or shorter forms."""

from functools import lru_cache

from poolcast.files.text import fold

_SUFFIXES = {"jr", "junior", "filho"}


@lru_cache(maxsize=16384)
def same_player(typed: str, name: str) -> bool:
    """Whether `typed` holds the whole name, or is a shorter form that keeps the surname.

    A bare first name is not enough: the organiser accepts such spellings one by one.
    """
    given, full = ([word for word in fold(text).split() if word not in _SUFFIXES] for text in (typed, name))
    if not given or not full:
        return False
    initials = {word[0] for word in full}
    return set(full) <= set(given) or (full[-1] in given and set(given) <= {*full, *initials})
