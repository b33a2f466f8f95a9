"""What a game's settings can name: decks of cards, and things for the quick reference."""

from collections.abc import Iterable

from rules_core.errors import RulesError, UnknownNameError
from rules_core.rules import Rules

ALL_CONDITIONS = "conditions"


def decks_of(rules: Rules) -> dict[str, str]:
    """Each deck that a game could print, with the kind of its entries."""
    decks = {}
    if rules.conditions:
        decks["conditions"] = "condition"
    if rules.terms:
        decks["terms"] = "term"
    return decks | {id: id for id in rules.collections}


def find_shown(rules: Rules, typed: str) -> tuple[str, str]:
    """The kind and id of what the quick reference calls `id` or `kind:id`.

    Raises RulesError if that is nothing, or more than one thing.
    """
    if typed == ALL_CONDITIONS and rules.conditions:
        return ALL_CONDITIONS, ""
    ids: dict[str, Iterable[str]] = {
        "calculator": rules.calculators,
        "table": rules.tables,
        "condition": rules.conditions,
        "term": rules.terms,
        "ruling": rules.rulings,
        "gap": rules.gaps,
        "example": rules.examples,
    }
    known = [(kind, id) for kind in ids for id in ids[kind]]
    found = [(kind, id) for kind, id in known if typed in (id, f"{kind}:{id}")]
    if not found:
        names = [f"{kind}:{id}" if ":" in typed else id for kind, id in known]
        raise UnknownNameError("rule or table", typed, names, [f"{kind}s" for kind in ids])
    if len(found) > 1:
        meanings = " or ".join(f"{kind}:{id}" for kind, id in found)
        raise RulesError(f"More than one thing is called '{typed}'. Write {meanings}.")
    return found[0]
