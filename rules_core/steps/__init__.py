"""Steps: the named values that a calculator works out. Each kind of step is one class."""

from rules_core.rules import StepRule
from rules_core.steps.effects import EffectsStep
from rules_core.steps.rolls import PoolStep, RollStep
from rules_core.steps.step import Step, StepContext
from rules_core.steps.terms import ProductStep, SumStep
from rules_core.steps.uses import EachStep, UseStep
from rules_core.steps.values import BandsStep, FormulaStep, TableStep

# A step is of the first kind whose key it has. `each` comes first, as `use` and `sum` go with it.
STEP_KINDS: list[type[Step]] = [
    EachStep,
    UseStep,
    PoolStep,
    TableStep,
    EffectsStep,
    FormulaStep,
    RollStep,
    SumStep,
    ProductStep,
    BandsStep,
]


def kind_of_step(rule: StepRule) -> type[Step]:
    """The class for a rule, which must have the key of at least one kind."""
    return next(kind for kind in STEP_KINDS if getattr(rule, kind.key) is not None)


def make_step(name: str, rule: StepRule, context: StepContext) -> Step:
    """The step that a rule describes. What it refers to need not exist until it is run."""
    return kind_of_step(rule)(name, rule, context)
