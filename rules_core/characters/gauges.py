"""Gauges: the numbers on a sheet that have a maximum, such as health. game.yml calls them pools."""

from collections.abc import Iterator
from typing import NamedTuple

from rules_core.characters.character import Character
from rules_core.values import Number, plain


class Gauge(NamedTuple):
    """One of a character's numbers beside its maximum, which it may be above."""

    # The name of the sheet's field.
    name: str
    now: Number
    maximum: Number


def gauges(character: Character) -> Iterator[Gauge]:
    """Each gauge that has both a value and a maximum. A sheet with a problem has none."""
    values = {} if character.problem else character.values
    for name, name_of_maximum in character.game.sheet_rule.gauges.items():
        now, maximum = values.get(name), values.get(name_of_maximum)
        if isinstance(now, Number) and isinstance(maximum, Number):
            yield Gauge(name, now, maximum)


def keep_full_gauges_full(before: Character, after: Character) -> Character:
    """`after`, with each gauge that was full moved to its new maximum.

    Any other gauge keeps its value, even above the maximum, so that a mistyped maximum destroys
    nothing. Nor does it count as full because a maximum has come down to meet it. To tell that
    later, the character stores the value at which it was met, under `met_by_maximum`.
    """
    maximums = {gauge.name: gauge.maximum for gauge in gauges(after)}
    met_before = before.stored.get("met_by_maximum")
    met = dict(met_before) if isinstance(met_before, dict) else {}
    moved = {}
    for name, now, maximum in gauges(before):
        if maximums.get(name, maximum) == maximum:
            continue
        was_only_met = met.pop(name, None) == plain(now)
        if now == maximum and not was_only_met:
            moved[name] = plain(maximums[name])
        elif now == maximums[name]:
            met[name] = plain(now)
    stored = after.stored.copy()
    stored.pop("met_by_maximum", None)
    if met:
        stored["met_by_maximum"] = met
    after = Character(after.game, stored)
    followed = after.with_fields(moved) if moved else after
    return after if followed.problem else followed
