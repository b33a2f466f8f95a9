"""The errors that refuse bad input. Each keeps its facts, and is worded only when it is shown."""

from collections.abc import Iterable
from typing import Self

MAX_CHOICES_LISTED = 20
MAX_NAME_SHOWN = 80


class RulesError(ValueError):
    """Bad input. `str(error)` is a message fit to show a player or an author.

    `field` names the input at fault, so that a form can put the message beside it.
    `position` is the offset of the fault in typed text, such as a dice expression.
    `step` is the id of the calculator and the name of the step that failed, if one did.
    """

    def __init__(self, message: str, *, field: str | None = None, position: int | None = None):
        super().__init__(message)
        self.field = field
        self.position = position
        self.step: tuple[str, str] | None = None
        self.prefix = ""

    def __str__(self) -> str:
        return self.prefix + self._wording()

    def prefixed(self, context: str) -> Self:
        """Put `context`, such as "Dead link.", before the message, and return this same error.

        Unlike a new error made from the message, it keeps its class and its facts.
        """
        if context:
            self.prefix = f"{context} {self.prefix}"
        return self

    def _wording(self) -> str:
        return super().__str__()


class TooMuchWorkError(RulesError):
    """The exact odds are past the work budget. The same dice can still be rolled."""


class UnknownNameError(RulesError):
    """Something was looked up by a name that it does not have.

    `kind` is what was sought, in an author's words: "table", or "heading on that page".
    `subject` is the name as it was typed, and `choices` are the names that would have been found.
    `sections` are the sections of game.yml that were searched, such as ("rulings", "gaps"). It is
    empty for a name of any other sort, such as a calculator's input or a page.
    """

    def __init__(
        self,
        kind: str,
        subject: object,
        choices: Iterable[str],
        sections: Iterable[str] = (),
        *,
        field: str | None = None,
    ):
        super().__init__(kind, field=field)
        self.kind = kind
        self.subject = str(subject)
        self.choices = tuple(choices)
        self.sections = tuple(sections)
        # `copy` and `pickle` make an exception again by calling its class with `args`.
        self.args = (self.kind, self.subject, self.choices, self.sections)

    def _wording(self) -> str:
        from difflib import get_close_matches  # Slow to import, and only a mistake needs it.

        typed = self.subject[:MAX_NAME_SHOWN]
        choices = {choice.casefold(): choice for choice in self.choices}
        problem = f"There is no {self.kind} called '{typed}'."
        if nearest := get_close_matches(typed.casefold(), choices, n=1):
            return f"{problem} Did you mean '{choices[nearest[0]]}'?"
        if 0 < len(choices) <= MAX_CHOICES_LISTED:
            return f"{problem} Choose from: {', '.join(choices.values())}."
        return problem


class WrongDiceError(RulesError):
    """The faces that a player entered do not fit the roll. Its `field` is always "dice"."""

    def __init__(self, message: str):
        super().__init__(message, field="dice")


class DiceNeededError(WrongDiceError):
    """The roll needs more faces than were entered. Given none, it shows that dice are rolled."""
