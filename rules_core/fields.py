"""Typed inputs: what each accepts, whether it comes from Python, a form or a command line."""

from collections.abc import Mapping
from fractions import Fraction
from typing import TYPE_CHECKING

from rules_core.conditions import Suffered
from rules_core.errors import RulesError, UnknownNameError
from rules_core.formula import Formula, optional_formula
from rules_core.values import (
    Named,
    Record,
    Spec,
    Value,
    is_number,
    read_flag,
    read_number,
    show,
    simplest,
)

if TYPE_CHECKING:
    from rules_core.game import Game

LARGEST = 1_000_000_000
MAX_ROWS = 200
MAX_TEXT = 5_000


class Fields(dict[str, "Field"]):
    """A calculator's inputs, a sheet's fields, or the columns of a list."""

    def __init__(self, specs: Spec, game: "Game"):
        super().__init__((name, Field(name, spec, game)) for name, spec in specs.items())
        self._game = game

    def read(self, typed: Mapping[str, object], within: str = "") -> Record:
        """Every field's value: as typed, or its default where it is left out or idle."""
        for name in typed:
            if name not in self:
                raise UnknownNameError("input", name, self, field=f"{within}{name}")
        values, idle = Record(), self.idle(typed, within)
        for name, field in self.items():
            given = field.default if name in idle else typed.get(name, field.default)
            values[name] = field.read(given, within)
            if values[name] is None and field.suggestion:
                values[name] = field.read(field.suggestion(self._game.numbers | values), within)
        return values

    def idle(self, typed: Mapping[str, object], within: str = "") -> set[str]:
        """The fields whose `if` does not hold. They count for nothing, and a form hides them."""

        def holds(test: Formula) -> bool:
            read = {
                name: self[name].read(typed.get(name, self[name].default), within)
                for name in test.names & self.keys()
            }
            return bool(test(self._game.numbers | read))

        return {name for name, field in self.items() if field.when and not holds(field.when)}


class Field:
    def __init__(self, name: str, spec: Spec, game: "Game"):
        self.name = name
        self.spec = spec
        self.label: str = spec["label"]
        self.type: str = spec["type"]
        self.optional: bool = spec["optional"]
        self.default: object = spec.get("default")
        self.min = simplest(Fraction(spec.get("min", -LARGEST)))
        self.max = simplest(Fraction(spec.get("max", LARGEST)))
        self.options = {
            id: Named(id, label, rank) for rank, (id, label) in enumerate(spec["options"].items())
        }
        self.suggestion = optional_formula(spec.get("suggest"))
        self.when = optional_formula(spec.get("if"))
        columns = game.spec["details"] if self.type == "conditions" else spec["fields"]
        self.columns = Fields(columns, game)
        self.bound = "sheet" in spec or bool(spec.get("pick"))
        self.holds_entries = self.type in ("list", "conditions")
        # A game may have more conditions than a list has rows, and someone may have them all.
        conditions = len(game.conditions.specs) if self.type == "conditions" else 0
        self.most_entries = max(MAX_ROWS, conditions)
        self.entry: str = spec.get("entry", game.phrase("entry"))
        self.entry_names = [*self.columns, *["id"] * (self.type == "conditions")]
        self._conditions = game.conditions
        self._phrase = game.phrase

    def read(self, typed: object, within: str = "") -> Value:
        path = f"{within}{self.name}"
        if self.optional and (typed is None or typed == ""):
            return None
        value = self._understand(typed, path)
        if value is None:
            problem = self._phrase("{label} must be {kind}.", label=self.label, kind=self.accepts())
            raise RulesError(problem, field=path)
        return value

    def option(self, typed: object) -> Named | None:
        wanted = str(typed).strip().casefold()
        return next((each for each in self.options.values() if each.casefold() == wanted), None)

    def accepts(self) -> str:
        phrase = self._phrase
        match self.type:
            case "flag":
                return phrase("yes or no")
            case "choice":
                return phrase("one of {options}", options=", ".join(self.options))
            case "text":
                return phrase("text of at most {count} characters", count=MAX_TEXT)
            case "list" | "conditions":
                return phrase("a list of at most {count} entries", count=self.most_entries)
            case "fraction":
                return phrase("a number from {min} to {max}", min=self.min, max=self.max)
        return phrase("a whole number from {min} to {max}", min=self.min, max=self.max)

    def _understand(self, typed: object, path: str) -> Value:
        match self.type:
            case "flag":
                return read_flag(typed)
            case "choice":
                return self.option(typed)
            case "text":
                text = show(typed) if is_number(typed) else typed
                return text if isinstance(text, str) and len(text) <= MAX_TEXT else None
            case "list" | "conditions":
                return self._rows(typed, path)
        as_percent = self.type == "fraction" and str(typed).rstrip().endswith("%")
        number = read_number(str(typed).rstrip()[:-1] if as_percent else typed)
        if number is not None and as_percent:
            number = simplest(Fraction(number, 100))
        if number is None or not self.min <= number <= self.max:
            return None
        return number if self.type == "fraction" or isinstance(number, int) else None

    def _rows(self, typed: object, path: str) -> Value:
        if isinstance(typed, str) and self.type == "conditions":
            typed = [name for name in typed.split(",") if name.strip()]
        if not isinstance(typed, list | tuple | set | frozenset) or len(typed) > self.most_entries:
            return None
        if self.type == "conditions":
            return Suffered(self._condition(row, path, i) for i, row in enumerate(typed))
        if not all(isinstance(row, Mapping) for row in typed):
            return None
        return tuple(self.columns.read(row, f"{path}.{i}.") for i, row in enumerate(typed))

    def _condition(self, row: object, path: str, index: int) -> Record:
        typed = dict(row) if isinstance(row, Mapping) else {"id": row}
        id = self._conditions.find(typed.pop("id", ""), path)
        own = self._conditions.details(id)
        others = dict.fromkeys(name for name in self.columns if name not in own)
        given = {name: value for name, value in typed.items() if name not in others}
        return Record({"id": id} | self.columns.read(given, f"{path}.{index}.") | others)
