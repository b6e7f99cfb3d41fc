"""One browser and one server for all of these tests; each test is a new visitor."""

import shutil
import uuid

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.clock import THIS_WEEK
from tests.web.visitor import PATIENCE_MS, Visitor, serving

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
PHONE = {"width": 390, "height": 844}


@pytest.fixture(scope="package")
def browser():
    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    path = next(found, None)
    assert path, "Chromium is not on the PATH: run scripts/tools.sh chromium"
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[*QUIET, "--disable-gpu"])


@pytest.fixture(scope="package")
def url(stack):
    with serving(stack) as address:
        yield address


@pytest.fixture
def visit(browser, url, stack, clock):
    """Makes visitors. A console error or an outside request that they meet fails the test."""
    visitors = []
    clock.set(THIS_WEEK)  # so that every meal is still to come

    def make(address=url, name=None, **options):
        """With another visitor's name, it is that person's second device."""
        usual = {"viewport": PHONE, "service_workers": "block", "reduced_motion": "reduce"}
        name = name or f"user-{uuid.uuid4().hex[:8]}"
        context = browser.new_context(**usual | options)
        context.clock.set_system_time(clock.now())
        visitors.append(Visitor(context, address, name, stack.client(name)))
        return visitors[-1]

    yield make
    for visitor in visitors:
        visitor.page.context.close()
    assert [problem for visitor in visitors for problem in visitor.problems] == []
