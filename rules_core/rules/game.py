"""The whole of game.yml, and those of its parts that are about the game as a whole."""

from typing import Annotated, Literal

from rules_core.rules.calculators import CalculatorRule, Example
from rules_core.rules.characters import Action, SheetRule
from rules_core.rules.collections import CollectionRule
from rules_core.rules.glossary import Condition, Gap, GlossaryTerm, Quantity, Ruling
from rules_core.rules.inputs import Detail
from rules_core.rules.printing import Print
from rules_core.rules.syntax import Colour, Id, Limits, Name, OneOrMore, Rule, Syntax, Text


class Credit(Rule):
    """A source or a licence. It appears on the site, in the PDFs and in rules.json."""

    shorthand = "text"

    text: Text
    """What to say, in Markdown."""
    url: Annotated[str, Syntax.WEB_ADDRESS] | None = None
    """Where to read more."""


class Look(Rule):
    """The game's own colour and logo."""

    accent: Colour = "#8a3324"
    """The colour of headings, links and buttons. The site adjusts it to stay legible."""
    logo: str | None = None
    """An image in the game's folder, for the header and the home screen."""


class TableRule(Rule):
    """Rows to print on a page, and for a step to look up by the range in the first column."""

    title: Text
    """Its caption."""
    columns: Annotated[list[Text], Limits(fewest=2)]
    """The headings."""
    rows: Annotated[list[list[Text]], Limits(fewest=1)]
    """The cells. A range is written `7`, `11-16`, `10+` or `6 or less`."""
    roll: Text | None = None
    """The dice of a random table. Its rows must cover every total exactly once."""


class Rules(Rule):
    """A game. Only `title` is required."""

    unpublished = ("include",)

    id: Id = ""
    """Its address, if its folder is the whole project. Left out, the folder's name."""
    format: Literal[1] = 1
    """The version of this format."""
    title: Annotated[Text, Syntax.GAME_TITLE]
    """The game's name."""
    summary: Text | None = None
    """One sentence about it."""
    language: Annotated[str, Syntax.LANGUAGE] = "en"
    """The language of its text, such as `fr`, `pt-BR` or `zh-Hans`. Left out, the site's."""
    direction: Literal["ltr", "rtl"] | None = None
    """Left to right, or right to left. Left out, it follows from the language."""
    source: Credit | None = None
    """Who wrote the rules, and where they come from."""
    licence: Credit | None = None
    """The terms that the text is published under."""
    look: Look = Look()
    """Its colour and logo."""
    print: Print = Print()
    """Settings for its PDFs."""
    include: OneOrMore[str] = []
    """More YAML files to read as part of this one. `*` matches any name."""
    pages: list[str] = []
    """Markdown files or folders in reading order. Any not listed follow, by name."""
    dice_letter: OneOrMore[Annotated[str, Syntax.DICE_LETTER]] = []
    """The letter in its dice, such as the `W` of `2W6`. Left out, its language's. `d` works too."""
    joined_dice: Literal["sum", "highest"] = "sum"
    """What `d8+d8` means in the game's prose."""
    words: dict[str, str] = {}
    """Replacements for the product's own phrases, such as `Roll: Lancer`."""
    numbers: dict[Name, int | str] = {}
    """Named numbers and dice, for formulas and text to share. Each can read those above it."""
    tables: dict[Id, TableRule] = {}
    """Tables by id."""
    quantities: dict[Name, Quantity] = {}
    """What conditions can change, by name."""
    conditions: dict[Id, Condition] = {}
    """Conditions by id."""
    details: dict[Name, Detail] = {}
    """What a sheet keeps about a condition, by name."""
    terms: dict[Id, GlossaryTerm] = {}
    """The glossary's other words, by id."""
    rulings: dict[Id, Ruling] = {}
    """Rulings by id."""
    gaps: dict[Id, Gap] = {}
    """Gaps by id."""
    calculators: dict[Id, CalculatorRule] = {}
    """Calculators by id."""
    examples: dict[Id, Example] = {}
    """Worked examples by id."""
    sheet: SheetRule | None = None
    """The character sheet."""
    actions: dict[Id, Action] = {}
    """What can happen to a character, by id."""
    collections: dict[Id, CollectionRule] = {}
    """Spells, monsters, gear and the like, by id. The id is the address of the list."""

    @property
    def notes(self) -> dict[str, Gap]:
        """The rulings and the gaps, by id. These are what a rule's `notes` name."""
        return {**self.gaps, **self.rulings}
