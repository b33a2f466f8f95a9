"""The values down and across a look-up table, and the table for an author who gives none."""

from itertools import count

from rules_core import RulesError
from rules_core.calculators.across import points_across
from rules_core.calculators.calculator import Calculator
from rules_core.fields import Field
from rules_core.formula import Formula
from rules_core.values import Spec, Value, read_number

_MOST = {"rows": 11, "columns": 6}
_NUMBERS = ("number", "fraction")


def read_values(calculator: Calculator, lookup: Spec, axis: str) -> list[object]:
    """An axis's values as a player would type them. Raises RulesError if one is not accepted."""
    field = calculator.inputs[lookup[axis]["input"]]
    values = [
        Formula(typed)(calculator.game.numbers)
        if field.type in _NUMBERS and isinstance(typed, str) and read_number(typed) is None
        else typed
        for typed in lookup[axis]["values"] or _spread(calculator, field, axis)
    ]
    if not values:
        raise RulesError(f"List the `values` that {field.name} takes in this table.")
    for value in values:
        field.read(value)
    return values


def usual_lookup(calculator: Calculator) -> Spec | None:
    """A table of the first two inputs that can make one, those in plain sight and numbers first."""
    idle = calculator.inputs.idle({})
    fields = sorted(
        (
            field
            for field in calculator.inputs.values()
            if field.name not in idle and len(_spread(calculator, field, "columns")) > 1
        ),
        key=lambda field: (field.spec["folded"], field.type not in _NUMBERS),
    )
    if not fields:
        return None
    across = [each for each in fields[1:] if not each.spec["folded"] and not each.holds_entries]
    axes = zip(("rows", "columns"), [fields[0], *across], strict=False)
    return {"result": [], "inputs": {}} | {
        axis: {"input": field.name, "values": []} for axis, field in axes
    }


def _spread(calculator: Calculator, field: Field, axis: str) -> list[Value]:
    match field.type:
        case "flag":
            return [False, True]
        case "choice":
            return list(field.options)
        case "conditions":
            return list(calculator.game.spec["conditions"])
        case "number" | "fraction":
            points = points_across(field, read_number(field.default))
            return list(_round_numbers(points, _MOST[axis])) if points else []
    return []


def _round_numbers(points: range, most: int) -> range:
    """At most so many numbers among the points, going up in 1s, 2s, 5s, 10s and so on."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    spreads = (range(points[0] + -points[0] % step, points[-1] + 1, step) for step in steps)
    return next(spread for spread in spreads if len(spread) <= most)
