"""Dice on their own: a roll, and the odds of up to four expressions side by side."""

from collections.abc import Sequence

from rules_core.dice import Distribution, Expression, Roll, odds
from rules_core.display.answer import dice_html
from rules_core.display.odds import Totals, totals_html
from rules_core.errors import TooMuchWorkError
from rules_core.html import Html, join, table, tag
from rules_core.values import decimal, percent, show
from rules_core.wording import Phrasebook

MAX_WORKING = 600


def roll_html(roll: Roll, phrase: Phrasebook) -> Html:
    return tag(
        "div.rw-answer",
        tag("div.rw-throws", dice_html(roll, phrase)),
        tag("p.rw-outcome", f"{roll.expression.text} = {show(roll.total)}"),
        tag("ul.rw-working", tag("li", short_working(roll))),
    )


def short_working(roll: Roll) -> str:
    """A roll's working, with its middle left out if it is very long."""
    half = MAX_WORKING // 2
    return (
        roll.working
        if len(roll.working) <= MAX_WORKING
        else f"{roll.working[:half]} … {roll.working[-half:]}"
    )


def roll_with_odds_html(roll: Roll, phrase: Phrasebook) -> Html:
    """For dice tapped in the rules: the roll, and how it compares with the rest."""
    try:
        found = odds(roll.expression)
    except TooMuchWorkError as error:
        return join(roll_html(roll, phrase), tag("p.rw-hint", str(error)))
    luck = phrase(
        "Average {mean}. The chance of {total} or more is {chance}.",
        mean=decimal(found.mean),
        total=roll.total,
        chance=percent(found.at_least(roll.total)),
    )
    chart = totals_html(
        roll.expression.text,
        [Totals(roll.expression.text, found.weights, found.denominator)],
        phrase,
    )
    return join(roll_html(roll, phrase), tag("p.rw-hint", luck), chart)


def comparison_html(
    expressions: Sequence[Expression], phrase: Phrasebook, *, at_least: bool
) -> Html:
    """The odds of several expressions on one chart, each with its meaning in words.

    `at_least` charts the chance of each total or more. An expression whose odds are past the work
    budget is left off the chart, and says so.
    """
    known: list[tuple[str, Distribution]] = []
    readings = []
    for expression in expressions:
        reading = expression.in_words()
        try:
            known.append((expression.text, odds(expression)))
        except TooMuchWorkError as error:
            reading = f"{reading}. {error}"
        readings.append(tag("li", tag("b", expression.text), f": {reading}"))
    if not known:
        return tag("ul.rw-working", readings)
    headings = [phrase("Dice"), phrase("Lowest"), phrase("Average"), phrase("Highest")]
    rows = (
        [text, _bound(d.minimum, phrase), decimal(d.mean), _bound(d.maximum, phrase)]
        for text, d in known
    )
    totals = [Totals(text, found.weights, found.denominator) for text, found in known]
    cut = any(found.approximate for _, found in known)
    return join(
        totals_html(phrase("Chance of each total"), totals, phrase, at_least=at_least),
        table(phrase("Summary"), headings, rows),
        tag("ul.rw-working", readings),
        cut
        and tag(
            "p.rw-hint", phrase("Exploding dice are approximate: the rarest runs are left out.")
        ),
    )


def _bound(total: int | None, phrase: Phrasebook) -> str:
    return phrase("no limit") if total is None else show(total)
