"""Tables, whose first column gives the numbers that each row covers."""

import math
import re
from functools import cached_property

from rules_core.dice import odds, parse
from rules_core.errors import RulesError
from rules_core.rules import TableRule
from rules_core.values import Named, Number, Value, read_number, show

_WHOLE = r"([+-]?\d{1,12})"
_RANGES = [
    re.compile(rf"{_WHOLE}(?: ?(?:-|to) ?{_WHOLE})?"),
    re.compile(rf"{_WHOLE}(?:\+| or more| or higher| and up)"),
    re.compile(rf"{_WHOLE}(?:-| or less| or lower)"),
]


def read_range(cell: object) -> tuple[float, float]:
    """The lowest and highest number in "7", "11–16", "10+", "−2 or less" or "96–00"."""
    text = re.sub("[−–—]", "-", str(cell)).strip().lower()
    between, above, below = (pattern.fullmatch(text) for pattern in _RANGES)
    if between and int(between[1]) > 0 and between[2] and not between[2].strip("0"):
        # A die shows its highest number as zeros, so 9–0 ends at 10 and 96–00 at 100.
        return int(between[1]), 10 ** max(len(between[2]), len(str(int(between[1]))))
    if between and int(between[1]) <= int(between[2] or between[1]):
        return int(between[1]), int(between[2] or between[1])
    if above:
        return int(above[1]), math.inf
    if below:
        return -math.inf, int(below[1])
    raise RulesError(f"'{cell}' is no range. Write one such as 7, 11-16, 10+ or 6 or less.")


class Table:
    """A table that a step can look a row up in."""

    def __init__(self, rule: TableRule, dice_letters: str):
        self._dice_letters = dice_letters
        self.rule = rule

    @cached_property
    def ranges(self) -> list[tuple[float, float]]:
        """What each row covers. Raises RulesError for a table whose first column is not ranges."""
        return [read_range(row[0]) for row in self.rule.rows]

    def rows_covering(self, number: Number) -> list[int]:
        rows = [row for row, (low, high) in enumerate(self.ranges) if low <= number <= high]
        return self.rows_covering(0) if not rows and number and number == self._zero_means else rows

    @cached_property
    def _zero_means(self) -> int:
        """100 if the table has 00 for the highest roll of a d100, and so on. Otherwise 0."""
        rows = self.rows_covering(0)
        zeros = rows and re.match(r"0+(?!\d)", self.rule.rows[rows[0]][0])
        if not zeros:
            return 0
        if self.rule.roll:
            totals = list(odds(parse(self.rule.roll, self._dice_letters)))
            return int(max(totals)) if 0 not in totals and max(totals) in (10, 100, 1000) else 0
        # With no dice to go by, a plain 0 at the top of a table is only zero.
        is_a_face = len(zeros[0]) > 1 or rows[0] == len(self.ranges) - 1
        highest: int = 10 ** len(zeros[0])
        return highest if is_a_face and max(high for _, high in self.ranges) == highest - 1 else 0

    def column_number(self, heading: str | None) -> int:
        """The place of the column with this heading. With no heading, that of the second."""
        return self.rule.columns.index(heading) if heading else 1

    def look_up(self, number: Number, heading: str | None) -> Value:
        """The cell under `heading` in the row that covers `number`, as a number if it is one.

        Raises RulesError if no row covers the number.
        """
        rows = self.rows_covering(number)
        if not rows:
            raise RulesError(f"The table '{self.rule.title}' has no row for {show(number)}.")
        cell = self.rule.rows[rows[0]][self.column_number(heading)]
        as_number = read_number(cell)
        return Named(cell, cell, rows[0]) if as_number is None else as_number
