"""Finds the values that an action would lose, because something else was typed in their place."""

from collections.abc import Iterable, Sequence

from rules_core.calculators.calculator import Calculator
from rules_core.calculators.reach import names_needed
from rules_core.characters.filling import filled_from
from rules_core.formula import Formula
from rules_core.rules import Change, present


def overwriting(
    calculator: Calculator, sheet: Calculator, changes: Sequence[Change], typed: Iterable[str]
) -> list[str]:
    """Those of the `typed` inputs from which `changes` would set the very field that fills them.

    A change that also reads that field from the sheet, as `health - damage` does, loses nothing.
    """
    on_sheet = sheet.inputs.keys() | sheet.steps.keys()

    def overwrites(change: Change, name: str) -> bool:
        read = Formula(present(change.to)).names
        return (
            name in names_needed(calculator, read - on_sheet)
            and change.set_ in names_needed(sheet, filled_from(calculator.inputs[name].rule))
            and change.set_ not in names_needed(sheet, read & on_sheet)
        )

    settings = [change for change in changes if change.set_]
    return [name for name in typed if any(overwrites(change, name) for change in settings)]
