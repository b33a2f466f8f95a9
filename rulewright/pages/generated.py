"""The pages and entries that a game has without writing them."""

from collections.abc import Iterator
from typing import NamedTuple

from rules_core import Game
from rules_core.rules import GlossaryTerm
from rulewright.pages.entries import Entry, WhenLinked
from rulewright.pages.page import Role

# The addresses of these pages, and the kinds of these entries.
RESERVED_IDS = {
    *("glossary", "rulings", "calculators", "party", "dice", "screen", "downloads"),
    *("condition", "term", "ruling", "gap", "calculator"),
}


class GeneratedPage(NamedTuple):
    """A page made of one macro. An author's page of the same name takes its place."""

    role: Role
    title: str
    macro: str
    description: str


def generated_pages(game: Game) -> Iterator[GeneratedPage]:
    """The pages that the game has something for, in the order of its menu."""
    rules, phrase = game.rules, game.phrase
    if rules.conditions or rules.terms:
        yield GeneratedPage(
            "glossary", phrase("Glossary"), "glossary", phrase("Look up a condition or a term.")
        )
    if rules.rulings or rules.gaps:
        yield GeneratedPage(
            "rulings",
            phrase("Rulings and gaps"),
            "rulings",
            phrase("Where the source is unclear or silent."),
        )
    if any(calculator.gathered for calculator in rules.calculators.values()):
        yield GeneratedPage(
            "calculators",
            phrase("Calculators"),
            "calculators",
            phrase("Every roll and sum, with its exact odds."),
        )
    if rules.sheet:
        title = rules.sheet.title or phrase("Party")
        yield GeneratedPage(
            "party", title, "party", phrase("Keep a character, and it fills in every roll.")
        )
    yield GeneratedPage(
        "dice", phrase("Dice lab"), "dice_lab", phrase("Roll any dice and compare their odds.")
    )
    yield GeneratedPage(
        "screen", phrase("GM screen"), "screen", phrase("What you pinned, and your recent rolls.")
    )
    if rules.print.pdfs != []:
        yield GeneratedPage(
            "downloads", phrase("Downloads"), "downloads", phrase("The rules as PDFs to print.")
        )


def game_entries(game: Game, path: str) -> Iterator[Entry]:
    """What pages can link to in the game whose home page is at `path`."""
    rules = game.rules
    for id, condition in rules.conditions.items():
        yield _glossary_entry("condition", id, condition, path, "always")
    for id, term in rules.terms.items():
        yield _glossary_entry("term", id, term, path, "first")
    for id, ruling in rules.rulings.items():
        yield Entry("ruling", id, ruling.title, f"{path}rulings/#{id}")
    for id, gap in rules.gaps.items():
        yield Entry("gap", id, gap.title, f"{path}rulings/#{id}")
    for id, calculator in rules.calculators.items():
        if calculator.gathered:
            yield Entry("calculator", id, calculator.title, f"{path}calculators/#calc-{id}")


def _glossary_entry(
    kind: str, id: str, term: GlossaryTerm, path: str, mentions: WhenLinked
) -> Entry:
    linked: WhenLinked = mentions if term.mentions else "never"
    return Entry(
        kind, id, term.name, f"{path}glossary/#{id}", term.aliases, linked, term.mentions == "exact"
    )
