"""A new kind of field is one class. Nothing else is told of it."""

import json
import re

import lxml.html
import pytest

from macros import GameMacros
from rules_core import RulesError
from rules_core.browser import Tab
from rules_core.fields import FIELD_KINDS, Blank, Field
from rules_core.html import tag
from rules_core.values import show
from rulewright.printing.lookups import lookups_html
from rulewright.printing.sheet import sheet
from rulewright.problems import Problems
from rulewright.reading.game import read_game

GAME = """
    title: Test
    sheet:
      fields:
        wakes: {type: clock, default: "6:30"}
    calculators:
      march:
        inputs: {start: {type: clock, sheet: wakes, hint: When you set out}}
        steps: {hours: {label: Hours of light, value: (18 * 60 - start) / 60}}
"""


@pytest.fixture(autouse=True)
def clock():
    class ClockField(Field):
        """A time of day, which formulas read as minutes since midnight."""

        kind = "clock"

        @classmethod
        def default_for(cls, rule, numbers):
            return rule.default or "12:00"

        def understand(self, typed, path):
            if time := re.fullmatch(r"([01]?\d|2[0-3]):([0-5]\d)", str(typed)):
                return 60 * int(time[1]) + int(time[2])
            return typed if typed in range(24 * 60) else None

        def accepts(self):
            return "a time, such as 6:30"

        def extremes(self):
            return ["0:00", "23:59"]

        def in_words(self, value):
            return f"{value // 60:02}:{value % 60:02}"

        def control_html(self, typed, path, placeholder):
            box = self.control("input", path, type="time", value=self.in_words(self.read(typed)))
            return tag("label", self.label_html(), box)

        def blank(self):
            return Blank("ticks", self.label, options=["Dawn", "Noon", "Dusk"])

        def table_values(self, most):
            return ["6:00", "12:00"]

    yield
    del FIELD_KINDS["clock"]


@pytest.fixture
def read(write):
    def read_text(text=GAME):
        problems = Problems()
        source = read_game(write({"game.yml": text}), problems, thorough=True)
        return source, [problem.message for problem in problems]

    return read_text


def test_it_is_read(read):
    source, problems = read()
    assert problems == []
    assert source.game.rules.calculators["march"].inputs["start"].default == "12:00"
    assert show(source.game.run("march", {"start": "7:30"}).results["hours"]) == "10½"
    with pytest.raises(RulesError, match="Start must be a time, such as 6:30"):
        source.game.run("march", {"start": "25:00"})


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ('"6:30"', "dawn", "The default can't be used. Wakes must be a time"),
        ("hint:", "min: 3, hint:", "`min` does nothing here. It is for numbers and fractions."),
        ("hint:", "optional: yes, hint:", "Only a number or a fraction can be left empty."),
        ("/ 60", "/ start", "With start = 0:00, 'march' fails."),
        ("clock, sheet", "clok, sheet", "Use 'choice', 'clock', 'conditions',"),
    ],
)
def test_it_is_checked(read, old, new, problem):
    _, [found] = read(GAME.replace(old, new))
    assert problem in found


def test_it_is_in_a_form(read):
    html = lxml.html.fromstring(GameMacros(read()[0].game).calculator("march"))
    [field] = html.xpath("//*[@data-field='start'][@data-type='clock']")
    assert dict(field.find(".//input").attrib) == {
        "type": "time",
        "value": "12:00",
        "name": "start",
        "aria-description": "When you set out",
    }


def test_it_is_on_a_sheet_which_fills_a_calculator(read):
    tab = Tab()
    tab.load("rules", json.dumps(read()[0].game.spec))

    def ask(**request):
        return json.loads(tab.answer(json.dumps({"rules": "rules", **request})))

    joined = ask(ask="edit", edit="add", name="Ash")
    edit = {"edit": "set", "id": joined["chosen"], "path": "wakes", "value": "09:00"}
    edited = ask(ask="edit", party=joined["party"], **edit)
    assert edited["done"] == "Ash: Wakes 06:30 → 09:00"
    state = ask(ask="party", party=edited["party"])["state"]
    assert '<input type="time" value="09:00" name="wakes">' in state
    answer = ask(ask="calculate", party=edited["party"], calculator="march")["before_roll"]
    assert "<dd>9</dd>" in answer
    assert "From Ash’s sheet: start 09:00." in answer


def test_it_is_printed(read):
    source, _ = read()
    [group] = sheet(source.game)["groups"]
    [[blank]] = group["runs"]
    assert (blank["style"], blank["label"]) == ("ticks", "Wakes")
    assert blank["options"] == ["Dawn", "Noon", "Dusk"]
    table = lxml.html.fromstring(lookups_html(source, "march", Problems()))
    assert list(table.itertext()) == ["Start", "Hours of light", "06:00", "12", "12:00", "6"]
