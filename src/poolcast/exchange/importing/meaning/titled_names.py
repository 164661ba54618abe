"""The name in a title. `Ana's tip` is Ana, but `Goal Diggers` and `Tip Top` keep their words."""

import re
from collections import Counter
from collections.abc import Callable, Iterable

from poolcast.exchange.importing.meaning.words import Role, heading, words_of

_SETS_THE_NAME_APART = re.compile(r"['’]s\b|[_:(\[]|\s[-–]\s")


def names_in(titles: Iterable[str], is_a_contestant: Callable[[str], bool]) -> dict[str, str]:
    """By title, for titles that stand side by side. Known words go if most of them have the same."""
    titles = list(dict.fromkeys(titles))
    additions = {title: _added_words(title) for title in titles if heading(title).name}
    counts = Counter(additions.values())
    names = dict.fromkeys(titles, "")
    for title, added in additions.items():
        name = heading(title).name
        if len(additions) == 1:
            # `Hot Tips` may be a nickname, but hardly `Tipp Ana`.
            is_usual = is_a_contestant(name) or (
                heading(title).role == Role.PICK and not title.startswith(name)
            )
        else:
            is_usual = counts[added] > 1 and counts[added] >= len(additions) / 2
        names[title] = name if (is_usual or _is_set_apart(title)) and not is_a_contestant(title) else title
    return names


def _added_words(title: str) -> frozenset[str]:
    return frozenset(words_of(title)).difference(words_of(heading(title).name))


def _is_set_apart(title: str) -> bool:
    """By punctuation, or by small letters beside a capital."""
    name = heading(title).name
    rest = title.replace(name, "")
    return bool(_SETS_THE_NAME_APART.search(title)) or (rest.islower() and not name.islower())
