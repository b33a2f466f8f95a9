"""Questions about a pool of dice, such as its highest die or how many show a six."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rules_core.dice.expression import Expression
from rules_core.dice.faces import FaceSource
from rules_core.dice.nodes import Bracket, Labelled
from rules_core.dice.rolling import Roll, roll_handfuls
from rules_core.dice.scanner import Scanner
from rules_core.dice.term import DiceTerm, FaceTest
from rules_core.errors import RulesError

_KIND = re.compile(r"\s*(highest|lowest|total|matching|count)\s*")
_CHOICES = "Ask for highest, lowest, highest 2, lowest 2, total, matching, count 6 or count >= 5."


class Question(NamedTuple):
    """Something to ask of a pool. `kind` is "highest", "lowest", "total", "matching" or "count".

    `dice` is how many "highest" or "lowest" adds up, and `test` is what "count" looks for.
    """

    kind: str
    dice: int = 1
    test: FaceTest | None = None

    def ranks(self, kept: range) -> range:
        """Which of the kept dice it reads, where the highest die has rank 0."""
        if self.kind == "highest":
            return kept[: self.dice]
        return kept[-self.dice :] if self.kind == "lowest" else kept

    def score(self, face: int) -> int:
        """What each die that it reads adds to the answer. "matching" is no such sum."""
        return int(self.test.passes(face)) if self.test else face

    def answer(self, faces: Sequence[int]) -> int:
        """The answer for `faces`, highest first."""
        if self.kind == "matching":
            return max(map(faces.count, set(faces)), default=0)
        return sum(self.score(faces[rank]) for rank in self.ranks(range(len(faces))))


def parse_question(text: str) -> Question:
    """Read "highest", "lowest 2", "total", "matching", "count 6" or "count >= 8".

    Raises RulesError, with a `position`, for anything else.
    """
    scanner = Scanner(text)
    match = _KIND.match(scanner.text)
    if not match:
        raise scanner.error("This is no question about a pool", _CHOICES)
    scanner.at = match.end()
    question = Question(match[1])
    if question.kind == "count":
        question = question._replace(test=scanner.test())
        if not question.test:
            raise scanner.error("'count' needs a face or a comparison", _CHOICES)
    elif question.kind in ("highest", "lowest") and (dice := scanner.number()) is not None:
        if dice == 0:
            raise scanner.error("This reads no dice", "Ask for at least one.", match.end())
        question = question._replace(dice=dice)
    if not scanner.at_end():
        raise scanner.error("The question should end here", _CHOICES)
    return question


def roll_pool(
    expression: Expression, questions: Sequence[Question], source: FaceSource
) -> tuple[Roll, tuple[int, ...]]:
    """Roll a pool, and answer each question about the dice kept. An empty pool answers 0.

    Raises RulesError if `expression` is not a pool, before any face is taken from `source`.
    """
    pool_of(expression)
    roll, (handful,) = roll_handfuls(expression, source)
    faces = sorted(handful.values(), reverse=True)
    return roll, tuple(question.answer(faces) for question in questions)


def pool_of(expression: Expression) -> DiceTerm:
    """The one term that a pool must be.

    Raises RulesError if `expression` does arithmetic, explodes, or counts successes.
    """
    node = expression.root
    while isinstance(node, Bracket | Labelled):
        node = node.inner
    if not isinstance(node, DiceTerm):
        problem = "A pool is dice of one kind, such as 5d6. Do any arithmetic on the answers."
    elif node.explode:
        problem = "Its dice explode. Remove the '!', or roll it without questions."
    elif node.success:
        problem = "It already counts successes. Remove the comparison, and ask 'count' instead."
    else:
        return node
    raise RulesError(f"You cannot ask questions about {expression.text.strip()}. {problem}")
