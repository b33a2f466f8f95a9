"""Finds effects that reach no answer. It needs a game with no other mistakes."""

from collections.abc import Iterable, Iterator

from rules_core import Game
from rules_core.calculators.calculator import Calculator
from rules_core.calculators.reach import names_needed
from rules_core.characters.actions import formulas_of
from rules_core.characters.filling import filled_from
from rules_core.rules import Action
from rulewright.checks.checker import Checker
from rulewright.problems import Keys


def check_unused(checker: Checker) -> None:
    game, actions = checker.game, checker.rules.actions.values()
    # Each calculator and the sheet, by its keys, with the names in it that something uses.
    used: dict[Keys, tuple[Calculator, set[str]]] = {}
    for id in checker.rules.calculators:
        calculator = game.calculator(id)
        changed = _read_by(action for action in actions if action.use == id)
        used["calculators", id] = calculator, _names_used(calculator, changed)
    if game.rules.sheet:
        wanted = [*_read_by(actions), *_read_from_sheet(game)]
        used[("sheet",)] = game.sheet, _names_used(game.sheet, wanted)

    counted = {
        quantity
        for calculator, names in used.values()
        for step in calculator.steps.values()
        for quantity, _ in step.effects_read
        if step.name in names
    }
    for keys, (calculator, names) in used.items():
        for name in calculator.steps.keys() - names:
            for quantity, _ in calculator.steps[name].effects_read:
                report = checker.warn if quantity in counted else checker.error
                report(
                    (*keys, "steps", name),
                    f"Nothing uses '{name}', so the effects on '{quantity}' count for nothing "
                    "here. Read it in a later step, or make it a result.",
                )


def _names_used(calculator: Calculator, wanted: Iterable[str]) -> set[str]:
    """Every input and step behind the `wanted` names, or behind anything that a player sees."""
    steps = calculator.steps.values()
    sayings = [calculator.outcome, *(step.say for step in steps)]
    said = [name for each in sayings for formula in each.formulas for name in formula.names]
    labelled = [step.name for step in steps if step.label]
    return names_needed(calculator, [*wanted, *calculator.results, *said, *labelled])


def _read_by(actions: Iterable[Action]) -> Iterator[str]:
    for action in actions:
        for change in action.changes:
            for formula in formulas_of(change):
                yield from formula.names


def _read_from_sheet(game: Game) -> Iterator[str]:
    yield from [*game.sheet_rule.gauges.values(), *game.sheet_rule.stages]
    for calculator in game.rules.calculators.values():
        for input in calculator.inputs.values():
            yield from filled_from(input)
