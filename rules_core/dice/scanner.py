"""A cursor over typed notation: its numbers and tests, and errors that point at a place."""

import re

from rules_core.dice.term import FaceTest
from rules_core.errors import NotationError, RulesError

MAX_LENGTH = 500
MAX_NUMBER = 1_000_000_000
MINUS_SIGNS = "-−–—‑"
TIMES_SIGNS = "×✕*xX\u0445\u0425"
END = "\0"

# Japanese and Chinese type these at the width of their own characters. Their comma and full stop
# are left out, since those end a clause and are no part of a number.
_NARROWED = {ord(each) + 0xFEE0: each for each in map(chr, range(33, 127)) if each not in ",."}
# One character for one, so that an offset here is an offset in the typed text. That rules out
# str.lower, which lengthens some letters. A Cyrillic keyboard has its own x.
_PLAIN = str.maketrans(
    f"ABCDEFGHIJKLMNOPQRSTUVWXYZ×✕\u0445\u0425÷{MINUS_SIGNS}",
    f"abcdefghijklmnopqrstuvwxyz****/{'-' * len(MINUS_SIGNS)}",
)
_DIGITS = re.compile(r"[0-9]+")
_THOUSANDS = re.compile(r"[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+")
_COMPARISON = re.compile(r"\s*([<>]=?|[=≤≥])\s*")


def narrowed(text: str) -> str:
    """The same length of text, with ASCII for full-width signs and for every script's digits."""
    if text.isascii():
        return text
    return re.sub(r"[^\D0-9]", lambda digit: str(int(digit[0])), text.translate(_NARROWED))


class Scanner:
    """A cursor over `typed`. Raises RulesError if that is not text, or is too long.

    `text` is the typed text in lower case, with plain signs and with `END` after it, so that the
    next character can always be read. `at` is the offset of that character.
    """

    def __init__(self, typed: str):
        if not isinstance(typed, str):
            raise RulesError(f"Dice are written as text, such as 2d6+3, not as {typed!r:.40}.")
        if len(typed) > MAX_LENGTH:
            raise RulesError(
                f"That is too long: dice notation ends at character {MAX_LENGTH}. "
                "Shorten it, or roll it in parts.",
                position=MAX_LENGTH,
            )
        self.typed = typed
        self.text = narrowed(typed).translate(_PLAIN) + END
        self.at = 0
        # Between a function's brackets, "1,000" is two numbers and not a thousand.
        self.commas_separate = False

    def peek(self) -> str:
        """Skip spaces, and give the next character without taking it."""
        while (character := self.text[self.at]).isspace():
            self.at += 1
        return character

    def at_end(self) -> bool:
        """Skip spaces, and say whether nothing is left."""
        return self.peek() == END and self.at == len(self.typed)

    def number(self) -> int | None:
        """Take the number that starts exactly here, if one does."""
        if not self.text[self.at].isdigit():
            return None
        match = (_DIGITS if self.commas_separate else _THOUSANDS).match(self.text, self.at)
        if not match:
            return None
        number = int(match[0].replace(",", ""))
        if number > MAX_NUMBER:
            raise self.error("This number is too large", f"Use at most {MAX_NUMBER:,}.")
        self.at = match.end()
        return number

    def test(self) -> FaceTest | None:
        """Take a test such as `>=8`, or a bare `8`, if one is next."""
        match = _COMPARISON.match(self.text, self.at)
        if not match:
            number = self.number()
            return None if number is None else FaceTest("=", number)
        self.at = match.end()
        comparison = match[1].replace("≤", "<=").replace("≥", ">=")
        number = self.number()
        if number is None:
            raise self.error(
                f"'{match[1]}' needs a number after it",
                "Compare with =, <, <=, > or >= and a whole number, as in 5d10>=8.",
            )
        return FaceTest(comparison, number)

    def error(self, problem: str, advice: str, at: int | None = None) -> NotationError:
        """The error for a `problem` at offset `at`, or else at the cursor."""
        return NotationError(problem, advice, self.typed, self.at if at is None else at)
