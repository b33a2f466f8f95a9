"""One character. What was stored is kept whole, even the parts that the game no longer knows."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NotRequired, TypedDict

from rules_core.calculators.answer import Answer
from rules_core.calculators.run import RollRunner
from rules_core.dice import TableFaces
from rules_core.errors import RulesError
from rules_core.fields import EntriesField, Field, StoredEntry
from rules_core.game import Game
from rules_core.values import Scope


class StoredCharacter(TypedDict):
    """A character as a party's JSON holds it. Any other keys that it has are kept too."""

    id: str
    name: str
    fields: dict[str, object]
    # See `gauges.keep_full_gauges_full`.
    met_by_maximum: NotRequired[object]


class Character:
    """Never changed: an edit gives a new character, so the old one can be its undo."""

    def __init__(self, game: Game, stored: StoredCharacter):
        self.game = game
        self.stored = stored
        self.id = stored["id"]
        self.name = stored["name"]
        self.fields: Mapping[str, object] = stored["fields"]

    def with_fields(self, fields: Mapping[str, object]) -> Character:
        """This character, with other stored values for some fields."""
        return Character(self.game, {**self.stored, "fields": {**self.fields, **fields}})

    def typed(self, field: Field) -> object:
        """What is stored for a field, or its default if the field is newer than the character."""
        return self.fields.get(field.name, field.default)

    def has_list(self, field: EntriesField) -> bool:
        """Whether a list is stored for the field. Its type may have changed since it was stored."""
        return isinstance(self.typed(field), list)

    def entries(self, field: EntriesField) -> list[StoredEntry]:
        """A list's stored entries, each as a new dict. Raises RulesError unless `has_list`."""
        return field.stored_entries(self.typed(field))

    def understood(self, field: EntriesField) -> dict[int, StoredEntry]:
        """The entries that count, by their place in the list, without unknown fields."""
        entries = self.entries(field)
        known, doubles = field.known_entries(entries), field.doubles(entries)
        return {place: entry for place, entry in known.items() if place not in doubles}

    def doubled(self) -> set[str]:
        """The ids of the conditions that are stored more than once, though they don't repeat."""
        field = self.game.conditions_field
        if field is None or not self.has_list(field):
            return set()
        return set(field.doubles(self.entries(field)).values())

    def conditions(self) -> list[str]:
        """The ids of the conditions on the character, less any that the game no longer has."""
        field = self.game.conditions_field
        if field is None or not self.has_list(field):
            return []
        return [str(entry["id"]) for entry in self.understood(field).values()]

    @cached_property
    def sheet(self) -> Answer:
        """The sheet, worked out. Raises RulesError if a stored value is one that it refuses."""
        sheet = self.game.sheet
        typed = {name: self._to_read(field) for name, field in sheet.inputs.items()}
        return RollRunner(sheet, {}, TableFaces([])).answer(sheet.inputs.read(typed))

    def _to_read(self, field: Field) -> object:
        if isinstance(field, EntriesField):
            return list(self.understood(field).values())
        return self.typed(field)

    @property
    def problem(self) -> str | None:
        """Why the sheet can't be worked out, as when the author has since narrowed a limit."""
        try:
            _ = self.sheet
        except RulesError as error:
            return str(error)
        return None

    @property
    def values(self) -> Scope:
        """The sheet's fields and steps by name. Raises RulesError if it has a `problem`."""
        return self.sheet.values

    def strays(self) -> Iterator[str]:
        """The names of what is stored but is no longer in the game."""
        fields = self.game.sheet.inputs
        yield from (name for name in self.fields if name not in fields)
        for field in fields.values():
            if isinstance(field, EntriesField) and self.has_list(field):
                entries = self.entries(field)
                known = field.known_entries(entries)
                for place, entry in enumerate(entries):
                    if place in known:
                        yield from (name for name in entry if name not in known[place])
                    else:
                        yield field.entry_title(entry, place + 1)


def differences(before: Character, after: Character) -> list[str]:
    """What has changed, such as "Health 40 → 33" and "Prone ends". Neither may have a problem."""
    return [
        change
        for name, field in before.game.sheet.inputs.items()
        for change in field.changes(before.values[name], after.values[name])
    ]
