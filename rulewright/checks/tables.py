"""Checks that each table's rows are whole, and that their ranges suit the way it is used."""

from itertools import pairwise

from rules_core import odds
from rules_core.dice import parse
from rules_core.tables import Table
from rulewright.checks.checker import Checker
from rulewright.problems import Keys


def check_tables(checker: Checker) -> None:
    looked_up = {id for step in checker.every_step() for id in step.tables_read}
    for id, table in checker.game.tables.items():
        _table(checker, ("tables", id), table, is_looked_up=id in looked_up)


def _table(checker: Checker, keys: Keys, table: Table, *, is_looked_up: bool) -> None:
    rows, width, dice = table.rule.rows, len(table.rule.columns), table.rule.roll
    uneven = [index for index, row in enumerate(rows) if len(row) != width]
    for index in uneven:
        problem = f"This row needs {width} cells. Put quotes around a cell that holds a comma."
        checker.error((*keys, "rows", index), problem)
    if uneven or (dice is None and not is_looked_up):
        return  # A table that is only printed needs no ranges.
    with checker.at(keys):
        ordered = sorted((span, row) for row, span in enumerate(table.ranges))
        for ((_, high), before), ((low, _), row) in pairwise(ordered):
            if low <= high:
                problem = f"This row overlaps the row for {rows[before][0]}. Change one range."
                checker.error((*keys, "rows", row), problem)
        if dice is not None:
            _coverage(checker, keys, table, dice)


def _coverage(checker: Checker, keys: Keys, table: Table, dice: str) -> None:
    """Check that a random table has a row for every total, and a total for every row."""
    totals = odds(parse(dice, checker.game.dice_letters))
    rows = {total: table.rows_covering(total) for total in totals}
    if missing := [str(total) for total, found in rows.items() if not found]:
        checker.error(keys, f"No row covers {', '.join(missing[:12])}, which {dice} can roll.")
    for row in set(range(len(table.ranges))).difference(*rows.values()):
        checker.error((*keys, "rows", row), f"{dice} never rolls this row.")
