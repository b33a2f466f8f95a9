"""What can be said before any die is rolled: the answer itself, or else its odds."""

from collections.abc import Mapping
from typing import NamedTuple

from rules_core.calculators.answer import Answer
from rules_core.calculators.calculator import Calculator
from rules_core.calculators.odds import Forecast, OddsRunner
from rules_core.calculators.run import RollRunner
from rules_core.dice import TableFaces
from rules_core.display.answer import answer_html
from rules_core.display.odds import odds_html
from rules_core.errors import DiceNeededError, RulesError, TooMuchWorkError
from rules_core.html import Html, join, tag
from rules_core.values import Record, Scope
from rules_core.wording import Saying


class BeforeRoll(NamedTuple):
    """What a form shows before any die is rolled, and how much of the answer is known by then."""

    html: Html
    # The inputs, and the steps that no roll can change.
    certain: Scope
    # The whole answer, where these inputs reach no dice.
    answer: Answer | None = None


def work_out_before_roll(
    calculator: Calculator,
    inputs: Record,
    switches: Mapping[str, object],
    sources: Mapping[str, str],
) -> BeforeRoll:
    """The answer if these inputs reach no dice, or else the odds, or else why there are none.

    `sources` says where inputs came from, such as a character's sheet, for the working.
    Raises RulesError if a step fails.
    """
    try:
        answer = RollRunner(calculator, switches, TableFaces([])).answer(inputs, sources)
        return BeforeRoll(answer_html(calculator, answer), answer.values, answer)
    except DiceNeededError:
        pass  # It rolls dice, so only its odds can be shown.
    try:
        forecast = OddsRunner(calculator, switches).forecast(inputs)
    except TooMuchWorkError as error:
        return BeforeRoll(tag("p.rw-hint", str(error), data_is="hint"), inputs)
    return BeforeRoll(_forecast_html(calculator, forecast), forecast.certain)


def before_roll_html(
    calculator: Calculator, inputs: Record, switches: Mapping[str, object]
) -> Html:
    return work_out_before_roll(calculator, inputs, switches, {}).html


def _forecast_html(calculator: Calculator, forecast: Forecast) -> Html:
    odds = tag("div.rw-odds", odds_html(calculator, forecast.chances))
    if settled := _settled_outcome(calculator, forecast.certain):
        outcome = tag("p.rw-outcome", settled.text, data_is="outcome")
        said = tag("div.rw-answer", outcome, data_tone=settled.tone)
        return join(said, odds)
    return odds


def _settled_outcome(calculator: Calculator, certain: Scope) -> Saying | None:
    """The outcome, if no roll can change it, as when a condition rules the attempt out."""
    try:
        return calculator.outcome(certain)
    except RulesError:
        return None  # It reads a step that depends on the dice.
