"""Runs a calculator's steps over every roll at once, for its exact odds."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from rules_core.calculators.calculator import Calculator
from rules_core.calculators.joint import CERTAIN, JointTable, total_weights
from rules_core.calculators.stack import CallStack
from rules_core.dice import WORK_BUDGET, Expression, Question, estimate, odds, pool_odds
from rules_core.errors import RulesError, TooMuchWorkError
from rules_core.steps.runner import CalculatorCall, Spread
from rules_core.steps.step import Step
from rules_core.values import Named, Record, Scope, Value

# Work is counted as the dice count it, in about microseconds, and is paid for before it is done.
# Until the work that is left can be priced in full, only this much may be spent, so that a
# refusal never comes after a long wait.
EARLY_BUDGET = 60_000
# The work of one step on one row of a table.
ROW_WORK = 2

type Chances = dict[Value, Fraction]


class Forecast(NamedTuple):
    """What is known of an answer before the dice fall."""

    # For each result, the chance of each of its values, from the lowest to the highest.
    chances: dict[str, Chances]
    # The inputs, and the steps that come out the same on every roll.
    certain: Scope


class _Prices(NamedTuple):
    """The terms on which the step that is running may work."""

    budget: int
    per_outcome: int


class _Walk(NamedTuple):
    """What going through a calculator's steps leaves."""

    # The values that are the same on every roll.
    certain: Scope
    # Independent tables, which between them hold the names to keep that are not certain.
    tables: list[JointTable]
    # For each step, a table that has its column.
    table_of: dict[str, JointTable]


