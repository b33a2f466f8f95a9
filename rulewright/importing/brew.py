"""Converts a brew, in the Markdown of the Homebrewery or of GM Binder, to that of a page."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import groupby

from rulewright.importing.boxes import PAGE_BREAK, with_boxes
from rulewright.importing.brew_tables import with_plain_tables
from rulewright.importing.brew_text import BrewText
from rulewright.importing.lines import HEADING, LIST_ITEM, Line
from rulewright.importing.manuscript import Manuscript
from rulewright.importing.variables import with_variables_written_out
from rulewright.pages.brews import line_of_brew_syntax

_COLUMN_BREAK = "\\column"
_BREAK = re.compile(r"(?<!\\)\\(page|column)(?:break)?(?:num)?\b(?: *+\{[^{}]*+\})?", re.IGNORECASE)
_RULE = re.compile(r" {0,3}(?:_{3,}+|-{3,}+|\*{3,}+)\s*+")
_COVER = re.compile(r"\{\{(front|inside|part)Cover\b")
_DEFINITION = re.compile(r"(?<!:)::(?!:)")
# These are too weak to refuse a page for, but they settle how an imported file is read.
_LEGACY_SIGN = re.compile(
    r"""^___ *\n> ?#|\.phb\b|<div class=["'](?:wide|footnote|descriptive|classTable)\b""", re.M
)
_V3_SIGN = re.compile(r"\{\{|\$\[|^:+$|\*\* *:: |\^\|", re.MULTILINE)


def settle_dialect(prose: str, manuscript: Manuscript) -> None:
    """Tell a brew by its syntax, unless its metadata has. `prose` has spaces for comments."""
    if not manuscript.is_brew and (line_of_brew_syntax(prose) or _LEGACY_SIGN.search(prose)):
        manuscript.dialect = "brew" if _V3_SIGN.search(prose) else "legacy brew"


def brew_as_markdown(lines: list[Line], manuscript: Manuscript) -> list[Line]:
    lines = list(_with_breaks_alone(lines))
    breaks = [line.number for line in lines if line.text == PAGE_BREAK]
    manuscript.page_starts += breaks
    if manuscript.dialect == "brew":
        lines = with_variables_written_out(lines, manuscript)
    lines = list(_with_quotes_as_blocks(_with_covers(lines, manuscript), manuscript))
    text = BrewText(lines, manuscript)

    def convert(run: list[Line]) -> list[Line]:
        run = [text.converted(line) for line in run]
        if manuscript.dialect == "brew":
            run = list(_with_definitions(run))
        return with_plain_tables(list(_spaced(run)), manuscript)

    lines = with_boxes(lines, manuscript, convert)
    for line in lines:
        if line.text in (PAGE_BREAK, _COLUMN_BREAK):
            manuscript.omissions.add(line.number, "Page and column breaks are left out.")
    return _without_breaks(lines)


def _with_breaks_alone(lines: list[Line]) -> Iterator[Line]:
    """Each break on a line of its own, and spelt one way."""
    above = ""
    for line in lines:
        # GM Binder's other way to end a page would underline a heading if it had one above it.
        if re.fullmatch(r"@=====\s*", line.text) or (line.text.strip() == "======" and not above):
            line = line.saying(PAGE_BREAK)
        above = line.text.strip()
        first, *rest = _BREAK.split(line.text)
        if first.strip("> ") or not rest:
            yield line.saying(re.sub(r"^(>? ?#{2,6}+|#(?=[A-Z]))(?=[^\s#])", r"\1 ", first))
        for kind, after in zip(rest[::2], rest[1::2], strict=True):
            # A legacy stat block goes on in the next column.
            is_quoted = first.startswith(">") and kind.lower() == "column"
            yield line.saying(">" if is_quoted else f"\\{kind.lower()}")
            if after.strip():
                yield line.saying(after.strip())


