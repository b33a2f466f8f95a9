"""A rule's own signs, which Markdown or a browser could take for markup."""

import pytest

from rulewright.pages.long_paragraphs import PIECE_LENGTH
from rulewright.pages.markdown import numbered

CELL = "<table><tr><td>{}</td></tr></table>"

TEXT = [
    "Pick a <style> of fighting.",
    "<title>",
    "Gain <half-level> HP in an <area>, or roll on <table>.",
    "If HP <level and x<y, or <a> is 5, say <?> or </end>.",
    "3d6*10 silver and 1d4*5 gold",
    "2*level + 3*STR, (a+1)*2 and STR*DEX",
    "level*rank gold and size*speed feet",
    "3d6*10 or d6*½, then level*rank and d8*¼",
    "STR\\DEX \\ 2\\3 \\é",
    "[Effect]: Stunned",
    "[Uses]: 1/day",
    "#1 rule",
    "#undead #Fey",
]


@pytest.mark.parametrize("text", TEXT)
def test_text_is_shown_as_it_was_typed(publish_game, text):
    site = publish_game({"p.md": f"# Page\n\n{text}\n\nThe end."})
    shown = [each.text_content() for each in site.pages["g/p/"].body.iter("p")]
    assert (shown, site.problems) == ([text, "The end."], [])


MARKDOWN = [
    ("<face>plus</face>", "<p><face>plus</face></p>"),
    ("A <style>.\n\n<style>\np{}\n</style>", "<p>A &lt;style&gt;.</p><style>p{}</style>"),
    ("`<b>` and <b>a</b><br>", "<p><code>&lt;b&gt;</code> and <b>a</b><br></p>"),
    (CELL.format("\n\n**a**\n\n"), CELL.format("<p><strong>a</strong></p>")),
    (CELL.format("\n\n    - a\n\n    "), CELL.format("<ul><li>a</li></ul>")),
    (CELL.format("\n**a**\n"), CELL.format("**a**")),
    (
        "<div>\n<script>\na<b\n\n*c*</script>\n\n*d*\n</div>",
        "<div><script>a<b *c*</script><p><em>d</em></p></div>",
    ),
    ("*Gain a2*10 gold* on the 10*th*", "<p><em>Gain a2*10 gold</em> on the 10<em>th</em></p>"),
    ("un*tie*d, *a long rest*s", "<p>un<em>tie</em>d, <em>a long rest</em>s</p>"),
    ("*Slow* for level*rank turns", "<p><em>Slow</em> for level*rank turns</p>"),
    ("1</br>2</BR >3 `</br>`", "<p>1<br>2<br>3 <code>&lt;/br&gt;</code></p>"),
    ("毎回*2回*行う", "<p>毎回<em>2回</em>行う</p>"),
    ("\\*a\\* \\\\b", "<p>*a* \\b</p>"),
    ("- [Effect]: Stunned", "<ul><li>[Effect]: Stunned</li></ul>"),
    ("a\n\n[//]: # (A comment)\n[spare]: https://example.org", "<p>a</p>"),
    ("## C#\n## A ##\n##B", '<h2 id="c">C#</h2><h2 id="a">A</h2><h2 id="b">B</h2>'),
]


@pytest.mark.parametrize(("markdown", "html"), MARKDOWN)
def test_markup_beside_such_text_still_works(publish_game, markdown, html):
    site = publish_game({"p.md": markdown})
    assert (site.html(), site.problems) == (html, [])


def test_a_label_in_a_box_or_in_code_is_as_typed(publish_game):
    site = publish_game({"p.md": "!!! note\n    [Cost]: 5\n\nCode:\n\n    [Cost]: 6"})
    text = site.pages["g/p/"].body.text_content()
    assert ("[Cost]: 5" in text, "[Cost]: 6" in text, site.problems) == (True, True, [])


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ([20, 1], [20, 1]),
        ([1, 1, 1], [1, 2, 3]),
        ([1, 2, 2, 6, 7], [1, 2, 2, 6, 7]),
        ([5, 5], [5, 5]),
    ],
)
def test_a_list_keeps_its_numbers(publish_game, typed, shown):
    site = publish_game({"p.md": "\n".join(f"{number}. Item" for number in typed)})
    holder = site.pages["g/p/"].body.find("ol")
    assert ([number for number, _ in numbered(holder, holder)], site.problems) == (shown, [])


@pytest.mark.parametrize(
    ("row", "cells"),
    [
        ("| [[blind|can't see]] | Last |", ["can’t see", "Last"]),
        ("| One | Two | Three |", ["One", "Two", "Three"]),
        ("| `a|b` | Two | | |", ["a|b", "Two"]),
    ],
)
def test_a_row_keeps_every_cell(publish_game, row, cells):
    site = publish_game({"p.md": f"| A | B |\n|-|-|\n{row}"}, "terms: {blind: Sees nothing.}")
    shown = [cell.text_content() for cell in site.pages["g/p/"].body.iter("td")]
    assert (shown, site.problems) == (cells, [])


@pytest.mark.parametrize("between", ["\n", " "])
def test_a_very_long_paragraph_is_still_one_with_all_its_emphasis(publish_game, between):
    site = publish_game(
        {"p.md": between.join(["A **bold word** and *more words*."] * PIECE_LENGTH)}
    )
    sentence = "A <strong>bold word</strong> and <em>more words</em>."
    assert site.html() == f"<p>{' '.join([sentence] * PIECE_LENGTH)}</p>"


def test_a_code_for_no_character_is_an_error_even_after_a_stray_end_tag(publish_game):
    [problem] = publish_game({"p.md": "</div>\nA &#1; sign"}).problems
    assert "stands for no printable character" in problem
