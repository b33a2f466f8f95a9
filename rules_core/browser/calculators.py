"""A calculator on a page: its odds as the inputs change, its roll, and applying its answer."""

from collections.abc import Iterator
from contextlib import suppress

from rules_core.browser.actions import carry_out
from rules_core.browser.forms import filled_in, form_reply, logged, pick_menus
from rules_core.browser.request import Reply, Request
from rules_core.calculators.across import odds_across, points_across
from rules_core.calculators.calculator import Calculator
from rules_core.calculators.run import Answer, Run
from rules_core.characters.character import Character
from rules_core.characters.differences import differences
from rules_core.characters.filling import Filled
from rules_core.characters.party import UnreadableError
from rules_core.dice import throwing
from rules_core.display.answer import answer_html
from rules_core.display.odds import across_html
from rules_core.display.offers import applied_html, offers_html, why_not_offered
from rules_core.display.outlook import outlook_of
from rules_core.display.reasons import sheet_html, switches_html, typed_over, unnoticed_html
from rules_core.errors import RulesError, TooMuchWorkError
from rules_core.fields import Field
from rules_core.html import Html, join, tag
from rules_core.values import Record, Value, plain


def calculate(request: Request) -> Reply:
    """The form's outlook and, with `roll`, its answer. The sheet is never changed.

    `values` holds every input as it was understood, and `untyped` what each input that a sheet can
    fill would hold if nothing were typed over it. `needs_dice` says if there is a roll to make.
    """
    calculator = request.game.calculator(request["calculator"])
    character = None
    with suppress(UnreadableError):  # The page of characters says why.
        character = request.party.chosen
    filled = filled_in(calculator, character, request)
    fields = calculator.inputs
    reply = form_reply(calculator, [filled]) | {
        "values": {name: _form_value(fields[name], filled.inputs[name]) for name in fields},
        "untyped": {name: _untyped(fields[name], filled) for name in fields if fields[name].bound},
        "typed_over": typed_over(calculator, filled),
        "picks": pick_menus(
            calculator, {character: filled} if character else {}, request.get("picks", {})
        ),
    }
    reply |= _outlook(calculator, character, filled, request)
    if request.get("across"):
        reply["across"] = _across(calculator, filled.inputs, request)
    if request.get("roll"):
        reply |= _roll(calculator, character, filled, request)
    return reply


def apply(request: Request) -> Reply:
    """Takes an offer, with the very dice that it was made for.

    `applied` is the answer again, with what it did where the offer stood.
    """
    action = request.game.entry("action", request["action"])
    calculator = request.game.calculator(action["use"])
    character = request.party.find(request["character"])
    filled = filled_in(calculator, character, request)
    if reason := why_not_offered(calculator, action, character, filled):
        raise RulesError(reason)
    answer = _answer(calculator, filled, request)
    aftermath = carry_out(action, character, filled, answer, request.party)
    reasons = [] if answer.throws else _reasons(calculator, character, filled, request)
    working = answer.working + differences(character, aftermath.character)
    return request.changed(f"{character.name}: {action['title']}") | {
        "applied": join(
            answer_html(calculator, answer), reasons, applied_html(character, aftermath)
        ),
        "log": _log(calculator, answer._replace(working=working), character, request),
    }


def _outlook(
    calculator: Calculator, character: Character | None, filled: Filled, request: Request
) -> Reply:
    outlook = outlook_of(calculator, filled.inputs, request.switches, filled.sources)
    shown = join(outlook.html, _reasons(calculator, character, filled, request))
    if character and outlook.answer:
        shown = join(shown, offers_html(calculator, character, filled, outlook.answer))
    return {"outlook": shown, "needs_dice": outlook.answer is None}


def _reasons(
    calculator: Calculator, character: Character | None, filled: Filled, request: Request
) -> Iterator[Html]:
    if character:
        yield sheet_html(calculator, character, filled, every_pick=False)
    yield unnoticed_html(calculator, filled)
    yield from switches_html(calculator, request.switches)


def _roll(
    calculator: Calculator, character: Character | None, filled: Filled, request: Request
) -> Reply:
    answer = _answer(calculator, filled, request)
    if not answer.throws:
        return {}
    offers = list(offers_html(calculator, character, filled, answer)) if character else []
    shown = join(answer_html(calculator, answer), offers)
    if offers:
        unapplied = request.phrase("This roll has not changed the sheet.")
        answer = answer._replace(working=[*answer.working, unapplied])
    who = character if filled.sources or offers else None
    return {"answer": shown, "log": _log(calculator, answer, who, request)}


def _answer(calculator: Calculator, filled: Filled, request: Request) -> Answer:
    return throwing(
        lambda faces: Run(request.game, request.switches, faces).answer(
            calculator, filled.inputs, filled.sources
        ),
        request.dice,
    )


def _log(
    calculator: Calculator, answer: Answer, who: Character | None, request: Request
) -> list[dict[str, object]]:
    """A roll has the same id when it is applied, so that the log holds it once."""
    return [logged(calculator, answer, who) | {"id": request.get("roll_id")}]


def _untyped(field: Field, filled: Filled) -> object:
    if field.name in filled.offered:
        return _form_value(field, filled.offered[field.name].value)
    return _form_value(field, field.read(field.default))


def _form_value(field: Field, value: Value) -> object:
    if field.type == "conditions" and isinstance(value, tuple):
        return list(dict.fromkeys(condition["id"] for condition in value))
    return plain(value)


def _across(calculator: Calculator, inputs: Record, request: Request) -> Html:
    field = calculator.inputs[request["across"]]
    points = points_across(field, inputs[field.name])
    try:
        return across_html(
            calculator, field, odds_across(calculator, inputs, request.switches, field.name, points)
        )
    except TooMuchWorkError as error:
        return tag("p.rw-hint", str(error))
