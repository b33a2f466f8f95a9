"""Has each step check itself, against the names that are there for it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from rules_core import RulesError
from rules_core.calculators.calculator import Calculator
from rules_core.rules import Alternative
from rules_core.shapes import Shape, Shapes
from rulewright.checks.checker import Checker
from rulewright.checks.formulas import (
    check_alternatives,
    check_first_that_holds,
    check_formula,
    check_template,
)
from rulewright.problems import Keys


def check_steps(checker: Checker, keys: Keys, calculator: Calculator) -> Shapes:
    """Check the steps of the calculator or sheet at `keys`. Gives every name known after them."""
    names = checker.shared | calculator.inputs.shapes()
    for name in calculator.inputs.keys() & checker.shared.keys():
        checker.error((*keys, "inputs", name), _taken(name))
    for name, step in calculator.steps.items():
        at = (*keys, "steps", name)
        if name in names:
            checker.error(at, _taken(name))
        names[name] = step.check(_Review(checker, at, calculator, dict(names)))
        # What a step says can read the step's own value.
        _Review(checker, at, calculator, names).alternatives(step.rule.say, "say")
    return names


def _taken(name: str) -> str:
    return f"'{name}' is already the name of an input, a number or a switch. Rename one of them."


@dataclass
class _Review:
    """The StepReview of the step at `at`."""

    checker: Checker
    at: Keys
    calculator: Calculator
    names: dict[str, Shape]

    def error(self, cause: str | RulesError, *keys: str | int) -> None:
        self.checker.error((*self.at, *keys), cause)

    def known(
        self, kind: str, name: str, known: Iterable[str], *keys: str | int, section: str = ""
    ) -> bool:
        sections = [section] if section else []
        return self.checker.known((*self.at, *keys), kind, name, known, *sections)

    def formula(self, text: str | None, *keys: str | int) -> None:
        check_formula(self.checker, (*self.at, *keys), text, self.names, self.calculator.steps)

    def template(self, text: str | None, *keys: str | int) -> None:
        check_template(self.checker, (*self.at, *keys), text, self.names, self.calculator.steps)

    def alternatives(self, alternatives: Sequence[Alternative], key: str) -> None:
        keys, steps = (*self.at, key), self.calculator.steps
        check_alternatives(self.checker, keys, alternatives, self.names, steps)
        for index in range(len(alternatives)):
            self.idle("Only an `outcome` has a tone", key, index, "tone")

    def first_that_holds(self, tests: Mapping[str, str | None], key: str) -> None:
        check_first_that_holds(self.checker, (*self.at, key), tests.items())

    def idle(self, reason: str, *keys: str | int) -> None:
        self.checker.idle((*self.at, *keys), reason)

    def only_for_working(self, *keys: str | int) -> None:
        if self.at[0] == "sheet":
            self.idle("A sheet shows no working", *keys)

    def shapes_in(self, calculator: str) -> Shapes:
        return self.checker.shapes_in.get(calculator, {})
