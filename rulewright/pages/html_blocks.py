"""A Python-Markdown extension that reads HTML as its author meant it.

Words in angle brackets stay words. Inside a block of HTML, what follows a blank line is Markdown,
as it is on GitHub.
"""

import re
from collections.abc import Iterator
from textwrap import dedent
from typing import Literal

from markdown import Extension, Markdown
from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor

from rulewright.markers import LESS_THAN
from rulewright.pages.html_tags import RAW_TEXT, Tag, find_tags

_KEPT_WHOLE = RAW_TEXT | {"pre", "svg", "math"}
_ASKS_FOR_MARKDOWN = re.compile(r"\smarkdown\b")
_LINE = re.compile(r" *(?P<text>.*)\n?")

type _Kind = Literal["html", "markdown"]


class HtmlBlocks(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        # Fences are taken out at 25, and HTML at 20. HTML is put back at 30.
        md.preprocessors.register(_WordsInBrackets(md), "words_in_brackets", 23)
        md.preprocessors.register(_MarkdownInHtml(md), "markdown_in_blocks", 21)
        md.postprocessors.register(_RestoreBrackets(md), "restore_brackets", 10)


class _WordsInBrackets(Preprocessor):
    """Hides each `<` that starts no HTML. An entity would not do, as code would show it."""

    def run(self, lines: list[str]) -> list[str]:
        text, pieces, done = "\n".join(lines), [], 0
        for tag in find_tags(text):
            if not tag.is_html:
                pieces += [
                    text[done : tag.start],
                    text[tag.start : tag.end].replace("<", LESS_THAN),
                ]
                done = tag.end
        return "".join([*pieces, text[done:]]).split("\n") if pieces else lines


class _RestoreBrackets(Postprocessor):
    def run(self, text: str) -> str:
        return text.replace(LESS_THAN, "&lt;")


class _MarkdownInHtml(Preprocessor):
    """Sets aside the HTML of each block that has a blank line, and leaves the rest to be read."""

    def run(self, lines: list[str]) -> list[str]:
        text, pieces, done = "\n".join(lines), [], 0
        tags = {tag.start: tag for tag in find_tags(text) if tag.is_html}
        for tag in tags.values():
            if tag.start < done or not self._opens_a_block(tag, text):
                continue
            end = tag.closed_at or len(text)
            pieces.append(text[done : tag.start])
            if tag.name in _KEPT_WHOLE or text.find("\n\n", tag.start, end) < 0:
                pieces.append(text[tag.start : end])
            else:
                for kind, part in self._parts(text, tag.start, end, tags):
                    block = self.md.htmlStash.store(part.strip()) if kind == "html" else part
                    pieces.append(f"\n\n{dedent(block)}\n\n")
            done = end
        return "".join([*pieces, text[done:]]).split("\n") if pieces else lines

    def _opens_a_block(self, tag: Tag, text: str) -> bool:
        before = text[max(tag.start - 4, 0) : tag.start].rstrip(" ")
        return (
            (before.endswith("\n") or (not before and tag.start < 4))
            and self.md.is_block_level(tag.name)
            and not tag.is_end_tag
            and tag.name != "hr"
            and not _ASKS_FOR_MARKDOWN.search(tag.attributes)
        )

    def _parts(
        self, text: str, at: int, end: int, tags: dict[int, Tag]
    ) -> Iterator[tuple[_Kind, str]]:
        """The runs of HTML and of Markdown, from the block's start tag `at` to its `end`."""
        kind: _Kind = "html"
        start = at
        while at < end and (line := _LINE.match(text, at, end)):
            tag, at, line_kind = tags.get(line.start("text")), line.end(), kind
            if not line["text"]:
                line_kind = "markdown"
            elif tag and _ASKS_FOR_MARKDOWN.search(tag.attributes):
                # Python-Markdown reads such an element by itself.
                line_kind, at = "markdown", max(at, min(tag.closed_at or 0, end))
            elif tag and (self.md.is_block_level(tag.name) or tag.name in _KEPT_WHOLE):
                line_kind = "html"
            if line_kind == "html":
                at = self._past_kept_elements(line, tags, end)
            if line_kind != kind:
                yield kind, text[start : line.start()]
                kind, start = line_kind, line.start()
        yield kind, text[start:end]

    def _past_kept_elements(self, line: re.Match[str], tags: dict[int, Tag], end: int) -> int:
        """The end of `line`, or of a script or the like that starts on it and runs past it."""
        starts = (line.start() + found.start() for found in re.finditer("<", line[0]))
        kept = [tags[at] for at in starts if at in tags and tags[at].name in _KEPT_WHOLE]
        return min(max([line.end(), *(tag.closed_at or 0 for tag in kept)]), end)
