"""Tells an author's HTML from words in angle brackets, such as `Gain <level> HP in an <area>`.

A browser would hide such words, and after `<style>` or `<title>` it would hide the whole page.
"""

import re
from collections import defaultdict
from dataclasses import dataclass

from lxml.html.defs import tags as _HTML_4

from macros.as_typed import CODE_SPAN

# What is between these tags is not HTML, so nothing there is a tag.
RAW_TEXT = frozenset({"script", "style", "textarea"})

_KNOWN = _HTML_4 | {"bdi", "dialog", "main", "picture", "svg", "template"}
# These are often left without an end tag, and they are not words.
_NEED_NO_END = {"br", "hr", "wbr", "p", "li", "dd", "dt", "td", "th", "tr", "tbody", "thead", "div"}
# Alone on its line, one of these is a wrapper whose end tag was forgotten.
_WRAPPERS = {"center", "details", "section", "blockquote", "table", "ul", "ol"}
_CODE_OR_TAG = re.compile(
    rf"""
    {CODE_SPAN} | \\.
    # A link's address may be in angle brackets, in the link or in its definition.
    | \]\( \s*+ <[^<>\n]*+> (?=[\s)]) | ^\ *+ \[ [^\[\]^]++ \]: \ *+\n?+\ *+ <[^<>\n]*+>
    | <[a-zA-Z][\w+.-]*+ (?:://|@) [^\s<>]*+ >       # So may an address that is its own link.
    | <!-- | <!\[CDATA\[ | <!DOCTYPE | <\?xml
    | < (?P<slash>/?) (?P<name>[a-zA-Z!?][^\s/<>]*+)
      (?P<rest>(?: =\s*+"[^"]*+" | =\s*+'[^']*+' | (?!\n\n)[^<>] )*+) (?P<end>>?)
    """,
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)


@dataclass
class Tag:
    """Something that starts as a tag does, and where it is in the text."""

    name: str
    start: int
    end: int
    # What stands between its name and its `>`.
    attributes: str
    is_end_tag: bool
    is_html: bool
    # For a start tag, where the end tag that closes it ends.
    closed_at: int | None = None


def find_tags(text: str) -> list[Tag]:
    """Each tag in Markdown, in order, but for those in code spans and in scripts."""
    tags: list[Tag] = []
    still_open: dict[str, list[Tag]] = defaultdict(list)
    at = 0 if "<" in text else len(text)
    while found := _CODE_OR_TAG.search(text, at):
        at = found.end()
        if not found["name"]:
            continue
        name, is_end_tag = found["name"].lower(), bool(found["slash"])
        is_html = bool(found["end"]) and _is_html_by_itself(name, found)
        tags.append(tag := Tag(name, *found.span(), found["rest"], is_end_tag, is_html))
        if not found["end"] or tag.attributes.endswith("/"):
            continue
        if not is_end_tag:
            still_open[name].append(tag)
            at = _end_of_raw_text(name, text, at) if name in RAW_TEXT else at
        elif still_open[name]:
            start_tag = still_open[name].pop()
            start_tag.closed_at = tag.end
            start_tag.is_html = tag.is_html = True
    return tags


def _end_of_raw_text(name: str, text: str, start: int) -> int:
    """Where the end tag of a script or the like begins, or `start` if it has none."""
    following = re.compile(rf"<(/?){name}\b", re.IGNORECASE).search(text, start)
    return following.start() if following and following[1] else start


def _is_html_by_itself(name: str, tag: re.Match[str]) -> bool:
    attributes = tag["rest"].strip()
    if attributes.endswith("/") or re.search("=[\"']", attributes):
        return True
    if name not in _KNOWN:
        return False
    if tag["slash"] or "=" in attributes:
        return True
    before, after = tag.string[tag.start() - 1 : tag.start()], tag.string[tag.end() : tag.end() + 1]
    is_alone = before in ("", "\n") and after in ("", "\n", "<")
    return (name in _NEED_NO_END and not attributes) or (name in _WRAPPERS and is_alone)
