"""Inputs: what a player types into a calculator or keeps on a sheet."""

from typing import Annotated

from rules_core.rules.syntax import Amount, FormulaText, Id, Name, OneOrMore, Rule, Syntax, Text


class InputRule(Rule):
    """One value that the player gives."""

    label: Text = ""
    """What the form calls it. Left out, it is made from the input's name."""
    hint: Text | None = None
    """A line of help under the field."""
    type: Annotated[str, Syntax.FIELD_KIND] = "number"
    """`number` is a whole number, `fraction` any number, and `flag` yes or no."""
    default: object = None
    """Its value when left out. Otherwise 0, no, the first option, or empty."""
    min: Amount | None = None
    """The lowest number accepted."""
    max: Amount | None = None
    """The highest number accepted."""
    optional: bool = False
    """It may be left empty. Formulas test that with `given(name)`."""
    suggest: FormulaText | None = None
    """A formula over the fields above it, which stands in while it is left empty."""
    options: Annotated[dict[Id, Text], Syntax.OPTIONS] = {}
    """For a `choice`: each option's id and label, or a list of ids."""
    fields: dict[Name, InputRule] = {}
    """For a `list`: the fields of each entry."""
    entry: Text | None = None
    """For a `list`: what one entry is called, as in "Add stretch"."""
    group: Text | None = None
    """A heading that gathers it with its neighbours."""
    folded: bool = False
    """It waits under "More options", because few players need it."""
    if_: FormulaText | None = None
    """It is asked for only when this holds of the other inputs. Otherwise it has its default."""
    like: str | None = None
    """Start from another calculator's input, named as `calculator` or `calculator.input`."""
    sheet: FormulaText | None = None
    """What fills it from the chosen character's sheet."""
    pick: OneOrMore[str] = []
    """Names on the sheet for the player to pick from, or `list.field` to pick a list's entry."""
    across: tuple[int, int] | None = None
    """The range to chart the odds across. The first input that has one is charted first."""


class Detail(InputRule):
    """Something that a character's sheet keeps about a condition, such as its rounds left."""

    for_: OneOrMore[Id] | None = None
    """The conditions that have it. Left out, all do."""
