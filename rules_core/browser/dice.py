"""Dice tapped in the rules, or typed into the dice lab."""

from rules_core.browser.request import Reply, Request, log_entry
from rules_core.dice import RandomFaces, Roll, parse, roll_from
from rules_core.display.lab import comparison_html, roll_html, roll_with_odds_html, short_working
from rules_core.errors import RulesError
from rules_core.html import join
from rules_core.values import show


def roll_dice(request: Request) -> Reply:
    roll = roll_from(parse(request["expression"]), RandomFaces())
    return {"answer": roll_with_odds_html(roll, request.phrase), "log": [_logged(roll)]}


def compare(request: Request) -> Reply:
    expressions = []
    for field, text in request["inputs"].items():
        try:
            expressions += [parse(text)] if text.strip() else []
        except RulesError as error:
            raise RulesError(str(error), field=field) from None
    reply: Reply = {
        "outlook": comparison_html(expressions, request.phrase, at_least=request["at_least"])
    }
    if request.get("roll"):
        rolls = [roll_from(expression, RandomFaces()) for expression in expressions]
        reply |= {
            "answer": join(roll_html(roll, request.phrase) for roll in rolls),
            "log": list(map(_logged, rolls)),
        }
    return reply


def _logged(roll: Roll) -> dict[str, object]:
    return log_entry(roll.expression.text, show(roll.total), [short_working(roll)])
