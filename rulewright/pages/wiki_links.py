"""Makes a link of each `[[name]]` in a page's prose, and a picture of each `![[picture]]`.

Their addresses are `rule:name`. What a name stands for is settled when links are followed.
"""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from lxml.etree import XPath
from lxml.html import HtmlElement

from rulewright.pages.entries import Entries
from rulewright.pages.markdown import new_element
from rulewright.pages.page import Page
from rulewright.pages.prose import HOLDS_NO_LINKS, WIKI_LINK, WIKI_LINK_START, untypeset
from rulewright.pages.web_files import IMAGES

_WITH_BRACKETS = XPath("descendant::text()[contains(., '[[')]")
_LISTED_WITH_ID = XPath("descendant::ul[@data-screen-only]/li/a[contains(., '[[')]")
_PICTURES_WITH_A_BAR = XPath("descendant::img[contains(@alt, '|')]")
_LINK = re.compile(rf"(?P<embeds>!)?{WIKI_LINK.pattern}")
# A link whose words go on in other elements, as `[[name|*these* words]]` does.
_LEFT_OPEN = re.compile(rf"{WIKI_LINK_START}\|(?P<words>[^\[\]]*+)\Z")
_SIZE = re.compile(r"(?:^|\|) *+(?P<width>[0-9]{1,4})(?:x(?P<height>[0-9]{1,4}))? *+\Z")


class MarkedNames(NamedTuple):
    """What the marking of one page found."""

    # The entry's name that each `[[id]]` shows: "" if it is a name already, None if no entry's.
    shown: dict[str, str | None]
    # The addresses of the links that became plain words, which must still lead somewhere.
    in_titles: list[str]


class WikiLinks:
    """Marks the pages of one volume, whose `entries` must all be known."""

    def __init__(self, entries: Entries):
        self._entries = entries
        self._found = MarkedNames({}, [])

    def still_hold(self, found: MarkedNames) -> bool:
        """Whether each of a page's links would show the same now."""
        return all(self._name_of(typed) == name for typed, name in found.shown.items())

    def mark(self, page: Page) -> MarkedNames:
        """Change the page's body, title and description.

        A link that is to be replaced by what it leads to has its address in `data-embed` too.
        """
        self._found = MarkedNames({}, [])
        for picture in _PICTURES_WITH_A_BAR(page.body):
            _describe(picture, picture.attrib["alt"])
        # From the end, so that a link which takes in what follows it moves only finished text.
        for text in reversed(_WITH_BRACKETS(page.body)):
            self._mark(text.getparent(), text.is_tail)
        # These are shown inside links, in menus and lists, where they can't hold another.
        page.title = self._as_words(page.title)
        page.description = self._as_words(page.description)
        for link in _LISTED_WITH_ID(page.body):
            link.text = self._as_words(link.text or "")
        return self._found

    def _mark(self, owner: HtmlElement, is_tail: bool) -> None:
        """Make the links in an element's text, or in its tail."""
        around = [*([] if is_tail else [owner]), *owner.iterancestors()]
        if not HOLDS_NO_LINKS.isdisjoint(each.tag for each in around):
            return
        text = (owner.tail if is_tail else owner.text) or ""
        spanning = []
        if opened := _LEFT_OPEN.search(text):
            following = owner.itersiblings() if is_tail else owner.iterchildren()
            if inside := _up_to_the_closer(following):
                link = self._link(opened["name"], "")
                link.text, text = opened["words"], text[: opened.start()]
                inside[-1].tail, _, link.tail = (inside[-1].tail or "").partition("]]")
                link.extend(inside)
                spanning = [link]
        before, links = self._split(text)
        if is_tail:
            owner.tail = before
            for link in reversed([*links, *spanning]):
                owner.addnext(link)
        else:
            owner.text, owner[0:0] = before, [*links, *spanning]

    def _as_words(self, text: str) -> str:
        """`text` with each link replaced by the words that it would show."""
        before, links = self._split(text)
        self._found.in_titles.extend(link.attrib["href"] for link in links if link.tag == "a")
        return before + "".join(f"{link.text or ''}{link.tail}" for link in links)

    def _split(self, text: str) -> tuple[str, list[HtmlElement]]:
        """The text before the first link, and the links with the rest as their tails."""
        texts, links, done = [], [], 0
        for found in _LINK.finditer(text):
            if not found["name"].strip("# "):
                continue
            name, words, start = found["name"], found["words"] or "", found.start()
            link = self._link(name, words)
            if found["embeds"]:
                if text[start - 1 : start].isalnum() and self._entries.find(_typed(name)):
                    start += 1  # In "Look out![[blind]]", the mark ends a sentence.
                elif posixpath.splitext(_typed(name).partition("#")[0])[1].lower() in IMAGES:
                    link = new_element("img", {"src": link.attrib["href"]})
                    _describe(link, words)
                    link.set("alt", link.get("alt") or posixpath.basename(name))
                else:
                    link.set("data-embed", link.attrib["href"])
            texts.append(text[done:start])
            links.append(link)
            done = found.end()
        before, *tails = [*texts, text[done:]]
        for link, tail in zip(links, tails, strict=True):
            link.tail = tail
        return before, links

    def _link(self, name: str, words: str) -> HtmlElement:
        typed = _typed(name)
        shown = self._found.shown[typed] = self._name_of(typed)
        link = new_element("a", {"href": f"rule:{typed}"})
        link.text = words or shown or (_readable(name) if shown is None else name)
        return link

    def _name_of(self, typed: str) -> str | None:
        entry = self._entries.find(typed)
        if entry is None:
            return None
        return entry.name if typed in (entry.id, entry.key) else ""


def _typed(name: str) -> str:
    return untypeset(name).strip()


def _readable(name: str) -> str:
    """`Combat#Cover` is shown as "Combat > Cover". A block's id means nothing to a reader."""
    if "# " in name or name.endswith("#"):  # As in "C# minor", the sign is part of a word.
        return name
    parts = [part for part in name.split("#") if part]
    return " > ".join(part for part in parts if not part.startswith("^")) or name.lstrip("#^")


def _up_to_the_closer(elements: Iterator[HtmlElement]) -> list[HtmlElement]:
    """The elements up to one that `]]` follows, or none if another link starts first."""
    inside = []
    for element in elements:
        inside.append(element)
        if next(element.iter("a", "br"), None) is not None:
            break
        if "]]" in (element.tail or ""):
            return inside
        if "[[" in (element.tail or ""):
            break
    return []


def _describe(picture: HtmlElement, words: str) -> None:
    """Give a picture its words, and any size in pixels that ends them, as `A map|300x200` has."""
    if size := _SIZE.search(words):
        picture.attrib.update({name: pixels for name, pixels in size.groupdict().items() if pixels})
        words = words[: size.start()]
    picture.set("alt", words.strip())
