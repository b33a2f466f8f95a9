"""Odds as a percentage and a chart."""

import math
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from rules_core.calculators.across import all_numbers, average, result_that_moves
from rules_core.calculators.calculator import Calculator
from rules_core.calculators.odds import Chances, lowest_first
from rules_core.display.chart import Column, Series, chart, columns_for, with_numbers
from rules_core.fields import Field
from rules_core.html import Html, join, table, tag
from rules_core.values import Number, decimal, percent, show
from rules_core.wording import Phrasebook


class Totals(NamedTuple):
    """Something to chart: totals in ascending order, with weights over one denominator."""

    name: str
    weights: Mapping[Number, int] | Mapping[int, int]
    denominator: int

    def shares(self) -> dict[Number, float]:
        return {total: weight / self.denominator for total, weight in self.weights.items()}

    def chances_in(self, columns: Sequence[Column]) -> tuple[list[Fraction], list[Fraction]]:
        """The chance of each column, and of at least its lowest total."""
        highs, ways = [column.high for column in columns], [0] * len(columns)
        for total, weight in self.weights.items():
            ways[bisect_left(highs, total)] += weight
        at_least = list(accumulate(reversed(ways)))[::-1]
        return self._as_chances(ways), self._as_chances(at_least)

    def _as_chances(self, weights: list[int]) -> list[Fraction]:
        return [Fraction(weight, self.denominator) for weight in weights]


def odds_html(calculator: Calculator, odds: Mapping[str, Chances]) -> Html:
    """The odds of each result that the calculator lists under `odds`."""
    return join(_result(calculator, name, odds[name]) for name in calculator.rule.odds)


def _result(calculator: Calculator, name: str, chances: Chances) -> Html:
    label, phrase = calculator.label(name), calculator.phrase
    if all(isinstance(value, bool) for value in chances):
        return _meter(label, chances.get(True, Fraction(0)), ".rw-lead")
    if not all_numbers(chances):
        return join(_meter(show(value), chance) for value, chance in chances.items())
    denominator = math.lcm(*(chance.denominator for chance in chances.values()))
    weights = {
        value: int(chance * denominator)
        for value, chance in chances.items()
        if isinstance(value, Number)
    }
    mean = phrase("{what}, on average", what=label)
    return join(
        tag("p.rw-chance.rw-lead", tag("span", mean), tag("b", decimal(average(chances)))),
        totals_html(label, [Totals(label, weights, denominator)], phrase),
    )


def _meter(label: str, chance: Fraction, style: str = "") -> Html:
    bar = tag("span.rw-meter", tag("i", style=f"width:{float(chance):.1%}"), data_is="chart")
    exact = str(chance) if chance.denominator < 10**9 else None
    return tag(
        f"p.rw-chance{style}", tag("span", label), " ", tag("b", percent(chance), title=exact), bar
    )


def totals_html(
    title: str, all_totals: Sequence[Totals], phrase: Phrasebook, *, at_least: bool = False
) -> Html:
    """One chart and one table for one or more distributions."""
    columns = columns_for([each.shares() for each in all_totals])
    labels = [column.label for column in columns]
    chances = [each.chances_in(columns) for each in all_totals]
    drawn = [or_more if at_least else exactly for exactly, or_more in chances]
    series = [
        Series(each.name, list(map(float, heights)))
        for each, heights in zip(all_totals, drawn, strict=True)
    ]
    if len(all_totals) == 1:
        exactly, or_more = chances[0]
        or_less = list(accumulate(exactly))
        headings = [phrase("Chance"), phrase("At least"), phrase("At most")]
        cells = [exactly, or_more, or_less]
    else:
        headings, cells = [each.name for each in all_totals], drawn
    rows = ([label, *map(percent, row)] for label, *row in zip(labels, *cells, strict=True))
    first = phrase("At least") if at_least and len(all_totals) > 1 else phrase("Total")
    ticks = [show(columns[0].high), *(show(column.low) for column in columns[1:])]
    return with_numbers(
        chart(title, ticks, series, percent(max(map(max, drawn)))),
        table(title, [first, *headings], rows),
        phrase,
    )


def across_html(
    calculator: Calculator, field: Field, results: Mapping[str, Mapping[int, Chances]]
) -> Html:
    """A chance for a yes or no, an average for a number, and a line each for bands."""
    phrase, result = calculator.phrase, result_that_moves(calculator, results)
    if result is None:
        return tag("p.rw-hint", phrase("No difference here: {what}.", what=field.label))
    odds, label = results[result], calculator.label(result)
    values = sorted({value for chances in odds.values() for value in chances}, key=lowest_first)
    lines: dict[str, list[Fraction]]
    if all_numbers(values):
        name = phrase("{what}, on average", what=label) if calculator.has_dice else label
        lines = {name: [Fraction(average(chances)) for chances in odds.values()]}
    else:
        named = (
            {True: label}
            if all(isinstance(v, bool) for v in values)
            else {v: show(v) for v in values}
        )
        lines = {
            name: [c.get(value, Fraction(0)) for c in odds.values()]
            for value, name in named.items()
        }
    written = decimal if all_numbers(values) else percent
    title = phrase("{what} by {input}", what=label, input=field.label)
    labels = list(map(show, odds))
    series = [Series(name, list(map(float, line))) for name, line in lines.items()]
    rows = ([x, *map(written, row)] for x, *row in zip(labels, *lines.values(), strict=True))
    drawn = chart(title, labels, series, written(max(map(max, lines.values()))))
    return with_numbers(
        join(tag("p.rw-caption", title), drawn), table(title, [field.label, *lines], rows), phrase
    )
