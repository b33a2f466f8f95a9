"""The tree that Typst is given. Text is only ever a string in it, so it is never read as markup.

A node's kind is under "t" and its children under "c". templates/nodes.typ sets each kind.
"""

import math
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules_core.model import Json

type Node = Json
# What one paragraph holds.
type TextRun = list[Node | str]

# Typst drops the end of an unbreakable block that is taller than a page. No page holds fewer
# than 40 lines, so a block of this many fits even if the estimate is out by half.
MAX_UNBROKEN_LINES = 20
# How many ordinary characters have the room of a wide one.
WIDE = 2.3
TEXTS = ("p", "lines", "h", "title", "name", "label", "hint", "throws", "picture")


class LineWidth(NamedTuple):
    """How many characters fit on a line."""

    column: int
    # Across all of the page's columns, where a block is free to span them.
    page: int = 0

    def indented(self) -> LineWidth:
        """The width inside a box, a list or a cell, where nothing can span the page."""
        return LineWidth(max(self.column - 4, 16))


def node(kind: str, children: Sequence[Node | str] = (), /, **fields: object) -> Node:
    return {"t": kind, "c": list(children), **fields}


def walk(nodes: Sequence[Node | str]) -> Iterator[Node]:
    """Each node and then those inside it, in reading order."""
    for each in nodes:
        if not isinstance(each, str):
            yield each
            yield from walk(each["c"])


def text_of(nodes: Sequence[Node | str]) -> str:
    """The text in the line of reading, which leaves footnotes out."""
    parts = []
    for each in nodes:
        if isinstance(each, str):
            parts.append(each)
        elif each["t"] != "footnote":
            parts.append(text_of(each["c"]))
            if each["t"] in (*TEXTS, "break"):
                parts.append(" ")
    return "".join(parts)


def is_wide(character: str) -> bool:
    """Whether it fills a square, as a Chinese character or an emoji does."""
    return unicodedata.east_asian_width(character) in ("W", "F")


def length_of(text: str) -> float:
    """The room that a text takes, in ordinary characters."""
    return len(text) + (0 if text.isascii() else (WIDE - 1) * sum(map(is_wide, text)))


def every_text(nodes: Sequence[Node | str]) -> Iterator[str]:
    """Each text at any depth, footnotes included, without the breaks that let a long word wrap."""
    for each in nodes:
        if isinstance(each, str):
            yield each.replace("\u200b", "")
        else:
            # A table keeps its caption and its headings apart from its rows.
            yield from every_text([*each.get("caption", ()), *each.get("head", ()), *each["c"]])


def height_in_lines(nodes: Sequence[Node | str], width: float) -> float:
    """A generous estimate of the height, in lines of `width` characters."""
    total = 0.0
    for each in nodes:
        if isinstance(each, str):
            total += length_of(each) / width + each.count("\n")
        elif each["t"] == "table":
            total += each["lines"]
        elif each["t"] == "image":
            total += math.inf  # Its height is not known here, so it is never called short.
        elif each["t"] in TEXTS:
            # A paragraph takes whole lines, and some space after them.
            total += math.ceil(min(height_in_lines(each["c"], width), 10**6)) + 0.4
        else:
            narrower = max(width - 3, 4) if each["t"] in ("item", "box") else width
            total += height_in_lines(each["c"], narrower)
            if each["t"] in ("break", "box", "rule", "code"):
                total += 1
    return total


def is_short(nodes: Sequence[Node | str], line_width: LineWidth) -> bool:
    """Whether these blocks can safely be kept together in one column."""
    return height_in_lines(nodes, line_width.column) <= MAX_UNBROKEN_LINES and not any(
        isinstance(each, dict) and each["t"] == "wide" for each in nodes
    )
