"""The Markdown that authors write: Python-Markdown with Material's usual extensions, and theirs."""

import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import chain, count
from typing import Any

from lxml.html.defs import tags as known_tags
from markdown import Markdown
from markdown.inlinepatterns import InlineProcessor

from rules_core import RulesError
from rules_core.html import Html
from rulewright.names import slug
from rulewright.pages.attribute_lists import AttributeLists
from rulewright.pages.commonmark_blocks import CommonMarkBlocks
from rulewright.pages.snippets import SNIPPETS, PublicSnippets
from rulewright.privacy import Privacy
from rulewright.reading.yaml_file import MAX_DEPTH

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
    def __init__(self, extensions: Mapping[str, Mapping[str, Any]], privacy: Privacy):
        """`extensions` are the project's own, each with its settings."""
        settings = {
            name: _EXTENSIONS.get(name, {}) | dict(extensions.get(name, {}))
            for name in [*_EXTENSIONS, *extensions]
        }
        settings["toc"].setdefault("slugify", self._anchor)
        self._anchors: set[str] = set()
        snippets = (
            [PublicSnippets(privacy, **settings.pop(SNIPPETS))] if SNIPPETS in settings else []
        )
        self._markdown = Markdown(
            extensions=[*settings, *snippets, AttributeLists(), CommonMarkBlocks()],
            extension_configs=settings,
            output_format="html",
        )
        self._markdown.inlinePatterns.register(
            _Placeholder(r"<([a-zA-Z]\w*)(?: [^=/>]*)?>"), "placeholder", 91
        )
        # While a site is served, most of its pages are the same at each build.
        self.to_html = lru_cache(maxsize=256)(self._to_html)

    def _anchor(self, heading: str, separator: str) -> str:
        """Numbered as GitHub numbers repeats, so that links written there still work."""
        name = slug(heading) or "section"
        anchors = chain([name], (f"{name}-{number}" for number in count(1)))
        self._anchors.add(anchor := next(each for each in anchors if each not in self._anchors))
        return anchor

    def _to_html(self, text: str) -> str:
        self._anchors = set(re.findall(r"\{:? *#([\w-]+)", text))
        opened = _OPEN_TO_MARKDOWN.sub(
            lambda found: found[0] + ' markdown="1"' * bool(found[2]), text
        )
        try:
            return self._markdown.reset().convert(opened)
        except RecursionError:
            raise RulesError(f"This page nests over {MAX_DEPTH} deep.") from None

    def code_html(self, code: str, language: str) -> Html:
        fence = "`" * (3 + code.count("`"))
        return Html(self.to_html(f"{fence}{language.replace('yml', 'yaml')}\n{code}\n{fence}"))


_dialects: dict[str, Dialect] = {}


def dialect_with(extensions: Mapping[str, Mapping[str, Any]], privacy: Privacy) -> Dialect:
    """The last one again, unless the project's extensions have changed or read other files."""
    if (key := repr(extensions)) not in _dialects or SNIPPETS in extensions:
        _dialects.clear()
        _dialects[key] = Dialect(extensions, privacy)
    return _dialects[key]


class _Placeholder(InlineProcessor):
    """Keeps something like `<your name>` as text, where a browser would hide it."""

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[str | None, int | None, int | None]:  # type: ignore[override]
        if m[1].lower() in _TAGS:
            return None, None, None
        return f"&lt;{m[0][1:-1]}&gt;", m.start(), m.end()
