"""The working of an answer, as data. `working_text` puts it into words."""

from typing import Literal, NamedTuple

from rules_core.values import Number, Value


class Contribution(NamedTuple):
    """One term of a sum or a product."""

    amount: Number
    # What it is, such as "modifier", "on the die" or a condition's name. It may be empty.
    caption: str = ""
    # Where on a character's sheet it came from, such as "Haldi’s Tracking", if it did.
    source: str = ""


class Tally(NamedTuple):
    """How a sum or a product came about: its first term, and each later one that changed it."""

    operation: Literal["sum", "product"]
    terms: list[Contribution]
    total: Value


class Reading(NamedTuple):
    """A step's value, and the type of quantity that it is, if conditions gave it."""

    value: Value
    quantity: Literal["bonus", "multiplier", "permission"] | None = None


class WorkingLine(NamedTuple):
    """What one step adds to the working."""

    step: str
    # The step's label, unless the line reads as a sentence without it.
    label: str | None = None
    detail: Tally | Reading | None = None
    # What the step's `say` gave.
    remark: str | None = None
    # What the step is part of, if it belongs to a calculator that another one uses.
    heading: str = ""
