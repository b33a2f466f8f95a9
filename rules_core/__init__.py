"""What a game's rules mean: dice, formulas, conditions and calculators. Standard library only."""

from rules_core.calculators.answer import Answer
from rules_core.dice import Distribution, Roll, odds, roll
from rules_core.errors import RulesError, TooMuchWorkError
from rules_core.game import Game

__all__ = [
    "Answer",
    "Distribution",
    "Game",
    "Roll",
    "RulesError",
    "TooMuchWorkError",
    "odds",
    "roll",
]
