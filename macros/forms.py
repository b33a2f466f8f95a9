"""The parts of a page that come alive: calculators, actions and the dice lab."""

import re

from macros.rendering import render
from rules_core import Game
from rules_core.calculators.across import numeric_inputs
from rules_core.calculators.calculator import Calculator
from rules_core.dice import parse
from rules_core.display.form import field_frame, field_html, fields_html, pick_html
from rules_core.display.lab import comparison_html
from rules_core.display.outlook import outlook_of
from rules_core.fields import Field
from rules_core.html import Content, Html
from rules_core.wording import Phrasebook

LAB_SLOTS = ("a", "b", "c", "d")

# As dice, or as the option of a choice that gives their sides.
_FATE_DICE = re.compile(r"(?<![a-z])df|^f$", re.IGNORECASE)


def calculator_html(game: Game, id: str) -> Html:
    calculator = game.calculator(id)
    idle = calculator.inputs.idle({})
    outlook = outlook_of(calculator, calculator.inputs.read({}), {}, {})

    def control(field: Field) -> Content:
        return [
            _control(field, game, idle),
            bool(field.spec["pick"]) and pick_html(field, game, alone=False),
        ]

    return render(
        "calculator",
        **_shared(calculator),
        fields=fields_html(calculator.inputs.values(), control, game),
        outlook=outlook.html,
        needs_dice=outlook.answer is None,
        across=numeric_inputs(calculator),
    )


def action_html(game: Game, id: str) -> Html:
    """An action asks only for what the sheet does not know."""
    action = game.entry("action", id)
    calculator = game.calculator(action["use"])
    idle = calculator.inputs.idle({})

    def control(field: Field) -> Content:
        if field.spec["pick"]:
            return field_frame(field, pick_html(field, game, alone=True), idle=field.name in idle)
        return _control(field, game, idle)

    asked = [field for field in calculator.inputs.values() if "sheet" not in field.spec]
    return render(
        "action",
        **_shared(calculator),
        id=id,
        action=action,
        fields=fields_html(asked, control, game),
    )


def _control(field: Field, game: Game, idle: set[str]) -> Html:
    return field_html(field, game, field.default, field.name, idle=field.name in idle)


def _shared(calculator: Calculator) -> dict[str, object]:
    return {
        "game": calculator.game,
        "phrase": calculator.game.phrase,
        "calculator": calculator,
        "fate_dice": _may_roll_fate_dice(calculator),
    }


def _may_roll_fate_dice(calculator: Calculator) -> bool:
    """Their faces are signs, which a phone's number pad lacks."""
    written: list[object] = []
    for each in calculator.family:
        for step in each.steps.values():
            written += [dice["then"] for dice in step.spec.get("roll", step.spec.get("pool", []))]
            written += [each.game.numbers.get(name) for name in step.reads]
        written += [option for field in each.inputs.values() for option in field.options]
    return any(_FATE_DICE.search(str(text)) for text in written)


def lab_html(expressions: tuple[str, ...], phrase: Phrasebook) -> Html:
    expressions = expressions[: len(LAB_SLOTS)] or ("3d6", "4d6kh3")
    outlook = comparison_html([parse(text) for text in expressions], phrase, at_least=False)
    typed = dict.fromkeys(LAB_SLOTS, "") | dict(zip(LAB_SLOTS, expressions, strict=False))
    return render("lab", phrase=phrase, typed=typed, outlook=outlook)
