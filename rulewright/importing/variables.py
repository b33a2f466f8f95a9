"""Writes out the variables of a brew: `[name]: value`, `$[name]` and sums such as `$[hp * 2]`."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from fractions import Fraction
from string import ascii_uppercase

from rules_core import RulesError
from rules_core.formula import Formula
from rules_core.values import read_number
from rulewright.importing.hidden import HIDDEN_TEXT
from rulewright.importing.lines import Line
from rulewright.importing.manuscript import Manuscript
from rulewright.problems import AuthorError, Place, Problem
from rulewright.reading.files import MAX_FILE_BYTES

# How deeply variables may be defined by way of each other.
_MAX_DEPTH = 20
_DEFINITION = re.compile(r"[$!]?\[([^\[\]^][^\[\]]*+)\]:[ \t]*+(.*)")
_USE = re.compile(r"(?<!\\)\$\[([^\[\]]++)\](?:\(((?:[^()]|\([^()]*+\))*+)\))?")
_ADDRESS = re.compile(r"""(?:https?://|[#/])\S++(?: ["'(].*)?|\S+\.(?:png|jpe?g|gif|webp|svg)""")
_NUMERALS = {1000: "M", 900: "CM", 500: "D", 400: "CD", 100: "C", 90: "XC", 50: "L", 40: "XL"}
_NUMERALS |= {10: "X", 9: "IX", 5: "V", 4: "IV", 1: "I"}


def _roman(number: int) -> str:
    text = ""
    for worth, numeral in _NUMERALS.items():
        times, number = divmod(number, worth)
        text += numeral * times
    return text


def _letters(number: int) -> str:
    return _letters((number - 1) // 26) + ascii_uppercase[(number - 1) % 26] if number else ""


_SPELLINGS: dict[str, Callable[[int], str]] = {"toRomans": _roman, "toChar": _letters}
_SPELT = re.compile(rf"({'|'.join(_SPELLINGS)})(Upper|Lower)?\((.+)\)")


def with_variables_written_out(lines: list[Line], manuscript: Manuscript) -> list[Line]:
    """Raises AuthorError if the values come to more than a file can hold.

    An address stays as a definition too, as a link or a picture may use it.
    """
    return _Variables(manuscript).written_out(lines)


class _Variables:
    def __init__(self, manuscript: Manuscript):
        self._manuscript = manuscript
        self._values: dict[str, str] = {}
        # A variable that is used before it is defined has the last value that it is given.
        self._last_values: dict[str, str] = {}
        self._used: set[str] = set()
        self._size = 0

    def written_out(self, lines: list[Line]) -> list[Line]:
        parts = list(_with_whole_definitions(lines))
        for name, line in parts:
            self._last_values |= {use[1]: use[2] for use in _USE.finditer(line.text) if use[2]}
            if name:
                self._last_values[name] = line.text
        texts = []
        for name, line in parts:
            texts.append(self._filled(line.text, line.number))
            if name:
                self._values[name] = texts[-1]
        written: list[Line] = []
        for (name, line), text in zip(parts, texts, strict=True):
            if name:
                text = self._left_of_definition(name, line.saying(text))
            for unknown in _USE.finditer(text):
                problem = f"`{unknown[0]}` could not be worked out, and is left as typed."
                self._manuscript.omissions.add(line.number, problem)
            written += map(line.saying, text.split("\n"))
        return written

    def _left_of_definition(self, name: str, value: Line) -> str:
        if _ADDRESS.fullmatch(value.text):
            return f"[{name}]: {value.text}"
        numbers = range(value.number, value.number + value.text.count("\n") + 1)
        if name in self._used:
            message = (
                "A variable's value is written out where it is used. See `numbers` in game.yml."
            )
            self._manuscript.omissions.add_with_words(numbers, message)
            return ""
        self._manuscript.omissions.add_with_words(numbers, HIDDEN_TEXT)
        return self._manuscript.held.comment(f" {name}: {value.text} ")

    def _filled(self, text: str, number: int, within: tuple[str, ...] = ()) -> str:
        def value_of(use: re.Match[str]) -> str:
            name = " ".join(use[1].split())
            if use[2] is not None:
                self._values[name] = self._filled(use[2], number, within)
            value = self._look_up(name, number, within)
            value = self._worked_out(name, number, within) if value is None else value
            # Even a use that gives nothing takes time.
            self._size += len(value or "") + 100
            if self._size > MAX_FILE_BYTES:
                problem = f"The variables come to over {MAX_FILE_BYTES // 10**6} MB of text."
                raise AuthorError(Problem(Place(self._manuscript.file, number), problem))
            return use[0] if value is None else value

        return _USE.sub(value_of, text)

    def _look_up(self, name: str, number: int, within: tuple[str, ...]) -> str | None:
        self._used.add(name)
        if name == "HB_pageNumber":
            return str(bisect_right(self._manuscript.page_starts, number))
        value = self._values.get(name)
        if value is None and name not in within and len(within) < _MAX_DEPTH:
            later = self._last_values.get(name)
            return later and self._filled(later, number, (*within, name))
        return value

    def _worked_out(self, sum: str, number: int, within: tuple[str, ...]) -> str | None:
        spelt = _SPELT.fullmatch(sum)
        try:
            formula = Formula((spelt[3] if spelt else sum).replace("^", "**"))
            values = {name: self._look_up(name, number, within) for name in formula.names}
            result = formula({name: read_number(value) for name, value in values.items()})
        except RulesError:
            return None
        if spelt:
            if not isinstance(result, int) or not 0 < result < 4000:
                return None
            text = _SPELLINGS[spelt[1]](result)
            return text.lower() if spelt[2] == "Lower" else text
        if isinstance(result, Fraction):
            return repr(float(result))
        return None if result is None else str(result)


def _with_whole_definitions(lines: list[Line]) -> Iterator[tuple[str, Line]]:
    """Each line with no name, and each definition's name with all the lines of its value."""
    name, value = "", list[Line]()
    for line in [*lines, Line(0, "")]:
        found = _DEFINITION.fullmatch(line.text)
        if name and (found or line.is_blank or line.text.startswith("\\page")):
            yield name, value[0].saying("\n".join(each.text for each in value).strip())
            name = ""
        if found:
            name, value = " ".join(found[1].split()), [line.saying(found[2])]
        elif name:
            value.append(line)
        elif line.number:
            yield "", line
