"""Moving between pages in one document: history, scroll, focus, and what can go wrong."""

import pytest
from playwright.sync_api import expect

from rulewright.site.build import build
from tests.browser.player import end_double_tap, go, live
from tests.browser.tiny import GAME

FILLER = "\n\n".join(f"Line {number}." for number in range(80))
LINKS = "[To far](far.md), [to its end](far.md#end), [to near](near.md), [to sums](sums.md)."
FOLDED = """
=== "Sword"
    Sharp.

=== "Bow"
    Far-reaching.
    {: #bow }

<details><summary>Secret</summary><p id="door">A door.</p></details>

A claim.[^1] See [the bow](#bow) and [the door](#door).

[^1]: Its proof.
"""
SCRIPTED = """
<p id="said"></p>
<script>
  const word = "Ready";
  addEventListener("load", () => (document.getElementById("said").textContent = word));
</script>
"""
SETTINGS = """
site_name: Shelf
theme: material
plugins: [rulewright]
markdown_extensions: [pymdownx.tabbed]
"""
FILES = {
    "docs/g/game.yml": GAME.replace("PENALTY", "2"),
    "docs/g/gear.csv": "name,cost\nAxe,5",
    "docs/g/near.md": f"---\ndescription: Close by.\n---\n# Near\n\n{LINKS}\n\n{FILLER}",
    "docs/g/far.md": f"# Far\n\n{LINKS}\n\n## Start\n\n{FILLER}\n\n## End\n\n{FILLER}",
    "docs/g/sums.md": '# Sums\n\n{{ calculator("loss") }}\n\n[To Hill](../h/index.md)',
    "docs/g/folded.md": f"# Folded\n{FOLDED}",
    "docs/g/scripted.md": f"# Scripted\n{SCRIPTED}",
    "docs/h/game.yml": "title: Hill\nlanguage: de\nprint: {pdfs: []}",
    "docs/h/index.md": "# Hill",
}
WITH_MATERIAL = {
    "mkdocs.yml": SETTINGS.replace("material", "{name: material, features: [content.code.copy]}")
    + "extra_javascript: [own.js]",
    "docs/own.js": "window.titles = []; document$.subscribe(() => titles.push(document.title));",
    "docs/g/code.md": "# Code\n\n```\nroll\n```",
}


