"""Tells a comma between two values from one that is part of a value."""

import re

_WITHIN_A_VALUE = (
    r"\([^()]{0,200}\)"  # sword (long, sharp)
    r"|(?<![\w.])(?<!\d,)\d{1,3}(?:,\d{3})++(?!,?\d)"  # 1,200
    r"|(?<![\w.])(?<!\d,)\d++,\d\d?(?=\s(?!or\b|and\b)[^\W\d]|\s?[%€])"  # 1,5 kg
)
# Commas and semicolons, also as Chinese, Japanese and Arabic write them.
_ANY_SEPARATOR = re.compile(rf"{_WITHIN_A_VALUE}|(?P<separator>[,;\uff0c\uff1b、،؛])")
_COMMA = re.compile(rf"{_WITHIN_A_VALUE}|(?P<separator>,)")
# The 000 of 1,000 is no number by itself.
_NUMBER = r"(?:0|-?[1-9]\d*+)"
_ONLY_NUMBERS = re.compile(rf"{_NUMBER}(?:,{_NUMBER})*+")


def split_values(text: str) -> list[str]:
    """The values in a cell such as "1,200 gp, a sword (long, sharp)"."""
    return _split(text, _ANY_SEPARATOR)


def split_yaml_list(inside: str) -> list[str]:
    """The items between a YAML list's brackets. `[100,200]` is two, but `[1,200 gp]` is one."""
    if _ONLY_NUMBERS.fullmatch(inside):
        return inside.split(",")
    return _split(inside, _COMMA)


def _split(text: str, pattern: re.Pattern[str]) -> list[str]:
    cuts = [found.start() for found in pattern.finditer(text) if found["separator"]]
    spans = zip([-1, *cuts], [*cuts, len(text)], strict=True)
    return [text[start + 1 : end].strip() for start, end in spans]
