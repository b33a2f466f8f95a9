"""What every check needs: where a value was written, and what its formulas may read."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from types import MappingProxyType
from typing import NamedTuple, TypeAlias

from rules_core import Game, RulesError
from rules_core.dice import find_dice
from rules_core.errors import UnknownNameError
from rules_core.fields import Fields
from rules_core.formula import Formula
from rules_core.values import Spec
from rules_core.wording import Template
from rulewright.problems import Problems
from rulewright.reading.yaml_file import Document, Keys


class Shape(NamedTuple):
    """What a name holds, as far as can be told before anything runs."""

    kind: str = "value"  # Or "record", "list", "conditions", or "unknown" after a mistake.
    fields: Mapping[str, "Shape"] = MappingProxyType({})  # Of the record, or of each entry.
    options: Sequence[str] = ()  # The text that a choice, a band, a cell or a condition can be.
    or_number: bool = False  # A table's column can hold numbers among its text.
    fields_from: Sequence[str] = ()  # The sections of game.yml that `fields` come from.
    options_from: Sequence[str] = ()  # The sections of game.yml that `options` come from.

    def entry(self) -> "Shape":
        return self._replace(kind="record" if self.kind in ("list", "conditions") else "unknown")


Names: TypeAlias = Mapping[str, Shape]

UNKNOWN = Shape("unknown")


def shapes_of(fields: Fields, conditions: Sequence[str]) -> dict[str, Shape]:
    shapes = {}
    for name, field in fields.items():
        columns = shapes_of(field.columns, conditions)
        if field.type == "conditions":
            columns["id"] = Shape(options=conditions, options_from=["conditions"])
            shapes[name] = Shape(
                field.type,
                columns,
                conditions,
                fields_from=["details"],
                options_from=["conditions"],
            )
        elif field.type == "list":
            shapes[name] = Shape(field.type, columns)
        else:
            shapes[name] = Shape(options=list(field.options))
    return shapes


def shape_of(text: str, names: Names) -> Shape:
    """What a formula holds, if it is no more than a name or `record.field`."""
    name, _, field = text.partition(".")
    shape = names.get(name, Shape())
    return shape.fields.get(field, Shape()) if field else shape


class Checker:
    def __init__(self, game: Game, document: Document, problems: Problems):
        self.game = game
        self.spec = game.spec
        self._document = document
        self._problems = problems
        # Names that every formula can read.
        self.shared = dict.fromkeys([*game.numbers, *game.switches], Shape())
        # Calculators with a mistake in them, which are not run.
        self.faulty: set[str | int] = set()
        # The inputs and steps of each calculator that has been read.
        self.names_of: dict[str, Names] = {}

    def error(self, keys: Keys, cause: str | RulesError) -> None:
        if keys[0] == "calculators":
            self.faulty.add(keys[1])
        self._problems.error(self._document.place(*keys), cause)

    def warn(self, keys: Keys, cause: str | RulesError) -> None:
        self._problems.warn(self._document.place(*keys), cause)

    def at(self, keys: Keys) -> AbstractContextManager[None]:
        return self._problems.at(self._document.place(*keys))

    def failed(self, keys: Keys, error: RulesError, lead: str = "") -> None:
        """Report a failure in play at the step where it began, or else at `keys`."""
        if error.step:
            id, step = error.step
            holder = ("calculators", id) if id in self.spec["calculators"] else ("sheet",)
            keys = (*holder, "steps", step)
        self.error(keys, error.prefixed(lead))

    def known(self, keys: Keys, kind: str, name: str, known: Iterable[str], *sections: str) -> bool:
        """Whether `name` is `known`, or else report it. `sections` are where `known` came from."""
        found = name in known
        if not found:
            self.error(keys, UnknownNameError(kind, name, known, sections))
        return found

    @property
    def is_sound(self) -> bool:
        return not self._problems.fatal()

    def was_written(self, section: str) -> bool:
        return bool(self._document.data.get(section))

    def written_at(self, keys: Keys) -> Keys | None:
        """Where the author wrote a key, unless it is a default or was borrowed from elsewhere."""
        # A list's only item may be written without its list.
        unlisted = (*keys[:-2], keys[-1]) if keys[-2] == 0 else keys
        return next((each for each in (keys, unlisted) if each in self._document.places), None)

    def lost_entries(self, section: str) -> bool:
        """Whether some of a section was left out for a mistake in its shape."""
        written = self._document.data.get(section) or {}
        return not isinstance(written, dict) or written.keys() != self.spec[section].keys()

    def runnable(self, id: str) -> bool:
        """Whether a calculator, and each one that it uses, is free of mistakes."""
        try:
            return not any(each.id in self.faulty for each in self.game.calculator(id).family)
        except (RulesError, KeyError):
            return False

    def notes(self, keys: Keys, entry: Spec) -> None:
        for index, id in enumerate(entry["notes"]):
            known = self.spec["rulings"] | self.spec["gaps"]
            self.known((*keys, "notes", index), "ruling or gap", id, known, "rulings", "gaps")

    def fields(self, keys: Keys, specs: Spec) -> None:
        above = dict.fromkeys(self.game.numbers, Shape())
        fields = Fields(specs, self.game)
        always = above | shapes_of(fields, list(self.spec["conditions"]))
        always = {name: always[name] for name in always if "if" not in specs.get(name, ())}
        for name, field in fields.items():
            if field.when and keys[0] != "calculators":
                self.error((*keys, name, "if"), "Only a calculator's inputs can have `if`.")
            elif field.when and (unsure := field.when.names & (specs.keys() - always.keys())):
                problem = f"'{min(unsure)}' has an `if` itself, so this `if` can't read it."
                self.error((*keys, name, "if"), problem)
            else:
                self.formula((*keys, name, "if"), field.spec.get("if"), always)
            self.formula((*keys, name, "suggest"), field.spec.get("suggest"), above)
            self.fields((*keys, name, "fields"), field.spec["fields"])
            above[name] = Shape()
            try:
                field.read(field.default)
            except RulesError as error:
                self.error((*keys, name, "default"), error.prefixed("The default can't be used."))

    def formula(
        self, keys: Keys, text: str | None, names: Names, below: Iterable[str] = ()
    ) -> None:
        if text is None:
            return
        formula = Formula(text)
        for name in sorted(formula.names - names.keys()):
            if name in below:
                self.error(
                    keys, f"'{name}' is not worked out yet. A step reads only those above it."
                )
            elif name in self.spec["conditions"]:
                self.error(keys, f"To test for a condition, write '{name}' in conditions.")
            elif any(name in shape.options for shape in names.values()):
                self.error(keys, f"Put quotes around an id: '{name}'.")
            elif list(find_dice(name)):
                self.error(keys, f"Dice belong in a step of their own, such as {{roll: {name}}}.")
            else:
                self.error(keys, UnknownNameError("name", name, names))
        for name, field in sorted(formula.fields):
            shape = names.get(name, UNKNOWN)
            if shape.kind == "record":
                self.known(keys, f"part of '{name}'", field, shape.fields, *shape.fields_from)
            elif shape.kind != "unknown":
                self.error(keys, f"'{name}' has no parts, so `{name}.{field}` means nothing.")
        for name, item in sorted(formula.memberships):
            if name in names and names[name].kind == "conditions":
                self.known(keys, "condition", item, self.spec["conditions"], "conditions")
        for name, value in sorted(formula.comparisons, key=str):
            shape = shape_of(name, names)
            if shape.options and isinstance(value, str):
                self.known(keys, f"value of '{name}'", value, shape.options, *shape.options_from)
            elif shape.options and not shape.or_number:
                self.error(keys, f"'{name}' is an id, so put it in quotes: {name} == '{value}'.")

    def template(self, keys: Keys, text: str, names: Names, below: Iterable[str] = ()) -> None:
        for formula in Template(text).formulas:
            self.formula(keys, formula.text, names, below)

    def alternatives(
        self, keys: Keys, specs: Iterable[Spec], names: Names, below: Iterable[str] = ()
    ) -> None:
        for index, spec in enumerate(specs):
            self.formula((*keys, index, "if"), spec.get("if"), names, below)
            self.template((*keys, index, "then"), spec["then"], names, below)
