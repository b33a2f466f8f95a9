"""Dice as books print them in running text."""

import re
from collections.abc import Iterator

from rules_core.dice.parser import parse
from rules_core.dice.scanner import MINUS_SIGNS
from rules_core.errors import RulesError

# These patterns are compiled on first use, because a calculator never needs them.
_SPACE = "[ \u00a0\u2009\u202f]"
_NUMBER = r"(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)"
# The end of a word or a number. An x before a digit is a times sign.
_ENDS = r"(?![^\W_xX]|[xX](?! ?[0-9])|[.,][0-9])"
# A search for the letter skips quickly through text. A capital "DF" is some abbreviation.
_DIE = rf"[dD](?:{_NUMBER}|%|(?<=d)F){_ENDS}"
_COUNT = rf"(?<![^\W_])(?<![0-9][.,]){_NUMBER}?\Z"
_STEP = rf"{_SPACE}?([{MINUS_SIGNS}+×xX*]){_SPACE}?(?:([0-9]*{_DIE})|{_NUMBER}{_ENDS})"
# What shows that an added number is a rate or a share, and so no part of the roll.
_RATE = (
    rf"(?:{_SPACE}(?:per|for each|for every) |/(?![xX][0-9])(?=[a-zA-Z]))"
    r"(?!(?:round|turn|minute|hour|day|night|week|month|year)\b)"
    rf"|{_SPACE}?(?:times|[×x]) (?:your|its|their|the|level)\b|/[234] [a-z]|%"
)
_AVERAGE = rf"(?<![\w.,/{MINUS_SIGNS}])({_NUMBER}){_SPACE}?\({_SPACE}?\Z"
_NUMBERING = r"(?i)\b(?:level|tier|rank|page|table|DC)s?\s\Z"
_NEXT_IN_LIST = r"\s?\),?\s(?:(?:and|or)\s)?"
_LOOK_BACK = 24


def find_dice(prose: str) -> Iterator[tuple[int, int]]:
    """The start and end of each roll printed in `prose`. Every one can be parsed."""
    counts, end = re.compile(_COUNT), 0
    for die in re.finditer(_DIE, prose):
        if die.start() >= end and (count := _just_before(counts, prose, die.start())):
            end = _end_of_roll(prose, count.start(), die.end())
            try:
                parse(prose[count.start() : end])
            except RulesError:
                continue
            yield count.start(), end


def printed_averages(prose: str) -> Iterator[tuple[int, int, str]]:
    """Each average printed as `11 (2d6 + 4)`: where it starts, the number, and the dice."""
    averages, numbering, next_in_list = map(re.compile, (_AVERAGE, _NUMBERING, _NEXT_IN_LIST))
    numbered_to = len(prose)
    for start, end in find_dice(prose):
        average = _just_before(averages, prose, start)
        if not average or not prose[end : end + 2].lstrip().startswith(")"):
            continue
        at = average.start()
        # "levels 5 (2d6), 11 (3d6) and 17 (4d6)" holds no averages.
        if _just_before(numbering, prose, at) or next_in_list.fullmatch(prose, numbered_to, at):
            numbered_to = end
        else:
            yield at, int(average[1].replace(",", "")), prose[start:end]


def highest_of(text: str) -> str:
    """Rewrite `d8+d8` as `max(d8, d8)`, for games that read it so. Other text stays as it is."""
    die = r"\b1?[dD][0-9]+(?![\w!<>=≤≥])"
    return re.sub(
        rf"{die}(?:\s*\+\s*{die})+",
        lambda dice: f"max({', '.join(part.strip() for part in dice[0].split('+'))})",
        text,
    )


def _just_before(pattern: re.Pattern[str], prose: str, end: int) -> re.Match[str] | None:
    return pattern.search(prose, max(0, end - _LOOK_BACK), end)


def _end_of_roll(prose: str, start: int, end: int) -> int:
    """Follow the dice at `start:end` through the arithmetic that belongs to them."""
    steps, rate = re.compile(_STEP), re.compile(_RATE)
    first = prose[start:end]
    while step := steps.match(prose, end):
        sign, dice = step.groups()
        # A dash that leads up to larger dice is a range. A real minus sign never is.
        if dice and sign in MINUS_SIGNS and sign != "−" and _size(dice) > _size(first):
            break
        if sign not in "×xX*" and rate.match(prose, step.end()):
            break
        end = step.end()
    return end


def _size(dice: str) -> float:
    """The highest total of dice such as "2d6", by which a range is told from a subtraction."""
    number, sides = dice.lower().replace(",", "").replace("%", "100").replace("f", "1").split("d")
    return float(number or 1) * float(sides)
