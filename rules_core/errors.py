"""The errors that refuse bad input.

Every one has a message. Those about a name, dice notation or the faces entered also keep the facts
as attributes, so that a program can point at the mistake or word it in its own way.
"""

from collections.abc import Iterable, Sequence
from typing import Self

MAX_CHOICES_LISTED = 20
MAX_NAME_SHOWN = 80
# How much of faulty notation is quoted on each side of the fault.
CHARACTERS_QUOTED = 30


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


class NotationError(RulesError):
    """Dice notation, or a question about a pool, that can't be read.

    `problem` says what is wrong at offset `position` of the text that was `typed`, and `advice`
    says what was expected there.
    """

    def __init__(self, problem: str, advice: str, typed: str, position: int):
        super().__init__(problem, position=position)
        self.problem = problem
        self.advice = advice
        self.typed = typed
        self.args = (problem, advice, typed, position)

    def _wording(self) -> str:
        at = self.position or 0
        place = "the end" if at == len(self.typed) else f"character {at + 1}"
        start, stop = max(0, at - CHARACTERS_QUOTED), at + CHARACTERS_QUOTED
        before = "…" if start > 0 else ""
        after = "…" if stop < len(self.typed) else ""
        quote = f"{before}{self.typed[start:stop]}{after}"
        return f"{self.problem} (at {place} of '{quote}'). {self.advice}"


class WrongDiceError(RulesError):
    """The faces that a player entered do not fit the roll. Its `field` is always "dice".

    `number` counts from 1 to the face at fault, `got` is what was entered there, and `expected`
    holds the faces that its die has. Each is None where there is no such thing.
    """

    def __init__(
        self,
        message: str,
        *,
        number: int | None = None,
        got: object = None,
        expected: Sequence[int] | None = None,
    ):
        super().__init__(message, field="dice")
        self.number = number
        self.got = got
        self.expected = expected


class DiceNeededError(WrongDiceError):
    """The roll needs more faces than were entered.

    A calculator that is run with no faces raises this exactly when it has dice to roll.
    """
