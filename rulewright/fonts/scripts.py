"""Sorts characters by the script that they belong to, as one font should set each script."""

import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

lazy from fontTools.unicodedata import script, script_extension, script_name

from rulewright.languages import Language

# These are codes of ISO 15924.
SYMBOLS = "Zyyy"
# For characters that Unicode gives no meaning, such as those of an icon font.
PRIVATE = "Zzzz"
_INHERITED = "Zinh"


class EastAsian(NamedTuple):
    """One of the ways of writing that share Chinese characters, and draw them differently."""

    name: str
    # What the name of a font that was drawn for it often holds.
    mark: str
    # The bit of a font's code pages that says that it serves.
    code_page: int


EAST_ASIAN = {
    "Jpan": EastAsian("Japanese", "JP", 17),
    "Hans": EastAsian("Chinese", "SC", 18),
    "Kore": EastAsian("Korean", "KR", 19),
    "Hant": EastAsian("Chinese", "TC", 20),
}
_PARTS_OF_EAST_ASIAN = {"Hani", "Hira", "Kana", "Hang", "Bopo"}


def by_script(letters: Iterable[str], language: Language) -> dict[str, list[str]]:
    """The `letters` of each script, in order. Each is a character with any marks on it."""
    scripts = {letter: _script_of(letter, language) for letter in sorted(letters)}
    east_asian = _east_asian(language, {script(letter[0]) for letter in scripts})
    groups: dict[str, list[str]] = {}
    for letter, code in scripts.items():
        groups.setdefault(east_asian if code in _PARTS_OF_EAST_ASIAN else code, []).append(letter)
    return groups


def name_of(code: str) -> str:
    """A script's name in English."""
    return EAST_ASIAN[code].name if code in EAST_ASIAN else str(script_name(code))


def _script_of(letter: str, language: Language) -> str:
    """Punctuation counts with a script that uses it, unless many do."""
    if unicodedata.east_asian_width(letter[0]) in ("F", "H"):
        return "Hani"
    users: set[str] = script_extension(letter[0])
    if language.script in users:
        return language.script
    if users & _PARTS_OF_EAST_ASIAN and "Latn" not in users:
        return "Hani"
    code: str = script(letter[0])
    return SYMBOLS if code == _INHERITED else code


def _east_asian(language: Language, present: set[str]) -> str:
    """How to draw Chinese characters: by the language, or else by the text around."""
    if language.script in EAST_ASIAN:
        return language.script
    return "Jpan" if present & {"Hira", "Kana"} else "Kore" if "Hang" in present else "Hans"
