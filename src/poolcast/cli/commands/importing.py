"""Reading contestants' entries, or a leaderboard, into a pool."""

import sys
from dataclasses import replace
from pathlib import Path
from shlex import quote
from typing import TYPE_CHECKING, Annotated, Any

import typer

from poolcast.cli.parameters import Format, PoolName, day_of
from poolcast.cli.pasting import pasted
from poolcast.cli.registry import POOLS, command
from poolcast.files.errors import Fault, InputError
from poolcast.store.options import Options

if TYPE_CHECKING:
    from poolcast.actions.import_queries import Query
    from poolcast.actions.import_replies import ImportReplies
    from poolcast.actions.importing import Import
    from poolcast.exchange.importing.found import Doubt
    from poolcast.exchange.importing.layout import Layout

_STANDARD_INPUT = Path("-")
_MOST_REPLIES_SHOWN = 9
_MOST_DOUBTS_TOLD = 10


def _about_layout(flag: str, metavar: str | None, text: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=text, rich_help_panel="If the layout is not understood")


Texts = list[str] | None


@command("import", POOLS, "office forms/ --yes", ("history",))
def import_entries(
    name: PoolName,
    options: Options,
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            help="Sheets, chat texts, leaderboards, or folders or zips of them. - is standard input."
        ),
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Write without a last question.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show what was understood.")] = False,
    every_pick: Annotated[bool, typer.Option("--every-pick", help="Show each pick beside its cell.")] = False,
    skip_bad: Annotated[
        bool, typer.Option("--skip-bad", help="Leave out what cannot be read, and list it.")
    ] = False,
    handed_in: Annotated[
        str | None, typer.Option(metavar="WHEN", help="When the picks without a time stamp came.")
    ] = None,
    in_time: Annotated[
        Texts, typer.Option(metavar="NAME[=STAMP]", help="This person's picks that are held back count.")
    ] = None,
    as_of: Annotated[
        str | None, typer.Option(metavar="DATE", help="A leaderboard's totals are those of this morning.")
    ] = None,
    played: Annotated[
        Texts,
        typer.Option(
            metavar="MATCHES",
            help="What a leaderboard holds, if the pool cannot tell: a match, a round or none.",
        ),
    ] = None,
    alias: Annotated[
        Texts, typer.Option(metavar="TYPED=TEAM", help="Remember what a spelling means.")
    ] = None,
    same: Annotated[
        Texts, typer.Option(metavar="TYPED=PERSON", help="Say which contestant a name means.")
    ] = None,
    owner: Annotated[
        str | None, _about_layout("--owner", "PERSON", "Whose picks are those without a name.")
    ] = None,
    sheet: Annotated[Texts, _about_layout("--sheet", "NAME", "Read only this sheet.")] = None,
    picks: Annotated[Texts, _about_layout("--picks", "COLUMN", "This column holds the picks.")] = None,
    ignore: Annotated[Texts, _about_layout("--ignore", "COLUMN", "Pass over this column or heading.")] = None,
    person: Annotated[
        Texts, _about_layout("--person", "COLUMN=PERSON", "Whose picks a column holds.")
    ] = None,
    names: Annotated[Texts, _about_layout("--names", "COLUMN", "This column holds people's names.")] = None,
    totals: Annotated[
        Texts, _about_layout("--totals", "COLUMN", "This column holds the total points.")
    ] = None,
    question: Annotated[Texts, _about_layout("--map", "HEADING=QUESTION", "What a heading asks.")] = None,
    clock_scores: Annotated[
        bool | None, _about_layout("--clock-scores/--no-clock-scores", None, "Whether 02:01 means 2-1.")
    ] = None,
    day_first: Annotated[
        bool | None, _about_layout("--day-first/--month-first", None, "How to read the time stamp 06/07.")
    ] = None,
    forget: Annotated[
        bool, _about_layout("--forget-layout", None, "Drop what the pool remembers of these.")
    ] = False,
) -> None:
    """Read contestants' entries, or a leaderboard, into a pool."""
    from poolcast.actions.door.offers import OrganiserSays, parse_handed_in, parse_timely_answer
    from poolcast.actions.import_replies import ImportReplies
    from poolcast.actions.importing import Import
    from poolcast.cli.opening import opened_pool
    from poolcast.cli.output import say, show
    from poolcast.exchange.importing.layout import Layout
    from poolcast.views.importing import every_pick_grid, import_grid

    layout = Layout(
        sheets=sheet or [],
        ignore=ignore or [],
        picks=picks or [],
        names=names or [],
        totals=totals or [],
        people=_pairs(person, "--person"),
        questions=_pairs(question, "--map"),
        clock_scores=clock_scores,
        day_first=day_first,
        owner=owner,
    )
    says = OrganiserSays(
        parse_handed_in(handed_in) if handed_in else None,
        timely_answers=set(map(parse_timely_answer, in_time or ())),
        same_as=_pairs(same, "--same"),
    )
    replies = ImportReplies(
        layout,
        _pairs(alias, "--alias"),
        says,
        skip_bad,
        forget_layout=forget,
        played=tuple(played or ()),
        nothing_else_played=bool(played),
    )
    snapshot = opened_pool(name, replace(options, as_of=day_of(as_of, "--as-of")))
    sources = [
        pasted("the picks or the leaderboard") if file == _STANDARD_INPUT else file
        for file in files or [_STANDARD_INPUT]
    ]
    found = Import(snapshot, sources, replies)
    can_ask = sys.stdin.isatty() and not dry_run
    if can_ask:
        found = _with_questions_asked(found)
    if found.findings.submissions or found.findings.totals:
        show(every_pick_grid(found) if every_pick else import_grid(found), Format.table)
    if found.is_blocked:
        raise _why_blocked(found)
    say(_hints(found))
    if dry_run or (can_ask and not yes and not typer.confirm("Write these to the pool?", default=True)):
        return
    has_changed = found.commit()
    say(
        [f"Imported. 'poolcast undo {quote(name)}' takes it back." if has_changed else "Nothing has changed."]
    )


