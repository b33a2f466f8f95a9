"""Dice as books print them in running text."""

import re
from collections.abc import Iterator
from functools import lru_cache

from rules_core.dice.parser import parse
from rules_core.dice.scanner import MINUS_SIGNS, TIMES_SIGNS, narrowed
from rules_core.errors import RulesError

# These patterns are compiled on first use, because a calculator never needs them.
_SPACE = "[ \u00a0\u2009\u202f]"
_NUMBER = r"(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)"
# The end of a word or a number. An x before a digit is a times sign.
_ENDS = r"(?![^\W_xX]|[xX](?! ?[0-9])|[.,][0-9])"
# A search for the letter skips quickly through text. A capital "DF" is some abbreviation.
_DIE = rf"[dD](?:{_NUMBER}|%|(?<=d)F){_ENDS}"
_COUNT = rf"(?<![^\W_])(?<![0-9][.,]){_NUMBER}?\Z"
_TIMES = rf"{_SPACE}?[×xX*]{_SPACE}?"
_DICE = rf"[0-9]*{_DIE}"
_TERM = rf"{_SPACE}?(?:{_DICE}|{_NUMBER}){_SPACE}?"
_SUM = rf"\({_TERM}(?:[{MINUS_SIGNS}+]{_TERM})+\)"
_STEP = rf"{_SPACE}?([{MINUS_SIGNS}+×xX*÷]){_SPACE}?(?:({_DICE})|{_NUMBER}{_ENDS})|{_TIMES}{_SUM}"
# A number that leads into dice, as in "10 + 1d6". It does not if it ends some other sum or range.
_LEAD = (
    rf"(?<![{MINUS_SIGNS}\w.,/+×*])(?<![{MINUS_SIGNS}+×*xX]{_SPACE})"
    rf"({_NUMBER}){_SPACE}?([+−×xX*]){_SPACE}?\Z"
)
_OPENS = rf"\({_SPACE}?\Z"
_CLOSES = rf"{_SPACE}?\)"
# A slash after brackets divides only by a small number, since "/19–20" is a critical range.
_FACTOR = (
    rf"{_SPACE}?(?:[×xX*÷]|/(?={_SPACE}?[234]\b)){_SPACE}?({_NUMBER}){_ENDS}"
    rf"|{_TIMES}(?:{_DICE}|{_SUM})"
)
# "2 × 1d6" and "claw (1d6) × 2" count attacks, and "10 × 1d6" and "(1d6) × 10" multiply.
_MOST_ATTACKS = 4
# What shows that an added number is a rate or a share, and so no part of the roll.
_RATE = (
    rf"(?:{_SPACE}(?:per|for each|for every) |/(?![xX][0-9])(?=[a-zA-Z]))"
    r"(?!(?:round|turn|minute|hour|day|night|week|month|year)\b)"
    rf"|{_SPACE}?(?:times|[×x]) (?:your|its|their|the|level)\b|/[234] [a-z]|%"
)
_AVERAGE = rf"(?<![{MINUS_SIGNS}\w.,/])({_NUMBER}){_SPACE}?\({_SPACE}?\Z"
# Dice that grow with a level are printed just as averages are, in translations too.
_LEVEL = (
    r"levels?|n[ií]ve(?:l|les|lls?|is|aux?|aus)|livell[oi]|stufen?|nivå\w*|poziom\w*"
    r"|úrov\w+|уров(?:ень|н\w+)|рів(?:ень|н\w+)"
)
_NUMBERING = rf"(?i)\b(?:{_LEVEL}|(?:tier|rank|page|table|DC)s?)\s\Z"
# The short word is "and" or "or", in any language.
_NEXT_IN_LIST = r"\s?\)[,;]?\s(?:[^\W\d]{1,4}\s)?"
_LOOK_BACK = 24


def find_dice(prose: str, letters: str = "d") -> Iterator[tuple[int, int]]:
    """The start and end of each roll printed in `prose`. Every one can be parsed with `letters`."""
    plain, end = _plain(prose, letters), 0
    for first, last in _sums_of_dice(plain):
        if first >= end:
            start, end = _with_arithmetic_around(plain, first, last, earliest=end)
            if is_notation(prose[start:end], letters):
                yield start, end


def printed_averages(prose: str, letters: str = "d") -> Iterator[tuple[int, int, str]]:
    """Each average printed as `11 (2d6 + 4)`: where it starts, the number, and the dice."""
    averages, numbering, next_in_list = map(re.compile, (_AVERAGE, _NUMBERING, _NEXT_IN_LIST))
    plain, numbered_to = _plain(prose, letters), len(prose)
    for start, end in _sums_of_dice(plain):
        average = _just_before(averages, plain, start)
        if not average or not plain[end : end + 2].lstrip().startswith(")"):
            continue
        at = average.start()
        # "levels 5 (2d6), 11 (3d6) and 17 (4d6)" holds no averages.
        if _just_before(numbering, plain, at) or next_in_list.fullmatch(plain, numbered_to, at):
            numbered_to = end
        elif is_notation(prose[start:end], letters):
            yield at, int(average[1].replace(",", "")), prose[start:end]


