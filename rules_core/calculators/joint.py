"""A joint distribution: the values that several steps can have together, and how likely each is."""

import math
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from itertools import chain, repeat
from typing import NamedTuple

from rules_core.steps.runner import Spread
from rules_core.values import Value


class JointTable(NamedTuple):
    """A row for each combination of values, whose chance is its weight over `denominator`.

    It is kept as columns, so that most of the work on it is done by `map` and `zip`.
    """

    columns: dict[str, list[Value]]
    weights: list[int]
    denominator: int

    def rows(self, names: Sequence[str]) -> Iterable[tuple[Value, ...]]:
        columns = [self.columns[name] for name in names]
        return zip(*columns, strict=True) if columns else repeat((), len(self.weights))

    def only(self, wanted: Collection[str]) -> JointTable:
        """Without the other columns, and with the rows that are then equal merged."""
        names = [name for name in self.columns if name in wanted]
        if len(names) == len(self.columns):
            return self
        merged = total_weights(self.rows(names), self.weights)
        columns = dict(zip(names, map(list, zip(*merged, strict=True)), strict=True))
        return JointTable(columns, list(merged.values()), self.denominator)

    def beside(self, other: JointTable) -> JointTable:
        """Each of its rows paired with each row of a table that comes from other dice."""
        columns = {
            name: _repeated(column, repeat(len(other.weights)))
            for name, column in self.columns.items()
        }
        columns |= {name: column * len(self.weights) for name, column in other.columns.items()}
        weights = [ours * theirs for ours in self.weights for theirs in other.weights]
        return JointTable(columns, weights, self.denominator * other.denominator)

    def adding(self, name: str, values: list[Value]) -> JointTable:
        """With a new column, which has one value for each row."""
        return self._replace(columns=self.columns | {name: values})

    def without(self, name: str) -> JointTable:
        """Without one column. It must be the same in every row, as no rows are merged."""
        return self._replace(
            columns={other: self.columns[other] for other in self.columns if other != name}
        )

    def branching(self, name: str, values: list[Value | Spread]) -> JointTable:
        """With a new column, where a row whose value is a Spread becomes a row for each outcome."""
        spreads = [
            value if isinstance(value, Spread) else Spread({value: 1}, 1) for value in values
        ]
        common = math.lcm(*{spread.denominator for spread in spreads})
        counts = [len(spread.weights) for spread in spreads]
        columns = {other: _repeated(column, counts) for other, column in self.columns.items()}
        columns[name] = [value for spread in spreads for value in spread.weights]
        weights = [
            weight * (common // spread.denominator) * share
            for weight, spread in zip(self.weights, spreads, strict=True)
            for share in spread.weights.values()
        ]
        return JointTable(columns, weights, self.denominator * common)


# The table before any dice are rolled, whose one row has nothing in it.
CERTAIN = JointTable({}, [1], 1)


def total_weights[Key: Hashable](keys: Iterable[Key], weights: Iterable[int]) -> dict[Key, int]:
    """The weights added up for each key that occurs."""
    totals: dict[Key, int] = defaultdict(int)
    for key, weight in zip(keys, weights, strict=True):
        totals[key] += weight
    return totals


def _repeated[T](column: Iterable[T], times: Iterable[int]) -> list[T]:
    return list(chain.from_iterable(map(repeat, column, times, strict=False)))
