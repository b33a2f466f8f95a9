"""Keeps the numbers in a template exact, as a formula's are, where Jinja would use floats."""

import math
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from fractions import Fraction

from jinja2 import Environment
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream

from rules_core.decimals import read_decimal
from rules_core.values import Number, read_number

_POINT = re.compile(r"\d\.\d")


class ExactDecimals(Extension):
    """Reads `1.50` in a template as `"1.50" | float`, and makes that filter exact."""

    def __init__(self, environment: Environment):
        super().__init__(environment)
        environment.filters["float"] = _float
        self._source = ""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        self._source = source
        return source

    def filter_stream(self, stream: TokenStream) -> Iterable[Token]:
        return self._with_decimals(stream) if _POINT.search(self._source) else stream

    def _with_decimals(self, stream: TokenStream) -> Iterator[Token]:
        # The stream has each number as a float, so its digits are read from the source again.
        typed = (text for _, kind, text in self.environment.lex(self._source) if kind == "float")
        for token in stream:
            if token.type != "float":
                yield token
                continue
            call = {
                "lparen": "(",
                "string": next(typed),
                "pipe": "|",
                "name": "float",
                "rparen": ")",
            }
            yield from (Token(token.lineno, kind, value) for kind, value in call.items())


def from_float(number: float) -> Number | float:
    """The decimal that a float stands for, unless it is infinite."""
    return read_decimal(f"{Decimal(repr(number)):f}") if math.isfinite(number) else number


def _float(value: object, default: object = 0) -> object:
    if isinstance(value, int | Fraction):
        return value
    if (number := read_number(value)) is not None:
        return number
    try:
        return from_float(float(str(value)))
    except ValueError:
        return default
