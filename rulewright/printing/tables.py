"""Fits a table to the page: in its column, across the columns, or else cut into parts."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache

from lxml.html import HtmlElement
lazy import regex

from rulewright.printing.nodes import (
    MAX_UNBROKEN_LINES,
    WIDE,
    LineWidth,
    Node,
    height_in_lines,
    is_wide,
    node,
    text_of,
    walk,
)

# Widths are in characters, and heights in lines.
_PADDING = 2
_PICTURE = 12
_MAX_SPAN = 100
_TALLEST_FLOAT = 42
# How wide these characters are, beside the average that a line's width is counted in.
_BREADTHS = {
    **dict.fromkeys(" .,:;'’!ijlI", 0.55),
    **dict.fromkeys("frt()/-", 0.72),
    **dict.fromkeys("mwMW%", 1.7),
}
# A cell that is a number, dice, or a yes or no. A column of only these is centred.
_FIGURE = re.compile(r"[\W\d_]*+(\w\d[\W\d_]*)?|yes|no")
# The scripts whose lines break between words that no space marks, and how narrow they may get.
_SPACELESS = r"[\p{lb=ID}\p{lb=SA}]"
_NARROWEST_WITHOUT_SPACES = 10


@dataclass
class _Cell:
    x: int
    y: int
    blocks: list[Node]
    across: int = 1
    down: int = 1
    heads: bool = False
    align: str = ""


def read_table(
    table: HtmlElement,
    caption: list[Node],
    read: Callable[[HtmlElement, bool], list[Node]],
    line_width: LineWidth,
) -> list[Node]:
    """The blocks for a table: one if it fits its column, or else a wide block or several parts.

    `read` gives a cell's blocks, and is told whether the cell repeats on every page.
    """
    rows = [row for row in table.xpath("./tr | ./*/tr") if len(row)]
    head = _header_rows(rows)
    cells = list(_cells(rows, head, read))
    if not any(cell.blocks for cell in cells if cell.y < head):
        # Markdown has no table without a header, so authors leave it empty.
        cells, head = [replace(cell, y=cell.y - head) for cell in cells if cell.y >= head], 0
    if not cells:
        return caption
    least, _ = _widths(cells)
    if sum(least) <= line_width.column:
        return [_table(cells, head, caption, line_width.column)]
    width = max(line_width.column, line_width.page)
    parts = [
        _table(part, head, [] if index else caption, width)
        for index, part in enumerate(_parts(cells, least, width))
    ]
    if width == line_width.column:
        return parts
    return [node("wide", parts, floats=sum(part["lines"] for part in parts) <= _TALLEST_FLOAT)]


def _header_rows(rows: list[HtmlElement]) -> int:
    """How many rows head the table: those of its <thead>, or else those with only <th>."""
    marked = next((y for y, row in enumerate(rows) if not row.xpath("parent::thead")), 0)
    return marked or next((y for y, row in enumerate(rows) if row.find("td") is not None), 0)


def _cells(
    rows: list[HtmlElement], head: int, read: Callable[[HtmlElement, bool], list[Node]]
) -> Iterator[_Cell]:
    """Each cell at its place in the grid, with spans cut short where they would overlap."""
    taken: set[tuple[int, int]] = set()
    for y, row in enumerate(rows):
        x = 0
        for element in row.iterchildren("*"):
            while (x, y) in taken:
                x += 1
            down = min(_span(element, "rowspan"), (head if y < head else len(rows)) - y)
            across = _span(element, "colspan")
            across = next((n for n in range(across) if (x + n, y) in taken), across)
            taken |= {(x + i, y + j) for i in range(across) for j in range(down)}
            written = element.get("align", "") + element.get("style", "")
            align = next((side for side in ("center", "right", "left") if side in written), "")
            yield _Cell(x, y, read(element, y < head), across, down, element.tag == "th", align)


def _span(cell: HtmlElement, name: str) -> int:
    typed = cell.get(name, "").strip()
    return min(max(int(typed[:9]), 1), _MAX_SPAN) if typed.isdecimal() else 1


def _widths(cells: list[_Cell]) -> tuple[list[float], list[float]]:
    """For each column, the least width at which it reads well, and that of its longest cell."""
    count = max(cell.x + cell.across for cell in cells)
    least, most = [2.0 + _PADDING] * count, [2.0 + _PADDING] * count
    for cell in cells:
        text = text_of(cell.blocks).strip()
        weight = 1.06 if cell.heads else 1
        whole = weight * _breadth(text)
        word = weight * max(map(_unbroken_breadth, re.split(r"[ \n\u200b/-]", text)))
        if any(each["t"] == "image" for each in walk(cell.blocks)):
            word = max(word, _PICTURE)
        for x in range(cell.x, cell.x + cell.across):
            least[x] = max(least[x], max(word, min(whole / 5, 20)) / cell.across + _PADDING)
            most[x] = max(most[x], least[x], whole / cell.across + _PADDING)
    return least, most


def _breadth(text: str) -> float:
    return sum(map(_breadth_of_character, text))


@cache
def _breadth_of_character(character: str) -> float:
    if unicodedata.category(character) in ("Mn", "Cf"):
        return 0
    if is_wide(character):
        return WIDE
    return _BREADTHS.get(character, 1.3 if character.isupper() else 1.1)


def _unbroken_breadth(word: str) -> float:
    can_break = not word.isascii() and regex.search(_SPACELESS, word)
    return min(_breadth(word), _NARROWEST_WITHOUT_SPACES) if can_break else _breadth(word)


def _parts(cells: list[_Cell], least: list[float], width: int) -> Iterator[list[_Cell]]:
    """As many columns at a time as fit. Each part repeats the first, if that leaves room."""
    repeated = [0] if least[0] <= width / 3 else []
    groups: list[list[int]] = [[0]]
    for x in range(1, len(least)):
        if sum(least[each] for each in groups[-1]) + least[x] > width:
            groups.append(repeated.copy())
        groups[-1].append(x)
    for index, group in enumerate(groups):
        part = []
        for cell in cells:
            if own := [x for x in range(cell.x, cell.x + cell.across) if x in group]:
                # A copy is plain text, as an anchor or a footnote can stand only once.
                is_copy = index > 0 and (cell.x == 0 or cell.x not in group)
                blocks = [node("p", [text_of(cell.blocks).strip()])] if is_copy else cell.blocks
                part.append(replace(cell, x=group.index(own[0]), across=len(own), blocks=blocks))
        if part:
            yield part


def _table(cells: list[_Cell], head: int, caption: list[Node], width: int) -> Node:
    """A table that is `width` characters wide, whose first `head` rows are its header."""
    widths = _share(*_widths(cells), width)
    wordy = {
        cell.x
        for cell in cells
        if cell.y >= head and not _FIGURE.fullmatch(text_of(cell.blocks).strip())
    }
    rows = [node("row") for _ in range(max(cell.y + cell.down for cell in cells))]
    heights = [1.0] * len(rows)
    covered = {(c.x + i, c.y + j) for c in cells for i in range(c.across) for j in range(c.down)}
    empty = [
        _Cell(x, y, [])
        for y in range(len(rows))
        for x in range(len(widths))
        if (x, y) not in covered
    ]
    for cell in sorted([*cells, *empty], key=lambda cell: cell.x):
        height = height_in_lines(
            cell.blocks, max(sum(widths[cell.x : cell.x + cell.across]) - _PADDING, 2)
        )
        heights[cell.y] = max(heights[cell.y], height)
        rows[cell.y]["c"].append(
            node(
                "cell",
                cell.blocks,
                across=cell.across,
                down=cell.down,
                heads=cell.heads,
                align=cell.align or ("left" if cell.x in wordy else "center"),
            )
        )
    spanned = {cell.y + j for cell in cells if cell.down > 1 for j in range(cell.down)}
    for y, row in enumerate(rows):
        # Typst keeps a row whole if any of its cells asks, so all must be short.
        row["keep"] = heights[y] <= MAX_UNBROKEN_LINES and y not in spanned
    total = sum(heights) + height_in_lines(caption, width)
    return node(
        "table",
        rows[head:],
        head=rows[:head],
        # A header that fills the page would leave no room for the rows under it.
        repeats=sum(heights[:head]) <= MAX_UNBROKEN_LINES,
        caption=caption,
        widths=widths,
        lines=min(total, 10**6),
        keep=total <= MAX_UNBROKEN_LINES,
    )


def _share(least: list[float], most: list[float], width: int) -> list[float]:
    """Each column's width, as a browser would choose it."""
    if sum(most) <= width:
        return [each + (width - sum(most)) / len(most) for each in most]
    spare = max(width - sum(least), 0) / max(sum(most) - sum(least), 1)
    shares = [low + (high - low) * spare for low, high in zip(least, most, strict=True)]
    return [each * width / sum(shares) for each in shares]
