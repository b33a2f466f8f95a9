"""What every check needs: the game, and a way to report a mistake at the line where it is."""

from collections.abc import Collection, Iterable, Mapping
from contextlib import AbstractContextManager
from typing import Protocol

from rules_core import Game, RulesError
from rules_core.errors import UnknownNameError
from rules_core.shapes import Shape, Shapes
from rules_core.steps.step import Step
from rulewright.problems import Keys, Place, Problems


class WrittenPlaces(Protocol):
    """Where each part of a game's data was written, by the keys that lead to it."""

    @property
    def places(self) -> Mapping[Keys, Place]: ...

    def place(self, *keys: str | int) -> Place:
        """Where the value at these keys was written, or else the nearest that holds it."""


class Checker:
    """One game's check. `keys` always lead from the top of game.yml to the value at fault."""

    def __init__(
        self, game: Game, written: WrittenPlaces, incomplete: Collection[str], problems: Problems
    ):
        self.game = game
        self.rules = game.rules
        # The sections of game.yml that are missing in whole or in part, as their shape was wrong.
        # That has been reported, so what follows from their absence must not be.
        self.incomplete = incomplete
        # The names that every formula can read.
        self.shared = dict.fromkeys([*game.numbers, *game.switches], Shape())
        # The inputs and steps of each calculator that has been read.
        self.shapes_in: dict[str, Shapes] = {}
        self._written = written
        self._problems = problems
        self._faulty_calculators: set[str | int] = set()

    def error(self, keys: Keys, cause: str | RulesError) -> None:
        if keys[0] == "calculators":
            self._faulty_calculators.add(keys[1])
        self._problems.error(self._written.place(*keys), cause)

    def warn(self, keys: Keys, cause: str | RulesError) -> None:
        self._problems.warn(self._written.place(*keys), cause)

    def idle(self, keys: Keys, reason: str) -> None:
        """Warn that a key does nothing, unless it is a default or was borrowed from elsewhere."""
        # A list's only item may be written without its list.
        unlisted = (*keys[:-2], keys[-1]) if keys[-2] == 0 else keys
        if found := [each for each in (keys, unlisted) if each in self._written.places]:
            self.warn(found[0], f"`{keys[-1]}` does nothing here. {reason}.")

    def at(self, keys: Keys) -> AbstractContextManager[None]:
        """Report a RulesError from the block at `keys`, and carry on after it."""
        return self._problems.at(self._written.place(*keys))

    def failed(self, keys: Keys, error: RulesError, lead: str = "") -> None:
        """Report a failure in play at the step where it began, or else at `keys`."""
        if error.step:
            id, step = error.step
            holder = ("calculators", id) if id in self.rules.calculators else ("sheet",)
            keys = (*holder, "steps", step)
        self.error(keys, error.prefixed(lead))

    def known(self, keys: Keys, kind: str, name: str, known: Iterable[str], *sections: str) -> bool:
        """Whether `name` is `known`, or else report it. `sections` are where `known` came from."""
        found = name in known
        if not found:
            self.error(keys, UnknownNameError(kind, name, known, sections))
        return found

    def known_calculator(self, keys: Keys, id: str) -> bool:
        return self.known(keys, "calculator", id, self.rules.calculators, "calculators")

    def known_condition(self, keys: Keys, id: str) -> bool:
        return self.known(keys, "condition", id, self.rules.conditions, "conditions")

    def notes(self, keys: Keys, ids: Iterable[str]) -> None:
        """Check the `notes` of the rule at `keys`."""
        for index, id in enumerate(ids):
            at = (*keys, "notes", index)
            self.known(at, "ruling or gap", id, self.rules.notes, "rulings", "gaps")

    @property
    def is_sound(self) -> bool:
        """Whether no error has been found so far."""
        return not self._problems.fatal()

    @property
    def was_given_sheet(self) -> bool:
        """Whether the author wrote a sheet, even one that was too faulty to keep."""
        return self.rules.sheet is not None or "sheet" in self.incomplete

    def every_step(self) -> list[Step]:
        """The steps of all the calculators, and of the sheet if there is one."""
        calculators = [self.game.calculator(id) for id in self.rules.calculators]
        if self.rules.sheet:
            calculators.append(self.game.sheet)
        return [step for calculator in calculators for step in calculator.steps.values()]

    def runnable(self, id: str) -> bool:
        """Whether a calculator, and each one that it uses, exists and is free of mistakes."""
        try:
            family = self.game.calculator(id).family
        except UnknownNameError:
            return False
        return not any(each.id in self._faulty_calculators for each in family)
