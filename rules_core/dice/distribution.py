"""The chance of every total."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from operator import mul


class Distribution(Mapping[int, Fraction]):
    """Maps each possible total to its chance, in ascending order of total.

    `weights` are positive integers that add up to `denominator`. For a float, divide one by the
    other: either alone may be too large to convert.
    """

    __slots__ = ("denominator", "weights")

    # Whether some very rare totals are left out.
    approximate = False

    def __init__(self, weights: Mapping[int, int], denominator: int):
        totals = sorted(weights)
        in_order = totals == list(weights)
        self.weights = dict(weights) if in_order else {total: weights[total] for total in totals}
        self.denominator = denominator

    def __getitem__(self, total: int) -> Fraction:
        return Fraction(self.weights[total], self.denominator)

    def __iter__(self) -> Iterator[int]:
        return iter(self.weights)

    def __len__(self) -> int:
        return len(self.weights)

    def __repr__(self) -> str:
        return f"<Distribution of {len(self)} totals, mean {float(self.mean):g}>"

    @property
    def minimum(self) -> int | None:
        """The lowest total, or None if there is no lowest."""
        return next(iter(self.weights))

    @property
    def maximum(self) -> int | None:
        """The highest total, or None if there is no highest."""
        return next(reversed(self.weights))

    @property
    def mean(self) -> Fraction:
        """The average total."""
        return Fraction(
            sum(map(mul, self.weights, self.weights.values(), strict=True)), self.denominator
        )

    def at_least(self, total: int) -> Fraction:
        """The chance of `total` or more. It need not be a total that can be rolled."""
        ways = sum(weight for other, weight in self.weights.items() if other >= total)
        return Fraction(ways, self.denominator)

    def at_most(self, total: int) -> Fraction:
        """The chance of `total` or less. It need not be a total that can be rolled."""
        ways = sum(weight for other, weight in self.weights.items() if other <= total)
        return Fraction(ways, self.denominator)


class CutDistribution(Distribution):
    """The odds of exploding dice, without their rarest runs of explosions."""

    __slots__ = ("_no_maximum", "_no_minimum")

    approximate = True

    def __init__(
        self, weights: Mapping[int, int], denominator: int, no_minimum: bool, no_maximum: bool
    ):
        super().__init__(weights, denominator)
        self._no_minimum = no_minimum
        self._no_maximum = no_maximum

    @property
    def minimum(self) -> int | None:
        return None if self._no_minimum else super().minimum

    @property
    def maximum(self) -> int | None:
        return None if self._no_maximum else super().maximum
