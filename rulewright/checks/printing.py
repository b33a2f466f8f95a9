"""Checks what a game asks to have printed."""

from rules_core.rules import Lookup, PdfKind, Print
from rulewright.checks.checker import Checker
from rulewright.format.lookup_axes import read_values
from rulewright.format.print_choices import decks_of, find_shown
from rulewright.problems import Keys

# The PDFs that each of these settings is for.
_PRINTED_BY: dict[str, list[PdfKind]] = {
    "bleed": ["book"],
    "mirrored": ["book"],
    "cover": ["book", "booklet"],
    "cards": ["cards"],
    "reference": ["reference"],
}


def check_printing(checker: Checker) -> None:
    rules, settings = checker.rules, checker.rules.print
    for id, calculator in rules.calculators.items():
        for index, lookup in enumerate(calculator.lookup):
            _lookup(checker, ("calculators", id, "lookup", index), id, lookup)
    for index, deck in enumerate(settings.cards or []):
        checker.known(("print", "cards", index), "deck", deck, decks_of(rules), "collections")
    for number, section in enumerate(settings.reference):
        for index, typed in enumerate(section.show):
            with checker.at(("print", "reference", number, "show", index)):
                find_shown(rules, typed)
    if settings.ink_saving:
        checker.idle(("print", "cover"), "`ink_saving` leaves out the cover's art")
    if settings.pdfs is not None:
        _chosen_pdfs(checker, settings, settings.pdfs)


def _chosen_pdfs(checker: Checker, settings: Print, chosen: list[PdfKind]) -> None:
    """Report a PDF that has nothing to print, and a setting for one that is not chosen."""
    has_conditions = bool(checker.rules.conditions) or "conditions" in checker.incomplete
    has_cards = has_conditions if settings.cards is None else bool(settings.cards)
    for kind, has_content, advice in [
        ("reference", bool(settings.reference), "list its sections under `print: reference`"),
        ("sheet", checker.was_given_sheet, "give the game a `sheet`"),
        ("cards", has_cards, "name a deck under `print: cards`"),
    ]:
        if kind in chosen and not has_content:
            checker.error(("print", "pdfs"), f"To print the {kind}, {advice}.")
    for key, kinds in _PRINTED_BY.items():
        if set(kinds).isdisjoint(chosen):
            checker.idle(("print", key), f"`pdfs` lists no {' or '.join(kinds)}")


def _lookup(checker: Checker, keys: Keys, id: str, lookup: Lookup) -> None:
    calculator = checker.game.calculator(id)
    for index, name in enumerate(lookup.result):
        checker.known((*keys, "result", index), "result", name, calculator.results)
    for key, axis in lookup.axes.items():
        checker.known((*keys, key), "input", axis.input, calculator.inputs)
        checker.idle((*keys, "inputs", axis.input), "The table itself varies this input")
    if checker.runnable(id):
        with checker.at((*keys, "inputs")):
            calculator.inputs.read(lookup.inputs)
        for key in lookup.axes:
            with checker.at((*keys, key, "values")):
                read_values(calculator, lookup, key)
