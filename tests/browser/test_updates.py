"""A saved game is updated whole, and no reader is left on old rules."""

import pytest
from playwright.sync_api import expect

from rulewright.site import bundle
from tests.browser.hosts import SinglePageHost
from tests.browser.player import end_double_tap
from tests.browser.saving import (
    FAILED,
    READY,
    SAVED,
    come_back_to_the_tab,
    foot,
    go_offline,
    on,
    save,
    take_the_update,
    wait_for_the_cut,
    without,
)
from tests.browser.tiny import (
    build_tiny,
    expect_one_build,
    expect_prose,
    move_to,
)


@pytest.fixture
def server(host):
    return host


@pytest.mark.parametrize("stage", ["g/Fights/", "g/glossary/", "g/rules.json"])
def test_an_update_that_is_cut_short_says_so_and_keeps_the_old_copy(phone, server, second, stage):
    save(phone)
    server.site, server.cut_at = second, stage
    come_back_to_the_tab(phone)
    wait_for_the_cut(phone, server)
    expect(phone.get_by_text(FAILED)).to_be_visible()
    go_offline(phone, server)
    phone.reload()
    expect(foot(phone)).to_contain_text("The latest rules are not saved.")
    expect_one_build(phone, 2)

    server.is_down = False
    phone.goto("g/Fights/")
    expect_prose(phone, 3)
    expect(foot(phone)).to_have_text(SAVED)
    go_offline(phone, server)
    phone.reload()
    expect_one_build(phone, 3)


@on(SinglePageHost)
def test_an_update_that_can_never_be_saved_is_read_from_the_network(
    phone, server, second, tmp_path
):
    save(phone)
    server.site = without("g/calculators/index.html", second, tmp_path)
    phone.reload()
    expect(phone.get_by_text(FAILED)).to_be_visible()
    take_the_update(phone)
    expect_one_build(phone, 3)
    expect(foot(phone)).to_contain_text("The latest rules are not saved.")


def test_an_update_downloads_only_what_changed(phone, server, tmp_path):
    save(phone)
    server.site = build_tiny(tmp_path, story="Twice.")
    phone.context.new_cdp_session(phone).send("Network.clearBrowserCache")
    server.downloaded.clear()
    come_back_to_the_tab(phone)
    take_the_update(phone)
    expect(foot(phone)).to_have_text(SAVED)
    assert set(server.downloaded) - {"service-worker.js"} == {"g/story/", "g/search.json"}
    go_offline(phone, server)
    expect_one_build(phone, 2)
    move_to(phone, "Story")
    expect(phone.locator("article")).to_contain_text("Twice.")


def test_new_scripts_come_with_their_pages_and_without_the_unchanged_ones(
    phone, server, tmp_path, monkeypatch
):
    save(phone)
    # Another release, which differs only in its stylesheet.
    with monkeypatch.context() as patch:
        patch.setitem(bundle._ICONS, "dice", "dice-6")
        bundle.app_bundle.cache_clear()
        server.site, folder = build_tiny(tmp_path), bundle.app_bundle().folder
    bundle.app_bundle.cache_clear()
    server.downloaded.clear()
    come_back_to_the_tab(phone)
    expect(phone.get_by_text(READY)).to_be_visible()
    assert {path for path in server.downloaded if "assets/" in path} == {f"{folder}style.css"}
    go_offline(phone, server)
    take_the_update(phone)
    expect(phone.locator(f"script[src$='{folder}main.js']")).to_be_attached()
    expect_one_build(phone, 2)


def test_a_change_to_another_game_is_not_offered(phone, server, tmp_path):
    save(phone)
    server.site = build_tiny(tmp_path, hill="Flat.")
    phone.evaluate("void (window.before = navigator.serviceWorker.controller)")
    come_back_to_the_tab(phone)
    phone.wait_for_function("navigator.serviceWorker.controller !== before")
    phone.get_by_role("link", name="Hill").tap()
    expect(phone.locator("article")).to_contain_text("Flat.")
    expect(foot(phone)).to_have_text(SAVED)
    expect(phone.get_by_role("button", name="Update")).to_have_count(0)


def test_the_offer_stays_moves_nothing_and_updates_every_tab(phone, server, second):
    save(phone)
    other = phone.context.new_page()
    save(other)
    pin = phone.get_by_role("button", name="Pin Running")
    place = pin.bounding_box()
    server.site = second
    come_back_to_the_tab(phone)
    expect(phone.get_by_text(READY)).to_be_visible()
    assert pin.bounding_box() == place
    pin.tap()
    expect(phone.get_by_text("Pinned to the GM screen.")).to_be_visible()
    expect(phone.get_by_text(READY)).to_be_visible()
    move_to(phone, "GM screen")
    offer, heading = (phone.locator(name).bounding_box() for name in (".rw-update", "h1"))
    assert offer["y"] + offer["height"] <= heading["y"]
    take_the_update(phone)
    expect(phone.locator("rules-pins")).to_contain_text("A runner loses 3.")
    expect_prose(other, 3)


def test_a_closed_offer_is_made_again(phone, server, second):
    save(phone)
    server.site = second
    for _ in range(2):
        come_back_to_the_tab(phone)
        expect(phone.get_by_text(READY)).to_be_visible()
        end_double_tap(phone)
        phone.get_by_role("button", name="Close").tap()
        expect(phone.get_by_text(READY)).to_be_hidden()


def test_a_site_that_no_longer_has_a_worker_is_not_hidden_by_its_copy(
    phone, server, second, tmp_path
):
    save(phone)
    server.site = without("service-worker.js", second, tmp_path)
    phone.reload()
    expect(phone.get_by_text("these saved rules may be out of date")).to_be_visible()
    take_the_update(phone)
    expect_one_build(phone, 3)


def test_a_copy_saved_by_the_first_release_is_updated(phone, server):
    """That release left a mark for each group beside its files, and no list."""
    phone.goto("g/handout.html")
    phone.evaluate("""async () => {
      const scope = new URL("../", location).href;
      const cache = await caches.open(`rulewright:${scope}`);
      const headers = { "Content-Type": "text/html" };
      await cache.put(`${scope}h/?v=old`, new Response("<h1>Old Hill</h1>", { headers }));
      await cache.put(`${scope}?kept=h%2F`, new Response());
    }""")
    server.cut_at = "h/"
    phone.evaluate("navigator.serviceWorker.register('../service-worker.js').then(() => {})")
    wait_for_the_cut(phone, server)
    phone.wait_for_function("navigator.serviceWorker.controller")
    phone.goto("h/")
    expect(phone.locator("h1")).to_have_text("Old Hill")
    server.is_down = False
    save(phone)
    go_offline(phone, server)
    phone.goto("h/")
    expect(phone.locator("article")).to_contain_text("Steep.")
