"""A first save is whole or counts for nothing, and the page's footer says which."""

import shutil

import pytest
from playwright.sync_api import expect

from rulewright.site.build import build
from tests.browser.hosts import SinglePageHost
from tests.browser.player import live
from tests.browser.saving import (
    NOT_SAVED,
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
)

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


@pytest.fixture
def server(host):
    return host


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
