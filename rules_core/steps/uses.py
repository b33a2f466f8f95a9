"""The steps that use another calculator, once or for each entry of a list."""

from functools import cached_property

from rules_core.errors import RulesError
from rules_core.formula import Formula
from rules_core.rules import StepRule, present
from rules_core.rules.syntax import Companions
from rules_core.shapes import UNKNOWN, Shape
from rules_core.steps.review import StepReview
from rules_core.steps.runner import CalculatorCall, Runner, Spread
from rules_core.steps.step import Callee, Step, StepContext, names_in, number_from
from rules_core.values import Scope, Value, simplest


class CallingStep(Step):
    """A step that can `use` another calculator.

    That calculator is handed the formulas in `with`, and each of this one's inputs that has the
    same name as one of its own, after any `prefix`.
    """

    def __init__(self, name: str, rule: StepRule, context: StepContext):
        super().__init__(name, rule, context)
        self._context = context
        self._arguments: dict[str, Formula] = {}
        if rule.use:
            used, prefix = context.calculators.get(rule.use), rule.prefix or ""
            theirs = used.inputs if used else {}
            shared = {name: prefix + name for name in theirs if prefix + name in context.inputs}
            texts = shared | rule.with_
            self._arguments = {name: self._formula(text) for name, text in texts.items()}
            self.callees = [Callee(rule.use, "use", self._arguments)]

    def _call(self, scope: Scope, runner: Runner, heading: str | None) -> Value | Spread:
        inputs = {name: formula(scope) for name, formula in self._arguments.items()}
        origins = {name: formula.names for name, formula in self._arguments.items()}
        return runner.use(CalculatorCall(present(self.rule.use), inputs, origins, heading))

    def _check_call(self, review: StepReview) -> Shape:
        """Check `use` and what goes with it, and give the shape of the record of results."""
        id, calculators = present(self.rule.use), self._context.calculators
        if not any(name.startswith(self.rule.prefix or "") for name in self._context.inputs):
            review.idle("No input's name starts with it", "prefix")
        if not review.known("calculator", id, calculators, "use", section="calculators"):
            return UNKNOWN
        for name, formula in self._arguments.items():
            review.known("input", name, calculators[id].inputs, "with", name)
            review.formula(formula.text, "with", name)
        theirs = review.shapes_in(id)
        return Shape(
            "record", {name: theirs.get(name, Shape()) for name in calculators[id].results}
        )


class UseStep(CallingStep):
    """A record of another calculator's results."""

    key = "use"
    may_use_dice = True

    @classmethod
    def companions(cls, rule: StepRule) -> Companions:
        return Companions(allowed=("with", "prefix", "quiet"))

    def _work_out(self, scope: Scope, runner: Runner) -> Value | Spread:
        return self._call(scope, runner, None if self.rule.quiet else self.label or "")

    def _check(self, review: StepReview) -> Shape:
        review.only_for_working("quiet")
        if self.rule.quiet:
            review.idle("`quiet` leaves out the working that it would head", "label")
        return self._check_call(review)


class EachStep(CallingStep):
    """`sum` or `any` over a list. Each entry is `it`, and the results of `use` are `used`."""

    key = "each"

    def __init__(self, name: str, rule: StepRule, context: StepContext):
        super().__init__(name, rule, context)
        self._list = self._formula(present(rule.each))
        self._where = self._formula(rule.where or "true")
        self._heading = None if rule.heading is None else self._template(rule.heading)
        self._asked = self._formula(rule.any or present(present(rule.sum)[0].value))

    @classmethod
    def companions(cls, rule: StepRule) -> Companions:
        asked = "any" if rule.any else "sum"
        return Companions(required=(asked,), allowed=("where", "use", "with", "prefix", "heading"))

    @classmethod
    def mistake_in(cls, rule: StepRule) -> str | None:
        if rule.sum and [term.written() for term in rule.sum] != [{"value"}]:
            return "With `each`, `sum` is one formula."
        return None

    @cached_property
    def reads(self) -> set[str]:
        return names_in(self.formulas) - {"it", "used"}

    def _work_out(self, scope: Scope, runner: Runner) -> Value:
        entries = self._list(scope)
        if not isinstance(entries, tuple):
            raise RulesError(f"`each` needs a list, and '{self._list.text}' is not one.")
        scopes = [inner for entry in entries if self._where(inner := scope | {"it": entry})]
        if self.rule.use:
            for inner in scopes:
                inner["used"] = self._results_for(inner, runner)
        if self.rule.any:
            return any(self._asked(inner) for inner in scopes)
        return simplest(sum(number_from(self._asked, inner) for inner in scopes))

    def _results_for(self, scope: Scope, runner: Runner) -> Value:
        used = self._call(scope, runner, self._heading(scope) if self._heading else None)
        if isinstance(used, Spread):
            raise RulesError(f"'{self.name}' rolls dice inside `each`, which is not allowed.")
        return used

    def _check(self, review: StepReview) -> Shape:
        rule, text = self.rule, self._list.text
        review.formula(text, "each")
        entries = review.names.get(text, UNKNOWN)
        if entries.kind not in ("list", "conditions", "unknown"):
            review.error(f"`each` needs a list, and '{text}' is not one.", "each")
        review.names["it"] = entries.entry()
        review.formula(rule.where, "where")
        review.template(rule.heading, "heading")
        review.only_for_working("heading")
        if rule.use:
            review.names["used"] = self._check_call(review)
        else:
            for key in ("with", "prefix", "heading"):
                review.idle("It needs a `use` beside it", key)
        if rule.any:
            review.formula(rule.any, "any")
        else:
            review.formula(self._asked.text, "sum", 0, "value")
        return Shape()
