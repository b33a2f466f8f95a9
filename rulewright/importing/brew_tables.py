"""Writes a brew's tables as ordinary ones, or as HTML where their cells span rows or columns."""

import re
from dataclasses import dataclass
from itertools import groupby

from rulewright.importing.lines import HEADING, Line, inline_html
from rulewright.importing.manuscript import Manuscript

# The row of dashes under a table's header, which may give widths, as in `|:--20%--|`.
_RULE = re.compile(r"(?=.*\|)(?=.*-)(?:[|:\s-]|(?<=-) ?\d{1,3}%)++")
_CELL = re.compile(r"((?:\\.?|[^|\\])*+)(\|++|$)")


@dataclass
class _Cell:
    text: str
    across: int = 1
    down: int = 1


def with_plain_tables(lines: list[Line], manuscript: Manuscript) -> list[Line]:
    made: list[Line] = []
    for is_rows, group in groupby(_with_comments_joined(lines), _is_row):
        rows = list(group)
        rule = next((at for at, row in enumerate(rows) if _RULE.fullmatch(row.text)), 0)
        if is_rows and rule:
            gap = rows[0].saying("")
            made += [gap, *_table(rows[:rule], rows[rule], rows[rule + 1 :], manuscript), gap]
        else:
            made += rows
    return made


def _is_row(line: Line) -> bool:
    return "|" in line.text and not HEADING.match(line.text) and not line.text.startswith(">")


def _with_comments_joined(lines: list[Line]) -> list[Line]:
    """A comment between two rows moves into the first, so that it does not part them."""
    joined: list[Line] = []
    for line in lines:
        if joined and _is_row(joined[-1]) and line.shows_nothing and not line.is_blank:
            row = joined[-1].text.rstrip()
            end = len(row.rstrip("|^"))
            if not _RULE.fullmatch(row):
                joined[-1] = joined[-1].saying(row[:end] + line.text.strip() + row[end:])
                continue
        joined.append(line)
    return joined


def _table(head: list[Line], rule: Line, body: list[Line], manuscript: Manuscript) -> list[Line]:
    can_span = manuscript.dialect == "brew"
    heads, rows = _grid(head, can_span), _grid(body, can_span)
    dashes = [cell.text for cell in _cells(rule.text, can_span=False)]
    if len(heads) > 1 or any(c.across > 1 or c.down > 1 for row in heads + rows for c in row):
        sides = [_side(each) for each in dashes]
        return [
            head[0].saying("<table>"),
            *_html_rows(head, heads, "th", sides, manuscript),
            *_html_rows(body, rows, "td", sides, manuscript),
            rule.saying("</table>"),
        ]
    # Here a table must have as many dashes as headings, which a legacy brew need not.
    # It may also have empty columns, which only made space.
    filled = sorted({x for row in heads + rows for x, cell in enumerate(row) if cell.text}) or [0]

    def written(line: Line, texts: list[str], filler: str = "") -> Line:
        return line.saying(
            f"| {' | '.join(texts[x] if x < len(texts) else filler for x in filled)} |"
        )

    marks = [{"center": ":-:", "right": "--:"}.get(_side(each), "---") for each in dashes]
    top, *rest = (
        written(line, [cell.text for cell in row])
        for line, row in zip(head + body, heads + rows, strict=True)
    )
    return [top, written(rule, marks, "---"), *rest]


def _cells(row: str, can_span: bool) -> list[_Cell]:
    cells = []
    for text, bars in _CELL.findall(row.strip().removeprefix("|"))[:-1]:
        across = max(len(bars), 1)
        if can_span:
            cells.append(_Cell(text.strip(), across))
        else:
            cells += [_Cell(text.strip()), *(_Cell("") for _ in range(across - 1))]
    return cells


def _grid(lines: list[Line], can_span: bool) -> list[list[_Cell]]:
    """The cells that start in each row. One that ends in `^` is part of the cell above it."""
    rows: list[list[_Cell]] = []
    above: dict[int, _Cell] = {}
    for line in lines:
        rows.append([])
        column, current = 0, {}
        for cell in _cells(line.text, can_span):
            over = above.get(column)
            if can_span and cell.text.endswith("^") and over and over.across == cell.across:
                over.text = f"{over.text} {cell.text[:-1].strip()}".strip()
                over.down += 1
                current[column] = over
            else:
                rows[-1].append(current.setdefault(column, cell))
            column += cell.across
        above = current
    return rows


def _html_rows(
    lines: list[Line], rows: list[list[_Cell]], tag: str, sides: list[str], manuscript: Manuscript
) -> list[Line]:
    made, covered_until = [], dict[int, int]()
    for y, (line, row) in enumerate(zip(lines, rows, strict=True)):
        html, x = "", 0
        for cell in row:
            while covered_until.get(x, 0) > y:
                x += 1
            side = sides[x] if x < len(sides) else ""
            spans = {"colspan": cell.across, "rowspan": cell.down}
            given = "".join(f' {name}="{size}"' for name, size in spans.items() if size > 1)
            given += f' style="text-align: {side}"' if side else ""
            inside = inline_html(manuscript.held.with_code(cell.text))
            html += f"<{tag}{given}>{inside}</{tag}>"
            covered_until |= dict.fromkeys(range(x, x + cell.across), y + cell.down)
            x += cell.across
        made.append(line.saying(f"<tr>{html}</tr>"))
    section = "thead" if tag == "th" else "tbody"
    return made and [made[0].saying(f"<{section}>"), *made, made[-1].saying(f"</{section}>")]


def _side(dashes: str) -> str:
    if dashes.endswith(":"):
        return "center" if dashes.startswith(":") else "right"
    return ""
