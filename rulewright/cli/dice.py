"""`rulewright roll` and `rulewright odds`."""

import json
from argparse import Namespace

import rules_core
from rules_core import Roll
from rules_core.dice import Distribution, Expression, parse, read_faces
from rules_core.display.chart import columns_for
from rules_core.display.odds import Totals
from rules_core.values import decimal, percent, show

BAR_WIDTH = 40


def roll(options: Namespace) -> None:
    """Print how the dice were read and how they fell."""
    rolled = rules_core.roll(" ".join(options.expression), dice=faces(options), seed=options.seed)
    if options.json:
        print(json.dumps(roll_as_json(rolled)))
    else:
        print(f"{rolled.expression.in_words()}\n{rolled.working}")


def faces(options: Namespace) -> list[int] | None:
    """The faces given with `--dice`, or None to roll at random."""
    return None if options.dice is None else read_faces(options.dice)


def roll_as_json(rolled: Roll) -> dict[str, object]:
    """A roll as `--json` prints it."""
    return {
        "expression": rolled.expression.text,
        "reading": rolled.expression.in_words(),
        "total": rolled.total,
        "working": rolled.working,
        "dice": [die._asdict() for die in rolled.dice],
    }


def odds(options: Namespace) -> None:
    """Print the chance of each total, as a chart or as JSON."""
    expression = parse(" ".join(options.expression))
    found = rules_core.odds(expression)
    if options.json:
        print(json.dumps(_odds_as_json(expression, found)))
    else:
        _print_chart(expression, found)


def _odds_as_json(expression: Expression, found: Distribution) -> dict[str, object]:
    return {
        "expression": expression.text,
        "reading": expression.in_words(),
        "approximate": found.approximate,
        "minimum": found.minimum,
        "maximum": found.maximum,
        "mean": str(found.mean),
        "odds": [[total, str(chance)] for total, chance in found.items()],
    }


def _print_chart(expression: Expression, found: Distribution) -> None:
    totals = Totals(expression.text, found.weights, found.denominator)
    columns = columns_for([totals.shares()])
    chances, at_least = totals.chances_in(columns)
    width, tallest = max(len("total"), *(len(column.label) for column in columns)), max(chances)
    print(f"{expression.in_words()}\n{'total':>{width}}  chance  at least")
    for column, chance, or_more in zip(columns, chances, at_least, strict=True):
        bar = "#" * round(BAR_WIDTH * chance / tallest)
        print(
            f"{column.label:>{width}}  {percent(chance):>6}  {percent(or_more):>8}  {bar}".rstrip()
        )
    low, high = ("none" if end is None else show(end) for end in (found.minimum, found.maximum))
    caveat = " (approximate)" if found.approximate else ""
    print(f"minimum {low}, mean {decimal(found.mean)}, maximum {high}{caveat}")
