"""Reads the Markdown in a game's data, keeping what a rule's own signs and numbers say."""

import re
from functools import cache, lru_cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, reference
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from macros.as_typed import (
    CODE_SPAN,
    item_numbers,
    with_every_cell,
    with_labels_escaped,
    with_times_signs_escaped,
)
from rules_core.html import Html

# What stands before a table's row, if the table is in a quotation or a list.
_MARGIN = re.compile(r"(?:[ \t>]|(?:[-+*]|\d+[.)]) )*+")
_INDENT = re.compile(r"[ \t>]*+")
_CODE = re.compile(CODE_SPAN)


class _DataMarkdown(MarkdownIt):
    """Data may be someone else's, so its Markdown has no raw HTML and no attribute lists."""

    def normalizeLink(self, url: str) -> str:
        # The text can appear on any page, so its relative links start from the game's folder.
        relative = not re.match(r"[/#]|[a-z][a-z0-9+.-]*:", url, re.IGNORECASE)
        return super().normalizeLink(f"game:{url}" if relative else url)


@lru_cache(maxsize=4096)  # A bestiary repeats its names and traits.
def markdown(text: str, *, inline: bool = False) -> Html:
    """Text from a game's data as HTML. With `inline`, it is not wrapped in a paragraph."""
    return Html(_parser().renderInline(text) if inline else _parser().render(text))


@cache
def _parser() -> MarkdownIt:
    parser = _DataMarkdown("commonmark", {"html": False, "typographer": True})
    parser.block.ruler.at("reference", _real_definition)
    parser.core.ruler.before("block", "labels", _find_labels)
    parser.core.ruler.after("block", "every_cell", _keep_every_cell)
    parser.core.ruler.before("inline", "times_signs", _keep_times_signs)
    parser.core.ruler.before("inline", "item_numbers", _keep_item_numbers)
    return parser.enable(["table", "strikethrough", "smartquotes"])


def _find_labels(state: StateCore) -> None:
    """Note each line that only looks like a link's definition, as `[Effect]: Stunned` does."""
    if "]:" in state.src:
        lines = zip(state.src.split("\n"), with_labels_escaped(state.src).split("\n"), strict=True)
        state.env["labels"] = {number for number, (old, new) in enumerate(lines) if old != new}


def _real_definition(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    # One inside a list's item is never meant as a definition.
    is_label = line in state.env.get("labels", ()) or state.listIndent >= 0
    return not is_label and reference(state, line, end, silent)


def _keep_every_cell(state: StateCore) -> None:
    """If a table would drop a cell, mend its lines and read the blocks again."""
    tables = [token for token in state.tokens if token.type == "table_open"]
    if not tables:
        return
    lines = state.src.split("\n")
    for table in tables:
        start, end = table.map or (0, 0)
        margins = [
            _start_of(line, _MARGIN if table.level and not index else _INDENT)
            for index, line in enumerate(lines[start:end])
        ]
        rows = [
            _CODE.sub(lambda code: re.sub(r"(?<!\\)\|", r"\\|", code[0]), line[len(margin) :])
            for margin, line in zip(margins, lines[start:end], strict=True)
        ]
        lines[start:end] = map(str.__add__, margins, with_every_cell(rows), strict=True)
    if (mended := "\n".join(lines)) != state.src:
        state.src, state.tokens = mended, []
        state.md.block.parse(mended, state.md, state.env, state.tokens)


def _start_of(line: str, pattern: re.Pattern[str]) -> str:
    found = pattern.match(line)
    return found[0] if found else ""


def _keep_times_signs(state: StateCore) -> None:
    for token in state.tokens:
        if token.type == "inline":
            token.content = with_times_signs_escaped(token.content)


def _keep_item_numbers(state: StateCore) -> None:
    # The items of each list that is still open, by how deep they are.
    items: dict[int, list[Token]] = {}
    for token in state.tokens:
        if token.type == "list_item_open" and token.info:
            items.setdefault(token.level, []).append(token)
        elif token.type == "ordered_list_close":
            listed = items.pop(token.level + 1)
            numbers = item_numbers([int(item.info) for item in listed])
            for item, number in zip(listed, numbers, strict=True):
                if number is not None:
                    item.attrSet("value", number)
