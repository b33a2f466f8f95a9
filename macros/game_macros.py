"""The macros that a game's pages can call. The guide's list is made from their docstrings."""

from collections.abc import Mapping
from fractions import Fraction

from macros.effects import effect_in_words
from macros.forms import action_html, calculator_html, lab_html
from macros.rendering import render
from macros.sorting import in_order
from rules_core import Answer, Game
from rules_core.conditions import trend_of
from rules_core.display.answer import answer_html
from rules_core.display.before_roll import before_roll_html
from rules_core.errors import UnknownNameError
from rules_core.html import Html, join
from rules_core.rules import Example, GlossaryTerm, find
from rules_core.values import Value, percent

CONTENTS = Html("<rules-contents></rules-contents>")
# No PDF can be made until every page is, so the publisher fills this in last.
DOWNLOADS_SLOT = Html("<rules-downloads></rules-downloads>")


class GameMacros:
    """The macros by which a page shows or quotes one game's rules.

    A macro's docstring is its line in the guide's reference. Each raises RulesError for what the
    game refuses, which is UnknownNameError for an id that it does not have.
    """

    def __init__(self, game: Game):
        self._game = game
        self._rules = game.rules
        self._calculators: dict[str, Html] = {}

    def calculator(self, id: str) -> Html:
        """A live calculator. In print, its look-up tables."""
        if id not in self._calculators:
            self._calculators[id] = calculator_html(self._game, id)
        return self._calculators[id]

    def example(self, id: str) -> Html:
        """A worked example, with its dice and working."""
        example = find("example", id, self._rules.examples)
        calculator = self._game.calculator(example.calculator)
        if example.dice is not None:
            answer = answer_html(calculator, self._run_example(example))
        else:
            inputs = calculator.inputs.read(example.inputs)
            answer = before_roll_html(calculator, inputs, example.switches)
        return self._render(
            "example", id=id, title=example.title or calculator.title, answer=answer
        )

    def ruling(self, id: str) -> Html:
        """A ruling, with its switch if it has one."""
        return self._render(
            "note", id=id, kind="ruling", note=find("ruling", id, self._rules.rulings)
        )

    def gap(self, id: str) -> Html:
        """A gap."""
        return self._render("note", id=id, kind="gap", note=find("gap", id, self._rules.gaps))

    def table(self, id: str) -> Html:
        """A table."""
        return self._render("table", id=id, table=find("table", id, self._rules.tables))

    def condition(self, id: str) -> Html:
        """A condition's glossary entry."""
        return self._render(
            "term", id=id, kind="condition", term=find("condition", id, self._rules.conditions)
        )

    def term(self, id: str) -> Html:
        """A term's glossary entry."""
        return self._render("term", id=id, kind="term", term=find("term", id, self._rules.terms))

    def conditions(self) -> Html:
        """A table of every condition's effects."""
        return self._render("conditions", conditions=self._by_name(self._rules.conditions))

    def effects(self, id: str) -> str:
        """A condition's effects in words, as "−2 to attack rolls, no running"."""
        effects = find("condition", id, self._rules.conditions).effects
        return ", ".join(effect_in_words(effect, self._game) for effect in effects)

    def value(self, example: str, name: str) -> Value:
        """An input, step or result of a worked example."""
        worked = find("example", example, self._rules.examples)
        inputs = self._game.calculator(worked.calculator).inputs.read(worked.inputs)
        return _one(inputs if name in inputs else self._run_example(worked).values, "value", name)

    def result(self, calculator: str, name: str, /, **inputs: object) -> Value:
        """A result of a calculator that needs no dice."""
        return _one(self._game.run(calculator, inputs, dice=[]).results, "result", name)

    def chance(self, calculator: str, name: str, value: Value = True, /, **inputs: object) -> str:
        """The chance that a calculator's result is yes, or is `value`, as a percentage."""
        chances = _one(self._game.odds(calculator, inputs), "result", name)
        bands = self._game.calculator(calculator).steps[name].band_ids
        if value not in chances and (bands or isinstance(value, str)):
            # A band that these inputs can't reach has no chance. Any other text is a misspelling.
            known = bands or [str(each) for each in chances]
            if str(value) not in known:
                raise UnknownNameError(f"value of '{name}'", value, known)
        return percent(chances.get(value, Fraction(0)))

    def glossary(self) -> Html:
        """Every condition and term, with a filter."""
        rules = self._rules
        return self._render(
            "glossary", conditions=self._by_name(rules.conditions), terms=self._by_name(rules.terms)
        )

    def rulings(self) -> Html:
        """Every ruling and gap."""
        return self._render("rulings")

    def calculators(self) -> Html:
        """Every calculator, except those marked `gathered: false`."""
        shown = {id: rule for id, rule in self._rules.calculators.items() if rule.gathered}
        links = self._render("calculator_links", calculators=shown)
        return join(links, map(self.calculator, shown))

    def party(self) -> Html:
        """The characters, their sheets and the actions."""
        actions = {id: action for id, action in self._rules.actions.items() if action.gathered}
        forms = [action_html(self._game, id) for id in actions]
        return self._render("party", actions=actions, forms=forms, sheet=self._game.sheet_rule)

    def screen(self) -> Html:
        """The reader's pinned rules, the table's switches and the log of rolls."""
        return self._render("screen")

    def dice_lab(self, *expressions: str) -> Html:
        """The dice lab, starting with up to four expressions."""
        return lab_html(expressions, self._game.phrase, self._game.dice_letters)

    def contents(self) -> Html:
        """Links to the pages under this one."""
        return CONTENTS

    def downloads(self) -> Html:
        """Links to the game's PDFs, with their page counts and sizes."""
        return DOWNLOADS_SLOT

    def _by_name(self, terms: Mapping[str, GlossaryTerm]) -> dict[str, GlossaryTerm]:
        return dict(in_order(terms.items(), self._rules.language, lambda term: term[1].name))

    def _run_example(self, example: Example) -> Answer:
        dice, switches = example.dice or [], example.switches
        return self._game.run(example.calculator, example.inputs, dice=dice, switches=switches)

    def _render(self, template: str, **values: object) -> Html:
        return render(
            template,
            game=self._game,
            phrase=self._game.phrase,
            effect_in_words=effect_in_words,
            trend_of=trend_of,
            **values,
        )


MACRO_NAMES = [name for name in vars(GameMacros) if not name.startswith("_")]


def _one[T](values: Mapping[str, T], kind: str, name: str) -> T:
    if name not in values:
        raise UnknownNameError(kind, name, values)
    return values[name]
