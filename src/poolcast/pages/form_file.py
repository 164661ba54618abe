"""Writing the blank form: as the entry page, or as a sheet with the same questions."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path

from poolcast.exchange.entry_sheet import EntrySheet, OwnPairing, SheetRow
from poolcast.exchange.exporting import write_sheet
from poolcast.files.storage import write_atomically
from poolcast.files.values import score_text
from poolcast.pages.form import BlankForm, FormPrompt
from poolcast.pages.form_bracket import form_bracket
from poolcast.pages.form_page import form_page

_USUAL_SCORES = list(product(range(6), repeat=2))


def write_form(form: BlankForm, path: Path) -> None:
    if path.suffix.lower() in (".html", ".htm"):
        write_atomically(path, form_page(form))
    else:
        write_sheet(_form_sheet(form), path)


def _form_sheet(form: BlankForm) -> EntrySheet:
    rows = [
        row
        for section in form.sections()
        for prompt in section.prompts
        for row in _rows(section.title, prompt)
    ]
    bracket = form_bracket(form)
    own_pairings = [
        OwnPairing(stage["title"], stage["pick"]["prefix"])
        for stage in (bracket.description()["stages"] if bracket else ())
        if stage["pick"]
        for _ in stage["ties"]
    ]
    return EntrySheet(form.title, "", rows, form.deadline, own_pairings)


def _rows(section: str, prompt: FormPrompt) -> Iterator[SheetRow]:
    choices = tuple(option.pick for option in prompt.options)
    if prompt.control == "score":
        choices = tuple(
            score_text((home, away)) for home, away in _USUAL_SCORES if prompt.draws or home != away
        )
    for question, about in zip(prompt.questions, prompt.places or [prompt.title], strict=True):
        for _ in range(prompt.count):
            yield SheetRow(section, about, question, "", prompt.when, choices, prompt.control != "score")
