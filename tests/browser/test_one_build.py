"""With no service worker, a host has only its latest build, and a screen never mixes two."""

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import GitHubPages, Host
from tests.browser.player import live
from tests.browser.saving import READY, come_back_to_the_tab, on, take_the_update
from tests.browser.tiny import (
    expect_one_build,
    expect_prose,
    move_to,
    search_for,
    tap_word,
)


@pytest.fixture
def server(host):
    return host


@on(Host, GitHubPages)
def test_a_page_that_is_moved_to_brings_its_own_build(page, server, second):
    page.goto("g/Fights/")
    expect_one_build(page, 2)
    server.site = second
    with page.expect_event("load"):
        page.get_by_role("button", name="Contents").tap()
        page.locator("#rw-menu").get_by_text("Story").tap()
    move_to(page, "Fights")
    expect_prose(page, 3)
    expect_one_build(page, 3)


@pytest.mark.parametrize(
    "fetch_more",
    [tap_word, lambda page: page.get_by_role("button", name="Search").tap()],
    ids=["card", "search"],
)
def test_an_old_page_reloads_rather_than_show_new_rules(page, server, second, fetch_more):
    # Saving data, the page fetches nothing until it is asked to.
    page.add_init_script("Object.defineProperty(navigator.connection, 'saveData', {value: true})")
    page.goto("g/Fights/", wait_until="networkidle")
    server.site = second
    fetch_more(page)
    expect_prose(page, 3)
    expect(page.get_by_text("These rules have just been updated.")).to_be_visible()
    expect(search_for(page, "runner")).to_contain_text("A runner loses 3.")


def test_a_calculator_on_an_old_page_gets_the_new_rules(page, server, second):
    page.add_init_script("Object.defineProperty(navigator.connection, 'saveData', {value: true})")
    page.goto("g/sums/?loss.amount=50", wait_until="networkidle")
    server.site = second
    with page.expect_event("load"):
        page.get_by_role("button", name="Load the calculators").tap()
    page.get_by_role("button", name="Load the calculators").tap()
    expect(live(page, "loss").locator(".rw-outlook")).to_contain_text("47")


@on(GitHubPages)
def test_pinned_panels_are_from_one_build(page, server, second):
    page.goto("g/glossary/")
    page.get_by_role("button", name="Pin Winded").tap()
    move_to(page, "Fights")
    page.get_by_role("button", name="Pin Running").tap()
    move_to(page, "GM screen")
    expect(page.locator("rules-pins > *")).to_contain_text(["You lose 2.", "loses 2."])
    server.site = second
    page.reload()
    expect(page.locator("rules-pins > *")).to_contain_text(["You lose 3.", "loses 3."])


@on(GitHubPages)
def test_a_tab_that_was_left_open_is_offered_the_update(page, server, second):
    page.goto("g/Fights/", wait_until="networkidle")
    server.site = second
    come_back_to_the_tab(page)
    take_the_update(page)
    expect_one_build(page, 3)


def test_a_host_whose_caches_disagree_does_not_reload_a_page_for_ever(page, first, second):
    old = (first / "g/Fights/index.html").read_text(encoding="utf-8")
    loads = []

    def answer(route):
        if route.request.is_navigation_request():
            loads.append(route.request.url)
            return route.fulfill(body=old, content_type="text/html")
        path = route.request.url.split("/rules/")[1]
        return route.fulfill(path=second / path / "index.html")

    page.route("**/g/{Fights,glossary}/", answer)
    page.goto("g/Fights/", wait_until="commit")
    page.wait_for_function("performance.getEntriesByType('navigation')[0].type === 'reload'")
    page.wait_for_load_state("networkidle")
    expect(page.get_by_text(READY)).to_be_visible()
    assert len(loads) == 2
