"""Checks a calculator's inputs, a sheet's fields, a list's columns and the conditions' details."""

from rules_core import RulesError
from rules_core.fields import FIELD_KINDS, Field, Fields, ListField
from rules_core.shapes import Shape
from rulewright.checks.checker import Checker
from rulewright.checks.formulas import check_formula
from rulewright.problems import Keys


def check_fields(
    checker: Checker, keys: Keys, fields: Fields, *, calculator: str | None = None
) -> None:
    """Check the fields at `keys`. `calculator` is its id, if they are a calculator's own inputs."""
    above = dict.fromkeys(checker.game.numbers, Shape())
    sometimes_idle = {name for name, field in fields.items() if field.when}
    always = {
        name: shape
        for name, shape in (above | fields.shapes()).items()
        if name not in sometimes_idle
    }
    for name, field in fields.items():
        at = (*keys, name)
        if field.when and keys[0] != "calculators":
            checker.error((*at, "if"), "Only a calculator's inputs can have `if`.")
        elif field.when and (unsure := field.when.names & sometimes_idle):
            problem = f"'{min(unsure)}' has an `if` itself, so this `if` can't read it."
            checker.error((*at, "if"), problem)
        else:
            check_formula(checker, (*at, "if"), field.rule.if_, always)
        check_formula(checker, (*at, "suggest"), field.rule.suggest, above)
        above[name] = Shape()
        if isinstance(field, ListField):
            check_fields(checker, (*at, "fields"), field.columns)
        try:
            field.read(field.default)
        except RulesError as error:
            checker.error((*at, "default"), error.prefixed("The default can't be used."))
        for key, reason in _idle_keys(checker, field, calculator).items():
            checker.idle((*at, key), reason)


def _idle_keys(checker: Checker, field: Field, calculator: str | None) -> dict[str, str]:
    """The keys that would do nothing on this field, each with the reason."""
    reasons = {
        key: reason
        for kind in FIELD_KINDS.values()
        for key, reason in kind.own_keys.items()
        if key not in field.own_keys
    }
    if calculator is None:
        keys = ["like", "sheet", "pick", "across"]
        return reasons | dict.fromkeys(keys, "It is for a calculator's own inputs")
    if not checker.was_given_sheet:
        reasons |= dict.fromkeys(["sheet", "pick"], "The game has no `sheet`")
    if field.rule.like in (calculator, f"{calculator}.{field.name}"):
        reasons["like"] = "It names this very input"
    return reasons
