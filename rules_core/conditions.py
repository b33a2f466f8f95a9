"""A game's conditions, and what they do to the quantities that calculators read."""

import math
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from rules_core.errors import UnknownNameError
from rules_core.values import Number, Record, Scope, Spec, Value, show, signed, simplest
from rules_core.wording import Phrasebook, lower_first


class Suffered(tuple[Record, ...]):
    """The conditions on someone: a record each, with its `id` and details."""

    def __contains__(self, id: object) -> bool:
        return any(condition["id"] == id for condition in self)


class Influence(NamedTuple):
    """What one condition does to one quantity."""

    source: str
    amount: Number


class Conditions:
    def __init__(self, game: Spec, phrase: Phrasebook):
        self.specs: Spec = game["conditions"]
        self.quantities: Spec = game["quantities"]
        self._game = game
        self._phrase = phrase
        self._ids: dict[str, str] = {spec["name"].casefold(): id for id, spec in self.specs.items()}
        self._ids |= {id.casefold(): id for id in self.specs}

    def id_of(self, typed: object) -> str | None:
        """The id of the condition with this id or name, in any letter case, if there is one."""
        return self._ids.get(str(typed).strip().casefold())

    def find(self, typed: object, field: str | None = None) -> str:
        """As `id_of`, but raises RulesError if there is no such condition."""
        id = self.id_of(typed)
        if id is None:
            raise UnknownNameError("condition", typed, self.specs, ["conditions"], field=field)
        return id

    def name(self, id: str) -> str:
        return str(self.specs[id]["name"])

    def details(self, id: str) -> list[str]:
        """The details that a character's sheet keeps for this condition."""
        return [name for name, spec in self._game["details"].items() if id in spec.get("for", [id])]

    def influences(
        self, quantity: str, suffered: Iterable[Record], scope: Scope
    ) -> list[Influence]:
        """The effects on a quantity that count.

        Each condition counts once, and not at all when another replaces it. Of a bonus that does
        not stack, only the best bonus and the worst penalty count.
        """
        ids = dict.fromkeys(str(condition["id"]) for condition in suffered)
        replaced = {other for id in ids for other in self.specs[id]["replaces"]}
        found = [
            Influence(self.name(id), _amount(effect))
            for id in ids
            if id not in replaced
            for effect in self.specs[id]["effects"]
            if effect["to"] == quantity and _applies(effect, scope)
        ]
        spec = self.quantities[quantity]
        return _best_and_worst(found) if spec["type"] == "bonus" and not spec["stacks"] else found

    def affecting(self, quantity: str) -> set[str]:
        """The conditions that can change a quantity, by an effect or by replacing one that can."""
        ids = {
            id
            for id, spec in self.specs.items()
            if any(effect["to"] == quantity for effect in spec["effects"])
        }
        return ids | {id for id, spec in self.specs.items() if ids.intersection(spec["replaces"])}

    def net(self, quantity: str, influences: list[Influence]) -> Value:
        spec = self.quantities[quantity]
        amounts = [influence.amount for influence in influences]
        if spec["type"] == "permission":
            return not amounts
        if spec["type"] == "bonus":
            return simplest(sum(amounts))
        return simplest(math.prod(amounts) if spec["stacks"] else max(amounts, default=1))

    def circumstances(self, quantity: str) -> set[str]:
        """The yes/no names that decide whether an effect on this quantity applies."""
        effects = (effect for spec in self.specs.values() for effect in spec["effects"])
        return {
            e[key] for e in effects if e["to"] == quantity for key in ("if", "unless") if key in e
        }

    def amount_in_words(self, quantity: str, amount: Number) -> str:
        kind = self.quantities[quantity]["type"]
        if kind == "permission":
            return self._phrase("no")
        return signed(amount) if kind == "bonus" else f"×{show(amount)}"

    def effect_in_words(self, effect: Spec) -> str:
        """Such as "−4 to attack rolls without blind fighting"."""
        phrase, label = self._phrase, self.quantities[effect["to"]]["label"]
        if "add" in effect:
            text = phrase("{amount} to {quantity}", amount=signed(_amount(effect)), quantity=label)
        elif "times" in effect:
            text = phrase("{quantity} ×{amount}", amount=_amount(effect), quantity=label)
        else:
            text = phrase("no {quantity}", quantity=label)
        if "if" in effect:
            text = phrase("{effect} with {it}", effect=text, it=self._label(effect["if"]))
        if "unless" in effect:
            text = phrase("{effect} without {it}", effect=text, it=self._label(effect["unless"]))
        return text

    def trend(self, effect: Spec) -> str:
        """Whether an effect "lowers", "raises" or "forbids" its quantity."""
        if "forbid" in effect:
            return "forbids"
        return "lowers" if _amount(effect) < (1 if "times" in effect else 0) else "raises"

    def _label(self, circumstance: str) -> str:
        for calculator in self._game["calculators"].values():
            if circumstance in calculator["inputs"]:
                return lower_first(calculator["inputs"][circumstance]["label"])
        return circumstance.replace("_", " ")


def _best_and_worst(influences: list[Influence]) -> list[Influence]:
    ranked = sorted(influences, key=lambda each: each.amount)
    bonus = [each for each in ranked[-1:] if each.amount > 0]
    penalty = [each for each in ranked[:1] if each.amount < 0]
    return bonus + penalty


def _amount(effect: Spec) -> Number:
    return simplest(Fraction(effect.get("add", effect.get("times", 0))))


def _applies(effect: Spec, scope: Scope) -> bool:
    if "if" in effect and not scope[effect["if"]]:
        return False
    return "unless" not in effect or not scope[effect["unless"]]
