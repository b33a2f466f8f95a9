"""The fields that hold a number."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count

from rules_core.errors import RulesError
from rules_core.fields.field import Blank, Field
from rules_core.formula import read_amount
from rules_core.html import Content, Html, tag
from rules_core.rules import InputRule
from rules_core.values import Number, Scope, Value, plain, read_number, stored_number
from rules_core.vocabulary import Vocabulary

LARGEST = 1_000_000_000
MAX_CHART_POINTS = 41
# How far a chart runs on each side of the present value, unless the author gives a range.
_CHART_REACH = 10


class NumberField(Field):
    """A number between limits. Its subclasses say which numbers."""

    own_keys = dict.fromkeys(["min", "max", "across"], "It is for numbers and fractions")
    can_be_empty = True

    def __init__(self, name: str, rule: InputRule, vocabulary: Vocabulary):
        super().__init__(name, rule, vocabulary)
        self.min, self.max = _limits(rule)

    @classmethod
    def default_for(cls, rule: InputRule, numbers: Scope) -> object:
        low, high = _limits(rule)
        if low > high:
            raise RulesError("`min` is above `max`.")
        if rule.across and not low <= rule.across[0] <= rule.across[1] <= high:
            raise RulesError("`across` must run from low to high, between `min` and `max`.")
        if rule.default is not None:
            return read_amount(rule.default, numbers)
        nearest_to_zero = min(max(low, 0), high)
        return None if rule.optional else plain(nearest_to_zero)

    def extremes(self) -> Sequence[object]:
        return [limit for limit in (self.rule.min, self.rule.max) if limit is not None]

    def blank(self) -> Blank:
        return Blank("box", self.label)

    def chart_points(self, current: Value) -> range:
        """The whole numbers to chart odds across: its `across`, or else those around `current`."""
        middle = math.floor(current if isinstance(current, int | Fraction) else max(self.min, 0))
        low, high = self.rule.across or (middle - _CHART_REACH, middle + _CHART_REACH)
        low, high = max(low, math.ceil(self.min)), min(high, math.floor(self.max))
        return range(low, high + 1, max(1, math.ceil((high - low + 1) / MAX_CHART_POINTS)))

    def table_values(self, most: int) -> Sequence[object]:
        """Round numbers from its chart's range, going up in 1s, 2s, 5s, 10s and so on."""
        points = self.chart_points(read_number(self.default))
        if not points:
            return []
        low, high = points[0], points[-1]
        steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
        multiples = (range(math.ceil(low / step) * step, high + 1, step) for step in steps)
        return next(each for each in multiples if len(each) <= most)

    def _within_limits(self, number: Number | None) -> Number | None:
        return number if number is not None and self.min <= number <= self.max else None


class WholeNumberField(NumberField):
    """A whole number from `min` to `max`."""

    kind = "number"

    def understand(self, typed: object, path: str) -> Value:
        number = read_number(typed)
        return self._within_limits(int(number)) if isinstance(number, int) else None

    def accepts(self) -> str:
        return self.phrase("a whole number from {min} to {max}", min=self.min, max=self.max)

    def control_html(self, typed: object, path: str, placeholder: str | None) -> Content:
        box = self.control(
            "input",
            path,
            type="number",
            # A phone's number pad has no minus sign.
            inputmode="numeric" if self.min >= 0 else None,
            min=None if abs(self.min) == LARGEST else self.min,
            max=None if abs(self.max) == LARGEST else self.max,
            value=plain(typed),
            placeholder=placeholder,
        )
        return [tag("label", self.label_html(), box), self._step_buttons()]

    def _step_buttons(self) -> Iterator[Html]:
        lower = self.phrase("Lower {what}", what=self.label)
        higher = self.phrase("Raise {what}", what=self.label)
        for step, sign, name in [(-1, "−", lower), (1, "+", higher)]:
            yield tag(
                "button.rw-step", sign, type="button", data_step=step, aria_label=name, tabindex=-1
            )


class FractionField(NumberField):
    """Any number, which may be typed as "2.5", "5/2" or "250%"."""

    kind = "fraction"

    def understand(self, typed: object, path: str) -> Value:
        if isinstance(typed, str) and typed.rstrip().endswith("%"):
            percent = read_number(typed.rstrip()[:-1])
            typed = None if percent is None else Fraction(percent, 100)
        return self._within_limits(read_number(typed))

    def accepts(self) -> str:
        return self.phrase("a number from {min} to {max}", min=self.min, max=self.max)


def _limits(rule: InputRule) -> tuple[Number, Number]:
    low = -LARGEST if rule.min is None else rule.min
    high = LARGEST if rule.max is None else rule.max
    return stored_number(low), stored_number(high)
