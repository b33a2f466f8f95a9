"""What `build --zip` writes: on itch.io, and unzipped on a disk with no server."""

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import ItchIo
from tests.browser.player import join, live, member
from tests.browser.saving import SAVED, foot
from tests.browser.serving import PHONE, unzip
from tests.browser.tiny import SHEET, expect_prose, move_to, search_for, tap_word, write_tiny

RULING = """
rulings:
  mercy: {title: Mercy, text: Spare them., switch: {id: merciful, label: Be kind}}
"""
# All that a reader can press or type in, less what the browser works by itself.
LIVE_CONTROLS = ":is(button, input, select):visible:enabled:not([popovertarget])"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("zip")
    return unzip(write_tiny(folder, rules=SHEET + RULING, story="Roll 2d6."))


@pytest.fixture
def server(site):
    with ItchIo(site) as host:
        yield host


@pytest.fixture
def disk(browser):
    with browser.new_page(**PHONE) as page:
        yield page


def open_shop(page, shop):
    """The site's frame, at the game's first page."""
    page.goto(shop)
    frame = page.main_frame.child_frames[0]
    frame.locator("article").get_by_role("link", name="Gate").tap()
    expect(frame.locator("h1")).to_have_text("Gate")
    return frame


def test_on_itch_io_a_reader_searches_calculates_and_keeps_a_character(phone, server):
    frame = open_shop(phone, server.shop)
    search_for(frame, "runner").tap()
    expect_prose(frame, 2)
    tap_word(frame)
    expect(frame.locator(".rw-card")).to_contain_text("You lose 2.")
    phone.keyboard.press("Escape")
    frame.get_by_role("link", name="the sums").tap()
    live(frame, "loss").locator("[name=amount]").fill("50")
    expect(frame.locator(".rw-outlook")).to_contain_text("48")
    phone.evaluate("history.back()")
    expect_prose(frame, 2)
    move_to(frame, "Party")
    join(frame, "Haldi")

    frame = open_shop(phone, server.shop)
    move_to(frame, "Party")
    expect(member(frame, "Haldi")).to_be_visible()
    assert server.refused == []


def test_on_itch_io_a_site_of_one_game_opens_at_that_game_and_is_saved(phone, server, write):
    files = {"game.yml": "title: One\nid: g\nprint: {pdfs: []}", "index.md": "# One\n\n## Turns"}
    server.site = unzip(write(files))
    phone.goto(server.shop)
    frame = phone.main_frame.child_frames[0]
    frame.get_by_role("button", name="Pin Turns").tap()
    expect(foot(frame)).to_have_text(SAVED)
    move_to(frame, "GM screen")
    expect(frame.locator("rules-pins h2")).to_have_text("Turns")
    assert server.refused == []


def test_where_a_frame_may_store_nothing_play_goes_on_and_the_reader_is_told(phone, server):
    frame = open_shop(phone, server.shop_on_another_site)
    if frame.evaluate("() => { try { return Boolean(localStorage) } catch {} }"):
        pytest.skip("This browser lets a frame from another site keep its own storage.")
    move_to(frame, "Party")
    join(frame, "Haldi")
    expect(frame.get_by_text("This browser blocks storage")).to_be_visible()
    move_to(frame, "Sums")
    live(frame, "loss")
    expect(frame.get_by_label("Character").locator(":checked")).to_have_text("Haldi")


def test_from_a_disk_pages_are_styled_and_followed(disk, site):
    disk.goto((site / "index.html").as_uri())
    disk.locator("article").get_by_role("link", name="Gate").tap()
    expect(disk.locator("#rw-menu")).to_be_hidden()
    move_to(disk, "Fights")
    expect(disk.locator("body")).to_have_css("background-color", "rgb(250, 246, 238)")
    assert disk.locator("article img").evaluate("image => image.naturalWidth") == 9
    tap_word(disk)
    expect(disk.locator("#winded")).to_be_in_viewport()


def test_from_a_disk_a_calculator_shows_its_first_answer_and_says_what_it_needs(disk, site):
    disk.goto((site / "g/sums/index.html").as_uri())
    expect(disk.locator(".rw-outlook dd")).to_have_text("8")
    expect(disk.locator("rules-status")).to_have_text(
        "To change this answer, open the site from a web server."
    )
    for name in ("party", "screen"):
        disk.goto((site / "g" / name / "index.html").as_uri())
        expect(disk.get_by_text("To use this page, open the site from a")).to_be_visible()


def test_from_a_disk_no_control_or_link_is_dead(disk, site):
    pages = [file for file in site.rglob("index.html") if b"rw-page" in file.read_bytes()]
    assert len(pages) > 12
    files = {file.as_uri() for file in site.rglob("*") if file.is_file()}
    for file in pages:
        disk.goto(file.as_uri())
        disk.evaluate("for (const fold of document.querySelectorAll('details')) fold.open = true")
        controls = disk.locator(LIVE_CONTROLS).evaluate_all("all => all.map((c) => c.outerHTML)")
        links = disk.evaluate("[...document.links].map((link) => link.href.split('#')[0])")
        assert (controls, set(links) - files) == ([], set()), file
