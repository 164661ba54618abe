"""Reading entries and leaderboards from files, folders and pasted text."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import Path

from poolcast.contest.contest import Contest
from poolcast.contest.picks import Picks
from poolcast.exchange.importing.collecting import Collector
from poolcast.exchange.importing.due_round import headed_with_this_round, name_the_rounds
from poolcast.exchange.importing.found import Findings
from poolcast.exchange.importing.grids.cross_tables import collect_cross_table
from poolcast.exchange.importing.grids.sheets import read_sheet
from poolcast.exchange.importing.grids.signing import collect_sheets
from poolcast.exchange.importing.kept_totals import collect_kept_totals
from poolcast.exchange.importing.layout import LayoutChoices
from poolcast.exchange.importing.leaderboards import collect_leaderboard
from poolcast.exchange.importing.listed import collect_entry_format
from poolcast.exchange.importing.meaning.questions import Questions, is_about_a_match
from poolcast.exchange.importing.meaning.resolving import Resolver
from poolcast.exchange.importing.reconciling import one_entry_each, reconcile
from poolcast.exchange.importing.rounds import Rounds
from poolcast.exchange.importing.shares import most
from poolcast.exchange.importing.sources import ImportSource, sources
from poolcast.exchange.importing.texts.chat import Chat
from poolcast.exchange.importing.texts.copied_pages import collect_copied_page, is_a_ranked_page
from poolcast.files.errors import Fault, InputError, suggest
from poolcast.files.tables import Sheet
from poolcast.files.text import fold

_CELLS_IN_A_RANKING = 3
"""A rank, a name and a total."""


def read_sources(
    contest: Contest,
    given: Sequence[Path | str],
    choices: LayoutChoices,
    handed_in: datetime | None = None,
    stored: Mapping[str, Picks] | None = None,
) -> Findings:
    """All that the files and pasted texts hold. Nothing in doubt or at fault is raised, only listed."""
    questions = Questions(contest)
    handed_in = handed_in or contest.clock.present
    collector = Collector(Resolver(questions, choices), stored or {}, Rounds(questions, handed_in))
    sheet_names = collector.findings.sheet_names
    for source in sources(given, collector.findings):
        sheet_names += [sheet.name for sheet in source.sheets if sheet.name]
        _collect(source, collector)
    for name in choices.given.sheets:
        if fold(name) not in map(fold, sheet_names):
            raise InputError(
                f"There is no sheet called '{name}'.", suggest(name, sheet_names) if sheet_names else ""
            )
    name_the_rounds(collector.findings, questions, handed_in)
    reconcile(collector.findings, questions)
    return collector.findings


def entries_of_any_layout(contest: Contest, paths: Sequence[Path]) -> tuple[dict[str, Picks], list[str]]:
    """Each person's picks, and notes, where there is nobody to ask: every doubt is a fault."""
    findings = read_sources(contest, paths, LayoutChoices())
    mend = "Mend the file, or import it into a pool, where you can answer this."
    findings.bad_cells += [Fault(doubt.question, mend) for doubt in findings.doubts]
    if findings.totals and not findings.submissions:
        findings.bad_cells.append(
            Fault("This is a leaderboard, with no picks.", "Import it into a pool.", paths[0])
        )
    findings.bad_cells.raise_any()
    entries = one_entry_each(findings)
    return entries, findings.notes


def _collect(source: ImportSource, collector: Collector) -> None:
    findings = collector.findings
    size_before = findings.size
    submissions_before = len(findings.submissions)
    wanted = [
        sheet for sheet in source.sheets if fold(sheet.name) in map(fold, collector.choices.layout.sheets)
    ]
    for sheet in source.sheets:
        if wanted and sheet not in wanted:
            findings.pass_over(f"sheet {sheet.name}", "not chosen")
    sheets = [sheet for sheet in wanted or source.sheets if sheet.rows]
    others = [sheet for sheet in sheets if not collect_entry_format(sheet, collector)]
    if collector.labels.questions.this_round:
        others = [headed_with_this_round(sheet) or sheet for sheet in others]
    if others:
        _collect_any_layout(source, others, collector)
        submissions = findings.submissions[submissions_before:]
        if any(is_about_a_match(key) for submission in submissions for key in submission.picks):
            for sheet in others:
                collect_kept_totals(sheet, submissions, collector)
        elif not findings.doubts:
            _collect_totals(source, others, collector, may_be_a_page=findings.size == size_before)
    if findings.size == size_before:
        if sheets and not others:
            findings.notes.append(f"{source.path.name} holds no picks.")
        else:
            headings = _usual_headings(collector.labels.questions)
            mend = f"It needs {headings} with picks beside or under them, or names with totals."
            findings.bad_cells.append(Fault("No picks were found in it.", mend, source.path, 1))


def _usual_headings(questions: Questions) -> str:
    contest = questions.contest
    if contest.match_questions or not questions.form:
        return "matches such as 'Spain v Japan'"
    due = (form_field for form_field in questions.form if contest.clock.is_open(form_field.closes))
    return f"headings such as '{next(due, questions.form[0]).title}'"


def _collect_any_layout(source: ImportSource, sheets: list[Sheet], collector: Collector) -> None:
    # Beside other sheets, a cross table is more likely the real results.
    if len(source.sheets) == 1 and collect_cross_table(sheets[0], collector):
        return
    readings = [read_sheet(sheet, collector.resolver) for sheet in sheets]
    in_cells = sum(
        series.fitting for reading in readings for block in reading.blocks for series in block.considered
    )
    if text := source.text or (_as_text(sheets) if not in_cells else ""):
        is_a_table = any(
            series.signature.name and series.has_matches for reading in readings for series in reading.people
        )
        if not is_a_table and is_a_ranked_page(text, collector.labels):
            return  # The picks on a site's leaderboard run together with their points.
        chat = Chat(text, sheets[0], collector.labels)
        is_tabbed = "\t" in text and in_cells
        in_lines = chat.evidence
        if chat.is_stamped or in_lines > in_cells or (in_lines and in_lines == in_cells and not is_tabbed):
            chat.collect(collector)
            return
    collect_sheets(readings, collector)


def _as_text(sheets: list[Sheet]) -> str:
    """A chat that was pasted into a sheet's first column."""
    (sheet, *others) = sheets
    if others or not most(sum(map(bool, row.cells)) == 1 for row in sheet.rows):
        return ""
    lines = {row.line: ", ".join(filter(None, row.cells)) for row in sheet.rows}
    return "\n".join(lines.get(line, "") for line in range(1, max(lines) + 1))


def _collect_totals(
    source: ImportSource, sheets: list[Sheet], collector: Collector, may_be_a_page: bool
) -> None:
    findings = collector.findings
    has_a_table = any(collect_leaderboard(sheet, collector) for sheet in sheets)
    if has_a_table or not may_be_a_page:
        return
    if source.text:
        collect_copied_page(source.text, sheets[0], findings)
    elif all(len(row.cells) <= _CELLS_IN_A_RANKING for row in sheets[0].rows):
        collect_copied_page("\n".join("\t".join(row.cells) for row in sheets[0].rows), sheets[0], findings)
