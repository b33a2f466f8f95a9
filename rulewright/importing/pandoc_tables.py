"""Writes Pandoc's tables, whose columns are drawn with spaces or as a grid, as ordinary ones."""

import re
from itertools import pairwise
from unicodedata import combining, east_asian_width

from rulewright.importing.lines import Line
from rulewright.importing.manuscript import Manuscript

_COLUMNS = re.compile(r" *+-{2,}+(?: ++-{2,}+)++ *+")
_BORDER = re.compile(r" *+-{5,}+ *+")
_GRID = re.compile(r" *+\+(?:[-=:]++\+)++ *+")
_CAPTION = re.compile(r" *+(?:Table)?: (.+)")

type _Row = tuple[Line, list[str]]


def with_pipe_tables(lines: list[Line], manuscript: Manuscript) -> list[Line]:
    # Columns are found by counting characters, so code must be as long as it was typed.
    typed = [line.saying(manuscript.held.with_code(line.text)) for line in lines]
    made: list[Line] = []
    index = 0
    while index < len(lines):
        is_at_start = index == 0 or lines[index - 1].is_blank
        found = (_grid_table(typed, index) or _spaced_table(typed, index)) if is_at_start else None
        if found is None:
            made.append(lines[index])
            index += 1
            continue
        head, rows, end = found
        if end + 1 < len(lines) and (caption := _CAPTION.fullmatch(lines[end + 1].text)):
            made += [lines[end + 1].saying(f"**{caption[1]}**"), lines[end].saying("")]
            end += 2
        count = max(len(cells) for _, cells in head + rows)
        top, *rest = head or [(lines[index], [""] * count)]
        for line, cells in [top, (top[0], ["---"] * count), *rest, *rows]:
            row = " | ".join(_as_cell(cell, manuscript) for cell in cells)
            made.append(line.saying(f"| {row} |"))
        index = end
    return made


def _as_cell(text: str, manuscript: Manuscript) -> str:
    text = re.sub(r"`[^`]++`", lambda code: manuscript.held.code(code[0]), text)
    return re.sub(r"(?<!\\)\|", r"\\|", text)


def _grid_table(lines: list[Line], start: int) -> tuple[list[_Row], list[_Row], int] | None:
    """The header's rows, the other rows, and the index of the line after the table."""
    if not _GRID.fullmatch(lines[start].text):
        return None
    end = start
    while end < len(lines) and lines[end].text.lstrip().startswith(("+", "|")):
        end += 1
    borders = [n for n in range(start, end) if re.search(r"\+[-=:]{2,}\+", lines[n].text)]
    edges = sorted({x for n in borders for x, sign in enumerate(_places(lines[n])) if sign == "+"})
    head: list[_Row] = []
    rows: list[_Row] = []
    for above, below in pairwise(borders):
        if inside := [_grid_cells(_places(line), edges) for line in lines[above + 1 : below]]:
            rows.append((lines[above + 1], [_joined(each) for each in zip(*inside, strict=True)]))
        # A cell that spans rows may have words where the border would be.
        across = _grid_cells(_places(lines[below]), edges)
        for column, words in enumerate(across if rows else ()):
            if words.strip("-=: "):
                rows[-1][1][column] += f" {words.strip()}"
        if "==" in lines[below].text and not head:
            head, rows = rows, []
    return (
        (head, rows, end) if len(borders) > 1 and borders[-1] == end - 1 and head + rows else None
    )


def _grid_cells(places: list[str], edges: list[int]) -> list[str]:
    """The text in each column. A cell that spans several is in the first of them."""
    drawn = [x for x in edges[:-1] if places[x : x + 1] in (["|"], ["+"])]
    last = len("".join(places).rstrip().removesuffix("|").removesuffix("+"))
    end = last + places.count("")
    texts = {left: "".join(places[left + 1 : right]) for left, right in pairwise([*drawn, end])}
    return [texts.get(x, "") for x in edges[:-1]]


def _spaced_table(lines: list[Line], start: int) -> tuple[list[_Row], list[_Row], int] | None:
    """As `_grid_table`. With a border above it, a row may have several lines."""
    has_border = bool(_BORDER.fullmatch(lines[start].text))
    rule = start
    while rule < len(lines) and not lines[rule].is_blank and (has_border or rule <= start + 1):
        if _COLUMNS.fullmatch(lines[rule].text):
            break
        rule += 1
    if rule == len(lines) or not _COLUMNS.fullmatch(lines[rule].text):
        return None
    if not has_border and rule > start + 1:
        return None
    starts = [found.start() for found in re.finditer("-+", lines[rule].text)]
    groups: list[list[Line]] = [[]]
    end = rule + 1
    is_closed = has_border or rule == start
    while end < len(lines) and not re.fullmatch(r"[ -]*--[ -]*", lines[end].text):
        if lines[end].is_blank and not is_closed:
            break
        if lines[end].is_blank:
            groups.append([])
        else:
            groups[-1].append(lines[end])
        end += 1
    if is_closed and end == len(lines):
        return None
    if len(groups) == 1 and not has_border:
        groups = [[line] for line in groups[0]]
    end += end < len(lines) and not lines[end].is_blank
    head = [_row(lines[start + has_border : rule], starts)] if rule > start + has_border else []
    rows = [_row(group, starts) for group in groups if group]
    return (head, rows, end) if rows else None


def _row(lines: list[Line], starts: list[int]) -> _Row:
    bounds = list(pairwise([0, *starts[1:], None]))
    cells = [["".join(each[a:b]) for a, b in bounds] for each in map(_places, lines)]
    return lines[0], [_joined(texts) for texts in zip(*cells, strict=True)]


def _places(line: Line) -> list[str]:
    """What is at each place along a line, in which a Chinese or Japanese character takes two."""
    places: list[str] = []
    for character in line.text:
        if combining(character) and places:
            places[-1] += character
        else:
            places += [character, ""] if east_asian_width(character) in "WF" else [character]
    return places


def _joined(texts: tuple[str, ...]) -> str:
    """A cell's lines as one, with a break for each new paragraph or item of a list."""
    text = "\n".join(each.strip() for each in texts).strip()
    return re.sub(r"\\\n|\n\n+|\n(?=- )", "<br>", text).replace("\n", " ")
