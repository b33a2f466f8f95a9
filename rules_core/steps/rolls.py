"""The steps that roll dice."""

from collections.abc import Callable
from fractions import Fraction

from rules_core.dice import Expression, find_dice, parse, parse_question
from rules_core.errors import RulesError
from rules_core.rules import StepRule, present
from rules_core.rules.syntax import Companions
from rules_core.shapes import Shape
from rules_core.steps.review import StepReview
from rules_core.steps.runner import Runner, Spread
from rules_core.steps.step import Step, StepContext
from rules_core.values import Scope, Value
from rules_core.wording import Alternatives


class RollStep(Step):
    """The total of some dice, which are the first of its alternatives that applies."""

    key = "roll"
    has_dice = True
    may_use_dice = True

    def __init__(self, name: str, rule: StepRule, context: StepContext):
        super().__init__(name, rule, context)
        self._dice = present(rule.pool if rule.roll is None else rule.roll)
        self._letters = context.dice_letters
        self._choose_dice = Alternatives(self._dice)
        self.formulas += self._choose_dice.formulas
        self.dice_written = [each.then for each in self._dice]

    def _expression(self, scope: Scope) -> Expression:
        chosen = self._choose_dice(scope, _as_notation)
        if chosen is None:
            raise RulesError(f"None of the dice in '{self.name}' apply. Give the last no `if`.")
        return self._parse(chosen.text)

    def _parse(self, text: str) -> Expression:
        return parse(text, self._letters)

    def _work_out(self, scope: Scope, runner: Runner) -> Value | Spread:
        return runner.roll(self._expression(scope), self.label)

    def _check(self, review: StepReview) -> Shape:
        review.alternatives(self._dice, self.key)
        for index, text in enumerate(self.dice_written):
            if text in review.names and not list(find_dice(text, self._letters)):
                advice = f'To roll the dice that it names, write "{{{{ {text} }}}}".'
                review.error(advice, self.key, index)
            else:
                _check_notation(review, self._parse, text, self.key, index)
        return Shape()


class PoolStep(RollStep):
    """A record of the answers to questions about one roll, such as its highest die."""

    key = "pool"

    def __init__(self, name: str, rule: StepRule, context: StepContext):
        super().__init__(name, rule, context)
        self._questions = {name: self._template(text) for name, text in rule.ask.items()}

    @classmethod
    def companions(cls, rule: StepRule) -> Companions:
        return Companions(required=("ask",))

    def _work_out(self, scope: Scope, runner: Runner) -> Value | Spread:
        questions = {
            name: parse_question(text(scope, _as_notation))
            for name, text in self._questions.items()
        }
        return runner.pool(self._expression(scope), questions, self.label)

    def _check(self, review: StepReview) -> Shape:
        super()._check(review)
        for name, text in self.rule.ask.items():
            review.template(text, "ask", name)
            _check_notation(review, parse_question, text, "ask", name)
        return Shape("record", dict.fromkeys(self.rule.ask, Shape()))


def _as_notation(value: Value) -> str:
    """A choice is its id, not its label. Dice have no decimals, so 1.5 is 3/2."""
    return str(Fraction(value) if isinstance(value, Fraction) else value)


def _check_notation(
    review: StepReview, read: Callable[[str], object], text: str, *keys: str | int
) -> None:
    if "{{" in text:
        return  # It can be read only once its formulas are worked out.
    try:
        read(text)
    except RulesError as error:
        review.error(error, *keys)
