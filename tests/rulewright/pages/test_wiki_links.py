"""`[[Page]]` and `![[picture]]`, and the Markdown links that a vault has."""

import pytest

GAME = "conditions: {blind: Sightless.}\ncollections: {spells: spells.csv}"
ODD_NAMES = ["_a_ b_c_", "2*3*4", 'Bard\'s "Song"', "Sword [rare]", "v1.2 notes", "A & B", "x==y=="]
FILES = {
    "spells.csv": "name\nFly\n",
    "rules/Combat.md": "---\naliases: [Fighting, Brawls]\n---\n# War\n\n## Cover & Light\n\n"
    "Duck. ^duck\n\n## Bows\n\n### Range\n\n## Slings {#stones}\n\n### Range",
    "rules/deep/Épée.md": "---\nalias: Foil, Rapier\n---",
    "rules/काल.md": "## काल\n\n## कील",
    "music.md": "# C# minor",
    "lore/Blind.md": "",
    "art/Old Map.png": "",
    "handouts/letter.pdf": "",
} | {f"odd/x {name}.md": "" for name in ODD_NAMES}


def links(site, path="g/p/"):
    return [
        (link.text_content(), link.get("href").removeprefix("site:g/"))
        for link in site.pages[path].body.iter("a")
    ]


@pytest.mark.parametrize(
    ("markdown", "words", "address"),
    [
        ("[[Combat]]", "Combat", "rules/Combat/"),
        ("[[cOMBAT.md]]", "cOMBAT.md", "rules/Combat/"),
        ("[[war]]", "war", "rules/Combat/"),
        ("[[brawls|fists]]", "fists", "rules/Combat/"),
        ("[[Combat|*hard* **blows**]]", "hard blows", "rules/Combat/"),
        ("[[Combat|]]", "Combat", "rules/Combat/"),
        ("[[Rapier]]", "Rapier", "rules/deep/Épée/"),
        ("[[deep/E\u0301PE\u0301E|a]]", "a", "rules/deep/Épée/"),
        ("[[Vault/Games/rules/Combat|a]]", "a", "rules/Combat/"),
        ("[[./rules/combat|a]]", "a", "rules/Combat/"),
        ("[[Combat#cover & light]]", "Combat > cover & light", "rules/Combat/#cover-light"),
        ("[[Combat#Slings|a]]", "a", "rules/Combat/#stones"),
        ("[[Combat#Slings#Range|a]]", "a", "rules/Combat/#range-1"),
        ("[[Combat#^duck]]", "Combat", "rules/Combat/#^duck"),
        ("[[#Here]]\n\n## Here", "Here", "p/#here"),
        ("[[p#P|a]]", "a", "p/"),
        ("[[C# minor]]", "C# minor", "music/"),
        ("[[rules]]", "rules", "rules/"),
        ("[[letter.pdf]]", "letter.pdf", "handouts/letter.pdf"),
        ("[[Blind]]", "Blind", "glossary/#blind"),
        ("[[lore/Blind|a]]", "a", "lore/Blind/"),
        ("| A |\n|-|\n| [[Combat\\|a]] |", "a", "rules/Combat/"),
        ("> [!tip]- See [[Combat]]\n> Words.", "Combat", "rules/Combat/"),
        ("[[[Combat]]]", "Combat", "rules/Combat/"),
        ("[[1]](music.md)", "[1]", "music/"),
        ("[a](Combat.md#Bows)", "a", "rules/Combat/#bows"),
        ("[a](Vault/rules/combat.md#Cover%20&%20Light)", "a", "rules/Combat/#cover-light"),
    ],
)
def test_a_name_leads_where_its_author_meant(publish_game, markdown, words, address):
    site = publish_game(FILES | {"p.md": markdown}, GAME)
    assert (links(site), site.problems) == ([(words, address)], [])


def test_signs_in_a_name_survive_markdown(publish_game):
    site = publish_game(FILES | {"p.md": " ".join(f"*[[x {name}]]*" for name in ODD_NAMES)}, GAME)
    assert [address for _, address in links(site)] == [f"odd/x {name}/" for name in ODD_NAMES]
    assert site.problems == []


