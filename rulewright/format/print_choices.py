"""What a game's settings can name: decks of cards, and things for the quick reference."""

from rules_core import RulesError
from rules_core.errors import UnknownNameError
from rules_core.values import Spec

ALL_CONDITIONS = "conditions"
_KINDS = ("calculator", "table", "condition", "term", "ruling", "gap", "example")


def decks_of(spec: Spec) -> dict[str, str]:
    """Each deck that a game could print, with the kind of its entries."""
    own = {f"{kind}s": kind for kind in ("condition", "term") if spec[f"{kind}s"]}
    return own | {id: id for id in spec["collections"]}


def find_shown(spec: Spec, typed: str) -> tuple[str, str]:
    """The kind and id of what the quick reference calls `id` or `kind:id`."""
    if typed == ALL_CONDITIONS and spec["conditions"]:
        return ALL_CONDITIONS, ""
    known = [(kind, id) for kind in _KINDS for id in spec[f"{kind}s"]]
    found = [(kind, id) for kind, id in known if typed in (id, f"{kind}:{id}")]
    if not found:
        names = [f"{kind}:{id}" if ":" in typed else id for kind, id in known]
        raise UnknownNameError("rule or table", typed, names, [f"{kind}s" for kind in _KINDS])
    if len(found) > 1:
        meanings = " or ".join(f"{kind}:{id}" for kind, id in found)
        raise RulesError(f"More than one thing is called '{typed}'. Write {meanings}.")
    return found[0]
