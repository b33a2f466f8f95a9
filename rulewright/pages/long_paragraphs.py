"""A Python-Markdown extension that reads a very long paragraph a piece at a time.

The parser copies a paragraph's text for each link or emphasis that it finds there, so its time
would grow with the square of the length.
"""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.postprocessors import Postprocessor
from markdown.treeprocessors import Treeprocessor
from markdown.util import AtomicString

# About a page of print. A piece is at least this long, and at most twice as long.
PIECE_LENGTH = 3000

_PIECE = "rules-piece"
_PIECE_TAG = re.compile(f"</?{_PIECE}>")
_LINE_START = re.compile(r"(?<=\n)")
_WORD_START = re.compile(r"(?<= )(?=\w)")
_PAIRED = ("**", "*", "_", "`", "~~", "==")


class LongParagraphs(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        md.treeprocessors.register(_Cut(md), "long_paragraphs", 21)  # Before emphasis, at 20.
        md.postprocessors.register(_Join(md), "long_paragraphs", 5)


class _Cut(Treeprocessor):
    def run(self, root: Element) -> None:
        for element in list(root.iter()):
            text = element.text
            if text and len(text) > 2 * PIECE_LENGTH and not isinstance(text, AtomicString):
                element.text = None
                element[:0] = map(_element_of, _pieces(text))


def _element_of(text: str) -> Element:
    piece = Element(_PIECE)
    piece.text = text
    return piece


def _pieces(text: str) -> Iterator[str]:
    start = 0
    while len(text) - start > 2 * PIECE_LENGTH:
        window = text[start : start + 2 * PIECE_LENGTH]
        piece = window[: _best_cut(window)]
        yield piece
        start += len(piece)
    yield text[start:]


def _best_cut(window: str) -> int:
    """The start of a line, or else of a word, before which no emphasis or link is left open."""
    cuts = [
        found.start()
        for pattern in (_LINE_START, _WORD_START)
        for found in pattern.finditer(window, PIECE_LENGTH)
    ]
    closed = (cut for cut in cuts[:100] if _is_closed(window[:cut]))
    return next(closed, cuts[0] if cuts else len(window))


def _is_closed(text: str) -> bool:
    return not any(text.count(sign) % 2 for sign in _PAIRED) and text.count("[") == text.count("]")


class _Join(Postprocessor):
    def run(self, text: str) -> str:
        return _PIECE_TAG.sub("", text)
