"""The steps that work out one value without dice: a formula, a band or a cell of a table."""

from rules_core.errors import RulesError
from rules_core.operations import Columns
from rules_core.rules import StepRule, find, present
from rules_core.rules.syntax import Companions
from rules_core.shapes import Shape, shape_of
from rules_core.steps.review import StepReview
from rules_core.steps.runner import Runner
from rules_core.steps.step import Step, StepContext, number_from
from rules_core.values import Named, Scope, Value, read_number


class FormulaStep(Step):
    """The value of a formula."""

    key = "value"

    def __init__(self, name: str, rule: StepRule, context: StepContext):
        super().__init__(name, rule, context)
        self._value = self._formula(present(rule.value))

    def _work_out(self, scope: Scope, runner: Runner) -> Value:
        return self._value(scope)

    def values(self, scope: Scope, columns: Columns, rows: int) -> list[Value] | None:
        return None if self._when else self._value.over(scope, columns, rows)

    def _check(self, review: StepReview) -> Shape:
        review.formula(self._value.text, "value")
        return shape_of(self._value.text, review.names)


class BandsStep(Step):
    """The id of the first band whose `if` holds, or that has none."""

    key = "bands"

    def __init__(self, name: str, rule: StepRule, context: StepContext):
        super().__init__(name, rule, context)
        self._bands = [
            (Named(id, band.label, rank), self._formula(band.if_ or "true"))
            for rank, (id, band) in enumerate(present(rule.bands).items())
        ]
        self.band_ids = list(present(rule.bands))

    def _work_out(self, scope: Scope, runner: Runner) -> Value:
        for band, test in self._bands:
            if test(scope):
                return band
        raise RulesError(f"None of the bands in '{self.name}' apply. Give the last no `if`.")

    def _check(self, review: StepReview) -> Shape:
        tests = {id: band.if_ for id, band in present(self.rule.bands).items()}
        for id, test in tests.items():
            review.formula(test, "bands", id, "if")
        review.first_that_holds(tests, "bands")
        return Shape(options=list(tests))


class TableStep(Step):
    """A cell from the row of a table that covers a number."""

    key = "table"

    def __init__(self, name: str, rule: StepRule, context: StepContext):
        super().__init__(name, rule, context)
        self._id = present(rule.table)
        self._at = self._formula(present(rule.at))
        self._tables = context.tables
        self.tables_read = [self._id]

    @classmethod
    def companions(cls, rule: StepRule) -> Companions:
        return Companions(required=("at",), allowed=("column",))

    def _work_out(self, scope: Scope, runner: Runner) -> Value:
        table = find("table", self._id, self._tables)
        return table.look_up(number_from(self._at, scope), self.rule.column)

    def _check(self, review: StepReview) -> Shape:
        review.formula(self._at.text, "at")
        if not review.known("table", self._id, self._tables, "table", section="tables"):
            return Shape()
        table, heading = self._tables[self._id], self.rule.column
        headings, rows = table.rule.columns, table.rule.rows
        if heading is not None and not review.known("column", heading, headings, "column"):
            return Shape()
        if any(len(row) != len(headings) for row in rows):
            return Shape()  # The table's own check reports this.
        cells = [row[table.column_number(heading)] for row in rows]
        texts = [cell for cell in cells if read_number(cell) is None]
        return Shape(options=texts, or_number=len(texts) < len(cells))
