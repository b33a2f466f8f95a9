"""What a manuscript kept from its readers stays in the author's files, and is not published."""

import pytest

CSS = "<style>.gm, .page #key {display: none} #p3 {visibility: hidden} .a:after {opacity:0}</style>"
ANYWHERE = [
    "<!-- secret -->",
    "%% secret %%",
    "<!--\n# secret\n\\page\n}}\n-->",
    "<div style='DISPLAY: none'>\n\n<div>\n\n# secret\n\n</div>\n\nsecret --> secret\n\n</div>",
    "<span hidden>secret\nsecret</span>",
    "<p class='a gm'>secret</p>",
    "<div title='a > b' hidden>secret</div>",
    "<b id=key>secret</b>",
    "[//]: # (secret)",
    "[^unused]: secret",
    "| a |\n|---|\n<!-- secret -->\n| b |",
    "<div>\n\nA ` tick <!-- secret -->\n\n</div>",
    "<img hidden src='https://example.org/secret.png'>",
]
IN_A_BREW = [
    "{{display:none\nsecret\n{{note\nsecret\n}}\nsecret\n}}",
    "{{note\n##### Tides <!-- secret -->\nHigh. {{gm secret}}\n<!--\nsecret\n-->\n}}",
    "{{note\nsecret\n}}\n{display:none}",
    "Low *secret*{opacity:0}.",
    "## secret\n{gm}",
    "secret\nsecret\n{visibility:hidden}",
    "[unused]: secret and\nsecret",
    "<!-- secret <!-- secret -->",
    "\\page\nsecret\n\\page",
    "{{gm\nsecret, left open\n\\page\n\\page",
]
FROM_PANDOC = [
    "::: {.hidden}\nsecret\n:::",
    '[secret]{.comment-start id="1"\nauthor="secret"}Row[]{.comment-end id="1"}',
    "[secret]{.deletion}",
    "```{=html}\n<!-- secret -->\n```",
    "`<!-- secret -->`{=html}",
]


@pytest.mark.parametrize(
    ("start", "hidden"),
    [
        *(("{{wide}}\n\\page", each) for each in ANYWHERE + IN_A_BREW),
        *(("", each) for each in ANYWHERE + FROM_PANDOC),
    ],
)
def test_hidden_text_becomes_a_comment(imported, start, hidden):
    book = imported(f"{CSS}\n\n# Ferry\n\n{start}\n\nBefore.\n\n{hidden}\n\nAfter.\n")
    assert "secret" not in book.html + "".join([*book.files, *book.notes])
    assert "Before." in book.text and "After." in book.text
    assert "".join(book.files.values()).count("secret") == hidden.count("secret")


def test_hidden_text_is_listed_by_line_and_its_picture_gets_no_file(imported):
    book = imported("Row.\n<!--\n-->\n<p hidden>\n![](data:image/png;base64,AAAA)\n</p>")
    assert book.notes == ["4-6: Hidden text is now a comment, and is not published."]
    assert book.book.pictures == []


def test_a_style_that_can_not_be_followed_is_pointed_out(imported):
    book = imported("Row.\n\n<style>h6 { display: none }</style>\n\n###### Tides")
    assert "3: A style hid `h6`, which now shows. Check for secrets." in book.notes
