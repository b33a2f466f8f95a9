"""Dice notation: reading it, rolling it, and its exact odds."""

from rules_core.dice.budget import WORK_BUDGET, Estimate
from rules_core.dice.chances import estimate, odds
from rules_core.dice.distribution import Distribution
from rules_core.dice.expression import Expression
from rules_core.dice.faces import FaceSource, RandomFaces, TableFaces, read_faces, with_faces
from rules_core.dice.letters import usual_letters
from rules_core.dice.parser import parse
from rules_core.dice.pool_chances import pool_odds
from rules_core.dice.pools import Question, parse_question, roll_pool
from rules_core.dice.prose import find_dice, highest_of, is_notation, printed_averages
from rules_core.dice.rolling import Roll, RolledDie, roll, roll_from

__all__ = [
    "WORK_BUDGET",
    "Distribution",
    "Estimate",
    "Expression",
    "FaceSource",
    "Question",
    "RandomFaces",
    "Roll",
    "RolledDie",
    "TableFaces",
    "estimate",
    "find_dice",
    "highest_of",
    "is_notation",
    "odds",
    "parse",
    "parse_question",
    "pool_odds",
    "printed_averages",
    "read_faces",
    "roll",
    "roll_from",
    "roll_pool",
    "usual_letters",
    "with_faces",
]
