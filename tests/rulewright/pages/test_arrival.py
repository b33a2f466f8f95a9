"""Words that go missing are reported, whichever step loses them and however it does."""

import pytest

from rulewright.pages import dialect, mentions
from rulewright.pages.arrival import MAX_LINES_NAMED

PAGE = "# Rules\n\nA blow deals 12 damage.\n\nA fall deals 12 more.\n"


def warning(place, words):
    return f"{place}: warning: The reader would not see {words} as written here."


def sentences(site):
    return [problem.partition(" If a sign")[0] for problem in site.problems]


@pytest.mark.parametrize(
    ("page", "line", "words"),
    [
        ("a[^x]\n\n[^x]: First note\n[^x]: Second", 3, "'First', 'note'"),
        ("---\ntitle: T\n---\n%%a\nb%%\n\nRoll 3**2 or 4**5.", 7, "'3**2', '4**5'"),
    ],
)
def test_a_loss_is_reported_at_its_line(publish_game, page, line, words):
    assert sentences(publish_game({"p.md": page})) == [warning(f"p.md:{line}", words)]


def test_a_loss_in_an_included_file_is_reported_there(publish_game):
    site = publish_game({"p.md": "{% include '_part.md' %}", "_part.md": "a\n\n3**2 or 4**5"})
    assert sentences(site) == [warning("_part.md:3", "'3**2', '4**5'")]


def break_conversion(monkeypatch, old, new):
    convert = dialect.Markdown.convert
    monkeypatch.setattr(
        dialect.Markdown, "convert", lambda self, text: convert(self, text).replace(old, new)
    )


def test_a_word_that_is_lost_only_once_is_traced_to_its_line(publish_game, monkeypatch):
    break_conversion(monkeypatch, "12 more", "more")
    assert sentences(publish_game({"p.md": PAGE})) == [warning("p.md:5", "'12'")]


def test_a_page_that_loses_everything_has_only_a_few_warnings(publish_game, monkeypatch):
    break_conversion(monkeypatch, "Gone", "")
    assert len(publish_game({"p.md": "Gone\n\n" * 50}).problems) == MAX_LINES_NAMED


def test_a_loss_while_linking_is_reported(publish_game, monkeypatch):
    mark = mentions.Mentions.mark

    def careless(self, page):
        for paragraph in page.body.xpath("./p[contains(., 'fall')]"):
            paragraph.text = "A deals 12 more."
        return mark(self, page)

    monkeypatch.setattr(mentions.Mentions, "mark", careless)
    [problem] = publish_game({"p.md": PAGE}).problems
    assert problem.startswith("p.md:5: warning: The site would leave out 'fall'.")


def test_check_reports_what_print_would_lose(project, write, run):
    write({"docs/g/game.yml": "title: Knave", "docs/g/rules.md": PAGE})
    assert "warning" not in run("check")[1]
    careless = """
        from rulewright.printing.inline import InlineReader
        text = InlineReader.text
        InlineReader.text = lambda self, each: text(self, (each or "").replace("blow", ""))
    """
    status, printed = run("check", "--strict", before=careless)
    assert status == 1
    assert "rules.md:3: warning: Print would leave out 'blow'." in printed


@pytest.mark.parametrize(
    "page",
    [
        '[a](https://example.org/x_(y) "Title") ![Map](//example.org/map.png){: width="60%" }',
        '[a][ref] and [ref]\n\n[ref]: https://example.org\n  "Title"',
        "- [x] [a](https://example.org)\n\n1. a\n1. b\n\n   ```yaml title=x\n   a: 0010\n   ```",
        '1. !!! tip inline "Hint"\n\n> [!note]- Title\n> a ^block-1',
        '<table class="wide"><tr><td colspan=2>1</td><td>2</td></tr></table>',
        "**B**old &eacute; `&amp;` &#189; <me@example.org> 10<sup>3</sup> a[^long]\n\n[^long]: b",
        "これは**重要**です。",
    ],
)
def test_markup_is_no_loss(publish_game, page):
    assert publish_game({"p.md": page}).problems == []


@pytest.mark.parametrize(
    ("extension", "page"),
    [
        ("abbr", "HP\n\n*[HP]: Hit points"),
        ("pymdownx.blocks.admonition", "/// note | Title\n    attrs: {class: wide}\n\na\n///"),
        ("pymdownx.critic", "a {--b--} {~~c~>d~~}"),
        ("pymdownx.emoji", ":material-sword:"),
        ("pymdownx.fancylists", "a) One\nb) Two"),
        ("pymdownx.inlinehilite", "`#!python a`"),
        ("pymdownx.keys", "++escape++"),
        ("pymdownx.smartsymbols", "(c) 1/2 (tm)"),
        ("pymdownx.tabbed", '=== "One"\n    a'),
    ],
)
def test_an_extensions_syntax_is_no_loss(project, write, add_settings, run, extension, page):
    add_settings(f"markdown_extensions: [{extension}]")
    write({"docs/g/rules.md": page})
    assert run("check", "--strict")[0] == 0
