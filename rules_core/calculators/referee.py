"""What a step may ask of whoever is running it.

A step is written once. The referee of a roll answers each question with one value; the referee
of the odds answers with a Spread of every value that it could have.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from rules_core.dice import Expression, Question
from rules_core.errors import RulesError, TooMuchWorkError, UnknownNameError
from rules_core.values import Record, Scope, Value

if TYPE_CHECKING:
    from rules_core.calculators.calculator import Calculator
    from rules_core.game import Game

MAX_NESTING = 10
MAX_STEPS_RUN = 10_000


class Spread(NamedTuple):
    """Every value that a step can have, with integer weights over one denominator."""

    weights: Mapping[Value, int]
    denominator: int


class Call(NamedTuple):
    """One calculator's use of another."""

    calculator: "Calculator"
    inputs: Record
    # For each input, the caller's names that it was worked out from.
    origins: Mapping[str, set[str]]
    # Heads the lines of working that the call adds. None keeps them out of the working.
    heading: str | None


class Referee(ABC):
    def __init__(self, game: "Game", switches: Mapping[str, object] | None):
        self.game = game
        for id in (switches or {}).keys() - game.switches.keys():
            raise UnknownNameError("switch", id, game.switches, field=id)
        self._shared: Scope = game.numbers | game.switches.read(switches or {})
        self._running: list[str] = []
        self._steps_run = 0

    @abstractmethod
    def roll(self, dice: Expression, label: str | None) -> Value | Spread: ...

    @abstractmethod
    def pool(
        self, dice: Expression, questions: Mapping[str, Question], label: str | None
    ) -> Value | Spread: ...

    @abstractmethod
    def use(self, call: Call) -> Value | Spread: ...

    def _enter(self, calculator: "Calculator", inputs: Record) -> Scope:
        """Start a calculator, and give the names that its first step can read."""
        if calculator.id in self._running:
            circle = " → ".join([*self._running, calculator.id])
            raise RulesError(f"Calculators go in a circle: {circle}.")
        self._running.append(calculator.id)
        self._steps_run += len(calculator.steps)
        if len(self._running) > MAX_NESTING:
            raise RulesError(f"'{self._running[0]}' uses calculators over {MAX_NESTING} deep.")
        if self._steps_run > MAX_STEPS_RUN:
            raise TooMuchWorkError(f"'{self._running[0]}' takes over {MAX_STEPS_RUN:,} steps.")
        return self._shared | inputs

    def _leave(self) -> None:
        self._running.pop()
