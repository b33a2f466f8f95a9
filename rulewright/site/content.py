"""A page's body as the site shows it."""

import copy
from typing import NamedTuple

from lxml.etree import XPath
from lxml.html import Element, HtmlElement

from macros import render
from rules_core.html import tag
from rulewright.digest import digest
from rulewright.memory import Memory
from rulewright.pages import Page, Volume
from rulewright.pages.markdown import inner_html, parse_html
from rulewright.pages.page import SITE
from rulewright.site.addresses import PageAddresses

_WITHIN_THE_SITE = XPath(f".//*[starts-with(@href, '{SITE}') or starts-with(@src, '{SITE}')]")
_PLAIN_TABLES = XPath(".//table[not(@class)]")
_EMPTY_HEADS = XPath(".//thead[not(normalize-space() or .//img)]")
_DICE = XPath(".//button[@class='rw-dice']")
# The headings that a reader can pin, by the role of their page.
_PINNED = {"prose": XPath("./h2[@id]"), "entry": XPath("./*[@data-card]/h1")}


class PageContent(NamedTuple):
    html: str
    digest: str


def content_of(
    volume: Volume, page: Page, shown_at: str, addresses: PageAddresses, memory: Memory
) -> PageContent:
    """What goes inside the frame of `page`, with its links made relative to the path `shown_at`."""
    root, parent = addresses.way_up(shown_at), volume.parent(page)
    # A phone hides the menu, so a page links to the list or chapter that it is in.
    within = (parent.title, parent.path) if parent and parent.path != volume.path else None
    words = volume.source.game.rules.words if volume.source else None

    def make() -> PageContent:
        html = _body_html(volume, page, root, addresses)
        if within:
            way_back = tag("a", within[0], href=root + addresses.link(within[1]))
            html = tag("p.rw-within", way_back) + html
        return PageContent(html, digest(html.encode()))

    inputs = (page.body, page.role, within, words, addresses)
    return memory.recall(("content", shown_at), inputs, make)


def _body_html(volume: Volume, page: Page, root: str, addresses: PageAddresses) -> str:
    body = copy.deepcopy(page.body)
    for element in _WITHIN_THE_SITE(body):
        attribute = "href" if "href" in element.attrib else "src"
        element.set(attribute, root + addresses.link(element.attrib[attribute].removeprefix(SITE)))
    for table in _PLAIN_TABLES(body):
        # Material's stylesheet and script leave a table alone if it has a class.
        table.set("class", "rw-table")
        _wrap(table, Element("div", {"class": "rw-scroll", "tabindex": "0"}))
    # Markdown can't write a table without headings, so authors leave them empty.
    for head in _EMPTY_HEADS(body):
        head.drop_tree()
    for dice in _DICE(body):
        _keep_with_brackets(dice)
    if volume.source and page.role in _PINNED:
        for heading in _PINNED[page.role](body):
            pin = parse_html(render("pin", phrase=volume.phrase, title=heading.text_content()))[0]
            _wrap(heading, Element("div", {"class": "rw-heading"})).append(pin)
    return inner_html(body)


def _keep_with_brackets(button: HtmlElement) -> None:
    """A browser would break the line between a bracket and a button, as in "sword (d8)"."""
    before = button.getprevious()
    holder, side = (button.getparent(), "text") if before is None else (before, "tail")
    if (text := getattr(holder, side) or "").endswith("("):
        setattr(holder, side, text[:-1])
        span = _wrap(button, Element("span", {"class": "rw-unbroken"}))
        span.text = "("
        if span.tail and span.tail[0] in "),":
            button.tail, span.tail = span.tail[0], span.tail[1:]


def _wrap(element: HtmlElement, wrapper: HtmlElement) -> HtmlElement:
    wrapper.tail, element.tail = element.tail, None
    element.addprevious(wrapper)
    wrapper.append(element)
    return wrapper
