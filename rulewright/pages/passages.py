"""Finds the line on which a link, a picture or some words of a page were written.

Markdown's parser keeps no lines, and a search of the source would also find look-alikes in code.
So the source is converted once more, with a line's number planted after each sign that could open
a link. The numbers that come out in an address, or in prose, are those of the real ones. This is
done only for a page with a problem.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from urllib.parse import unquote

from lxml.html import HtmlElement

from rules_core import RulesError
from rulewright.markers import LINE_END, LINE_START
from rulewright.pages.markdown import fill, parse_html
from rulewright.pages.prose import HOLDS_NO_LINKS, WIKI_LINK_START, folded
from rulewright.problems import Place
from rulewright.reading.comments import TEMPLATE_COMMENT, Comments

# The attribute that holds each kind of element's address.
ADDRESSES = {"a": "href", "img": "src", "audio": "src", "video": "src", "source": "src"}

_OPENER = re.compile(
    r"""
    \][(:] [ \t]*+ \n?+ [ \t]*+ <?+ (?![\s`])  # A Markdown link, or the definition of one.
    | \b(?:href|src) \s*+ = \s*+ ["']?+        # An HTML link or picture.
    | \[\[ (?!\[)                              # A link by id.
    | \d \s? \( (?=\s?\d*d)                    # The dice after an average.
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LINK_BY_NAME = re.compile(rf"{WIKI_LINK_START}(?:\||\]\])")
_LINE_NUMBER = re.compile(f"{LINE_START}([0-9]{{1,9}}){LINE_END}")
STAT_BLOCK = re.compile(r"(```|~~~) *statblock *\n(?P<text>.*?)(?:\1|\Z)", re.DOTALL)
_AVERAGE = re.compile(r"\d[\d,]*+\s?\([^)]*+\)")


class Passage:
    """Markdown that an author wrote, from `start` on. It is not parsed until it is searched.

    `to_html` converts Markdown as the pages are converted. Macros are not run, so an address that
    a template puts together is not found. If `text` is a value that was read from YAML, its lines
    are not the file's: with `has_lines=False`, everything in it is placed at `start`.
    """

    def __init__(
        self, start: Place, text: str, to_html: Callable[[str], str], *, has_lines: bool = True
    ):
        self._start = start
        self._written = text
        self._to_html = to_html
        self._has_lines = has_lines

    def places_of_link(self, address: str) -> list[Place]:
        """The places of the links and pictures with this address, which for `[[id]]` is "rule:id".

        A reference-style link's address is written in its definition, so that is its place.
        """
        return self._links.get(_comparable(address), [])

    def places_of_picture(self, name: str) -> list[Place]:
        """The places of the pictures whose file has this name, in whatever folder."""
        addresses = self._placed(each.get("src", "") for each in self._body.iter("img"))
        return [
            place
            for address, place in addresses
            if re.split("[/:]", _comparable(address))[-1] == _comparable(name)
        ]

    def places_of_average(self, written: str) -> list[Place]:
        """The places where the prose has this average, such as "7 (2d6)"."""
        averages = (each for text in _prose_of(self._body) for each in _AVERAGE.findall(text))
        return [place for average, place in self._placed(averages) if average == written]

    def places_of_element(self, name: str) -> list[Place]:
        """The places of the HTML tags that open an element of this name, such as "video"."""
        body = self._parsed(re.compile(rf"<{name}\b", re.IGNORECASE), ' data-line="{}"')
        numbers = (each.get("data-line", "") for each in body.iter(name))
        return [place for _, place in self._placed(numbers)]

    def places_of_stat_block(self, written: str) -> list[Place]:
        """The places of the fences that open a stat block whose text is `written`."""
        return self._stat_blocks.get(_bare(written), [])

    def places_of_character(self, character: str) -> list[Place]:
        """The places of a character, even in code, which is printed too."""
        lines = enumerate(self._text.split("\n"))
        return [self._place_below(offset) for offset, line in lines if character in line]

    @cached_property
    def _text(self) -> str:
        """The text without its comments, and with every line where it was."""
        text = Comments(self._written).blanked()
        return TEMPLATE_COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)

    @cached_property
    def _body(self) -> HtmlElement:
        body = self._parsed(_OPENER, "{}")
        for block in body.findall(".//pre[@data-is='statblock']"):
            # These are lines of data, whose indents don't mean code.
            text = "\n".join(line.lstrip() for line in (block.text or "").split("\n"))
            block.text = None
            with suppress(RulesError):
                fill(block, self._to_html(text))
        return body

    @cached_property
    def _stat_blocks(self) -> dict[str, list[Place]]:
        blocks: dict[str, list[Place]] = {}
        done = offset = 0
        for found in STAT_BLOCK.finditer(self._text):
            offset += self._text.count("\n", done, found.start())
            done = found.start()
            blocks.setdefault(_bare(found["text"]), []).append(self._place_below(offset))
        return blocks

    @cached_property
    def _links(self) -> dict[str, list[Place]]:
        addresses = (each.get(ADDRESSES[str(each.tag)], "") for each in self._body.iter(*ADDRESSES))
        ids = (
            found["name"]
            for text in _prose_of(self._body)
            for found in _LINK_BY_NAME.finditer(text)
        )
        by_id = [(f"rule:{id.strip()}", place) for id, place in self._placed(ids)]
        links: dict[str, list[Place]] = {}
        for address, place in [*self._placed(addresses), *by_id]:
            links.setdefault(_comparable(address), []).append(place)
        return links

    def _parsed(self, opener: re.Pattern[str], planted: str) -> HtmlElement:
        """The text as elements, with `planted` after each `opener` and a line's number in that."""
        text, pieces, done, offset = self._text, [], 0, 0
        for found in opener.finditer(text):
            offset += text.count("\n", done, found.end())
            pieces += [text[done : found.end()], planted.format(f"{LINE_START}{offset}{LINE_END}")]
            done = found.end()
        try:
            return parse_html(self._to_html("".join([*pieces, text[done:]])) if pieces else "")
        except RulesError:  # The page's own conversion reports this, if it matters there.
            return parse_html("")

    def _placed(self, texts: Iterable[str]) -> Iterator[tuple[str, Place]]:
        """Each text that has a line's number in it: as it was written, and that line."""
        for text in texts:
            if number := _LINE_NUMBER.search(text):
                yield _LINE_NUMBER.sub("", text), self._place_below(int(number[1]))

    def _place_below(self, offset: int) -> Place:
        file, line = self._start
        return Place(file, line + offset if self._has_lines else line)


def _comparable(address: str) -> str:
    """An address without what conversion does to it: a "game:" prefix, escapes, and quotes."""
    return folded(unquote(address.removeprefix("game:")))


def _bare(text: str) -> str:
    """A fence's text without the indents and quote marks that depend on where the fence stands."""
    return re.sub(r"[\s>]", "", text)


def _prose_of(body: HtmlElement) -> Iterator[str]:
    """Each run of text that is outside code, links and the like."""
    waiting = [body]
    while waiting:
        element = waiting.pop()
        yield element.tail or ""
        if isinstance(element.tag, str) and element.tag not in HOLDS_NO_LINKS:
            yield element.text or ""
            waiting += element
