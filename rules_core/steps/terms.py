"""The steps whose working writes itself: sums and products."""

from abc import abstractmethod
from collections.abc import Iterator
from functools import cached_property, reduce
from typing import ClassVar, Literal, NamedTuple

from rules_core import arithmetic
from rules_core.conditions import Influence
from rules_core.errors import RulesError
from rules_core.formula import Formula
from rules_core.rules import StepRule, TermRule, present
from rules_core.shapes import Shape
from rules_core.steps.effects import EffectsReader
from rules_core.steps.review import StepReview
from rules_core.steps.runner import Runner
from rules_core.steps.step import Captions, Step, StepContext, number_from
from rules_core.values import Number, Scope, Value
from rules_core.wording import Template
from rules_core.working import Contribution, Tally

_OPERATIONS = {"sum": arithmetic.add, "product": arithmetic.multiply}


class _Term(NamedTuple):
    rule: TermRule
    source: Formula | EffectsReader
    when: Formula
    label: Template | None

    def amount(self, scope: Scope) -> Number:
        if isinstance(self.source, Formula):
            return number_from(self.source, scope)
        return self.source.net(scope)


class TermsStep(Step):
    """Combines terms, each of which is a formula or the effects on a quantity."""

    key: ClassVar[Literal["sum", "product"]]
    # The amount that changes nothing, and the type of quantity that can be a term.
    neutral: ClassVar[Number]
    quantity_type: ClassVar[str]

    def __init__(self, name: str, rule: StepRule, context: StepContext):
        super().__init__(name, rule, context)
        self._terms = [self._term(term, context) for term in present(rule.sum or rule.product)]
        self._effects = [
            term.source for term in self._terms if isinstance(term.source, EffectsReader)
        ]
        self.effects_read = [(effects.quantity, effects.holder) for effects in self._effects]

    def _term(self, rule: TermRule, context: StepContext) -> _Term:
        source: Formula | EffectsReader
        if rule.effects:
            source = EffectsReader(rule.effects, rule.of, context.conditions)
        else:
            source = self._formula(present(rule.value))
        label = None if rule.label is None else self._template(rule.label)
        return _Term(rule, source, self._formula(rule.if_ or "true"), label)

    @abstractmethod
    def _of_conditions(self, influences: list[Influence], net: Number) -> list[Contribution]:
        """How the working shows a term that is the effects on a quantity."""

    @cached_property
    def reads(self) -> set[str]:
        return super().reads.union(*(effects.reads for effects in self._effects))

    def _work_out(self, scope: Scope, runner: Runner) -> Value:
        amounts = [term.amount(scope) for term in self._terms if term.when(scope)]
        try:
            return reduce(_OPERATIONS[self.key], amounts, self.neutral)
        except OverflowError as error:
            raise RulesError(f"The step '{self.name}' can't work. {error}") from None

    def _check(self, review: StepReview) -> Shape:
        for index, term in enumerate(self._terms):
            keys, source = (self.key, index), term.source
            review.formula(term.rule.value, *keys, "value")
            review.formula(term.rule.if_, *keys, "if")
            review.template(term.rule.label, *keys, "label")
            review.only_for_working(*keys, "label")
            if isinstance(source, EffectsReader) and source.check(review, *keys):
                wanted, quantity = self.quantity_type, source.quantity
                if source.conditions.quantities[quantity].type != wanted:
                    problem = f"A {self.key} needs a {wanted}, which '{quantity}' is not."
                    review.error(problem, *keys)
        return Shape()

    def _tally(self, scope: Scope, captions: Captions) -> Tally | None:
        terms = list(self._contributions(scope, captions)) or [Contribution(self.neutral)]
        # A starting value that nothing changed needs no explaining, unless it was one of several
        # that might have applied, or the step goes on to say something about it.
        was_chosen = terms[0].amount and self._terms[0].rule.if_
        if len(terms) == 1 and not was_chosen and not self.rule.say:
            return None
        return Tally(self.key, terms, scope[self.name])

    def _contributions(self, scope: Scope, captions: Captions) -> Iterator[Contribution]:
        """The first term that counts, and each later one that changes the value."""
        for index, term in enumerate(term for term in self._terms if term.when(scope)):
            amount = term.amount(scope)
            if isinstance(term.source, EffectsReader):
                yield from self._of_conditions(term.source.influences(scope), amount)
            elif index == 0 or amount != self.neutral:
                source = _source_of(term.source, captions)
                if term.label:
                    caption = term.label(scope)
                else:
                    caption = "" if source else captions.labels.get(term.source.text, "")
                yield Contribution(amount, caption, source)


def _source_of(formula: Formula, captions: Captions) -> str:
    """Where a term came from, if it reads exactly one thing from a character's sheet."""
    sources = [captions.sources[name] for name in formula.names if name in captions.sources]
    return sources[0] if len(sources) == 1 else ""


class SumStep(TermsStep):
    """Its terms added up, or 0 if none counts. The working names each condition's bonus."""

    key = "sum"
    neutral = 0
    quantity_type = "bonus"

    def _of_conditions(self, influences: list[Influence], net: Number) -> list[Contribution]:
        return [Contribution(each.amount, each.condition) for each in influences]


class ProductStep(TermsStep):
    """Its terms multiplied, or 1 if none counts. The working shows conditions as one factor."""

    key = "product"
    neutral = 1
    quantity_type = "multiplier"

    def _of_conditions(self, influences: list[Influence], net: Number) -> list[Contribution]:
        # Multipliers may not stack, so only their net is sure to be a factor of the product.
        names = ", ".join(each.condition for each in influences)
        return [Contribution(net, names)] if influences else []
