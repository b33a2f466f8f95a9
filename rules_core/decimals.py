"""Numbers that were typed with a decimal point. They are exact, and print as they were typed.

A sum that involves one gives a decimal too, so 3 × 19.99 is 59.97. The exceptions are a whole
result, and one such as 0.5 / 3 whose digits never end.
"""

import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any, Self

MAX_PLACES = 12


class TypedDecimal:
    """What the two kinds of decimal share. Make one with `read_decimal`."""

    # Its sign and digits, such as "-1.50".
    text: str

    def __new__(cls, text: str) -> Self:
        exact = Fraction(text)
        value = exact.numerator if issubclass(cls, int) else exact
        number = super().__new__(cls, value)  # type: ignore[call-arg]
        number.text = text
        return number

    def __repr__(self) -> str:
        return f"read_decimal({self.text!r})"

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (self.text,)

    # Fraction would make a copy from the numerator and the denominator, and lose the text.
    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self


class DecimalFraction(TypedDecimal, Fraction):
    """Such as 19.99."""

    def __str__(self) -> str:
        return self.text


class WholeDecimal(TypedDecimal, int):
    """Such as 2.00, which serves wherever a whole number does, as in a count of dice."""

    def __str__(self) -> str:
        return str(int(self))


def read_decimal(text: str) -> DecimalFraction | WholeDecimal:
    """The number in `text`, which must be digits around a point, and may have a minus sign."""
    has_a_part = text.partition(".")[2].strip("0")
    return DecimalFraction(text) if has_a_part else WholeDecimal(text)


def as_decimal(number: Fraction, fewest_places: int = 1) -> int | Fraction:
    """The same number, as a decimal if it is not whole and its digits end."""
    if number.denominator == 1:
        return number.numerator
    for places in range(fewest_places, MAX_PLACES + 1):
        if 10**places % number.denominator == 0:
            whole, part = divmod(
                abs(number.numerator) * 10**places // number.denominator, 10**places
            )
            return DecimalFraction(f"{'-' if number < 0 else ''}{whole}.{part:0{places}}")
    return number


def _keeping_places(operation: Callable[..., Any]) -> Callable[..., Any]:
    """A method that does `operation`, and gives as many places as the operand that has most."""

    def method(*operands: Any) -> Any:
        if not all(isinstance(each, int | Fraction) for each in operands):
            return NotImplemented
        result = operation(*(Fraction(each.numerator, each.denominator) for each in operands))
        typed = [each.text for each in operands if isinstance(each, TypedDecimal)]
        return as_decimal(Fraction(result), max(len(text.partition(".")[2]) for text in typed))

    return method


def _reflected(method: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda right, left: method(left, right)


def _add_operators() -> None:
    for name in ("neg", "pos", "abs"):
        setattr(TypedDecimal, f"__{name}__", _keeping_places(getattr(operator, name)))
    for name in ("add", "sub", "mul", "truediv", "mod"):
        method = _keeping_places(getattr(operator, name))
        setattr(TypedDecimal, f"__{name}__", method)
        setattr(TypedDecimal, f"__r{name}__", _reflected(method))


_add_operators()
