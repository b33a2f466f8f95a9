"""A game: its checked rules, and the two questions that can be put to any calculator."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from random import Random

from rules_core.calculators.calculator import Calculator
from rules_core.calculators.odds import Chances, Odds
from rules_core.calculators.run import Answer, Run
from rules_core.collections import ById, Collection, collections_by_id
from rules_core.conditions import Conditions
from rules_core.dice import throwing
from rules_core.errors import RulesError, UnknownNameError
from rules_core.fields import Fields
from rules_core.tables import Table
from rules_core.values import Scope, Spec, read_number
from rules_core.wording import Phrasebook

FORMAT = 1

_SWITCH = {"type": "flag", "optional": False, "options": {}, "fields": {}}


class Game:
    """Made from the parsed contents of a game's rules.json.

    That file holds no entries, so a collection has none unless it is among `collections`.
    """

    def __init__(self, spec: Spec, collections: Iterable[Collection] = ()):
        if spec.get("format") != FORMAT:
            raise RulesError(f"These rules are in format {spec.get('format')}, not {FORMAT}.")
        self.spec = spec
        self.id: str = spec["id"]
        self.title: str = spec["title"]
        self.phrase = Phrasebook(spec["words"])
        self.conditions = Conditions(spec, self.phrase)
        self.numbers = named_numbers(spec["numbers"])
        switches = [ruling["switch"] for ruling in spec["rulings"].values() if "switch" in ruling]
        self.switches = Fields({switch["id"]: _SWITCH | switch for switch in switches}, self)
        self._given_collections = list(collections)
        # Made when first asked for, so that a page pays only for the calculators on it.
        self._calculators: dict[str, Calculator] = {}
        self._tables: dict[str, Table] = {}

    def run(
        self,
        calculator: str,
        inputs: Mapping[str, object] | None = None,
        *,
        dice: Sequence[int] | None = None,
        seed: int | Random | None = None,
        switches: Mapping[str, object] | None = None,
    ) -> Answer:
        """Run a calculator. `dice` are faces in the order rolled; without them, it rolls."""
        found = self.calculator(calculator)
        read = found.inputs.read(inputs or {})
        return throwing(
            lambda faces: Run(self, switches, faces).answer(found, read, {}), dice, seed
        )

    def odds(
        self,
        calculator: str,
        inputs: Mapping[str, object] | None = None,
        *,
        switches: Mapping[str, object] | None = None,
    ) -> dict[str, Chances]:
        """For each of a calculator's results, the exact chance of each value that it can have."""
        found = self.calculator(calculator)
        return Odds(self, switches).of_results(found, found.inputs.read(inputs or {}))

    def calculator(self, id: str) -> Calculator:
        if id not in self._calculators:
            self._calculators[id] = Calculator(id, self.entry("calculator", id), self)
        return self._calculators[id]

    @cached_property
    def sheet(self) -> Calculator:
        """The character sheet, which works as a calculator does: its fields are the inputs."""
        if "sheet" not in self.spec:
            raise RulesError(f"{self.title} has no character sheet.")
        sheet = self.spec["sheet"]
        spec = {"inputs": sheet["fields"], "results": sheet["summary"], "odds": [], "outcome": []}
        return Calculator("the sheet", {**sheet, **spec, "title": ""}, self)

    @cached_property
    def collections(self) -> ById[Collection]:
        """Each collection by its id, as in `game.collections["spells"].entries["light"]`."""
        titles = {id: each["title"] for id, each in self.spec["collections"].items()}
        return collections_by_id(titles, self._given_collections)

    def table(self, id: str) -> Table:
        if id not in self._tables:
            self._tables[id] = Table(self.entry("table", id))
        return self._tables[id]

    def entry(self, kind: str, id: str) -> Spec:
        """The data of one "calculator", "condition", "ruling" and so on."""
        entries: Mapping[str, Spec] = self.spec[f"{kind}s"]
        if id not in entries:
            raise UnknownNameError(kind, id, entries, [f"{kind}s"])
        return entries[id]


def named_numbers(specs: Spec) -> Scope:
    """A game's `numbers` as values. Dice, such as "1d4", stay text."""
    read = {name: read_number(typed) for name, typed in specs.items()}
    return {name: specs[name] if number is None else number for name, number in read.items()}
