"""Definitions, dice in the text, search, the glossary and pins."""

import pytest
from playwright.sync_api import expect

from rulewright.site.build import build
from tests.browser.player import end_double_tap, fill, go, live
from tests.browser.tiny import search_for


def test_a_word_opens_its_definition_by_tap_and_by_keyboard(page):
    page.goto("tharsis/saves/")
    word, card = page.get_by_role("link", name="Exhausted").first, page.get_by_role("dialog")
    word.tap()
    expect(card).to_contain_text("−2 to checks and saves")
    card.get_by_role("link", name="stamina").tap()
    expect(card).to_contain_text("A pool that some abilities are paid from")
    page.keyboard.press("Escape")
    expect(word).to_be_focused()
    page.keyboard.press("Enter")
    card.get_by_role("link", name="Open its page").click()
    expect(page.locator("#exhausted")).to_be_in_viewport()
    expect(page.locator("#exhausted .rw-uses")).to_contain_text("Saving throws")


def test_a_definition_follows_the_mouse(open_phone):
    page = open_phone(is_mobile=False, has_touch=False, viewport={"width": 1280, "height": 800})
    page.goto("tharsis/saves/")
    page.get_by_role("link", name="Exhausted").first.hover()
    expect(page.get_by_role("dialog")).to_be_in_viewport(ratio=1)
    page.locator("h1").hover()
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_dice_in_the_text_roll_into_that_games_log(page):
    page.goto("tharsis/fighting/")
    page.get_by_role("button", name="1d4").click()
    expect(page.get_by_role("dialog")).to_contain_text("Average 2.5.")
    page.keyboard.press("Escape")
    go(page, "GM screen")
    expect(page.locator(".rw-log li")).to_contain_text(["1d4"])
    page.goto("one-hero/screen/")
    expect(page.locator("rules-log")).to_have_text("Nothing has been rolled yet.")


@pytest.mark.parametrize(
    ("game", "query", "first"),
    [
        ("tharsis", "asleep", "Asleep"),
        ("tharsis", "KNOCKED DOWN", "Prone"),
        ("tharsis", "off balance", "Off-balance"),
        ("tharsis", "exha", "Exhausted"),
        ("tharsis", "exausted", "Exhausted"),
        ("tharsis", "stnuned", "Stunned"),
        ("tharsis", "stolen cart", "The warehouse"),
        ("one-hero", "tn", "Target Number"),
        ("one-hero", "exhausted", None),
    ],
)
def test_search(page, game, query, first):
    page.goto(f"{game}/")
    page.get_by_role("button", name="Search").click()
    page.get_by_role("searchbox").fill(query)
    expect(page.get_by_role("dialog").get_by_role("status")).to_contain_text("Found")
    assert page.locator(".rw-search b").all_text_contents()[:1] == ([first] if first else [])


def test_search_works_by_keyboard_alone(page):
    page.goto("tharsis/")
    page.keyboard.press("/")
    page.keyboard.type("tired")
    page.keyboard.press("Enter")
    expect(page.locator("#tired")).to_be_in_viewport()
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_the_glossary_filters_by_effect(page):
    page.goto("tharsis/glossary/")
    page.get_by_label("Filter by effect").select_option(label="Lowers attack rolls")
    names = page.locator("[data-card]:visible h3")
    expect(names).to_have_text(
        ["Asleep on your feet", "Blind", "Diseased", "Exhausted", "Prone", "Tired"]
    )
    page.get_by_label("Filter by word").fill("ground")
    page.reload()
    expect(names).to_have_text(["Prone"])


def test_pins_make_a_screen_that_works_and_prints(page):
    page.goto("tharsis/checks/")
    page.get_by_role("button", name="Pin Working together").click()
    page.get_by_role("button", name="Pin Make a check").click()
    go(page, "Glossary")
    page.get_by_role("button", name="Pin Prone").click()
    go(page, "GM screen")
    pins = page.locator("rules-pins > *")
    expect(pins).to_contain_text(["shove a cart", "Make a check", "−4 to Defense"])
    fill(live(page, "check"), {"dc": 20})
    page.get_by_role("button", name="Pin Working together").click()
    expect(pins).to_contain_text(["5%", "Prone"])
    page.emulate_media(media="print")
    expect(page.locator("button:visible, nav:visible, header:visible")).to_have_count(0)
    expect(pins.last).to_be_visible()


