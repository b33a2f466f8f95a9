"""How a collection looks: its list, and an entry that has no template."""

import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from urllib.parse import urlencode

from macros.listing import PROSE_FIELDS, Flag, Item, Listing, alphabetical
from macros.rendering import markdown, render
from rules_core.errors import UnknownNameError
from rules_core.html import Content, Html, join, tag
from rules_core.values import read_number, show
from rules_core.wording import Phrasebook

_NUMBER = re.compile(r"((?:^[-−+])?\d+(?:[./,]\d+)?)")
_THOUSANDS_MARK = re.compile(r"(?<=\d)[,\s](?=\d{3}(?!\d))|(?<=\d)\.(?=(?:\d{3}\.)*\d{3},\d)")
_TABLE_ROW = re.compile(r"(?<=\|)\n\n(?=\|)")


class CollectionMacros:
    def __init__(self, listings: Mapping[str, Listing], phrase: Phrasebook):
        self._listings = listings
        self._phrase = phrase

    def collection(self, id: str, /, **only: object) -> Html:
        """A collection's list, to filter and sort. With `level=3`, a table of those entries."""
        if id not in self._listings:
            raise UnknownNameError("collection", id, self._listings, ["collections"])
        listing = self._listings[id]
        items = listing.items
        for name, wanted in only.items():
            if name not in listing.labels:
                raise UnknownNameError("field", name, listing.labels)
            items = self._having(listing, items, name, wanted)
        cells = {
            name: [", ".join(self._words(item.fields.get(name))) for item in items]
            for name in listing.columns
        }
        return render(
            "collection",
            phrase=self._phrase,
            listing=listing,
            live=not only,
            rows=[(item, self._query(listing, item)) for item in items],
            cells=cells,
            ranks={name: _ranks(texts) for name, texts in cells.items()},
            choices={name: self._choices(listing, name) for name in listing.filters},
        )

    def fields_html(self, listing: Listing, item: Item) -> Html:
        """Short fields as a list of facts, then the prose, then each list of named parts."""
        facts: list[Content] = []
        texts: list[Content] = []
        sections: list[Content] = []
        for name, value in item.fields.items():
            label = listing.labels[name]
            if name in (*listing.identity, "aliases") or value in ("", [], {}):
                continue
            if name in listing.prose:
                texts.append([bool(texts) and tag("h2", label), prose(value)])
            elif isinstance(value, list) and all(map(_is_part, value)):
                sections.append([tag("h2", label), map(prose, value)])
            else:
                shown = ", ".join(self._words(value))
                facts.append(tag("div", tag("dt", label), tag("dd", shown)))
        return join(bool(facts) and tag("dl.rw-facts", facts, data_is="facts"), texts, sections)

    def _having(
        self, listing: Listing, items: Sequence[Item], name: str, wanted: object
    ) -> list[Item]:
        typed = "".join(
            self._words(Flag(show(wanted)) if isinstance(wanted, bool) else wanted)
        ).lower()
        if typed not in map(str.lower, choices := self._choices(listing, name)):
            raise UnknownNameError(name, typed, choices)
        return [
            item for item in items if typed in map(str.lower, self._words(item.fields.get(name)))
        ]

    def _choices(self, listing: Listing, name: str) -> list[str]:
        """A field's values, each as it is first spelt."""
        words = [word for item in listing.items for word in self._words(item.fields.get(name))]
        return sorted({word.lower(): word for word in reversed(words)}.values(), key=_natural)

    def _query(self, listing: Listing, item: Item) -> str:
        """The filters that an entry passes, written as they are in a link."""
        return urlencode(
            [
                (name, word.lower())
                for name in listing.filters
                for word in self._words(item.fields.get(name))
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


def _natural(text: str) -> list[tuple[str, int | Fraction]]:
    """A sort key that puts 1/4 before 2, and "90 feet" before "1,000 feet"."""
    pieces = _NUMBER.split(_THOUSANDS_MARK.sub("", text))
    numbers = [read_number(piece.replace(",", ".")) or 0 for piece in pieces[1::2]]
    return list(zip(map(alphabetical, pieces[::2]), [*numbers, 0], strict=True))


def _ranks(texts: Sequence[str]) -> dict[str, int]:
    return {text: rank for rank, text in enumerate(sorted(sorted(set(texts)), key=_natural))}
