"""What is written for Obsidian answers a tap."""

import pytest
from playwright.sync_api import expect

from rulewright.site.build import build

FILES = {
    "mkdocs.yml": "site_name: Shelf\ntheme: material\nplugins: [rulewright]\n",
    "docs/g/game.yml": "title: Bog\nprint: {pdfs: []}",
    "docs/g/p.md": "> [!tip]- Loot\n> Take `dice: 2d1*10` coins.\n\n![[Toad]]",
    "docs/g/beasts/Toad.md": "```statblock\nname: Toad\nstats: [15, 13, 14, 12, 10, 13]\n"
    "actions: [{name: Bite, desc: 'Deals 3d1 in [[Mud#^deep|deep mud]].'}]\n```",
    "docs/g/Mud.md": "Shallow.\n\n" * 60 + "It is deep here. ^deep",
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("vault")
    for name, text in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return build(folder, strict=True)


def test_a_folded_callout_opens_and_its_dice_code_rolls(page):
    page.goto("g/p/")
    expect(page.get_by_text("coins")).to_be_hidden()
    page.get_by_text("Loot").tap()
    page.get_by_role("button", name="2d1*10").tap()
    expect(page.locator(".rw-card .rw-outcome")).to_have_text("2d1*10 = 20")


def test_an_embedded_stat_block_fits_a_phone_and_leads_to_a_block(page):
    page.goto("g/p/")
    expect(page.locator(".rw-statblock").get_by_role("button", name="3d1")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.get_by_role("link", name="deep mud").tap()
    expect(page.get_by_text("It is deep here.")).to_be_in_viewport()
