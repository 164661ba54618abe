"""In a league, `Chelsea 2-1 Arsenal` may be Arsenal v Chelsea with the winner first, and not the return match."""

from collections.abc import Collection, Iterable, Mapping

from poolcast.contest.keys import MatchKey
from poolcast.contest.selectors import round_title
from poolcast.exchange.importing.collecting import Collector
from poolcast.exchange.importing.found import Author, Cell, Doubt, Option
from poolcast.exchange.importing.layout import Layout
from poolcast.exchange.importing.meaning.match_prompt import MatchPrompt
from poolcast.exchange.importing.meaning.prompts import Prompt
from poolcast.exchange.importing.shares import most
from poolcast.files.errors import InputError
from poolcast.formats.match_names import NamedMatch
from poolcast.formats.structure import Pairing


def pairings_of(prompts: Iterable[Prompt]) -> set[Pairing]:
    return {prompt.match.pairing for prompt in prompts if isinstance(prompt, MatchPrompt)}


def turned_prompts(
    answer: Mapping[MatchPrompt, Cell],
    author: Author,
    named: Collection[Pairing],
    collector: Collector,
    picked: Collection[Pairing] = (),
) -> dict[Prompt, Prompt]:
    """Those of one answer that the user says are for the other meeting. The rest in doubt are asked about.

    `named` has the matches that its sheet or message lists, and `picked` those in the person's other messages.
    """
    turned: dict[Prompt, Prompt] = {}
    for prompt, other in _out_of_place(answer, author, named, collector).items():
        cell = answer[prompt]
        # A sheet's heading is the same for everybody.
        whose = f"by {author.name}" if cell.column is None and author.name else f"in {cell.sheet.path.stem}"
        heading = f"{' v '.join(prompt.teams)} {whose}"
        if meant := collector.choices.question_for(heading):
            if _is_the_other(meant, prompt, other, collector):
                turned[prompt] = prompt.for_match(other)
        elif other.pairing not in picked and not _is_stored(other, author.name, collector):
            collector.findings.ask(_which_meeting(heading, (other, prompt.match), cell, collector))
    return turned


def _out_of_place(
    answer: Collection[MatchPrompt], author: Author, named: Collection[Pairing], collector: Collector
) -> dict[MatchPrompt, NamedMatch]:
    """Each that lies beyond the answer's rounds, with its teams' other meeting in them."""
    rounds = collector.rounds
    unnamed = [
        (prompt, other) for prompt in answer for other in prompt.other_meetings if other.pairing not in named
    ]
    if not unnamed:
        return {}
    round_of = {prompt: name for prompt in answer if (name := rounds.of(prompt.match))}
    due = rounds.due_at(author.stamp)
    near = {due, *round_of.values()}

    def is_likelier(other: NamedMatch, prompt: MatchPrompt) -> bool:
        if rounds.place(rounds.of(other) or "") < rounds.place(round_of[prompt]):
            return True
        return rounds.has_begun(prompt.match, author.stamp) and not rounds.has_begun(other, author.stamp)

    # Several may be turned, and then they must not vouch for each other.
    suspects = {
        prompt: other for prompt, other in unnamed if rounds.of(other) in near and is_likelier(other, prompt)
    }
    about = {name for prompt, name in round_of.items() if prompt not in suspects}
    if not suspects or not (about or due):
        return {}
    if not about:
        picked = pairings_of(answer)
        filled = {
            name
            for name in round_of.values()
            if most(match.pairing in picked for match in rounds.matches(name))
        }
        about = filled if len(filled) == len(set(round_of.values())) and len(picked) > 1 else {due or ""}
    places = list(map(rounds.place, about))
    return {
        prompt: other
        for prompt, other in suspects.items()
        if rounds.of(other) in about and not min(places) <= rounds.place(round_of[prompt]) <= max(places)
    }


def _is_stored(match: NamedMatch, name: str, collector: Collector) -> bool:
    own = (picks for person, picks in collector.stored.items() if person.casefold() == name.casefold())
    return any(isinstance(key, MatchKey) and key.match == match.pairing for picks in own for key in picks)


def _is_the_other(meant: str, prompt: MatchPrompt, other: NamedMatch, collector: Collector) -> bool:
    names = collector.labels.questions.matches
    pairing = names.read(meant.removeprefix("score:"), other.pairing.stage).pairing
    if pairing not in (other.pairing, prompt.match.pairing):
        raise InputError(f"'{meant}' is neither {names.name(other.pairing)} nor its return match.")
    return pairing == other.pairing


def _which_meeting(heading: str, matches: Iterable[NamedMatch], cell: Cell, collector: Collector) -> Doubt:
    questions = collector.labels.questions
    options = []
    for match in matches:
        name = questions.matches.name(match.pairing)
        fixture = questions.fixture(match.pairing)
        assert fixture
        options.append(Option(f"{name} ({round_title(fixture)})", Layout(questions={heading: name})))
    either = " or ".join(option.text for option in options)
    return Doubt(f"In {cell}: is the pick for {heading} meant for {either}?", tuple(options))
