"""A game's character sheet, and the actions that change a character."""

from typing import Literal

from rules_core.rules.calculators import StepRule
from rules_core.rules.inputs import InputRule
from rules_core.rules.syntax import FormulaText, Id, Name, OneOrMore, Rule, Text


class SheetRule(Rule):
    """What is kept about a character. Every character also has a name."""

    title: Text | None = None
    """The heading of the page of characters. Left out, "Party"."""
    fields: dict[Name, InputRule]
    """What the player fills in."""
    steps: dict[Name, StepRule] = {}
    """What follows from the fields, without dice. Inputs can be filled from these too."""
    pools: dict[Name, Name] = {}
    """Fields to show as a gauge, each with the name of its maximum."""
    summary: list[Name] = []
    """Steps to show at the head of the sheet."""
    stages: OneOrMore[Name] = []
    """Steps whose bands are named after conditions. The character has the one that is reached."""
    status: Id | None = None
    """A calculator whose answer shows beside the conditions, such as their net penalties."""
    notes: OneOrMore[Id] = []
    """The rulings and gaps that it rests on."""

    @property
    def gauges(self) -> dict[str, str]:
        """What game.yml calls `pools`. Everywhere else in the code, a pool is dice."""
        return self.pools


class Change(Rule):
    """One change to a character. Every change of an action reads the character as it was before."""

    set_: str | None = None
    """A field to set, or with `each`, `it.field`."""
    to: FormulaText | None = None
    """With `set`: the new value."""
    each: Name | None = None
    """With `set`: a list, each of whose entries is `it`. `picked` says if the roll used it."""
    add: Name | None = None
    """A list to add an entry to."""
    condition: Id | None = None
    """With `add`: the condition to put on."""
    with_: dict[Name, FormulaText] = {}
    """With `add`: the new entry's fields."""
    remove: Name | None = None
    """A list to remove entries from. Each is `it`."""
    ask: Text | None = None
    """With `remove`: put this question to the player, who chooses which of the conditions end."""
    if_: FormulaText | None = None
    """The change is made only when this holds."""


class Action(Rule):
    """Something that happens to a character: a calculator, and the changes that follow."""

    title: Text = ""
    """Its button. Left out, it is made from the action's id."""
    use: Id
    """The calculator to run. The sheet fills its inputs, and the player gives the rest."""
    who: Literal["one", "some", "all"] = "one"
    """The chosen character; or any that the player ticks, starting from that one or from all."""
    changes: list[Change] = []
    """What changes. Formulas read the sheet, and the calculator's inputs and steps."""
    gathered: bool = True
    """Whether the page of characters has it. If not, only its calculator offers to apply it."""
