"""A page's body as the site shows it."""

import copy
from typing import NamedTuple

from lxml.etree import XPath
from lxml.html import HtmlElement

from macros import render
from rules_core.direction import MARK_OF_THE_LEFT, html_with_figures_in_order
from rules_core.html import tag
from rulewright.digest import digest
from rulewright.foreign_text import runs_from_the_left
from rulewright.markers import HEADING
from rulewright.memory import Memory
from rulewright.pages import Page, Volume
from rulewright.pages.markdown import inner_html, parse_html
from rulewright.pages.page import SITE
from rulewright.site.addresses import PageAddresses

_WITHIN_THE_SITE = XPath(
    f"descendant::*[starts-with(@href, '{SITE}') or starts-with(@src, '{SITE}')]"
)
_PLAIN_TABLES = XPath("descendant::table[not(@class)]")
_EMPTY_HEADS = XPath("descendant::thead[not(normalize-space() or .//img)]")
_DICE = XPath("descendant::button[@data-is='dice']")
_PARAGRAPHS = XPath(
    "descendant::*[self::p[not(@role)] or (self::li or self::td) and not(.//p or .//li)]"
)
# The headings that a reader can pin, by the role of their page.
_PINNED = {"prose": XPath("./h2[@id]"), "entry": XPath("./*[@data-card]/h1")}


class PageBody(NamedTuple):
    html: str
    digest: str


class PageBodies:
    """Makes what goes inside the frame of each of a volume's pages."""

    def __init__(self, volume: Volume, addresses: PageAddresses, memory: Memory):
        self._volume = volume
        self._addresses = addresses
        self._memory = memory
        self._pin_html = render("pin", phrase=volume.phrase, title=HEADING) if volume.source else ""
        self._pin = parse_html(self._pin_html)

    def of(self, page: Page, shown_at: str) -> PageBody:
        """The content of `page`, with its links made relative to the path `shown_at`."""
        root, parent = self._addresses.way_up(shown_at), self._volume.parent(page)
        # A phone hides the menu, so a page links to the list or chapter that it is in.
        within = (
            (parent.title, parent.path) if parent and parent.path != self._volume.path else None
        )

        direction = self._volume.direction

        def make() -> PageBody:
            html = self._body_html(page, root)
            if within:
                link = tag("a", within[0], href=root + self._addresses.link(within[1]))
                html = tag("p.rw-within", link) + html
            if direction == "rtl":
                html = html_with_figures_in_order(html)
            return PageBody(html, digest(html.encode()))

        inputs = (page.body, page.role, within, self._pin_html, self._addresses, direction)
        return self._memory.recall(("content", shown_at), inputs, make)

    def _body_html(self, page: Page, root: str) -> str:
        body = copy.deepcopy(page.body)
        for element in _WITHIN_THE_SITE(body):
            attribute = "href" if "href" in element.attrib else "src"
            target = element.attrib[attribute].removeprefix(SITE)
            element.set(attribute, root + self._addresses.link(target))
        for table in _PLAIN_TABLES(body):
            # Material's stylesheet and script leave a table alone if it has a class.
            table.set("class", "rw-table")
            _wrap(table, "div", {"class": "rw-scroll", "tabindex": "0"})
        # Markdown can't write a table without headings, so authors leave them empty.
        for head in _EMPTY_HEADS(body):
            head.drop_tree()
        for dice in _DICE(body):
            _keep_with_brackets(dice)
        if self._pin_html and page.role in _PINNED:
            for heading in _PINNED[page.role](body):
                _wrap(heading, "div", {"class": "rw-heading"}).append(self._pin_for(heading))
        if self._volume.direction == "rtl":
            for paragraph in _PARAGRAPHS(body):
                _keep_from_the_left(paragraph)
        return inner_html(body)

    def _pin_for(self, heading: HtmlElement) -> HtmlElement:
        pin = copy.deepcopy(self._pin[0])
        pin.set("aria-label", pin.attrib["aria-label"].replace(HEADING, heading.text_content()))
        return pin


def _keep_with_brackets(button: HtmlElement) -> None:
    """A browser would break the line between a bracket and a button, as in "sword (d8)"."""
    before = button.getprevious()
    holder, side = (button.getparent(), "text") if before is None else (before, "tail")
    if (text := getattr(holder, side) or "").endswith("("):
        setattr(holder, side, text[:-1])
        span = _wrap(button, "span", {"class": "rw-unbroken"})
        span.text = "("
        if span.tail and span.tail[0] in "),":
            button.tail, span.tail = span.tail[0], span.tail[1:]


def _keep_from_the_left(paragraph: HtmlElement) -> None:
    """Only its own text is marked, as a mark beside a child could be laid out as another child."""
    if runs_from_the_left(paragraph.text_content()):
        holder, side = (paragraph[-1], "tail") if len(paragraph) else (paragraph, "text")
        if (paragraph.text or "").strip():
            paragraph.text = f"{MARK_OF_THE_LEFT}{paragraph.text}"
        if (end := getattr(holder, side) or "").strip():
            setattr(holder, side, end.rstrip() + MARK_OF_THE_LEFT)


def _wrap(element: HtmlElement, name: str, attributes: dict[str, str]) -> HtmlElement:
    """Put a new element around `element`, and give it."""
    wrapper = element.makeelement(name, attributes)
    wrapper.tail, element.tail = element.tail, None
    element.addprevious(wrapper)
    wrapper.append(element)
    return wrapper
