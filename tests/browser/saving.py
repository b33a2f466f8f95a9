"""What the tests of saved copies and of updates share."""

import shutil
import time

import pytest
from playwright.sync_api import expect

SAVED = "This game now works offline."
NOT_SAVED = "This game is not saved for offline use yet."
READY = "A newer version of these rules is ready."
FAILED = "These rules are out of date, and the update could not be saved."


def on(*hosts):
    """Runs a test once on each of these kinds of host."""
    return pytest.mark.parametrize("host", hosts, indirect=True)


def foot(page):
    return page.locator("rules-offline")


def save(page):
    page.goto("g/Fights/")
    expect(foot(page)).to_have_text(SAVED)


def go_offline(page, server):
    server.is_down = True
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def wait_for_the_cut(page, server):
    deadline = time.monotonic() + 30
    while not server.is_down:
        assert time.monotonic() < deadline, f"The worker never asked for {server.cut_at}."
        page.wait_for_timeout(20)
    server.cut_at = None


def come_back_to_the_tab(page):
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def take_the_update(page):
    with page.expect_event("load"):
        page.get_by_role("button", name="Update").tap()


def without(path, site, folder):
    """A copy of a site, in `folder`, that lacks one file."""
    copy = shutil.copytree(site, folder / "copy")
    (copy / path).unlink()
    return copy
