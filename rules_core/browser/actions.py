"""An action on characters: what it would do, and doing it."""

from collections.abc import Iterator, Mapping

from rules_core.browser.context import RequestContext
from rules_core.browser.forms import (
    faces_in,
    filled_in,
    form_reply,
    logged,
    pick_labels,
    pick_menus,
)
from rules_core.browser.replies import ActReply, FormReply
from rules_core.browser.requests import ActRequest
from rules_core.calculators.answer import Answer
from rules_core.calculators.calculator import Calculator
from rules_core.calculators.run import RollRunner
from rules_core.characters.actions import ActionResult, apply_changes, certain_changes
from rules_core.characters.character import Character, differences
from rules_core.characters.filling import FilledInputs
from rules_core.characters.party import Party
from rules_core.dice import FaceSource, with_faces
from rules_core.display.answer import answer_html
from rules_core.display.before_roll import work_out_before_roll
from rules_core.display.changes import (
    changes_html,
    coming_questions_html,
    for_character,
    questions_html,
    refusal,
)
from rules_core.display.reasons import from_sheet_html, switches_html, unnoticed_html
from rules_core.errors import RulesError
from rules_core.html import Html, join, tag
from rules_core.rules import Action, find


def act(request: ActRequest, context: RequestContext) -> FormReply | ActReply:
    """What an action would do to each of `who` or, with `roll`, what it did."""
    action = find("action", request.action, context.game.rules.actions)
    calculator = context.game.calculator(action.use)
    who = {
        character: filled_in(calculator, character, request)
        for character in map(context.party.find, request.who)
    }
    if not who:
        raise RulesError(context.phrase("Choose at least one character."))
    if request.roll:
        return _apply(action, calculator, who, faces_in(request), context)
    everyone = list(who.values())
    before_roll = join(
        (_before_roll_for(action, calculator, each, who, request.picks, context) for each in who),
        unnoticed_html(calculator, everyone[0]),
        switches_html(calculator, context.switches),
    )
    return form_reply(calculator, everyone, pick_menus(calculator, who, request.picks), before_roll)


def _before_roll_for(
    action: Action,
    calculator: Calculator,
    character: Character,
    who: dict[Character, FilledInputs],
    picks: Mapping[str, str],
    context: RequestContext,
) -> Html:
    """One character's odds, and those of the changes that don't wait on the dice."""
    filled = who[character]
    before_roll = work_out_before_roll(calculator, filled.inputs, context.switches, filled.sources)
    changes = certain_changes(action.changes, before_roll.certain | character.values)
    result = apply_changes(character, changes, before_roll.certain, filled.entries)
    return for_character(
        character,
        before_roll.html,
        changes_html(character, result),
        coming_questions_html(result),
        _missing_picks(calculator, character, who, picks),
        from_sheet_html(calculator, character, filled, every_pick=len(who) > 1),
    )


def _missing_picks(
    calculator: Calculator,
    character: Character,
    who: dict[Character, FilledInputs],
    picks: Mapping[str, str],
) -> Iterator[Html]:
    """A remark for each thing that was picked, and that the others have but this one does not."""
    filled, phrase = who[character], calculator.phrase
    for name, key in picks.items():
        if not key or filled.picked.get(name, key) == key:
            continue
        if label := pick_labels(calculator.inputs[name], who).get(key):
            said = phrase("{name} has no {what}.", name=character.name, what=label)
            if name in filled.offered:
                instead = phrase("{what} is used instead.", what=filled.offered[name].label)
                said = f"{said} {instead}"
            yield tag("p.rw-remark", said, data_tone="mixed")


def _apply(
    action: Action,
    calculator: Calculator,
    who: dict[Character, FilledInputs],
    dice: list[int] | None,
    context: RequestContext,
) -> ActReply:
    answers = with_faces(lambda faces: _answers(calculator, who, context.switches, faces), dice)
    shown, log = [], []
    for (before, filled), answer in zip(who.items(), answers, strict=True):
        result = carry_out(action, before, filled, answer, context.party)
        changes = differences(before, result.character)
        if changes or answer.throws or len(who) == 1 or not action.changes:
            happened = join(answer_html(calculator, answer), changes_html(before, result))
            log.append(logged(calculator, answer, before, changes))
        else:
            happened = tag("p.rw-hint", context.phrase("No change"))
        shown.append(for_character(before, happened, questions_html(result)))
    done = f"{next(iter(who)).name}: {action.title}" if len(who) == 1 else action.title
    return {**context.changed(done), "answer": join(shown), "log": log}


def carry_out(
    action: Action, character: Character, filled: FilledInputs, answer: Answer, party: Party
) -> ActionResult:
    """Change one of the party. Raises RulesError if their sheet can't hold the result."""
    result = apply_changes(character, action.changes, answer.values, filled.entries)
    if result.character.problem:
        raise RulesError(refusal(result.character))
    party.replace(result.character)
    return result


def _answers(
    calculator: Calculator,
    who: dict[Character, FilledInputs],
    switches: Mapping[str, object],
    faces: FaceSource,
) -> list[Answer]:
    """Each character's answer. Real dice go to each of them in turn."""
    answers = []
    for character, filled in who.items():
        runner = RollRunner(calculator, switches, faces)
        try:
            answers.append(runner.answer(filled.inputs, filled.sources))
        except RulesError as error:
            error.prefixed(f"{character.name}:")
            raise
    return answers
