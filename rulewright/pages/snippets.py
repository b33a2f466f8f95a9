"""Holds `pymdownx.snippets`, which reads files by itself, to the rule of what is private."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from markdown import Markdown
from pymdownx.snippets import SnippetExtension, SnippetPreprocessor  # type: ignore[import-untyped]

from rules_core import RulesError
from rulewright.reading.comments import Comments

# The name and the priority under which the extension registers its own reader.
_READER = ("snippet", 32)


class PublicSnippets(SnippetExtension):  # type: ignore[misc]
    """`admit` is given each snippet's name and file before it is read, and may raise RulesError."""

    def __init__(self, admit: Callable[[str, Path], None], **settings: Any):
        super().__init__(**settings)
        self._admit = admit

    def extendMarkdown(self, md: Markdown) -> None:
        super().extendMarkdown(md)
        md.preprocessors.register(_Reader(self._admit, self.getConfigs(), md), *_READER)


class _Reader(SnippetPreprocessor):  # type: ignore[misc]
    def __init__(self, admit: Callable[[str, Path], None], settings: dict[str, Any], md: Markdown):
        super().__init__(settings, md)
        self._admit = admit

    def get_snippet_path(self, path: str) -> str | None:
        found: str | None = super().get_snippet_path(path)
        if found:
            self._admit(path, Path(found))
        return found

    def parse_snippets(self, lines: list[str], source: object = None, **options: Any) -> Any:
        # With no source, these are the page's own lines, whose comments have gone already.
        if source:
            comments = Comments("\n".join(lines))
            if comments.mistake:
                raise RulesError(f"In a snippet, {comments.mistake}")
            lines = comments.removed().split("\n")
        return super().parse_snippets(lines, source, **options)
