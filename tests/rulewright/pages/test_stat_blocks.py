import pytest

from rulewright.pages.stat_block_layout import StatBlockLayout

TOAD = """\
layout: Basic
image: [[toad.png]]
name: Bog Toad
size: Large
type: beast
ac: 12
hp: "30"
hit_dice: 4d10 + 8
dice: true
levelOrdinal: 3rd
stats: [15, 13, 14, 2, 10, 3]
saves:
  - strength: 4
  - wisdom: -1
languages: [Croak, Common]
lair: [[Bog]]
traits:
  - [Slimy, Hard to *hold*. %%It fears salt.%%]
bonus_actions:
  - name: Tongue +4
    desc: Deals 1d6 damage in [[Bog|its bog]].
    reach: 15 ft.
    traits:
      - name: On a 20
        desc: Swallowed.
spells:
  - It casts these with no words at all, and never when it is dry
  - At will: fog
  - "* Only by night."
"""


def fenced(text):
    return f"```statblock\n{text}\n```"


def lines(site, path="g/p/"):
    [block] = site.pages[path].body.xpath(".//*[@data-is='statblock']")
    return [" ".join(" ".join(each.itertext()).split()) for each in block.iter("p", "dl")]


def test_every_field_is_shown(publish_game):
    site = publish_game({"p.md": fenced(TOAD), "Bog.md": "", "art/toad.png": ""})
    assert lines(site) == [
        "",
        "Bog Toad",
        "Large · beast",
        "AC 12 HP 30",
        "STR 15 DEX 13 CON 14 INT 2 WIS 10 CHA 3",
        "Hit dice 4d10 + 8 Level ordinal 3rd Saves Strength +4, Wisdom -1 "
        "Languages Croak, Common Lair Bog",
        "Traits",
        "Slimy. Hard to hold .",
        "Bonus actions",
        "Tongue +4. Deals 1d6 damage in its bog .",
        "On a 20. Swallowed.",
        "Reach. 15 ft.",
        "Spells",
        "It casts these with no words at all, and never when it is dry",
        "At will. fog",
        "* Only by night.",
    ]
    body = site.pages["g/p/"].body
    assert body.xpath(".//button/text()") == ["4d10 + 8", "1d6"]
    assert body.xpath(".//@src | .//@href") == ["site:g/art/toad.png", *["site:g/Bog/"] * 2]
    assert site.problems == []


def test_a_creature_can_be_written_elsewhere(publish_game):
    toad = "---\nstatblock: true\nname: Toad\nhp: 3\ntags: [mine]\n---\n" + fenced("monster: Toad")
    pages = {"p.md": fenced("creature: Toad"), "q.md": fenced("extends: Toad\nhp: 9\ndice: d6")}
    site = publish_game({"Toad.md": toad} | pages)
    assert lines(site, "g/Toad/") == lines(site) == ["Toad", "HP 3"]
    assert (lines(site, "g/q/"), site.problems) == (["Toad", "HP 9", "Extends Toad Dice d6"], [])


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("name: A\nhit: B: C", "p.md:5: warning: This stat block is shown as typed. This is not"),
        ("hp: 1\nhp: 2", "p.md:5: warning: This stat block is shown as typed. 'hp' is already"),
        ("Words", "p.md:4: warning: This stat block is shown as typed. It must hold fields"),
    ],
)
def test_one_that_cannot_be_read_is_shown_as_typed(publish_game, text, problem):
    site = publish_game({"p.md": "Above.\n\n" + fenced(f"{text} %%Secret%%")})
    [found] = site.problems
    assert found.startswith(problem)
    assert site.pages["g/p/"].body.find("pre/code").text.strip() == text


def test_a_dead_link_in_one_is_reported_at_its_line(publish_game):
    text = "> [!note]\n> ```statblock\n> name: A\n> lair: By [[Gone]]\n> ```"
    [problem] = publish_game({"p.md": text}).problems
    assert problem.startswith("p.md:4: warning: There is no rule, page or file called 'Gone'")


def test_a_word_that_one_would_lose_is_reported(publish_game, monkeypatch):
    monkeypatch.setattr(StatBlockLayout, "_section", lambda *_: "")
    [problem] = publish_game({"p.md": fenced("name: A\ntraits: [{name: Slimy}]")}).problems
    assert problem.startswith("p.md:3: warning: The reader would not see")


@pytest.mark.parametrize(
    "comment", ["<!-- weak: salt -->", "%% salt # salt %%", "\n%%\nweak: salt\n%%", "# salt"]
)
def test_a_comment_in_one_can_hold_any_sign(publish_game, comment):
    site = publish_game({"p.md": fenced(f"name: Toad {comment}\nhp: 3")})
    assert (lines(site), site.problems) == (["Toad", "HP 3"], [])


def test_a_comment_can_open_a_long_text(publish_game):
    site = publish_game({"p.md": fenced("name: Toad\nlore: |\n  %%Salt%%\n  It sings.")})
    assert (lines(site), site.problems) == (["Toad", "Lore It sings."], [])


def test_a_mistake_in_one_does_not_publish_its_comments(publish_game):
    site = publish_game({"p.md": fenced("#salt\nname: Toad # salt\n  # salt\nsee: rule #3")})
    assert site.pages["g/p/"].body.find("pre/code").text == "name: Toad\nsee: rule #3"


def test_a_picture_that_only_its_comments_name_is_not_published(publish_game):
    text = fenced("name: Toad %%![[lair.png]]%%\n# image: prince.png\nimage: toad.png")
    site = publish_game({"p.md": text, "lair.png": "", "prince.png": "", "toad.png": ""})
    assert list(site.publication.files) == ["g/toad.png"]
