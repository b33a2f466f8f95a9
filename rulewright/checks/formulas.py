"""Checks that a formula reads only what is there for it, and reads it in a way that can work."""

from collections.abc import Collection, Iterable, Sequence

from rules_core.dice import find_dice
from rules_core.errors import UnknownNameError
from rules_core.formula import Formula
from rules_core.rules import Alternative
from rules_core.shapes import UNKNOWN, Shapes, shape_of
from rules_core.wording import Template
from rulewright.checks.checker import Checker
from rulewright.problems import Keys


def check_formula(
    checker: Checker, keys: Keys, text: str | None, names: Shapes, steps: Collection[str] = ()
) -> None:
    """Check a formula, if there is one, that may read `names`.

    `steps` are all of its calculator's steps, so that one that is read too early can be told so.
    """
    if text is None:
        return
    formula = Formula(text)
    for name in sorted(formula.names - names.keys()):
        checker.error(keys, _why_unreadable(checker, name, names, steps))
    for name, field in sorted(formula.fields):
        shape = names.get(name, UNKNOWN)
        if shape.kind == "record":
            checker.known(keys, f"part of '{name}'", field, shape.fields, *shape.fields_from)
        elif shape.kind != "unknown":
            checker.error(keys, f"'{name}' has no parts, so `{name}.{field}` means nothing.")
    for name, item in sorted(formula.memberships):
        if name in names and names[name].kind == "conditions":
            checker.known_condition(keys, item)
    for name, value in sorted(formula.comparisons, key=str):
        shape = shape_of(name, names)
        if shape.options and isinstance(value, str):
            checker.known(keys, f"value of '{name}'", value, shape.options, *shape.options_from)
        elif shape.options and not shape.or_number:
            checker.error(keys, f"'{name}' is an id, so put it in quotes: {name} == '{value}'.")


def _why_unreadable(
    checker: Checker, name: str, names: Shapes, steps: Collection[str]
) -> str | UnknownNameError:
    if name in steps:
        return f"'{name}' is not worked out yet. A step reads only those above it."
    if name in checker.rules.conditions:
        return f"To test for a condition, write '{name}' in conditions."
    if any(name in shape.options for shape in names.values()):
        return f"Put quotes around an id: '{name}'."
    if list(find_dice(name, checker.game.dice_letters)):
        return f"Dice belong in a step of their own, such as {{roll: {name}}}."
    return UnknownNameError("name", name, names)


def check_template(
    checker: Checker, keys: Keys, text: str | None, names: Shapes, steps: Collection[str] = ()
) -> None:
    """As `check_formula`, for each formula in a text."""
    for formula in Template(text or "").formulas:
        check_formula(checker, keys, formula.text, names, steps)


def check_alternatives(
    checker: Checker,
    keys: Keys,
    alternatives: Sequence[Alternative],
    names: Shapes,
    steps: Collection[str] = (),
) -> None:
    """As `check_formula`, for each alternative's `if` and text."""
    for index, each in enumerate(alternatives):
        check_formula(checker, (*keys, index, "if"), each.if_, names, steps)
        check_template(checker, (*keys, index, "then"), each.then, names, steps)
    check_first_that_holds(checker, keys, enumerate(each.if_ for each in alternatives))


def check_first_that_holds(
    checker: Checker, keys: Keys, tests: Iterable[tuple[str | int, str | None]]
) -> None:
    """Warn of the first option that is never chosen. `tests` has each one's key and its `if`."""
    is_settled = False
    for key, test in tests:
        if is_settled:
            checker.warn((*keys, key), "This is never chosen, as one above it has no `if`.")
            return
        is_settled = test is None
