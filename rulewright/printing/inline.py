"""Reads the text inside a paragraph, with its emphasis, links and pictures."""

import re
from collections.abc import Callable

from lxml.html import HtmlElement
lazy import regex

from rules_core import RulesError
from rulewright.pages.meanings import meaning_of
from rulewright.pages.page import SITE, Page
from rulewright.pages.passages import Passage
from rulewright.pages.volume import Volume
from rulewright.printing.images import Images
from rulewright.printing.nodes import Node, TextRun, node
from rulewright.printing.references import References
from rulewright.problems import Place, Problems

_STYLES = {
    **dict.fromkeys(("b", "strong"), "bold"),
    **dict.fromkeys(("i", "em", "cite", "dfn", "var"), "italic"),
    **dict.fromkeys(("s", "del", "strike"), "struck"),
    **dict.fromkeys(("u", "ins", "mark"), "underlined"),
    **dict.fromkeys(("code", "kbd", "samp", "tt"), "mono"),
    **{name: name for name in ("sub", "sup", "small")},
}
_UNSEEN = {"script", "style", "template", "noscript", "head", "source", "track"}
_MOVING = {"audio", "video", "iframe", "canvas", "object", "embed", "svg"}
# The classes of the pictures that pymdownx.emoji makes. Each has its character as its description.
_EMOJI = {"emojione", "gemoji", "twemoji"}
_SPACE = re.compile(r"[ \t\r\n\f]+")
_LONG_WORD = re.compile(r"\S{28,}")
# Japanese and Thai have no spaces either, but Typst knows where their lines may break.
_UNBROKEN = r"(?:(?=[\p{lb=AL}\p{lb=HL}\p{lb=NU}])\w){12}(?=[\p{L}\p{N}_])"
_WEB = re.compile(r"(?:https?|mailto):\S{1,2000}\Z")


def is_printed(element: HtmlElement) -> bool:
    return (
        isinstance(element.tag, str)
        and element.tag not in _UNSEEN
        and "data-screen-only" not in element.attrib
        and "hidden" not in element.attrib
        and meaning_of(element) not in ("navigation", "chart")
    )


def breakable(text: str) -> str:
    """Lets a word that could be wider than its column, such as an address, wrap."""
    return _LONG_WORD.sub(lambda word: regex.sub(_UNBROKEN, "\\g<0>\u200b", word[0]), text)


class InlineReader:
    """Gathers one paragraph at a time. Without `references`, links within the site are text."""

    def __init__(
        self,
        volume: Volume,
        page: Page,
        images: Images,
        references: References | None,
        problems: Problems,
        footnote: Callable[[str], Node | None],
    ):
        self._volume = volume
        self._page = page
        self._images = images
        self._references = references
        self._problems = problems
        self._footnote = footnote
        # Anchors wait for the next text, so that they land on the page where it does.
        self._anchors: TextRun = []
        self._after_space = True
        # PDF allows no link inside another, nor in a heading or header that is repeated.
        self.linking = True

    def mark(self, address: str) -> None:
        """Put an anchor for `address` before the next text, if anything leads to it."""
        if self._references:
            self._anchors += self._references.anchor(address)

    def mark_element(self, element: HtmlElement) -> None:
        if anchor := element.get("id") or (element.tag == "a" and element.get("name")):
            self.mark(f"{self._page.path}#{anchor}")

    def take_anchors(self) -> TextRun:
        """The anchors that are waiting, which the caller must now place."""
        anchors, self._anchors = self._anchors, []
        return anchors

    def finish(self, run: TextRun) -> TextRun:
        """A paragraph's content, without space at its end."""
        self._after_space = True
        if run and isinstance(run[-1], str):
            run[-1] = run[-1].rstrip(" ")
        merged: TextRun = []
        for each in filter(None, run):
            if isinstance(each, str) and merged and isinstance(merged[-1], str):
                merged[-1] += each
            else:
                merged.append(each)
        return merged

    def text(self, text: str | None) -> TextRun:
        """A piece of text, with its white space collapsed as a browser would."""
        text = _SPACE.sub(" ", text or "").replace("\ufeff", "")
        text = text.lstrip(" ") if self._after_space else text
        if not text:
            return []
        self._after_space = text.endswith(" ")
        return [*self.take_anchors(), breakable(text)]

    def inside(self, element: HtmlElement) -> TextRun:
        """The content of an element, without any style of its own."""
        run = self.text(element.text)
        for child in element:
            run += self.element(child) + self.text(child.tail)
        return run

    def unlinked(self, element: HtmlElement) -> TextRun:
        """As `inside`, with any links as plain text."""
        linking, self.linking = self.linking, False
        run = self.inside(element)
        self.linking = linking
        return run

    def element(self, element: HtmlElement) -> TextRun:
        """An element and its content, or nothing if it is not printed."""
        if not is_printed(element):
            return []
        self.mark_element(element)
        name, meaning = str(element.tag), meaning_of(element)
        if name == "br":
            self._after_space = True
            return [node("break")]
        if name == "img":
            return self._image(element)
        if name == "input" and element.get("type") == "checkbox":
            return self.text("☑" if "checked" in element.attrib else "☐")
        if name in _MOVING:
            self._warn(
                lambda passage: passage.places_of_element(name),
                f"A <{name}> can't be printed. Mark it `data-screen-only`.",
            )
        if meaning == "badge":
            return [node("badge", self.unlinked(element), kind=element.get("data-kind", ""))]
        if meaning == "die":
            return [node("die", self.inside(element), spent="data-spent" in element.attrib)]
        if name == "sup" and (link := element.find("a[@data-is='footnote-mark']")) is not None:
            note = self.linking and self._footnote(link.get("href", "").rpartition("#")[2])
            self._after_space = False
            return [note or node("sup", self.unlinked(element))]
        if name == "a" and self.linking:
            return self._link(element)
        return (
            [node(_STYLES[name], self.inside(element))] if name in _STYLES else self.inside(element)
        )

    def _link(self, element: HtmlElement) -> TextRun:
        href, text = element.get("href", ""), self.unlinked(element)
        if text and href.startswith(SITE) and self._references:
            return [self._references.link(self._page, element, text)]
        return [node("link", text, url=href)] if text and _WEB.match(href) else text

    def _image(self, element: HtmlElement) -> TextRun:
        address, alt = element.get("src", ""), element.get("alt", "").strip()
        if alt and not _EMOJI.isdisjoint(element.classes):
            return self.text(alt)
        try:
            name = self._images.add_linked(address)
        except RulesError as error:
            file_name = address.rpartition("/")[2]
            self._warn(lambda passage: passage.places_of_picture(file_name), error)
            return self.text(alt)
        self._after_space = False
        pixels = element.get("width", "").removesuffix("px")[:5]
        width = int(pixels) if pixels.isdecimal() else 0
        return [*self.take_anchors(), node("image", file=name, alt=alt, pixels=width)]

    def _warn(self, search: Callable[[Passage], list[Place]], cause: str | RulesError) -> None:
        for place in self._volume.places_in(self._page, search):
            self._problems.warn(place, cause)
