"""The few things of a game that its fields and steps may touch."""

from typing import NamedTuple

from rules_core.conditions import Conditions
from rules_core.values import Scope
from rules_core.wording import Phrasebook


class Vocabulary(NamedTuple):
    """A game's named numbers, its conditions, and the product's phrases in its language."""

    numbers: Scope
    conditions: Conditions
    phrase: Phrasebook
    # The letters that its dice are written with.
    dice_letters: str
