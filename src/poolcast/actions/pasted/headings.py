"""Telling the heading of another competition from the pool's own."""

import re

from poolcast.files.text import fold
from poolcast.formats.structure import Tournament
from poolcast.ratings.sources import WOMEN

_WOMEN = r"wom[ae]n(?: ?s)?|ladies|wsl|frauen|femenin[ao]|feminine?|femminile|vrouwen"
_OTHER_MATCHES = (
    r"u ?(?:1[5-9]|2[0-3])s?|under ?\d\ds?|youth|academy|reserves?|legends|futsal|esports?|friendl(?:y|ies)"
    r"|pre ?season|qualif(?:iers?|ying|ication)|olympics?|club world|premier league 2|pl2|2 bundesliga"
    r"|head to head|(?:previous|last) (?:meetings?|season)|predictions?"
)
_CUPS = r"cup|trophy|shield|\w*pokal|copa|coppa|coupe|ta[cç]a|beker|super(?:cup|copa|coppa)|carabao"
_LEAGUES = r"league|\w*liga|ligue|serie [abc]|eredivisie|championship|premiership|euros?|afcon"
_PARTS_OF_ANY = r"league (?:phase|stage|tables?)"
_OTHER_NAMES = {
    "uefa euro": "euros?|european (?:women s )?championships?",
    "fifa world cup": "world cup",
    "afc asian cup": "asian cup",
    "african cup of nations": "afcon|africa cup of nations",
    "la liga": "laliga|primera division",
    "primeira liga": "liga portugal",
    "championship": "efl championship|league championship",
}


def _any_of(*alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(filter(None, alternatives))})\b")


class Headings:
    def __init__(self, tournament: Tournament) -> None:
        competition = fold(tournament.competition)
        name = re.sub(r"(?: \d+)+$", "", fold(tournament.name))
        self._own = _any_of(competition, _OTHER_NAMES.get(competition, ""), name, _PARTS_OF_ANY)
        self._other_matches = _any_of(_OTHER_MATCHES, "men(?: ?s)?" if tournament.source is WOMEN else _WOMEN)
        self._name = name
        # A file that does not say what it is may be any league, or any cup.
        self._other_kinds = _any_of(_CUPS, _LEAGUES) if competition else None
        if not competition and tournament.is_league:
            self._other_kinds = _any_of(_CUPS, "(?:champions|europa|conference|nations) league")

    def is_foreign(self, text: str) -> bool:
        """Whether it names another competition, other teams of the same clubs and nations, or no results."""
        words = fold(text)
        if any(found not in self._name for found in self._other_matches.findall(words)):
            return True
        return bool(self._other_kinds and self._other_kinds.search(self._own.sub(" ", words)))

    def is_own(self, text: str) -> bool:
        words = re.sub(_PARTS_OF_ANY, " ", fold(text))
        return not self.is_foreign(text) and bool(self._own.search(words) or _any_of(_LEAGUES).search(words))

    def without_own(self, words: list[str]) -> list[str]:
        """None of the words, if they only name the pool's competition."""
        return words if self._own.sub("", fold(" ".join(words))).strip() else []
