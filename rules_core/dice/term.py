"""One term of dice, such as `4d6ro1kh3`, and what its modifiers do to a face."""

from collections.abc import Callable, Mapping, Sequence
from operator import eq, ge, gt, le, lt
from typing import NamedTuple

from rules_core.dice.weights import regroup

COMPARISONS: dict[str, Callable[[int, int], bool]] = {"=": eq, "<": lt, "<=": le, ">": gt, ">=": ge}


class Die(NamedTuple):
    """A kind of die. Its faces are equally likely, and in ascending order."""

    name: str
    faces: Sequence[int]
    letter: str = "d"

    @property
    def shown(self) -> str:
        """Its name with the game's letter, such as W6."""
        return self.letter + self.name[1:]


_D66 = tuple(tens + units for tens in range(10, 70, 10) for units in range(1, 7))
_D666 = tuple(hundreds + rest for hundreds in range(100, 700, 100) for rest in _D66)
SPECIAL_DICE: dict[int | str, Die] = {
    "%": Die("d%", range(1, 101)),
    "f": Die("dF", range(-1, 2)),
    66: Die("d66", _D66),
    666: Die("d666", _D666),
}


class FaceTest(NamedTuple):
    """A comparison that picks out faces, such as `>=8`."""

    comparison: str
    number: int

    def passes(self, face: int) -> bool:
        """Whether `face` is one that this picks out."""
        return COMPARISONS[self.comparison](face, self.number)

    def among(self, weights: Mapping[int, int]) -> dict[int, int]:
        """The weights of the faces that pass."""
        compare, number = COMPARISONS[self.comparison], self.number
        return {face: weight for face, weight in weights.items() if compare(face, number)}


class Keep(NamedTuple):
    """Keep, or else drop, the `number` highest or lowest of the dice that are left."""

    keeps: bool
    highest: bool
    number: int


class DiceTerm(NamedTuple):
    """`number` dice of one kind, with their modifiers in the order that they apply.

    A face that passes `reroll` is thrown again: once, or until it fails if `rerolls_forever`. It
    is then raised to `at_least` or lowered to `at_most`. One that passes `explode` earns another
    throw, which adds to the same die if the term `compounds`. The total is the sum of the dice
    that `keeps` leaves, or else how many pass `success` less how many pass `failure`.
    """

    number: int
    die: Die
    reroll: FaceTest | None = None
    rerolls_forever: bool = False
    at_least: int | None = None
    at_most: int | None = None
    explode: FaceTest | None = None
    compounds: bool = False
    keeps: tuple[Keep, ...] = ()
    success: FaceTest | None = None
    failure: FaceTest | None = None

    def clamp(self, face: int) -> int:
        """`face`, brought within `at_least` and `at_most`."""
        if self.at_least is not None and face < self.at_least:
            return self.at_least
        if self.at_most is not None and face > self.at_most:
            return self.at_most
        return face

    def score(self, value: int) -> int:
        """What a kept die adds to the total."""
        if self.success is None:
            return value
        fails = self.failure is not None and self.failure.passes(value)
        return (1 if self.success.passes(value) else 0) - (1 if fails else 0)

    def scores(self, weights: dict[int, int]) -> dict[int, int]:
        """The weight of each score, for a die whose values have `weights`."""
        return regroup(map(self.score, weights), weights) if self.success else weights

    def kept(self) -> range:
        """The ranks of the dice that count, where the highest die has rank 0."""
        ranks = range(self.number)
        for keeps, highest, number in self.keeps:
            # The higher dice are before the cut. They stay if they are kept or the lower dropped.
            cut = number if highest else len(ranks) - number
            ranks = ranks[:cut] if keeps == highest else ranks[cut:]
        return ranks

    def throw(self) -> dict[int, int]:
        """The weight of each value of one throw, after rerolls and clamps, in ascending order."""
        faces = self.die.faces
        weights = dict.fromkeys(faces, 1)
        if self.reroll:
            rerolled = self.reroll.among(weights)
            if self.rerolls_forever:
                weights = {face: 1 for face in faces if face not in rerolled}
            else:
                weights = dict.fromkeys(faces, len(faces) + len(rerolled))
                weights.update(dict.fromkeys(rerolled, len(rerolled)))
        if self.at_least is None and self.at_most is None:
            return weights
        return regroup(map(self.clamp, weights), weights)