def highest_of(text: str, letters: str = "d") -> str:
    """Rewrite `d8+d8` as `max(d8, d8)`, for games that read it so. Other text stays as it is."""
    die = r"\b1?[dD][0-9]+(?![\w!<>=≤≥])"
    rewritten, count = re.subn(
        rf"{die}(?:\s*\+\s*{die})+",
        lambda dice: f"max({', '.join(part.strip() for part in dice[0].split('+'))})",
        _plain(text, letters),
    )
    return rewritten if count else text


def _plain(prose: str, letters: str) -> str:
    """The same length of text, with its dice as English would have them."""
    plain = narrowed(prose)
    if letters != "d":
        letter = f"(?i:[{re.escape(letters)}])"
        plain = re.sub(rf"{letter}(?=[0-9%])|(?<=[0-9]){letter}(?=F)", "d", plain)
    if plain.isascii():
        return plain
    plain = re.sub(rf"(?<![^\W\d])[{TIMES_SIGNS}](?={_SPACE}?[0-9(])", "×", plain)
    # A script with no capitals, such as Japanese or Thai, may run straight into dice.
    return plain.translate(
        {ord(each): "…" for each in set(plain) if each.isalpha() and each.upper() == each.lower()}
    )


@lru_cache(maxsize=1024)  # A book prints the same few rolls many times.
def is_notation(text: str, letters: str) -> bool:
    """Whether `parse` would accept it."""
    try:
        parse(text, letters)
    except RulesError:
        return False
    return True


def _just_before(pattern: re.Pattern[str], prose: str, end: int) -> re.Match[str] | None:
    return pattern.search(prose, max(0, end - _LOOK_BACK), end)


def _sums_of_dice(prose: str) -> Iterator[tuple[int, int]]:
    """The start and end of each run of arithmetic that starts with dice."""
    counts, end = re.compile(_COUNT), 0
    for die in re.finditer(_DIE, prose):
        if die.start() >= end and (count := _just_before(counts, prose, die.start())):
            end = _end_of_roll(prose, prose[count.start() : die.end()], die.end())
            yield count.start(), end


def _end_of_roll(prose: str, first: str | None, end: int) -> int:
    """Follow a roll through its arithmetic from `end` on. `first` is the dice that start it."""
    steps, rate = re.compile(_STEP), re.compile(_RATE)
    while step := steps.match(prose, end):
        sign, dice = step[1] or "×", step[2]
        # A dash that leads up to larger dice is a range. A real minus sign never is.
        if first and dice and sign in MINUS_SIGNS and sign != "−" and _size(dice) > _size(first):
            break
        if sign not in TIMES_SIGNS and rate.match(prose, step.end()):
            break
        end = step.end()
    return end


def _with_arithmetic_around(prose: str, start: int, end: int, earliest: int) -> tuple[int, int]:
    """Widen a roll to a number that leads into it, and to brackets that are multiplied."""
    opened = prose[max(0, start - _LOOK_BACK) : start].rstrip()
    if not opened.endswith(("(", "+", "−", *TIMES_SIGNS)):
        return start, end
    is_bare = bool(re.fullmatch(_DICE, prose[start:end]))

    def multiplies(number: str | None) -> bool:
        return not (is_bare and number and len(number) == 1 and int(number) <= _MOST_ATTACKS)

    def lead_to(at: int) -> re.Match[str] | None:
        lead = _just_before(re.compile(_LEAD), prose, at)
        if not lead or lead.start() < earliest:
            return None
        if _just_before(re.compile(_NUMBERING), prose, lead.start()):
            return None
        return lead if lead[2] not in TIMES_SIGNS or multiplies(lead[1]) else None

    if lead := lead_to(start):
        start, is_bare = lead.start(), False
    opens = _just_before(re.compile(_OPENS), prose, start)
    closes = opens and re.compile(_CLOSES).match(prose, end)
    if not opens or not closes:
        return start, end
    lead, factor = lead_to(opens.start()), re.compile(_FACTOR).match(prose, closes.end())
    if factor and multiplies(factor[1]):
        return (lead or opens).start(), _end_of_roll(prose, None, factor.end())
    if lead and lead[2] in TIMES_SIGNS:
        return lead.start(), _end_of_roll(prose, None, closes.end())
    return start, end


def _size(dice: str) -> float:
    """The highest total of dice such as "2d6", by which a range is told from a subtraction."""
    number, sides = dice.lower().replace(",", "").replace("%", "100").replace("f", "1").split("d")
    return float(number or 1) * float(sides)
