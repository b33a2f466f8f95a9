"""Changes that a player makes by hand on a sheet. Each raises RulesError if it can't be made."""

from rules_core.characters.character import Character
from rules_core.errors import RulesError, UnknownNameError
from rules_core.fields import ConditionsField, EntriesField, Field, StoredEntry
from rules_core.game import Game
from rules_core.values import plain


def sheet_field(game: Game, name: str) -> Field:
    if name not in game.sheet.inputs:
        raise UnknownNameError("field on the sheet", name, game.sheet.inputs)
    return game.sheet.inputs[name]


def sheet_list(game: Game, name: str) -> EntriesField:
    """As `sheet_field`, for a field that holds entries."""
    field = sheet_field(game, name)
    if not isinstance(field, EntriesField):
        raise RulesError(f"{field.label} must be {field.accepts()}.", field=name)
    return field


def set_value(character: Character, path: str, typed: object) -> Character:
    """`path` is a field's name, or `list.place.field` for a field of an entry."""
    name, _, inner = path.partition(".")
    if not inner:
        return character.with_fields({name: plain(sheet_field(character.game, name).read(typed))})
    place, _, column = inner.partition(".")
    field = sheet_list(character.game, name)
    entries = character.entries(field)
    if int(place) >= len(entries):
        raise _list_changed(character)
    entries[int(place)][column] = plain(field.columns[column].read(typed, f"{name}.{place}."))
    return character.with_fields({name: entries})


def add_entry(character: Character, field: EntriesField, given: StoredEntry) -> Character:
    """Add an entry to a list. For a condition, `given` holds its `id`."""
    return character.with_fields({field.name: field.with_entry(character.entries(field), given)})


def put_on(character: Character, condition: str) -> Character:
    return add_entry(character, _where_conditions_go(character), {"id": condition})


def take_off(character: Character, condition: str) -> Character:
    """End a condition, however many times the character has it."""
    field = _where_conditions_go(character)
    kept = [entry for entry in character.entries(field) if entry.get("id") != condition]
    return character.with_fields({field.name: kept})


def _where_conditions_go(character: Character) -> ConditionsField:
    if character.game.conditions_field is None:
        raise RulesError("This game's sheet keeps no conditions.")
    return character.game.conditions_field


def remove_entry(character: Character, field: EntriesField, place: int, of: int) -> Character:
    """`of` is how many entries the player saw. With any other number, places may have moved."""
    entries = character.entries(field)
    if of != len(entries):
        raise _list_changed(character)
    return character.with_fields({field.name: entries[:place] + entries[place + 1 :]})


def _list_changed(character: Character) -> RulesError:
    return RulesError(character.game.phrase("That list has just changed, perhaps in another tab."))
