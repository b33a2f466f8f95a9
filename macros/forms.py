"""The parts of a page that come alive: calculators, actions and the dice lab."""

import re

from macros.rendering import render
from rules_core import Game
from rules_core.calculators.across import numeric_inputs
from rules_core.calculators.calculator import Calculator
from rules_core.dice import parse
from rules_core.display.before_roll import work_out_before_roll
from rules_core.display.lab import comparison_html
from rules_core.fields import Field, fields_html
from rules_core.html import Content, Html, tag
from rules_core.rules import find
from rules_core.wording import Phrasebook

LAB_SLOTS = ("a", "b", "c", "d")

# As dice, or as the option of a choice that gives their sides.
_FATE_DICE = re.compile(r"(?<![a-z])df|\d[^\W\d]f\b|^f$", re.IGNORECASE)


def calculator_html(game: Game, id: str) -> Html:
    """A calculator with its default inputs and its first answer."""
    calculator = game.calculator(id)
    idle = calculator.inputs.idle({})
    before_roll = work_out_before_roll(calculator, calculator.inputs.read({}), {}, {})

    def control(field: Field) -> Content:
        menu = _pick_menu(field, game.phrase("From the sheet")) if field.rule.pick else None
        return [_control(field, idle), menu]

    return render(
        "calculator",
        **_shared(game, calculator),
        fields=fields_html(calculator.inputs.values(), control, game.phrase),
        before_roll=before_roll.html,
        needs_dice=before_roll.answer is None,
        across=numeric_inputs(calculator),
    )


def action_html(game: Game, id: str) -> Html:
    """An action asks only for what the sheet does not know."""
    action = find("action", id, game.rules.actions)
    calculator = game.calculator(action.use)
    idle = calculator.inputs.idle({})

    def control(field: Field) -> Content:
        if field.rule.pick:
            return field.framed(_pick_menu(field, field.label), idle=field.name in idle)
        return _control(field, idle)

    asked = [field for field in calculator.inputs.values() if not field.rule.sheet]
    return render(
        "action",
        **_shared(game, calculator),
        id=id,
        action=action,
        fields=fields_html(asked, control, game.phrase),
    )


def _control(field: Field, idle: set[str]) -> Html:
    return field.html(field.default, field.name, idle=field.name in idle)


def _pick_menu(field: Field, label: str) -> Html:
    """An empty menu, which the browser fills with what the chosen character offers."""
    name = field.phrase("{what}, from the sheet", what=field.label)
    menu = tag("select", data_pick=field.name, aria_label=name)
    return tag("label.rw-field.rw-pick", tag("span.rw-label", label), menu)


def _shared(game: Game, calculator: Calculator) -> dict[str, object]:
    return {
        "game": game,
        "phrase": game.phrase,
        "calculator": calculator,
        "fate_dice": _may_roll_fate_dice(calculator),
    }


def _may_roll_fate_dice(calculator: Calculator) -> bool:
    """The faces of Fate dice are signs, so typing them needs more than a phone's number pad."""
    written: list[object] = []
    for each in calculator.family:
        for step in each.steps.values():
            written += step.dice_written
            written += [each.numbers.get(name) for name in step.reads]
        written += [option for field in each.inputs.values() for option in field.rule.options]
    return any(_FATE_DICE.search(str(text)) for text in written)


def lab_html(expressions: tuple[str, ...], phrase: Phrasebook, letters: str = "d") -> Html:
    """The dice lab with its first odds. Expressions past the number of its boxes are dropped."""
    read = [parse(text, letters) for text in expressions[: len(LAB_SLOTS)] or ("3d6", "4d6kh3")]
    before_roll = comparison_html(read, phrase, at_least=False)
    typed = dict.fromkeys(LAB_SLOTS, "") | dict(zip(LAB_SLOTS, map(str, read), strict=False))
    return render("lab", phrase=phrase, typed=typed, before_roll=before_roll)
