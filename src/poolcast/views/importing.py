"""What an import has understood, before anything is written."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from poolcast.actions.door.offers import JudgedOffer, Verdict
from poolcast.actions.importing import Import
from poolcast.contest.keys import Key, MatchKey
from poolcast.contest.notation import Notation
from poolcast.contest.picks import Entry
from poolcast.files.wording import counted, cut_short
from poolcast.store.points import TOTAL
from poolcast.views.grid import Column, Grid

TITLE = "What was understood"
_PICKS_SHOWN = 2
_MOST_LISTED = 8
_MOST_BREACHES = 40


def import_grid(found: Import) -> Grid:
    """A row for each person, with their first picks and the cells that those came from."""
    admission = found.admission
    by_person: dict[str, list[JudgedOffer]] = defaultdict(list)
    for one in admission.judged:
        by_person[one.contestant].append(one)
    contest = found.contest

    @cache
    def is_a_set(key: Key) -> bool:
        form_field = contest.form_field(key)
        return bool(form_field and form_field.count)

    known = set(found.snapshot.names)
    rows = []
    for name in {**by_person, **found.leaderboard.totals}:
        judged = by_person.get(name, [])
        latest = {one.offer.key: one.offer.pick for one in reversed(judged)}
        count = sum(len(pick) if is_a_set(key) else 1 for key, pick in latest.items())
        status = _status(judged) if name in known else "new"
        shown = [f"{found.cell_of(one.offer).name} {_pick_text(found, one)}" for one in judged[:_PICKS_SHOWN]]
        source = found.cell_of(judged[0].offer).source if judged else None
        rows.append(
            (name, count or None, found.leaderboard.totals.get(name), status, source, " · ".join(shown))
        )
    columns = [
        Column("contestant", "Contestant"),
        Column("picks", "Picks", "count"),
        Column("points", "Points so far", "points"),
        Column("status", "In the pool"),
        Column("source", "From"),
        Column("first_picks", "First picks"),
    ]
    entries = admission.entries_after()
    breaches = [
        f"{entry.name}: {breach}"
        for entry, broken in zip(entries, contest.breaches(entries), strict=True)
        for breach in broken
    ]
    breaches = cut_short(breaches, _MOST_BREACHES, "… and {:,} more breaches of the rules.")
    return Grid(TITLE, columns, rows, [*_notes(found), *_idle_picks(found, entries), *breaches])


def _idle_picks(found: Import, entries: Sequence[Entry]) -> Iterator[str]:
    """Of those who are out of last man standing."""
    for entry in entries:
        fate = found.contest.fate(entry.picks)
        if fate and fate.is_out and found.admission.edits.get(entry.name, {}).keys() - entry.picks.keys():
            yield f"{entry.name}: {fate.text}, so later picks count for nothing."


def every_pick_grid(found: Import) -> Grid:
    columns = [
        Column("contestant", "Contestant"),
        Column("pick", "Read as"),
        Column("cell", "Cell"),
        Column("text", "It holds"),
        Column("status", "In the pool"),
    ]
    rows = []
    for one in found.admission.judged:
        cell = found.cell_of(one.offer)
        rows.append(
            (
                one.contestant,
                _pick_text(found, one),
                str(cell),
                cell.text.replace("\n", ", "),
                one.verdict.value,
            )
        )
    return Grid(TITLE, columns, rows, list(_notes(found)))


def _pick_text(found: Import, one: JudgedOffer) -> str:
    return found.notes.describe(one).removeprefix("score:").removeprefix("outcome:")


def _status(judged: Sequence[JudgedOffer]) -> str:
    counts = Counter(one.verdict for one in judged if one.verdict is not Verdict.UNCHANGED)
    changes = ", ".join(f"{count} {verdict.value}" for verdict, count in counts.items())
    return changes or ("no change" if judged else "")


def _notes(found: Import) -> Iterator[str]:
    findings = found.findings
    if found.leaderboard.totals:
        held = [*found.leaderboard.played.ended_today, *found.leaderboard.said_to_be_played]
        also = f", and for {found.leaderboard.played.in_words(held)}" if held else ""
        yield f"These totals stand for all that was settled before {found.day}{also}."
    if found.leaderboard.replaced_guess:
        yield (
            f"They replace your guess of {found.leaderboard.replaced_guess} rivals. "
            "If more people play, give their number again: S in the app, or --rivals."
        )
    if guess := found.leaderboard.doubted_guess:
        yield (
            f"You gave {guess} rivals, so the rest are taken to be below these. "
            "If nobody else plays, give the number again: S in the app, or 'rivals' in pool.yaml."
        )
    if people := findings.fewest_people:
        rivals = found.leaderboard.proven_rivals or found.snapshot.files.stored.rivals
        yield f"The ranks show that at least {people:,} people play, so the chances allow for {rivals:,} rivals."
    if found.leaderboard.lacks_my_total and not found.leaderboard.perhaps_me:
        yield f"You ('{found.snapshot.my_name}') are not on this leaderboard under that name."
    yield from found.notes
    for near in found.near_names:
        if near not in found.admission.near_names:
            yield near.note
    yield from findings.notes
    yield from findings.passed_over_notes()
    if findings.submissions and (missing := _unanswered(found)):
        yield f"Nothing was found for: {missing}."
    if found.replies.leave_out_bad_cells:
        yield from (f"Left out: {fault}" for fault in findings.bad_cells)


def _unanswered(found: Import) -> str:
    """A round's own question, such as its joker, is not missed in a sheet that is about other rounds."""
    notation = Notation(found.contest)
    answered = {key for submission in found.findings.submissions for key in submission.picks}
    rounds = {form_field.round for form_field in map(found.contest.form_field, answered) if form_field}
    keys = [
        form_field.key
        for form_field in found.findings.unanswered
        if isinstance(form_field.key, MatchKey) or not form_field.round or form_field.round in rounds
    ]
    # Where a leaderboard gives the points, a sheet of long-term picks is not expected to have the matches.
    has_totals = found.leaderboard.totals or any(dated.kind == TOTAL for dated in found.snapshot.files.points)
    needs_matches = not has_totals or any(isinstance(key, MatchKey) for key in answered)
    matches = [key for key in keys if isinstance(key, MatchKey) and needs_matches]
    others = [notation.question(key) for key in keys if not isinstance(key, MatchKey)]
    if len(others) > _MOST_LISTED:
        others[_MOST_LISTED:] = [counted(len(others) - _MOST_LISTED, "more question")]
    if len(matches) > _MOST_LISTED // 2:
        return ", ".join([*others, counted(len({key.match for key in matches}), "match", "matches")])
    return ", ".join([*others, *map(notation.question, matches)])
