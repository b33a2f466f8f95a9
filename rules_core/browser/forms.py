"""What a calculator's form and an action's have in common."""

from collections.abc import Iterator, Mapping, Sequence

from rules_core.browser.replies import FormReply, LogEntry
from rules_core.browser.requests import FormRequest
from rules_core.calculators.answer import Answer
from rules_core.calculators.calculator import Calculator
from rules_core.characters.character import Character
from rules_core.characters.filling import FilledInputs, fill, picks_for
from rules_core.dice import read_faces
from rules_core.display.answer import answer_in_words
from rules_core.display.lab import short_working
from rules_core.display.reasons import folded_in_words
from rules_core.errors import RulesError
from rules_core.fields import Field, ListField, entries_in
from rules_core.html import Html, join, tag
from rules_core.values import Record, show


def filled_in(
    calculator: Calculator, character: Character | None, request: FormRequest
) -> FilledInputs:
    """The inputs for one character. Raises RulesError, naming them if their sheet is at fault."""
    if character and character.problem:
        advice = calculator.phrase("Correct {name}’s sheet first.", name=character.name)
        raise RulesError(f"{advice} {character.problem}")
    try:
        return fill(calculator, character, request.inputs, request.picks)
    except RulesError as error:
        if character and str(error.field).partition(".")[0] not in request.inputs:
            # The value came from a sheet, and an action may be reading several.
            error.prefixed(f"{character.name}:")
        raise


def faces_in(request: FormRequest) -> list[int] | None:
    """The faces that the player typed, if they rolled dice of their own."""
    return None if request.dice is None else read_faces(request.dice)


def form_reply(
    calculator: Calculator, everyone: list[FilledInputs], picks: dict[str, Html], before_roll: Html
) -> FormReply:
    """How the form should look, when it is filled in for each of `everyone`.

    A field is idle only if it counts for none of them.
    """
    idle = set.intersection(*(set(_idle_paths(calculator, each.inputs)) for each in everyone))
    suggested = {
        name: " / ".join(dict.fromkeys(show(each.inputs[name]) for each in everyone))
        for name, field in calculator.inputs.items()
        if field.suggestion
    }
    return {
        "before_roll": before_roll,
        "idle": sorted(idle),
        "suggested": suggested,
        "folded": folded_in_words(calculator, everyone[0]),
        "picks": picks,
    }


def _idle_paths(calculator: Calculator, inputs: Record) -> Iterator[str]:
    yield from calculator.inputs.idle(inputs)
    for name, field in calculator.inputs.items():
        if isinstance(field, ListField):
            for place, entry in enumerate(entries_in(inputs[name])):
                yield from (f"{name}.{place}.{column}" for column in field.columns.idle(entry))


def pick_labels(field: Field, who: Mapping[Character, FilledInputs]) -> dict[str, str]:
    """What any of `who` can pick for an input, by key."""
    return {
        key: f"{pick.label} ({show(pick.value)})" if len(who) == 1 else pick.label
        for character in who
        for key, pick in picks_for(field, character).items()
    }


def pick_menus(
    calculator: Calculator, who: Mapping[Character, FilledInputs], wanted: Mapping[str, str]
) -> dict[str, Html]:
    """For each input that can be picked from a sheet, its options."""
    menus = {}
    for name, field in calculator.inputs.items():
        if who and field.rule.pick:
            in_use = [each.picked[name] for each in who.values()]
            picked = wanted[name] if wanted.get(name) in in_use else in_use[0]
            labels = pick_labels(field, who)
            if field.rule.optional or not picked:
                labels = {"": "—"} | labels
            menus[name] = join(
                tag("option", labels[key], value=key, selected=key == picked) for key in labels
            )
    return menus


def logged(
    calculator: Calculator, answer: Answer, who: Character | None, notes: Sequence[str]
) -> LogEntry:
    """An answer for the log. `notes`, such as what it changed on a sheet, follow its working."""
    rolls = [throw.roll for throw in answer.throws]
    return {
        "title": f"{who.name}: {calculator.title}" if who else calculator.title,
        "outcome": answer_in_words(calculator, answer),
        "working": [*answer.working, *notes],
        "dice": [f"{roll.expression.text}: {short_working(roll)}" for roll in rolls],
    }
