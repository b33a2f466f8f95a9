"""Checks the actions, and each change that they make to a sheet."""

from rules_core.characters.actions import formulas_of
from rules_core.rules import Action, Change
from rules_core.shapes import UNKNOWN, Shape, Shapes
from rulewright.checks.checker import Checker
from rulewright.checks.formulas import check_formula
from rulewright.problems import Keys


def check_actions(checker: Checker, sheet: Shapes) -> None:
    """`sheet` has the names that a formula can read from a character's sheet."""
    for id, action in checker.rules.actions.items():
        if not checker.known_calculator(("actions", id, "use"), action.use):
            continue
        keys = ("actions", id, "changes")
        always_set = [each.set_ for each in action.changes if not each.if_ and not each.each]
        for name in {name for name in always_set if name and always_set.count(name) > 1}:
            problem = f"'{name}' is set twice, and only the last would count. Set it once."
            checker.error(keys, problem)
        for index, change in enumerate(action.changes):
            entry = _list_changed(checker, (*keys, index), change, sheet)
            _fields_changed(checker, (*keys, index), change, entry)
            _formulas(checker, (*keys, index), change, action, sheet, entry)


def _list_changed(checker: Checker, keys: Keys, change: Change, sheet: Shapes) -> Shape:
    """Check the list that a change names, if any, and give the shape of its entries."""
    named = {"each": change.each, "add": change.add, "remove": change.remove}
    lists = [name for name, field in checker.game.sheet.inputs.items() if field.holds_entries]
    for key, name in named.items():
        if name and checker.known((*keys, key), "list on the sheet", name, lists):
            is_conditions = sheet[name].kind == "conditions"
            if change.add and is_conditions != bool(change.condition):
                problem = "`condition` says what to add to the conditions, and only to them."
                checker.error(keys, problem)
            if change.ask is not None and not is_conditions:
                checker.error((*keys, "ask"), "`ask` can offer to end only conditions.")
            return sheet[name].entry()
    return UNKNOWN


def _fields_changed(checker: Checker, keys: Keys, change: Change, entry: Shape) -> None:
    game = checker.game
    if change.set_ is not None and not change.each:
        checker.known((*keys, "set"), "field", change.set_, game.sheet.inputs)
    if entry.kind == "record":
        if change.set_ is not None:
            known = [f"it.{name}" for name in entry.fields if name != "id"]
            checker.known((*keys, "set"), "field", change.set_, known, *entry.fields_from)
        for name in change.with_:
            checker.known((*keys, "with", name), "field", name, entry.fields, *entry.fields_from)
    if change.condition and checker.known_condition((*keys, "condition"), change.condition):
        for name in game.rules.details.keys() - game.conditions.details_of(change.condition):
            checker.idle((*keys, "with", name), "That condition has no such detail")


def _formulas(
    checker: Checker, keys: Keys, change: Change, action: Action, sheet: Shapes, entry: Shape
) -> None:
    names = {**checker.shapes_in[action.use], **sheet}
    if change.each or change.remove:
        names |= {"it": entry, "picked": Shape()}
    calculator = checker.rules.calculators[action.use]
    # An input that is filled from the field of the same name means the same in both places.
    own = {name for name, input in calculator.inputs.items() if input.sheet != name}
    ambiguous = (own | calculator.steps.keys()) & sheet.keys()
    for formula in formulas_of(change):
        check_formula(checker, keys, formula.text, names)
        for name in formula.names & ambiguous:
            problem = f"'{name}' is both on the sheet and in '{action.use}'. Rename one."
            checker.error(keys, problem)
