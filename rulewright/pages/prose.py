"""What counts as a page's prose, and how a link by id is written in it."""

import re

# `[[id]]`, or `[[id|the words to show]]`.
LINK_BY_ID = re.compile(r"\[\[([^\[\]|\n]+)(?:\|([^\[\]\n]+))?\]\]")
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


def untypeset(text: str) -> str:
    """The same length of text, without the differences that typesetting makes."""
    return text.replace("’", "'").replace("\n", " ").replace("\xa0", " ")
