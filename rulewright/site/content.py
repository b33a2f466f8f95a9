"""A page's body as the site shows it."""

import copy

from lxml.html import Element, HtmlElement

from macros import render
from rules_core.html import tag
from rulewright.pages import Page, Volume
from rulewright.pages.markdown import inner_html, parse_html
from rulewright.pages.page import SITE


def content_html(volume: Volume, page: Page, root: str) -> str:
    """`root` leads from the page's address to the site's root."""
    body = copy.deepcopy(page.body)
    for element in body.xpath(
        ".//*[starts-with(@href, $site) or starts-with(@src, $site)]", site=SITE
    ):
        attribute = "href" if "href" in element.attrib else "src"
        element.set(attribute, root + element.attrib[attribute].removeprefix(SITE))
    for table in body.xpath(".//table[not(@class)]"):
        # With a class, Material leaves it alone. Its own wrapper arrives late and moves the page.
        table.set("class", "rw-table")
        _wrap(table, Element("div", {"class": "rw-scroll", "tabindex": "0"}))
    # Markdown can't write a table without headings, so authors leave them empty.
    for head in body.xpath(".//thead[not(normalize-space() or .//img)]"):
        head.drop_tree()
    for dice in body.xpath(".//button[@class='rw-dice']"):
        _keep_with_brackets(dice)
    if volume.source and page.role in ("prose", "entry"):
        for heading in body.xpath("./h2[@id]" if page.role == "prose" else "./*[@data-card]/h1"):
            pin = parse_html(render("pin", phrase=volume.phrase, title=heading.text_content()))[0]
            _wrap(heading, Element("div", {"class": "rw-heading"})).append(pin)
    return _way_back(volume, page, root) + inner_html(body)


def _way_back(volume: Volume, page: Page, root: str) -> str:
    """A link to the list or chapter that a page is in, since a phone hides the menu."""
    parent = volume.parent(page)
    if parent is None or parent.path == volume.path:
        return ""
    return tag("p.rw-within", tag("a", parent.title, href=root + parent.path))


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
