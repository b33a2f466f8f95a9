"""Keeps what reads from left to right in order, inside text that runs from right to left.

Left alone, `−2` would show as `2−`, `1–4` as `4–1`, and an English sentence would start with its
full stop. Unicode's invisible isolates prevent that, in a browser and in a PDF alike.
"""

import re

from rules_core.html import Html

_LEFT_TO_RIGHT = "\u2066"
# As the first letter inside runs, or else from left to right.
_OWN_DIRECTION = "\u2068"
_END = "\u2069"
# Invisible, and counts as a letter that is written from the left.
MARK_OF_THE_LEFT = "\u200e"

# The patterns are compiled when they are first used, which most games never do.
_NUMBER = r"[A-Za-z]*+\d(?:[\dA-Za-z]|[.,]\d)*+[%!½]?+"
_SIGN = "[-+−–±×]"
# The dice in `−1d4` are a button, and its sign is not.
_BUTTON = r'<button[^<>]* data-is="dice"[^<>]*>'
_NUMBER_IN_HTML = rf"(?:{_NUMBER}|{_BUTTON}[ -;=?-~−–×]*+</button>)"
# A script or a person reads the text of these elements back, so it stays as it is.
_NOT_TEXT = (
    rf"(?s:<(?P<name>script|style|textarea|pre|code|kbd)\b.*?</(?P=name)>)|{_BUTTON}[^<]*"
    r"|<[^<>]*>|&#?\w+;"
)


def left_to_right(text: str) -> str:
    return f"{_LEFT_TO_RIGHT}{text}{_END}"


def in_own_direction(text: str) -> str:
    return f"{_OWN_DIRECTION}{text}{_END}"


def with_figures_in_order(text: str) -> str:
    """Text in which each signed number, range and sum of dice reads from left to right."""
    return re.sub(_figure(_NUMBER), _in_order, text)


def html_with_figures_in_order(html: str) -> Html:
    """As `with_figures_in_order`, for the text of some HTML."""

    def changed(found: re.Match[str]) -> str:
        return _in_order(found) if found["figure"] else found[0]

    return Html(re.sub(f"(?P<figure>{_figure(_NUMBER_IN_HTML)})|{_NOT_TEXT}", changed, html))


def _figure(number: str) -> str:
    """A pattern for numbers with the signs before, between and after them."""
    return (
        # A Hebrew prefix is joined on by a hyphen, which is no minus. Dice's letter is no prefix.
        rf"(?<![\dA-Za-z])(?<!\d\w)(?:(?<!\w){_SIGN}|[+−])?{number}"
        rf"(?: ?+(?:{_SIGN}|[*/÷=≤≥→—]) ?+{_SIGN}?{number})*+(?:\+(?!\w))?"
    )


def _in_order(found: re.Match[str]) -> str:
    figure, start = found[0], found.start()
    # A plain number, or `2d6` alone, is in order as it is.
    if re.fullmatch(r"[\w.,]+|<button[^<]*</button>", figure):
        return figure
    # In `DC 10+` it is part of a run from the left, which an isolate would cut in two.
    if re.search(rf"[A-Za-z](?: |{_SIGN})+$", found.string[max(start - 4, 0) : start]):
        return figure + MARK_OF_THE_LEFT
    return left_to_right(figure)
