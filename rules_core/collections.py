"""A game's collections: spells, monsters, gear, or anything else that comes as many entries."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from rules_core.errors import RulesError, UnknownNameError

# The fields that hold an entry's prose, unless its collection names others.
PROSE_FIELDS = ("text", "description", "desc")

# A number that is not whole stays as it was typed, such as "1/4" or "0.50".
type EntryValue = str | int | list["EntryValue"] | dict[str, "EntryValue"]


class Flag(str):
    """A yes or a no, which prints as a word and which a template can test."""

    def __bool__(self) -> bool:
        return self.lower() == "yes"


class ById[T](dict[str, T]):
    """Things by their ids. Looking up any other id with `[]` raises UnknownNameError.

    `kind` and `sections` are passed on to that error.
    """

    def __init__(
        self, kind: str, things: Iterable[tuple[str, T]] = (), sections: Sequence[str] = ()
    ):
        super().__init__(things)
        self._kind = kind
        self._sections = sections

    def __missing__(self, id: str) -> T:
        raise UnknownNameError(self._kind, id, self, self._sections)


class CollectionEntry:
    """One spell, monster or piece of gear. Never changed once made.

    `fields` are in the order written, and leave out those that the collection hides. Two entries
    are equal only if they have the same order too, because a page shows the fields in it.
    """

    def __init__(self, id: str, name: str, fields: Mapping[str, EntryValue]):
        self.id = id
        self.name = name
        self.fields = fields

    @property
    def aliases(self) -> list[str]:
        """The other names that a page may call it by."""
        written = self.fields.get("aliases") or []
        return [str(each) for each in (written if isinstance(written, list) else [written])]

    def __repr__(self) -> str:
        return f"CollectionEntry({self.id!r}, {self.name!r}, {self.fields!r})"

    def __eq__(self, other: object) -> bool:
        # Dicts are equal in any order, but their reprs are not.
        return self is other or (isinstance(other, CollectionEntry) and repr(self) == repr(other))

    def __hash__(self) -> int:
        return hash((self.id, self.name))


class _EntriesNotGiven(Mapping[str, CollectionEntry]):
    """Stands for entries that a game was not given. Any reading of them raises RulesError."""

    def __init__(self, collection_id: str):
        self._message = (
            f"The entries of '{collection_id}' were not given to this game, as rules.json does "
            "not hold them. Use `rulewright.load_game`, or pass `collections` to `Game`."
        )

    def __getitem__(self, id: str) -> CollectionEntry:
        raise RulesError(self._message)

    def __iter__(self) -> Iterator[str]:
        raise RulesError(self._message)

    def __len__(self) -> int:
        raise RulesError(self._message)


class Collection(NamedTuple):
    """A collection's entries, and what to show of them."""

    id: str
    title: str
    # By id, in alphabetical order of name.
    entries: Mapping[str, CollectionEntry]
    # What to call each field that any entry has.
    labels: Mapping[str, str]
    # The fields that hold an entry's name and its id.
    identity: tuple[str, str] = ("name", "id")
    # The fields that hold its prose.
    prose: Sequence[str] = PROSE_FIELDS
    # The fields that the list shows beside each name, and those that it can be filtered by.
    columns: Sequence[str] = ()
    filters: Sequence[str] = ()


def entries_by_id(collection_id: str, entries: Iterable[CollectionEntry]) -> ById[CollectionEntry]:
    """The `entries` of a Collection, in the order given."""
    return ById(f"entry of {collection_id}", ((entry.id, entry) for entry in entries))


def collections_by_id(titles: Mapping[str, str], given: Iterable[Collection]) -> ById[Collection]:
    """A collection for each id in `titles`: the one `given`, or else one that can't be read."""
    bare = ((id, Collection(id, title, _EntriesNotGiven(id), {})) for id, title in titles.items())
    collections = ById("collection", bare, ["collections"])
    collections.update((collection.id, collection) for collection in given)
    return collections
