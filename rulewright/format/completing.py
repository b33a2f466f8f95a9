"""Checks that the keys of one mapping go together, and fills in what follows from them.

Each function runs as soon as its rule has been read, so after those for the rules within it. It
refuses the rule by raising ValueError, with a message for the author.
"""

from collections.abc import Iterable, Mapping
from functools import singledispatch

from rules_core.fields import FIELD_KINDS
from rules_core.rules import (
    CalculatorRule,
    Change,
    Detail,
    Effect,
    InputRule,
    Lookup,
    Rule,
    Rules,
    SheetRule,
    StepRule,
    TermRule,
)
from rules_core.rules.syntax import Companions
from rules_core.steps import STEP_KINDS, kind_of_step
from rules_core.values import Scope
from rulewright.names import label_from


@singledispatch
def complete(rule: Rule, numbers: Scope) -> None:
    """Finish a rule that holds only what its author wrote. Most need nothing more."""


@complete.register
def _game(rules: Rules, numbers: Scope) -> None:
    _label(rules.details)
    for id, term in [*rules.terms.items(), *rules.conditions.items()]:
        term.name = term.name or label_from(id)
    for id, calculator in rules.calculators.items():
        calculator.title = calculator.title or label_from(id)
    for id, action in rules.actions.items():
        action.title = action.title or label_from(id)
    for id, collection in rules.collections.items():
        collection.title = collection.title or label_from(id)
        collection.entries = f"{id}/entries.json"


@complete.register
def _effect(effect: Effect, numbers: Scope) -> None:
    kinds = dict.fromkeys(["add", "times", "forbid"], Companions())
    _require_one_of(effect, kinds, common=["to", "if", "unless", "ruling"])
    if effect.forbid:
        effect.forbid = True


@complete.register
def _input(input: InputRule, numbers: Scope) -> None:
    if "type" not in input.written():
        implied = (name for name, kind in FIELD_KINDS.items() if kind.is_implied_by(input))
        input.type = next(implied, input.type)
    for name, each in FIELD_KINDS.items():
        if each.needs and (input.type == name) != bool(getattr(input, each.needs)):
            raise ValueError(f"`{each.needs}` and `type: {name}` go together.")
    if any(FIELD_KINDS[column.type].holds_entries for column in input.fields.values()):
        raise ValueError("A list's entries can't hold lists of their own.")
    kind = FIELD_KINDS[input.type]
    input.optional = input.optional or input.suggest is not None
    if input.optional and not kind.can_be_empty:
        raise ValueError("Only a number or a fraction can be left empty.")
    if input.sheet and input.pick:
        raise ValueError("An input has `sheet` or `pick`, not both.")
    _label(input.fields)
    input.default = kind.default_for(input, numbers)
    if isinstance(input, Detail) and kind.holds_entries:
        raise ValueError("A detail is one value, not a list.")


@complete.register
def _term(term: TermRule, numbers: Scope) -> None:
    kinds = {"value": Companions(allowed=("label",)), "effects": Companions(allowed=("of",))}
    _require_one_of(term, kinds, common=["if"])


@complete.register
def _step(step: StepRule, numbers: Scope) -> None:
    kinds = {kind.key: kind.companions(step) for kind in STEP_KINDS}
    _require_one_of(step, kinds, common=["label", "if", "else", "say"])
    if mistake := kind_of_step(step).mistake_in(step):
        raise ValueError(mistake)


@complete.register
def _calculator(calculator: CalculatorRule, numbers: Scope) -> None:
    if not calculator.steps:
        raise ValueError("A calculator needs at least one step.")
    _label(calculator.inputs)
    calculator.results = calculator.results or [list(calculator.steps)[-1]]
    calculator.odds = calculator.odds or calculator.results[-1:]


@complete.register
def _lookup(lookup: Lookup, numbers: Scope) -> None:
    if lookup.columns and lookup.columns.input == lookup.rows.input:
        raise ValueError("`rows` and `columns` need different inputs.")


@complete.register
def _sheet(sheet: SheetRule, numbers: Scope) -> None:
    _label(sheet.fields)
    for name in sheet.steps.keys() & sheet.summary:
        sheet.steps[name].label = sheet.steps[name].label or label_from(name)


@complete.register
def _change(change: Change, numbers: Scope) -> None:
    if change.remove and change.condition:
        raise ValueError(f"To remove one condition, write `if: it.id == '{change.condition}'`.")
    kinds = {
        "set": Companions(required=("to",), allowed=("each",)),
        "add": Companions(allowed=("condition", "with")),
        "remove": Companions(allowed=("ask",)),
    }
    _require_one_of(change, kinds, common=["if"])


def _label(inputs: Mapping[str, InputRule]) -> None:
    for name, each in inputs.items():
        each.label = each.label or label_from(name)


def _require_one_of(rule: Rule, kinds: Mapping[str, Companions], common: Iterable[str]) -> None:
    """Require one of the keys in `kinds`, with only its companions and the `common` keys."""
    written = rule.written()
    kind = next((kind for kind in kinds if kind in written), None)
    if kind is None:
        raise ValueError(f"This needs one of: {', '.join(kinds)}.")
    required, allowed = kinds[kind]
    if missing := [key for key in required if key not in written]:
        raise ValueError(f"`{kind}` needs `{missing[0]}` beside it.")
    if stray := written - {kind, *required, *allowed, *common}:
        raise ValueError(f"`{min(stray)}` does not go with `{kind}`. Remove one of them.")
