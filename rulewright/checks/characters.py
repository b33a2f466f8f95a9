"""Checks the sheet, and the inputs that it fills."""

from rules_core.fields import ConditionsField, NumberField
from rules_core.rules import InputRule, SheetRule
from rules_core.shapes import Shapes
from rulewright.checks.actions import check_actions
from rulewright.checks.checker import Checker
from rulewright.checks.fields import check_fields
from rulewright.checks.formulas import check_formula
from rulewright.checks.steps import check_steps
from rulewright.problems import Keys


def check_characters(checker: Checker) -> None:
    rules = checker.rules
    if rules.sheet is None:
        if rules.actions and not checker.was_given_sheet:
            checker.error(("actions",), "Actions change a character, so the game needs a `sheet`.")
        return
    _fields(checker)
    names = _steps(checker, rules.sheet)
    _named_parts(checker, rules.sheet, names)
    for id, calculator in rules.calculators.items():
        for name, input in calculator.inputs.items():
            _binding(checker, ("calculators", id, "inputs", name), input, names)
    check_actions(checker, names)


def _fields(checker: Checker) -> None:
    fields, keys = checker.game.sheet.inputs, ("sheet", "fields")
    check_fields(checker, keys, fields)
    for name in fields:
        checker.idle((*keys, name, "folded"), "On a sheet, a `group` folds fields away")
    lists = [name for name, field in fields.items() if isinstance(field, ConditionsField)]
    for name in lists[1:]:
        checker.error((*keys, name), f"A sheet keeps its conditions in one field, '{lists[0]}'.")


def _steps(checker: Checker, sheet: SheetRule) -> Shapes:
    game = checker.game
    inputs = (input for each in game.rules.calculators.values() for input in each.inputs.values())
    picked = {name for input in inputs for name in input.pick}
    for name, step in game.sheet.steps.items():
        keys = ("sheet", "steps", name)
        used = [game.calculator(each.id) for each in step.callees if checker.runnable(each.id)]
        if step.has_dice or any(calculator.has_dice for calculator in used):
            checker.error(keys, "A sheet can't roll dice. Use an action.")
        if name not in sheet.summary and name not in picked:
            checker.idle((*keys, "label"), "A sheet shows only the steps in its `summary`")
    return check_steps(checker, ("sheet",), game.sheet)


def _named_parts(checker: Checker, sheet: SheetRule, names: Shapes) -> None:
    """Check the keys of the sheet that name its own fields and steps, or other rules."""
    checker.notes(("sheet",), sheet.notes)
    fields = checker.game.sheet.inputs
    numeric = [name for name, field in fields.items() if isinstance(field, NumberField)]
    for gauge, maximum in sheet.gauges.items():
        keys = ("sheet", "pools", gauge)
        checker.known(keys, "number on the sheet", gauge, numeric)
        checker.known(keys, "number", maximum, [*numeric, *sheet.steps, *checker.game.numbers])
    for index, name in enumerate(sheet.summary):
        checker.known(("sheet", "summary", index), "step", name, sheet.steps)
    for index, name in enumerate(sheet.stages):
        if checker.known(("sheet", "stages", index), "step", name, sheet.steps):
            _stage(checker, ("sheet", "stages", index), name, names)
    if sheet.status:
        checker.known_calculator(("sheet", "status"), sheet.status)


def _stage(checker: Checker, keys: Keys, name: str, names: Shapes) -> None:
    if checker.game.conditions_field is None:
        checker.error(keys, "`stages` needs a field with `type: conditions` on the sheet.")
    elif checker.rules.conditions.keys().isdisjoint(names[name].options):
        checker.error(keys, f"'{name}' needs `bands`, one or more with the id of a condition.")


def _binding(checker: Checker, keys: Keys, input: InputRule, names: Shapes) -> None:
    """Check how an input is filled from the sheet, whose fields and steps are `names`."""
    check_formula(checker, (*keys, "sheet"), input.sheet, names)
    for index, choice in enumerate(input.pick):
        at = (*keys, "pick", index)
        name, _, field = choice.partition(".")
        if not checker.known(at, "name on the sheet", name, names):
            continue
        shape = names[name]
        if field:
            checker.known(at, f"field of '{name}'", field, shape.fields, *shape.fields_from)
        elif shape.fields:
            checker.error(at, f"Say which part to pick, as in `{name}.{[*shape.fields][-1]}`.")
