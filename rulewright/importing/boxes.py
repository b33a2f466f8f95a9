"""Turns a manuscript's blocks into boxes, or unwraps those that only arranged a page.

A block is HTML's `<div>`, a brew's `{{` or Pandoc's `:::`.
"""

import re
from collections.abc import Callable, Iterator
from textwrap import dedent
from typing import NamedTuple

from rulewright.importing.attributes import (
    IN_BRACES,
    Attributes,
    attributes_in_braces,
    attributes_in_tag,
)
from rulewright.importing.contents import without_contents_block
from rulewright.importing.furniture import is_furniture
from rulewright.importing.lines import HEADING, LIST_ITEM, Line, anchor_mark, plain_text
from rulewright.importing.manuscript import Manuscript
from rulewright.problems import AuthorError, Place, Problem
from rulewright.reading.yaml_file import MAX_DEPTH, TOO_DEEP

LAYOUT = "Colours, fonts and positions within the text are left out."
PAGE_BREAK = "\\page"
STAT_BLOCK_START = '<div class="rw-statblock" data-is="statblock" markdown="1">'
STAT_BLOCK_END = "</div>"

_DIV = r"(?<!\\)<(?P<slash>/?)(?:div|center|section|article)\b(?P<tag>[^<>]*+)>"
_IN_A_BREW = re.compile(rf"{_DIV}|(?<!\\)\{{\{{(?P<braces>{IN_BRACES})|(?P<close>\}}\}})", re.I)
_ELSEWHERE = re.compile(
    rf"{_DIV}|^ *+:{{3,}}+ *+(?:(?P<braces>\{{[^{{}}]*+\}}|[\w-]++)[ :]*+|(?P<close>))$", re.I
)
# The kind of box that each class makes.
_BOXES = {
    "descriptive": "quote",
    **{name: name for name in ("note", "tip", "warning", "important", "caution", "example")},
}


class _Edge(NamedTuple):
    """The start of a block, or with no attributes, its end."""

    is_div: bool
    attributes: Attributes | None


class _Block(NamedTuple):
    edge: _Edge
    number: int
    lines: list[Line]


def with_boxes(
    lines: list[Line], manuscript: Manuscript, convert: Callable[[list[Line]], list[Line]]
) -> list[Line]:
    """`convert` is given each run of lines that has no block's edge in it.

    Raises AuthorError if blocks are nested too deeply.
    """
    blocks, run = [_Block(_Edge(False, None), 0, [])], list[Line]()

    def end_run() -> None:
        blocks[-1].lines.extend(convert(_dedented(run) if len(blocks) > 1 else run.copy()))
        run.clear()

    def close(depth: int) -> None:
        while len(blocks) > depth:
            block = blocks.pop()
            gap = Line(block.number, "")
            blocks[-1].lines.extend([gap, *_set(block, manuscript), gap])

    for line in lines:
        for part in _parts(line, manuscript.is_brew):
            if isinstance(part, Line) and part.text != PAGE_BREAK:
                run.append(part)
                continue
            end_run()
            if isinstance(part, Line):
                close(1)  # Each page of a brew is read alone.
                blocks[0].lines.append(part)
            elif part.attributes is not None:
                blocks.append(_Block(part, line.number, []))
            else:
                kinds = [block.edge.is_div for block in blocks]
                close(
                    next((n for n in range(len(kinds) - 1, 0, -1) if kinds[n] == part.is_div), 99)
                )
            if len(blocks) > MAX_DEPTH:
                problem = f"{TOO_DEEP} Is a block left open?"
                raise AuthorError(Problem(Place(manuscript.file, line.number), problem))
    end_run()
    close(1)
    return blocks[0].lines


