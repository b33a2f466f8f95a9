import pytest

GAME = """
conditions:
  blind: {aliases: blinded, text: Blind folk can't see.}
  off-balance: {name: Off Balance, text: Tottering.}
  épuisé: Tired.
terms:
  turn: {name: turn, text: Ten seconds.}
  hit: {name: hit, text: Damage., mentions: false}
collections:
  spells: spells.csv
"""
FILES = {
    "spells.csv": "name\nFly\n",
    "rules/index.md": "",
    "rules/Core Rules.md": "## Rest & Recovery\n## Scars\n## Scars",
    "rules/what?.md": "",
    "rules/e\u0301pe\u0301e.md": "",
    "map.png": "",
    "notes.txt": "",
}


def links(site, path="g/p/"):
    return [
        (link.text_content(), link.get("href").removeprefix("site:g/"))
        for link in site.pages[path].body.iter("a")
    ]


@pytest.mark.parametrize(
    ("written", "address"),
    [
        ("rules/index.md", "rules/"),
        ("rules/", "rules/"),
        ("index.md", ""),
        ("../rules/", "rules/"),
        ("../rules/Core%20Rules/#scars", "rules/Core Rules/#scars"),
        ("../notes.txt", "notes.txt"),
        ("rules/Core%20Rules.md#scars", "rules/Core Rules/#scars"),
        ("<rules/Core Rules.html>", "rules/Core Rules/"),
        ("/rules/Core%20Rules#rest--recovery", "rules/Core Rules/#rest-recovery"),
        ("rules/Core%20Rules.md#scars_1", "rules/Core Rules/#scars-1"),
        ("rules/what%3F.md", "rules/what-/"),
        ("rules/épée.md", "rules/épée/"),
        ("spells.md?level=3", "spells/?level=3"),
        ("glossary.md#blind", "glossary/#blind"),
        ("rules.json", "rules.json"),
        ("notes.txt", "notes.txt"),
        ("https://example.org/a.md", "https://example.org/a.md"),
    ],
)
def test_a_link_leads_where_its_author_meant(publish_game, written, address):
    site = publish_game(FILES | {"p.md": f"[a]({written})"}, GAME)
    assert (links(site), site.problems) == ([("a", address)], [])


@pytest.mark.parametrize(
    ("markdown", "found"),
    [
        (
            "Blind, Blind, blind",
            [(word, "glossary/#blind") for word in ("Blind", "Blind", "blind")],
        ),
        ("blinded and Blindly", [("blinded", "glossary/#blind")]),
        ("Off\nBalance", [("Off\nBalance", "glossary/#off-balance")]),
        ("E\u0301puise\u0301", [("Épuisé", "glossary/#épuisé")]),
        ("turn turn\n\n## Next\n\nturn", [("turn", "glossary/#turn")] * 2),
        ("hit [[hit]] [[hit|hurt]]", [("hit", "glossary/#hit"), ("hurt", "glossary/#hit")]),
        ("[[off-balance]]", [("Off Balance", "glossary/#off-balance")]),
        ("Fly 80 ft., or cast *fly*", [("fly", "spells/fly/")]),
        ("[[spells:fly]]", [("Fly", "spells/fly/")]),
        ("## Blind\n\n`Blind [[blind]]`", []),
    ],
)
def test_mentions(publish_game, markdown, found):
    site = publish_game(FILES | {"p.md": markdown}, GAME)
    assert (links(site), site.problems) == (found, [])


def test_an_entry_lists_where_it_is_used_and_never_links_to_itself(publish_game):
    site = publish_game(FILES | {"p.md": "# Fights\n## Dark\nBlind"}, GAME)
    assert links(site, "g/glossary/") == [("Fights", "p/#dark")]


