"""Which PDFs a game gets. This reads no page closely, so it is quick."""

from collections.abc import Iterator
from typing import NamedTuple

from rules_core.rules import PdfKind
from rulewright.pages.volume import Volume
from rulewright.printing.book import book_pages
from rulewright.reading.game import GameSource

# About 64 small pages, which is as many as can be folded and stapled.
_MOST_CHARACTERS_TO_FOLD = 120_000


class Edition(NamedTuple):
    """One PDF that a game can have."""

    kind: PdfKind
    # Its file's name.
    name: str
    title: str
    description: str
    # For cards, the id of the deck.
    deck: str = ""


def editions(volume: Volume, source: GameSource) -> list[Edition]:
    """The PDFs that the game lists under `print: pdfs`, or else each that suits it."""
    chosen = source.game.rules.print.pdfs
    return [
        edition
        for edition in _possible(source)
        if (_suits(edition, volume) if chosen is None else edition.kind in chosen)
    ]


def _suits(edition: Edition, volume: Volume) -> bool:
    """Every PDF suits a game, except the booklet of one that is too long to fold."""
    lengths = (len(page.body.text_content()) for page in book_pages(volume))
    return edition.kind != "booklet" or sum(lengths) <= _MOST_CHARACTERS_TO_FOLD


def _possible(source: GameSource) -> Iterator[Edition]:
    id, phrase, settings = source.game.id, source.game.phrase, source.game.rules.print
    yield Edition(
        "book", f"{id}.pdf", phrase("Rulebook"), phrase("All the rules, to read or to print.")
    )
    if settings.reference:
        yield Edition(
            "reference",
            f"{id}-reference.pdf",
            phrase("Quick reference"),
            phrase("One sheet to keep on the table."),
        )
    if source.game.rules.sheet:
        yield Edition(
            "sheet", f"{id}-sheet.pdf", phrase("Character sheet"), phrase("One for each player.")
        )
    usual = ["conditions"] if source.game.rules.conditions else []
    titles = {"conditions": phrase("Conditions"), "terms": phrase("Terms")} | {
        deck: each.title for deck, each in source.game.rules.collections.items()
    }
    for deck in dict.fromkeys(usual if settings.cards is None else settings.cards):
        yield Edition(
            "cards",
            f"{id}-{deck}-cards.pdf",
            phrase("Cards: {deck}", deck=titles[deck]),
            phrase("Poker size, nine to a sheet. Print at 100%."),
            deck,
        )
    yield Edition(
        "booklet",
        f"{id}-booklet.pdf",
        phrase("Booklet"),
        phrase("Print on both sides, flipping on the short edge, and fold."),
    )
