"""Cuts a manuscript into a front page and chapters, and finds the book's title."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from rulewright.importing.boxes import STAT_BLOCK_END, STAT_BLOCK_START
from rulewright.importing.lines import CONTENTS_MARK, HEADING, LIST_ITEM, Line, plain_text
from rulewright.importing.manuscript import Manuscript
from rulewright.names import slug

_MAX_NAME_BYTES = 60
_MAX_TITLE_CHARACTERS = 80
_MAX_WORDS_ON_A_COVER = 60


class Chapter(NamedTuple):
    """A page to write. Its first line is its `#` heading."""

    file_name: str
    lines: list[Line]


class _Heading(NamedTuple):
    # Its index among the lines.
    at: int
    level: int
    words: str


def into_chapters(
    lines: list[Line], manuscript: Manuscript, first_number: int | None
) -> list[Chapter]:
    """The front page, and then each chapter. It also settles the title in `manuscript`.

    The front page is `index.md`, unless the pages join a game and are given a `first_number`.
    """
    headings = list(_headings(lines, manuscript))
    is_titled = bool(headings) and _starts_with_title(lines, headings, manuscript)
    title, headings = (headings[0], headings[1:]) if is_titled else (None, headings)
    starts = _chapter_headings(headings, title)
    bounds = [*(each.at for each in starts), len(lines)]
    front = lines[: bounds[0]]
    at = title.at if title else _title_line(front, manuscript) if starts else None
    if at is None:
        name = re.sub(r"^HB - |[-_]", " ", manuscript.file.stem).strip() or "Rules"
        name = manuscript.settings.setdefault("title", name[0].upper() + name[1:])
        top = Line(1, "# " + re.sub(r"([\\`*_\[\]<{])", r"\\\1", name))
    else:
        line = front.pop(at)
        top = line.saying(f"# {line.text.lstrip('# ').replace('**', '').strip()}")
        manuscript.settings.setdefault("title", plain_text(top.text[2:], manuscript.held))
    number = first_number or 0
    digits = max(len(str(number + len(starts))), 2)
    front_name = f"{number:0{digits}}-{file_stem(manuscript.settings['title'])}.md"
    front_name = "index.md" if first_number is None else front_name
    chapters = [Chapter(front_name, [top, top.saying(""), *front])]
    for start, (first, end) in zip(starts, pairwise(bounds), strict=True):
        number += 1
        # A number that the title starts with would only repeat the file's own, or contradict it.
        stem = file_stem(re.sub(r"^\d+[.):]\s+(?=\w)", "", start.words))
        own = _promoted(lines[first:end], start.level - 1)
        chapters.append(Chapter(f"{number:0{digits}}-{stem}.md", own))
    return chapters


def file_stem(title: str) -> str:
    """A name for a file or a folder that any disk can hold."""
    stem = slug(title).encode()[:_MAX_NAME_BYTES].decode(errors="ignore")
    return stem.strip("-_") or "untitled"


def _headings(lines: list[Line], manuscript: Manuscript) -> Iterator[_Heading]:
    """Those that could start a chapter, which a heading inside a stat block or a fold can't."""
    depth = 0
    for at, line in enumerate(lines):
        opened = (line.text == STAT_BLOCK_START) + line.text.count("<details")
        closed = (line.text == STAT_BLOCK_END) + line.text.count("</details>")
        depth = max(depth + opened - closed, 0)
        if not depth and (found := HEADING.match(line.text)):
            yield _Heading(at, len(found[1]), plain_text(found[2] or "", manuscript.held))


def _starts_with_title(lines: list[Line], headings: list[_Heading], manuscript: Manuscript) -> bool:
    """Whether the first heading names the book, and not its first chapter."""
    first, *others = headings
    named = manuscript.settings.get("title")
    if lines[first.at].number == manuscript.cover_line or first.words == named:
        return True
    if any(each.level < first.level for each in others):
        return False
    end = next((each.at for each in others if each.level == first.level), None)
    if end is None:
        return _is_like_a_cover(lines[: first.at], manuscript)
    under = lines[first.at + 1 : end]
    if any(line.text == CONTENTS_MARK for line in under):
        return True
    return not named and _is_like_a_cover(lines[: first.at] + under, manuscript)


def _is_like_a_cover(lines: list[Line], manuscript: Manuscript) -> bool:
    """Whether they have few words, and no sentence, list or table."""
    words = 0
    for line in lines:
        text = plain_text(line.text, manuscript.held)
        words += len(text.split())
        is_prose = text.endswith((".", "!", "?", "。")) and not HEADING.match(line.text)
        is_block = LIST_ITEM.match(line.text) or line.text.lstrip().startswith(("|", "<table"))
        if is_prose or is_block or words > _MAX_WORDS_ON_A_COVER:
            return False
    return True


def _chapter_headings(headings: list[_Heading], title: _Heading | None) -> list[_Heading]:
    """Those of the highest level. Under a title, one that is far lower is only a section."""
    counts = Counter(each.level for each in headings)
    top = min(counts, default=1)
    if title and top > title.level and (top > title.level + 1 or counts[top] < 2):
        return []
    return [each for each in headings if each.level == top]


def _title_line(front: list[Line], manuscript: Manuscript) -> int | None:
    """The index of a short first line, which is how a word processor's title is exported."""
    for at, line in enumerate(front):
        if words := plain_text(line.text.strip(CONTENTS_MARK), manuscript.held):
            is_alone = all(each.is_blank for each in front[at + 1 : at + 2])
            is_plain = re.fullmatch(r"[*_]*+\w[^<\[|]*+", line.text) and words[-1] not in ".:,。"
            is_short = len(words) <= _MAX_TITLE_CHARACTERS and not LIST_ITEM.match(line.text)
            is_named = manuscript.settings.get("title", words) == words
            return at if is_alone and is_plain and is_short and is_named else None
    return None


def _promoted(lines: list[Line], levels: int) -> list[Line]:
    """With every heading higher by that many levels, so that the first is a `#` heading."""
    first, *rest = lines
    made = [first.saying(first.text[levels:])]
    for line in rest:
        if heading := HEADING.match(line.text):
            line = line.saying(f"{'#' * max(len(heading[1]) - levels, 2)} {heading[2]}")
        made.append(line)
    return made
