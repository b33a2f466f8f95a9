"""The product's own phrases, which a game's `words` can replace."""

from functools import cache
from pathlib import Path

# One phrase a line. `make reference` writes it from the code that says them.
PHRASES_FILE = Path(__file__).with_name("phrases.txt")


@cache
def all_phrases() -> list[str]:
    """Every phrase in English, with its blanks, in alphabetical order."""
    return PHRASES_FILE.read_text(encoding="utf-8").splitlines()
