"""The words with which news sites say how a match stands, and those that say nothing of it."""

import re

from poolcast.actions.pasted.dates import WEEKDAY
from poolcast.store.match_news import Interruption


def pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


SCORE = r"(\d{1,2})\s*[-–—:]\s*(\d{1,2})"
_PENALTIES = r"(?:(?:pen(?:s|alties|alty)?|pks?)(?: shoot-? ?out)?|pso|shoot-? ?out|i\. ?e|t\.a\.b)"
_EXTRA_TIME = r"(?:a\.?e\.?t|(?:(?:after|in) )?(?:extra[- ]time|et)|n\. ?v|a\.p|d\.t\.s)"
_FULL_TIME = r"(?:ft|full[- ]?time|final score|finished|ended|beendet|finalizado|termin[ée])"
_AFTER_90 = rf"(?:{_FULL_TIME}|(?:after )?90 min(?:ute)?s?)"
_AGGREGATE = r"(?:on )?agg(?:regate|r)?(?: score)?"
_HALF_TIME = r"(?:ht|half[- ]?time)"

SHOOT_OUT_SCORE = pattern(
    rf"\b{_PENALTIES}(?<!pen)(?<!penalty)\W*{SCORE}"
    rf"|{SCORE}\s*(?:(?:on|after|in a) )?(?:{_PENALTIES}|p)\b(?!\W*\d+\s*[-–:])\.?"
    rf"|\bpen\W*{SCORE}"
)
SHOOT_OUT = pattern(
    rf"\b(?:on|after|in a) {_PENALTIES}\b|\b(?:pens|penalties|pso|shoot-? ?out)\b|^(?:pen|ap)\.?$"
)
EXTRA_TIME = pattern(rf"\b{_EXTRA_TIME}\b\.?")
FULL_TIME = pattern(rf"\b{_FULL_TIME}\b")
SCORE_AFTER_90 = pattern(rf"\b{_AFTER_90}\W*{SCORE}|(?<=[(\[]){SCORE} (?:at )?{_AFTER_90}\b")
SCORE_AFTER_120 = pattern(rf"[(\[](?:{_EXTRA_TIME}:? ?{SCORE}|{SCORE} {_EXTRA_TIME}\.?)(?=[,;)\]])")
BRACKETED_GOALS = pattern(r"(?<=\d)[ |]*\((\d\d?)\)|\((\d\d?)\)(?=[ |]*\d)|\(" + SCORE + r"\)")
"""Beside the score, as in `0 (3) - (4) 0`: those at half time, over two legs, or in a shoot-out."""
AWARDED = pattern(r"\b(?:awarded|awd|walkover|w/o|forfeit(?:ed)?)\b")
AGGREGATE = pattern(rf"\b{_AGGREGATE}\b")
MINUTE = pattern(r"\b\d{1,3}(?:['’′]? ?\+ ?\d*)?(?:\s*['’′](?!\w)| ?min(?:ute)?s?\b)|\b(?:45|90) ?\+ ?\d*")
UNDER_WAY = pattern(
    rf"\b(?:live|latest|in[- ](?:progress|play)|{_HALF_TIME}|(?:1st|2nd|first|second) half|[12]h|break(?: time)?"
    r"|delayed|paused|halbzeit|descanso|mi-temps)\b"
)
PERHAPS_UNDER_WAY = pattern(r"et|extra[- ]time")
"""On a line of its own, it may name the part that is being played."""

INTERRUPTIONS: dict[Interruption, re.Pattern[str]] = {
    "postponed": pattern(
        r"\b(?:postponed|postp|ppd?|pst|p\s*[-–:]\s*p|(?:called|match|game|rained) off|abgesagt|verlegt"
        r"|aplazado|adiado|rinviata|reporté|afgelast|uitgesteld)\b\.?"
    ),
    "abandoned": pattern(
        r"\b(?:abandoned|^ab|aban|abd|abn|a\s*[-–:]\s*a|suspended|susp|interrupted|halted|stopped|abbruch"
        r"|abgebrochen|suspendido|sospesa|arrêté|gestaakt)\b\.?"
    ),
    "void": pattern(r"\b(?:cancell?ed|canc|void(?:ed)?|annulled)\b\.?"),
}
STATUSES = (SHOOT_OUT, EXTRA_TIME, FULL_TIME, AWARDED, AGGREGATE, MINUTE, UNDER_WAY, *INTERRUPTIONS.values())