def _with_covers(lines: list[Line], manuscript: Manuscript) -> list[Line]:
    """A cover's headings are not chapters and sections. A part's two make one title."""

    def page_of(line: Line) -> int:
        return bisect_right(manuscript.page_starts, line.number)

    made: list[Line] = []
    for _, group in groupby(lines, page_of):
        page = list(group)
        cover = next(filter(None, (_COVER.search(line.text) for line in page)), None)
        headings = [(n, h) for n, line in enumerate(page) if (h := HEADING.match(line.text))]
        if cover and headings:
            (top, title), *others = headings
            if cover[1] == "part" and others:
                (below, subtitle), others = others[0], []
                page[top] = page[top].saying(f"# {title[2]}: {subtitle[2]}")
                page[below] = page[below].saying("")
            elif cover[1] == "front" and manuscript.cover_line is None:
                manuscript.cover_line = page[top].number
            elif cover[1] != "part":
                others = headings
            for index, heading in reversed(others):
                words = (heading[2] or "").strip("* ")
                texts = ["", words and f"**{words}**", ""]
                page[index : index + 1] = map(page[index].saying, texts)
        made += page
    return made


def _with_quotes_as_blocks(lines: list[Line], manuscript: Manuscript) -> Iterator[Line]:
    """In a legacy brew, a quotation is a note or, under a rule, a stat block."""
    is_legacy, rules, index = manuscript.dialect == "legacy brew", list[Line](), 0
    while index < len(lines):
        line, end = lines[index], index + 1
        if line.text.lstrip().startswith(">") and (rules or is_legacy):
            while end < len(lines) and _continues_quote(lines[end]):
                end += 1
            yield line.saying("{{monster" if rules else "{{note")
            for each in lines[index:end]:
                yield each.saying(re.sub(r"^ *> ?", "", each.text))
            yield lines[end - 1].saying("}}")
            rules = []
        elif _RULE.fullmatch(line.text) and ("_" in line.text or lines[index - 1].is_blank):
            rules.append(line)
        elif not (rules and line.is_blank and is_legacy):
            # The legacy renderer draws no rule over a list, but only takes its bullets away.
            is_drawn = not (is_legacy and LIST_ITEM.match(line.text))
            yield from rules[:1] if is_drawn else [each.saying("") for each in rules]
            yield line
            rules = []
        index = end


def _continues_quote(line: Line) -> bool:
    text = line.text.strip()
    starts_a_block = text.startswith(("#", "\\", "<", "}}", "{{")) or _RULE.fullmatch(text)
    return bool(text) and not starts_a_block


def _with_definitions(lines: list[Line]) -> Iterator[Line]:
    """`Speed :: 30` becomes a line that starts in bold. `::` under a term makes a list."""
    follows_text = False
    for line in lines:
        parts = _DEFINITION.split(line.text, maxsplit=1)
        is_row = line.text.lstrip().startswith("|")
        if len(parts) == 1 or is_row or HEADING.match(line.text) or not line.text.strip(": "):
            yield line
            follows_text = bool(line.text.strip(": ")) and not HEADING.match(line.text)
            continue
        margin = LIST_ITEM.match(line.text)
        term, meaning = parts[0][margin.end() if margin else 0 :].strip(), parts[1].strip()
        if not term and follows_text:
            yield line.saying(f": {meaning}")
            continue
        term = term if not term or "**" in term else f"**{term}**"
        if follows_text and not margin:
            yield line.saying("")
        yield line.saying(f"{margin[0] if margin else ''}{term} {meaning}".strip() + "  ")
        follows_text = False


def _spaced(lines: list[Line]) -> Iterator[Line]:
    """With blank lines for spacers, and around what would otherwise join the text beside it."""
    for line in lines:
        gap = line.saying("")
        if re.fullmatch(r"\s*+(?::++|(?:<br ?/?>\s*+|&nbsp;\s*+)++)\s*+", line.text):
            yield gap
        elif HEADING.match(line.text) or (_RULE.fullmatch(line.text) and "-" not in line.text):
            yield from (gap, line.saying(line.text.strip()), gap)
        else:
            yield line


def _without_breaks(lines: list[Line]) -> list[Line]:
    """A sentence that ran over the foot of a page or a column is joined up again."""
    made: list[Line] = []
    is_after_break = False
    for line in lines:
        if line.text.strip() in (PAGE_BREAK, _COLUMN_BREAK):
            line, is_after_break = line.saying(""), True
        elif not line.is_blank:
            if is_after_break and line.text[0].islower():
                while made and made[-1].is_blank:
                    made.pop()
                if made and not re.match(r"[^\s#|<].*[\w,;] ?$", made[-1].text):
                    made.append(line.saying(""))
            is_after_break = False
        made.append(line)
    return made
