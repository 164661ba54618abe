"""The entry page: one file that needs no server, and hands back text for the importer."""

from base64 import b64encode
from dataclasses import asdict
from hashlib import sha256
from importlib.resources import files

from poolcast.contest.keys import MatchKey, PlaceKey
from poolcast.exchange.contestant_names import MAX_NAME_LENGTH
from poolcast.pages.form import BlankForm, FormSection
from poolcast.pages.form_bracket import form_bracket
from poolcast.pages.rendering import rendered

_SCRIPTS = ("draft.js", "controls.js", "tables.js", "bracket.js", "form.js")


def _script() -> str:
    folder = files("poolcast.pages") / "templates"
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in _SCRIPTS)


def _after_the_groups(form: BlankForm, sections: list[FormSection]) -> int:
    """The position among the sections at which the bracket has all that it follows from."""
    titles = {
        form_field.section for form_field in form.fields if isinstance(form_field.key, MatchKey | PlaceKey)
    }
    return max((number for number, section in enumerate(sections, 1) if section.title in titles), default=0)


def form_page(form: BlankForm) -> str:
    bracket = form_bracket(form)
    sections = form.sections(bracket.following_keys() if bracket else ())
    description = {
        "title": form.title,
        "competition": form.competition,
        "sections": [asdict(section) for section in sections],
        "limits": [asdict(limit) for limit in form.limits()],
        "bracket": bracket and bracket.description() | {"position": _after_the_groups(form, sections)},
    }
    script = _script()
    # The page's policy lets only this very script run.
    script_hash = f"sha256-{b64encode(sha256(script.encode()).digest()).decode()}"
    return rendered(
        "form.html",
        form=form,
        description=description,
        script=script,
        script_hash=script_hash,
        longest_name=MAX_NAME_LENGTH,
    )
