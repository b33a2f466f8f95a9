"""Remarks on what shapes an answer without showing on the form, such as a sheet or a switch."""

from collections.abc import Iterable, Iterator, Mapping

from rules_core.calculators.calculator import Calculator
from rules_core.calculators.reach import conditions_noticed
from rules_core.characters.character import Character
from rules_core.characters.filling import FilledInputs
from rules_core.conditions import ActiveConditions
from rules_core.fields import ConditionsField, Field, Fields, ListField, entries_in
from rules_core.html import Html, join, tag
from rules_core.values import Value
from rules_core.wording import lower_first


def from_sheet_html(
    calculator: Calculator, character: Character, filled: FilledInputs, *, every_pick: bool
) -> Html:
    """What came from the character's sheet, and what the player has typed over it.

    A pick that is in plain sight on the form is left out, unless `every_pick` is wanted.
    """
    phrase, fields = calculator.phrase, calculator.inputs
    taken = [
        _picked(calculator, filled, name)
        if name in filled.picked
        else _in_words(calculator, fields[name], filled.inputs[name])
        for name in filled.sources
        if every_pick or name not in filled.picked or fields[name].rule.folded
    ]
    over = [_name_of(fields[name]) for name in typed_over(calculator, filled)]
    from_sheet = phrase("From {name}’s sheet: {what}.", name=character.name, what=_listed(taken))
    typed = phrase("Typed over {name}’s sheet: {what}.", name=character.name, what=_listed(over))
    return join(
        any(taken) and tag("p.rw-hint", from_sheet),
        bool(over) and tag("p.rw-remark", typed, data_tone="mixed"),
    )


def typed_over(calculator: Calculator, filled: FilledInputs) -> list[str]:
    """The inputs that count, and that hold something other than what the sheet has for them."""
    not_typed = filled.sources.keys() | calculator.inputs.idle(filled.inputs)
    return [
        name
        for name, pick in filled.offered.items()
        if name not in not_typed and _as_in_form(pick.value) != _as_in_form(filled.inputs[name])
    ]


def folded_in_words(calculator: Calculator, filled: FilledInputs) -> str:
    """The options in use that a closed fold hides, less those that came from a sheet."""
    typed = {name: value for name, value in filled.inputs.items() if name not in filled.sources}
    return _listed(_folded(calculator, calculator.inputs, typed))


def _folded(calculator: Calculator, fields: Fields, values: Mapping[str, Value]) -> Iterator[str]:
    for name, value in values.items():
        field = fields[name]
        if field.rule.folded:
            yield _in_words(calculator, field, value)
        if isinstance(field, ListField):
            for entry in entries_in(value):
                yield from _folded(calculator, field.columns, entry)


def unnoticed_html(calculator: Calculator, filled: FilledInputs) -> Html:
    """The conditions that the player has ticked, but that this calculator takes no account of."""
    names = [
        calculator.conditions.name(id)
        for name, field in calculator.inputs.items()
        if isinstance(field, ConditionsField) and name not in filled.sources
        for id in _ids(filled.inputs[name])
        if id not in conditions_noticed(calculator, name)
    ]
    said = calculator.phrase("No difference here: {what}.", what=_listed(names))
    return join(bool(names) and tag("p.rw-hint", said))


def switches_html(calculator: Calculator, switches: Mapping[str, object]) -> Iterator[Html]:
    """Each of the calculator's switches that the table has changed."""
    phrase = calculator.phrase
    for id, switch in calculator.switches.items():
        if switches.get(id, switch.default) != switch.default:
            state = phrase("off") if switch.default else phrase("on")
            said = phrase(
                "Your table has switched this {state}: {switch}.", state=state, switch=switch.label
            )
            yield tag("p.rw-hint", said)


def _picked(calculator: Calculator, filled: FilledInputs, name: str) -> str:
    return f"{filled.offered[name].label} {calculator.inputs[name].in_words(filled.inputs[name])}"


def _in_words(calculator: Calculator, field: Field, value: Value) -> str:
    """Such as "helps 2". An input that is at its default, or changes nothing, gives no words."""
    if value == field.read(field.default):
        return ""
    if isinstance(field, ConditionsField):
        noticed = conditions_noticed(calculator, field.name)
        names = _listed(calculator.conditions.name(id) for id in _ids(value) if id in noticed)
        # Where two inputs hold conditions, as for the two sides of a contest, say whose they are.
        is_alone = (
            sum(isinstance(each, ConditionsField) for each in calculator.inputs.values()) == 1
        )
        return names if is_alone or not names else f"{_name_of(field)}: {names}"
    if value is True or isinstance(value, tuple):
        return _name_of(field)
    if value is False:
        return f"{_name_of(field)}: {field.in_words(value)}"
    return f"{_name_of(field)} {field.in_words(value)}"


def _name_of(field: Field) -> str:
    name = lower_first(field.label)
    return f"{name} ({lower_first(field.rule.group)})" if field.rule.group else name


def _listed(words: Iterable[str]) -> str:
    return ", ".join(dict.fromkeys(filter(None, words)))


def _ids(conditions: Value) -> list[str]:
    return conditions.ids if isinstance(conditions, ActiveConditions) else []


def _as_in_form(value: Value) -> object:
    """What a form keeps of a value. Of conditions, it keeps neither the details nor the order."""
    return set(_ids(value)) if isinstance(value, ActiveConditions) else value
