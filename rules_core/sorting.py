"""The orders in which a reader expects names and values."""

import re
import unicodedata
from fractions import Fraction

from rules_core.values import read_number

_NUMBER = re.compile(r"((?:^[-−+])?\d+(?:[./,]\d+)?)")
_THOUSANDS_MARK = re.compile(r"(?<=\d)[,\s](?=\d{3}(?!\d))|(?<=\d)\.(?=(?:\d{3}\.)*\d{3},\d)")


def alphabetical(name: str) -> str:
    """A sort key that puts É beside E."""
    return unicodedata.normalize("NFKD", name).casefold()


def natural(text: str) -> list[tuple[str, int | Fraction]]:
    """A sort key that puts 1/4 before 2, and "90 feet" before "1,000 feet"."""
    pieces = _NUMBER.split(_THOUSANDS_MARK.sub("", text))
    numbers = [read_number(piece.replace(",", ".")) or 0 for piece in pieces[1::2]]
    return list(zip(map(alphabetical, pieces[::2]), [*numbers, 0], strict=True))