def build_site(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return build(folder, strict=True)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build_site(tmp_path_factory.mktemp("moves"), FILES | {"mkdocs.yml": SETTINGS})


@pytest.fixture
def page(open_phone):
    """Python starts only when it is asked for, which few of these tests need."""
    page = open_phone()
    page.add_init_script("Object.defineProperty(navigator.connection, 'saveData', {value: true})")
    return page


def open_marked(page, address):
    page.goto(address)
    page.evaluate("window.isFirstDocument = true")


def is_first_document(page):
    return page.evaluate("'isFirstDocument' in window")


def follow(page, name):
    """Without the scroll to the link that a tap would need."""
    page.get_by_role("link", name=name, exact=True).dispatch_event("click")


def expect_page(page, title, scrolled=0):
    expect(page.locator("h1")).to_have_text(title)
    page.wait_for_function("top => Math.abs(scrollY - top) <= 1", arg=scrolled)


def test_a_move_keeps_python_and_brings_the_new_pages_head(open_phone, server):
    page = open_phone()
    open_marked(page, "g/sums/")
    live(page, "loss")
    go(page, "Near")
    expect(page).to_have_url("g/near/")
    expect(page).to_have_title("Near · Gate")
    expect(page.locator("meta[name=description]")).to_have_attribute("content", "Close by.")
    go(page, "Sums")
    live(page, "loss")
    expect(page.locator("meta[name=description]")).to_have_count(0)
    assert is_first_document(page)
    assert sum(path.endswith("/worker.js") for path in server.requested) == 1
    assert [path for path in server.requested if "javascripts/bundle" in path] == []


def test_another_game_brings_its_own_header_language_and_manifest(page, server):
    open_marked(page, "g/sums/")
    follow(page, "To Hill")
    expect(page.locator(".rw-brand")).to_have_text("Hill")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    manifest = f"{server.origin}/rules/h/manifest.webmanifest"
    expect(page.locator("link[rel=manifest]")).to_have_attribute("href", manifest)
    assert is_first_document(page)


def test_a_screen_reader_hears_the_title_and_starts_at_the_text_or_the_anchor(page):
    page.goto("g/far/")
    follow(page, "to near")
    expect(page.locator("[aria-live=assertive]")).to_have_text("Near · Gate")
    expect(page.locator("#rw-content")).to_be_focused()
    follow(page, "to its end")
    expect(page.locator("#end")).to_be_focused()
    expect(page.locator("#end")).to_be_in_viewport()


def test_back_forward_and_reload_each_keep_the_scroll(page):
    page.goto("g/near/")
    page.evaluate("scrollTo(0, 700)")
    follow(page, "To far")
    expect_page(page, "Far")
    page.evaluate("scrollTo(0, 300)")
    follow(page, "to its end")
    expect(page.locator("#end")).to_be_in_viewport()
    page.evaluate("scrollTo(0, 1500)")
    page.reload()
    expect_page(page, "Far", 1500)
    for step, title, scrolled in [(-1, "Far", 300), (-1, "Near", 700), (2, "Far", 1500)]:
        page.evaluate("step => history.go(step)", step)
        expect_page(page, title, scrolled)


def test_a_reload_keeps_the_last_moments_scroll_though_the_scripts_are_slow(page):
    page.goto("g/far/#end")
    expect(page.locator("#end")).to_be_in_viewport()
    held = []
    page.route("**/main.js", lambda route: held.append(route))
    with page.expect_request("**/main.js"):
        page.evaluate("scrollTo(0, 400); location.reload()")
    page.wait_for_function("document.readyState === 'interactive' && 'entry' in history.state")
    page.wait_for_timeout(500)  # Time for the browser to go to the anchor, if it is going to.
    held[0].continue_()
    expect_page(page, "Far", 400)


def test_back_waits_for_a_page_that_grows(page):
    page.goto("g/far/")
    page.get_by_role("button", name="Pin Start").tap()
    go(page, "GM screen")
    expect(page.locator("rules-pins")).to_contain_text("Line 79.")
    page.evaluate("scrollTo(0, 2000)")
    page.reload()
    expect_page(page, "GM screen", 2000)


def test_a_slow_page_shows_a_bar_and_gives_way_to_a_second_tap(page, server):
    open_marked(page, "g/near/")
    server.held = "g/far/"
    page.get_by_role("link", name="To far").tap()
    expect(page.locator("html")).to_have_attribute("data-loading", "")
    expect(page).to_have_url("g/near/")
    end_double_tap(page)
    with page.expect_event("requestfailed", lambda request: "g/far/" in request.url):
        page.get_by_role("link", name="to sums").tap()
    server.released.set()
    expect_page(page, "Sums")
    expect(page.locator("html")).not_to_have_attribute("data-loading", "")
    page.go_back()
    expect_page(page, "Near")
    assert is_first_document(page)


def test_while_back_is_slow_the_old_pages_links_still_work(page, server):
    page.goto("g/gear/axe/")
    go(page, "Near")
    server.held = "gear/axe/"
    page.evaluate("history.back()")
    expect(page).to_have_url("g/gear/axe/")
    follow(page, "To far")
    expect_page(page, "Far")
    expect(page).to_have_url("g/far/")
    expect(page.locator("base")).to_have_count(0)


@pytest.mark.parametrize("link", ["To far", "to its end"])
def test_a_failed_page_is_left_to_the_browser_and_back_returns(page, server, link):
    page.goto("g/near/")
    page.evaluate("scrollTo(0, 500)")
    server.failing = "g/far/"
    follow(page, link)
    expect(page.locator("body")).to_contain_text("503")
    page.go_back()
    expect_page(page, "Near", 500)


def test_back_to_a_page_that_now_fails_shows_the_failure(page, server):
    page.goto("g/near/")
    go(page, "Far")
    server.failing = "g/near/"
    page.evaluate("history.back()")
    expect(page.locator("body")).to_contain_text("503")


def test_an_authors_script_runs_on_every_visit_as_it_would_on_any_site(page):
    page.goto("g/near/")
    for _ in range(2):
        go(page, "Scripted")
        expect(page.locator("#said")).to_have_text("Ready")
        go(page, "Near")


def test_tabs_folds_and_footnotes_work(page):
    page.goto("g/near/")
    go(page, "Folded")
    expect(page.locator("#bow")).to_be_hidden()
    for link, target in [("the bow", "#bow"), ("the door", "#door"), ("1", ".footnote li")]:
        follow(page, link)
        expect(page.locator(target)).to_be_focused()
    expect(page.locator(".footnote-backref")).to_have_css("opacity", "1")
    page.locator("label", has_text="Sword").tap()
    expect(page.get_by_text("Sharp.")).to_be_visible()
    page.locator("summary").press("Enter")
    expect(page.locator("summary")).to_have_css("outline-style", "solid")
    expect(page.locator("#door")).to_be_hidden()
    page.emulate_media(media="print")
    expect(page.locator("#door")).to_be_visible()


def test_materials_script_and_the_authors_follow_every_page(page, server, tmp_path):
    server.folders["/rules/"] = build_site(tmp_path, FILES | WITH_MATERIAL)
    open_marked(page, "g/near/")
    go(page, "Code")
    expect(page.get_by_title("Copy to clipboard")).to_have_count(1)
    page.go_back()
    expect_page(page, "Near")
    assert page.evaluate("titles") == ["Near · Gate", "Code · Gate", "Near · Gate"]


def test_the_previews_script_keeps_running_and_nothing_is_saved(open_phone, server):
    page = open_phone(service_workers="allow")
    script = '<script src="data:text/javascript,window.runs=(window.runs??0)+1" data-preview>'

    def add_script(route):
        response = route.fetch()
        html = response.text().replace("</head>", f"{script}</script></head>")
        route.fulfill(response=response, body=html)

    page.route("**/g/{near,sums}/", add_script)
    page.goto("g/near/")
    go(page, "Sums")
    live(page, "loss")
    expect(page.locator("script[data-preview]")).to_have_count(1)
    assert page.evaluate("runs") == 1
    assert page.evaluate("navigator.serviceWorker.getRegistration()") is None
