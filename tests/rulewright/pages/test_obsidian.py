"""The marks that Obsidian and GitHub add to Markdown."""

import pytest


@pytest.mark.parametrize(
    ("markdown", "element", "kinds", "title", "is_open"),
    [
        ("> [!NOTE]\n> Body.", "div", {"admonition", "note"}, "Note", False),
        ("> [!CAUTION]\n> Body.", "div", {"admonition", "caution", "danger"}, "Caution", False),
        (
            "Text\n>[!my-spell] A *ray*  \n> Body.",
            "div",
            {"admonition", "my-spell"},
            "A ray",
            False,
        ),
        ("> [!faq]- Why?\n> Body.", "details", {"faq", "question"}, "Why?", False),
        (
            "> [!note|wide left]- 1. Go\n> Body.",
            "details",
            {"note", "wide", "left"},
            "1. Go",
            False,
        ),
        ("> [!tip]+\n> Body.", "details", {"tip"}, "Tip", True),
        ('??? note "Why"\n    - Body.', "details", {"note"}, "Why", False),
        ("???+ tip\n\n    Body.", "details", {"tip"}, "Tip", True),
    ],
)
def test_a_box(publish_game, markdown, element, kinds, title, is_open):
    [box] = publish_game({"p.md": markdown}).pages["g/p/"].body.findall(element)
    assert [part.text_content().strip() for part in box] == [title, "Body."]
    assert (set(box.classes), "open" in box.attrib) == (kinds, is_open)


def test_callouts_nest_and_stay_apart(publish_game):
    text = "> [!note] A\n> > [!tip]- B\n> > 1. C\n>\n> D\n\n> [!info] E\n> F"
    body = publish_game({"p.md": text}).pages["g/p/"].body
    assert body.xpath("./div[1]/details/ol/li/text() | ./div/p/text()") == ["A", "C", "D", "E", "F"]
    assert len(body.findall("div")) == 2


def button(text, means=""):
    means = means and f' data-means="{means}"'
    return f'<p><button class="rw-dice" type="button" data-is="dice"{means}>{text}</button></p>'


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("==Bright *red*==", "<p><mark>Bright <em>red</em></mark></p>"),
        ("これは==大事==です", "<p>これは<mark>大事</mark>です</p>"),
        ("roll==6 or roll==1, a == b == c", "<p>roll==6 or roll==1, a == b == c</p>"),
        (r"\[[a]] \[\[b\]\]", "<p><span>[</span>[a]] <span>[</span>[b]]</p>"),
        ("Words. ^a1b2", '<div id="^a1b2"><p>Words.</p></div>'),
        ("- a ^one\n- b\n\n^all", '<ul id="^all"><li id="^one">a</li><li>b</li></ul>'),
        (
            "| a |\n|-|\n| b |\n  ^ab",
            '<table id="^ab"><thead><tr><th>a</th></tr></thead>'
            "<tbody><tr><td>b</td></tr></tbody></table>",
        ),
        ("- a\n  ^one\n- b", '<ul><li id="^one">a</li><li>b</li></ul>'),
        ("Damage is level ^2", '<div id="^2"><p>Damage is level ^2</p></div>'),
        ("2^10 and `a ^bc`", "<p>2^10 and <code>a ^bc</code></p>"),
        ("`dice: 2d6*10`", button("2d6*10")),
        ("`dice-mod:d20+1|nodice`", button("d20+1")),
        ("`dice: d8|text(Sword)`", button("Sword", "d8")),
        ("`dice: 4d6`fire", button("4d6").replace("</p>", " fire</p>")),
        ("`dice: many`", "<p><code>dice: many</code></p>"),
        (
            "`dice: [[p^loot]]`\n\nA ^loot",
            '<p><a href="site:g/p/#^loot">p</a></p><div id="^loot"><p>A</p></div>',
        ),
        ("[`dice: d6`](https://example.org)", '<p><a href="https://example.org">d6</a></p>'),
    ],
)
def test_marks(publish_game, markdown, html):
    site = publish_game({"p.md": markdown})
    assert (site.html(), site.problems) == (html, [])


def test_a_task_list(publish_game):
    body = publish_game({"p.md": "- [x] Rope\n- [ ] Oil"}).pages["g/p/"].body
    items = [
        (li.text_content().strip(), "checked" in li.find(".//input").attrib)
        for li in body.iter("li")
    ]
    assert items == [("Rope", True), ("Oil", False)]


def test_the_rest_of_a_vault_does_no_harm(publish_game):
    page = "---\ndate created: 2020-01-01\nup: [[Home]]\n---\n```dataview\nLIST FROM [[Gone]]\n```"
    site = publish_game({"p.md": page, ".obsidian/app.json": "{}", ".trash/old.md": "[[Gone]]"})
    assert site.pages["g/p/"].body.text_content().split() == ["PLIST", "FROM", "[[Gone]]"]
    assert (site.problems, site.publication.files) == ([], {})


def test_publish_false_keeps_a_page_private(publish_game):
    site = publish_game({"p.md": "---\npublish: false\n---", "q.md": "---\npublish: true\n---"})
    assert ("g/p/" in site.pages, "g/q/" in site.pages, site.problems) == (False, True, [])


@pytest.mark.parametrize(
    ("settings", "html"),
    [
        ({}, "<p>Speed 3 Size 2</p>"),
        ({".obsidian/app.json": "{}"}, "<p>Speed 3<br>Size 2</p>"),
        ({".obsidian/app.json": '{"strictLineBreaks": true}'}, "<p>Speed 3 Size 2</p>"),
    ],
)
def test_a_single_line_break_shows_as_it_does_in_the_vault(publish_game, settings, html):
    site = publish_game({"p.md": "Speed 3\nSize 2"} | settings)
    assert (site.html(), site.problems) == (html, [])