class OddsRunner:
    """Runs a calculator's steps with every roll of its dice. Each runner gives one forecast."""

    def __init__(self, calculator: Calculator, switches: Mapping[str, object]):
        # The work that has been paid for so far.
        self.spent = 0
        self._calculator = calculator
        self._stack = CallStack(calculator.library, switches)
        self._prices = _Prices(EARLY_BUDGET, ROW_WORK)

    def forecast(self, inputs: Record) -> Forecast:
        """The odds for inputs that have been read.

        Raises TooMuchWorkError past the work budget, or RulesError if a step fails on any roll.
        """
        walk, results = self._walk(self._calculator, inputs, keep=[]), self._calculator.results
        chances = {name: _chances(name, walk.table_of[name]) for name in results}
        return Forecast(chances, walk.certain)

    def roll(self, dice: Expression, label: str | None) -> Spread:
        self._pay(*estimate(dice))
        distribution = odds(dice)
        return Spread(dict(distribution.weights.items()), distribution.denominator)

    def pool(
        self, dice: Expression, questions: Mapping[str, Question], label: str | None
    ) -> Spread:
        asked = tuple(questions.values())
        self._pay(*estimate(dice, asked))
        weights, denominator = pool_odds(dice, asked)
        answers = (Record(zip(questions, row, strict=True)) for row in weights)
        return Spread(dict(zip(answers, weights.values(), strict=True)), denominator)

    def use(self, call: CalculatorCall) -> Value | Spread:
        calculator, inputs = self._stack.resolve(call)
        callers_prices, results = self._prices, calculator.results
        certain, tables, _ = self._walk(calculator, inputs, keep=results)
        self._prices = callers_prices
        tables = [table.only(results) for table in tables]
        if not tables:
            return Record((name, certain[name]) for name in results)
        self._pay(0, _size(tables))
        table = _joined(tables)
        columns = [
            table.columns.get(name) or [certain[name]] * len(table.weights) for name in results
        ]
        records = (Record(zip(results, row, strict=True)) for row in zip(*columns, strict=True))
        return Spread(dict(zip(records, table.weights, strict=True)), table.denominator)

    def _pay(self, work: int, outcomes: int = 0) -> None:
        self.spent += work + outcomes * self._prices.per_outcome
        if self.spent > self._prices.budget:
            phrase = self._calculator.phrase
            raise TooMuchWorkError(
                phrase("There are too many possible rolls here to work out exact odds.")
            )

    def _walk(self, calculator: Calculator, inputs: Record, keep: Sequence[str]) -> _Walk:
        """Go through a calculator's steps once, carrying every way that the dice can have fallen.

        Trying each sequence of faces would take 20 × 20 × 6 × 6 runs for two d20 and two d6. So
        what is known so far is held in two parts instead. A name that is the same on every roll is
        in `certain`. A name that varies is a column in one of `tables`, each row of which is one
        combination of values with its weight. The tables are independent of one another, as they
        come from different dice. For each step:

        1. Take out the tables that hold a name that it reads. Drop their columns that neither it
           nor a later step reads, which merges the rows that nothing can now tell apart.
        2. Join those tables into one, by pairing every row with every row. This is the only place
           where the rows of different dice multiply, and it is paid for first.
        3. Add the step's own column. Where it rolls, a row branches into one for each outcome.
        4. If that column has the same value in every row, move it to `certain`.
        5. Put the table back, and forget any table that holds nothing that is still needed.

        So the work follows how many different values the steps can tell apart, and not how many
        sequences of faces there are. `keep` names what is still needed after the last step.
        """
        certain = self._stack.enter(calculator, inputs)
        steps = list(calculator.steps.values())
        tables: list[JointTable] = []
        table_of = {}
        is_all_paid_for = False
        for index, step in enumerate(steps):
            later = steps[index + 1 :]
            needed = set(keep).union(*(each.reads for each in later))
            reads = step.reads_given(certain)
            read = [t.only(needed | reads) for t in tables if not reads.isdisjoint(t.columns)]
            tables = [t for t in tables if reads.isdisjoint(t.columns)]
            if (read or step.may_use_dice) and not is_all_paid_for:
                is_all_paid_for = self._pay_for_step(step, read, later, others=tables)
            try:
                table = table_of[step.name] = self._with_step(step, certain, _joined(read))
            except RulesError as error:
                error.step = error.step or (calculator.id, step.name)
                raise
            first, *others = table.columns[step.name]
            if others.count(first) == len(others):
                certain[step.name] = first
                table = table.without(step.name)
            tables = [each for each in (*tables, table) if not needed.isdisjoint(each.columns)]
        self._stack.leave()
        return _Walk(certain, tables, table_of)

    def _pay_for_step(
        self, step: Step, read: list[JointTable], later: list[Step], others: list[JointTable]
    ) -> bool:
        """Set the prices for a step, and pay for joining the tables that it reads.

        If no table can grow after this one, the rows are also charged for every later step, and
        the whole budget may be drawn on. Says whether that was so.
        """
        is_last_to_grow = (
            self._stack.depth == 1
            and not others
            and not any(each.may_use_dice for each in later)
            # A step that both joins and rolls grows twice, and only the join can be priced now.
            and not (step.may_use_dice and read)
        )
        if is_last_to_grow:
            self._prices = _Prices(WORK_BUDGET, ROW_WORK * (1 + len(later)))
        else:
            self._prices = _Prices(EARLY_BUDGET, ROW_WORK)
        if read:
            self._pay(0, _size(read))
        return is_last_to_grow

    def _with_step(self, step: Step, certain: Scope, table: JointTable) -> JointTable:
        """The table with the step's column added."""
        if not table.columns:
            value = step.value(certain, self)
            if isinstance(value, Spread):
                return table.branching(step.name, [value])
            return table.adding(step.name, [value])
        at_once = step.values(certain, table.columns, len(table.weights))
        if at_once is not None:
            return table.adding(step.name, at_once)
        # The step is run once for each combination of what it reads, however many rows share it.
        # Each outcome of its dice then adds a row for every one of those, and is priced to match.
        names = [name for name in table.columns if name in step.reads]
        distinct = dict.fromkeys(table.rows(names))
        budget, per_outcome = self._prices
        self._prices = _Prices(budget, per_outcome * math.ceil(len(table.weights) / len(distinct)))
        scope, values = dict(certain), {}
        for row in distinct:
            scope.update(zip(names, row, strict=True))
            values[row] = step.value(scope, self)
        return table.branching(step.name, [values[row] for row in table.rows(names)])


def _size(tables: list[JointTable]) -> int:
    """How many rows the tables would have if they were joined."""
    return math.prod(len(table.weights) for table in tables)


def _joined(tables: list[JointTable]) -> JointTable:
    return reduce(JointTable.beside, tables) if tables else CERTAIN


def lowest_first(value: Value) -> tuple[int, int | Fraction | str]:
    """A sort key: numbers by size, then bands and rows as they are listed, then any text."""
    if isinstance(value, Named):
        return 1, value.rank
    return (0, value) if isinstance(value, int | Fraction) else (2, str(value))


def _chances(name: str, table: JointTable) -> Chances:
    weights = total_weights(table.columns[name], table.weights)
    values = sorted(weights, key=lowest_first)
    return {value: Fraction(weights[value], table.denominator) for value in values}
