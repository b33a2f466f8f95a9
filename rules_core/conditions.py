"""A game's conditions, and what they do to the quantities that calculators read."""

import math
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from rules_core.errors import UnknownNameError
from rules_core.rules import Condition, Detail, Effect, Quantity
from rules_core.values import Number, Record, Scope, simplest, stored_number


class ActiveConditions(tuple[Record, ...]):
    """The conditions that someone has: a record each, with its `id` and its details.

    `in` tests for an id, so that a formula can say `'prone' in conditions`.
    """

    def __contains__(self, id: object) -> bool:
        return any(condition["id"] == id for condition in self)

    @property
    def ids(self) -> list[str]:
        """Each id once, even that of a condition that someone has several times."""
        return list(dict.fromkeys(str(condition["id"]) for condition in self))


class Influence(NamedTuple):
    """What one condition does to one quantity."""

    # The condition's name, as a player reads it.
    condition: str
    amount: Number


class Conditions(dict[str, Condition]):
    """Every condition of a game, by id."""

    def __init__(
        self,
        conditions: Mapping[str, Condition],
        quantities: Mapping[str, Quantity],
        details: Mapping[str, Detail],
    ):
        super().__init__(conditions)
        self.quantities = quantities
        self.details = details
        self._ids = {condition.name.casefold(): id for id, condition in self.items()}
        self._ids |= {id.casefold(): id for id in self}

    def id_of(self, typed: object) -> str | None:
        """The id of the condition with this id or name, in any letter case, if there is one."""
        return self._ids.get(str(typed).strip().casefold())

    def find(self, typed: object, field: str | None = None) -> str:
        """As `id_of`, but raises UnknownNameError, which blames `field`, if there is none."""
        id = self.id_of(typed)
        if id is None:
            raise UnknownNameError("condition", typed, self, ["conditions"], field=field)
        return id

    def name(self, id: str) -> str:
        return self[id].name

    def details_of(self, id: str) -> list[str]:
        """The names of the details that a character's sheet keeps for this condition."""
        return [name for name, each in self.details.items() if each.for_ is None or id in each.for_]

    def influences(self, quantity: str, active: ActiveConditions, scope: Scope) -> list[Influence]:
        """The effects on a quantity that count. `scope` holds the inputs that they depend on.

        Each condition counts once, and not at all when another replaces it. Of a bonus that does
        not stack, only the best bonus and the worst penalty count.
        """
        ids = active.ids
        replaced = {other for id in ids for other in self[id].replaces}
        found = [
            Influence(self.name(id), amount_of(effect))
            for id in ids
            if id not in replaced
            for effect in self[id].effects
            if effect.to == quantity and _applies(effect, scope)
        ]
        rule = self.quantities[quantity]
        return _best_and_worst(found) if rule.type == "bonus" and not rule.stacks else found

    def net(self, quantity: str, influences: Iterable[Influence]) -> Number:
        """A quantity's value under these influences. That of a permission is a bool."""
        rule = self.quantities[quantity]
        amounts = [influence.amount for influence in influences]
        if rule.type == "permission":
            return not amounts
        if rule.type == "bonus":
            return simplest(sum(amounts))
        return simplest(math.prod(amounts) if rule.stacks else max(amounts, default=1))

    def affecting(self, quantity: str) -> set[str]:
        """The conditions that can change a quantity, by an effect or by replacing one that can."""
        ids = {id for id in self if any(effect.to == quantity for effect in self[id].effects)}
        return ids | {id for id in self if ids.intersection(self[id].replaces)}

    def circumstances(self, quantity: str) -> set[str]:
        """The yes/no names that decide whether an effect on this quantity applies."""
        return {
            name
            for condition in self.values()
            for effect in condition.effects
            if effect.to == quantity
            for name in (effect.if_, effect.unless)
            if name
        }


def amount_of(effect: Effect) -> Number:
    """What an effect adds, or multiplies by. For one that forbids, 0."""
    amount = effect.times if effect.add is None else effect.add
    return stored_number(amount or 0)


def trend_of(effect: Effect) -> Literal["lowers", "raises", "forbids"]:
    """What an effect does to its quantity."""
    if effect.forbid:
        return "forbids"
    unchanged = 0 if effect.times is None else 1
    return "lowers" if amount_of(effect) < unchanged else "raises"


def _best_and_worst(influences: list[Influence]) -> list[Influence]:
    ranked = sorted(influences, key=lambda each: each.amount)
    bonus = [each for each in ranked[-1:] if each.amount > 0]
    penalty = [each for each in ranked[:1] if each.amount < 0]
    return bonus + penalty


def _applies(effect: Effect, scope: Scope) -> bool:
    if effect.if_ and not scope[effect.if_]:
        return False
    return not (effect.unless and scope[effect.unless])
