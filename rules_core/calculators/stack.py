"""Keeps track of which calculators are running, for the roll and for the odds alike."""

from collections.abc import Mapping

from rules_core.calculators.calculator import Calculator, Calculators
from rules_core.errors import RulesError, TooMuchWorkError, UnknownNameError
from rules_core.steps.runner import CalculatorCall
from rules_core.values import Record, Scope

MAX_NESTING = 10
MAX_STEPS_RUN = 10_000


class CallStack:
    """The calculators that are under way for one answer, outermost first."""

    def __init__(self, library: Calculators, switches: Mapping[str, object]):
        """Raises RulesError if one of `switches` is unknown, or is neither on nor off."""
        for id in switches.keys() - library.switches.keys():
            raise UnknownNameError("switch", id, library.switches, field=id)
        self._library = library
        self._shared = library.vocabulary.numbers | library.switches.read(switches)
        self._running: list[str] = []
        self._steps_run = 0

    @property
    def depth(self) -> int:
        return len(self._running)

    def resolve(self, call: CalculatorCall) -> tuple[Calculator, Record]:
        """The calculator that a step calls, and its inputs. Raises RulesError if it refuses one."""
        calculator = self._library.find(call.calculator)
        return calculator, calculator.inputs.read(call.inputs)

    def enter(self, calculator: Calculator, inputs: Record) -> Scope:
        """Start a calculator, and give the names that its first step can read.

        Raises RulesError if calculators go in a circle, too deep, or on for too long.
        """
        if calculator.id in self._running:
            circle = " → ".join([*self._running, calculator.id])
            raise RulesError(f"Calculators go in a circle: {circle}.")
        self._running.append(calculator.id)
        self._steps_run += len(calculator.steps)
        if self.depth > MAX_NESTING:
            raise RulesError(f"'{self._running[0]}' uses calculators over {MAX_NESTING} deep.")
        if self._steps_run > MAX_STEPS_RUN:
            raise TooMuchWorkError(f"'{self._running[0]}' takes over {MAX_STEPS_RUN:,} steps.")
        return self._shared | inputs

    def leave(self) -> None:
        self._running.pop()