def _pairs(texts: Texts, flag: str) -> dict[str, str]:
    pairs = {}
    for text in texts or ():
        left, _, right = (part.strip() for part in text.rpartition("="))
        if not left or not right:
            raise InputError(f"{flag} needs two things with = between them, not '{text}'.")
        pairs[left] = right
    return pairs


def _with_questions_asked(found: "Import") -> "Import":
    from poolcast.actions.import_queries import next_query

    while query := next_query(found):
        found = found.answered(_answer(query))
    return found


def _answer(query: "Query") -> "ImportReplies":
    from poolcast.actions.import_queries import Query
    from poolcast.cli.output import say

    replies = {str(number): reply for number, reply in enumerate(query.replies[:_MOST_REPLIES_SHOWN], 1)}
    say([query.question, *(f"  {line}" for line in query.details)])
    say(f"{number}. {reply.text}" for number, reply in replies.items())
    if unlisted := len(query.replies) - len(replies):
        say([f"… and {unlisted:,} more."])
    prompt = ", or ".join(filter(None, ["a number" if replies else "", query.hint]))
    while True:
        text = typer.prompt(f"Type {prompt}").strip()
        try:
            reply = replies.get(text) or (query.typed(text) if query.typed and not text.isdigit() else None)
        except InputError as error:
            say([str(error)])
            continue
        if reply:
            return _answer(reply.leads_to) if isinstance(reply.leads_to, Query) else reply.leads_to


def _hints(found: "Import") -> list[str]:
    from poolcast.actions.door.offers import Verdict

    hints = []
    for held in found.admission.with_verdict(Verdict.HELD)[:1]:
        whose = held.contestant + (f"={held.offer.stamp:%Y-%m-%d %H:%M}" if held.offer.stamp else "")
        when = "" if held.stamp else "say when with --handed-in, or "
        hints.append(
            f"If picks that are held back came in time, {when}say whose, as in --in-time {quote(whose)}."
        )
    for name, fitting in list(found.admission.identified.namesakes.items())[:1]:
        hints.append(f"Say who it is with --same {quote(f'{name}={fitting[-1]}')}.")
    if found.near_names:
        near = found.near_names[0]
        hints.append(f"If it is the same person, use --same {quote(f'{near.contestant}={near.others[0]}')}.")
    elif found.leaderboard.lacks_my_total:
        hints.append(f"Say which name is yours with --same {quote(f'NAME={found.snapshot.my_name}')}.")
    return hints


def _why_blocked(found: "Import") -> InputError:
    findings = found.findings
    faults = [Fault(doubt.question, _by_options(doubt)) for doubt in findings.doubts[:_MOST_DOUBTS_TOLD]]
    mends = []
    if findings.unknown_teams:
        mends.append("Say what a name means with --alias 'TYPED=TEAM'.")
    if findings.bad_cells and findings.submissions and not found.replies.leave_out_bad_cells:
        mends.append("--skip-bad imports the rest.")
    if not found.is_unread and found.leaderboard.perhaps_me:
        is_me = quote(f"{found.leaderboard.perhaps_me[0]}={found.snapshot.my_name}")
        are_others = " ".join(f"--same {quote(f'{name}={name}')}" for name in found.leaderboard.perhaps_me)
        mends.append(f"If that is you, add --same {is_me}. If not, add {are_others}.")
    if not found.is_unread and found.leaderboard.perhaps_played:
        first = found.leaderboard.perhaps_played[0]
        fixture = found.contest.tournament.fixtures[first]
        examples = [fixture.round] if fixture.status == "scheduled" else []
        examples.append(found.leaderboard.played.name(first))
        mends.append(
            f"Say which they hold: --played {' or --played '.join(map(quote, ('none', *examples)))}."
        )
    return InputError.of([*found.faults, *faults, Fault("Nothing was imported.", " ".join(mends))])


def _by_options(doubt: "Doubt") -> str:
    ways = [_as_options(option.layout) for option in doubt.options]
    if doubt.asks_a_name is not None:
        ways.append(f"--person {quote(f'{doubt.asks_a_name}=NAME')}" if doubt.asks_a_name else "--owner NAME")
    if doubt.asks_a_question is not None:
        ways.append(f"--map {quote(f'{doubt.asks_a_question}=QUESTION')}")
    return f"Answer with {' or '.join(ways)}."


def _as_options(layout: "Layout") -> str:
    lists = {"--sheet": layout.sheets, "--picks": layout.picks, "--totals": layout.totals}
    lists["--person"] = [f"{column}={name}" for column, name in layout.people.items()]
    lists["--map"] = [f"{heading}={meant}" for heading, meant in layout.questions.items()]
    lists["--ignore"] = layout.ignore
    options = [f"{flag} {quote(value)}" for flag, values in lists.items() for value in values]
    if layout.clock_scores is not None:
        options.append("--clock-scores" if layout.clock_scores else "--no-clock-scores")
    if layout.day_first is not None:
        options.append("--day-first" if layout.day_first else "--month-first")
    return " ".join(options)
