"""Fills a calculator's inputs from a character's sheet."""

from collections.abc import Mapping
from typing import NamedTuple

from rules_core.calculators.calculator import Calculator
from rules_core.characters.character import Character
from rules_core.fields import ConditionsField, EntriesField, Field, entries_in
from rules_core.formula import Formula
from rules_core.rules import InputRule
from rules_core.values import Record, Value
from rules_core.wording import lower_first

# Among typed conditions, this stands for the sheet's own. calculator.js writes it.
FROM_SHEET = "(sheet)"


class Pick(NamedTuple):
    """Something on the sheet that could fill an input, such as one score's modifier."""

    label: str
    value: Value
    # For an entry of a list: the list's name, and the entry's place in it.
    entry: tuple[str, int] | None = None


class FilledInputs(NamedTuple):
    """A calculator's inputs, and where each came from."""

    inputs: Record
    # What the sheet has for each input that it can fill, whether or not that was typed over.
    offered: dict[str, Pick]
    # For each input that the sheet filled, what the working calls it.
    sources: dict[str, str]
    # For each input with picks, the key of the one in use, or "" for none.
    picked: dict[str, str]

    @property
    def entries(self) -> set[tuple[str, int]]:
        """The entries of the sheet's lists that were picked."""
        return {entry for name in self.sources if (entry := self.offered[name].entry)}


def picks_for(field: Field, character: Character) -> dict[str, Pick]:
    """What the player can pick from, by keys that mean the same for every character."""
    sheet, picks = character.game.sheet, {}
    for choice in field.rule.pick:
        name, _, column = choice.partition(".")
        value, source = character.values[name], sheet.inputs.get(name)
        if not isinstance(source, EntriesField):
            picks[name] = Pick(sheet.label(name), value)
            continue
        for number, entry in enumerate(entries_in(value), 1):
            label = source.entry_title(entry, number)
            key = f"{name}.{label.casefold()}"
            pick = Pick(label, entry[column], (name, number - 1))
            picks[f"{key}.{number}" if key in picks else key] = pick
    return picks


def filled_from(input: InputRule) -> set[str]:
    """The names on the sheet that can fill an input."""
    if input.sheet:
        return Formula(input.sheet).names
    return {choice.partition(".")[0] for choice in input.pick}


def fill(
    calculator: Calculator,
    character: Character | None,
    typed: Mapping[str, object],
    picked: Mapping[str, str],
) -> FilledInputs:
    """The calculator's inputs: what was typed, or else the sheet's value, or else the default.

    `picked` holds the key of the pick that the player wants, by input. Where the character has no
    such pick, their first is used, or none if the input is optional. Raises RulesError if an input
    refuses its value.
    """
    if character is None:
        return FilledInputs(_read(calculator, {}, typed), {}, {}, {})
    offered, in_use = {}, {}
    for name, field in calculator.inputs.items():
        if field.rule.pick:
            picks = picks_for(field, character)
            usual = "" if field.rule.optional else next(iter(picks), "")
            key = picked[name] if picked.get(name) in picks else usual
            in_use[name] = "" if name in typed else key
            if key:
                offered[name] = picks[key]
        elif field.rule.sheet:
            formula, sheet = Formula(field.rule.sheet), character.game.sheet
            label = sheet.label(formula.text) if formula.text in sheet.inputs else field.label
            offered[name] = Pick(lower_first(label), formula(character.values))
    inputs = _read(calculator, offered, typed)
    unused = typed.keys() | calculator.inputs.idle(inputs)
    sources = {
        name: calculator.phrase("{name}’s {what}", name=character.name, what=pick.label)
        for name, pick in offered.items()
        if name not in unused
    }
    return FilledInputs(inputs, offered, sources, in_use)


def _read(
    calculator: Calculator, offered: Mapping[str, Pick], typed: Mapping[str, object]
) -> Record:
    from_sheet = {name: pick.value for name, pick in offered.items()}
    given = {**from_sheet, **typed}
    for name, field in calculator.inputs.items():
        if isinstance(field, ConditionsField) and name in typed:
            given[name] = _with_sheets_conditions(typed[name], from_sheet.get(name))
    return calculator.inputs.read(given)


def _with_sheets_conditions(typed: object, from_sheet: Value) -> object:
    """`typed`, with the sheet's conditions in place of FROM_SHEET if it has that."""
    ticked = typed.split(",") if isinstance(typed, str) else typed
    if not isinstance(ticked, list) or FROM_SHEET not in ticked:
        return typed
    own = entries_in(from_sheet)
    return [*own, *(id for id in ticked if id != FROM_SHEET and id not in own)]
