"""The menu of a book that is kept in one file, and the refusal of a brew."""

import json

import lxml.html
import pytest

BOOK = "# Rowing\n\n## Oars\n\n## Tides\n\n# Tolls\n\n## Coins\n\n## Debts\n\n# Storms\n\nHide.\n"


def menu(project, path):
    """The menu's lines that lead to rules.md, each with its depth."""
    page = lxml.html.parse(project / "site/g" / path / "index.html")
    return [
        (link.getparent().get("data-depth"), link.text, link.get("href").removeprefix("../../g/"))
        for link in page.xpath("//nav[@id='rw-menu']//a")
        if "rules/" in link.get("href") or link.get("href").startswith("#")
    ]


def test_each_top_heading_is_in_the_menu_of_every_page(project, write, run):
    write({"docs/g/rules.md": BOOK, "docs/g/z.md": "[Pay](rules.md#coins) or [hide](rules#storms)"})
    assert run("build", "--strict")[0] == 0
    assert menu(project, "rules") == [
        ("0", "Rowing", "rules/"),
        (None, "Oars", "#oars"),
        (None, "Tides", "#tides"),
        ("0", "Tolls", "rules/#tolls"),
        (None, "Coins", "#coins"),
        (None, "Debts", "#debts"),
        ("0", "Storms", "rules/#storms"),
    ]
    assert [title for _, title, _ in menu(project, "z")] == ["Rowing", "Tolls", "Storms"]


def test_the_glossary_and_the_search_lead_to_the_right_chapter(project, write, run):
    write({"docs/g/rules.md": f"{BOOK}\nWait a Turn.\n"})
    assert run("build", "--strict")[0] == 0
    glossary = lxml.html.parse(project / "site/g/glossary/index.html")
    assert glossary.xpath("//*[@class='rw-uses']/a/@href") == ["../../g/rules/#storms"]
    records = json.loads((project / "site/g/search.json").read_text("utf-8"))
    assert ["Storms", [], "g/rules/#storms", "", "Hide. Wait a Turn."] in records
    assert ["Coins", [], "g/rules/#coins", "Tolls", ""] in records


def test_a_page_with_a_title_of_its_own_has_its_chapters_beneath_it(project, write, run):
    write({"docs/g/rules.md": f"---\ntitle: Core\n---\n{BOOK}"})
    assert run("build", "--strict")[0] == 0
    assert menu(project, "glossary") == [
        ("0", "Core", "rules/"),
        ("1", "Rowing", "rules/#rowing"),
        ("1", "Tolls", "rules/#tolls"),
        ("1", "Storms", "rules/#storms"),
    ]


def test_a_great_many_chapters_are_listed_only_on_their_own_page(project, write, run):
    write({"docs/g/rules.md": "".join(f"# Day {n}\n\nRow.\n\n" for n in range(60))})
    assert run("build", "--strict")[0] == 0
    assert (len(menu(project, "rules")), len(menu(project, "glossary"))) == (60, 1)


@pytest.mark.parametrize(
    "syntax", ["\\page", "\\columnbreak", "{{note\nRow.\n}}", "A {{pen,color:red word}}."]
)
def test_a_brew_is_refused_with_the_command_that_imports_it(publish_game, syntax):
    [problem] = publish_game({"p.md": f"# Ferry\n\n{syntax}\n"}).problems
    assert problem.startswith("p.md:3: This is written for the Homebrewery")
    assert '`rulewright import "g/p.md"`' in problem


@pytest.mark.parametrize(
    "text",
    [
        "Type `\\page`, or:\n\n```\n\\page\n{{note\n}}\n```",
        "<!--\n\\page\n-->",
        "{% raw %}{{pen,color:red word}}{% endraw %}",
        "{{fare\n}} and {{fare}} and\n\n{{fare\n| signed}}",
    ],
)
def test_a_page_that_only_resembles_a_brew_is_published(publish_game, text):
    assert publish_game({"p.md": text}, "numbers: {fare: 2}").problems == []
