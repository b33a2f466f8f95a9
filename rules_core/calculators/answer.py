"""What one run of a calculator gives."""

from collections.abc import Mapping
from typing import NamedTuple

from rules_core.dice import Roll
from rules_core.values import Scope, Value
from rules_core.wording import Phrasebook
from rules_core.working import WorkingLine
from rules_core.working_text import line_text


class Throw(NamedTuple):
    """The dice that one step rolled, and what to call them. The label may be empty."""

    label: str
    roll: Roll


class Answer(NamedTuple):
    """What one run of a calculator gave."""

    results: Mapping[str, Value]
    # The outcome in the author's words, and whether it is "good", "mixed" or "bad" for the player.
    outcome: str | None
    tone: str | None
    # The working as data, in the order of the steps.
    lines: list[WorkingLine]
    throws: list[Throw]
    # Every input and step by name, results or not.
    values: Scope
    # The game's own words, in which `working` is given.
    phrase: Phrasebook

    @property
    def working(self) -> list[str]:
        """The working in words, as in ["11 on the die, +2 modifier = 13, reaching DC 12"]."""
        return [line_text(line, self.phrase) for line in self.lines]
