"""An action on characters: what it would do, and doing it."""

from collections.abc import Iterator

from rules_core.browser.forms import filled_in, form_reply, logged, pick_labels, pick_menus
from rules_core.browser.request import Reply, Request
from rules_core.calculators.calculator import Calculator
from rules_core.calculators.run import Answer, Run
from rules_core.characters.actions import Aftermath, apply_changes, certain_changes
from rules_core.characters.character import Character
from rules_core.characters.differences import differences
from rules_core.characters.filling import Filled
from rules_core.characters.party import Party
from rules_core.dice import FaceSource, throwing
from rules_core.display.answer import answer_html
from rules_core.display.changes import (
    changes_html,
    coming_questions_html,
    for_character,
    questions_html,
    refusal,
)
from rules_core.display.outlook import outlook_of
from rules_core.display.reasons import sheet_html, switches_html, unnoticed_html
from rules_core.errors import RulesError
from rules_core.html import Html, join, tag
from rules_core.values import Spec


def act(request: Request) -> Reply:
    """What an action would do to each of `who` or, with `roll`, what it did."""
    action = request.game.entry("action", request["action"])
    calculator = request.game.calculator(action["use"])
    who = {
        each: filled_in(calculator, each, request)
        for each in map(request.party.find, request["who"])
    }
    if not who:
        raise RulesError(request.phrase("Choose at least one character."))
    if request.get("roll"):
        return _apply(action, calculator, who, request)
    everyone = list(who.values())
    return form_reply(calculator, everyone) | {
        "picks": pick_menus(calculator, who, request.get("picks", {})),
        "outlook": join(
            (_preview(action, calculator, character, who, request) for character in who),
            unnoticed_html(calculator, everyone[0]),
            switches_html(calculator, request.switches),
        ),
    }


def _preview(
    action: Spec,
    calculator: Calculator,
    character: Character,
    who: dict[Character, Filled],
    request: Request,
) -> Html:
    """One character's odds, and those of the changes that don't wait on the dice."""
    filled = who[character]
    outlook = outlook_of(calculator, filled.inputs, request.switches, filled.sources)
    changes = certain_changes(action["changes"], outlook.certain | character.values)
    aftermath = apply_changes(character, changes, outlook.certain, filled.entries)
    return for_character(
        character,
        outlook.html,
        changes_html(character, aftermath),
        coming_questions_html(aftermath),
        _missing_picks(calculator, character, who, request),
        sheet_html(calculator, character, filled, every_pick=len(who) > 1),
    )


def _missing_picks(
    calculator: Calculator, character: Character, who: dict[Character, Filled], request: Request
) -> Iterator[Html]:
    """Says so where the others have what was picked, and this character does not."""
    filled, phrase = who[character], request.phrase
    for name, key in request.get("picks", {}).items():
        if not key or filled.picked.get(name, key) == key:
            continue
        if label := pick_labels(calculator.inputs[name], who).get(key):
            said = phrase("{name} has no {what}.", name=character.name, what=label)
            if name in filled.offered:
                instead = phrase("{what} is used instead.", what=filled.offered[name].label)
                said = f"{said} {instead}"
            yield tag("p.rw-remark", said, data_tone="mixed")


def _apply(
    action: Spec, calculator: Calculator, who: dict[Character, Filled], request: Request
) -> Reply:
    answers = throwing(lambda faces: _answers(calculator, who, request, faces), request.dice)
    shown, log, done = [], [], action["title"]
    for (before, filled), answer in zip(who.items(), answers, strict=True):
        aftermath = carry_out(action, before, filled, answer, request.party)
        changes = differences(before, aftermath.character)
        if changes or answer.throws or len(who) == 1 or not action["changes"]:
            happened = join(answer_html(calculator, answer), changes_html(before, aftermath))
            log.append(
                logged(calculator, answer._replace(working=answer.working + changes), before)
            )
        else:
            happened = tag("p.rw-hint", request.phrase("No change"))
        shown.append(for_character(before, happened, questions_html(aftermath)))
    if len(who) == 1:
        done = f"{next(iter(who)).name}: {done}"
    return request.changed(done) | {"answer": join(shown), "log": log}


def carry_out(
    action: Spec, character: Character, filled: Filled, answer: Answer, party: Party
) -> Aftermath:
    """Changes one of the party. Raises RulesError if their sheet can't hold the result."""
    aftermath = apply_changes(character, action["changes"], answer.values, filled.entries)
    if aftermath.character.problem:
        raise RulesError(refusal(aftermath.character))
    party.replace(aftermath.character)
    return aftermath


def _answers(
    calculator: Calculator, who: dict[Character, Filled], request: Request, faces: FaceSource
) -> list[Answer]:
    """Each character's answer. Real dice go to each of them in turn."""
    answers = []
    for character, filled in who.items():
        run = Run(request.game, request.switches, faces)
        try:
            answers.append(run.answer(calculator, filled.inputs, filled.sources))
        except RulesError as error:
            raise RulesError(f"{character.name}: {error}", field=error.field) from None
    return answers
