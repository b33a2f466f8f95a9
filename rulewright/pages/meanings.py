"""What an element of a page means, apart from how it looks.

An element that is more than its tag says so in `data-is`, as in `<div data-is="note">`. The PDFs
and the marking of mentions read that, and never a class, so a class is free to change.
"""

from lxml.etree import XPath
from lxml.html import HtmlElement

# Python-Markdown's extensions can only write classes.
_MEANING_OF_CLASS = {
    "admonition": "aside",
    "admonition-title": "aside-title",
    "footnote": "footnotes",
    "footnote-ref": "footnote-mark",
    "footnote-backref": "navigation",
    "headerlink": "navigation",
}
_WITH_A_CLASS = XPath(".//*[@class and not(@data-is)]")


def meaning_of(element: HtmlElement) -> str:
    """The element's `data-is`, or else its tag."""
    return element.get("data-is") or str(element.tag)


def add_meanings(body: HtmlElement) -> None:
    """Give `data-is` to the boxes, footnotes and permalinks that Markdown made in `body`."""
    for element in _WITH_A_CLASS(body):
        for name in element.classes:
            if name in _MEANING_OF_CLASS:
                element.set("data-is", _MEANING_OF_CLASS[name])