def test_the_theme_is_remembered(page):
    page.goto("tharsis/")
    page.get_by_role("button", name="Switch between light and dark").click()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(27, 23, 20)")


def test_the_book_is_a_tap_away(page):
    page.goto("tharsis/")
    go(page, "Downloads")
    address = page.locator("a[href$='/tharsis.pdf']").first.evaluate("link => link.href")
    assert page.request.get(address).body().startswith(b"%PDF")


def middle_of(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize("opener", [".rw-tabs button", "#exhausted [data-define]", "[data-search]"])
@pytest.mark.parametrize("beneath", [".rw-brand", "button[data-theme]"])
def test_a_tap_outside_what_is_open_only_closes_it(open_phone, opener, beneath):
    # At this width the search, too, leaves some of the page in sight.
    page = open_phone(viewport={"width": 800, "height": 1000})
    page.goto("tharsis/glossary/")
    overlay = page.locator(":popover-open, dialog")
    point = middle_of(page.locator(beneath))
    page.locator(opener).first.tap()
    expect(overlay).to_be_visible()
    page.evaluate(
        """(beneath) => {
      window.presses = 0;
      const count = ({ target }) => (presses += Boolean(target.closest(beneath)));
      document.addEventListener("click", count, { capture: true });
    }""",
        beneath,
    )
    page.touchscreen.tap(*point)
    expect(overlay).to_have_count(0)
    end_double_tap(page)
    page.touchscreen.tap(*point)
    page.wait_for_function("presses > 0")
    assert page.evaluate("presses") == 1


def test_closing_the_menu_does_not_put_the_cursor_in_a_box_beneath(page):
    page.set_viewport_size({"width": 390, "height": 1200})
    page.goto("tharsis/glossary/")
    box = page.get_by_label("Filter by word")
    point = middle_of(box)
    page.get_by_role("button", name="Contents").tap()
    page.touchscreen.tap(*point)
    expect(page.locator("#rw-menu")).to_be_hidden()
    expect(box).not_to_be_focused()


def test_a_link_to_an_authors_own_html_page_opens_it(page, server, write):
    files = {"game.yml": "title: T\nid: g\nprint: {pdfs: []}", "a.md": "[Map](map/index.html)"}
    server.folders["/own/"] = build(write(files | {"map/index.html": "<h1>The map</h1>"}))
    page.goto("/own/g/a/")
    # Some hosts rewrite a link to end at its folder.
    page.get_by_role("link", name="Map").evaluate("link => (link.href = '../map/')")
    page.get_by_role("link", name="Map").tap()
    expect(page.locator("h1")).to_have_text("The map")


def test_a_search_result_shows_an_entry_that_the_filter_hid(page):
    page.goto("tharsis/glossary/")
    page.get_by_label("Filter by word").fill("ground")
    search_for(page, "stunned").tap()
    expect(page.locator("#stunned")).to_be_in_viewport()
    expect(page.get_by_label("Filter by word")).to_have_value("")
    page.go_back()
    expect(page.get_by_label("Filter by word")).to_have_value("ground")
    expect(page.locator("#stunned")).to_be_hidden()


def test_a_link_wins_over_the_filter_until_the_reader_filters_again(page):
    page.goto("tharsis/glossary/?word=ground#stunned")
    expect(page.locator("#stunned")).to_be_in_viewport()
    page.get_by_label("Filter by word").fill("ground")
    page.reload()
    expect(page.get_by_label("Filter by word")).to_have_value("ground")
    expect(page.locator("#stunned")).to_be_hidden()


def test_code_in_a_table_is_not_broken_inside_a_word(open_phone):
    page = open_phone(viewport={"width": 320, "height": 640})
    page.goto("guide/reference/")
    lines = page.locator("table code").evaluate_all(
        "(all) => all.map((code) => [code.textContent, code.getClientRects().length])"
    )
    keys = {text: count for text, count in sorted(lines) if text.isidentifier()}
    assert len(keys) > 50
    assert [key for key, count in keys.items() if count > 1] == []
    assert page.evaluate("document.documentElement.scrollWidth") == 320
