"""What can reach a calculator's answer, as far as its steps show before any of them runs."""

from collections.abc import Iterable

from rules_core.calculators.calculator import Calculator
from rules_core.formula import Formula
from rules_core.steps.step import Step


def names_needed(calculator: Calculator, wanted: Iterable[str]) -> set[str]:
    """The `wanted` names, and every input and step that they are worked out from."""
    needed = set(wanted)
    for name, step in reversed(calculator.steps.items()):
        if name in needed:
            needed |= step.reads
    return needed


def conditions_noticed(calculator: Calculator, holder: str) -> set[str]:
    """The conditions that could change the answer, if the input called `holder` had them."""
    tests = [field.when for field in calculator.inputs.values() if field.when]
    noticed = _tested_for(calculator, holder, [*tests, *calculator.outcome.formulas])
    for step in calculator.steps.values():
        noticed |= _noticed_by(step, calculator, holder)
    return noticed


def _noticed_by(step: Step, calculator: Calculator, holder: str) -> set[str]:
    noticed: set[str] = set()
    for quantity, of in step.effects_read:
        if of == holder:
            noticed |= calculator.conditions.affecting(quantity)
    formulas = [*step.formulas, *step.say.formulas]
    for callee in step.callees:
        for name, formula in callee.arguments.items():
            if formula.text == holder:
                # The conditions are handed on whole, so it is the other calculator that reads them.
                formulas.remove(formula)
                noticed |= conditions_noticed(calculator.library.find(callee.id), name)
    return noticed | _tested_for(calculator, holder, formulas)


def _tested_for(calculator: Calculator, holder: str, formulas: list[Formula]) -> set[str]:
    # A formula that counts the conditions, or goes through them, may notice any of them.
    if any(holder in formula.read_whole for formula in formulas):
        return set(calculator.conditions)
    return {id for formula in formulas for name, id in formula.memberships if name == holder}
