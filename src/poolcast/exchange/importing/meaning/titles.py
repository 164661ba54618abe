"""The wordings of questions and stages, reduced to their gist so that they can be compared."""

import re
from collections.abc import Iterator

from poolcast.exchange.importing.meaning.words import FILLER, POSITION, word_list, words_of
from poolcast.formats.structure import TABLE_STAGE, stage_named

_PADDING = FILLER | POSITION | word_list("padding")
_ORDINALS = {
    word: place
    for place, spellings in enumerate(
        (
            "first winner winners win wins primero primeiro erster sieger premier primo",
            "second runner segundo zweiter deuxieme secondo",
            "third tercero tercer terceiro dritter troisieme terzo",
            "fourth cuarto quarto vierter quatrieme",
        ),
        1,
    )
    for word in spellings.split()
}
_PODIUM_TITLES = (
    "champion; champions; winner; win; wins; campeon; campeao; weltmeister; europameister; meister;"
    " sieger; vainqueur; campione; vincitore; kampioen; wereldkampioen; winnaar; vinnare; vinner; mester; mestari",
    "runner-up; second; subcampeon; vice; vice-campeao; vizemeister",
    "third; bronze",
    "fourth",
)
_SAME_AS = {
    **dict.fromkeys(["goalscorer", "goleador", "torjager", "buteur"], "scorer"),
    **dict.fromkeys(["maximo", "meilleur", "best", "leading"], "top"),
    **dict.fromkeys(
        ["pichichi", "artilheiro", "torschutzenkonig", "capocannoniere", "topscorer"], "top scorer"
    ),
    **dict.fromkeys(["skyttekung", "toppscorer", "topscoorder", "maalikuningas"], "top scorer"),
    **{"golden": "top", "boot": "scorer", "bota": "scorer", "oro": "top", "up": ""},
}
_STAGES = {
    "round_of_32": r"(round|last) 32|r32|dieciseisavos|sechzehntel\w*|seiziemes|sedicesimi",
    "round_of_16": r"(round|last) 16|r16|octavos|oitavas|achtel\w*|huitiemes|ottavi|achtste|attondel\w*",
    "quarter_final": r"quarter\w*|last 8|cuartos|quartas|viertel\w*|quarts|quarti|kwart\w*|kvart\w*",
    "semi_final": r"semi\w*|last 4|halbfinal\w*|demi|halve|meias",
    "third_place": r"(third|3rd) place (match|play off|playoff)|bronze final|spiel um platz 3",
    "final": r"final(e|s|en|ist\w*)?",
}
_ENTRANTS = re.compile(
    r"\w*finalist\w*|reach\w*|teams?|qualif\w*|make|pasan|clasificados|classificados|equipos|teilnehmer|play"
)
_AROUND_A_STAGE = re.compile(r"final\w*|a|match|matches|partidos?|jogos?|spiele?|round|stage|fase|\d{1,2}")


def ordinal(word: str) -> int:
    """The place that a folded word such as `2nd`, `2o` or `second` names, or 0."""
    found = re.fullmatch(r"(\d{1,2})(?:st|nd|rd|th|o|a|e|er|eme)?", word)
    return int(found[1]) if found else _ORDINALS.get(word, 0)


def gist(title: str, ordinals: bool = True) -> frozenset[str]:
    """The words that matter: `Who will be the top scorer?` and `Golden Boot` have the same."""
    said = " ".join(_SAME_AS.get(word, word) for word in words_of(title) if not re.fullmatch(r"20\d\d", word))
    # The A of `Draws in A` is a group's letter, not a word.
    kept = {letter.lower() for letter in re.findall(r"(?<=\s)[A-Z]\b", title)}
    for word in said.split():
        if ordinal(word):
            if ordinals:
                kept.add(str(ordinal(word)))
        elif word not in _PADDING:
            kept.add(word)
    return frozenset(kept)


def podium_titles() -> Iterator[tuple[str, int]]:
    """Each title with its place, from 0. They are known even where the rulebook does not ask them."""
    for place, titles in enumerate(_PODIUM_TITLES):
        yield from ((title, place) for title in titles.split("; "))


def stage_in(text: str) -> str | None:
    """The knockout stage of a title that says little else, such as `Teams in the semi-finals`."""
    if (stage := stage_named(text)) and len(text) > 1:
        return None if stage == TABLE_STAGE else stage
    said = " ".join(word for word in words_of(text) if word not in FILLER)
    for stage, pattern in _STAGES.items():
        if found := re.search(rf"\b(?:{pattern})\b", said):
            others = (said[: found.start()] + said[found.end() :]).split()
            is_plain = all(_ENTRANTS.fullmatch(word) or _AROUND_A_STAGE.fullmatch(word) for word in others)
            return stage if is_plain else None
    return None


def is_about_entrants(text: str) -> bool:
    return any(map(_ENTRANTS.fullmatch, words_of(text)))
