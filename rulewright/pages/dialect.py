"""The Markdown that authors write: Python-Markdown with Material's usual extensions, and theirs."""

import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import chain, count
from pathlib import Path
from threading import Lock
from typing import Any

from lxml.html.defs import tags as known_tags
from markdown import Extension, Markdown
from markdown.inlinepatterns import InlineProcessor

from rules_core import RulesError
from rules_core.html import Html
from rulewright.names import slug
from rulewright.pages.attribute_lists import AttributeLists
from rulewright.pages.commonmark_blocks import CommonMarkBlocks
from rulewright.pages.quotes import QuickerQuotes
from rulewright.pages.shapes import convert_by_shape
from rulewright.privacy import Privacy
from rulewright.reading.yaml_file import MAX_DEPTH

MAX_TEXTS_KEPT = 2048

_SNIPPETS = "pymdownx.snippets"
_SNIPPET_MARK = "-8<-"
# Material's stylesheet has rules for only this style of tabs.
_WHEN_ADDED = {"pymdownx.tabbed": {"alternate_style": True}}
_EXTENSIONS: dict[str, dict[str, Any]] = {
    "admonition": {},
    "def_list": {},
    "footnotes": {},
    "md_in_html": {},
    "smarty": {"smart_dashes": False, "smart_ellipses": False},
    "tables": {},
    "toc": {"marker": ""},
    "pymdownx.escapeall": {"hardbreak": True},
    "pymdownx.highlight": {},
    "pymdownx.superfences": {},
    "pymdownx.tilde": {"subscript": False},
}
_TAGS = known_tags | {"bdi", "dialog", "g", "main", "picture", "svg", "template", "text"}
# On GitHub, a blank line after one of these tags is enough for Markdown to be read inside it.
_OPEN_TO_MARKDOWN = re.compile(
    r"^(```|~~~)(?s:.*?)^\1"
    r"|^<(article|aside|blockquote|center|details|div|figure|section)\b"
    r"(?![^<>]*\smarkdown)(?=[^<>]*>(?:\s*<summary.*</summary>)? *\n *\n)",
    re.MULTILINE,
)


class Dialect:
    """Converts Markdown to HTML, and remembers what it has converted.

    `extensions` are the project's own, each with its settings. Raises RulesError if one can't be
    loaded. Whoever keeps a Dialect for another build must give it that build's `privacy`.
    """

    def __init__(self, extensions: Mapping[str, Mapping[str, Any]], privacy: Privacy):
        self.privacy = privacy
        # How many texts have been converted that may take snippets from other files.
        self.snippet_uses = 0
        # The snippets' files in the last text that was converted.
        self.last_snippets: list[Path] = []
        # A PDF is printed beside the next build, and converts a page to find a problem's line.
        self._converting = Lock()
        self._extensions = extensions
        # The short cuts rely on knowing what each extension does to text.
        self._is_usual = extensions.keys() <= _EXTENSIONS.keys() - {"smarty"}
        self._anchors: set[str] = set()
        try:
            self._markdown = self._make_markdown()
        except (AttributeError, ImportError, KeyError, TypeError, ValueError) as error:
            raise RulesError(f"An extension can't be used: {error}") from None
        self._convert_once = lru_cache(MAX_TEXTS_KEPT)(self._convert)

    def to_html(self, text: str) -> str:
        """Raises RulesError if the text nests too deeply, or names a private snippet."""
        snippets = self._extensions.get(_SNIPPETS)
        if snippets is not None and (_SNIPPET_MARK in text or snippets.get("auto_append")):
            self.snippet_uses += 1
            return self._convert(text)
        return self._convert_once(text)

    def one_of_many_to_html(self, text: str) -> str:
        """As `to_html`, but far quicker where many texts differ only in their words."""
        return convert_by_shape(text, self.to_html) if self._is_usual else self.to_html(text)

    def code_html(self, code: str, language: str) -> Html:
        fence = "`" * (3 + code.count("`"))
        return Html(self.to_html(f"{fence}{language.replace('yml', 'yaml')}\n{code}\n{fence}"))

    def _make_markdown(self) -> Markdown:
        defaults = _EXTENSIONS | _WHEN_ADDED
        settings = {
            name: {**defaults.get(name, {}), **self._extensions.get(name, {})}
            for name in [*_EXTENSIONS, *self._extensions]
        }
        settings["toc"].setdefault("slugify", self._anchor)
        ours: list[Extension] = [AttributeLists(), CommonMarkBlocks()]
        if self._is_usual:
            ours.append(QuickerQuotes())
        if _SNIPPETS in settings:
            # It imports much of the network library, which few projects need.
            from rulewright.pages.snippets import PublicSnippets

            ours.insert(0, PublicSnippets(self._admit_snippet, **settings.pop(_SNIPPETS)))
        markdown = Markdown(
            extensions=[*settings, *ours], extension_configs=settings, output_format="html"
        )
        markdown.inlinePatterns.register(
            _Placeholder(r"<([a-zA-Z]\w*)(?: [^=/>]*)?>"), "placeholder", 91
        )
        return markdown

    def _admit_snippet(self, name: str, file: Path) -> None:
        """Note that a text includes `file`. Raises RulesError if that may not be shown."""
        if reason := self.privacy.reason(file):
            raise RulesError(f"'{name}' {reason}, so it can't be used here.")
        self.last_snippets.append(self.privacy.require_showable(file))

    def _anchor(self, heading: str, separator: str) -> str:
        """Numbered as GitHub numbers repeats, so that links written there still work."""
        name = slug(heading) or "section"
        anchors = chain([name], (f"{name}-{number}" for number in count(1)))
        self._anchors.add(anchor := next(each for each in anchors if each not in self._anchors))
        return anchor

    def _convert(self, text: str) -> str:
        try:
            with self._converting:
                self._anchors = set(re.findall(r"\{:? *#([\w-]+)", text))
                self.last_snippets = []
                return self._markdown.reset().convert(_OPEN_TO_MARKDOWN.sub(_opened, text))
        except RecursionError:
            raise RulesError(f"This page nests over {MAX_DEPTH} deep.") from None


def _opened(found: re.Match[str]) -> str:
    """A tag with the attribute that has Markdown read inside it. A fenced block is left alone."""
    return f'{found[0]} markdown="1"' if found[2] else found[0]


class _Placeholder(InlineProcessor):
    """Keeps something like `<your name>` as text, where a browser would hide it."""

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[str | None, int | None, int | None]:  # type: ignore[override]
        if m[1].lower() in _TAGS:
            return None, None, None
        return f"&lt;{m[0][1:-1]}&gt;", m.start(), m.end()
