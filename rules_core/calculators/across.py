"""A calculator's odds as one of its inputs changes, such as success against each DC."""

import math
from collections.abc import Iterable, Mapping
from fractions import Fraction

from rules_core.calculators.calculator import Calculator
from rules_core.calculators.odds import Chances, OddsRunner
from rules_core.dice import WORK_BUDGET
from rules_core.errors import TooMuchWorkError
from rules_core.fields import NumberField
from rules_core.values import Number, Value, is_number


def numeric_inputs(calculator: Calculator) -> list[NumberField]:
    """The inputs that odds can be charted across, those with a range of their own first."""
    fields = [field for field in calculator.inputs.values() if isinstance(field, NumberField)]
    wide = [field for field in fields if math.floor(field.max) > math.ceil(field.min)]
    return sorted(wide, key=lambda field: field.rule.across is None)


def odds_across(
    calculator: Calculator,
    inputs: Mapping[str, object],
    switches: Mapping[str, object],
    name: str,
    points: range,
) -> dict[str, dict[int, Chances]]:
    """For each of the calculator's results, its chances with the input `name` at each point.

    Raises TooMuchWorkError as soon as one point shows that all of them would be past the budget.
    """
    found: dict[str, dict[int, Chances]] = {result: {} for result in calculator.results}
    for point in points:
        runner = OddsRunner(calculator, switches)
        forecast = runner.forecast(calculator.inputs.read({**inputs, name: point}))
        for result, chances in forecast.chances.items():
            found[result][point] = chances
        if runner.spent * len(points) > WORK_BUDGET:
            raise TooMuchWorkError(calculator.phrase("There are too many possible rolls to chart."))
    return found


def result_that_moves(
    calculator: Calculator, odds: Mapping[str, Mapping[int, Chances]]
) -> str | None:
    """The result to chart: the first that changes, starting with those whose odds are shown."""
    labelled = [name for name in calculator.results if calculator.steps[name].label]
    for name in [*calculator.rule.odds, *labelled, *calculator.results]:
        first, *others = odds[name].values()
        always_given = all(None not in chances for chances in odds[name].values())
        if always_given and any(chances != first for chances in others):
            return name
    return None


def all_numbers(values: Iterable[Value]) -> bool:
    return all(map(is_number, values))


def average(chances: Chances) -> Number:
    return sum(
        value * chance for value, chance in chances.items() if isinstance(value, int | Fraction)
    )
