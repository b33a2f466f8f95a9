"""Writes every heading one way: `#` signs, plain words, and a mark for its anchor."""

import re
from collections.abc import Iterator

from rulewright.importing.lines import (
    ANCHOR_MARK,
    HEADING,
    Line,
    anchor_mark,
    plain_text,
)
from rulewright.importing.manuscript import Manuscript

# Google Docs puts any character in an anchor. Pandoc adds classes, or `-` for "unnumbered".
_ANCHOR = re.compile(r"\{(?:#(?P<id>[^\s{}]*+)[^{}]*+|-|\.[a-z][^{}]*+)\}\s*+$")
_UNDERLINE = re.compile(r" {0,3}(?:(=++)|-{2,}+)\s*+")
# How Google Docs exports a heading that is numbered automatically.
_IN_A_LIST = re.compile(r" *+(\d++[.)]|[-*]) ++(#{1,6}) (.*)")
_ONLY_ANCHORS = re.compile(r"(?:\s|\x04[^\x03]*+\x03|<(?:a|span) [^<>]*+>|</(?:a|span)>)*+")
_BOLD = re.compile(r"\*\*([^*]{1,80}[^*.,:;!?\s])\*\*\s*+")
_NUMBERED = re.compile(r"(?:\w++ )?(?:\d++|[IVX]++)\b(?!\\?\.\d)")


def with_plain_headings(lines: list[Line], manuscript: Manuscript) -> list[Line]:
    lines = list(_with_hashes(lines))
    if not any(HEADING.match(line.text) for line in lines):
        lines = _with_bold_lines_as_headings(lines, manuscript)
    lines = _with_anchors_on_headings(lines)
    return [each for line in lines for each in _tidied(line, manuscript)]


def _with_anchors_on_headings(lines: list[Line]) -> list[Line]:
    """An anchor just above a heading is that heading's, and must not stay in the chapter before."""
    made, below = lines.copy(), None
    for index, line in reversed(list(enumerate(lines))):
        if HEADING.match(line.text):
            below = index
        elif not _ONLY_ANCHORS.fullmatch(line.text):
            below = None
        elif below is not None and (names := ANCHOR_MARK.findall(line.text)):
            made[below] = made[below].saying(made[below].text + "".join(map(anchor_mark, names)))
            made[index] = line.saying("")
    return made


def _with_hashes(lines: list[Line]) -> Iterator[Line]:
    texts = ["", *(line.text for line in lines), ""]
    is_underline = False
    for above, line, below in zip(texts, lines, texts[2:], strict=False):
        under = _UNDERLINE.fullmatch(below)
        is_words = re.match(r"[^\s#>|<]", line.text) and not re.match(r"[-+*] ", line.text)
        if is_underline:
            is_underline = False
        elif under and is_words and not above.strip() and re.search(r"\w", line.text):
            is_underline = True
            yield line.saying(f"{'#' if under[1] else '##'} {line.text}")
        elif item := _IN_A_LIST.fullmatch(line.text):
            yield line.saying(f"{item[2]} {item[1].strip('-*')} {item[3]}")
        else:
            yield line


def _with_bold_lines_as_headings(lines: list[Line], manuscript: Manuscript) -> list[Line]:
    """For a manuscript whose author used bold in place of the styles for headings."""
    texts = ["", *(line.text for line in lines), ""]
    bold = {
        index: found[1]
        for index, line in enumerate(lines)
        if (found := _BOLD.fullmatch(line.text)) and not texts[index].strip()
    }
    numbered = {index for index, words in bold.items() if _NUMBERED.match(words)}
    capitals = {index for index, words in bold.items() if words.isupper()}
    chapters = next((each for each in (numbered, capitals) if len(each) > 1), set(bold))
    made = lines.copy()
    for index, words in bold.items():
        is_top = index in chapters or index == min(bold)
        made[index] = lines[index].saying(f"{'#' if is_top else '##'} {words}")
        message = "The file has no headings, so a line in bold is taken for one."
        manuscript.omissions.add(lines[index].number, message)
    return made


def _tidied(line: Line, manuscript: Manuscript) -> list[Line]:
    if not (heading := HEADING.match(line.text)):
        return [line]
    words, gap = (heading[2] or "").strip(), line.saying("")
    marks = "".join(map(anchor_mark, ANCHOR_MARK.findall(words)))
    words = ANCHOR_MARK.sub("", words)
    if anchor := _ANCHOR.search(words):
        words, marks = words[: anchor.start()].strip(), marks + anchor_mark(anchor["id"] or "")
    words = re.sub(r"(?<!\s)\s++#++$", "", words)
    if not plain_text(words, manuscript.held):
        # An empty heading is only space, but it may hold a picture.
        return [gap, line.saying(marks + (words if words.strip("*_ ") else "")), gap]
    # A heading is bold already.
    words = re.sub(r"(?<!\\)\*\*((?:\\.|[^*\\]|\*[^*]++\*)++)\*\*", r"\1", words)
    words = re.sub(r"(?<=\w)\\([.)])", r"\1", words).strip()
    return [gap, line.saying(f"{heading[1]} {words}{marks}"), gap]
