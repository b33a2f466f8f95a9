"""Dice notation that has been read."""

from typing import NamedTuple

from rules_core.dice.nodes import DiceNode
from rules_core.dice.words import in_words


class Expression(NamedTuple):
    """Dice notation that has been read and checked, as `parse` gives it. It can always be rolled.

    `text` is as it was typed, but with the game's `letter` for dice. The expression prints as that.
    """

    text: str
    root: DiceNode
    letter: str = "d"

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Expression {self.text}>"

    def in_words(self) -> str:
        """How the notation was understood: "four d6, keep the highest three"."""
        return in_words(self.root)
