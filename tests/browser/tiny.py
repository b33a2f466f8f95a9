"""A tiny site of two games, whose one rule shows in every kind of place, and how to read it."""

from playwright.sync_api import expect

from rulewright.site.build import build
from tests.browser.player import live

GAME = """
title: Gate
print: {pdfs: []}
numbers: {penalty: PENALTY}
quantities: {tests: tests}
conditions:
  winded: {text: You lose PENALTY., effects: [{to: tests, add: -1}]}
  dazzled: You see spots.
collections: {gear: {from: gear.csv, columns: cost}}
calculators:
  loss:
    title: Count the loss
    inputs: {amount: {default: 10}, conditions: {type: conditions}}
    steps: {left: {sum: [amount - penalty, effects: tests]}}
    results: [left]
"""
SHEET = "sheet: {fields: {health: {default: 10}, conditions: {type: conditions}}}"
FIGHTS = """
# Fights

When Winded, you lose {{ penalty }}.

See [the handout](handout.html), [the map](map.pdf), [the sums](sums.md) and [Hill](../h/index.md).

## Running

A runner loses {{ penalty }}. ![A die](die.svg)
"""
FILES = {
    "mkdocs.yml": "site_name: Shelf\ntheme: material\nplugins: [rulewright]\n",
    "docs/_headers": "/*\n  X-Frame-Options: DENY\n",
    "docs/_redirects": "/old /g/ 301\n",
    "docs/robots.txt": "User-agent: *\n",
    "docs/g/Fights.md": FIGHTS,
    "docs/g/sums.md": '# Sums\n\n{{ calculator("loss") }}',
    "docs/g/story.md": "# Story\n\nSTORY Go to [the end of Hill](../h/index.md#end).",
    "docs/g/gear.csv": "name,cost\nAxe,5\nRope,1",
    "docs/g/handout.html": "<!doctype html><head></head><body><h1>Handout</h1></body>",
    "docs/g/map.pdf": "%PDF-1.4",
    "docs/g/die.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
    "docs/h/game.yml": "title: Hill\nprint: {pdfs: []}",
    "docs/h/index.md": "# Hill\n\nHILL\n\n## End",
}


def write_tiny(folder, penalty=2, story="Once.", hill="Steep.", *, settings="", rules=""):
    """Writes the project in `folder`, with any more `settings` and any more `rules` for Gate."""
    files = FILES | {"mkdocs.yml": FILES["mkdocs.yml"] + settings, "docs/g/game.yml": GAME + rules}
    for name, text in files.items():
        text = text.replace("PENALTY", str(penalty)).replace("STORY", story).replace("HILL", hill)
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def build_tiny(folder, **changes):
    """Builds the site in `folder`, and gives the site's own folder."""
    return build(write_tiny(folder, **changes), strict=True)


def move_to(page, title):
    page.get_by_role("button", name="Contents").tap()
    page.locator("#rw-menu li[data-depth] > a").get_by_text(title, exact=True).tap()
    expect(page.locator("h1").first).to_have_text(title)


def tap_word(page):
    page.locator("article").get_by_role("link", name="Winded").tap()


def search_for(page, words):
    page.get_by_role("button", name="Search").tap()
    page.get_by_role("searchbox", name="Search").fill(words)
    return page.locator(".rw-search li").first


def expect_prose(page, penalty):
    expect(page.locator("article")).to_contain_text(f"When Winded, you lose {penalty}.")


def expect_one_build(page, penalty):
    """From the page of fights: its prose, card, search and calculator all give this penalty."""
    expect_prose(page, penalty)
    tap_word(page)
    expect(page.locator(".rw-card")).to_contain_text(f"You lose {penalty}.")
    page.keyboard.press("Escape")
    expect(search_for(page, "runner")).to_contain_text(f"A runner loses {penalty}.")
    page.keyboard.press("Escape")
    expect_prose(page, penalty)
    page.get_by_role("link", name="the sums").tap()
    calculator = live(page, "loss")
    calculator.locator("[name=amount]").fill("50")
    expect(calculator.locator(".rw-outlook")).to_contain_text(str(50 - penalty))
