import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture
def browser():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not program:
        pytest.skip("no Chromium or Chrome is installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser):
    """Opens a file on a narrow phone. The test fails if the page errs, or asks for anything else."""
    trouble = []

    def open_page(name, scripts=True):
        address = Path(name).absolute().as_uri()
        page = browser.new_page(viewport={"width": 320, "height": 640}, java_script_enabled=scripts)
        page.set_default_timeout(20_000)
        page.on("pageerror", trouble.append)
        page.on("console", lambda message: trouble.append(message.text))
        page.on("request", lambda request: request.url.startswith(address) or trouble.append(request.url))
        page.goto(address)
        return page

    yield open_page
    assert trouble == []
