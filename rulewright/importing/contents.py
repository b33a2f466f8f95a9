"""Takes out a manuscript's list of contents. The site and the book make their own."""

import re
from collections.abc import Iterator

from rulewright.importing.lines import CONTENTS_MARK, HEADING, Line, plain_text
from rulewright.importing.manuscript import Manuscript

_LEFT_OUT = "The list of contents is left out. The site and the book have their own."
_ENTRY = re.compile(
    r"[\s>*_#+-]*+(?:[\d.]++[\s*_]*+)?"
    r"(?:\[(?:\\.|[^\[\]\\]|\[[^\[\]]*+\](?:\(#[^()]*+\))?)*+\]"
    r"\(#(?:\\.|[^()\\]|\([^()]*+\))*+\)[\s*_.\d]*+)++"
)
_PAGE_NUMBER = re.compile(r"[\s.]\d{1,4}$")
_TITLE = re.compile(
    r"(?:table of )?contents:?|toc|sommaire|table des matières|inhalt(?:sverzeichnis)?"
    r"|[ií]ndice|contenidos?|sumário|содержание|оглавление|目次|目录",
    re.IGNORECASE,
)
_FEWEST_ENTRIES = 2
# A list that is typed by hand may be a little out of date.
_MOST = 0.75


def without_contents_block(lines: list[Line], manuscript: Manuscript) -> list[Line]:
    """What is left of a block that is marked as the contents, which may hold other things too."""
    entries = [line for line in lines if _ENTRY.fullmatch(line.text)]
    rest = [line for line in lines if not _ENTRY.fullmatch(line.text) and not line.is_blank]
    if not entries:
        return lines
    if all(HEADING.match(line.text) for line in rest):
        entries = lines
    manuscript.omissions.add_with_words((line.number for line in entries), _LEFT_OUT)
    gone = set(entries)
    return [lines[0].saying(CONTENTS_MARK), *(line for line in lines if line not in gone)]


def without_contents(lines: list[Line], manuscript: Manuscript) -> list[Line]:
    """The lines, with a mark in place of each list of contents and of its title."""
    lines = lines.copy()
    texts = {index: line.text for index, line in enumerate(lines) if not line.shows_nothing}
    previous = dict(zip(list(texts)[1:], texts, strict=False))
    chapters = [
        (index, plain_text(found[2] or "", manuscript.held))
        for index, text in texts.items()
        if (found := HEADING.match(text)) and len(found[1]) == 1
    ]
    # Pandoc exports the title of a Word file's contents, and none of its lines.
    for below, index in previous.items():
        if texts[below].startswith("# ") and _is_title(texts[index], manuscript):
            texts[index] = CONTENTS_MARK
    for run in _runs(texts):
        title = previous.get(run[0])
        is_titled = title is not None and _is_title(texts[title], manuscript)
        entries = [plain_text(texts[index], manuscript.held) for index in run]
        # Only what comes before the second chapter can list the whole book.
        is_early = len(chapters) < 3 or run[0] < chapters[2][0]
        later = [name for index, name in chapters if index > run[-1]] if is_early else []
        if any(texts[index] == CONTENTS_MARK for index in run) or (
            len(run) >= _FEWEST_ENTRIES and (is_titled or (is_early and _lists(entries, later)))
        ):
            run += [title] if title is not None and is_titled else []
            numbers = range(lines[min(run)].number, lines[max(run)].number + 1)
            manuscript.omissions.add_with_words(numbers, _LEFT_OUT)
            for index in run:
                lines[index] = lines[index].saying(CONTENTS_MARK)
    return lines


def _is_title(text: str, manuscript: Manuscript) -> bool:
    return bool(_TITLE.fullmatch(plain_text(text.lstrip("# "), manuscript.held)))


def _runs(texts: dict[int, str]) -> Iterator[list[int]]:
    """The indexes of each run of lines that hold nothing but links within the file."""
    run: list[int] = []
    for index, text in texts.items():
        if text == CONTENTS_MARK or _ENTRY.fullmatch(text):
            run.append(index)
        elif run:
            yield run
            run = []
    if run:
        yield run


def _lists(entries: list[str], chapters: list[str]) -> bool:
    """Whether most of `entries` end in a page number, or most `chapters` are among them."""
    if sum(bool(_PAGE_NUMBER.search(each)) for each in entries) >= _MOST * len(entries):
        return True
    listed = {_letters(each) for each in entries}
    found = sum(_letters(each) in listed for each in chapters)
    return found >= max(_FEWEST_ENTRIES, _MOST * len(chapters))


def _letters(text: str) -> str:
    return re.sub(r"[\W\d_]", "", text.casefold())
