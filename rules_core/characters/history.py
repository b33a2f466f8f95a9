"""Takes one change back, or makes it again, and leaves alone whatever has been done since."""

from collections.abc import Mapping
from typing import TypedDict

from rules_core.characters.character import StoredCharacter

# Stands for a key that a mapping lacks, as None is a value that one can hold.
_ABSENT = object()


class CharacterChange(TypedDict):
    """What one change to the party did to one character."""

    id: str
    # Their place in the party.
    place: int
    # What was stored. It is None before a character joins, and after they leave.
    before: StoredCharacter | None
    after: StoredCharacter | None


class ChangedSinceError(Exception):
    """Something that the change touched has been changed again."""


def change_between(
    before: Mapping[str, StoredCharacter], after: Mapping[str, StoredCharacter]
) -> list[CharacterChange]:
    """The change from one party's stored characters, by id, to another's."""
    return [
        {
            "id": id,
            "place": list(before if id in before else after).index(id),
            "before": before.get(id),
            "after": after.get(id),
        }
        for id in {**before, **after}
        if before.get(id) != after.get(id)
    ]


def carry_over(old: object, new: object, now: object) -> object:
    """`now`, changed in the way that turns `old` into `new`.

    Mappings are followed key by key, and lists entry by entry, so that only the parts that differ
    are touched. Raises ChangedSinceError if one of those parts is no longer as it was in `old`.
    """
    if now == old:
        return new
    if old == new:
        return now
    if now == new:
        raise ChangedSinceError
    if isinstance(old, dict) and isinstance(new, dict) and isinstance(now, dict):
        parts = {
            key: carry_over(*(each.get(key, _ABSENT) for each in (old, new, now)))
            for key in now | new
        }
        return {key: part for key, part in parts.items() if part is not _ABSENT}
    if isinstance(old, list) and isinstance(new, list) and isinstance(now, list):
        return _carry_entries_over(old, new, now)
    raise ChangedSinceError


def _carry_entries_over(old: list[object], new: list[object], now: list[object]) -> list[object]:
    gone = _without(old, new)
    entries = _without(now, gone)
    if len(entries) != len(now) - len(gone):
        raise ChangedSinceError
    for entry in _without(new, old):
        entries.insert(new.index(entry), entry)
    return entries


def _without(entries: list[object], others: list[object]) -> list[object]:
    """`entries`, less one equal entry for each of `others`."""
    left = list(entries)
    for other in others:
        if other in left:
            left.remove(other)
    return left
