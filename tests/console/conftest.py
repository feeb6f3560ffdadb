"""A real Chromium against the suite's platform."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.console.visitor import Visitor

expect.set_options(timeout=180_000)

# The shell draws no window and starts no services of its own, so it needs far less processor time.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


# Playwright keeps an event loop running in its thread, so it must have stopped before other tests begin.
@pytest.fixture(scope="package")
def launch():
    """Starts the machine's own Chromium, or else Playwright's, with some more arguments."""
    own = next(filter(None, map(shutil.which, PROGRAMS)), None)
    with sync_playwright() as playwright:
        yield lambda *more: playwright.chromium.launch(executable_path=own, args=["--disable-gpu", *more])


@pytest.fixture(scope="package")
def browser(launch):
    return launch()


@pytest.fixture
def visitor(browser, platform, request):
    """Gives a new browser profile. The test fails if it then meets a script's error or another host."""
    made, folder = [], request.config.getoption("--screenshots")

    def open_profile(browser=browser, **options):
        made.append(Visitor(browser, platform.instance.url, folder and Path(folder), **options))
        return made[-1]

    yield open_profile
    for it in made:
        it.picture(f"end of {request.node.name}")
        it.page.context.close()
    faults = [str(fault) for it in made for fault in it.faults]
    assert not faults, "\n".join(faults)


@pytest.fixture
def admin(visitor, invited):
    return visitor().logged_in(invited(role="admin"))
