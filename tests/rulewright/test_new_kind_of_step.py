"""A new kind of step is one class, its place in STEP_KINDS, and its keys on StepRule."""

import json
from collections import Counter
from fractions import Fraction

import pytest

from macros import GameMacros
from rules_core import Game
from rules_core.model import Model
from rules_core.rules import StepRule
from rules_core.rules.syntax import Companions, Id
from rules_core.shapes import Shape
from rules_core.steps import STEP_KINDS
from rules_core.steps.runner import CalculatorCall, Spread
from rules_core.steps.step import Callee, Step
from rulewright.format import validators
from rulewright.problems import Problems
from rulewright.reading.game import read_game

GAME = """
    title: Test
    tables:
      skies:
        title: Skies
        columns: [Total, Sky]
        rows: [[1-4, Clear], [5-6, Rain]]
    calculators:
      weather:
        steps: {sky: {label: Sky, consult: omen, chart: skies}}
      omen:
        steps: {total: {roll: 1d6}}
"""


class ConsultStep(Step):
    """Runs another calculator, and looks up its `total` in a table."""

    key = "consult"
    may_use_dice = True

    def __init__(self, name, rule, context):
        super().__init__(name, rule, context)
        self._context = context
        self.callees = [Callee(rule.consult, "consult", {})]
        self.tables_read = [rule.chart]

    @classmethod
    def companions(cls, rule):
        return Companions(required=("chart",))

    def _work_out(self, scope, runner):
        table = self._context.tables[self.rule.chart]
        used = runner.use(CalculatorCall(self.rule.consult, {}, {}, None))
        if not isinstance(used, Spread):
            return table.look_up(used["total"], None)
        weights = Counter()
        for results, weight in used.weights.items():
            weights[table.look_up(results["total"], None)] += weight
        return Spread(weights, used.denominator)

    def _check(self, review):
        review.known("calculator", self.rule.consult, self._context.calculators, "consult")
        review.known("table", self.rule.chart, self._context.tables, "chart")
        return Shape()


def forget_what_was_derived_from_the_rule_classes():
    Model.attributes.cache_clear()
    Model._keys.cache_clear()
    validators.rules_adapter.cache_clear()


@pytest.fixture(autouse=True)
def consult():
    with pytest.MonkeyPatch.context() as patch:
        for key in ("consult", "chart"):
            patch.setitem(StepRule.__annotations__, key, Id | None)
            patch.setattr(StepRule, key, None, raising=False)
        patch.setattr(validators, "_MODELS", {})
        forget_what_was_derived_from_the_rule_classes()
        STEP_KINDS.append(ConsultStep)
        yield
        STEP_KINDS.remove(ConsultStep)
    forget_what_was_derived_from_the_rule_classes()


@pytest.fixture
def read(write):
    def read_text(text=GAME):
        problems = Problems()
        source = read_game(write({"game.yml": text}), problems, thorough=True)
        return source.game, [problem.message for problem in problems]

    return read_text


def test_it_is_read_and_published(read):
    game, problems = read()
    assert problems == []
    published = Game(json.loads(json.dumps(game.spec)))
    assert isinstance(published.calculator("weather").steps["sky"], ConsultStep)


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        (", chart: skies", "", "`consult` needs `chart` beside it."),
        ("consult: omen", "consult: omne", "There is no calculator called 'omne'."),
        ("chart: skies", "chart: skys", "There is no table called 'skys'."),
        ("consult: omen", "consult: weather", "in a circle: weather → weather."),
        ("5-6", "4-6", "This row overlaps the row for 1-4."),
        ("5-6", "5", "With its default inputs, 'weather' fails."),
        (
            "title: Test",
            "title: Test\n    sheet: {fields: {}, steps: {sky: {consult: omen, chart: skies}}}",
            "A sheet can't roll dice.",
        ),
    ],
)
def test_it_is_checked(read, old, new, problem):
    _, [found] = read(GAME.replace(old, new))
    assert problem in found


def test_a_kind_that_may_not_use_dice_is_refused_a_calculator_that_rolls(read, monkeypatch):
    monkeypatch.setattr(ConsultStep, "may_use_dice", False)
    assert read()[1] == ["'omen' rolls dice, and `consult` can't."]


def test_it_is_rolled(read):
    game, _ = read()
    assert game.calculator("weather").has_dice
    assert game.run("weather", dice=[4]).results == {"sky": "Clear"}
    assert game.run("weather", dice=[5]).results == {"sky": "Rain"}


def test_it_is_given_odds(read):
    game, _ = read()
    assert game.odds("weather") == {"sky": {"Clear": Fraction(2, 3), "Rain": Fraction(1, 3)}}
    assert "66.7%" in GameMacros(game).calculator("weather")
