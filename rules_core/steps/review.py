"""What a step may ask of whatever is checking it. Only the publisher checks steps."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol

from rules_core.errors import RulesError
from rules_core.rules import Alternative
from rules_core.shapes import Shape, Shapes


class StepReview(Protocol):
    """The check of one step. `keys` lead from the step to the value at fault, as "bands", id."""

    # What the step's formulas may read. A step may add names for its own formulas, such as `it`.
    names: dict[str, Shape]

    def error(self, cause: str | RulesError, *keys: str | int) -> None:
        """Report a mistake."""

    def known(
        self, kind: str, name: str, known: Iterable[str], *keys: str | int, section: str = ""
    ) -> bool:
        """Whether `name` is `known`, or else report it. `section` is where `known` came from."""

    def formula(self, text: str | None, *keys: str | int) -> None:
        """Check that a formula, if there is one, reads only what is there for it."""

    def template(self, text: str | None, *keys: str | int) -> None:
        """Check each formula in a text, if there is one."""

    def alternatives(self, alternatives: Sequence[Alternative], key: str) -> None:
        """Check each alternative's formulas, and that each can be chosen."""

    def first_that_holds(self, tests: Mapping[str, str | None], key: str) -> None:
        """Warn of an option that is never chosen. `tests` has the `if` of each, in order."""

    def idle(self, reason: str, *keys: str | int) -> None:
        """Warn that a key does nothing, if the author wrote it."""

    def only_for_working(self, *keys: str | int) -> None:
        """Warn that a key does nothing, if the author wrote it where no working is shown."""

    def shapes_in(self, calculator: str) -> Shapes:
        """The shapes of another calculator's inputs and steps."""
