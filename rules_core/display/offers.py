"""A calculator's offer to change a sheet, and what takes its place once it is applied."""

from collections.abc import Iterator

from rules_core.calculators.answer import Answer
from rules_core.calculators.calculator import Calculator
from rules_core.characters.actions import ActionResult, apply_changes
from rules_core.characters.character import Character
from rules_core.characters.filling import FilledInputs
from rules_core.characters.overwriting import overwriting
from rules_core.display.changes import changes_html, coming_questions_html, questions_html
from rules_core.display.reasons import typed_over
from rules_core.html import Html, join, tag
from rules_core.rules import Action


def offers_html(
    calculator: Calculator, character: Character, filled: FilledInputs, answer: Answer
) -> Iterator[Html]:
    """An offer for each action that would turn this very answer into a change to the sheet."""
    phrase = calculator.phrase
    faces = " ".join(str(die.face) for throw in answer.throws for die in throw.roll.dice)
    for id, action in character.game.rules.actions.items():
        if action.use != calculator.id:
            continue
        result = apply_changes(character, action.changes, answer.values, filled.entries)
        changes = join(changes_html(character, result), coming_questions_html(result))
        if not changes:
            continue
        if reason := why_not_offered(calculator, action, character, filled):
            yield tag("p.rw-remark", reason, data_screen_only=True)
            continue
        button = tag(
            "button.rw-button",
            phrase("Apply to {name}", name=character.name),
            type="button",
            data_apply=id,
            data_character=character.id,
            data_faces=faces,
            disabled=bool(result.character.problem),
        )
        caption = phrase("{action} would change the sheet", action=action.title)
        yield tag("div.rw-offer", tag("div", tag("p.rw-hint", caption), changes), button)


def why_not_offered(
    calculator: Calculator, action: Action, character: Character, filled: FilledInputs
) -> str | None:
    """Why an action must not be applied, if it would put typed values in place of the sheet's."""
    typed = typed_over(calculator, filled)
    names = overwriting(calculator, character.game.sheet, action.changes, typed)
    if not names:
        return None
    return calculator.phrase(
        "Reset to apply this, as typed values would replace {name}’s own: {what}.",
        name=character.name,
        what=", ".join(map(calculator.label, names)),
    )


def applied_html(before: Character, result: ActionResult) -> Html:
    """What an offer did. A disabled button stands where Apply was, so a second tap does nothing."""
    phrase = before.game.phrase
    caption = tag("p.rw-hint", phrase("Applied to {name}’s sheet", name=before.name))
    again = tag("button.rw-button", phrase("Work it out again"), type="button", data_again=True)
    return tag(
        "div.rw-offer",
        tag("div", caption, changes_html(before, result)),
        tag("button.rw-button", phrase("Applied"), type="button", disabled=True),
        tag("footer", questions_html(result), tag("div.rw-chips", again, data_next=True)),
        data_applied=True,
    )
