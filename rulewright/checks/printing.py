"""Checks what a game asks to have printed."""

from rules_core.values import Spec
from rulewright.checks.checker import Checker
from rulewright.format.lookup_axes import read_values
from rulewright.format.print_choices import decks_of, find_shown
from rulewright.reading.yaml_file import Keys


def check_printing(checker: Checker) -> None:
    for id, calculator in checker.spec["calculators"].items():
        for index, lookup in enumerate(calculator["lookup"]):
            _check_lookup(checker, ("calculators", id, "lookup", index), id, lookup)
    settings = checker.spec["print"]
    for index, deck in enumerate(settings.get("cards", [])):
        checker.known(
            ("print", "cards", index), "deck", deck, decks_of(checker.spec), "collections"
        )
    for number, section in enumerate(settings["reference"]):
        for index, typed in enumerate(section["show"]):
            with checker.at(("print", "reference", number, "show", index)):
                find_shown(checker.spec, typed)
    needs = {
        "reference": (settings["reference"], "list its sections under `print: reference`"),
        "sheet": (checker.was_written("sheet"), "give the game a `sheet`"),
        "cards": (
            settings.get("cards", checker.was_written("conditions")),
            "name a deck under `print: cards`",
        ),
    }
    for kind, (has_content, advice) in needs.items():
        if kind in settings.get("pdfs", []) and not has_content:
            checker.error(("print", "pdfs"), f"To print the {kind}, {advice}.")


def _check_lookup(checker: Checker, keys: Keys, id: str, lookup: Spec) -> None:
    spec = checker.spec["calculators"][id]
    for index, name in enumerate(lookup["result"]):
        checker.known((*keys, "result", index), "result", name, spec["results"])
    axes = [axis for axis in ("rows", "columns") if axis in lookup]
    for axis in axes:
        checker.known((*keys, axis), "input", lookup[axis]["input"], spec["inputs"])
    if checker.runnable(id):
        calculator = checker.game.calculator(id)
        with checker.at((*keys, "inputs")):
            calculator.inputs.read(lookup["inputs"])
        for axis in axes:
            with checker.at((*keys, axis, "values")):
                read_values(calculator, lookup, axis)
