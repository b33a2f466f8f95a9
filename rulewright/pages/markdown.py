"""Between an author's file and a page's elements."""

import re
from collections.abc import Iterable, Iterator

import lxml.html
from lxml.etree import (
    Comment,
    ElementDefaultClassLookup,
    XPath,
    fromstring,
    strip_elements,
    strip_tags,
)
from lxml.html import HtmlComment, HtmlElement

from rules_core import RulesError
from rules_core.html import tag
from rulewright.pages.meanings import add_meanings
from rulewright.reading.files import UNPRINTABLE
from rulewright.reading.yaml_file import MAX_DEPTH

_WRAPPER = "rules-wrapper"
_PARSER = lxml.html.HTMLParser()
# The usual look-up calls Python for every element, to give forms classes that we don't use.
_PARSER.set_element_class_lookup(ElementDefaultClassLookup(HtmlElement, HtmlComment))
# Queries say `descendant::`, and have no `|`. With `.//` or a union, libxml2 has to sort what it
# finds, which takes quadratic time on a page of many elements.
_TOO_DEEP = XPath("/".join("*" * (MAX_DEPTH + 1)))
# A browser breaks the line here. libxml2 would drop the tag, and join the words around it.
_BACKWARD_BREAK = re.compile(r"</[bB][rR]\s*+>")
_ASKS_FOR_CONTENTS = XPath("descendant::p[text() = '[TOC]']")


def parse_html(html: str) -> HtmlElement:
    """The elements and text in `html`, as the children of a new element."""
    body = fromstring(f"<html><body><div>{html}</div></body></html>", _PARSER)[0]
    # A stray </div> ends the wrapper early, and what follows it must not be lost.
    # `drop_tag` would fail on a control code, which `parse_page` has a message for.
    body[0].tag = _WRAPPER
    strip_tags(body, _WRAPPER)
    body.tag = "div"
    return body


def new_element(name: str, attributes: dict[str, str]) -> HtmlElement:
    return _PARSER.makeelement(name, attributes)


def parent_of(element: HtmlElement) -> HtmlElement:
    """The parent of an element that is inside a page's body."""
    parent = element.getparent()
    assert parent is not None
    return parent


def parse_page(html: str) -> HtmlElement:
    """As `parse_html`, for what an author wrote."""
    body = parse_html(_BACKWARD_BREAK.sub("<br>", html))
    # Written comments have gone already, but a template or an extension can make more.
    strip_elements(body, Comment, with_tail=False)
    if _TOO_DEEP(body):
        raise RulesError(f"This page nests over {MAX_DEPTH} deep. Is an HTML tag left open?")
    if UNPRINTABLE.search(body.text_content()):
        raise RulesError("An &#…; code on this page stands for no printable character. Remove it.")
    for marker in _ASKS_FOR_CONTENTS(body):
        sections = body.xpath("./h2[@id]")
        links = (tag("li", tag("a", h.text_content(), href=f"#{h.get('id')}")) for h in sections)
        marker.clear(keep_tail=True)
        fill(marker, tag("ul", links, data_screen_only=True))
    add_meanings(body)
    return body


def inner_html(element: HtmlElement) -> str:
    """The HTML between an element's two tags."""
    whole = lxml.html.tostring(element, encoding="unicode", with_tail=False)
    return whole[whole.index(">") + 1 : whole.rindex("<")]


def fill(slot: HtmlElement, html: str) -> None:
    """Put `html` in the place of an empty element that was left for it."""
    if html:
        slot.extend(parse_html(html))
    slot.drop_tag()


def numbered(
    holder: HtmlElement, items: Iterable[HtmlElement]
) -> Iterator[tuple[int, HtmlElement]]:
    """The `items` of the list `holder`, each with the number that a browser gives it."""
    number = _whole_number(holder.get("start"), 1)
    for item in items:
        number = _whole_number(item.get("value"), number)
        yield number, item
        number += 1


def _whole_number(typed: str | None, otherwise: int) -> int:
    return int(typed[:9]) if typed and typed[:9].isdecimal() else otherwise
