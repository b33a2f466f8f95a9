"""What counts as a page's prose, and how a link by name is written in it."""

import re
import unicodedata

# A name or a link's words, which may hold a pair of brackets, as "Sword [rare]" does.
_NAME = r"(?:[^\[\]|\n]|\[[^\[\]|\n]*+\])++"
_WORDS = r"(?:[^\[\]\n]|\[[^\[\]\n]*+\])*+"
# The start of a link, up to its name's end. In `[[[name]]]`, the outer brackets are text.
WIKI_LINK_START = rf"\[\[(?!\[[^\[\]\n]*+\]\]\])(?P<name>{_NAME})"
# `[[name]]`, or `[[name|the words to show]]`.
WIKI_LINK = re.compile(rf"{WIKI_LINK_START}(?:\|(?P<words>{_WORDS}))?\]\]")
# Text inside these elements is left as it is.
NOT_PROSE = {
    "a",
    "button",
    "code",
    "form",
    "kbd",
    "pre",
    "script",
    "style",
    "summary",
    "svg",
    "template",
    "textarea",
}
# A link that the author asks for is made in the title of a folded box too.
HOLDS_NO_LINKS = NOT_PROSE - {"summary"}

_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")


def untypeset(text: str) -> str:
    """The same length of text, without the differences that typesetting makes."""
    return text.replace("’", "'").replace("\n", " ").replace("\xa0", " ")


def folded(name: str) -> str:
    """A name as it is compared: the same in any case, Unicode form, spacing or style of quotes."""
    plain = unicodedata.normalize("NFKC", name).casefold().translate(_STRAIGHT_QUOTES)
    return " ".join(plain.split())
