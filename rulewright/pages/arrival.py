"""Holds each step of a build to one promise: a page's words all come out, or the author is told.

A step compares what went in with what came out, and knows nothing of how a word might be lost. So
it also catches the ways that nobody has thought of.
"""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from lxml.etree import strip_tags
from lxml.html import HtmlElement

from rulewright.lost_words import lost_words, quoted, words_in
from rulewright.pages.markdown import numbered, parse_page
from rulewright.pages.page import Page
from rulewright.pages.prose import WIKI_LINK
from rulewright.pages.written_words import written_words
from rulewright.problems import Place, Problem
from rulewright.reading.comments import Comments

# After so many lines of one page, the cause is surely one and the same.
MAX_LINES_NAMED = 5

# Markdown makes these from signs, so the text on either side of one runs together.
_EMPHASIS = ("em", "strong", "del", "mark")
_NOT_CONVERTED = (
    "The reader would not see {words} as written here. If a sign such as <, | or * is meant as "
    "itself, put a backslash before it."
)


class Loss(NamedTuple):
    """The words that a step lost, and the text that it gave without them."""

    words: Counter[str]
    shown: str

    def warnings(
        self, sources: Iterable[tuple[Place, str]], message: str = _NOT_CONVERTED
    ) -> list[Problem]:
        """One for each line of `sources` that lost words, up to a few.

        `sources` are the author's texts, each with where it starts.
        """
        places = islice(_places_of(self.words, self.shown, list(sources)), MAX_LINES_NAMED)
        return [
            Problem(place, message.format(words=quoted(words)), warning=True)
            for place, words in places
        ]


def lost_in_conversion(markdown: str, converted: str, extensions: Iterable[str]) -> Loss | None:
    """What the HTML `converted` lacks of `markdown`, which was read with those `extensions`.

    Raises RulesError if the HTML is no page that can be read.
    """
    written, shown = written_words(markdown, extensions), _shown_text(parse_page(converted))
    lost = lost_words(written, shown)
    # Code shows an entity such as &amp; as it is typed.
    lost = lost and lost & lost_words(written, html.unescape(shown))
    return Loss(lost, shown) if lost else None


def words_to_keep(body: HtmlElement) -> str:
    """The text that `body` must still have once its links are made."""

    def words_of(link: re.Match[str]) -> str:
        is_embed = link.string.endswith("!", 0, link.start())
        return " " if is_embed else f" {link['words'] or ''} "

    return WIKI_LINK.sub(words_of, body.text_content())


def lost_on_the_way(page: Page, sent: str, arrived: str, destination: str) -> list[Problem]:
    """A warning for each line of `page` with words that were `sent` and have not `arrived`.

    Spaces don't count, as the two texts may be cut into elements in different ways.
    """
    if sent in arrived or not (lost := lost_words(sent, arrived)):
        return []
    before, after = "".join(words_in(sent)), "".join(words_in(arrived))
    lost = Counter({word: n for word, n in lost.items() if after.count(word) < before.count(word)})
    message = f"{destination} would leave out {{words}}. Write this part in another way."
    source = Place(page.file, page.line), page.text
    return Loss(lost, arrived).warnings([source], message) if lost else []


def _shown_text(body: HtmlElement) -> str:
    """The words that a reader is given, as text or as a list's numbers. It changes `body`."""
    strip_tags(body, *_EMPHASIS)
    for code in list(body.iter("code")):
        strip_tags(code, "span")  # Colouring can cut a number in two.
    texts = [str(text) for text in body.itertext()]
    for element in body.iter("ol", "img"):
        texts.append(element.get("alt", ""))
        texts += (str(number) for number, _ in numbered(element, element.iterchildren("li")))
    return " ".join(texts)


def _places_of(
    lost: Counter[str], shown: str, sources: list[tuple[Place, str]]
) -> Iterator[tuple[Place, list[str]]]:
    """The lines that the `lost` words came from, with the words of each.

    A word may be written on many lines and be lost from one. That is taken to be the line with the
    most lost words that are never shown beside the word before or after them.
    """
    lines = [
        (Place(start.file, start.line + offset), line)
        for start, text in sources
        for offset, line in enumerate(written_words(Comments(text).blanked()).split("\n"))
    ]
    words = [(word, index) for index, (_, line) in enumerate(lines) for word in words_in(line)]
    pairs, left = set(pairwise(words_in(shown))), lost.copy()
    evidence = Counter({index: 0 for word, index in words if word in lost})
    for first, second in pairwise(words):
        if (first[0], second[0]) not in pairs:
            evidence.update(index for word, index in (first, second) if word in lost)
    for index, _ in evidence.most_common():
        place, line = lines[index]
        if typed := _take(line, left):
            yield place, typed
    if +left:  # A template printed them, so they are on no line.
        yield sources[0][0], list(+left)


def _take(line: str, left: Counter[str]) -> list[str]:
    """What `line` has of the words that are `left`, as it was typed. They are counted off."""
    typed = []
    for piece in line.split():
        if taken := Counter(words_in(piece)) & left:
            left.subtract(taken)
            typed.append(piece.strip("|.,;:"))
    return typed
