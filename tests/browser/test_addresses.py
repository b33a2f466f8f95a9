"""Everything works whether a page's address is g/sums/, g/sums/index.html or g/sums.html."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import CloudflarePages, Host
from tests.browser.player import end_double_tap, join, live, put_on
from tests.browser.saving import SAVED, come_back_to_the_tab, foot, go_offline, on, take_the_update
from tests.browser.serving import unzip
from tests.browser.tiny import (
    SHEET,
    build_tiny,
    expect_one_build,
    move_to,
    search_for,
    tap_word,
    write_tiny,
)

PINS_KEY = "rulewright:/rules/:g/pins"
# As release 0.1 stored them.
PINS = ["g/Fights/#running", "g/glossary/#winded", "g/gear/axe/", "g/sums/#calc-loss"]


def build_with(ending, folder, penalty):
    if ending == "/index.html":
        return unzip(write_tiny(folder, penalty=penalty, rules=SHEET))
    settings = f"use_directory_urls: {ending == '/'}"
    return build_tiny(folder, penalty=penalty, rules=SHEET, settings=settings)


@pytest.fixture(scope="module", params=["/", "/index.html", ".html"], ids=["folder", "zip", "html"])
def ending(request):
    return request.param


@pytest.fixture(scope="module")
def first(ending, tmp_path_factory):
    return build_with(ending, tmp_path_factory.mktemp("first"), penalty=2)


@pytest.fixture
def server(host):
    return host


def test_search_definitions_and_the_log_lead_to_the_sites_own_addresses(page, ending):
    page.goto("g/")
    page.evaluate("window.isFirstDocument = true")
    search_for(page, "runner").tap()
    expect(page).to_have_url(f"g/Fights{ending}#running")
    tap_word(page)
    page.get_by_role("link", name="Open its page").tap()
    expect(page).to_have_url(f"g/glossary{ending}#winded")
    search_for(page, "gate")
    page.keyboard.press("Enter")
    expect(page).to_have_url("g/" if ending == "/" else "g/index.html")
    move_to(page, "Dice lab")
    page.get_by_role("button", name="Roll", exact=True).tap()
    page.get_by_role("link", name="Recent rolls").tap()
    expect(page).to_have_url(f"g/screen{ending}#log")
    expect(page.locator(".rw-log li").first).to_be_visible()
    assert page.evaluate("isFirstDocument")


@on(Host, CloudflarePages)
def test_pins_are_stored_as_paths(page, ending):
    page.goto(f"g/Fights{ending}")
    page.evaluate("([key, pins]) => (localStorage[key] = pins)", [PINS_KEY, json.dumps(PINS)])
    move_to(page, "GM screen")
    pins = page.locator("rules-pins > *")
    expect(pins).to_contain_text(["A runner loses 2.", "You lose 2.", "Axe", "Count the loss"])
    page.get_by_role("button", name="Pin Running").tap()
    expect(pins).to_have_count(3)
    move_to(page, "Glossary")
    expect(page.get_by_role("button", name="Pin Winded")).to_have_attribute("aria-pressed", "true")
    move_to(page, "Fights")
    page.get_by_role("button", name="Pin Running").tap()
    stored = page.evaluate("key => localStorage[key]", PINS_KEY)
    assert json.loads(stored) == [*PINS[1:], PINS[0]]


def test_a_condition_on_a_sheet_opens_its_definition(page, ending):
    page.goto(f"g/party{ending}")
    join(page, "Haldi")
    put_on(page, "Winded")
    end_double_tap(page)
    page.locator("[data-view=state]").get_by_role("link", name="Winded").tap()
    expect(page.locator(".rw-card")).to_contain_text("You lose 2.")
    page.get_by_role("link", name="Open its page").tap()
    expect(page).to_have_url(f"g/glossary{ending}#winded")


def test_a_shared_link_restores_the_inputs(open_phone, server, ending):
    page = open_phone(permissions=["clipboard-read", "clipboard-write"])
    page.goto(f"g/sums{ending}")
    live(page, "loss").locator("[name=amount]").fill("50")
    page.get_by_role("button", name="Copy a link").tap()
    expect(page.get_by_text("Link copied.")).to_be_visible()
    link = page.evaluate("navigator.clipboard.readText()")
    assert link.startswith(f"{server.origin}/rules/g/sums{ending}?loss.amount=50")
    friend = open_phone()
    friend.goto(link)
    expect(live(friend, "loss").locator(".rw-outlook")).to_contain_text("48")


def test_a_folder_and_its_index_are_one_page(page):
    page.goto("h/")
    page.locator("article").evaluate("article => (article.dataset.seen = '')")
    page.locator(".rw-brand").tap()
    search_for(page, "end").tap()
    expect(page.locator("#end")).to_be_focused()
    expect(page.locator("article")).to_have_attribute("data-seen", "")


@on(Host, CloudflarePages)
def test_a_game_is_saved_and_updated(phone, server, ending, tmp_path):
    phone.goto("g/")
    expect(foot(phone)).to_have_text(SAVED)
    server.site = build_with(ending, tmp_path, penalty=3)
    come_back_to_the_tab(phone)
    expect(phone.get_by_role("button", name="Update")).to_be_visible()
    go_offline(phone, server)
    take_the_update(phone)
    move_to(phone, "Fights")
    expect_one_build(phone, 3)
    # The story did not change, so it is the first build's page with the second's stamp.
    phone.goto(f"g/story{ending}")
    phone.evaluate("window.isFirstDocument = true")
    move_to(phone, "Fights")
    assert phone.evaluate("isFirstDocument")
    phone.get_by_role("link", name="Hill", exact=True).tap()
    expect(phone.locator("h1")).to_have_text("Not saved for offline use")
    phone.get_by_role("link", name="Gate").tap()
    expect(phone.locator("h1")).to_have_text("Gate")
    for address in ("g/", "g/index.html"):
        phone.goto(address)
        expect(foot(phone)).to_have_text(SAVED)
