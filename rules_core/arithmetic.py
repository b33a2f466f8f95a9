"""The operators and functions of formulas: exact, on numbers only, and never huge.

They raise TypeError and OverflowError, which a Formula turns into a message that quotes it.
"""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from rules_core.decimals import TypedDecimal, as_decimal
from rules_core.values import NUMBER_TYPES, Number, Value, signed, simplest

MAX_BITS = 256
_TOO_LARGE = "It makes a number of over 77 digits."
_NUMBERS = (*NUMBER_TYPES, bool)  # Yes counts as 1, and no as 0.


def _exact(operation: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Number]:
    """The operation, made to refuse anything but numbers and any result that is too large."""

    def apply(left: Any, right: Any) -> Number:
        if type(left) not in _NUMBERS or type(right) not in _NUMBERS:
            raise TypeError
        result: Number = operation(left, right)
        if (result.bit_length() if isinstance(result, int) else _bits(result)) > MAX_BITS:
            raise OverflowError(_TOO_LARGE)
        return result if isinstance(result, int) else simplest(result)

    return apply


def _bits(number: Number) -> int:
    return max(number.numerator.bit_length(), number.denominator.bit_length())


def _power(base: Number, exponent: Number) -> Number:
    if exponent.denominator != 1:
        raise OverflowError("A power must be a whole number.")
    if abs(exponent.numerator) > MAX_BITS or _bits(base) > MAX_BITS:
        raise OverflowError(_TOO_LARGE)
    result = Fraction(base) ** int(exponent)
    return as_decimal(result) if isinstance(base, TypedDecimal) else result


def quotient(left: Number, right: Number) -> Number:
    """As `/`, but with a fraction where Python would give a float."""
    if isinstance(left, TypedDecimal) or isinstance(right, TypedDecimal):
        return left / right  # type: ignore[return-value]
    return Fraction(left, right)


def _int(id: object) -> int:
    """The number that a choice's id spells."""
    if not str(id).isdecimal() or len(str(id)) > 20:
        raise TypeError
    return int(str(id))


add = _exact(operator.add)
subtract = _exact(operator.sub)
multiply = _exact(operator.mul)
divide = _exact(quotient)
divide_down = _exact(operator.floordiv)
remainder = _exact(operator.mod)
power = _exact(_power)

# Each function, and whether it takes two or more values rather than one.
FUNCTIONS: dict[str, tuple[Callable[..., Value], bool]] = {
    "abs": (abs, False),
    "ceil": (math.ceil, False),
    "floor": (math.floor, False),
    "given": (lambda value: value is not None, False),
    "int": (_int, False),
    "len": (len, False),
    "max": (max, True),
    "min": (min, True),
    "round": (lambda number: math.floor(number + Fraction(1, 2)), False),
    "signed": (signed, False),
}
