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
# The types of callout that Obsidian and GitHub have and Material lacks, with its nearest to each.
_LOOKS_LIKE = {
    **dict.fromkeys(("summary", "tldr"), "abstract"),
    **dict.fromkeys(("hint", "important"), "tip"),
    **dict.fromkeys(("check", "done"), "success"),
    **dict.fromkeys(("help", "faq"), "question"),
    **dict.fromkeys(("fail", "missing"), "failure"),
    **dict.fromkeys(("caution", "error"), "danger"),
    **{"todo": "info", "attention": "warning", "cite": "quote"},
}
_WITH_A_CLASS = XPath("descendant::*[@class and not(@data-is)]")


def meaning_of(element: HtmlElement) -> str:
    """The element's `data-is`, or else its tag."""
    return element.get("data-is") or str(element.tag)


def add_meanings(body: HtmlElement) -> None:
    """Give `data-is` to the boxes, footnotes and permalinks that Markdown made in `body`."""
    for element in _WITH_A_CLASS(body):
        for name in element.classes:
            if name in _MEANING_OF_CLASS:
                element.set("data-is", _MEANING_OF_CLASS[name])
        if element.tag == "details" or "admonition" in element.classes:
            element.classes.update(
                [_LOOKS_LIKE[each] for each in element.classes if each in _LOOKS_LIKE]
            )
        # The stylesheet draws a permalink's ¶, which would otherwise be in every title and menu.
        if "headerlink" in element.classes:
            element.set("data-sign", element.text or "")
            element.text = None
        elif "tabbed-set" in element.classes:
            _title_tabs(element)


def _title_tabs(tabs: HtmlElement) -> None:
    """Paper has no tabs, so each one's text gets its label as a title, which a screen hides."""
    labels = tabs.xpath("./*[contains(@class, 'tabbed-labels')]/label")
    blocks = tabs.xpath("./*[@class='tabbed-content']/*[@class='tabbed-block']")
    for label, block in zip(labels, blocks, strict=False):
        title = block.makeelement("p", {"class": "rw-tab-title", "data-is": "title"})
        title.text = label.text_content()
        block.insert(0, title)
        label.getparent().set("data-screen-only", "")
    for button in tabs.iterchildren("input"):
        button.set("data-screen-only", "")
