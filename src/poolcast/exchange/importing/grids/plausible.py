"""Whether a series looks like somebody's attempt at picks, or like the real results."""

import re

from poolcast.exchange.importing.grids.anchors import Anchor
from poolcast.exchange.importing.grids.series import PickSeries
from poolcast.exchange.importing.meaning.labels import Labels
from poolcast.exchange.importing.meaning.match_prompt import MatchPrompt
from poolcast.exchange.importing.meaning.prompts import CLOCK, HALF_A_SCORE, SCORE
from poolcast.exchange.importing.meaning.words import Role, heading, word_list, words_of
from poolcast.exchange.importing.shares import at_least_half

_SCORE_AS_A_DATE = re.compile(
    r"\d{4}-0\d-0\d|0?\d[-/.]0?\d[-/.]\d{2,4}|0?\d[-. ]+[^\W\d]{3}\.?|[^\W\d]{3}[- ]0?\d"
)


def is_attempted(series: PickSeries, labels: Labels) -> bool:
    """Whether most cells are picks, or were meant to be: a misspelt team, or a score that became a date."""
    telling = [(anchor, text) for anchor, text in series.texts.items() if anchor.prompt.is_telling]
    if series.fitting >= len(telling) / 2:  # Looking for slips is slow.
        return True
    return at_least_half(
        anchor.prompt.fits(text) or _is_a_slip(anchor, text, labels) for anchor, text in telling
    )


def _is_a_slip(anchor: Anchor, text: str, labels: Labels) -> bool:
    if not isinstance(anchor.prompt, MatchPrompt):
        return not anchor.is_match and any(map(labels.is_nearly_a_team, re.split(r"[\n,;]", text)))
    if not _SCORE_AS_A_DATE.fullmatch(text):
        return bool(HALF_A_SCORE.fullmatch(text))
    fixture = labels.questions.fixture(anchor.prompt.match.pairing)
    if not (day := fixture and fixture.date):
        return True
    numbers = [int(number) for number in re.findall(r"\d+", text)]
    # In another time zone, a match may be a day earlier or later.
    has_its_day = any(abs(number - day.day) <= 1 for number in numbers)
    return not (has_its_day and (len(numbers) == 1 or day.month in numbers))


def may_be_misnamed(series: PickSeries, title: str, labels: Labels) -> bool:
    """Whether a series under `Full` or `Winner` departs from the real results, or runs ahead of them."""
    said = words_of(title)
    may_be_a_name = len(said) == 1 and said[0] not in word_list("result", "no name", "only a title")
    says_more_than_result = heading(title).role == Role.RESULT and not heading(title).is_plain
    if not (may_be_a_name or says_more_than_result):
        return False
    questions = labels.questions
    if real_scores_in(series, labels):
        return False
    today = questions.contest.clock.present.date()
    for anchor, text in series.texts.items():
        if isinstance(anchor.prompt, MatchPrompt) and SCORE.search(text):
            fixture = questions.fixture(anchor.prompt.match.pairing)
            if fixture and (fixture.result or not fixture.date or fixture.date > today):
                return True
    return False


def real_scores_in(series: PickSeries, labels: Labels) -> int:
    """How many real results it repeats, or 0 if it departs from any."""
    count = 0
    for anchor, text in series.texts.items():
        if isinstance(anchor.prompt, MatchPrompt) and (
            real := labels.questions.real_score(anchor.prompt.match)
        ):
            found = CLOCK.fullmatch(text) or SCORE.search(text)
            if not found or (int(found[1]), int(found[2])) != real:
                return 0
            count += 1
    return count


def is_a_phrase(title: str) -> bool:
    """`How it ended`, as against `Bo Ek`, `big dave` or `Goal Diggers`."""
    words = title.split()
    if len(words) < 2:
        return False
    is_like_a_sentence = words[-1].islower() and words[0][0].isupper()
    return is_like_a_sentence or not word_list("in a phrase").isdisjoint(words_of(title))


def may_be_real(series: PickSeries, labels: Labels) -> bool:
    """Whether it has scores only for matches that may have been played, and departs from no known result."""
    questions = labels.questions
    today = questions.contest.clock.present.date()
    opening_day = questions.tournament.opening_day
    matches = [anchor.prompt.match for anchor in series.texts if isinstance(anchor.prompt, MatchPrompt)]
    if any(map(questions.real_score, matches)) and not real_scores_in(series, labels):
        return False
    fixtures = [questions.fixture(match.pairing) for match in matches]
    return bool(fixtures) and all(
        fixture and (fixture.result or (fixture.date or opening_day or today) <= today)
        for fixture in fixtures
    )
