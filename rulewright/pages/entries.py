"""The things in a game that a page can link to by id, such as conditions and spells."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from rulewright.names import slug_without_marks

# When an entry's name is a link: always, the first time in each section, in italics, or never.
WhenLinked = Literal["always", "first", "emphasised", "never"]


@dataclass(eq=False)
class Entry:
    """Something with an id that pages can link to, such as a condition."""

    kind: str
    id: str
    name: str
    # Where it is defined: a page's path, and perhaps an anchor.
    address: str
    aliases: list[str] = field(default_factory=list)
    mentions: WhenLinked = "never"
    # Whether a mention must be just as written, with no plural and no change of capitals.
    is_exact: bool = False

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.id}"


class Entries:
    """Finds an entry by `kind:id`, by id, or by name. The first to claim a word keeps it."""

    def __init__(self) -> None:
        self._all: list[Entry] = []
        self._ids: dict[str, Entry] = {}
        self._names: dict[str, Entry] = {}
        self._earlier_ids: dict[str, Entry] = {}

    def __iter__(self) -> Iterator[Entry]:
        return iter(self._all)

    def add(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self._all.append(entry)
            for id in (entry.key, entry.id):
                self._ids.setdefault(id, entry)
            for name in (entry.name, *entry.aliases):
                self._names.setdefault(name.casefold(), entry)
            if not entry.id.isascii():
                earlier = slug_without_marks(entry.id)
                self._earlier_ids |= dict.fromkeys([earlier, f"{entry.kind}:{earlier}"], entry)

    def find(self, typed: str) -> Entry | None:
        return (
            self._ids.get(typed)
            or self._names.get(typed.casefold())
            or self._earlier_ids.get(typed)
        )
