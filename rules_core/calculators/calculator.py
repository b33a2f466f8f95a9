"""A calculator: its inputs, its steps in order, and which of them are results."""

from collections.abc import Mapping
from functools import cached_property

from rules_core.fields import Field, Fields
from rules_core.rules import CalculatorRule, find
from rules_core.steps import make_step
from rules_core.steps.step import StepContext
from rules_core.tables import Table
from rules_core.values import Value
from rules_core.vocabulary import Vocabulary
from rules_core.wording import Alternatives, lower_first
from rules_core.working_text import reading_text


class Calculators:
    """A game's calculators, which can use one another, and what they all share."""

    def __init__(
        self,
        rules: Mapping[str, CalculatorRule],
        vocabulary: Vocabulary,
        switches: Fields,
        tables: Mapping[str, Table],
    ):
        self.rules = rules
        self.vocabulary = vocabulary
        self.switches = switches
        self.tables = tables
        # Each is made when it is first asked for, so that a page pays only for those on it.
        self._made: dict[str, Calculator] = {}

    def find(self, id: str) -> Calculator:
        """The calculator with this id. Raises UnknownNameError if there is none."""
        if id not in self._made:
            self._made[id] = Calculator(id, find("calculator", id, self.rules), self)
        return self._made[id]


class Calculator:
    """A rule that can be run. `RollRunner` and `OddsRunner` run it."""

    def __init__(self, id: str, rule: CalculatorRule, library: Calculators):
        self.id = id
        self.rule = rule
        self.library = library
        self.title = rule.title
        self.results = rule.results
        self.numbers, self.conditions, self.phrase, letters = library.vocabulary
        self.inputs = Fields(rule.inputs, library.vocabulary)
        context = StepContext(self.conditions, library.tables, library.rules, rule.inputs, letters)
        self.steps = {name: make_step(name, step, context) for name, step in rule.steps.items()}
        self.outcome = Alternatives(rule.outcome)

    def label(self, name: str) -> str:
        """What to call an input or a step."""
        if name in self.inputs:
            return self.inputs[name].label
        return self.steps[name].label or name.replace("_", " ").capitalize()

    def show(self, step: str, value: Value) -> str:
        """A value of one of its steps, as a reader sees it."""
        return reading_text(self.steps[step].reading(value), self.phrase)

    @property
    def callee_ids(self) -> list[str]:
        """The ids of the calculators that its own steps use, which need not exist."""
        return [callee.id for step in self.steps.values() for callee in step.callees]

    @cached_property
    def family(self) -> list[Calculator]:
        """This calculator, and every one that it uses however indirectly.

        Raises UnknownNameError if one of those does not exist.
        """
        found = [self]
        for calculator in found:  # The loop goes on to those that it appends.
            for id in calculator.callee_ids:
                if (used := self.library.find(id)) not in found:
                    found.append(used)
        return found

    @cached_property
    def has_dice(self) -> bool:
        """Whether any inputs could lead it to roll."""
        return any(step.has_dice for each in self.family for step in each.steps.values())

    @cached_property
    def switches(self) -> dict[str, Field]:
        """The table's switches that can change an answer, by id."""
        steps = (step for each in self.family for step in each.steps.values())
        read = {name for step in steps for name in step.reads}
        return {id: switch for id, switch in self.library.switches.items() if id in read}

    @cached_property
    def captions(self) -> dict[str, str]:
        """What the working calls each input and labelled step, when it is a term by itself."""
        labels = {name: field.label for name, field in self.inputs.items()}
        labels |= {name: step.label for name, step in self.steps.items() if step.label}
        return {name: lower_first(label) for name, label in labels.items()}
