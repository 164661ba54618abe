"""Each page's files are written and its commands are run, in order, in an empty folder."""

import re

import pytest
from making import TOP, read_rows
from manual import run_examples, steps_of

PAGES = sorted([TOP / "README.md", *(TOP / "docs").rglob("*.md")])


def text_of(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize("page", [page for page in PAGES if any(steps_of(page))], ids=lambda page: page.name)
def test_the_examples_work(cli, page):
    run_examples(cli, page)


def test_the_first_example_does_what_it_says(cli):
    run_examples(cli, TOP / "docs" / "first-pool.md")
    saved = {row["question"]: row["pick"] for row in read_rows("office/entries.csv")}
    assert saved["champion"] == "Iran"
    assert sum(question.startswith("score:") for question in saved) == 36


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text_of(page)):
        linked = page.parent / target if target else page
        assert linked.exists()
        if anchor:
            headings = re.findall("^#+ (.*)", text_of(linked), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]
