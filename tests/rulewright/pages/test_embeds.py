import pytest

from rulewright.pages import embeds

SOURCE = """\
Opening. %%A secret.%%

## Cover

Duck behind [a wall](wall.md).[^1]

### Half

Low. ^low

## Light

1. Candle
2. Torch ^torch

> [!note] Lamps
> - Oil
^lamps

[^1]: Or a *cart*.
"""
FILES = {"rules/Combat.md": SOURCE, "rules/wall.md": ""}


def words(site, path="g/p/"):
    return " ".join(" ".join(site.pages[path].body.itertext()).split())


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("![[Combat#^low]]", '<div id="^low"><p>Low.</p></div>'),
        ("![[Combat#^torch]]", '<ol start="2"><li id="^torch">Torch</li></ol>'),
        ("![[Combat#Half]]", '<h2 id="half">Half</h2><div id="^low"><p>Low.</p></div>'),
    ],
)
def test_a_block_or_a_section_is_embedded(publish_game, markdown, html):
    site = publish_game(FILES | {"p.md": markdown})
    assert (site.html(), site.problems) == (
        f'<div class="rw-embed" data-is="embed">{html}</div>',
        [],
    )


def test_an_id_under_a_callout_embeds_all_of_it(publish_game):
    assert words(publish_game(FILES | {"p.md": "![[Combat#^lamps]]"})) == "P Lamps Oil"


def test_words_around_an_embed_stay_in_order(publish_game):
    site = publish_game(FILES | {"p.md": "A *b* ![[Combat#^low]] c ![[Combat#^torch]] *d* e"})
    assert words(site) == "P A b Low. c Torch d e"
    assert not site.pages["g/p/"].body.xpath(".//p//div")


def test_a_page_embedded_twice_keeps_its_links_and_notes_and_repeats_no_id(publish_game):
    page = "## Cover\n\nMine.[^1]\n\n![[Combat]]\n\n![[Combat]]\n\n[^1]: My note."
    site = publish_game(FILES | {"p.md": page})
    body = site.pages["g/p/"].body
    ids = body.xpath(".//@id")
    assert (len(ids), site.problems) == (len(set(ids)), [])
    assert body.get_element_by_id("cover").tag == "h2"
    assert [each.tag for each in body.xpath(".//*[. = 'Cover']")] == ["h2", "h3", "h3"]
    assert body.xpath(".//a[. = 'a wall']/@href") == ["site:g/rules/wall/"] * 2
    notes = {
        mark.text: body.get_element_by_id(mark.get("href").removeprefix("site:g/p/#"))
        for mark in body.xpath(".//a[@data-is='footnote-mark']")
    }
    assert {
        number: note.text_content().split(".")[0].strip() for number, note in notes.items()
    } == {
        "1": "My note",
        "2": "Or a cart",
        "3": "Or a cart",
    }
    assert "secret" not in words(site)


def test_an_entry_is_embedded_by_its_id(publish_game):
    site = publish_game({"p.md": "![[blind]]\n\nRun![[blind]]"}, "conditions: {blind: Sightless.}")
    assert "Sightless." in words(site)
    assert words(site).endswith("Run! Blind")


def test_a_draft_is_never_embedded(publish_game):
    site = publish_game({"plot.md": "---\ndraft: true\n---\nThe butler.", "p.md": "![[plot]]"})
    assert (words(site), len(site.problems)) == ("P plot", 1)


def test_pages_may_embed_each_other_s_sections(publish_game):
    site = publish_game(
        {"p.md": "Mine. ^a1\n\n![[q#^b1]]\n\n![[#^a1]]", "q.md": "Yours. ^b1\n\n![[p]]"}
    )
    assert (words(site, "g/q/"), site.problems) == ("Q Yours. Mine. Yours. Mine.", [])


def test_a_circle_is_named_and_ends_in_a_link(publish_game):
    site = publish_game({"p.md": "One\n\n![[q]]", "q.md": "Two\n\n![[p]]"})
    assert site.problems[1] == (
        "q.md:3: warning: These embeds go in a circle, so this one is a link: P → Q → P."
    )
    assert words(site) == "P One Two p"


@pytest.mark.parametrize(
    ("pages", "copies", "problem"),
    [(8, 10, "Embeds would add over 2,000,000 characters to this page."), (30, 1, "over 10 deep")],
)
def test_a_blow_up_is_an_error(publish_game, pages, copies, problem):
    files = {f"n{n}.md": f"![[n{n + 1}]]\n\n" * copies for n in range(pages)}
    site = publish_game(files | {f"n{pages}.md": "Words. " * 5000})
    assert site.problems[0].startswith("n0.md:")
    assert "warning" not in site.problems[0]
    assert problem in site.problems[0]


def test_many_pages_can_not_blow_up_together(publish_game, monkeypatch):
    monkeypatch.setattr(embeds, "MAX_EMBEDDED_IN_A_VOLUME", 2500)
    site = publish_game({f"{name}.md": "![[z]]" for name in "abc"} | {"z.md": "x" * 1000})
    [problem] = site.problems
    assert problem.startswith("c.md:1: Embeds would add over 2,500 characters to this game.")


@pytest.mark.parametrize("anchored", ["[Gone](gone.md){#spot}", "![Gone](gone.png){#spot}"])
def test_an_anchor_that_went_with_a_dead_link_is_not_embedded(publish_game, anchored):
    site = publish_game({"p.md": "![[q#spot]]", "q.md": anchored})
    [problem] = site.problems
    assert problem.startswith("q.md:1: warning: Dead link.")
    assert site.html() == '<p><a href="site:g/q/#spot">q &gt; spot</a></p>'


@pytest.mark.parametrize(
    "link", ['<a data-embed="film">A</a>', '<a data-embed="" href="https://example.org/">A</a>']
)
def test_an_authors_own_attribute_makes_no_embed(publish_game, link):
    site = publish_game({"p.md": f"{link}\n\n![[q]]", "q.md": "Yours."})
    assert (words(site), site.problems) == ("P A Yours.", [])
    assert site.html().startswith(f"<p>{link}</p>")
