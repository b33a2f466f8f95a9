"""A game in Hebrew, beside one in German, on a phone."""

import pytest
from playwright.sync_api import expect

from rulewright.site.build import build
from tests.browser.player import enter_dice, live

HEBREW = """
title: שער
language: he
print: {pdfs: []}
calculators:
  hit:
    title: פגיעה
    inputs: {bonus: {label: תוסף, default: 0, min: -5}}
    steps:
      die: {roll: d6}
      total: {sum: [{value: die, label: קובייה}, {value: bonus, label: תוסף}]}
"""
FILES = {
    "h/game.yml": HEBREW,
    "h/index.md": "# שער\n\nנזק −1d4 בסיבובים 3–5 בלבד. [הלאה](../d/index.md)\n\n"
    '{{ calculator("hit") }}',
    "d/game.yml": "title: Tor\nlanguage: de\nprint: {pdfs: []}\nterms: {Zug: Kurz.}\n"
    "calculators: {a: {steps: {b: 1}}}\nsheet: {fields: {mut: {}}}",
}
# The characters of an element that can be seen, as they stand from left to right on one line.
AS_SEEN = """element => {
  const seen = [];
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    for (const [index, character] of texts.currentNode.data.split("").entries()) {
      const range = new Range();
      range.setStart(texts.currentNode, index);
      range.setEnd(texts.currentNode, index + 1);
      const { left, width } = range.getBoundingClientRect();
      if (width) seen.push([left, character]);
    }
  }
  return seen.sort((a, b) => a[0] - b[0]).map((each) => each[1]).join("");
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("directions")
    for name, text in FILES.items():
        (folder / "docs" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "docs" / name).write_text(text, encoding="utf-8")
    return build(folder, strict=True)


def test_figures_and_english_read_from_the_left(page):
    page.goto("h/")
    prose = page.locator("article > p").first.evaluate(AS_SEEN)
    assert prose.index("3–5") < prose.index("−1d4") < prose.index("קזנ")
    assert "Made with Rulewright." in page.locator(".rw-footer p").first.evaluate(AS_SEEN)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.get_by_role("button", name="1d4").tap()
    expect(page.locator(".rw-card .rw-die")).to_have_count(1)


def test_a_live_answer_keeps_its_signs_on_the_left(page):
    page.goto("h/")
    calculator = live(page, "hit")
    calculator.locator("[name=bonus]").fill("-2")
    line = enter_dice(calculator, 5).locator("[data-is=working] li").last
    expect(line).to_contain_text("−2")
    assert "−2" in line.evaluate(AS_SEEN)


def test_a_link_to_another_game_turns_the_page_round(page):
    page.goto("h/")
    middle = page.viewport_size["width"] / 2
    assert page.locator(".rw-brand").bounding_box()["x"] > middle
    page.get_by_role("link", name="הלאה").tap()
    expect(page.locator(".rw-brand")).to_have_text("Tor")
    assert page.locator(".rw-brand").bounding_box()["x"] < middle
    contents = page.get_by_role("button", name="Inhaltsverzeichnis")
    assert contents.evaluate("button => button.scrollWidth <= button.clientWidth")
    page.go_back()
    expect(page.locator("body")).to_have_attribute("dir", "rtl")
