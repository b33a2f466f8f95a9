import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from io import BytesIO
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.rulewright.site.outputs import words_in

RULEWRIGHT = ["-c", "import rulewright.cli; rulewright.cli.main()", "serve", "--address"]
MKDOCS = ["-m", "mkdocs", "serve", "--livereload", "--dev-addr"]


@contextmanager
def serving(command, folder):
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    command = [sys.executable, *command, address]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert any("Serving on" in line for line in server.stderr)
            yield f"http://{address}"
        finally:
            server.terminate()  # Not SIGINT, which a test run in the background ignores.


def fetch(address):
    """What is served there, once it has been made."""
    deadline = time.monotonic() + 30
    while time.monotonic() < deadline:
        with suppress(HTTPError), urlopen(address) as reply:
            return reply.read()
        time.sleep(0.1)
    raise TimeoutError(address)


def shows(tab, text):
    expect(tab.locator("body")).to_contain_text(text, timeout=30_000)


@pytest.mark.parametrize("command", [RULEWRIGHT, MKDOCS], ids=["rulewright", "mkdocs"])
def test_the_browser_follows_edits_and_mistakes(project, browser, command):
    edits = [
        ("docs/g/spells.csv", "Zap.", "Boom.", "Boom."),
        ("docs/g/game.yml", "licence", "license", "game.yml:2: There is no key here called"),
        ("docs/g/game.yml", "license: CC0", "licence: MIT", "MIT"),
        ("mkdocs.yml", "site_name: Shelf", "exclude_doc: a\nsite_name: Shelf", "mkdocs.yml:1: "),
        ("mkdocs.yml", "exclude_doc: a", "copyright: All mine", "All mine"),
    ]
    # MkDocs reads its own settings first, and does not build with any that it refuses.
    if command is RULEWRIGHT:
        edits += [
            ("mkdocs.yml", "theme: material", "theme: nothing", "mkdocs.yml:3: Rulewright needs"),
            ("mkdocs.yml", "theme: nothing", "theme: material", "Boom."),
        ]
    with serving(command, project) as origin, browser.new_page() as tab:
        tab.goto(f"{origin}/g/spells/éclair/")
        for name, old, new, shown in edits:
            file = project / name
            file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")
            shows(tab, shown)


def test_a_bare_game_that_starts_with_a_mistake(write, browser):
    folder = write({"game.yml": "title: [<b>"})
    with serving(RULEWRIGHT, folder) as origin, browser.new_page() as tab:
        tab.goto(origin)
        shows(tab, "game.yml:1: This is not valid YAML")
        write({"game.yml": "title: Mended", "new.md": "# Just added"})
        shows(tab, "Just added")


def test_edits_show_in_a_hidden_file_and_after_the_pages_were_away(project, write, browser):
    write({"docs/g/game.yml": "title: T\ninclude: .a.yml", "docs/g/.a.yml": "summary: One"})
    with serving(RULEWRIGHT, project) as origin, browser.new_page() as tab:
        tab.goto(f"{origin}/g/")
        write({"docs/g/.a.yml": "summary: Second"})
        shows(tab, "Second")
        (project / "docs").rename(project / "away")
        shows(tab, "There is something to fix")
        (project / "away").rename(project / "docs")
        shows(tab, "Second")


def test_an_address_that_is_taken(project, run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, said = run("serve", "--address", f"127.0.0.1:{taken.getsockname()[1]}")
    assert (status, "Try another, with --address." in said) == (1, True)


def test_an_edit_keeps_the_readers_place(project, write, browser):
    text = "# Long\n\n" + "\n\n".join(f"Line {number}." for number in range(300))
    write({"docs/g/long.md": text})
    with serving(RULEWRIGHT, project) as origin, browser.new_page() as tab:
        tab.goto(f"{origin}/g/")
        tab.locator("article").get_by_role("link", name="Long").click()
        tab.get_by_text("Line 200.").scroll_into_view_if_needed()
        scroll = tab.evaluate("scrollY")
        write({"docs/g/long.md": text.replace("Line 200.", "Edited.")})
        shows(tab, "Edited.")
        tab.wait_for_function("(y) => scrollY === y && y > 1000", arg=scroll)
        assert tab.evaluate("navigator.serviceWorker.getRegistrations()") == []


def test_a_missing_page_shows_once_it_is_written(project, write, browser):
    with serving(RULEWRIGHT, project) as origin, browser.new_page() as tab:
        assert tab.goto(f"{origin}/g/new/").status == 404
        write({"docs/g/new.md": "Here now"})
        shows(tab, "Here now")
        tab.goto(f"{origin}/g/new?a=1")
        assert tab.url == f"{origin}/g/new/?a=1"


def test_an_authors_page_not_found_has_the_frame_and_offers_no_update(project, write, browser):
    settings = "site_name: A\nplugins: [rulewright]\ntheme: {name: material, custom_dir: own}"
    lost = '{% extends "main.html" %}{% block content %}Lost{% endblock %}'
    write({"mkdocs.yml": settings, "own/404.html": lost})
    with serving(RULEWRIGHT, project) as origin, browser.new_page() as tab:
        tab.goto(f"{origin}/no/such/page/")
        is_outdated = """import(document.querySelector("[src$='updates.js']").src
            .replace("updates", "one-build")).then((module) => module.isOutdated())"""
        assert tab.evaluate(is_outdated) is False
        tab.locator("#rw-menu").get_by_role("link", name="Rules").click()
        shows(tab, "First words.")


def test_no_source_is_served(project):
    with serving(RULEWRIGHT, project) as origin:
        for path in ("g/game.yml", "g/rules.md", "../mkdocs.yml", "%2e%2e/mkdocs.yml"):
            with pytest.raises(HTTPError, match="404"):
                urlopen(f"{origin}/{path}")


@pytest.mark.parametrize("command", [RULEWRIGHT, MKDOCS], ids=["rulewright", "mkdocs"])
def test_the_pdf_follows_the_latest_edit(project, write, run, command):
    write({"docs/g/game.yml": "title: T\nprint: {pdfs: book}"})
    with serving(command, project) as origin:
        first = fetch(f"{origin}/g/g.pdf")
        write({"docs/g/rules.md": "Second"})
        write({"docs/g/rules.md": "Third"})
        while b"Third" not in fetch(f"{origin}/g/rules/"):
            time.sleep(0.1)
        latest = fetch(f"{origin}/g/g.pdf")
    assert run("build")[0] == 0
    assert first != latest == (project / "site/g/g.pdf").read_bytes()


def test_drafts_show_only_while_serving_and_are_marked(project, write, run):
    settings = (project / "mkdocs.yml").read_text() + "draft_docs: later/"
    drafts = {"docs/g/soon.md": "---\ndraft: yes\n---\nUnready", "docs/g/later/a.md": "Unready"}
    write({"mkdocs.yml": settings, "docs/g/game.yml": "title: T\nprint: {pdfs: book}"} | drafts)
    with serving(RULEWRIGHT, project) as origin:
        soon, later, rules = (fetch(f"{origin}/g/{path}/") for path in ("soon", "later/a", "rules"))
        book = PdfReader(BytesIO(fetch(f"{origin}/g/g.pdf")))
    mark = b'<p class="rw-notice">Draft'
    assert [mark in page and b"Unready" in page for page in (soon, later)] == [True, True]
    assert mark not in rules
    assert "Draft" in "".join(page.extract_text() for page in book.pages)
    assert run("build", "--strict")[0] == 0
    assert words_in(project / "site", ["unready", "first"]) == {"first"}
