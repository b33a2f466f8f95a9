"""Where a roll's faces come from: a random generator, or real dice on a table."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random
from typing import Protocol

from rules_core.dice.term import SPECIAL_DICE, Die
from rules_core.errors import DiceNeededError, RulesError, WrongDiceError

_FATE = SPECIAL_DICE["f"]
_PERCENTILE = range(1, 101)
_TEN_SIDED = range(1, 11)
_DIGIT = range(1, 7)


class FaceSource(Protocol):
    """Gives one face at a time. Several rolls may share a source."""

    def face(self, die: Die) -> int:
        """The next face, which is one of `die.faces`."""


class RandomFaces:
    """Random faces. The same seed gives the same faces, and a `Random` is used as it is."""

    def __init__(self, seed: int | Random | None = None):
        self._random = seed if isinstance(seed, Random) else Random(seed)

    def face(self, die: Die) -> int:
        return self._random.choice(die.faces)


class FateSign(int):
    """A face that was typed as a bare + or −, which only a Fate die shows."""


class TableFaces:
    """Faces that a player rolled, in the order rolled. They must fit the roll exactly.

    A face is taken as the die is printed: 0 is the highest face of a d10 or a d100, and a d66 may
    come as its digits. With `in_pairs`, each d100 comes as a tens die and then a units die.
    """

    def __init__(self, faces: Sequence[int], *, in_pairs: bool = False):
        if isinstance(faces, str) or not isinstance(faces, Sequence):
            raise WrongDiceError("Give the dice as a list of faces, such as [4, 6].", got=faces)
        self._faces = faces
        self._in_pairs = in_pairs
        self._used = 0

    def face(self, die: Die) -> int:
        face = self._next(die)
        if die.faces == _PERCENTILE and self._in_pairs:
            face = self._with_units(face, die)
        elif not isinstance(die.faces, range) and face in _DIGIT:
            while face < die.faces[0]:
                face = 10 * face + self._next(die, among=_DIGIT)
        if face == 0 and die.faces in (_TEN_SIDED, _PERCENTILE):
            return die.faces[-1]
        if face not in die.faces:
            raise self._wrong_face(die)
        return face

    def _next(self, die: Die, among: range | None = None) -> int:
        if self._used == len(self._faces):
            raise DiceNeededError(
                f"This roll needs another die: roll a {die.shown} ({_shows(die)}) "
                f"and enter it as die {self._used + 1}.",
                number=self._used + 1,
                expected=die.faces,
            )
        face = self._faces[self._used]
        self._used += 1
        is_face = type(face) is int or (type(face) is FateSign and die.name == _FATE.name)
        if not is_face or (among and face not in among):
            raise self._wrong_face(die)
        return int(face)

    def _with_units(self, tens: int, die: Die) -> int:
        """The tens die may be printed 00 to 90, or be a second d10."""
        if tens in range(10):
            tens *= 10
        if tens not in range(0, 100, 10):
            raise self._wrong_face(die)
        return tens + self._next(die, among=range(11)) % 10

    def _wrong_face(self, die: Die) -> WrongDiceError:
        face = self._faces[self._used - 1]
        typed = "a sign" if isinstance(face, FateSign) else f"{face!r:.20}"
        return WrongDiceError(
            f"Die {self._used} is a {die.shown}, which shows {_shows(die)}, not {typed}.",
            number=self._used,
            got=face,
            expected=die.faces,
        )

    def finish(self) -> None:
        """Raise WrongDiceError if any faces are left over after the last roll."""
        if extra := len(self._faces) - self._used:
            used = {0: "no dice", 1: "one die"}.get(self._used, f"{self._used} dice")
            raise WrongDiceError(
                f"Too many dice: this roll uses {used}, and you entered {len(self._faces)}. "
                f"Remove the last {'one' if extra == 1 else extra}.",
                number=self._used + 1,
                got=self._faces[self._used],
            )


def with_faces[T](
    roll: Callable[[FaceSource], T], dice: Sequence[int] | None, seed: int | Random | None = None
) -> T:
    """Call `roll` with a source of faces, and give its result.

    The faces are `dice`, those on the table in the order rolled. If that is None they are random,
    and repeatable with a `seed`.

    "70 3" can be two faces, or one percentile roll of 73. It is read as the pair only when it
    doesn't fit the roll face by face, so `roll` may be called twice and must change nothing.
    Raises WrongDiceError if `dice` fit neither way, which is DiceNeededError if they are too few.
    """
    if dice is None:
        return roll(RandomFaces(seed))

    def using(faces: TableFaces) -> T:
        result = roll(faces)
        faces.finish()
        return result

    try:
        return using(TableFaces(dice))
    except WrongDiceError:
        with suppress(RulesError):
            return using(TableFaces(dice, in_pairs=True))
        raise


def read_faces(typed: str) -> list[int]:
    """The faces in text such as "14, 3", or "+ + - 0" for Fate dice. Empty text has none.

    Raises WrongDiceError for a word that is neither a whole number nor a run of signs.
    """
    faces: list[int] = []
    # Stops and commas part faces too, because a phone's number pad has no space.
    for word in re.findall(r"[^\s,;.]+", re.sub("[−–]", "-", typed)):
        if re.fullmatch(r"0*[+-][+0-]*", word):
            faces += (0 if sign == "0" else FateSign(f"{sign}1") for sign in word)
        elif re.fullmatch(r"[+-]?[0-9]{1,6}", word):
            faces.append(int(word))
        else:
            raise WrongDiceError(
                f"'{word[:20]}' is no face of a die. Type numbers, such as 14, 3.",
                number=len(faces) + 1,
                got=word,
            )
    return faces


def _shows(die: Die) -> str:
    """The faces of a die, in words."""
    span = f"{die.faces[0]} to {die.faces[-1]}"
    return span if isinstance(die.faces, range) else f"{span} with each digit from 1 to 6"
