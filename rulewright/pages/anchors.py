"""The places in a page that a link can lead to."""

import unicodedata
from collections.abc import Collection
from functools import cached_property

from lxml.etree import XPath
from lxml.html import HtmlElement

from rulewright.names import slug_without_marks
from rulewright.pages.prose import folded

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")

_WITH_AN_ANCHOR = XPath("descendant::*[@id or self::a[@name]]")


class Anchors:
    """Finds a page's anchors. Making it settles them: where an id is used twice, one keeps it."""

    def __init__(self, body: HtmlElement):
        self._body = body
        self._names: dict[str, None] = {}
        elements = _WITH_AN_ANCHOR(body)
        # An entry comes before a heading of its name, as links to its definition depend on it.
        for element in sorted(elements, key=lambda each: "data-card" not in each.attrib):
            anchor = element.get("id") or element.get("name", "")
            if anchor in self._names:
                element.attrib.pop("id", None)
            self._names[anchor] = None

    @property
    def names(self) -> Collection[str]:
        return self._names.keys()

    def find(self, typed: str) -> str | None:
        """The anchor that is meant by an id, by a heading's words, or by `Heading#Subheading`.

        It is "" for a title that has no anchor, and None if nothing is called that.
        """
        if typed in self._names:
            return typed
        nested = "#".join(map(_loose, typed.split("#")[-2:]))
        return self._by_spelling.get(nested, self._by_spelling.get(_loose(typed)))

    @cached_property
    def _by_spelling(self) -> dict[str, str]:
        spellings = {_loose(anchor): anchor for anchor in reversed(self._names)}
        above: dict[str, str] = {}
        for heading in self._body.iter(*HEADINGS):
            level, words = str(heading.tag), _loose(heading.text_content())
            above = {outer: text for outer, text in above.items() if outer < level}
            for spelling in (words, *(f"{text}#{words}" for text in above.values())):
                spellings.setdefault(spelling, heading.get("id", ""))
            above[level] = words
        for anchor in self._names:
            spellings.setdefault(_loose(slug_without_marks(anchor)), anchor)
        return spellings


def _loose(anchor: str) -> str:
    """GitHub, Jekyll, MkDocs and Obsidian make a heading's punctuation into different anchors."""
    letters = "".join(each for each in folded(anchor) if unicodedata.category(each)[0] in "LMN")
    # A block's id is never a heading's.
    return f"^{letters}" if anchor.startswith("^") else letters
