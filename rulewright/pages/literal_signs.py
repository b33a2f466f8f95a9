"""A Python-Markdown extension that keeps the signs which a rule uses for itself.

By itself, Python-Markdown reads `3d6*10`, `STR\\DEX`, `#1 rule` and `[Cost]: 5` as markup, and
each then loses a sign or a word.
"""

import re
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.blockprocessors import HashHeaderProcessor
from markdown.inlinepatterns import InlineProcessor
from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor
from markdown.util import ETX, STX, AtomicString

from macros.as_typed import with_labels_escaped, with_times_signs_escaped
from rulewright.markers import AFTER_LABEL

# A backslash escapes only punctuation or the end of a line. Pandoc's `10\ ft` keeps its meaning.
_LONE_BACKSLASH = r"\\\\|(?P<lone>\\(?=[^\s!-/:-@\[-`{-~])|(?<= )\\(?= ))"


class LiteralSigns(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        md.preprocessors.register(_Labels(md), "labels", 19)  # After fences and HTML.
        md.postprocessors.register(_RestoreLabels(md), "labels", 9)
        md.parser.blockprocessors.register(_Headings(md.parser), "hashheader", 70)
        md.treeprocessors.register(_TimesSigns(md), "times_signs", 22)  # Before emphasis, at 20.
        md.inlinePatterns.register(_Backslash(_LONE_BACKSLASH), "backslash", 181)  # Before escapes.


class _Labels(Preprocessor):
    """A backslash would not do here, as a line may turn out to be code."""

    def run(self, lines: list[str]) -> list[str]:
        return with_labels_escaped("\n".join(lines), AFTER_LABEL).split("\n")


class _RestoreLabels(Postprocessor):
    def run(self, text: str) -> str:
        return text.replace(AFTER_LABEL, "")


class _Headings(HashHeaderProcessor):
    """`#Combat` is a heading, but `#1 rule` and a tag such as `#undead` are not.

    A `#` at the end of a heading closes it only after a space or another, so `C#` keeps its sign.
    """

    RE = re.compile(
        r"(?:^|\n)(?P<level>#{2,6}+|#(?=\s|$|[^\da-z][^#/\n]*+#*+(?:\n|$)))"
        r"(?P<header>(?:\\.|[^#\n]|#++(?! *+(?:\n|$))|(?<=[^\s#])#(?!#))*+)#*+ *+(?:\n|$)"
    )


class _TimesSigns(Treeprocessor):
    def run(self, root: Element) -> None:
        for element in root.iter():
            element.text, element.tail = _escaped(element.text), _escaped(element.tail)


def _escaped(text: str | None) -> str | None:
    return with_times_signs_escaped(text) if text and not isinstance(text, AtomicString) else text


class _Backslash(InlineProcessor):
    def handleMatch(self, m: re.Match[str], data: str) -> tuple[str | None, int | None, int | None]:  # type: ignore[override]
        if m["lone"]:
            return f"{STX}{ord('\\')}{ETX}", m.start(), m.end()
        return None, None, None
