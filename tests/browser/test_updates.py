"""One build on a screen, and no reader left on old rules, on every host and with any network."""

import shutil
import time

import pytest
from playwright.sync_api import expect

from rulewright.site import bundle
from rulewright.site.build import build
from tests.browser.hosts import HOSTS, GitHubPages, Host, Netlify, SinglePageHost
from tests.browser.player import end_double_tap, live
from tests.browser.tiny import (
    build_tiny,
    expect_one_build,
    expect_prose,
    move_to,
    search_for,
    tap_word,
)

SAVED = "This game now works offline."
NOT_SAVED = "This game is not saved for offline use yet."
READY = "A newer version of these rules is ready."
FAILED = "These rules are out of date, and the update could not be saved."

ASK_TO_SAVE = """async (groups) => {
  const { assets } = JSON.parse(document.getElementById("rw-page").dataset.settings);
  const { reportFrom } = await import(`/rules/${assets}saved-copy.js`);
  return reportFrom((await navigator.serviceWorker.ready).active, groups);
}"""

# Chromium does this by itself now and then, on a busy machine.
LOSE_THE_FIRST_PYTHON = """globalThis.Worker = class extends Worker {
  postMessage(message) {
    globalThis.lostWorker ??= this;
    if (this !== globalThis.lostWorker) super.postMessage(message);
  }
}"""


def on(*hosts):
    return pytest.mark.parametrize("server", hosts, indirect=True)


@pytest.fixture
def server(request, first):
    with getattr(request, "param", Host)(first) as host:
        yield host


@pytest.fixture
def phone(open_phone):
    """Unlike `page`, it has a service worker."""
    return open_phone(service_workers="allow")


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


@on(*HOSTS)
def test_a_game_is_saved_and_updated_on_each_host(phone, server, second):
    save(phone)
    server.site = second
    phone.reload()
    expect(phone.get_by_text(READY)).to_be_visible()
    expect_one_build(phone, 2)
    phone.go_back()
    go_offline(phone, server)
    take_the_update(phone)
    expect(foot(phone)).to_have_text(SAVED)
    expect_one_build(phone, 3)
    phone.goto("g/handout.html")
    expect(phone.locator("h1")).to_have_text("Handout")


@on(Netlify)
def test_the_addresses_that_a_host_redirects_to_open_offline(phone, server):
    save(phone)
    go_offline(phone, server)
    titles = {
        "g/fights/": "Fights",
        "g/handout": "Handout",
        "g/sums": "Sums",
        "g/index.html": "Gate",
    }
    for address, title in titles.items():
        phone.goto(address)
        expect(phone.locator("h1")).to_have_text(title)


@on(SinglePageHost)
def test_calculators_work_whatever_type_the_host_gives_wasm(page):
    page.goto("g/Fights/")
    expect_one_build(page, 2)


@pytest.mark.parametrize("stage", ["icon.png", "g/gear/rope/", "g/manifest", "NOTICE.txt"])
def test_a_first_save_that_is_cut_short_mixes_nothing(phone, server, second, stage):
    server.cut_at = stage
    phone.goto("g/Fights/")
    wait_for_the_cut(phone, server)
    expect(foot(phone)).to_contain_text("not saved" if stage != "NOTICE.txt" else "These pages")
    phone.goto("about:blank")
    server.site, server.is_down = second, False
    phone.goto("g/Fights/")
    if "lose 2." in phone.locator("article").inner_text():
        expect_one_build(phone, 2)
        phone.go_back()
        take_the_update(phone)
    expect(foot(phone)).to_have_text(SAVED)
    go_offline(phone, server)
    phone.reload()
    expect_one_build(phone, 3)


def test_python_starts_though_a_new_worker_takes_over_meanwhile(phone, server, first, tmp_path):
    server.site = without("g/glossary/index.html", first, tmp_path)
    phone.goto("g/sums/")
    phone.wait_for_function("navigator.serviceWorker.controller !== null")
    phone.add_init_script(LOSE_THE_FIRST_PYTHON)
    phone.reload()
    phone.wait_for_function("'lostWorker' in globalThis")
    with (server.site / "service-worker.js").open("a") as script:
        script.write("// Any change makes it a new worker.")
    come_back_to_the_tab(phone)
    live(phone, "loss")


def test_no_part_of_a_first_save_is_served_beside_a_later_build(phone, server, first, tmp_path):
    server.site = without("g/glossary/index.html", first, tmp_path)
    phone.goto("g/sums/")
    live(phone, "loss")
    expect(foot(phone)).to_have_text(NOT_SAVED)
    # The worker stays the same, as it does while a host's caches are catching up.
    server.site = build_tiny(tmp_path / "later", penalty=3)
    shutil.copy(first / "service-worker.js", server.site)
    phone.goto("g/Fights/")
    expect_one_build(phone, 3)
    expect(foot(phone)).to_have_text(NOT_SAVED)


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


@on(SinglePageHost)
def test_the_home_page_is_not_saved_in_place_of_a_missing_one(phone, server, write):
    project = write({"game.yml": "title: One\nid: g\nprint: {pdfs: []}", "a.md": "Words."})
    server.site = without("g/a/index.html", build(project), project)
    phone.goto("g/dice/")
    expect(phone.locator("rules-lab")).to_have_attribute("data-live", "")
    state = phone.evaluate(ASK_TO_SAVE, ["", "g/"])
    assert "g/" not in state["saved"]
    expect(foot(phone)).to_have_text(NOT_SAVED)


def test_a_picture_that_the_host_dropped_does_not_stop_the_save(phone, server, first, tmp_path):
    server.site = without("g/die.svg", first, tmp_path)
    save(phone)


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


def test_the_foot_stops_claiming_a_copy_that_the_browser_has_dropped(phone, server):
    save(phone)
    go_offline(phone, server)
    phone.evaluate("""async () => {
      const cache = await caches.open((await caches.keys())[0]);
      await cache.delete((await cache.keys()).find(({ url }) => url.includes("/glossary/")));
    }""")
    come_back_to_the_tab(phone)
    expect(foot(phone)).to_have_text(NOT_SAVED)
    server.is_down = False
    come_back_to_the_tab(phone)
    expect(foot(phone)).to_have_text(SAVED)


@pytest.mark.parametrize(
    ("start", "link"), [("Fights", "Hill"), ("Fights", "the map"), ("story", "the end of Hill")]
)
def test_offline_what_is_not_saved_gives_our_own_page(phone, server, start, link):
    save(phone)
    go_offline(phone, server)
    phone.goto(f"g/{start}/")
    phone.get_by_role("link", name=link).tap()
    expect(phone.locator("h1")).to_have_text("Not saved for offline use")
    expect(phone.get_by_role("listitem")).to_have_text(["Gate"])
    phone.get_by_role("link", name="Gate").tap()
    expect(foot(phone)).to_have_text(SAVED)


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


# With no service worker, the host's only build is the latest.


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
