"""Dice tapped in the rules, or typed into the dice lab."""

from rules_core.browser.replies import CompareReply, LogEntry, RollReply
from rules_core.browser.requests import CompareRequest, RollRequest
from rules_core.dice import RandomFaces, Roll, parse, roll_from
from rules_core.display.lab import comparison_html, roll_html, roll_with_odds_html, short_working
from rules_core.errors import RulesError
from rules_core.html import join
from rules_core.values import show
from rules_core.wording import Phrasebook


def roll_dice(request: RollRequest, phrase: Phrasebook, letters: str) -> RollReply:
    roll = roll_from(parse(request.expression, letters), RandomFaces())
    return {"answer": roll_with_odds_html(roll, phrase), "log": [_logged(roll)]}


def compare(request: CompareRequest, phrase: Phrasebook, letters: str) -> CompareReply:
    """The odds of the dice in each box that is not empty and, with `roll`, a roll of each."""
    expressions = []
    for box, text in request.inputs.items():
        try:
            if text.strip():
                expressions.append(parse(text, letters))
        except RulesError as error:
            error.field = box
            raise
    comparison = comparison_html(expressions, phrase, at_least=request.at_least)
    reply = CompareReply(before_roll=comparison)
    if request.roll:
        rolls = [roll_from(expression, RandomFaces()) for expression in expressions]
        reply["answer"] = join(roll_html(roll, phrase) for roll in rolls)
        reply["log"] = [_logged(roll) for roll in rolls]
    return reply


def _logged(roll: Roll) -> LogEntry:
    title, outcome = roll.expression.text, show(roll.total)
    return {"title": title, "outcome": outcome, "working": [short_working(roll)]}
