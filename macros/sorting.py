"""The order in which a reader of some language expects names and values."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cache, lru_cache
from string import ascii_uppercase

lazy from babel import Locale, UnknownLocaleError

lazy from macros.collation import Collator

type SortKey = tuple[list[tuple[bytes, Fraction | int]], bytes, str]

# A dash is a sign only at the start, since elsewhere it makes a range or joins words.
_NUMBER = re.compile(
    r"((?:^[-−–+] ?)?"
    r"(?:(?:\d{1,12} )?\d{1,12}[/⁄]\d{1,12}|(?:\d{1,12} ?)?[¼-¾⅐-⅞]|^\.\d{1,12}"
    r"|\d{1,12}(?:[ '’.,]\d{3}(?!\d)){0,4}(?:[.,٫]\d{1,12})?))"
)
_OPENING_MARKS = "\"'“‘„‚«‹([¿¡「『（"


@cache
def sort_key(language: str) -> Callable[[str], SortKey]:
    """A key for `sorted`, which is the same on every machine.

    Letters go as the language's dictionaries have them, and numbers by value: −2 before ½, and
    "90 feet" before "1,000 feet".
    """

    @lru_cache(maxsize=20_000)  # The preview sorts the same names after each edit.
    def key(text: str) -> SortKey:
        pieces = _NUMBER.split(_bare(text))
        letters = map(_collator(language, letters_only=True).key, pieces[::2])
        numbers = [*(_value(piece, language) for piece in pieces[1::2]), 0]
        # Accents and capitals only settle ties.
        whole = _collator(language, letters_only=False).key(text)
        return list(zip(letters, numbers, strict=True)), whole, text

    return key


def letter_key(language: str) -> Callable[[str], bytes]:
    """As `sort_key`, but a digit is just another character."""
    return _collator(language, letters_only=False).key


def in_order[T](items: Iterable[T], language: str, name: Callable[[T], str] = str) -> list[T]:
    """`items`, sorted by the `name` of each."""
    key = sort_key(language)
    return sorted(items, key=lambda item: key(name(item)))


def by_first_letter[T](
    items: Iterable[T], language: str, name: Callable[[T], str] = str
) -> dict[str, list[T]]:
    """`items` in order, under the headings of an index.

    É is under E in French, but Å is a letter of its own in Swedish, as Ch is in Czech. Numbers and
    signs are under "#", and ideographs under "…".
    """
    key = _collator(language, letters_only=True).key
    groups: dict[str, list[T]] = {}
    heading = "#"
    for item in in_order(items, language, name):
        text = unicodedata.normalize("NFC", _bare(name(item)))
        if not text[:1].isalpha():
            heading = "#"
        elif unicodedata.name(text[0], "").startswith("CJK"):
            heading = "…"
        elif not (heading[0].isalpha() and key(text).startswith(key(heading))):
            # Thai files a word under its second letter if the first is a vowel.
            bare = unicodedata.normalize("NFD", text)[0]
            letters = [*ascii_uppercase, bare, text[0], text[1:2], text[:2]]
            found = (each for each in letters if key(each) and key(text).startswith(key(each)))
            letter = next(found, text[0])
            # The capital of a Turkish i is İ.
            capitals = (letter.title(), f"{letter.title()}\u0307", letter)
            heading = next(each for each in capitals if key(each) == key(letter))
        groups.setdefault(heading, []).append(item)
    return groups


@cache
def _collator(language: str, *, letters_only: bool) -> Collator:
    return Collator(language, letters_only=letters_only)


def _bare(text: str) -> str:
    return " ".join(text.lstrip(_OPENING_MARKS).split())


def _value(typed: str, language: str) -> Fraction | int:
    """The value of a match of `_NUMBER`."""
    if typed.isdecimal():
        return int(typed)
    if typed[0] in "-−–+":
        value = _value(typed[1:].lstrip(), language)
        return value if typed[0] == "+" else -value
    # Unicode spells ½ out as 1, a fraction slash and 2.
    typed = re.sub("[¼-¾⅐-⅞]", lambda glyph: f" {unicodedata.normalize('NFKC', glyph[0])}", typed)
    if re.search("[/⁄]", typed):
        *whole, top, bottom = map(int, re.findall(r"\d+", typed))
        return sum(whole) + Fraction(top, bottom or 1)
    groups, marks = re.split(r"\D", typed), re.findall(r"\D", typed)
    scale = 10 ** len(groups[-1]) if _has_decimals(groups, marks, language) else 1
    return Fraction(int("".join(groups)), scale)


def _has_decimals(groups: list[str], marks: list[str], language: str) -> bool:
    """Whether the last of the `marks` between a number's `groups` of digits is a decimal point."""
    if marks[-1] not in ".,٫":
        return False
    if len(groups[-1]) != 3 or not int(groups[0] or 0):
        return True
    if len(marks) > 1:
        return marks[-1] != marks[-2]
    # Only the language can tell what 1,250 is.
    return marks[-1] != _thousands_mark(language)


@cache
def _thousands_mark(language: str) -> str:
    try:
        return str(Locale.parse(language, sep="-").number_symbols["latn"]["group"])
    except UnknownLocaleError, ValueError:
        return ","
