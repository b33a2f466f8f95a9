"""What every kind of step has in common, and what each kind must say for itself."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction
from functools import cached_property
from typing import ClassVar, NamedTuple

from rules_core.conditions import Conditions
from rules_core.errors import RulesError
from rules_core.formula import Formula, optional_formula
from rules_core.operations import Columns
from rules_core.rules import CalculatorRule, StepRule
from rules_core.rules.syntax import Companions
from rules_core.shapes import Shape
from rules_core.steps.review import StepReview
from rules_core.steps.runner import Runner, Spread
from rules_core.tables import Table
from rules_core.values import Number, Record, Scope, Value, show
from rules_core.wording import Alternatives, Template
from rules_core.working import Reading, Tally, WorkingLine


class StepContext(NamedTuple):
    """What a step may refer to, other than the names that its formulas read."""

    conditions: Conditions
    tables: Mapping[str, Table]
    calculators: Mapping[str, CalculatorRule]
    # The names of its own calculator's inputs.
    inputs: Collection[str]
    dice_letters: str


class Captions(NamedTuple):
    """What the working says of the inputs and steps that a sum or a product reads, by name."""

    # What each is called when it is a term by itself, such as "modifier".
    labels: dict[str, str]
    # Where those that came from a character's sheet came from, such as "Haldi’s Tracking".
    sources: Mapping[str, str]


class Callee(NamedTuple):
    """Another calculator that a step runs."""

    id: str
    # The step's key that names it, which is where a mistake in using it is reported.
    key: str
    # The formula for each input that it is handed. These are among the step's `formulas` too.
    arguments: Mapping[str, Formula]


class Step(ABC):
    """One named value. To add a kind of step, subclass this and list it in STEP_KINDS.

    Only a kind's own class reads its keys. Everything else learns what a step refers to from the
    lists that `__init__` starts, so a subclass fills in those that apply to it.
    """

    # The key in game.yml that makes a step of this kind.
    key: ClassVar[str]
    # Whether it rolls dice itself, and whether it may do so through another calculator.
    has_dice: ClassVar[bool] = False
    may_use_dice: ClassVar[bool] = False

    def __init__(self, name: str, rule: StepRule, context: StepContext):
        self.name = name
        self.rule = rule
        self.label = rule.label
        self.say = Alternatives(rule.say)
        self._when = optional_formula(rule.if_)
        self._otherwise = optional_formula(rule.else_)
        # Every formula that the step's value depends on.
        self.formulas = [formula for formula in (self._when, self._otherwise) if formula]
        self.callees: list[Callee] = []
        # The ids of the tables in which it looks up a number.
        self.tables_read: list[str] = []
        # The notation of any dice that it may roll itself, with its formulas not yet worked out.
        self.dice_written: list[str] = []
        # The ids of the named results that it chooses between, whether or not each can occur.
        self.band_ids: list[str] = []
        # Each quantity that it reads, with the name that holds the conditions.
        self.effects_read: list[tuple[str, str]] = []

    @classmethod
    def companions(cls, rule: StepRule) -> Companions:
        """The keys that go with its `key`, other than those that every step can have."""
        return Companions()

    @classmethod
    def mistake_in(cls, rule: StepRule) -> str | None:
        """Why no step can be made of a rule that has the right keys, if that is so."""
        return None

    def _formula(self, text: str) -> Formula:
        """Parse a formula, and note that the step depends on it."""
        self.formulas.append(Formula(text))
        return self.formulas[-1]

    def _template(self, text: str) -> Template:
        """Parse a text, and note that the step depends on its formulas."""
        template = Template(text)
        self.formulas += template.formulas
        return template

    # Running

    @cached_property
    def reads(self) -> set[str]:
        """The names that its value can depend on."""
        return names_in(self.formulas)

    def reads_given(self, known: Scope) -> set[str]:
        """What it reads, which is less when what is `known` already shows it to be skipped."""
        if self._when and self._when.names <= known.keys() and not self._when(known):
            return self._otherwise.names if self._otherwise else set()
        return self.reads

    def reached(self, scope: Scope) -> bool:
        """Whether its `if` holds, or it has none."""
        return self._when is None or bool(self._when(scope))

    def value(self, scope: Scope, runner: Runner) -> Value | Spread:
        """Its value, which is its `else` or None if it is not reached.

        It is a Spread only if the runner gave it one. Raises RulesError if it can't be worked out.
        """
        if self.reached(scope):
            return self._work_out(scope, runner)
        return self._otherwise(scope) if self._otherwise else None

    @abstractmethod
    def _work_out(self, scope: Scope, runner: Runner) -> Value | Spread:
        """Its value when it is reached."""

    def values(self, scope: Scope, columns: Columns, rows: int) -> list[Value] | None:
        """Its value in every row at once, or None if it must be worked out row by row."""
        return None

    # Checking

    def check(self, review: StepReview) -> Shape:
        """Report its mistakes, other than those in `say`, and give the shape of its value."""
        review.formula(self.rule.if_, "if")
        review.formula(self.rule.else_, "else")
        if not self._when:
            review.idle("It needs an `if` beside it", "else")
        shape = self._check(review)
        # Its `else` may give any value, so a comparison with it can't be called a misspelling.
        return shape._replace(options=()) if self._otherwise else shape

    @abstractmethod
    def _check(self, review: StepReview) -> Shape:
        """Check the keys of its own kind."""

    # Showing. In each of these, `scope` already holds the step's own value.

    def working_line(self, scope: Scope, captions: Captions, is_result: bool) -> WorkingLine | None:
        """What it adds to the working when it is reached, if anything."""
        said = self.say(scope)
        remark = said.text if said else None
        if tally := self._tally(scope, captions):
            # A sum that always ends in words of its own reads as a sentence, and needs no label.
            always_says = any(each.if_ is None for each in self.rule.say)
            return WorkingLine(self.name, None if always_says else self.label, tally, remark)
        if self.rule.say:
            return WorkingLine(self.name, remark=remark) if remark else None
        # An answer shows its dice and its results apart from the working, so they need no line.
        if self.has_dice or is_result or not self.label or isinstance(scope[self.name], Record):
            return None
        if not self.is_worth_showing(scope):
            return None
        return WorkingLine(self.name, self.label, self.reading(scope[self.name]))

    def _tally(self, scope: Scope, captions: Captions) -> Tally | None:
        """How its value came about, for a step that has more to show than the value."""
        return None

    def reading(self, value: Value) -> Reading:
        """One of its values, with what is needed to word it."""
        return Reading(value)

    def is_worth_showing(self, scope: Scope) -> bool:
        """Whether its value tells a player anything."""
        return True

    def causes(self, scope: Scope) -> list[str]:
        """What to name beside its value, when that is shown as a result."""
        return []


def names_in(formulas: Iterable[Formula]) -> set[str]:
    return {name for formula in formulas for name in formula.names}


def number_from(formula: Formula, scope: Scope) -> Number:
    """A formula's value, with yes as 1 and no as 0. Raises RulesError if it is no number."""
    value = formula(scope)
    if not isinstance(value, int | Fraction):
        raise RulesError(f"`{formula.text}` must give a number here, not {show(value)}.")
    return int(value) if isinstance(value, bool) else value
