"""A calculator as the tables that stand for it on paper."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from rules_core import RulesError
from rules_core.calculators.across import all_numbers, average
from rules_core.calculators.calculator import Calculator
from rules_core.calculators.odds import Chances, OddsRunner
from rules_core.fields import Field
from rules_core.html import Html, join, tag
from rules_core.rules import Lookup
from rules_core.values import Named, decimal, percent, show
from rules_core.wording import lower_first
from rulewright.format.lookup_axes import read_values, usual_lookup
from rulewright.problems import Problems
from rulewright.reading.game import GameSource

# A table's columns by heading, each with a cell for every row.
Columns = list[tuple[str, list[str]]]


def lookups_html(source: GameSource, id: str, problems: Problems) -> Html:
    """The tables for the calculator `id`: its own `lookup`, or else one that we choose.

    A table that can't be worked out goes to `problems`, and is left out.
    """
    calculator = source.game.calculator(id)
    tables: list[Html] = []
    for index, lookup in enumerate(calculator.rule.lookup or [usual_lookup(calculator)]):
        try:
            tables += list(_tables(calculator, lookup)) if lookup else [_only_answer(calculator)]
        except RulesError as error:
            # A table of our own choosing is no reason to stop the author's build.
            report = problems.error if calculator.rule.lookup else problems.warn
            report(
                source.document.place("calculators", id, "lookup", index),
                f"Its table can't be printed. {error} Give `lookup` values that work.",
            )
    return join(tables)


def _tables(calculator: Calculator, lookup: Lookup) -> Iterator[Html]:
    """One table, or with `columns` a table for each result, and then what they assume."""
    results = lookup.result or calculator.rule.odds
    down, rows = calculator.inputs[lookup.rows.input], read_values(calculator, lookup, "rows")

    def odds(extra: Mapping[str, object]) -> list[dict[str, Chances]]:
        inputs = {**lookup.inputs, **extra}
        return [_odds(calculator, inputs | {down.name: row}) for row in rows]

    labels = [_in_words(down, row) for row in rows]
    if lookup.columns is None:
        found = odds({})
        columns = [
            column
            for name in results
            for column in _side_by_side(calculator, name, [each[name] for each in found])
        ]
        yield _table(lookup.title, down.label, labels, "", columns)
    else:
        across = calculator.inputs[lookup.columns.input]
        grid = [
            (_in_words(across, value), odds({across.name: value}))
            for value in read_values(calculator, lookup, "columns")
        ]
        for name in results:
            cells = [each[name] for _, found in grid for each in found]
            measures = _side_by_side(calculator, name, cells)
            for what, texts in measures:
                title = lookup.title or what
                if lookup.title and len(results) * len(measures) > 1:
                    title = f"{title}: {lower_first(what)}"
                columns = [
                    (heading, texts[place * len(rows) : (place + 1) * len(rows)])
                    for place, (heading, _) in enumerate(grid)
                ]
                yield _table(title, down.label, labels, across.label, columns)
    if assumed := _assumed(calculator, lookup):
        yield tag("p", " · ".join(assumed), data_is="hint")


def _only_answer(calculator: Calculator) -> Html:
    """For a calculator with nothing to vary."""
    odds = _odds(calculator, {})
    return tag(
        "table",
        (
            tag("tr", tag("th", heading), tag("td", cell))
            for name, chances in odds.items()
            for heading, [cell] in _side_by_side(calculator, name, [chances])
        ),
    )


def _side_by_side(calculator: Calculator, name: str, rows: list[Chances]) -> Columns:
    """A column for a result or, where dice choose between named outcomes, one for each."""
    values = list(dict.fromkeys(value for chances in rows for value in chances))
    named = sorted((v for v in values if isinstance(v, Named)), key=lambda value: value.rank)
    if len(named) == len(values) and _is_uncertain(rows):
        return [
            (value.label, [percent(chances.get(value, Fraction(0))) for chances in rows])
            for value in named
        ]
    return [(_measure(calculator, name, rows), [_cell(calculator, name, each) for each in rows])]


def _measure(calculator: Calculator, name: str, cells: list[Chances]) -> str:
    """What the cells of a result hold."""
    label, phrase = calculator.label(name), calculator.phrase
    if not _is_uncertain(cells):
        return label
    if all(map(all_numbers, cells)):
        return phrase("{what}, on average", what=label)
    return phrase("Chance: {what}", what=lower_first(label))


def _is_uncertain(cells: list[Chances]) -> bool:
    return any(len(chances) > 1 for chances in cells)


def _cell(calculator: Calculator, name: str, chances: Chances) -> str:
    if calculator.has_dice and all(isinstance(value, bool) for value in chances):
        return percent(chances.get(True, Fraction(0)))
    if len(chances) == 1:
        return calculator.show(name, next(iter(chances)))
    if all_numbers(chances):
        return decimal(average(chances))
    return ", ".join(f"{show(value)} {percent(chance)}" for value, chance in chances.items())


def _assumed(calculator: Calculator, lookup: Lookup) -> list[str]:
    """The inputs that hold for the whole table, unless its own title speaks for it."""
    varied = {axis.input for axis in lookup.axes.values()}
    return [
        f"{field.label.rstrip('?')}: {_in_words(field, typed)}"
        for name, field in calculator.inputs.items()
        if name not in varied and not lookup.title
        for typed in [lookup.inputs.get(name, field.default)]
        if name in lookup.inputs or (typed and not field.rule.folded)
    ]


def _in_words(field: Field, typed: object) -> str:
    return field.in_words(field.read(typed))


def _odds(calculator: Calculator, inputs: Mapping[str, object]) -> dict[str, Chances]:
    return OddsRunner(calculator, {}).forecast(calculator.inputs.read(inputs)).chances


def _table(title: str | None, down: str, labels: list[str], across: str, columns: Columns) -> Html:
    corner = tag("th", down, rowspan=2 if across else None)
    headings = [tag("th", heading) for heading, _ in columns]
    head = [[corner, tag("th", across, colspan=len(columns))], headings]
    rows = zip(labels, *(cells for _, cells in columns), strict=True)
    return tag(
        "table",
        title and tag("caption", title),
        tag("thead", (tag("tr", row) for row in (head if across else [[corner, *headings]]))),
        (tag("tr", tag("th", first), (tag("td", cell) for cell in rest)) for first, *rest in rows),
    )
