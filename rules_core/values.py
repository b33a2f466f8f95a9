"""What a formula can hold, and how each kind of value is written for a reader."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Self

from rules_core.decimals import DecimalFraction, TypedDecimal, WholeDecimal, read_decimal

Number = int | Fraction
NUMBER_TYPES = (int, Fraction, DecimalFraction, WholeDecimal)

GLYPHS = {"1/2": "½", "1/3": "⅓", "2/3": "⅔", "1/4": "¼", "3/4": "¾"}
_ROUNDING_SLACK = Fraction(1, 10**8)
_NUMBER = re.compile(
    r"([+-]?) ?(?:(\d{1,12}) (?=\d+/))?(\d{1,12}/0*[1-9]\d{0,11}|\d{0,12}\.?\d{1,12})"
)
_AS_TYPED = str.maketrans({"−": "-", "–": "-"} | {g: f" {text}" for text, g in GLYPHS.items()})
_YES_NO = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}


class Record(dict[str, "Value"]):
    """Named values, read in a formula as `record.name`. Never changed once made."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self.values()))


type Value = Number | bool | str | Record | tuple[Record, ...] | None
type Scope = dict[str, Value]


class Named(str):
    """An id that knows its label, and its place among the alternatives to it."""

    label: str
    rank: int

    def __new__(cls, id: str, label: str, rank: int) -> Self:
        named = super().__new__(cls, id)
        named.label, named.rank = label, rank
        return named

    def __getnewargs__(self) -> tuple[str, str, int]:  # type: ignore[override]
        return str(self), self.label, self.rank


def is_number(value: object) -> bool:
    """Whether it is an int or a Fraction. Yes and no are not numbers here."""
    return type(value) in NUMBER_TYPES


def simplest(number: Number) -> Number:
    """A whole fraction as an int, so that 6/2 prints and serialises as 3."""
    return number.numerator if number.denominator == 1 else number


def read_number(typed: object) -> Number | None:
    """The number in "−2", "+3", "2.5", "5/2" or "2 1/2", or None. A decimal keeps its digits."""
    if isinstance(typed, int | Fraction) and is_number(typed):
        return typed if isinstance(typed, TypedDecimal) else simplest(typed)
    if not isinstance(typed, str | float):
        return None
    match = _NUMBER.fullmatch(" ".join(str(typed).translate(_AS_TYPED).split()))
    if not match:
        return None
    sign, whole, rest = match.groups()
    if "." in rest:
        return read_decimal(sign.strip("+") + rest)
    number = Fraction(rest) + int(whole or 0)
    return simplest(-number if sign == "-" else number)


def stored_number(stored: int | str) -> Number:
    """The number that `plain` gave as `stored`."""
    return read_decimal(str(stored)) if "." in str(stored) else simplest(Fraction(stored))


def read_flag(typed: object) -> bool | None:
    """The yes or no in "yes", "off" or True, or None if it is neither."""
    if isinstance(typed, bool):
        return typed
    return _YES_NO.get(typed.strip().lower()) if isinstance(typed, str) else None


def show(value: object) -> str:
    """A value as a rule book prints it: −2, 9½, 19.99, a band's label."""
    if isinstance(value, Named):
        return value.label
    if value is None:
        return "—"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, TypedDecimal):
        return value.text.replace("-", "−")
    if not isinstance(value, int | Fraction):
        return str(value)
    if isinstance(value, int):
        return str(value).replace("-", "−")
    whole = abs(value.numerator) // value.denominator
    part = abs(Fraction(value)) - whole
    sign = "−" if value < 0 else ""
    if not part:
        return f"{sign}{whole}"
    if glyph := GLYPHS.get(str(part)):
        return f"{sign}{whole or ''}{glyph}"
    return f"{sign}{whole}\u00a0{part}" if whole else f"{sign}{part}"


def signed(number: Number) -> str:
    return show(number) if number < 0 else f"+{show(number)}"


def percent(chance: Fraction) -> str:
    """A chance to one decimal. Only the certain reads 100%, and only the impossible 0%."""
    # The odds of exploding dice leave out their rarest runs, so they fall short by about a
    # trillionth. The slack keeps a chance that is truly on a half from being rounded down.
    tenths = (chance * 2000 + 1 + _ROUNDING_SLACK) // 2
    if tenths == 0 and chance:
        return "<0.1%"
    if tenths == 1000 and chance != 1:
        return ">99.9%"
    return f"{tenths / 10:g}%"


def decimal(number: Number | float) -> str:
    """An average, to two decimals."""
    return f"{float(number):z.2f}".rstrip("0").rstrip(".").replace("-", "−")


def plain(value: object) -> object:
    """A value as JSON holds it. A fraction becomes text, such as "5/2" or "2.50"."""
    if isinstance(value, Mapping):
        return {name: plain(item) for name, item in value.items()}
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    if isinstance(value, TypedDecimal):
        return value.text
    return str(value) if isinstance(value, Fraction | Named) else value
