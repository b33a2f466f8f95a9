"""Checks conditions and their effects, terms, rulings and gaps, and what they refer to."""

from rules_core.fields import Fields
from rules_core.rules import Condition
from rulewright.checks.checker import Checker
from rulewright.checks.fields import check_fields
from rulewright.problems import Keys

# The key that an effect must have, for each type of quantity.
_EFFECT_KEYS = {"bonus": "add", "multiplier": "times", "permission": "forbid"}


def check_glossary(checker: Checker) -> None:
    rules, steps = checker.rules, checker.every_step()
    _ids(checker)
    for id, term in rules.terms.items():
        checker.notes(("terms", id), term.notes)
    for name, quantity in rules.quantities.items():
        if quantity.type == "permission":
            checker.idle(("quantities", name, "stacks"), "One effect is enough to forbid something")
    quantities_read = {quantity for step in steps for quantity, _ in step.effects_read}
    for id, condition in rules.conditions.items():
        _condition(checker, ("conditions", id), condition, quantities_read)
    check_fields(checker, ("details",), Fields(rules.details, checker.game.vocabulary))
    for name, detail in rules.details.items():
        for id in detail.for_ or []:
            checker.known_condition(("details", name, "for"), id)


def _ids(checker: Checker) -> None:
    """Report each id that two things have, where a link or a formula could mean either."""
    rules = checker.rules
    for id in rules.conditions.keys() & rules.terms.keys():
        checker.error(("terms", id), f"'{id}' is also among the conditions. Give each its own id.")
    for id in rules.rulings.keys() & rules.gaps.keys():
        checker.error(("gaps", id), f"'{id}' is also among the rulings. Give each its own id.")
    taken = set(rules.numbers)
    for id, ruling in rules.rulings.items():
        if switch := ruling.switch:
            if switch.id in taken:
                problem = f"'{switch.id}' is already a number or a switch. Rename one of them."
                checker.error(("rulings", id, "switch"), problem)
            taken.add(switch.id)


def _condition(checker: Checker, keys: Keys, condition: Condition, read: set[str]) -> None:
    rules = checker.rules
    checker.notes(keys, condition.notes)
    if checker.game.conditions_field is None:
        checker.idle((*keys, "repeats"), "No sheet keeps conditions")
    for other in condition.replaces:
        checker.known_condition((*keys, "replaces"), other)
    for index, effect in enumerate(condition.effects):
        at, quantity = (*keys, "effects", index), effect.to
        if effect.ruling:
            checker.known(at, "ruling", effect.ruling, rules.rulings, "rulings")
        if not checker.known(at, "quantity", quantity, rules.quantities, "quantities"):
            continue
        kind = rules.quantities[quantity].type
        if (key := _EFFECT_KEYS[kind]) not in effect.written():
            checker.error(at, f"'{quantity}' is a {kind}, so an effect on it uses `{key}`.")
        if quantity not in read and "calculators" not in checker.incomplete:
            problem = f"Nothing reads this effect. Add `effects: {quantity}` to a calculator."
            checker.error(at, problem)
