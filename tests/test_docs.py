"""Each page's files are written and its commands are run, in order, in an empty folder."""

import re
import shlex

import pytest
from making import TOP, write

PAGES = sorted([TOP / "README.md", *(TOP / "docs").glob("*.md")])
BLOCK = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```', re.MULTILINE | re.DOTALL)
SIMULATING = {"forecast", "pick", "standings", "report", "evaluate", "backtest"}


def text_of(page):
    return page.read_text(encoding="utf-8")


def steps_of(page):
    for language, name, body in BLOCK.findall(text_of(page)):
        if name:
            yield name, body
        elif language == "sh":
            yield from ((None, line) for line in body.splitlines() if line.startswith("poolcast "))


@pytest.mark.parametrize("page", [own for own in PAGES if any(steps_of(own))], ids=lambda page: page.name)
def test_the_examples_work(cli, page):
    for name, text in steps_of(page):
        if name:
            write(name, text)
            if re.search("^(questions|groups):", text, re.MULTILINE):
                assert cli("check", name).out
        else:
            arguments = shlex.split(text, comments=True)[1:]
            assert cli("", *arguments, *(["--sims", 2048] if arguments[0] in SIMULATING else [])).out


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text_of(page)):
        linked = page.parent / target if target else page
        assert linked.exists()
        if anchor:
            headings = re.findall("^#+ (.*)", text_of(linked), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", own.lower()).replace(" ", "-") for own in headings]
