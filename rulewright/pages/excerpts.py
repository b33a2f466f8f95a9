"""Copies a section or a block out of a finished page, for another page to embed."""

import copy
from collections.abc import Mapping
from itertools import takewhile
from typing import NamedTuple

from lxml.etree import XPath
from lxml.html import HtmlElement, tostring

from rulewright.pages.anchors import HEADINGS
from rulewright.pages.markdown import new_element, parent_of
from rulewright.pages.page import SITE

_ANCHORED = XPath(".//*[@id = $anchor] | .//a[@name = $anchor]")
FOOTNOTE_LISTS = XPath("./div[@data-is='footnotes']/ol")
FOOTNOTE_MARKS = XPath("descendant::a[@data-is='footnote-mark']")


class Excerpt(NamedTuple):
    """A copy of a page, a section or a block."""

    element: HtmlElement
    # The footnotes that it mentions, by the address that their marks have.
    notes: Mapping[str, HtmlElement]
    size: int


def excerpt_of(body: HtmlElement, path: str, anchor: str) -> Excerpt:
    """The part of a page that an anchor names, or with no anchor, all that its author wrote."""
    element = new_element("div", {"class": "rw-embed", "data-is": "embed"})
    blocks = _blocks_at(_ANCHORED(body, anchor=anchor)[0]) if anchor else list(body)
    # A title with no id was made from the file's name.
    is_written = (each.tag != "h1" or "id" in each.attrib for each in blocks)
    element.extend(map(copy.deepcopy, blocks))
    for block, keep in zip(list(element), list(is_written), strict=True):
        if not keep or block.get("data-is") == "footnotes":
            block.drop_tree()
    if anchor and len(blocks) == 1 and len(element):
        element[0].tail = None
        if blocks[0].tag == "li":
            _put_in_a_list(element, blocks[0])
    all_notes = {
        f"{SITE}{path}#{each.get('id')}": each for ol in FOOTNOTE_LISTS(body) for each in ol
    }
    marked = (mark.get("href", "") for mark in FOOTNOTE_MARKS(element))
    notes = {address: all_notes[address] for address in marked if address in all_notes}
    size = sum(len(tostring(each, encoding="unicode")) for each in [element, *notes.values()])
    return Excerpt(element, notes, size)


def _blocks_at(element: HtmlElement) -> list[HtmlElement]:
    """The block that has an anchor or, if that is a heading, its whole section."""
    if element.tag in ("a", "span") and parent_of(element).getparent() is not None:
        element = parent_of(element)
    if element.tag not in HEADINGS:
        return [element]
    enders = HEADINGS[: HEADINGS.index(element.tag) + 1]
    return [element, *takewhile(lambda each: each.tag not in enders, element.itersiblings())]


def _put_in_a_list(holder: HtmlElement, item: HtmlElement) -> None:
    """Put a list around the copy of `item` in `holder`, in which it keeps its number."""
    source = parent_of(item)
    wrapper = new_element(str(source.tag), {})
    if source.tag == "ol" and (start := source.get("start", "1")[:9]).isdecimal():
        wrapper.set("start", str(int(start) + source.index(item)))
    wrapper.extend(list(holder))
    holder.append(wrapper)
