"""The Markdown that authors write: Python-Markdown with Material's usual extensions, and theirs."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

from markdown import Extension, Markdown

from rules_core import RulesError
from rulewright.names import slug
from rulewright.pages.arrival import Loss, lost_in_conversion
from rulewright.pages.attribute_lists import AttributeLists
from rulewright.pages.commonmark_blocks import CommonMarkBlocks
from rulewright.pages.html_blocks import HtmlBlocks
from rulewright.pages.literal_signs import LiteralSigns
from rulewright.pages.long_paragraphs import LongParagraphs
from rulewright.pages.obsidian import STAT_BLOCK_FENCE, ObsidianSyntax
from rulewright.pages.quotes import QuickerQuotes
from rulewright.pages.skeletons import Skeleton
from rulewright.privacy import Privacy
from rulewright.reading.yaml_file import MAX_DEPTH

# It imports much of the network library, which few projects need.
lazy from rulewright.pages.snippets import PublicSnippets

MAX_TEXTS_KEPT = 2048

_SNIPPETS = "pymdownx.snippets"
_SNIPPET_MARK = "-8<-"
# Of these, only snippets read other files. There is no telling what any other extension reads.
_STOCK_EXTENSION = re.compile(
    r"(?:markdown\.extensions|pymdownx)\.\w+|abbr|admonition|attr_list|codehilite|def_list|extra"
    r"|footnotes|md_in_html|meta|nl2br|sane_lists|smarty|tables|toc|wikilinks"
)
# An author who lists one of these gets these settings, in the place of those below.
_WHEN_LISTED: dict[str, dict[str, Any]] = {
    # Material's stylesheet has rules for only this style of tabs.
    "pymdownx.tabbed": {"alternate_style": True},
    "pymdownx.tilde": {},
    "smarty": {},
}
_EXTENSIONS: dict[str, dict[str, Any]] = {
    "admonition": {},
    "def_list": {},
    "footnotes": {},
    "md_in_html": {},
    "smarty": {"smart_dashes": False, "smart_ellipses": False},
    "tables": {},
    "toc": {"marker": ""},
    "pymdownx.details": {},
    "pymdownx.escapeall": {"hardbreak": True},
    "pymdownx.highlight": {},
    "pymdownx.mark": {},
    "pymdownx.quotes": {"callouts": True},
    "pymdownx.superfences": {},
    "pymdownx.tasklist": {},
    "pymdownx.tilde": {"subscript": False},
}


class Conversion(NamedTuple):
    html: str
    # The files of the snippets that it includes.
    snippets: Sequence[Path] = ()
    # Whether the same text always gives this HTML, as it does unless other files may be read.
    is_repeatable: bool = True
    # The words of the text that the HTML lacks, if there are any.
    loss: Loss | None = None


class Dialect:
    """Converts Markdown to HTML, and remembers each conversion that is repeatable.

    `extensions` are the project's own, each with its settings. Raises RulesError if one can't be
    loaded. Several threads may use it at once.
    """

    def __init__(self, extensions: Mapping[str, Mapping[str, Any]]):
        self._extensions = extensions
        # The short cuts rely on knowing what each extension does to text.
        self._is_usual = extensions.keys() <= _EXTENSIONS.keys() - {"smarty"}
        self._has_strangers = not all(map(_STOCK_EXTENSION.fullmatch, extensions))
        # The lock guards the parser, and what is noted of the text that it is converting.
        self._converting = Lock()
        self._anchors: set[str] = set()
        self._repeats: Counter[str] = Counter()
        self._snippets: list[Path] = []
        self._privacy: Privacy | None = None
        try:
            self._markdown = self._make_markdown()
        except KeyError as error:
            raise RulesError(f"One of the extensions has no option called {error}.") from None
        except (AttributeError, ImportError, TypeError, ValueError) as error:
            raise RulesError(f"An extension can't be used: {error}") from None
        self._convert_once = lru_cache(MAX_TEXTS_KEPT)(self._convert)

    def convert(self, text: str, privacy: Privacy) -> Conversion:
        """The HTML of `text`. `privacy` says which files it may include as snippets.

        Raises RulesError if it nests too deeply, names a private snippet, or stops an extension.
        """
        snippets = self._extensions.get(_SNIPPETS)
        has_snippets = snippets is not None and (
            _SNIPPET_MARK in text or snippets.get("auto_append")
        )
        if has_snippets or self._has_strangers:
            return self._convert(text, privacy)._replace(is_repeatable=False)
        return self._convert_once(text)

    def convert_one_of_many(self, text: str, privacy: Privacy) -> Conversion:
        """As `convert`, but far quicker where many texts differ only in their words."""
        if not self._is_usual:
            return self.convert(text, privacy)
        skeleton = Skeleton(text)
        conversion = self._convert_once(skeleton.text)
        # Only the whole text can say which words were lost.
        if conversion.loss:
            return self._convert_once(text)
        return Conversion(skeleton.filled(conversion.html))

    def loss_between(self, text: str, html: str) -> Loss | None:
        """The words of the Markdown `text` that `html` lacks, as far as can be told."""
        # There is no telling which words are the syntax of a stranger's extension.
        return None if self._has_strangers else lost_in_conversion(text, html, self._extensions)

    def _make_markdown(self) -> Markdown:
        defaults = _EXTENSIONS | {
            name: _WHEN_LISTED[name] for name in self._extensions.keys() & _WHEN_LISTED
        }
        settings = {
            name: {**defaults.get(name, {}), **self._extensions.get(name, {})}
            for name in [*_EXTENSIONS, *self._extensions]
        }
        settings["toc"].setdefault("slugify", self._anchor)
        fences = settings["pymdownx.superfences"]
        fences["custom_fences"] = [STAT_BLOCK_FENCE, *fences.get("custom_fences", ())]
        ours: list[Extension] = [
            AttributeLists(),
            CommonMarkBlocks(),
            HtmlBlocks(),
            LiteralSigns(),
            LongParagraphs(),
            ObsidianSyntax(),
        ]
        if self._is_usual:
            ours.append(QuickerQuotes())
        if _SNIPPETS in settings:
            ours.insert(0, PublicSnippets(self._admit_snippet, **settings.pop(_SNIPPETS)))
        return Markdown(
            extensions=[*settings, *ours], extension_configs=settings, output_format="html"
        )

    def _admit_snippet(self, name: str, file: Path) -> None:
        """Note that a text includes `file`. Raises RulesError if that may not be shown."""
        assert self._privacy, "Only a text that has a snippet's mark can include one."
        if reason := self._privacy.reason(file):
            raise RulesError(f"'{name}' {reason}, so it can't be used here.")
        self._snippets.append(self._privacy.require_showable(file))

    def _anchor(self, heading: str, separator: str) -> str:
        """Numbered as GitHub numbers repeats, so that links written there still work."""
        name = slug(heading) or "section"
        anchor = name
        while anchor in self._anchors:
            self._repeats[name] += 1
            anchor = f"{name}-{self._repeats[name]}"
        self._anchors.add(anchor)
        return anchor

    def _convert(self, text: str, privacy: Privacy | None = None) -> Conversion:
        with self._converting:
            self._anchors = set(re.findall(r"\{:? *#([^\s{}]+)", text))
            self._repeats.clear()
            self._snippets, self._privacy = [], privacy
            try:
                html = self._markdown.reset().convert(text)
            except Exception as error:  # An extension is a program, and can fail as any can.
                # A parser that was stopped half way would misread the next text.
                self._markdown = self._make_markdown()
                raise _as_refusal(error) from None
            return Conversion(html, self._snippets, loss=self.loss_between(text, html))


def _as_refusal(error: Exception) -> RulesError:
    if isinstance(error, RulesError):
        return error
    if isinstance(error, RecursionError):
        return RulesError(f"This page nests over {MAX_DEPTH} deep.")
    return RulesError(f"A Markdown extension stopped on this page: {error}")
