"""A calculator on a page: its odds as the inputs change, its roll, and applying its answer."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from rules_core.browser.actions import carry_out
from rules_core.browser.context import RequestContext
from rules_core.browser.forms import faces_in, filled_in, form_reply, logged, pick_menus
from rules_core.browser.replies import ApplyReply, CalculateReply, ChartReply, RollReply
from rules_core.browser.requests import ApplyRequest, CalculateRequest, FormRequest
from rules_core.calculators.across import numeric_inputs, odds_across
from rules_core.calculators.answer import Answer
from rules_core.calculators.calculator import Calculator
from rules_core.calculators.run import RollRunner
from rules_core.characters.character import Character, differences
from rules_core.characters.filling import FilledInputs
from rules_core.characters.party import UnreadableError
from rules_core.dice import FaceSource, with_faces
from rules_core.display.answer import answer_html
from rules_core.display.before_roll import work_out_before_roll
from rules_core.display.odds import across_html
from rules_core.display.offers import applied_html, offers_html, why_not_offered
from rules_core.display.reasons import from_sheet_html, switches_html, typed_over, unnoticed_html
from rules_core.errors import RulesError, TooMuchWorkError
from rules_core.fields import Field
from rules_core.html import Html, join, tag
from rules_core.rules import find
from rules_core.values import Record


def calculate(request: CalculateRequest, context: RequestContext) -> CalculateReply:
    """How the form should look and, with `roll`, its answer. The sheet is never changed."""
    calculator, switches = context.game.calculator(request.calculator), context.switches
    character = None
    with suppress(UnreadableError):  # The page of characters says why.
        character = context.party.chosen
    filled, fields = filled_in(calculator, character, request), calculator.inputs
    before_roll = work_out_before_roll(calculator, filled.inputs, switches, filled.sources)
    shown = join(before_roll.html, _reasons(calculator, character, filled, switches))
    if character and before_roll.answer:
        shown = join(shown, offers_html(calculator, character, filled, before_roll.answer))
    picks = pick_menus(calculator, {character: filled} if character else {}, request.picks)
    chart: ChartReply = {}
    if request.across:
        chart["across"] = _across(calculator, filled.inputs, switches, request.across)
    rolled = (
        _roll(calculator, character, filled, request, switches) if request.roll else RollReply()
    )
    return {
        **form_reply(calculator, [filled], picks, shown),
        **chart,
        **rolled,
        "values": {name: fields[name].form_value(filled.inputs[name]) for name in fields},
        "untyped": {name: _untyped(fields[name], filled) for name in fields if fields[name].bound},
        "typed_over": typed_over(calculator, filled),
        "needs_dice": before_roll.answer is None,
    }


def apply(request: ApplyRequest, context: RequestContext) -> ApplyReply:
    """Take an offer to change a sheet, with the very dice that it was made for."""
    action = find("action", request.action, context.game.rules.actions)
    calculator, switches = context.game.calculator(action.use), context.switches
    character = context.party.find(request.character)
    filled = filled_in(calculator, character, request)
    if reason := why_not_offered(calculator, action, character, filled):
        raise RulesError(reason)
    answer = _answer(calculator, filled, request, switches)
    result = carry_out(action, character, filled, answer, context.party)
    reasons = [] if answer.throws else _reasons(calculator, character, filled, switches)
    entry = logged(calculator, answer, character, differences(character, result.character))
    return {
        **context.changed(f"{character.name}: {action.title}"),
        "applied": join(answer_html(calculator, answer), reasons, applied_html(character, result)),
        "log": [{**entry, "id": request.roll_id}],
    }


def _reasons(
    calculator: Calculator,
    character: Character | None,
    filled: FilledInputs,
    switches: Mapping[str, object],
) -> Iterator[Html]:
    if character:
        yield from_sheet_html(calculator, character, filled, every_pick=False)
    yield unnoticed_html(calculator, filled)
    yield from switches_html(calculator, switches)


def _roll(
    calculator: Calculator,
    character: Character | None,
    filled: FilledInputs,
    request: FormRequest,
    switches: Mapping[str, object],
) -> RollReply:
    answer = _answer(calculator, filled, request, switches)
    if not answer.throws:
        return {}
    offers = list(offers_html(calculator, character, filled, answer)) if character else []
    notes = [calculator.phrase("This roll has not changed the sheet.")] if offers else []
    entry = logged(calculator, answer, character if filled.sources or offers else None, notes)
    return {
        "answer": join(answer_html(calculator, answer), offers),
        "log": [{**entry, "id": request.roll_id}],
    }


def _answer(
    calculator: Calculator,
    filled: FilledInputs,
    request: FormRequest,
    switches: Mapping[str, object],
) -> Answer:
    def answer(faces: FaceSource) -> Answer:
        return RollRunner(calculator, switches, faces).answer(filled.inputs, filled.sources)

    return with_faces(answer, faces_in(request))


def _untyped(field: Field, filled: FilledInputs) -> object:
    if field.name in filled.offered:
        return field.form_value(filled.offered[field.name].value)
    return field.form_value(field.read(field.default))


def _across(
    calculator: Calculator, inputs: Record, switches: Mapping[str, object], name: str
) -> Html:
    field = {each.name: each for each in numeric_inputs(calculator)}[name]
    try:
        odds = odds_across(calculator, inputs, switches, name, field.chart_points(inputs[name]))
    except TooMuchWorkError as error:
        return tag("p.rw-hint", str(error))
    return across_html(calculator, field, odds)
