from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from rulewright.markers import BLOCK_END, BLOCK_START, WORDS_START
from rulewright.pages.dialect import Dialect
from rulewright.pages.skeletons import Skeleton
from rulewright.privacy import Privacy

PRIVACY = Privacy(Path())
DIALECT = Dialect({})
NO_SHORT_CUTS = Dialect({"smarty": {"smart_dashes": False, "smart_ellipses": False}})
PLAIN = [
    *("Fire", "a", "é", "1", "12", "0", "&#39;", "&#42;", f"{BLOCK_START}3{BLOCK_END}"),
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
    *(
        "[",
        "]",
        "[a]",
        "[a]: b",
        "[^1]",
        "[^1]: ",
        "(b.md)",
        "{: .a }",
        "<b>",
        "<div>",
        f"{WORDS_START}",
    ),
]


def texts(pieces):
    return st.lists(st.sampled_from(pieces), max_size=25).map("".join)


@settings(max_examples=1500, deadline=None, derandomize=True)
@given(texts(PLAIN) | texts(PLAIN * 2 + SIGNS))
def test_the_short_cuts_give_the_same_html(text):
    assert (
        DIALECT.convert_one_of_many(text, PRIVACY).html == NO_SHORT_CUTS.convert(text, PRIVACY).html
    )


def test_entries_that_differ_only_in_their_words_have_one_skeleton():
    template = "*{}*\n\n**Speed** {}\\\n**Bite** {}\n\n| A |\n|-|\n| {} |\n\n## Actions"
    skeletons = set()
    for words in [("Small beast", "30 ft.", "+2", 1), ("Huge, old", "fly 80 (hover)", "−1", 12)]:
        skeletons.add(Skeleton(template.format(*words)).text)
    assert len(skeletons) == 1


def test_an_extension_that_acts_on_words_sees_them():
    dialect = Dialect({"pymdownx.smartsymbols": {}})
    assert dialect.convert_one_of_many("Speed 1/2", PRIVACY).html == "<p>Speed &frac12;</p>"
