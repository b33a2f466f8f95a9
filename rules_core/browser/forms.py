"""What a calculator's form and an action's have in common."""

from collections.abc import Iterator, Mapping

from rules_core.browser.request import Reply, Request, log_entry
from rules_core.calculators.calculator import Calculator
from rules_core.calculators.run import Answer
from rules_core.characters.character import Character
from rules_core.characters.filling import Filled, fill, picks_for
from rules_core.display.answer import answer_in_words
from rules_core.display.lab import short_working
from rules_core.display.reasons import folded_in_words
from rules_core.errors import RulesError
from rules_core.fields import Field
from rules_core.html import Html, join, tag
from rules_core.values import Record, show


def filled_in(calculator: Calculator, character: Character | None, request: Request) -> Filled:
    if character and character.problem:
        advice = request.phrase("Correct {name}’s sheet first.", name=character.name)
        raise RulesError(f"{advice} {character.problem}")
    try:
        return fill(calculator, character, request["inputs"], request.get("picks", {}))
    except RulesError as error:
        if not character or str(error.field).partition(".")[0] in request["inputs"]:
            raise
        # The value came from a sheet, and an action may be reading several.
        raise RulesError(f"{character.name}: {error}", field=error.field) from None


def form_reply(calculator: Calculator, everyone: list[Filled]) -> Reply:
    """How the form should look, when it is filled in for each of `everyone`.

    `idle` holds the fields that count for none of them, `suggested` what stands in for those left
    empty, and `folded` the options in use that a closed fold hides.
    """
    idle = set.intersection(*(set(_idle_paths(calculator, each.inputs)) for each in everyone))
    suggested = {
        name: " / ".join(dict.fromkeys(show(each.inputs[name]) for each in everyone))
        for name, field in calculator.inputs.items()
        if field.suggestion
    }
    return {
        "idle": sorted(idle),
        "suggested": suggested,
        "folded": folded_in_words(calculator, everyone[0]),
    }


def _idle_paths(calculator: Calculator, inputs: Record) -> Iterator[str]:
    yield from calculator.inputs.idle(inputs)
    for name, field in calculator.inputs.items():
        entries = inputs[name]
        if field.type == "list" and isinstance(entries, tuple):
            for place, entry in enumerate(entries):
                yield from (f"{name}.{place}.{column}" for column in field.columns.idle(entry))


def pick_labels(field: Field, who: Mapping[Character, Filled]) -> dict[str, str]:
    """What any of `who` can pick for an input, by key."""
    return {
        key: f"{pick.label} ({show(pick.value)})" if len(who) == 1 else pick.label
        for character in who
        for key, pick in picks_for(field, character).items()
    }


def pick_menus(
    calculator: Calculator, who: Mapping[Character, Filled], wanted: Mapping[str, str]
) -> dict[str, Html]:
    """For each input that can be picked from a sheet, its options."""
    menus = {}
    for name, field in calculator.inputs.items():
        if who and field.spec["pick"]:
            in_use = [each.picked[name] for each in who.values()]
            picked = wanted[name] if wanted.get(name) in in_use else in_use[0]
            labels = pick_labels(field, who)
            labels = {"": "—"} | labels if field.optional or not picked else labels
            menus[name] = join(
                tag("option", labels[key], value=key, selected=key == picked) for key in labels
            )
    return menus


def logged(calculator: Calculator, answer: Answer, who: Character | None) -> dict[str, object]:
    title = f"{who.name}: {calculator.title}" if who else calculator.title
    dice = [f"{each.roll.expression.text}: {short_working(each.roll)}" for each in answer.throws]
    return log_entry(title, answer_in_words(calculator, answer), answer.working) | {"dice": dice}