TELLING_SENTENCE = pattern(
    r"\b(?:postponed|abandoned|called off|(?:after|in) extra[- ]time|aet|on pen(?:s|alties)|shoot-? ?out)\b"
    r"|(?:^|\b(?:match|game|play|tie|fixture|result)\b.*)"
    r"\b(?:suspended|interrupted|halted|stopped|cancell?ed|void|annulled|awarded|forfeit|in progress|delayed|paused)"
    r"|\bawarded\b.*\b(?:win|victory|match|game|tie)\b"
)
"""Among other words, most statuses are about something else: `Rice suspended`, `Live text`."""

PLAIN_SENTENCE = pattern(
    r"^\W*(?:(?:the )?(?:match|game|play|tie|fixture) (?:was |is |has been )?)?"
    r"(?:postponed|abandoned|called off|suspended|interrupted|halted|stopped|cancell?ed|void|annulled"
    r"|(?:won|decided|after) )|\bbeat\b.* after extra[- ]time"
)
"""One that is surely about the match beside it, as a headline need not be."""

_WENT_THROUGH = (
    r"wins?|won|(?:go(?:es)? |went |are )?through|advanced?s?|progress(?:es|ed)?|qualif(?:y|ies|ied)"
)
_WENT_OUT = r"los[et]s?|(?:go(?:es)? |went |are )?(?:knocked )?out|eliminated|beaten"
VERDICT = pattern(
    rf"(?:^|(?<=[(\[,;.|·])|(?<= [-–—] ))(?P<team>[^\d()\[\],;.|·–—]+?)\s(?:{_WENT_THROUGH}|(?P<out>{_WENT_OUT}))\b"
)

TIME = pattern(
    r"\b\d{1,2}[:.]\d\d\b(?:\s*[ap]m\b)?(?: (?:[ecp]s?t|ces?t|bst|gmt|utc|uhr)\b)?|\b\d\d? ?[ap]m\b"
)
NO_NEWS = (
    pattern(rf"^\d\d?[.)] (?!FC|FSV)(?=.*{SCORE})"),
    TIME,
    pattern(r"^(?:goals?|scorers?|assists?|tore):.*"),
    pattern(rf"\b(?:{_HALF_TIME}|{_AGGREGATE}|(?:1st|first) leg)[^\w,;)\]]*{SCORE}"),
    pattern(rf"{SCORE} {_AGGREGATE}\b|(?<=[(\[]){SCORE} (?:at )?{_HALF_TIME}\b"),
    pattern(r"\batt(?:endance)?\W*\d[\d,.]*|\b\d\d?,\d{3}\b"),
    pattern(r"\b(?:watch live|live (?:on|text|blog|stream|scores?|commentary|table))\b"),
)
"""Times, other scores and the like, which hold numbers or words that would otherwise count."""
FURNITURE = pattern(
    rf"(?<!sheffield )(?<!sheff )\b{WEEKDAY}\b|\bgroup [a-z]\b|\b(?:round of|last|match(?: ?day|week)?|week) \d+"
    r"|\b(?:quarter|semi)[- ]?finals?\b|\b(?:1st|2nd|first|second) leg\b"
    r"|\b(?:vs?|versus|at|kick[- ]?off|ko|final|results?|match|report|recap|summary|highlights|preview|stats"
    r"|details|centre|line-?ups|video|watch|reaction|as it happened|spielbericht|tickets|tv|logo|crest|badge|flag"
    r"|(?:bbc|itv|sky|tnt|espn|fox|nbc|cbs|dazn|ard|zdf)(?: sports?)?(?: one| two|\d)?)\b"
)


def tells_of_interruption(text: str) -> bool:
    return any(words.search(text) for words in INTERRUPTIONS.values())
