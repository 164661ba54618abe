"""A contest's rules in plain words."""

from poolcast.contest.contest import Contest
from poolcast.contest.entry_bracket import BRACKET_KINDS

_BRACKET_WORDS = {
    "free": "Rounds are picked independently of each other.",
    "nested": "Each round's teams come from your round before.",
    "legal": "Your picks form one bracket: of two teams that meet, one goes on.",
}


def best_score(contest: Contest) -> float:
    return sum(question.most() for question in contest.questions)


def plain_words(contest: Contest) -> list[tuple[str, list[str]]]:
    """Headings, each with its sentences."""
    rules, context = contest.rules, contest.context
    sections = []
    for question in contest.questions:
        heading, *sentences = question.describe()
        if question.deadline != rules.deadline:
            sentences.append(f"These picks close {context.deadline_text(question.deadline)}.")
        sections.append((heading, sentences))
    general = [f"Picks close {context.deadline_text(rules.deadline)}."]
    if sum(form_field.key.kind in BRACKET_KINDS - {"group"} for form_field in contest.form({})) > 1:
        general.append(_BRACKET_WORDS[rules.bracket])
    if contest.bracket.start == "real" and contest.tournament.groups:
        general.append("The bracket starts from the real pairings, after the groups.")
    if contest.bracket.from_scores:
        order = ", ".join(name.replace("_", " ") for name in ("points", *contest.bracket.stage.criteria))
        general.append(f"Your group tables follow from your scores, by: {order}.")
    general.append(
        f"The {'lowest' if rules.lowest_wins else 'highest'} score wins. The best possible is {best_score(contest):g}."
    )
    tie_breaks = "".join(f"by {breaker.text}, then " for breaker in contest.tie_breakers)
    general.append(f"Ties are settled {tie_breaks}by sharing.")
    if len(rules.prizes) > 1:
        general.append(f"Prizes, from first place down: {', '.join(f'{prize:g}' for prize in rules.prizes)}.")
    assumed = [("Assumed about the tournament", list(contest.tournament.assumed))] * bool(
        contest.tournament.assumed
    )
    return [*sections, ("In general", general), *assumed]
