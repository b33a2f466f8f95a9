"""Checks each calculator: first by reading it, then by running it."""

from collections.abc import Iterator
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter

from rules_core import RulesError, TooMuchWorkError
from rules_core.calculators.calculator import Calculator
from rules_core.values import plain
from rulewright.checks.checker import Checker
from rulewright.checks.fields import check_fields
from rulewright.checks.formulas import check_alternatives
from rulewright.checks.steps import check_steps


def check_calculators(checker: Checker) -> None:
    for id in _used_first(checker):
        _read(checker, checker.game.calculator(id))
    for id in checker.rules.calculators:
        if checker.runnable(id):
            _find_forbidden_dice(checker, checker.game.calculator(id))


def _read(checker: Checker, calculator: Calculator) -> None:
    keys, rule = ("calculators", calculator.id), calculator.rule
    checker.notes(keys, rule.notes)
    check_fields(checker, (*keys, "inputs"), calculator.inputs, calculator=calculator.id)
    if "dice" in rule.inputs:
        problem = "'dice' names the faces rolled at the table. Call this input 'pool' or 'count'."
        checker.error((*keys, "inputs", "dice"), problem)
    names = checker.shapes_in[calculator.id] = check_steps(checker, keys, calculator)
    check_alternatives(checker, (*keys, "outcome"), rule.outcome, names)
    for index, name in enumerate(rule.results):
        at = (*keys, "results", index)
        if checker.known(at, "step", name, rule.steps) and names[name].fields:
            problem = f"'{name}' has several parts. Make a step of the one you want, as `{name}.…`."
            checker.error(at, problem)
    for index, name in enumerate(rule.odds):
        checker.known((*keys, "odds", index), "result", name, rule.results)


def _used_first(checker: Checker) -> list[str]:
    """The calculators, each after those that it uses. A circle is reported, and then cut."""
    uses = {id: checker.game.calculator(id).callee_ids for id in checker.rules.calculators}
    while True:
        try:
            return [id for id in TopologicalSorter(uses).static_order() if id in uses]
        except CycleError as error:
            circle = error.args[1][::-1]
            problem = f"Calculators use each other in a circle: {' → '.join(circle)}."
            checker.error(("calculators", circle[0]), problem)
            uses[circle[0]] = []


def _find_forbidden_dice(checker: Checker, calculator: Calculator) -> None:
    """Report each step that uses a calculator with dice, where its kind of step can't roll."""
    for name, step in calculator.steps.items():
        for callee in step.callees:
            if not step.may_use_dice and checker.game.calculator(callee.id).has_dice:
                problem = f"'{callee.id}' rolls dice, and `{step.key}` can't."
                checker.error(("calculators", calculator.id, "steps", name, callee.key), problem)


def try_calculators(checker: Checker) -> None:
    """Run each calculator with each input at its extremes, to meet a fault before a player does."""
    for id in checker.rules.calculators:
        if not checker.runnable(id):
            continue
        for inputs in _trials(checker.game.calculator(id)):
            try:
                checker.game.run(id, inputs, seed=0)
                with suppress(TooMuchWorkError):
                    checker.game.odds(id, inputs)
            except RulesError as error:
                tried = ", ".join(_in_words(name, value) for name, value in inputs.items())
                lead = f"With {tried or 'its default inputs'}, '{id}' fails."
                # What fails outside every step is its outcome, or else one of its inputs.
                checker.failed(
                    ("calculators", id, "inputs" if error.field else "outcome"), error, lead
                )
                break


def _in_words(name: str, value: object) -> str:
    if isinstance(value, list) and value and isinstance(value[0], str):
        return f"every condition in {name}"
    return f"{name} = {plain(value)}"


def _trials(calculator: Calculator) -> Iterator[dict[str, object]]:
    """The default inputs, and then each input in turn at each of its extremes."""
    yield {}
    for name, field in calculator.inputs.items():
        yield from ({name: value} for value in field.extremes())
