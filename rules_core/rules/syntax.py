"""The kinds of value that the format is made of.

To mypy and to the browser these are plain text, numbers and lists. Their marks tell the publisher
how an author may write each one, and `rulewright.format.values` gives each mark its meaning.
"""

from enum import Enum, auto
from typing import Annotated, ClassVar, NamedTuple, TypeVar

from rules_core.model import Model, key_of

T = TypeVar("T")


class Rule(Model):
    """A part of a game's rules. Its docstrings are the editor's help and the guide's reference."""

    # The key that a bare value stands for, so that `total: a + b` can mean `total: {value: a + b}`.
    shorthand: ClassVar[str | None] = None

    def written(self) -> set[str]:
        """The keys that it was given, as against those that still have their defaults."""
        return {key_of(name) for name in vars(self)}


class Syntax(Enum):
    """Marks on a type, each of which says how a value may be written in game.yml."""

    AMOUNT = auto()
    COLOUR = auto()
    DICE_LETTER = auto()
    FIELD_KIND = auto()
    FIELD_NAME = auto()
    FORMULA = auto()
    GAME_TITLE = auto()
    ID = auto()
    LANGUAGE = auto()
    LIVE_TEXT = auto()
    MILLIMETRES = auto()
    NAME = auto()
    ONE_OR_MORE = auto()
    OPTIONS = auto()
    TEXT = auto()
    WEB_ADDRESS = auto()
    # An author must write it, though it has a default because rules.json leaves it out.
    REQUIRED = auto()
    # An author can't write it, as the publisher works it out.
    DERIVED = auto()


class Limits(NamedTuple):
    """A mark on a list, which says how many items it may have."""

    fewest: int | None = None
    most: int | None = None


class Companions(NamedTuple):
    """The keys that go with the key that gives a rule its kind, as `at` goes with `table`."""

    required: tuple[str, ...] = ()
    allowed: tuple[str, ...] = ()


# Something that formulas read, so an identifier.
Name = Annotated[str, Syntax.NAME]
# Something that goes into links, so it may also hold hyphens.
Id = Annotated[str, Syntax.ID]
FormulaText = Annotated[str, Syntax.FORMULA]
# A whole number, or a fraction as text such as "2/3". An author may write a formula for it.
Amount = Annotated[int | str, Syntax.AMOUNT]
# Text whose {{ formulas }} read the game's numbers, and are filled in as the game loads.
Text = Annotated[str, Syntax.TEXT]
# Text whose {{ formulas }} read a calculator's values, and are filled in as it runs.
LiveText = Annotated[str, Syntax.LIVE_TEXT]
Colour = Annotated[str, Syntax.COLOUR]
# A list whose only item may be written by itself.
OneOrMore = Annotated[list[T], Syntax.ONE_OR_MORE]
