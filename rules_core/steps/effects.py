"""Reads what someone's conditions do to a quantity, as a step or as a term of one."""

from functools import cached_property

from rules_core.conditions import ActiveConditions, Conditions, Influence
from rules_core.errors import RulesError
from rules_core.rules import StepRule, present
from rules_core.rules.syntax import Companions
from rules_core.shapes import Shape
from rules_core.steps.review import StepReview
from rules_core.steps.runner import Runner
from rules_core.steps.step import Step, StepContext
from rules_core.values import Number, Scope, Value
from rules_core.working import Reading


class EffectsReader:
    """Reads one quantity from the conditions that the input called `holder` holds."""

    def __init__(self, quantity: str, holder: str, conditions: Conditions):
        self.quantity = quantity
        self.holder = holder
        self.conditions = conditions
        self.reads = {holder, *conditions.circumstances(quantity)}

    def influences(self, scope: Scope) -> list[Influence]:
        active = scope[self.holder]
        if not isinstance(active, ActiveConditions):
            raise RulesError(
                f"`effects` needs a list of conditions, and '{self.holder}' is not one."
            )
        return self.conditions.influences(self.quantity, active, scope)

    def net(self, scope: Scope) -> Number:
        return self.conditions.net(self.quantity, self.influences(scope))

    def check(self, review: StepReview, *keys: str | int) -> bool:
        """Report its mistakes, and say whether its quantity exists."""
        quantity = self.quantity
        if review.names.get(self.holder, Shape()).kind != "conditions":
            problem = f"`effects` needs an input '{self.holder}' with `type: conditions`."
            review.error(problem, *keys)
        for name in sorted(self.conditions.circumstances(quantity) - review.names.keys()):
            problem = f"An effect on '{quantity}' depends on '{name}'. Add that input here."
            review.error(problem, *keys)
        known = self.conditions.quantities
        return review.known("quantity", quantity, known, *keys, section="quantities")


class EffectsStep(Step):
    """A quantity, as the conditions leave it. It is shown only when one of them bears on it."""

    key = "effects"

    def __init__(self, name: str, rule: StepRule, context: StepContext):
        super().__init__(name, rule, context)
        self._effects = EffectsReader(present(rule.effects), rule.of, context.conditions)
        self.effects_read = [(self._effects.quantity, rule.of)]

    @classmethod
    def companions(cls, rule: StepRule) -> Companions:
        return Companions(allowed=("of",))

    @cached_property
    def reads(self) -> set[str]:
        return super().reads | self._effects.reads

    def _work_out(self, scope: Scope, runner: Runner) -> Value:
        return self._effects.net(scope)

    def _check(self, review: StepReview) -> Shape:
        self._effects.check(review)
        return Shape()

    def reading(self, value: Value) -> Reading:
        return Reading(value, self._effects.conditions.quantities[self._effects.quantity].type)

    def is_worth_showing(self, scope: Scope) -> bool:
        return bool(self._effects.influences(scope))

    def causes(self, scope: Scope) -> list[str]:
        return [influence.condition for influence in self._effects.influences(scope)]
