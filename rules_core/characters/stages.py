"""Conditions that follow from a sheet's values, as tiredness does from the hours awake."""

from rules_core.calculators.reach import names_needed
from rules_core.characters.character import Character
from rules_core.characters.edits import put_on, take_off


def follow_stages(before: Character, after: Character) -> Character:
    """`after`, with the condition that each of the sheet's `stages` now names.

    A stage is looked at only when a field that it reads has changed, so that a player can still
    put its condition on, or take it off, by hand.
    """
    game = after.game
    for stage in game.sheet_rule.stages:
        if before.problem or after.problem:
            break
        fields = names_needed(game.sheet, [stage]) & game.sheet.inputs.keys()
        if all(before.values[name] == after.values[name] for name in fields):
            continue
        old, new = before.values[stage], after.values[stage]
        if old != new and old in game.conditions:
            after = take_off(after, str(old))
        if new in game.conditions and new not in after.conditions():
            after = put_on(after, str(new))
    return after
