"""Reading and links work without the newer features of the web, and without any one script."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import Host
from tests.browser.serving import PHONE
from tests.browser.tiny import expect_one_build, move_to, search_for, tap_word

# Misspelt in every page, stylesheet and script, each is as unknown as it is to an older browser.
NEWER_FEATURES = re.compile(
    rb"[pP]opover|:has(?=\()|light-dark|color-mix|(?<=\d)dvh|aria(?=[A-Z])|showModal"
)
DESKTOP = {"is_mobile": False, "has_touch": False, "viewport": {"width": 1280, "height": 800}}


class OlderBrowsersHost(Host):
    def rewritten(self, file):
        content = file.read_bytes()
        is_ours = file.suffix == ".html" or file.parent.name.startswith("rulewright-")
        if not is_ours or file.suffix not in (".html", ".css", ".js"):
            return content
        content = content.replace(b"popover-open", b"unknown-state")
        return NEWER_FEATURES.sub(self.misspelt, content)

    @staticmethod
    def misspelt(feature):
        # Of the same length, as a script takes a property's name apart.
        return feature[0][:-1] + b"x"


@pytest.fixture
def server(first):
    with OlderBrowsersHost(first) as host:
        yield host


def test_everything_can_be_read_on_a_phone(page):
    page.goto("g/")
    expect(page.locator("#rw-menu")).to_be_hidden()
    move_to(page, "Fights")
    expect(page.locator("#rw-menu")).to_be_hidden()
    pin = page.get_by_role("button", name="Pin Running")
    pin.tap()
    expect(pin).to_have_attribute("aria-pressed", "true")
    expect_one_build(page, 2)
    box = page.get_by_role("checkbox", name="Winded")
    expect(box).to_have_css("opacity", "1")
    box.tap()
    expect(page.locator(".rw-outlook")).to_contain_text("47")
    search_for(page, "dazzled").tap()
    expect(page.locator("#dazzled")).to_be_in_viewport()


def test_a_card_and_the_menu_open_over_the_page_and_close(page):
    page.goto("g/Fights/")
    contents = page.get_by_role("button", name="Contents")
    for overlay, open_it in [(".rw-card", lambda: tap_word(page)), ("#rw-menu", contents.tap)]:
        open_it()
        expect(page.locator(overlay)).to_be_in_viewport(ratio=1)
        expect(page.locator(overlay)).to_have_css("position", "fixed")
        page.touchscreen.tap(200, 80)
        expect(page.locator(overlay)).to_be_hidden()


def test_a_list_sorts_both_ways(page):
    page.goto("g/gear/")
    for names in (["Rope", "Axe"], ["Axe", "Rope"]):
        page.get_by_role("button", name="Cost").tap()
        expect(page.locator("tbody th")).to_have_text(names)
    expect(page.locator("[aria-sort=descending]")).to_have_text("Cost")


def test_the_menu_stays_beside_the_page_on_a_desktop(open_phone):
    page = open_phone(**DESKTOP)
    page.goto("g/")
    page.locator("#rw-menu").get_by_text("Fights").click()
    expect(page.locator("h1")).to_have_text("Fights")
    menu, heading = (page.locator(name).bounding_box() for name in ("#rw-menu", "h1"))
    assert menu["x"] + menu["width"] <= heading["x"]


@pytest.mark.parametrize(
    ("scheme", "paper"), [("light", "rgb(250, 246, 238)"), ("dark", "rgb(27, 23, 20)")]
)
def test_the_colours_hold(open_phone, scheme, paper):
    page = open_phone(color_scheme=scheme)
    page.goto("g/")
    expect(page.locator("body")).to_have_css("background-color", paper)


def test_no_rule_is_nested(page):
    page.goto("g/")
    nested = page.evaluate("""() => {
      const within = (rules = []) => [...rules].flatMap((rule) => [rule, ...within(rule.cssRules)]);
      const rules = [...document.styleSheets].flatMap((sheet) => within(sheet.cssRules));
      const parents = rules.filter((rule) => rule.selectorText && rule.cssRules.length);
      return parents.map((rule) => rule.selectorText);
    }""")
    assert nested == []


def test_with_no_script_the_menu_follows_the_page(open_phone):
    page = open_phone(java_script_enabled=False)
    page.goto("g/Fights/")
    menu, article = (page.locator(name).bounding_box() for name in ("#rw-menu", "article"))
    assert article["width"] > 300
    assert menu["y"] >= article["y"] + article["height"]
    page.locator("#rw-menu").get_by_text("Story").tap()
    expect(page.locator("h1")).to_have_text("Story")


@pytest.mark.parametrize(
    "script", ["older-browsers", "navigation", "scroll", "fragments", "dom", "party", "offline"]
)
def test_links_work_when_a_script_fails(browser, server, script):
    with browser.new_page(**PHONE, service_workers="block") as page:
        broken = {"body": "throw new Error()", "content_type": "text/javascript"}
        page.route(f"**/{script}.js", lambda route: route.fulfill(**broken))
        page.goto(f"{server.origin}/rules/g/Fights/")
        tap_word(page)
        expect(page.get_by_text("You lose 2.", exact=True)).to_be_visible()
        page.goto(f"{server.origin}/rules/g/Fights/")
        page.get_by_role("link", name="the sums").tap()
        expect(page.locator("h1")).to_have_text("Sums")
