"""How a collection looks: its list, and an entry that has no template."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import urlencode

from macros.rendering import markdown, render
from macros.sorting import in_order
from rules_core.collections import PROSE_FIELDS, ById, Collection, CollectionEntry, Flag
from rules_core.errors import UnknownNameError
from rules_core.html import Content, Html, join, tag
from rules_core.values import show
from rules_core.wording import Phrasebook

_TABLE_ROW = re.compile(r"(?<=\|)\n\n(?=\|)")


class CollectionMacros:
    """The macros by which a page shows a game's collections.

    A macro's docstring is its line in the guide's reference. An id that is not a collection's
    raises UnknownNameError.
    """

    def __init__(self, collections: ById[Collection], phrase: Phrasebook, language: str):
        self._collections = collections
        self._language = language
        self._phrase = phrase

    def collection(self, id: str, /, **only: object) -> Html:
        """A collection's list, to filter and sort. With `level=3`, a table of those entries."""
        collection = self._collections[id]
        entries = list(collection.entries.values())
        for name, wanted in only.items():
            if name not in collection.labels:
                raise UnknownNameError("field", name, collection.labels)
            entries = self._having(collection, entries, name, wanted)
        cells = {
            name: [", ".join(self._words(entry.fields.get(name))) for entry in entries]
            for name in collection.columns
        }
        return render(
            "collection",
            phrase=self._phrase,
            collection=collection,
            live=not only,
            rows=[(entry, self._query(collection, entry)) for entry in entries],
            cells=cells,
            ranks={name: _ranks(texts, self._language) for name, texts in cells.items()},
            choices={name: self._choices(collection, name) for name in collection.filters},
        )

    def fields_html(self, collection: Collection, entry: CollectionEntry) -> Html:
        """Short fields as a list of facts, then the prose, then each list of named parts."""
        facts: list[Content] = []
        texts: list[Content] = []
        sections: list[Content] = []
        for name, value in entry.fields.items():
            label = collection.labels[name]
            if name in (*collection.identity, "aliases") or value in ("", [], {}):
                continue
            if name in collection.prose:
                texts.append([bool(texts) and tag("h2", label), prose(value)])
            elif isinstance(value, list) and all(map(_is_part, value)):
                sections.append([tag("h2", label), map(prose, value)])
            else:
                shown = ", ".join(self._words(value))
                facts.append(tag("div", tag("dt", label), tag("dd", shown)))
        return join(bool(facts) and tag("dl.rw-facts", facts, data_is="facts"), texts, sections)

    def _having(
        self, collection: Collection, entries: Sequence[CollectionEntry], name: str, wanted: object
    ) -> list[CollectionEntry]:
        typed = "".join(
            self._words(Flag(show(wanted)) if isinstance(wanted, bool) else wanted)
        ).lower()
        if typed not in map(str.lower, choices := self._choices(collection, name)):
            raise UnknownNameError(name, typed, choices)
        return [
            entry
            for entry in entries
            if typed in map(str.lower, self._words(entry.fields.get(name)))
        ]

    def _choices(self, collection: Collection, name: str) -> list[str]:
        """A field's values, each as it is first spelt."""
        words = [
            word
            for entry in collection.entries.values()
            for word in self._words(entry.fields.get(name))
        ]
        return in_order({word.lower(): word for word in reversed(words)}.values(), self._language)

    def _query(self, collection: Collection, entry: CollectionEntry) -> str:
        """The filters that an entry passes, written as they are in a link."""
        return urlencode(
            [
                (name, word.lower())
                for name in collection.filters
                for word in self._words(entry.fields.get(name))
            ]
        )

    def _words(self, value: object) -> list[str]:
        """A field's value as short texts, one for each value in a list."""
        match value:
            case Flag("yes" | "no"):
                return [self._phrase.show(bool(value))]
            case list():
                return [word for each in value for word in self._words(each)]
            case {"name": name}:
                return self._words(name)
            case dict():
                return [f"{key} {', '.join(self._words(each))}" for key, each in value.items()]
        return [] if value in (None, "") else [" ".join(str(value).split())]


def prose(value: object) -> Html:
    """Markdown from data: one text, a list of paragraphs, or parts with a name and a text."""
    # Some data has a table's rows as paragraphs.
    return markdown(_TABLE_ROW.sub("\n", "\n\n".join(_paragraphs(value))))


def _paragraphs(value: object) -> Iterator[str]:
    if isinstance(value, list):
        for each in value:
            yield from _paragraphs(each)
    elif isinstance(value, dict) and _is_part(value):
        text = "\n\n".join(_paragraphs([value[key] for key in PROSE_FIELDS if key in value]))
        yield f"**{str(value['name']).rstrip('.')}.** {text}"
    elif isinstance(value, dict):
        yield from _paragraphs([{"name": key, "text": each} for key, each in value.items()])
    else:
        yield str(value)


def _is_part(value: object) -> bool:
    return isinstance(value, dict) and "name" in value and not value.keys().isdisjoint(PROSE_FIELDS)


def _ranks(texts: Sequence[str], language: str) -> dict[str, int]:
    return {text: rank for rank, text in enumerate(in_order(set(texts), language))}
