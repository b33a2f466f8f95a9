"""Puts excerpts into a page, so that they fit its ids, its headings and its footnotes."""

import copy
from collections.abc import Mapping
from itertools import count
from typing import NamedTuple

from lxml.etree import XPath
from lxml.html import HtmlElement

from rulewright.pages.anchors import HEADINGS
from rulewright.pages.excerpts import EMBEDS, FOOTNOTE_LISTS, FOOTNOTE_MARKS, Excerpt
from rulewright.pages.markdown import new_element, parent_of
from rulewright.pages.page import SITE

_NAMES = XPath(".//@id | .//a/@name | .//input[@type='radio']/@name")
_REFERENCES = XPath(".//@for | .//@list | .//@aria-labelledby | .//@aria-describedby")


class EmbedPlan(NamedTuple):
    """An excerpt, and what goes in the place of each embed in it. One with None stays a link."""

    excerpt: Excerpt
    inner: list[EmbedPlan | None]
    size: int
    depth: int


def with_embeds(body: HtmlElement, plans: list[EmbedPlan | None], path: str) -> HtmlElement:
    """A copy of the `body` of the page at `path`, with a plan carried out for each embed in it."""
    filled = copy.deepcopy(body)
    _Filler(filled, path).fill(filled, plans, 1)
    return filled


class _Filler:
    """Keeps count of the ids and the footnotes that one page has so far."""

    def __init__(self, body: HtmlElement, path: str):
        self._body = body
        self._path = path
        self._taken = set(_NAMES(body))
        self._numbers = count(1)
        self._notes = next(iter(FOOTNOTE_LISTS(body)), None)
        self._note_numbers = count(1 if self._notes is None else len(self._notes) + 1)

    def fill(self, holder: HtmlElement, plans: list[EmbedPlan | None], level: int) -> None:
        """Replace the embeds in `holder`, which is under a heading of this `level`."""
        links, embeds = set(EMBEDS(holder)), []
        for element in holder.iter("a", *HEADINGS):
            if element.tag != "a":
                level = HEADINGS.index(str(element.tag)) + 1
            elif element in links:
                del element.attrib["data-embed"]
                embeds.append((element, level))
        copies = [
            (link, self._copy(plan, level))
            for (link, level), plan in zip(embeds, plans, strict=True)
            if plan
        ]
        # From the end, so that splitting a paragraph moves each of its parts only once.
        for link, excerpt in reversed(copies):
            _replace(link, excerpt)

    def _copy(self, plan: EmbedPlan, level: int) -> HtmlElement:
        excerpt = copy.deepcopy(plan.excerpt.element)
        headings = [(each, HEADINGS.index(str(each.tag))) for each in excerpt.iter(*HEADINGS)]
        highest = min((rank for _, rank in headings), default=0)
        for heading, rank in headings:
            heading.tag = HEADINGS[min(level + rank - highest, len(HEADINGS) - 1)]
        self._rename(excerpt)
        self._bring_notes(excerpt, plan.excerpt.notes)
        self.fill(excerpt, plan.inner, level)
        return excerpt

    def _rename(self, excerpt: HtmlElement) -> None:
        """Give new names to those that the page has already, such as a heading's id."""
        names = _NAMES(excerpt)
        renamed = {name: self._free_name(name) for name in dict.fromkeys(map(str, names))}
        for value in [*names, *_REFERENCES(excerpt)]:
            value.getparent().set(value.attrname, renamed.get(value, value))

    def _free_name(self, wanted: str) -> str:
        name = wanted
        while name in self._taken:
            name = f"{wanted}-{next(self._numbers)}"
        self._taken.add(name)
        return name

    def _bring_notes(self, excerpt: HtmlElement, notes: Mapping[str, HtmlElement]) -> None:
        """Add the footnotes that `excerpt` mentions to those of the page."""
        brought: dict[str, tuple[str, str]] = {}
        for mark in FOOTNOTE_MARKS(excerpt):
            if (address := mark.get("href", "")) not in notes:
                continue
            if address not in brought:
                holder = new_element("ol", {})
                holder.append(note := copy.deepcopy(notes[address]))
                self._rename(holder)
                for link in note.xpath("descendant::a[@data-is='navigation']"):
                    link.set("href", f"{SITE}{self._path}#{parent_of(mark).get('id', '')}")
                self._list_of_notes().append(note)
                brought[address] = note.attrib["id"], str(next(self._note_numbers))
            id, mark.text = brought[address]
            mark.set("href", f"{SITE}{self._path}#{id}")

    def _list_of_notes(self) -> HtmlElement:
        if self._notes is None:
            self._notes = new_element("ol", {})
            footnotes = new_element("div", {"class": "footnote", "data-is": "footnotes"})
            footnotes.extend([new_element("hr", {}), self._notes])
            self._body.append(footnotes)
        return self._notes


def _replace(link: HtmlElement, excerpt: HtmlElement) -> None:
    """Put `excerpt` in the place of `link`. A paragraph can't hold blocks, so it is split."""
    parent = parent_of(link)
    if parent.tag != "p":
        excerpt.tail = link.tail
        parent.replace(link, excerpt)
        return
    rest = new_element("p", {})
    rest.text = link.tail
    rest.extend(list(link.itersiblings()))
    parent.remove(link)
    rest.tail, parent.tail = parent.tail, None
    parent.addnext(excerpt)
    excerpt.addnext(rest)
    for half in (parent, rest):
        is_empty = all(each.tag == "br" for each in half) and not half.text_content().strip()
        if is_empty and "id" not in half.attrib:
            half.drop_tree()
