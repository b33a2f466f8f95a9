"""A Python-Markdown extension that spares smart quotes the texts that have no quotes.

Smart quotes try sixteen patterns on every text, which takes as long as the rest of a conversion.
"""

from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.treeprocessors import Treeprocessor
from markdown.util import AtomicString


class QuickerQuotes(Extension):
    """Only for the extensions that are always on, since another may edit text later still."""

    def extendMarkdown(self, md: Markdown) -> None:
        md.treeprocessors.register(_MarkUnquoted(md), "unquoted", 6.01)  # Smart quotes are at 6.


class _MarkUnquoted(Treeprocessor):
    def run(self, root: Element) -> None:
        for element in root.iter():
            element.text, element.tail = _marked(element.text), _marked(element.tail)


def _marked(text: str | None) -> str | None:
    """Python-Markdown tries no pattern on an AtomicString."""
    return AtomicString(text) if text and "'" not in text and '"' not in text else text
