"""A contest's rules in plain words."""

from collections.abc import Iterator

from poolcast.contest.contest import Contest
from poolcast.contest.keys import PodiumKey, ReachKey
from poolcast.contest.side_tables import side_table_text

_BRACKET_WORDS = {
    "free": "Rounds are picked independently of each other.",
    "nested": "Each round's teams come from your round before.",
    "legal": "Your picks form one bracket: of two teams that meet, one goes on.",
}


def best_score(contest: Contest) -> float:
    bounds = contest.bounds()
    return bounds.low if contest.rules.lowest_wins else bounds.high


def plain_words(contest: Contest) -> list[tuple[str, list[str]]]:
    """Headings, each with its sentences."""
    sections = []
    for question in contest.questions:
        heading, *sentences = question.describe()
        if question.deadline != contest.rules.deadline:
            sentences.append(f"These picks close {contest.clock.deadline_text(question.deadline)}.")
        sections.append((heading, sentences))
    sections.append(("In general", list(_in_general(contest))))
    if contest.rules.assumed:
        sections.append(("Assumed by the preset, unless you have changed it", contest.rules.assumed))
    if contest.tournament.assumed:
        sections.append(("Assumed about the tournament", list(contest.tournament.assumed)))
    return sections


def _in_general(contest: Contest) -> Iterator[str]:
    rules = contest.rules
    if contest.has_picks and any(question.deadline == rules.deadline for question in contest.questions):
        yield f"Picks close {contest.clock.deadline_text(rules.deadline)}."
    if bracket := contest.bracket:
        if sum(isinstance(form_field.key, ReachKey | PodiumKey) for form_field in contest.form({})) > 1:
            yield _BRACKET_WORDS[bracket.kind]
        if bracket.follows_results and contest.tournament.groups:
            yield "The bracket starts from the real pairings, after the groups."
    if contest.tables.from_scores:
        order = ", ".join(name.replace("_", " ") for name in ("points", *contest.tables.ranker.criteria))
        yield f"Your group tables follow from your scores, by: {order}."
    winner = "lowest" if rules.lowest_wins else "highest"
    yield f"The {winner} score wins. The best possible is {best_score(contest):g}."
    tie_breaks = "".join(f"by {breaker.text}, then " for breaker in contest.tie_breakers)
    yield f"Ties are settled {tie_breaks}by sharing."
    if len(rules.prizes) > 1 or rules.prize_unit != "{}":
        yield f"Prizes, from first place down: {', '.join(map(rules.prize_text, rules.prizes))}."
    if rules.prizes_for == "paid":
        yield "Prizes go only to those who have paid."
    yield from map(side_table_text, rules.side_tables)
