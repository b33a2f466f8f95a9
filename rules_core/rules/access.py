"""Gets at parts of the rules that may not be there, and refuses clearly when they are not."""

from collections.abc import Mapping

from rules_core.errors import RulesError, UnknownNameError


def find[T](kind: str, id: str, section: Mapping[str, T]) -> T:
    """The entry with this id in a section, as in `find("table", id, rules.tables)`.

    `kind` is the section's name in the singular. Raises UnknownNameError if there is no such entry.
    """
    if id not in section:
        raise UnknownNameError(kind, id, section, [f"{kind}s"])
    return section[id]


def present[T](value: T | None) -> T:
    """The value of a key that the format requires here, as it does `at` beside `table`.

    Raises RulesError if there is none, which only rules that were never checked can cause.
    """
    if value is None:
        raise RulesError("These rules lack a key that the format requires.")
    return value
