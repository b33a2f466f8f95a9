"""Actions: a calculator's answer, applied to a character as a flat list of changes."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from rules_core.characters.character import Character
from rules_core.characters.edits import add_entry, sheet_list
from rules_core.characters.stages import follow_stages
from rules_core.fields import EntriesField, entries_in
from rules_core.formula import Formula
from rules_core.rules import Change, present
from rules_core.values import Scope, plain


class ActionResult(NamedTuple):
    """What an action leaves."""

    character: Character
    # Each question for the player, with the conditions that it offers to end.
    questions: dict[str, list[str]]


def apply_changes(
    character: Character, changes: Sequence[Change], worked_out: Scope, picked: set[tuple[str, int]]
) -> ActionResult:
    """Make an action's changes. Every one reads the character as it was before.

    `worked_out` holds the calculator's inputs and steps, and `picked` the entries of the
    character's lists that the player picked for the roll. The character that results may have a
    `problem`, if a change gave a field a value that it refuses.
    """
    scope = worked_out | character.values
    made = [change for change in changes if change.ask is None]
    after = follow_stages(character, _changed(character, made, scope, picked))
    questions = {}
    for change in changes:
        if change.ask is None:
            continue
        field = sheet_list(character.game, present(change.remove))
        entries = character.understood(field)
        chosen = _entries_chosen(change, character, field, scope, picked)
        ids = dict.fromkeys(str(entries[place]["id"]) for place, _ in chosen)
        if still_on := [id for id in ids if id in after.conditions()]:
            questions[change.ask] = still_on
    return ActionResult(after, questions)


def formulas_of(change: Change) -> list[Formula]:
    return [Formula(text) for text in (change.if_, change.to, *change.with_.values()) if text]


def certain_changes(changes: Sequence[Change], known: Collection[str]) -> list[Change]:
    """The changes that read only `known` names, and that no other change could overrule."""
    readable = {*known, "it", "picked"}
    uncertain = [
        change
        for change in changes
        if any(formula.names - readable for formula in formulas_of(change))
    ]
    unsettled = {change.set_ for change in uncertain if change.set_}
    return [each for each in changes if each not in uncertain and each.set_ not in unsettled]


def _changed(
    character: Character, changes: list[Change], scope: Scope, picked: set[tuple[str, int]]
) -> Character:
    """Values are set first, then entries removed, then entries added, so that no place moves."""
    game, after = character.game, character
    removed: dict[str, set[int]] = defaultdict(set)
    added = []
    for change in changes:
        if change.remove:
            field = sheet_list(game, change.remove)
            chosen = _entries_chosen(change, character, field, scope, picked)
            removed[field.name] |= {place for place, _ in chosen}
        elif change.each:
            field, column = sheet_list(game, change.each), present(change.set_).removeprefix("it.")
            stored, to = after.entries(field), Formula(present(change.to))
            for place, inner in _entries_chosen(change, character, field, scope, picked):
                stored[place][column] = plain(to(inner))
            after = after.with_fields({field.name: stored})
        elif change.if_ and not Formula(change.if_)(scope):
            continue
        elif change.set_:
            after = after.with_fields({change.set_: plain(Formula(present(change.to))(scope))})
        else:
            added.append(change)
    for name, places in removed.items():
        entries = after.entries(sheet_list(game, name))
        kept = [entry for place, entry in enumerate(entries) if place not in places]
        after = after.with_fields({name: kept})
    for change in added:
        given = {name: plain(Formula(text)(scope)) for name, text in change.with_.items()}
        if change.condition:
            given["id"] = change.condition
        after = add_entry(after, sheet_list(game, present(change.add)), given)
    return after


def _entries_chosen(
    change: Change,
    character: Character,
    field: EntriesField,
    scope: Scope,
    picked: set[tuple[str, int]],
) -> Iterator[tuple[int, Scope]]:
    """Each entry for which the change's `if` holds: its stored place, and the names to read."""
    applies = Formula(change.if_ or "true")
    entries = entries_in(character.values[field.name])
    for index, place in enumerate(character.understood(field)):
        inner: Scope = scope | {"it": entries[index], "picked": (field.name, index) in picked}
        if applies(inner):
            yield place, inner
