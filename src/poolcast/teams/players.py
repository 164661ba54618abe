"""Players' names across case, accents, name order and longer or shorter forms."""

import re
from functools import lru_cache

from poolcast.files.text import fold, squashed

_SUFFIXES = {"jr", "junior", "filho"}
_LIST = re.compile(r"[,;/&+|]|\s(?:and|or|und|oder|y|o|e|ou|et|en|of|och|eller)\s", re.IGNORECASE)
_REMARK = re.compile(r"\s*\([^()]*\)\s*$")
# Family names that stand first and are no given name in the West. Kim and Lee show by the hyphen that follows.
_FAMILY_FIRST = {
    "son",
    "hwang",
    "cho",
    "jung",
    "jeong",
    "ji",
    "wu",
    "wang",
    "zhang",
    "zhao",
    "tang",
    "nguyen",
}
_KOREAN_GIVEN_NAME = re.compile(r"[^\W\d]+-[^\W\d]+")
_KOREAN_FAMILY = {"kim", "lee", "park", "oh", "choi", "kang", "bae", "yang", "na", "joo", "ri", "pak"}
_NEAR = 80


def _words(text: str) -> list[str]:
    return [word for word in fold(text).split() if word not in _SUFFIXES]


def _surname(name: str) -> str:
    words, (*_, last_part) = _words(name), name.split()
    is_hyphenated = bool(_KOREAN_GIVEN_NAME.fullmatch(last_part))
    stands_first = words[0] in _FAMILY_FIRST or (is_hyphenated and words[0] in _KOREAN_FAMILY)
    return words[0] if stands_first else words[-1]


def _in_any_order(first: str, second: str) -> bool:
    """Whether they have the same parts, with or without their hyphens."""
    parts = [sorted(map(squashed, text.replace(",", " ").split())) for text in (first, second)]
    return parts[0] == parts[1] or squashed(first) == squashed(second)


@lru_cache(maxsize=16384)
def same_player(typed: str, name: str) -> bool:
    """Whether `typed` is the whole name in any order, a shorter form that keeps the surname, or a longer one.

    A bare first name is not enough, and nor is a list that has the name in it.
    """
    given = _words(typed)
    full = _words(name)
    if not given or not full:
        return False
    if _in_any_order(typed, name):
        return True
    initials = {word[0] for word in full}
    if _surname(name) in given and set(given) <= {*full, *initials}:
        return True
    without_remark = set(_words(_REMARK.sub("", typed)))
    added = without_remark - set(full)
    return set(full) <= without_remark and len(added) <= 2 and not _LIST.search(typed)


def nearly_same_player(typed: str, name: str) -> bool:
    """Whether a person should be asked: some word of one is, nearly is, or begins a word of the other."""
    from rapidfuzz import fuzz

    return not _LIST.search(_REMARK.sub("", typed)) and any(
        fuzz.ratio(word, other) >= _NEAR or (len(word) > 2 and other.startswith(word))
        for word in _words(typed)
        for other in _words(name)
        if len(other) > 2
    )
