"""Makes a character and does each action to it, to meet a fault before a player does."""

from rules_core import RulesError
from rules_core.calculators.run import RollRunner
from rules_core.characters.actions import apply_changes
from rules_core.characters.character import Character
from rules_core.characters.edits import sheet_field, sheet_list
from rules_core.characters.filling import fill
from rules_core.characters.party import Party
from rules_core.dice import RandomFaces
from rules_core.formula import Formula
from rules_core.rules import Action, Change, present
from rules_core.values import plain
from rulewright.checks.checker import Checker
from rulewright.problems import Keys


def try_characters(checker: Checker) -> None:
    game = checker.game
    if game.rules.sheet is None or not checker.is_sound:
        return
    character = Party(game, None).add("A new character")
    try:
        _ = character.sheet
    except RulesError as error:
        checker.failed(("sheet",), error, "A new character's sheet fails.")
        return
    for id in game.rules.calculators:
        if any(field.bound for field in game.calculator(id).inputs.values()):
            try:
                fill(game.calculator(id), character, {}, {})
            except RulesError as error:
                checker.failed(("calculators", id, "inputs", error.field or ""), error)
    for id, action in game.rules.actions.items() if checker.is_sound else ():
        _try_action(checker, ("actions", id), action, character)


def _try_action(checker: Checker, keys: Keys, action: Action, character: Character) -> None:
    calculator = checker.game.calculator(action.use)
    inputs = fill(calculator, character, {}, {}).inputs
    try:
        answer = RollRunner(calculator, {}, RandomFaces(0)).answer(inputs)
    except RulesError as error:
        checker.failed(keys, error, "For a new character, this fails.")
        return
    for index, change in enumerate(action.changes):
        at = (*keys, "changes", index)
        with checker.at(at):
            _read_fixed_values(checker, change)
            after = apply_changes(character, [change], answer.values, set()).character
            # Only a warning, as it may be meant: a character with no gold can't pay.
            if after.problem:
                checker.warn(at, f"A new character's sheet refuses this change. {after.problem}")


def _read_fixed_values(checker: Checker, change: Change) -> None:
    """Raises RulesError if a value that is the same every time is one that its field refuses."""
    game = checker.game
    if change.each:
        column = present(change.set_).removeprefix("it.")
        given = [(sheet_list(game, change.each).columns[column], present(change.to))]
    elif change.set_:
        given = [(sheet_field(game, change.set_), present(change.to))]
    else:
        columns = sheet_list(game, present(change.add or change.remove)).columns
        given = [(columns[name], text) for name, text in change.with_.items() if name in columns]
    for field, text in given:
        formula = Formula(text)
        if formula.names <= game.numbers.keys():
            field.read(plain(formula(game.numbers)))