@pytest.mark.parametrize(
    ("markdown", "problem", "left"),
    [
        (
            "[a](rule.md)",
            "Dead link. There is no page or file called 'rule.md'. Did you mean 'rules.md'?",
            "<p>a</p>",
        ),
        ("[a](#b)", "Dead link. There is no heading on that page called 'b'.", "<p>a</p>"),
        ("![a](b.png)", "Dead link. There is no page or file called 'b.png'.", "<p>a</p>"),
        (f"[a]({'b' * 300}/c.md)", "Dead link. There is no page or file called", "<p>a</p>"),
        (
            "[[blnd]]",
            "There is no rule, page or file called 'blnd'. Did you mean 'blind'?",
            "<p>blnd</p>",
        ),
        ('<a href="javascript:x()">a</a>', "Dead link.", "<p>a</p>"),
    ],
)
def test_a_dead_link_is_a_warning_and_leaves_its_text(publish_game, markdown, problem, left):
    site = publish_game(FILES | {"p.md": f"<!-- -->\n\n{markdown}"}, GAME)
    [found] = site.problems
    assert found.startswith(f"p.md:3: warning: {problem}")
    assert site.html() == left


def test_a_link_from_the_address_does_not_reach_a_draft(publish_game):
    site = publish_game({"p.md": "[a](../plot/)", "plot.md": "---\ndraft: true\n---\nSecret"})
    [problem] = site.problems
    assert ("Dead link." in problem, site.html()) == (True, "<p>a</p>")


def test_a_page_stands_for_its_folder_in_any_capitals(publish_game):
    files = {"NPCs.md": "Folk.", "npcs/Ada.md": "", "p.md": "[a](NPCs.md) [[NPCs]] [[Ada]]"}
    site = publish_game(files)
    assert (site.pages["g/npcs/"].title, site.problems) == ("NPCs", [])
    assert [address for _, address in links(site)] == ["npcs/", "npcs/", "npcs/Ada/"]


def test_a_page_is_not_offered_for_a_missing_picture(publish_game):
    [problem] = publish_game({"p.md": "![[Harbour.png]]", "Harbours.md": ""}).problems
    assert problem.endswith("There is no rule, page or file called 'Harbour.png'.")


def test_a_dead_link_in_data_is_reported_in_the_data(publish_game):
    [problem] = publish_game(game="terms:\n  a: Plain.\n  b: See [it](gone.md).").problems
    assert problem.startswith("game.yml:4: warning: Dead link.")


def test_links_into_a_game_that_cannot_be_read_are_not_called_dead(publish_game):
    [problem] = publish_game({"../index.md": "[a](g/p.md)", "p.md": ""}, "a: [").problems
    assert problem.startswith("game.yml:")


def test_dice_become_buttons(publish_game):
    site = publish_game({"p.md": "Roll d8+d8."}, "joined_dice: highest")
    button = site.pages["g/p/"].body.find(".//button")
    assert (button.text, button.get("data-means")) == ("d8+d8", "max(d8, d8)")


@pytest.mark.parametrize(
    ("typed", "text", "meant"),
    [
        ("1d6 × 1 000 po", "1d6 × 1 000", "1d6 × 1,000"),
        ("1d6 × 1.000 GM", "1d6 × 1.000", "1d6 × 1,000"),
        ("2d4x2\u202f500 po", "2d4x2\u202f500", "2d4x2,500"),
        ("1d4 × 1 000 000", "1d4 × 1 000 000", "1d4 × 1,000,000"),
        ("10 000 + 1d100", "10 000 + 1d100", "10,000 + 1d100"),
        ("1d6 × 10 100-foot ropes", "1d6 × 10", None),
        ("1d6 + 2 500 gp gems", "1d6 + 2", None),
    ],
)
def test_a_button_rolls_the_whole_of_a_thousand(publish_game, typed, text, meant):
    button = publish_game({"p.md": typed}).pages["g/p/"].body.find(".//button")
    assert (button.text, button.get("data-means")) == (text, meant)


def test_a_wrong_average_is_a_warning(publish_game):
    assert publish_game({"p.md": "# Rat\n7 (2d6) and\n3 (1d4 + 2)"}).problems == [
        "p.md:3: warning: 3 (1d4 + 2) on 'Rat' is wrong: the dice average 4."
    ]
