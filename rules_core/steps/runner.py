"""What a step may ask of whatever is running it.

A step is written once, and gives both the roll and the odds. When the calculator is rolled, the
runner answers each question with one value. When its odds are wanted, the runner answers with a
Spread of every value that the answer could have.
"""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from rules_core.dice import Expression, Question
from rules_core.values import Value


class Spread(NamedTuple):
    """Every value that a step can have, with integer weights over one denominator."""

    weights: Mapping[Value, int]
    denominator: int


class CalculatorCall(NamedTuple):
    """One calculator's use of another."""

    # The id of the one that is used.
    calculator: str
    inputs: Mapping[str, Value]
    # For each input, the caller's names that it was worked out from.
    origins: Mapping[str, set[str]]
    # Heads the lines of working that the call adds. None keeps them out of the working.
    heading: str | None


class Runner(Protocol):
    """Rolls dice and runs calculators for a step. Each answer is one value or a Spread."""

    def roll(self, dice: Expression, label: str | None) -> Value | Spread:
        """The total of the dice."""

    def pool(
        self, dice: Expression, questions: Mapping[str, Question], label: str | None
    ) -> Value | Spread:
        """A record of the answer to each question about one roll of the dice."""

    def use(self, call: CalculatorCall) -> Value | Spread:
        """A record of another calculator's results."""
