"""Rolling an expression, keeping every die and the working."""

from collections.abc import Iterator, Sequence
from math import floor
from random import Random
from typing import NamedTuple

from rules_core.dice.expression import Expression
from rules_core.dice.faces import FaceSource, with_faces
from rules_core.dice.nodes import Chain, DiceNode, FunctionCall, Labelled, Negative, evaluate
from rules_core.dice.parser import parse
from rules_core.dice.term import DiceTerm
from rules_core.values import show

_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷"}
_SUCCESS_MARKS = {1: "✓", 0: "", -1: "✗"}


class RolledDie(NamedTuple):
    """One throw of one die. A `rerolled` face was replaced; an `exploded` one earned a throw."""

    name: str
    face: int
    dropped: bool = False
    rerolled: bool = False
    exploded: bool = False


class Roll(NamedTuple):
    """The result of a roll. It prints as its `working`, such as `[6, 5, (1)] + 2 = 13`.

    `dice` holds every throw in the order rolled, even those that were dropped or rerolled.
    """

    total: int
    expression: Expression
    dice: tuple[RolledDie, ...]
    working: str

    def __str__(self) -> str:
        return self.working

    def __repr__(self) -> str:
        return f"<Roll {self.expression.text}: {self.working}>"


def roll(text: str, *, dice: Sequence[int] | None = None, seed: int | Random | None = None) -> Roll:
    """Roll dice notation, such as "4d6kh3 + 2". A total that is not whole is rounded down.

    `dice` are the faces rolled at the table, in order. Without them the roll is random, and a
    `seed` makes it repeatable.

    Raises RulesError if `text` is not dice notation, or if `dice` do not fit it exactly.
    """
    expression = parse(text)
    return with_faces(lambda source: roll_from(expression, source), dice, seed)


def roll_from(expression: Expression, source: FaceSource) -> Roll:
    """Roll with faces from `source`, which is left open for further rolls."""
    return roll_handfuls(expression, source)[0]


def roll_handfuls(expression: Expression, source: FaceSource) -> tuple[Roll, list[Handful]]:
    """The roll, and how each of its terms fell."""
    handfuls: list[Handful] = []

    def total_of(term: DiceTerm) -> int:
        handfuls.append(Handful(term, source))
        return sum(map(term.score, handfuls[-1].values()))

    exact = evaluate(expression.root, total_of)
    total = floor(exact)
    working = f"{_working(expression.root, iter(handfuls))} = {show(total)}"
    if total != exact:
        working += " (rounded down)"
    dice = tuple(die for handful in handfuls for die in handful.dice)
    return Roll(total, expression, dice, working), handfuls


class Handful:
    """A term, thrown as at a table: all its dice, then their rerolls, then their explosions."""

    def __init__(self, term: DiceTerm, source: FaceSource):
        self.term = term
        self.dice: list[RolledDie] = []
        # Each die that can be kept or counted is a list of its throws, as offsets in `dice`.
        self._throws: list[list[int]] = [[] for _ in range(term.number)]
        in_hand = list(self._throws)
        while in_hand:
            self._throw(in_hand, source)
            in_hand = self._explode(in_hand)
        if term.keeps:
            self._drop()

    def values(self) -> list[int]:
        """The values of the dice that were kept."""
        return [self._value(die) for die in self._throws if not self.dice[die[0]].dropped]

    def working(self) -> str:
        """The dice as they fell, such as `[6, 1→4, (2)]`."""
        return f"[{', '.join(map(self._shown, self._throws))}]"

    def _throw(self, in_hand: list[list[int]], source: FaceSource) -> None:
        term, reroll = self.term, self.term.reroll
        while in_hand:
            again = []
            for die in in_hand:
                face = source.face(term.die)
                rerolled = reroll is not None and reroll.passes(face)
                die.append(len(self.dice))
                self.dice.append(RolledDie(term.die.name, face, rerolled=rerolled))
                if rerolled:
                    again.append(die)
            in_hand = again
            if not term.rerolls_forever:
                reroll = None

    def _explode(self, thrown: list[list[int]]) -> list[list[int]]:
        """Mark the dice that explode, and give the dice to throw next."""
        term, again = self.term, []
        for die in thrown:
            last = self.dice[die[-1]]
            if term.explode and term.explode.passes(term.clamp(last.face)):
                self.dice[die[-1]] = last._replace(exploded=True)
                again.append(die if term.compounds else [])
        if not term.compounds:
            self._throws += again
        return again

    def _drop(self) -> None:
        """Mark every throw of each die that the term does not keep."""
        kept = self.term.kept()
        for rank, die in enumerate(sorted(self._throws, key=self._value, reverse=True)):
            if rank not in kept:
                for throw in die:
                    self.dice[throw] = self.dice[throw]._replace(dropped=True)

    def _value(self, die: list[int]) -> int:
        throws = (self.dice[throw] for throw in die)
        return sum(self.term.clamp(throw.face) for throw in throws if not throw.rerolled)

    def _shown(self, die: list[int]) -> str:
        shown = ""
        for throw in (self.dice[offset] for offset in die):
            shown += show(throw.face)
            if throw.rerolled:
                shown += "→"
            elif (value := self.term.clamp(throw.face)) != throw.face:
                shown += f" as {value}"
            if throw.exploded:
                shown += "!+" if self.term.compounds else "!"
        if self.dice[die[0]].dropped:
            return f"({shown})"
        if self.term.success:
            shown += _SUCCESS_MARKS[self.term.score(self._value(die))]
        return shown


def _working(node: DiceNode, handfuls: Iterator[Handful]) -> str:
    if isinstance(node, int):
        return str(node)
    if isinstance(node, DiceTerm):
        return next(handfuls).working()
    if isinstance(node, Chain):
        first = _working(node.first, handfuls)
        return first + "".join(
            f" {_SIGNS[op]} {_working(part, handfuls)}" for op, part in node.rest
        )
    if isinstance(node, FunctionCall):
        arguments = [_working(argument, handfuls) for argument in node.arguments]
        return f"{node.function}({', '.join(arguments)})"
    inner = _working(node.inner, handfuls)
    if isinstance(node, Labelled):
        return f"{inner} {node.label}".rstrip()
    return f"−{inner}" if isinstance(node, Negative) else f"({inner})"
