"""A condition's effects in words, for the glossary."""

from rules_core import Game
from rules_core.conditions import amount_of
from rules_core.rules import Effect
from rules_core.values import signed
from rules_core.wording import lower_first


def effect_in_words(effect: Effect, game: Game) -> str:
    """Such as "−4 to attack rolls without blind fighting"."""
    phrase, label = game.phrase, game.rules.quantities[effect.to].label
    if effect.forbid:
        text = phrase("no {quantity}", quantity=label)
    elif effect.times is not None:
        text = phrase("{quantity} ×{amount}", amount=amount_of(effect), quantity=label)
    else:
        text = phrase("{amount} to {quantity}", amount=signed(amount_of(effect)), quantity=label)
    if effect.if_:
        text = phrase("{effect} with {it}", effect=text, it=_input_label(effect.if_, game))
    if effect.unless:
        text = phrase("{effect} without {it}", effect=text, it=_input_label(effect.unless, game))
    return text


def _input_label(name: str, game: Game) -> str:
    """What the first calculator that has an input of this name calls it."""
    for calculator in game.rules.calculators.values():
        if name in calculator.inputs:
            return lower_first(calculator.inputs[name].label)
    return name.replace("_", " ")
