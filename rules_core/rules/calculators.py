"""Calculators, their steps, and the worked examples that run them."""

from typing import Annotated, Literal

from rules_core.rules.inputs import InputRule
from rules_core.rules.printing import Lookup
from rules_core.rules.syntax import (
    FormulaText,
    Id,
    Limits,
    LiveText,
    Name,
    OneOrMore,
    Rule,
    Syntax,
    Text,
)


class Alternative(Rule):
    """One of several texts. The first whose `if` holds, or that has none, is used."""

    shorthand = "then"

    if_: FormulaText | None = None
    """When this one is used."""
    then: LiveText
    """The text, in which `{{ a formula }}` is worked out."""
    tone: Literal["good", "mixed", "bad"] | None = None
    """For an outcome: how it is for the player, which colours it."""


class TermRule(Rule):
    """One part of a sum or a product."""

    shorthand = "value"

    value: FormulaText | None = None
    """Its amount."""
    label: LiveText | None = None
    """What the working calls it. A bare input or step lends its own label."""
    effects: Name | None = None
    """Instead of a value: the quantity that conditions change."""
    of: Name = "conditions"
    """With `effects`: the input that holds the conditions."""
    if_: FormulaText | None = None
    """The term counts only when this holds."""


class Band(Rule):
    """One named result. The first whose `if` holds, or that has none, is the step's value."""

    shorthand = "label"

    label: Text
    """What the player sees."""
    if_: FormulaText | None = None
    """When this band applies."""


class StepRule(Rule):
    """One named value. It can read the inputs, the game's numbers and the steps above it."""

    shorthand = "value"

    label: Text | None = None
    """What the answer calls it. A step with no label is not shown."""
    value: FormulaText | None = None
    """A formula."""
    roll: OneOrMore[Alternative] | None = None
    """Dice, whose total is the value. `{{ a formula }}` may give the count, sides or target."""
    pool: OneOrMore[Alternative] | None = None
    """Dice to `ask` about."""
    ask: dict[Name, LiveText] = {}
    """Named questions for a `pool`: `highest`, `lowest`, `total`, `matching` or `count >= 5`."""
    sum: Annotated[list[TermRule], Limits(fewest=1), Syntax.ONE_OR_MORE] | None = None
    """Terms to add, each named in the working. With `each`: the one formula to add up."""
    product: Annotated[list[TermRule], Limits(fewest=1)] | None = None
    """Terms to multiply, each named in the working."""
    effects: Name | None = None
    """A quantity, as the conditions leave it."""
    of: Name = "conditions"
    """With `effects`: the input that holds the conditions."""
    bands: dict[Id, Band] | None = None
    """Named results to choose between."""
    table: Id | None = None
    """A table to look a row up in."""
    at: FormulaText | None = None
    """With `table`: the number to look up."""
    column: Text | None = None
    """With `table`: the heading of the column to read. Left out, the second."""
    use: Id | None = None
    """Another calculator. Inputs of the same name are handed on, and `step.result` reads it."""
    with_: dict[Name, FormulaText] = {}
    """With `use`: formulas for its inputs."""
    prefix: str | None = None
    """With `use`: hand on the inputs whose names start with this, such as `a_`."""
    quiet: bool = False
    """With `use`: leave its working out of the answer."""
    each: FormulaText | None = None
    """A list to go through. Each entry is `it`, and the results of `use` are `used`."""
    where: FormulaText | None = None
    """With `each`: count only the entries for which this holds."""
    heading: LiveText | None = None
    """With `each` and `use`: show the working for each entry, under these words."""
    any: FormulaText | None = None
    """With `each`: whether this holds for any entry."""
    if_: FormulaText | None = None
    """The step is reached only when this holds. A step not reached rolls no dice."""
    else_: FormulaText | None = None
    """Its value when it is not reached. Left out, it is empty."""
    say: OneOrMore[Alternative] = []
    """A line of working, or what follows a sum's. It can read the step's own value."""


class CalculatorRule(Rule):
    """A rule that can be run: inputs, steps and results."""

    title: Text = ""
    """Its heading. Left out, it is made from the calculator's id."""
    summary: Text | None = None
    """A line under the heading."""
    inputs: dict[Name, InputRule] = {}
    """What the player gives, in the order of the form."""
    steps: dict[Name, StepRule]
    """What is worked out, in order."""
    results: OneOrMore[Name] = []
    """The steps that make the answer. Left out, the last step."""
    odds: OneOrMore[Name] = []
    """The results whose odds are charted. Left out, the last result."""
    outcome: OneOrMore[Alternative] = []
    """The answer in words."""
    notes: OneOrMore[Id] = []
    """The rulings and gaps that it rests on."""
    lookup: OneOrMore[Lookup] = []
    """The tables that stand for it in print."""
    gathered: bool = True
    """Whether the game's page of calculators shows it. Say no for one that only serves others."""


class Example(Rule):
    """A worked example. One that disagrees with the rules stops the build."""

    title: Text | None = None
    """Its heading. Left out, the calculator's."""
    calculator: Id
    """The calculator that it runs."""
    inputs: dict[str, object] = {}
    """The inputs that differ from their defaults."""
    switches: dict[Name, bool] = {}
    """The switches that differ from their defaults."""
    dice: OneOrMore[int] | None = None
    """The faces, in the order rolled. Left out where dice are needed, it shows the odds."""
    expect: dict[Name, object] = {}
    """The results that the story around it relies on."""
