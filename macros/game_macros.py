"""The macros that a game's pages can call. The guide's list is made from their docstrings."""

from collections.abc import Mapping
from fractions import Fraction
from typing import TypeVar

from macros.forms import action_html, calculator_html, lab_html
from macros.rendering import render
from rules_core import Answer, Game
from rules_core.display.answer import answer_html
from rules_core.display.outlook import outlook_html
from rules_core.errors import UnknownNameError
from rules_core.html import Html, join
from rules_core.sorting import alphabetical
from rules_core.values import Spec, Value, percent

T = TypeVar("T")

CONTENTS = Html("<rules-contents></rules-contents>")


class GameMacros:
    def __init__(self, game: Game):
        self._game = game
        self._calculators: dict[str, Html] = {}

    def calculator(self, id: str) -> Html:
        """A live calculator. In print, its look-up tables."""
        if id not in self._calculators:
            self._calculators[id] = calculator_html(self._game, id)
        return self._calculators[id]

    def example(self, id: str) -> Html:
        """A worked example, with its dice and working."""
        example = self._game.entry("example", id)
        calculator = self._game.calculator(example["calculator"])
        if "dice" in example:
            answer = answer_html(calculator, self._run_example(example))
        else:
            inputs = calculator.inputs.read(example["inputs"])
            answer = outlook_html(calculator, inputs, example["switches"])
        return self._render(
            "example", id=id, title=example.get("title", calculator.title), answer=answer
        )

    def ruling(self, id: str) -> Html:
        """A ruling, with its switch if it has one."""
        return self._render("note", id=id, kind="ruling", note=self._game.entry("ruling", id))

    def gap(self, id: str) -> Html:
        """A gap."""
        return self._render("note", id=id, kind="gap", note=self._game.entry("gap", id))

    def table(self, id: str) -> Html:
        """A table."""
        return self._render("table", id=id, table=self._game.entry("table", id))

    def condition(self, id: str) -> Html:
        """A condition's glossary entry."""
        return self._render("term", id=id, kind="condition", term=self._game.entry("condition", id))

    def term(self, id: str) -> Html:
        """A term's glossary entry."""
        return self._render("term", id=id, kind="term", term=self._game.entry("term", id))

    def conditions(self) -> Html:
        """A table of every condition's effects."""
        return self._render("conditions", conditions=_by_name(self._game.spec["conditions"]))

    def effects(self, id: str) -> str:
        """A condition's effects in words, as "−2 to attack rolls, no running"."""
        effects = self._game.entry("condition", id)["effects"]
        return ", ".join(map(self._game.conditions.effect_in_words, effects))

    def value(self, example: str, name: str) -> Value:
        """An input, step or result of a worked example."""
        spec = self._game.entry("example", example)
        inputs = self._game.calculator(spec["calculator"]).inputs.read(spec["inputs"])
        return _one(inputs if name in inputs else self._run_example(spec).values, "value", name)

    def result(self, calculator: str, name: str, /, **inputs: object) -> Value:
        """A result of a calculator that needs no dice."""
        return _one(self._game.run(calculator, inputs, dice=[]).results, "result", name)

    def chance(self, calculator: str, name: str, value: Value = True, /, **inputs: object) -> str:
        """The chance that a calculator's result is yes, or is `value`, as a percentage."""
        chances = _one(self._game.odds(calculator, inputs), "result", name)
        bands = self._game.calculator(calculator).steps[name].spec.get("bands", {})
        if value not in chances and (bands or isinstance(value, str)):
            _one(bands or {str(each): each for each in chances}, f"value of '{name}'", str(value))
        return percent(chances.get(value, Fraction(0)))

    def glossary(self) -> Html:
        """Every condition and term, with a filter."""
        spec = self._game.spec
        return self._render(
            "glossary", conditions=_by_name(spec["conditions"]), terms=_by_name(spec["terms"])
        )

    def rulings(self) -> Html:
        """Every ruling and gap."""
        return self._render("rulings")

    def calculators(self) -> Html:
        """Every calculator, except those marked `gathered: false`."""
        specs = {
            id: spec for id, spec in self._game.spec["calculators"].items() if spec["gathered"]
        }
        return join(self._render("calculator_links", specs=specs), map(self.calculator, specs))

    def party(self) -> Html:
        """The characters, their sheets and the actions."""
        actions = {id: spec for id, spec in self._game.spec["actions"].items() if spec["gathered"]}
        forms = [action_html(self._game, id) for id in actions]
        return self._render("party", actions=actions, forms=forms, sheet=self._game.sheet.spec)

    def screen(self) -> Html:
        """The reader's pinned rules, the table's switches and the log of rolls."""
        return self._render("screen")

    def dice_lab(self, *expressions: str) -> Html:
        """The dice lab, starting with up to four expressions."""
        return lab_html(expressions, self._game.phrase)

    def contents(self) -> Html:
        """Links to the pages under this one."""
        return CONTENTS

    def downloads(self) -> Html:
        """Links to the game's PDFs, with their page counts and sizes."""
        return Html("<rules-downloads></rules-downloads>")

    def _run_example(self, example: Spec) -> Answer:
        dice, switches = example.get("dice", []), example["switches"]
        return self._game.run(
            example["calculator"], example["inputs"], dice=dice, switches=switches
        )

    def _render(self, template: str, **values: object) -> Html:
        return render(template, game=self._game, phrase=self._game.phrase, **values)


MACRO_NAMES = [name for name in vars(GameMacros) if not name.startswith("_")]


def _one(values: Mapping[str, T], kind: str, name: str) -> T:
    if name not in values:
        raise UnknownNameError(kind, name, values)
    return values[name]


def _by_name(entries: Spec) -> dict[str, Spec]:
    return dict(sorted(entries.items(), key=lambda entry: alphabetical(entry[1]["name"])))
