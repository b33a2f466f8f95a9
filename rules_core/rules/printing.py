"""How a game is printed."""

from typing import Annotated, Literal

from rules_core.rules.syntax import (
    Colour,
    Id,
    Limits,
    Name,
    OneOrMore,
    Rule,
    Syntax,
    Text,
)

MAX_AXIS_VALUES = 40

PdfKind = Literal["book", "booklet", "reference", "cards", "sheet"]


class Axis(Rule):
    """An input, and the values that it takes down or across a look-up table."""

    shorthand = "input"

    input: Name
    """The input that changes."""
    values: Annotated[list[object], Limits(most=MAX_AXIS_VALUES)] = []
    """Its values, which may name the game's numbers. Left out, a spread of what it accepts."""


class Lookup(Rule):
    """A table that stands for a calculator on paper. Its cells are worked out for you."""

    title: Text | None = None
    """Its caption. Left out, the table says what it shows and what it assumes."""
    result: OneOrMore[Name] = []
    """The result in each cell, or several side by side. Left out, those whose odds are charted."""
    rows: Axis
    """What changes down the table."""
    columns: Axis | None = None
    """What changes across it. With several results, each then gets a table of its own."""
    inputs: dict[str, object] = {}
    """Other inputs that differ from their defaults."""

    @property
    def axes(self) -> dict[str, Axis]:
        """The one or two axes that it has, by their keys."""
        return {"rows": self.rows} | ({"columns": self.columns} if self.columns else {})


class Fonts(Rule):
    """Your own fonts, as .ttf or .otf files in the game's folder. `*` matches any name."""

    headings: OneOrMore[str] = []
    """The files of one family, for titles and headings. Left out, Alegreya."""
    text: OneOrMore[str] = []
    """The files of one family, with its bold and italic, for the rest. Left out, Source Sans 3."""
    fallback: OneOrMore[str] = []
    """Fonts for characters that the others lack, such as emoji or Japanese."""


class ReferenceSection(Rule):
    """A part of the quick reference."""

    title: Text
    """Its heading."""
    text: Text | None = None
    """A reminder in your own words, in Markdown."""
    show: OneOrMore[str] = []
    """What to print under it: ids, `kind:id` as in `table:loot`, or `conditions` for them all."""


class Print(Rule):
    """Settings for the game's PDFs."""

    pdfs: OneOrMore[PdfKind] | None = None
    """Which PDFs to make, or `[]` for none. Left out, each that the game has something for."""
    paper: Literal["A4", "Letter", "A5"] = "A4"
    """The size of the book. With A5 it has one column, and the loose sheets are A4."""
    ink_saving: bool = False
    """Black on white, with no tints and no cover art."""
    bleed: Annotated[float, Syntax.MILLIMETRES] = 0.0
    """Millimetres added around each page of the book, for a print shop to trim. Most ask for 3."""
    mirrored: bool = False
    """Give the book facing pages, with a wider margin at the spine."""
    accent: Colour | None = None
    """The colour of the cover and headings. Left out, the game's `look.accent`."""
    cover: str | None = None
    """An image in the game's folder, to fill the cover behind the title."""
    fonts: Fonts = Fonts()
    """Your own fonts."""
    cards: OneOrMore[Id] | None = None
    """The decks: `conditions`, `terms`, or a collection's id. Left out, the conditions."""
    reference: list[ReferenceSection] = []
    """The quick reference, section by section. It must fit on the two sides of one sheet."""
