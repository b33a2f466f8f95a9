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

_WITH_AN_ANCHOR = XPath("descendant::*[@id] | descendant::a[@name]")
# An author's own HTML may have this attribute too, but not with a name for its value.
EMBEDS = XPath("descendant::a[@href][starts-with(@data-embed, 'rule:')]")
FOOTNOTE_LISTS = XPath("./div[@data-is='footnotes']/ol")
FOOTNOTE_MARKS = XPath("descendant::a[@data-is='footnote-mark']")


class Excerpt(NamedTuple):
    """A copy of a page, a section or a block."""

    element: HtmlElement
    # The footnotes that it mentions, by the address that their marks have.
    notes: Mapping[str, HtmlElement]
    size: int


class Excerpts:
    """Makes the excerpts of the page at `path`."""

    def __init__(self, body: HtmlElement, path: str):
        self._body = body
        self._anchored = {
            each.get("id") or each.get("name"): each for each in reversed(_WITH_AN_ANCHOR(body))
        }
        self._notes = {
            f"{SITE}{path}#{note.get('id')}": note for ol in FOOTNOTE_LISTS(body) for note in ol
        }

    def has(self, anchor: str) -> bool:
        """An anchor that was on a dead link has gone with it."""
        return not anchor or anchor in self._anchored

    def at(self, anchor: str) -> Excerpt:
        """The part that an anchor names, or with no anchor, all that the page's author wrote."""
        element = new_element("div", {"class": "rw-embed", "data-is": "embed"})
        blocks = _blocks_at(self._anchored[anchor]) if anchor else list(self._body)
        element.extend(map(copy.deepcopy, blocks))
        for block in list(element):
            # A title with no id was made from the file's name.
            is_made = block.tag == "h1" and "id" not in block.attrib
            if is_made or block.get("data-is") == "footnotes":
                block.drop_tree()
        if anchor and len(blocks) == len(element) == 1:
            element[0].tail = None
            if blocks[0].tag == "li":
                _put_in_a_list(element, blocks[0])
        marked = (mark.get("href", "") for mark in FOOTNOTE_MARKS(element))
        notes = {address: self._notes[address] for address in marked if address in self._notes}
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
