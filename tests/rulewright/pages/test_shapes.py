from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from rulewright.pages.dialect import Dialect
from rulewright.pages.shapes import convert_by_shape
from rulewright.privacy import Privacy

DIALECT = Dialect({}, Privacy(Path()))
NO_SHORT_CUTS = Dialect({"smarty": {}}, Privacy(Path()))
PLAIN = [
    *("Fire", "a", "é", "1", "12", "0", "&#39;", "&#42;", "\ue0003\ue001"),
    *(" ", " ", " ", "\n", "\n", "\n\n", "*", "**", "\\\n", "|", "- ", "* ", "1. ", "2) ", ": "),
    *("-", "---", "+", "−", ".", ",", "(", ")", "!", "?", ":", "/", "%", "’", "…"),
    "\n| a | b |\n|:-:|-|\n",
]
SIGNS = [
    *(
        "# ",
        "=",
        "> ",
        "    ",
        "\t",
        "!!! note",
        "`",
        "```",
        "~~",
        "_",
        "'",
        '"',
        "\\",
        "&",
        "\xa0",
    ),
    *("[", "]", "[a]", "[a]: b", "[^1]", "[^1]: ", "(b.md)", "{: .a }", "<b>", "<div>", "\ue002"),
]


def texts(pieces):
    return st.lists(st.sampled_from(pieces), max_size=25).map("".join)


@settings(max_examples=1500, deadline=None, derandomize=True)
@given(texts(PLAIN) | texts(PLAIN * 2 + SIGNS))
def test_the_short_cuts_give_the_same_html(text):
    assert DIALECT.one_of_many_to_html(text) == NO_SHORT_CUTS.to_html(text)


def test_entries_that_differ_only_in_their_words_have_one_shape():
    template = "*{}*\n\n**Speed** {}\\\n**Bite** {}\n\n| A |\n|-|\n| {} |\n\n## Actions"
    shapes = set()
    for words in [("Small beast", "30 ft.", "+2", 1), ("Huge, old", "fly 80 (hover)", "−1", 12)]:
        convert_by_shape(template.format(*words), lambda shape: shapes.add(shape) or "")
    assert len(shapes) == 1


def test_an_extension_that_acts_on_words_sees_them():
    dialect = Dialect({"pymdownx.smartsymbols": {}}, Privacy(Path()))
    assert dialect.one_of_many_to_html("Speed 1/2") == "<p>Speed &frac12;</p>"
