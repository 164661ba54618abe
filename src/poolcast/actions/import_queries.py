"""What an import has to ask the user, in the order in which both front ends ask it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

from poolcast.actions.door.notes import with_its_stamp
from poolcast.actions.door.offers import Hold, JudgedOffer, Verdict
from poolcast.actions.import_replies import ImportReplies
from poolcast.actions.importing import Import
from poolcast.contest.keys import MatchKey
from poolcast.contest.notation import Notation
from poolcast.contest.selectors import round_title
from poolcast.exchange.contestant_names import name_typed
from poolcast.exchange.importing.found import Doubt
from poolcast.exchange.importing.layout import Layout
from poolcast.files.errors import InputError, nearest, suggest
from poolcast.files.text import fold
from poolcast.files.wording import counted, cut_short
from poolcast.now import now

_MOST_LINES = 12
_ROUNDS_LISTED_BY_MATCH = 2
_ROUNDS_LISTED_FIRST = 4


class Reply(NamedTuple):
    text: str
    leads_to: "ImportReplies | Query"


@dataclass(frozen=True)
class Query:
    """`typed` reads an answer that is not among the replies, and raises InputError to have it mended."""

    question: str
    replies: Sequence[Reply]
    details: Sequence[str] = ()
    typed: Callable[[str], Reply] | None = None
    hint: str = ""
    """What may be typed."""


def next_query(found: Import) -> Query | None:
    queries = chain(_about_reading(found), _about_times(found))
    return next((query for query in queries if query.question not in found.replies.declined), None)


def _about_reading(found: Import) -> Iterator[Query]:
    findings = found.findings
    for typed, candidates in findings.unknown_teams.items():
        yield _which_team(found, typed, candidates)
    for doubt in findings.doubts:
        yield _settle(found, doubt)
    if findings.doubts or not (findings.submissions or findings.totals):
        return
    if findings.bad_cells and not found.replies.leave_out_bad_cells:
        yield _leave_out(found)
        return
    if found.leaderboard.lacks_my_total:
        yield _which_is_mine(found)
    for near in found.near_names:
        replies = [Reply(f"Yes: {other}", _same_as(found, near.contestant, other)) for other in near.others]
        new = Reply("No: someone new", _same_as(found, near.contestant, near.contestant))
        yield Query(f"Is '{near.contestant}' someone who is already here?", [new, *replies])
    if guess := found.leaderboard.doubted_guess:
        yield _is_it_everyone(found, guess)


def _which_is_mine(found: Import) -> Query:
    my_name, listed = found.snapshot.my_name, found.findings.totals
    question = f"You are '{my_name}' in this pool. Which name on the leaderboard is yours?"

    def meaning(text: str) -> Reply:
        name = next((name for name in listed if fold(name) == fold(text)), None)
        if name is None:
            raise InputError(f"'{text}' is not on the leaderboard.", suggest(text, list(listed)))
        return Reply(name, _same_as(found, name, my_name))

    likely = found.leaderboard.perhaps_me
    says = replace(
        found.replies.says, same_as={**found.replies.says.same_as, **{name: name for name in likely}}
    )
    replies = [Reply(name, _same_as(found, name, my_name)) for name in dict.fromkeys([*likely, *listed])]
    replies.insert(len(likely), Reply("None of them", replace(_declining(found, question), says=says)))
    return Query(question, replies, typed=meaning, hint="your name there")


def _is_it_everyone(found: Import, guess: int) -> Query:
    people = counted(len(found.leaderboard.totals), "person", "people")
    question = f"You gave {guess} rivals, and this leaderboard has {people}. Is that everyone?"
    replies = [
        Reply(f"No: keep {guess} rivals", _declining(found, question)),
        Reply("Yes: nobody else plays", replace(found.replies, lists_everyone=True)),
    ]
    return Query(question, replies)


def _about_times(found: Import) -> Iterator[Query]:
    if found.is_unread:
        return
    if found.leaderboard.perhaps_played:
        yield _which_played(found)
    for name, fitting in found.admission.identified.namesakes.items():
        question = f"Who is '{name}'?"
        replies = [Reply(found.snapshot.person(one).signature, _same_as(found, name, one)) for one in fitting]
        yield Query(question, [*replies, Reply("Leave these picks out", _declining(found, question))])
    held: dict[str, list[JudgedOffer]] = defaultdict(list)
    for one in found.admission.with_verdict(Verdict.HELD):
        held[_question_about(one)].append(one)
    # A person's latest answer first: if that counts, the earlier ones need no word.
    for picks in sorted(held.values(), key=lambda picks: -(picks[0].stamp or now()).timestamp()):
        yield _whether_they_count(found, picks)


def _declining(found: Import, *questions: str) -> ImportReplies:
    return replace(found.replies, declined=found.replies.declined.union(questions))


def _saying(found: Import, layout: Layout) -> ImportReplies:
    return replace(found.replies, layout=found.replies.layout.plus(layout))


def _same_as(found: Import, offered: str, contestant: str) -> ImportReplies:
    says = found.replies.says
    return replace(found.replies, says=replace(says, same_as={**says.same_as, offered: contestant}))


def _which_team(found: Import, typed: str, candidates: Sequence[str]) -> Query:
    tournament = found.snapshot.whole
    question = f"Which team is '{typed}'?"

    def meaning(text: str) -> Reply:
        team = tournament.roster.team(text)
        return Reply(team, replace(found.replies, spellings={**found.replies.spellings, typed: team}))

    likely = [*candidates, *nearest(typed, tournament.teams)]
    replies = [*map(meaning, dict.fromkeys([*likely, *sorted(tournament.teams)]))]
    replies.insert(len(set(likely)), Reply("None of these", _declining(found, question)))
    return Query(question, replies, ["The pool remembers your answer."], meaning, "a team")


def _settle(found: Import, doubt: Doubt) -> Query:
    replies = [Reply(option.text, _saying(found, option.layout)) for option in doubt.options]
    if doubt.asks_a_question is not None:
        return _which_question(found, doubt.question, doubt.asks_a_question, replies, doubt.is_about_a_match)
    if doubt.asks_a_name is not None:
        return _whose(found, doubt.question, doubt.asks_a_name, replies)
    return Query(doubt.question, replies)


def _whose(found: Import, question: str, column: str, replies: list[Reply]) -> Query:
    def naming(text: str) -> Reply:
        name = name_typed(text)
        layout = Layout(people={column: name}) if column else Layout(owner=name)
        return Reply(f"The picks of {name}", _saying(found, layout))

    known = [] if column else list(map(naming, found.snapshot.names))
    return Query(question, [*replies, *known], typed=naming, hint="a name")


def _which_question(
    found: Import, question: str, heading: str, replies: list[Reply], matches_first: bool = False
) -> Query:
    notation = Notation(found.contest)

    def meaning(text: str) -> Reply:
        return Reply(text, _saying(found, Layout(questions={heading: text})))

    keys = [form_field.key for form_field in found.findings.unanswered]
    keys.sort(key=lambda key: isinstance(key, MatchKey) != matches_first)
    unanswered = [meaning(notation.question(key)) for key in keys]
    return Query(question, [*replies, *unanswered], typed=meaning, hint="a match or a question")


def _leave_out(found: Import) -> Query:
    faults = found.findings.bad_cells
    question = f"{counted(len(faults), 'cell or file', 'cells or files')} could not be read. Import the rest?"
    replies = [
        Reply("No: I will mend them first", _declining(found, question)),
        Reply("Yes: leave them out", replace(found.replies, leave_out_bad_cells=True)),
    ]
    return Query(question, replies, _some([str(fault) for fault in faults]))


def _which_played(found: Import) -> Query:
    fixtures = found.contest.tournament.fixtures

    def adding(text: str, label: str = "") -> Reply:
        if not set(found.leaderboard.played.meant_by([text])).intersection(found.leaderboard.perhaps_played):
            raise InputError(f"The pool is in no doubt about {text}.", "Choose from the list.")
        return Reply(label or text, replace(found.replies, played=(*found.replies.played, text)))

    by_round: dict[str, list[int]] = defaultdict(list)
    for index in found.leaderboard.perhaps_played:
        by_round[fixtures[index].round].append(index)
    rounds, matches = [], []
    for number, (name, indices) in enumerate(by_round.items()):
        scheduled = [index for index in indices if fixtures[index].status == "scheduled"]
        if len(scheduled) > 1 or (scheduled and number):
            extent = "today's matches" if fixtures[scheduled[0]].day else "all of it"
            earlier = ", and all before it" if number else ""
            rounds.append(adding(name, f"{round_title(fixtures[indices[0]])}: {extent}{earlier}"))
        is_near = number < _ROUNDS_LISTED_BY_MATCH
        matches += [
            adding(found.leaderboard.played.name(index))
            for index in indices
            if is_near or index not in scheduled
        ]
    if said := found.leaderboard.said_to_be_played:
        question = (
            f"The totals hold {found.leaderboard.played.in_words(said)}. Which other matches do they hold?"
        )
    else:
        question = "Which matches that have no result here are already in these totals?"
    done = Reply("No more" if said else "None", replace(found.replies, nothing_else_played=True))
    replies = [done, *rounds[:_ROUNDS_LISTED_FIRST], *matches, *rounds[_ROUNDS_LISTED_FIRST:]]
    return Query(question, replies, typed=adding, hint="a match or a round")


def _question_about(held: JudgedOffer) -> str:
    whose = with_its_stamp(held)
    if held.hold and held.hold is not Hold.CLOSED:
        return f"Each of these picks of {whose} is held back, since {held.hold.value}. Do they count?"
    return f"These picks of {whose} are for questions that have closed. Did they come in time?"


def _whether_they_count(found: Import, picks: list[JudgedOffer]) -> Query:
    question = _question_about(picks[0])

    def accepting(accepted: Sequence[JudgedOffer]) -> ImportReplies:
        says = found.replies.says
        unstamped = {(one.contestant, one.offer.key) for one in accepted if not one.offer.stamp}
        stamped = {(one.contestant, one.offer.stamp) for one in accepted if one.offer.stamp}
        says = replace(
            says, in_time={*says.in_time, *unstamped}, timely_answers={*says.timely_answers, *stamped}
        )
        return replace(found.replies, says=says)

    replies = [
        Reply("No: leave them out", _declining(found, question)),
        Reply("Yes: they count", accepting(picks)),
    ]
    alike = [one for one in found.admission.with_verdict(Verdict.HELD) if one.hold is picks[0].hold]
    waiting = [one for one in alike if _question_about(one) not in found.replies.declined]
    if len(waiting) > len(picks):
        replies += [
            Reply("No, and nor do the others'", _declining(found, *map(_question_about, waiting))),
            Reply("Yes, and so do the others'", accepting(waiting)),
        ]
    return Query(question, replies, _some([found.notes.describe(one) for one in picks]))


def _some(lines: list[str]) -> list[str]:
    return cut_short(lines, _MOST_LINES, "… and {:,} more.")


def what_to_change(found: Import) -> Query:
    """For a user who sees in the preview that something was misunderstood."""
    findings = found.findings
    replies = []
    if len(findings.sheet_names) > 1:
        sheets = [Reply(name, _saying(found, Layout(sheets=[name]))) for name in findings.sheet_names]
        replies.append(Reply("Read only one sheet…", Query("Which sheet holds the picks?", sheets)))
    if any(submission.is_unsigned for submission in findings.submissions):
        replies.append(Reply("Say whose picks these are…", _whose(found, "Whose picks are they?", "", [])))
    for column, title in findings.columns.items():
        uses = [
            Reply("Nothing: pass it over", _saying(found, Layout(ignore=[column]))),
            Reply("The picks", _saying(found, Layout(picks=[column]))),
            Reply("People's names", _saying(found, Layout(names=[column]))),
        ]
        replies.append(Reply(f"{title}…", _whose(found, f"What does {title} hold?", column, uses)))
    for heading in findings.unknown_headings:
        ignoring = [Reply("None: pass it over", _saying(found, Layout(ignore=[heading])))]
        question = f"Which question is '{heading}'?"
        replies.append(
            Reply(f"The heading '{heading}'…", _which_question(found, question, heading, ignoring))
        )
    afresh = ImportReplies(spellings=found.replies.spellings, forget_layout=True)
    return Query(
        "What was misunderstood?", [*replies, Reply("Forget what I have said about layouts", afresh)]
    )