def test_two_matches_are_a_warning_and_the_nearer_is_taken(publish_game):
    site = publish_game({"a/Rat.md": "", "b/c/rat.md": "", "b/p.md": "See\n[[Rat]] [[a/Rat]]"})
    assert links(site, "g/b/p/") == [("Rat", "b/c/rat/"), ("a/Rat", "a/Rat/")]
    assert site.problems == [
        "b/p.md:2: warning: 'Rat' could be 'b/c/rat.md' or 'a/Rat.md'. It leads to the first. "
        "To choose, write more of its path."
    ]


@pytest.mark.parametrize(
    ("markdown", "problem"),
    [
        ("[[Combta]]", "There is no rule, page or file called 'Combta'. Did you mean 'Combat'?"),
        ("[[lore/Épée]]", "There is no rule, page or file called 'lore/Épée'."),
        ('[[Tom\'s "inn"|*a*]]', "There is no rule, page or file called 'Tom's “inn”'."),
        ("[[Combat#Axes]]", "Dead link. There is no heading on that page called 'Axes'."),
        ("![[Combat#^bows]]", "Dead link. There is no block on that page called '^bows'."),
        ("![[gone.png|20]]", "There is no rule, page or file called 'gone.png'."),
        ("[[Plot]]", "Dead link. 'gm/Plot.md' is a draft, so it is not published."),
        ("[[_part]]", "Dead link. '_part.md' is not a page, so it is not published."),
        ("[a](secrets.txt)", "Dead link. There is no page or file called 'secrets.txt'."),
        ("[a](Combat.md)", "Dead link. 'Combat.md' is a draft, so it is not published."),
    ],
)
def test_a_name_that_leads_nowhere_is_a_warning_at_its_line(publish_game, markdown, problem):
    draft = "---\ndraft: true\n---"
    private = {"gm/Plot.md": draft, "Combat.md": draft, "_part.md": "", "_gm/secrets.txt": ""}
    site = publish_game(FILES | private | {"p.md": f"Words.\n\n{markdown}"}, GAME)
    [found] = site.problems
    assert found.startswith(f"p.md:3: warning: {problem}")
    assert "g/_gm/secrets.txt" not in site.publication.files


def test_a_name_never_leads_into_another_game_unless_it_has_a_folder(publish_game):
    other = {"../h/game.yml": "title: H", "../h/lore/Rat.md": "", "../art/rat.png": ""}
    site = publish_game(other | {"p.md": "[[Rat]] [[lore/Rat]] ![[rat.png]]"})
    assert links(site) == [("lore/Rat", "site:h/lore/Rat/")]
    assert site.pages["g/p/"].body.find(".//img").get("src") == "site:art/rat.png"
    assert len(site.problems) == 1


@pytest.mark.parametrize(
    ("markdown", "attributes"),
    [
        ("![[old map.PNG]]", {"alt": "old map.PNG"}),
        ("![[Old Map.png|300]]", {"alt": "Old Map.png", "width": "300"}),
        ("![[Old Map.png|The coast|30x20]]", {"alt": "The coast", "width": "30", "height": "20"}),
        ("![The coast|300](Old%20Map.png)", {"alt": "The coast", "width": "300"}),
    ],
)
def test_a_picture_is_found_by_name_and_sized(publish_game, markdown, attributes):
    site = publish_game(FILES | {"p.md": markdown}, GAME)
    picture = site.pages["g/p/"].body.find(".//img")
    assert dict(picture.attrib) == {"src": "site:g/art/Old Map.png", **attributes}
    assert ("g/art/Old Map.png" in site.publication.files, site.problems) == (True, [])


def test_a_name_can_not_publish_hidden_fields(publish_game):
    files = {"data/spells.csv": "name,secret\nFly,Falls", "p.md": "[[spells.csv]]"}
    site = publish_game(files, "collections: {spells: {from: data/spells.csv, hide: secret}}")
    assert site.problems[0].startswith("p.md:1: 'spells.csv' holds fields")
    assert not site.publication.files


@pytest.mark.parametrize(
    ("link", "is_published"),
    [("![](map.svg)", False), ("![](vault/_gm/map.svg)", True), ("![[map.svg]]", True)],
)
def test_a_stale_path_does_not_publish_a_namesake_that_is_set_aside(
    publish_game, link, is_published
):
    site = publish_game({"p.md": link, "_gm/map.svg": "<svg/>"})
    assert (bool(site.publication.files), not site.problems) == (is_published, is_published)
