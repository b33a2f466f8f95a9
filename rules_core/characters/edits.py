"""Changes that a player makes by hand on a sheet."""

from collections.abc import Mapping
from typing import Any

from rules_core.characters.character import Character, conditions_field
from rules_core.errors import RulesError, UnknownNameError
from rules_core.fields import Field
from rules_core.game import Game
from rules_core.values import plain


def sheet_field(game: Game, name: str) -> Field:
    if name not in game.sheet.inputs:
        raise UnknownNameError("field on the sheet", name, game.sheet.inputs)
    return game.sheet.inputs[name]


def set_value(character: Character, path: str, typed: object) -> Character:
    """`path` is a field's name, or `list.place.field` for a field of an entry."""
    name, _, inner = path.partition(".")
    field = sheet_field(character.game, name)
    if not inner:
        return character.with_fields({name: plain(field.read(typed))})
    place, _, column = inner.partition(".")
    entries = character.entries(field)
    if int(place) >= len(entries):
        raise _list_changed(character)
    entries[int(place)][column] = plain(field.columns[column].read(typed, f"{name}.{place}."))
    return character.with_fields({name: entries})


def add_entry(character: Character, field: Field, given: Mapping[str, Any]) -> Character:
    """Add an entry to a list. For a condition, `given` holds its `id`."""
    entries = character.entries(field)
    columns = list(field.columns)
    if field.type == "conditions":
        id = character.game.conditions.find(given["id"])
        condition = character.game.entry("condition", id)
        if not condition["repeats"] and any(entry.get("id") == id for entry in entries):
            renewed = [
                {**entry, **given, "id": id} if entry.get("id") == id else entry
                for entry in entries
            ]
            return character.with_fields({field.name: renewed})
        entries = [entry for entry in entries if entry.get("id") not in condition["replaces"]]
        columns, given = character.game.conditions.details(id), {**given, "id": id}
    if len(entries) >= field.most_entries:
        raise RulesError(f"{field.label} must be {field.accepts()}.")
    entry = {name: field.columns[name].default for name in columns} | dict(given)
    return character.with_fields({field.name: [*entries, entry]})


def put_on(character: Character, condition: str) -> Character:
    return add_entry(character, _where_conditions_go(character), {"id": condition})


def take_off(character: Character, condition: str) -> Character:
    """End a condition, however many times the character has it."""
    field = _where_conditions_go(character)
    kept = [entry for entry in character.entries(field) if entry.get("id") != condition]
    return character.with_fields({field.name: kept})


def _where_conditions_go(character: Character) -> Field:
    field = conditions_field(character.game)
    if field is None:
        raise RulesError("This game's sheet keeps no conditions.")
    return field


def remove_entry(character: Character, field: Field, place: int, of: int) -> Character:
    """`of` is how many entries the player saw. With any other number, places may have moved."""
    entries = character.entries(field)
    if of != len(entries):
        raise _list_changed(character)
    return character.with_fields({field.name: entries[:place] + entries[place + 1 :]})


def _list_changed(character: Character) -> RulesError:
    return RulesError(character.game.phrase("That list has just changed, perhaps in another tab."))
