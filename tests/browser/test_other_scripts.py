"""A game in another script can be played, and what its readers stored with release 0.1 opens."""

import json
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from rulewright.site.build import build

PINS_KEY = "rulewright:/rules/:g/pins"
FILES = {
    "mkdocs.yml": "site_name: Shelf\ntheme: material\nplugins: [rulewright]\n",
    "docs/g/game.yml": "title: द्वार\nlanguage: hi\nprint: {pdfs: []}\n"
    "conditions: {काल: समय।, कील: लोहा।}\ncollections: {gear: {from: gear.csv}}",
    "docs/g/gear.csv": "name,text\nढाल,रोकती है\nढोल,बजता है\nभाला,चुभता है",
    "docs/g/p.md": "# नियम\n\n## माल\n\nपहला\n\n## मील\n\nदूसरा",
    "docs/h/game.yml": "title: Tor\nlanguage: de\nprint: {pdfs: []}",
    "docs/h/p.md": "# Beute\n\nDu findest (2W1+1) × ５ Münzen.",
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scripts")
    for name, text in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return build(folder, strict=True)


def test_a_tap_rolls_all_of_a_roll_with_the_games_letter(page):
    page.goto("h/p/")
    page.locator(".rw-dice").tap()
    expect(page.locator(".rw-card .rw-outcome")).to_have_text("(2W1+1) × ５ = 15")


def test_names_that_differ_only_in_their_vowel_marks_have_their_own_addresses(page):
    for name, text in ("ढाल", "रोकती है"), ("ढोल", "बजता है"):
        page.goto(f"g/gear/{name}/")
        expect(page.locator("[data-card]")).to_contain_text(text)
    page.goto("g/glossary/#कील")
    expect(page.locator("[data-entry]:target")).to_contain_text("लोहा")


def test_bookmarks_from_the_release_still_lead_to_their_rules(page):
    page.goto("g/gear/भ-ल/")
    expect(page.locator("[data-card]")).to_contain_text("चुभता है")
    page.goto("g/p/#म-ल-1")
    expect(page.get_by_role("heading", name="मील")).to_be_focused()


def test_pins_from_the_release_still_show_and_can_be_unpinned(page):
    page.goto("g/")
    pins = [quote(path, "/#") for path in ("g/gear/भ-ल/", "g/p/#म-ल-1")]
    page.evaluate("([key, pins]) => (localStorage[key] = pins)", [PINS_KEY, json.dumps(pins)])
    page.goto("g/screen/")
    panels = page.locator("rules-pins > *")
    expect(panels).to_contain_text(["चुभता है", "दूसरा"])
    expect(panels.locator("[aria-pressed=true]")).to_have_count(2)
    panels.locator("[data-pin]").last.tap()
    expect(panels).to_have_count(1)
    page.goto("g/gear/भाला/")
    expect(page.locator("[data-pin]")).to_have_attribute("aria-pressed", "true")
