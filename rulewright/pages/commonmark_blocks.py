"""A Python-Markdown extension that finds lists and tables where CommonMark does.

By itself, Python-Markdown reads a list with no blank line before it as a paragraph, and flattens
one that is nested by two spaces. Both are how most people type them.
"""

import re
from xml.etree.ElementTree import Element, SubElement

from markdown import Extension, Markdown
from markdown.blockparser import BlockParser
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from macros.as_typed import item_numbers, with_every_cell

# Only the outline is wanted. Python-Markdown has already taken out the HTML, and reads the rest.
_OUTLINE = MarkdownIt("commonmark", {"html": False}).enable("table").disable("inline")
_MARKER = re.compile(r" *(?:[-+*]|\d+[.)])(?: {1,4}(?! )| |$)")
_HAS_BLOCKS = re.compile(r"^ *(?:[-+*]|\d+[.)])(?: |$)|\|", re.MULTILINE)


class CommonMarkBlocks(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        parser = _Parser(md)
        parser.blockprocessors, parser.state = md.parser.blockprocessors, md.parser.state
        for processor in parser.blockprocessors:
            processor.parser = parser
        md.parser = parser
        # The few lists that the stock processor still finds must keep their first number too.
        parser.blockprocessors["olist"].LAZY_OL = False  # type: ignore[attr-defined]


class _Parser(BlockParser):
    def parseBlocks(self, parent: Element, blocks: list[str]) -> None:
        text = "\n\n".join(blocks)
        if not _HAS_BLOCKS.search(text):
            return super().parseBlocks(parent, blocks)
        lines, done = text.split("\n"), 0
        for block in SyntaxTreeNode(_OUTLINE.parse(text)).children:
            if block.type in ("bullet_list", "ordered_list", "table", "blockquote") and block.map:
                start, end = block.map
                self._read(parent, lines[done:start])
                if block.type.endswith("list"):
                    self._list(parent, block, lines)
                elif block.type == "table":
                    self._read(parent, with_every_cell(lines[start:end]))
                else:
                    self._read(parent, lines[start:end])
                done = end
        return self._read(parent, lines[done:])

    def _read(self, parent: Element, lines: list[str]) -> None:
        super().parseBlocks(parent, "\n".join(lines).strip("\n").split("\n\n"))

    def _list(self, parent: Element, block: SyntaxTreeNode, lines: list[str]) -> None:
        made = SubElement(
            parent, block.tag, {name: str(value) for name, value in block.attrs.items()}
        )
        tight = any(
            part.type == "paragraph" and part.hidden
            for item in block.children
            for part in item.children
        )
        numbers = [int(item.info or 1) for item in block.children]
        for item, number in zip(block.children, item_numbers(numbers), strict=True):
            first, *rest = lines[slice(*item.map or ())]
            marker = _MARKER.match(first)
            width = marker.end() if marker else 0
            own = [first[width:], *(re.sub(f"^ {{1,{width}}}", "", line) for line in rest)]
            value = {} if number is None else {"value": str(number)}
            # In this state, a paragraph becomes the item's own text.
            self.state.set("list" if tight else "looselist")
            self.parseChunk(SubElement(made, "li", value), "\n".join(own))
            self.state.reset()
