"""How a collection looks: its list, whole or in part."""

from collections.abc import Sequence
from urllib.parse import urlencode

from macros.entry_layout import EntryLayout
from macros.rendering import render
from macros.sorting import in_order
from rules_core.collections import ById, Collection, CollectionEntry, Flag
from rules_core.errors import UnknownNameError
from rules_core.html import Html
from rules_core.values import read_number, show
from rules_core.wording import Phrasebook


class CollectionMacros:
    """The macros by which a page shows a game's collections.

    A macro's docstring is its line in the guide's reference. An id that is not a collection's
    raises UnknownNameError.
    """

    def __init__(self, collections: ById[Collection], phrase: Phrasebook, language: str):
        self._collections = collections
        self._language = language
        self._phrase = phrase
        self._layout = EntryLayout(phrase)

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

    def _having(
        self, collection: Collection, entries: Sequence[CollectionEntry], name: str, wanted: object
    ) -> list[CollectionEntry]:
        typed = "".join(
            self._words(Flag(show(wanted)) if isinstance(wanted, bool) else wanted)
        ).lower()
        choices, sought = self._choices(collection, name), _compared(typed)
        if sought not in map(_compared, choices):
            raise UnknownNameError(name, typed, choices)
        return [
            entry
            for entry in entries
            if sought in map(_compared, self._words(entry.fields.get(name)))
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
            case list():
                return [word for each in value for word in self._words(each)]
            case {"name": name}:
                return self._words(name)
            case dict():
                return [self._layout.one_line({key: each}) for key, each in value.items()]
        return [] if value in (None, "") else [self._layout.one_line(value)]


def _compared(word: str) -> object:
    """What two spellings of one value have in common, as 3 and 3.0 do."""
    number = read_number(word)
    return word.lower() if number is None else number


def _ranks(texts: Sequence[str], language: str) -> dict[str, int]:
    return {text: rank for rank, text in enumerate(in_order(set(texts), language))}
