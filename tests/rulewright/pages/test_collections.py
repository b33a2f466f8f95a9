import pytest

GAME = """
collections:
  spells:
    from: spells.yml
    columns: [level, range]
    filters: [classes, level]
    labels: {classes: Class}
"""
SPELLS = """
- name: Ward
  level: 10
  range: 1,000 feet
  classes: [Cleric, {name: wizard}]
  ritual: false
  text: [One., Two.]
  uses:
    - {name: Block, text: Stop a *blow*.}
- name: Éclair
  level: 1/2
  range: 90 feet
  classes: Wizard
  text: |
    A bolt.
    It deals 3 (1d4 + 2).
"""
SOUND = SPELLS.replace("3 (", "4 (")


def rows(site, path):
    return [[cell.text_content() for cell in row] for row in site.pages[path].body.iter("tr")]


def test_an_entry_shows_its_facts_then_its_prose_then_its_parts(publish_game):
    site = publish_game({"spells.yml": SOUND}, GAME)
    assert site.html("g/spells/ward/") == (
        '<div class="rw-item" data-card data-entry="spells:ward">'
        '<dl class="rw-facts" data-is="facts">'
        "<div><dt>Level</dt><dd>10</dd></div><div><dt>Range</dt><dd>1,000 feet</dd></div>"
        "<div><dt>Class</dt><dd>Cleric, wizard</dd></div><div><dt>Ritual</dt><dd>no</dd></div></dl>"
        "<p>One.</p><p>Two.</p>"
        "<h2>Uses</h2><p><strong>Block.</strong> Stop a <em>blow</em>.</p></div>"
    )


def test_the_list_is_in_order_of_name_with_numbers_ranked_by_size(publish_game):
    site = publish_game({"spells.yml": SOUND}, GAME)
    body = site.pages["g/spells/"].body
    assert rows(site, "g/spells/") == [
        ["Name", "Level", "Range"],
        ["Éclair", "1/2", "90 feet"],
        ["Ward", "10", "1,000 feet"],
    ]
    assert body.xpath(".//td/@data-rank") == ["0", "0", "1", "1"]
    assert body.xpath(".//select[@name='classes']/option/text()") == ["Any", "Cleric", "Wizard"]


@pytest.mark.parametrize(
    "values",
    [
        ["-2", "0", "1/8", "0.25", "0,5", "2", "10"],
        ["90", "1\xa0200", "1,500"],
        ["d4", "d10"],
        ["1/0"],
    ],
)
def test_a_filters_choices_are_in_natural_order(publish_game, values):
    table = "name;level\n" + "\n".join(f"n{n};{value}" for n, value in enumerate(values[::-1]))
    site = publish_game({"s.csv": table}, "collections: {s: {from: s.csv, filters: level}}")
    shown = site.pages["g/s/"].body.xpath(".//option/text()")[1:]
    assert shown == [value.replace("\xa0", " ") for value in values]


def test_entries_follow_the_authors_own_list_page(publish_game):
    site = publish_game({"spells.yml": SOUND, "spells.md": "Intro", "z.md": ""}, GAME)
    assert [(page.path, page.role) for page in site.pages.values()][1:5] == [
        ("g/spells/", "list"),
        ("g/spells/éclair/", "entry"),
        ("g/spells/ward/", "entry"),
        ("g/z/", "prose"),
    ]
    assert site.html("g/spells/").startswith("<p>Intro</p><rules-collection>")


@pytest.mark.parametrize("only", ["level=10", "classes='cleric'", "ritual=false"])
def test_a_page_can_show_part_of_a_list(publish_game, only):
    site = publish_game(
        {"spells.yml": SOUND, "p.md": f"{{{{ collection('spells', {only}) }}}}"}, GAME
    )
    assert [row[0] for row in rows(site, "g/p/")] == ["Name", "Ward"]


def test_a_template_lays_out_each_entry_and_is_no_page(publish_game):
    template = "*{{ level }}*{% if ritual %} ritual{% endif %}{{ uses | markdown }}{## no text ##}"
    site = publish_game({"spells.yml": SOUND, "t.md": template}, f"{GAME}    template: t.md")
    assert site.problems == []
    assert "g/t/" not in site.pages
    assert "<p><em>10</em></p><p><strong>Block.</strong>" in site.html("g/spells/ward/")
    assert site.pages["g/spells/éclair/"].body.text_content().strip() == "Éclair1/2"


@pytest.mark.parametrize("template", ["", "template: t.md"])
def test_data_is_never_run_or_read_as_html(publish_game, template):
    hostile = "<img src=x onerror=a()> {{ 7*7 }} [a](javascript:a()) {onclick=a}"
    fields = ", ".join(f'{name}: "{hostile}"' for name in ("name", "level", "text"))
    files = {"s.yml": f"- {{id: x, {fields}}}"}
    if template:
        files["t.md"] = '## {{ level }}\n<p title="{{ level }}"></p>\n\n{{ text | markdown }}'
    game = f"collections: {{s: {{from: s.yml, columns: level, filters: level, {template}}}}}"
    site = publish_game(files, game)
    for path in ("g/s/", "g/s/x/"):
        body = site.pages[path].body
        assert not body.xpath(".//img | .//*[@onclick] | .//a[contains(@href, 'script')]")
        assert body.text_content().count(hostile) == 3


def test_a_hidden_field_is_nowhere(publish_game):
    site = publish_game({"spells.yml": SOUND}, f"{GAME}    hide: uses")
    assert "Block" not in site.html("g/spells/ward/") + repr(site.publication.games[0].collections)


def test_a_wrong_average_is_reported_at_its_line(publish_game):
    assert publish_game({"spells.yml": SPELLS}, GAME).problems == [
        "spells.yml:15: warning: 3 (1d4 + 2) on 'Éclair' is wrong: the dice average 4."
    ]


@pytest.mark.parametrize(
    ("files", "more", "problem"),
    [
        ({"t.md": "a\n{{ levl }}"}, "template: t.md", "t.md:2: There is no macro, number or field"),
        ({"t.md": "a\n{{ level + 1 }}"}, "template: t.md", "t.md:2: The template stopped."),
        (
            {"t.md": "{{ level }}"},
            "template: t.md\n    hide: {}",
            "game.yml:9: `hide` must be text",
        ),
        ({}, "template: gone.md", "game.yml:8: No file matches 'gone.md'."),
        ({}, "text: txt", "game.yml:8: There is no field called 'txt'. Did you mean 'text'?"),
        ({}, "hide: range", "game.yml:5: 'range' is hidden."),
        ({"p.md": "{{ collection('spels') }}"}, "", "p.md:1: There is no collection called"),
        ({"p.md": "{{ collection('spells', level=9) }}"}, "", "p.md:1: There is no level called"),
        ({"spells/ward.md": ""}, "", "spells/ward.md:1: g/spells.yml:1 also has the address"),
    ],
)
def test_mistakes(publish_game, files, more, problem):
    [found] = publish_game({"spells.yml": SOUND} | files, f"{GAME}    {more}").problems
    assert found.startswith(problem)


def test_a_collection_cannot_take_a_generated_pages_address(publish_game):
    [problem] = publish_game({"d.csv": "name\nA"}, "collections: {dice: d.csv}").problems
    assert problem.startswith("game.yml:2: 'dice' is taken.")
