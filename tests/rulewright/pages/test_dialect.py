import pytest

LIST = "<ul><li>a<ul><li>b</li></ul></li><li>c</li></ul>"
TABLE = "<table><thead><tr><th>a</th></tr></thead><tbody><tr><td>1</td></tr></tbody></table>"

MARKDOWN = [
    ("Text\n- a\n  - b\n- c", f"<p>Text</p>{LIST}"),
    ("* a\n    * b\n* c", LIST),
    ("- a\n\t- b\n- c", LIST),
    ("3) a\n4) b", '<ol start="3"><li>a</li><li>b</li></ol>'),
    ("Text\n| a |\n|---|\n| 1 |", f"<p>Text</p>{TABLE}"),
    ("- a\n\n  b\n- c", "<ul><li><p>a</p><p>b</p></li><li><p>c</p></li></ul>"),
    ("> Text\n> - a\n>   - b\n> - c", f"<blockquote><p>Text</p>{LIST}</blockquote>"),
    ("- a\n\nText\n\n1. b\nlazy", "<ul><li>a</li></ul><p>Text</p><ol><li>b lazy</li></ol>"),
    ("Text\n{ data-screen-only }", "<p data-screen-only>Text</p>"),
    ("a  \nb\\\nc", "<p>a<br>b<br>c</p>"),
    ('~~a~~ "b" it\'s (c)', "<p><del>a</del> “b” it’s (c)</p>"),
    ("[a][b]\n\n[b]: https://example.org", '<p><a href="https://example.org">a</a></p>'),
    ("Term\n: Meaning", "<dl><dt>Term</dt><dd>Meaning</dd></dl>"),
    (
        '!!! tip "Hint"\n    Duck.',
        '<div class="admonition tip" data-is="aside">'
        '<p class="admonition-title" data-is="aside-title">Hint</p><p>Duck.</p></div>',
    ),
    (
        "```\n<b>\n```",
        '<div class="highlight"><pre><span></span><code>&lt;b&gt;</code></pre></div>',
    ),
    # Headings
    ("## Épée & Mage’s Hand", '<h2 id="épée-mages-hand">Épée &amp; Mage’s Hand</h2>'),
    ("## A\n## A", '<h2 id="a">A</h2><h2 id="a-1">A</h2>'),
    ("## A\n## B {#a}", '<h2 id="a-1">A</h2><h2 id="a">B</h2>'),
    ("## A\n{: .wide }", '<h2 class="wide" id="a">A</h2>'),
    # Attribute lists
    ("Text\n{: .aside }", '<p class="aside">Text</p>'),
    ("<div></div>\n{: .aside }", "<div></div>"),
    ("*a*{.x} {.y}", '<p><em class="x">a</em> {.y}</p>'),
    ('![](//x/a.png){:width="60%"}', '<p><img alt="" src="//x/a.png" width="60%"></p>'),
    ("*a*{onclick=x}", "<p><em>a</em>{onclick=x}</p>"),
    ("## Roll {a, b}", '<h2 id="roll-a-b">Roll {a, b}</h2>'),
    # HTML
    ("<div>\n\n**a**\n\n</div>", "<div><p><strong>a</strong></p></div>"),
    (
        '<details markdown="block">\n<summary>S</summary>\n- a\n  - b\n- c\n</details>',
        f"<details><summary>S</summary>{LIST}</details>",
    ),
    ("a <kbd>b</kbd>", "<p>a <kbd>b</kbd></p>"),
    ("Say <your name>.", "<p>Say &lt;your name&gt;.</p>"),
    ("<Name>\nand *a*", "<p>&lt;Name&gt; and <em>a</em></p>"),
    ("a\n\n</div>\n\nb", "<p>a</p><p>b</p>"),
    ("a\x0c\x1bb", "<p>ab</p>"),
    # Front matter
    ("---\nlayout: default\n---\na", "<p>a</p>"),
    ("---\n---\na\n\n---\nb", "<p>a</p><hr><p>b</p>"),
    ("---\nJust prose: a: b\n\n---\n", "<hr><p>Just prose: a: b</p><hr>"),
]


@pytest.mark.parametrize(("markdown", "html"), MARKDOWN)
def test_markdown(publish_game, markdown, html):
    site = publish_game({"p.md": markdown})
    assert (site.html(), site.problems) == (html, [])


@pytest.mark.parametrize("marker", ["[TOC]", "- TOC\n{:toc}"])
def test_a_table_of_contents_lists_the_sections(publish_game, marker):
    html = publish_game({"p.md": f"{marker}\n\n## One"}).html()
    assert html.startswith('<ul data-screen-only><li><a href="site:g/p/#one">One</a></li></ul>')


def test_a_footnote_links_both_ways(publish_game):
    site = publish_game({"p.md": "a[^x]\n\n[^x]: Note"})
    body = site.pages["g/p/"].body
    assert body.xpath(".//a/@href") == ["site:g/p/#fn:x", "site:g/p/#fnref:x"]
    assert body.xpath("./div[@class='footnote']/ol/li/p/text()") == ["Note\xa0"]


def test_code_is_coloured(publish_game):
    assert '<span class="nt">a</span>' in publish_game({"p.md": "```yml\na: 1\n```"}).html()


@pytest.mark.parametrize("encode", ["\ufeff{}".format, lambda text: text.replace("\n", "\r\n")])
def test_a_page_saved_on_windows_reads_the_same(publish_game, encode):
    site = publish_game({"p.md": encode("---\ntitle: no\n---\n- a\n  - b\n- c\n").encode()})
    assert (site.pages["g/p/"].title, site.html()) == ("no", LIST)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (">" * 100 + " a", "1: This page nests over 40 deep."),
        ("<div>" * 1000 + "a", "1: This page nests over 40 deep."),
        ("*" * 1000 + "a" + "*" * 1000, "1: This page nests over 40 deep."),
        ("a" * 2_000_001, "1: The file is over 2 MB."),
        ("<p>&#27;</p>", "1: An &#…; code on this page"),
        ("a\né".encode("cp1252"), "2: The file is not UTF-8 text."),
        ("---\na: 1\ntitle: A: B\n---", "3: This is not valid YAML"),
        ("---\ntitle: [A]\n---", "1: `title` must be text."),
    ],
    ids=lambda value: value[:20],
)
def test_a_page_that_cannot_be_read(publish_game, text, problem):
    [found] = publish_game({"p.md": text, "q.md": "[p](p.md)"}).problems
    assert found.startswith(f"p.md:{problem}")