def _parts(line: Line, is_brew: bool) -> Iterator[Line | _Edge]:
    """A line, cut at the edges of blocks. What opens and closes within its words is no block."""
    text = line.text
    tokens = list((_IN_A_BREW if is_brew else _ELSEWHERE).finditer(text))
    is_in_words = bool(
        HEADING.match(text) or LIST_ITEM.match(text) or re.match(r" *(\||>|<t)", text)
    )
    opened: dict[bool, list[re.Match[str]]] = {True: [], False: []}
    paired = set()
    for token in tokens:
        is_div = token["tag"] is not None
        if not token["slash"] and token["close"] is None:
            opened[is_div].append(token)
        elif opened[is_div] and (is_in_words or not is_div):
            paired |= {opened[is_div].pop(), token}
    done = 0
    for token in tokens:
        if token not in paired:
            if text[done : token.start()].strip():
                yield line.saying(text[done : token.start()].strip())
            yield _Edge(token["tag"] is not None, _attributes_of(token))
            done = token.end()
    if not done:
        yield line
    elif text[done:].strip():
        yield line.saying(text[done:].strip())


def _attributes_of(token: re.Match[str]) -> Attributes | None:
    if token["slash"] or token["close"] is not None:
        return None
    if token["tag"] is not None:
        return attributes_in_tag(token["tag"])
    return attributes_in_braces(token["braces"].strip("{}"))


def _dedented(lines: list[Line]) -> list[Line]:
    texts = dedent("\n".join(line.text for line in lines)).split("\n")
    return [line.saying(text) for line, text in zip(lines, texts, strict=False)]


def _set(block: _Block, manuscript: Manuscript) -> list[Line]:
    """The lines that stand for a block."""
    attributes, start = block.edge.attributes or Attributes(), Line(block.number, "")
    classes, lines, omissions = attributes.classes, _trimmed(block.lines), manuscript.omissions
    words = " ".join(line.text for line in lines)
    if is_furniture(
        attributes, words, [block.number, *(each.number for each in lines)], manuscript
    ):
        return []
    if attributes.style:
        omissions.add(block.number, LAYOUT)
    if "index" in classes:
        omissions.add(block.number, "This index still has the page numbers of the old layout.")
    kind = next((_BOXES[name] for name in _BOXES if name in classes), None)
    if "toc" in classes:
        lines = without_contents_block(lines, manuscript)
    elif lines and classes & {"monster", "statblock"}:
        inside = [start, *_demoted(lines, 3), start]
        lines = [start.saying(STAT_BLOCK_START), *inside, start.saying(STAT_BLOCK_END)]
    elif lines and kind and STAT_BLOCK_START not in words:
        lines = _box(kind, lines, manuscript)
    elif "quote" in classes:
        lines = [line.saying(f"> {line.text}".rstrip()) for line in lines]
    elif "artist" in classes:
        lines = [line.saying(_as_bold_line(line.text)) for line in lines]
    return [start.saying(anchor_mark(attributes.id)), start, *lines]


def _box(kind: str, lines: list[Line], manuscript: Manuscript) -> list[Line]:
    first, title, anchor = lines[0], "", ""
    if (heading := HEADING.match(first.text)) and len(lines) > 1:
        words = plain_text(heading[2] or "", manuscript.held)
        # A box's title is plain text, so a heading with a link or a picture stays a heading.
        if not re.search(r"[\[<\x01\x02\x04]", heading[2] or ""):
            title, lines = re.sub(r'"([^"]*)"', r"“\1”", heading[2] or ""), _trimmed(lines[1:])
            title, anchor = re.sub(r"^\*\*([^*]+)\*\*$", r"\1", title.strip()), anchor_mark(words)
    inside = [line.saying(line.text and f"    {line.text}") for line in _demoted(lines, 4)]
    gap = first.saying("")
    return [first.saying(anchor), gap, first.saying(f'!!! {kind} "{title}"'), gap, *inside]


def _demoted(lines: list[Line], top: int) -> list[Line]:
    """So that a heading in a box does not start a chapter, or outrank the text around it."""
    headings = [HEADING.match(line.text) for line in lines]
    drop = max(top - min((len(each[1]) for each in headings if each), default=top), 0)
    return [
        line.saying(f"{'#' * min(len(found[1]) + drop, 6)} {found[2] or ''}") if found else line
        for line, found in zip(lines, headings, strict=True)
    ]


def _as_bold_line(text: str) -> str:
    heading = HEADING.match(text)
    return f"**{heading[2].strip('* ')}**  " if heading and heading[2] else text


def _trimmed(lines: list[Line]) -> list[Line]:
    filled = [index for index, line in enumerate(lines) if not line.is_blank]
    return lines[filled[0] : filled[-1] + 1] if filled else []
