"""Joins the lines that a tag or a link was broken over, so that each later step can read it."""

import re

from rulewright.importing.lines import HEADING, LIST_ITEM, Line

_MAX_LINES = 12
_LEFT_OPEN = re.compile(
    r"(?<!\\)(?:<[a-zA-Z]\w*+(?:\s[^<>]*+)?|\[(?:\\.|[^\[\]\\]|\[[^\[\]]*+\])*+|[\])]\{[^{}]*+)$"
    # A definition's address may be on the next line.
    r"|^ *+\[[^\[\]^]++\]:$"
)


def with_whole_tags(lines: list[Line]) -> list[Line]:
    made, index = [], 0
    while index < len(lines):
        line, taken = lines[index], 1
        text = line.text
        for count, below in enumerate(lines[index + 1 : index + _MAX_LINES], 2):
            if not _LEFT_OPEN.search(text, max(len(text) - 2000, 0)) or _starts_a_block(below):
                break
            words = below.text.lstrip("> " if line.text.startswith(">") else " \t")
            text = f"{text.rstrip()} {words}"
            if not _LEFT_OPEN.search(text, max(len(text) - 2000, 0)):
                line, taken = line.saying(text), count
        made.append(line)
        index += taken
    return made


def _starts_a_block(line: Line) -> bool:
    text = line.text
    return line.is_blank or bool(HEADING.match(text) or LIST_ITEM.match(text)) or text[0] == "|"
