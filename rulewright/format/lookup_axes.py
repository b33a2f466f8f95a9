"""The values down and across a look-up table, and the table for an author who gives none."""

from rules_core import RulesError
from rules_core.calculators.calculator import Calculator
from rules_core.fields import NumberField
from rules_core.formula import Formula
from rules_core.rules import Axis, Lookup
from rules_core.values import read_number

# How many values we choose for an axis, when its input has a range.
_MOST = {"rows": 11, "columns": 6}


def read_values(calculator: Calculator, lookup: Lookup, key: str) -> list[object]:
    """The values of the "rows" or the "columns", as a player would type them.

    Raises RulesError if there are none, or if one is not accepted.
    """
    axis = lookup.axes[key]
    field = calculator.inputs[axis.input]
    values = [
        Formula(typed)(calculator.numbers)
        if isinstance(field, NumberField) and isinstance(typed, str) and read_number(typed) is None
        else typed
        for typed in axis.values or field.table_values(_MOST[key])
    ]
    if not values:
        raise RulesError(f"List the `values` that {field.name} takes in this table.")
    for value in values:
        field.read(value)
    return values


def usual_lookup(calculator: Calculator) -> Lookup | None:
    """A table of the first two inputs that can make one, those in plain sight and numbers first."""
    idle = calculator.inputs.idle({})
    fields = [
        field
        for field in calculator.inputs.values()
        if field.name not in idle and len(field.table_values(_MOST["columns"])) > 1
    ]
    if not fields:
        return None
    down, *others = sorted(
        fields, key=lambda field: (field.rule.folded, not isinstance(field, NumberField))
    )
    across = (each for each in others if not each.rule.folded and not each.holds_entries)
    columns = next((Axis(input=each.name) for each in across), None)
    return Lookup(rows=Axis(input=down.name), columns=columns)
