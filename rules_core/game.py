"""A game: its checked rules, and the two questions that can be put to any calculator."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from random import Random

from rules_core.calculators.answer import Answer
from rules_core.calculators.calculator import Calculator, Calculators
from rules_core.calculators.odds import Chances, OddsRunner
from rules_core.calculators.run import RollRunner
from rules_core.collections import ById, Collection, collections_by_id
from rules_core.conditions import Conditions
from rules_core.dice import usual_letters, with_faces
from rules_core.errors import RulesError
from rules_core.fields import ConditionsField, Fields, FlagField
from rules_core.model import Json
from rules_core.rules import CalculatorRule, InputRule, Rules, SheetRule
from rules_core.tables import Table
from rules_core.values import Scope, read_number
from rules_core.vocabulary import Vocabulary
from rules_core.wording import Phrasebook

FORMAT = 1


class Game:
    """A game that can be played. `rules` is all of its data, read by attribute."""

    def __init__(self, rules: Rules | Mapping[str, object], collections: Iterable[Collection] = ()):
        """Open a game from the parsed contents of its rules.json, or from its `Rules`.

        That file holds no entries, so reading those of a collection that is not among
        `collections` raises RulesError. The rules are trusted, as the publisher has checked them.
        Raises RulesError if they are in a format that this version can't read.
        """
        if not isinstance(rules, Rules):
            if rules.get("format") != FORMAT:
                raise RulesError(f"These rules are in format {rules.get('format')}, not {FORMAT}.")
            rules = Rules.from_json(rules)
        self.rules = rules
        self.id = rules.id
        self.title = rules.title
        self.numbers = named_numbers(rules.numbers)
        self.conditions = Conditions(rules.conditions, rules.quantities, rules.details)
        self.phrase = Phrasebook(rules.words, rules.direction)
        self.dice_letters = "".join(rules.dice_letter) or usual_letters(rules.language)
        self.vocabulary = Vocabulary(self.numbers, self.conditions, self.phrase, self.dice_letters)
        self.switches = Fields(_switches_in(rules), self.vocabulary)
        self.tables = {id: Table(table, self.dice_letters) for id, table in rules.tables.items()}
        self._given_collections = list(collections)
        self._calculators = Calculators(
            rules.calculators, self.vocabulary, self.switches, self.tables
        )

    @cached_property
    def spec(self) -> Json:
        """The rules as rules.json holds them. Changing this copy does not change the game."""
        return self.rules.to_json()

    def run(
        self,
        calculator: str,
        inputs: Mapping[str, object] | None = None,
        *,
        dice: Sequence[int] | None = None,
        seed: int | Random | None = None,
        switches: Mapping[str, object] | None = None,
    ) -> Answer:
        """Run a calculator once, and give its results, its outcome and its working.

        Args:
            calculator: The calculator's id.
            inputs: Values by the inputs' names. One that is left out has its default. A number
                may be given as text, such as "5/2", and conditions by their ids or names.
            dice: Faces that were rolled at the table, in the order in which the steps roll. All
                must be used, so `[]` asks for an answer that needs no dice. Left out, it rolls.
            seed: Makes the roll repeatable. It does nothing when `dice` are given.
            switches: Yes or no by the switches' ids. One that is left out has its default.

        Raises:
            UnknownNameError: There is no such calculator, input, switch or condition.
            WrongDiceError: `dice` has a face that its die lacks, or too many faces. With too few,
                it is the subclass DiceNeededError.
            RulesError: An input is refused, and the error's `field` names it. Or a step can't be
                worked out, and the error's `step` names it. The errors above are kinds of this.
        """
        found = self.calculator(calculator)
        read = found.inputs.read(inputs or {})
        return with_faces(
            lambda faces: RollRunner(found, switches or {}, faces).answer(read), dice, seed
        )

    def odds(
        self,
        calculator: str,
        inputs: Mapping[str, object] | None = None,
        *,
        switches: Mapping[str, object] | None = None,
    ) -> dict[str, Chances]:
        """For each of a calculator's results, the exact chance of each value that it can have.

        The arguments are those of `run`. A result's values go from the lowest to the highest, with
        bands in the order listed, and a value that can't occur is left out. Its chances are
        Fractions that add up to 1, unless dice explode: their rarest runs are not counted.

        Raises:
            TooMuchWorkError: The odds are past the work budget. `run` can still roll the dice.
            RulesError: As for `run`, and also if a step would fail on any possible roll.
        """
        found = self.calculator(calculator)
        read = found.inputs.read(inputs or {})
        return OddsRunner(found, switches or {}).forecast(read).chances

    def calculator(self, id: str) -> Calculator:
        """The calculator with this id. Raises UnknownNameError if there is none."""
        return self._calculators.find(id)

    @cached_property
    def collections(self) -> ById[Collection]:
        """Each collection by its id, as in `game.collections["spells"].entries["light"]`."""
        titles = {id: rule.title for id, rule in self.rules.collections.items()}
        return collections_by_id(titles, self._given_collections)

    @property
    def sheet_rule(self) -> SheetRule:
        """The rules of the character sheet. Raises RulesError if the game has none."""
        if self.rules.sheet is None:
            raise RulesError(f"{self.title} has no character sheet.")
        return self.rules.sheet

    @cached_property
    def sheet(self) -> Calculator:
        """The character sheet as a calculator, whose inputs are its fields.

        Raises RulesError if the game has no sheet.
        """
        sheet = self.sheet_rule
        rule = CalculatorRule(inputs=sheet.fields, steps=sheet.steps, results=sheet.summary)
        return Calculator("the sheet", rule, self._calculators)

    @cached_property
    def conditions_field(self) -> ConditionsField | None:
        """The field in which a character's sheet keeps conditions, if the game has one."""
        fields = self.sheet.inputs.values() if self.rules.sheet else ()
        return next((field for field in fields if isinstance(field, ConditionsField)), None)


def named_numbers(numbers: Mapping[str, int | str]) -> Scope:
    """A game's `numbers` as values. Dice, such as "1d4", stay text."""
    read = {name: read_number(typed) for name, typed in numbers.items()}
    return {name: numbers[name] if number is None else number for name, number in read.items()}


def _switches_in(rules: Rules) -> dict[str, InputRule]:
    """The rulings' switches, which every calculator can read as it does a yes/no input."""
    switches = [ruling.switch for ruling in rules.rulings.values() if ruling.switch]
    return {
        switch.id: InputRule(type=FlagField.kind, label=switch.label, default=switch.default)
        for switch in switches
    }
