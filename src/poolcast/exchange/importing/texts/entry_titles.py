"""Whom a line above the picks in a message names: `Bo's picks` does, and `Weekend picks` does not."""

import re
from collections.abc import Iterable

from poolcast.exchange.importing.meaning.words import Role, heading, word_list, words_of
from poolcast.exchange.importing.texts.chat_lines import names_someone
from poolcast.exchange.importing.texts.mentions import ORDINARY

_ROUND_A_NAME = word_list("pick", "score", "when", "other", "round a name")
_NO_NAME = ORDINARY | word_list("event", "round a name")
_OWNER = re.compile(r"(\w+)['’]s (\w+)")


class People:
    """Those in the pool, and the chat's senders."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_words = {tuple(words): name for name in names if (words := words_of(name))}
        self.first_names = frozenset(words[0] for words in self._by_words)

    def titled(self, title: str) -> str:
        """The one whom a title names in full, with no other words than those about picks and rounds."""
        words = [] if re.search(r"[,?]", title) else words_of(title)
        is_filling = [_is_among(word, _ROUND_A_NAME) for word in words]
        for length in range(len(words), 0, -1):
            for start in range(len(words) - length + 1):
                end = start + length
                name = self._by_words.get(tuple(words[start:end]))
                if name and words[start:end] != ["me"] and all(is_filling[:start] + is_filling[end:]):
                    return name
        return ""


def name_in_title(title: str) -> str:
    """What may be a name in `Fred picks` or `Tipp Fred`, once the words about rounds, times and picks are gone."""
    if heading(title).role != Role.PICK or re.search(r"[,?|]", title):
        return ""
    parts = re.split(r"[\s_()\[\]!]+", re.sub(r"['’]s\b", "", title))
    name = " ".join(part for part in parts if not all(_is_among(word, _NO_NAME) for word in words_of(part)))
    owners = [owner for owner, owned in _OWNER.findall(title) if owned.lower() in word_list("pick")]
    if owners and not _is_among(owners[0].lower(), word_list("when", "other", "small talk")):
        return name if owners[0] in name else owners[0]  # Even `Will's picks`.
    return name if names_someone(name) and "my" not in words_of(title) else ""


def _is_among(word: str, words: frozenset[str]) -> bool:
    """As it is or with a number, as in `GW17`, `17` or `21st`."""
    return word[0].isdigit() or word.rstrip("0123456789") in words
