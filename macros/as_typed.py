"""Where Markdown would take a rule's own signs for markup, this keeps them as they were typed.

Pages and data are read by different parsers, and both ask here.
"""

import re
import unicodedata
from collections.abc import Sequence

CODE_SPAN = r"(?<!`)(?P<ticks>`++)(?:[^\n]|\n(?!\n)){1,1000}?(?<!`)(?P=ticks)(?!`)"
DEFINITION = re.compile(
    r"^(?:\[\^[^\[\]]++\]: | *+>| *+(?:[-+*:]|\d++[.)]) )*+ *+"  # In any quotes and lists.
    r"\[(?P<label>[^\[\]\n^][^\[\]\n]*+)\](?P<colon>:)[ \t]*+\n?[ \t]*+(?P<target>\S++)",
    re.MULTILINE,
)

_CODE_OR_STAR = re.compile(
    rf"{CODE_SPAN}|\\.|\]\([^()\s]*+\)|https?://\S++|\$[^\s$][^$\n]*+(?<!\s)\$"
    r"|(?P<star>(?<!\*)\*(?!\*))"
)
_TWO_WORDS = re.compile(r"(?<![\w*])\w++\*\w++(?!\*)")
_LINK_BY_NAME = re.compile(r"\[\[[^\[\]\n]++\]\]")
_BAR = re.compile(r"(?<!\\)\|")
_CODE_OR_BAR = re.compile(rf"{CODE_SPAN}|\\.|(?P<bar>\|)")
_USE = re.compile(r"\[([^\[\]]++)\](?![:(])")
_ADDRESS = re.compile(
    r"[#<]|\.{0,2}/|www\.|[a-z]+://|(?:mailto|data|tel):|\S+(?:/$|\.[a-z]\w{1,4}(?:[#?/]|$))",
    re.IGNORECASE,
)
# `[//]: words` is an old way to write a comment.
_COMMENT_LABELS = ("//", "comment", "_")


def with_times_signs_escaped(paragraph: str) -> str:
    """`paragraph` with a backslash before each `*` that multiplies, as in `3d6*10` or `2*level`."""
    if "*" not in paragraph:
        return paragraph
    stars = [found.start() for found in _CODE_OR_STAR.finditer(paragraph) if found["star"]]
    sides = {at: (paragraph[at - 1 : at] or " ", paragraph[at + 1 : at + 2] or " ") for at in stars}
    times = [at for at in stars if _multiplies(*sides[at])]
    others = [at for at in stars if not _multiplies(*sides[at]) and "".join(sides[at]).strip()]
    in_words = _between_words(paragraph, others)
    if (len(others) - len(in_words)) % 2 == 0:
        times = sorted([*times, *in_words])
    elif len(others) % 2:
        # One of them is half of a pair, as in `10*th*`. It is never one between two digits.
        times = [at for at in times if "".join(sides[at]).isnumeric()]
    pieces = zip([0, *times], [*times, len(paragraph)], strict=True)
    return "\\".join(paragraph[start:end] for start, end in pieces)


def _between_words(paragraph: str, stars: Sequence[int]) -> list[int]:
    """Those of `stars` that join two words, as in `level*rank`, unlike a pair in `un*tie*d`."""
    joining = {word.start() + word[0].index("*") for word in _TWO_WORDS.finditer(paragraph)}
    return [
        at
        for at in stars
        if at in joining and paragraph[at - 1].islower() and paragraph[at + 1].islower()
    ]


def _multiplies(before: str, after: str) -> bool:
    # Scripts with no capitals have no spaces around emphasis, so their letters prove nothing.
    def is_operand(sign: str, bracket: str) -> bool:
        is_number = unicodedata.category(sign) in ("Nd", "No")  # Such as 2 or ½.
        return is_number or sign.isupper() or sign.islower() or sign == bracket

    if before.islower() and after.islower():
        return False
    return is_operand(before, ")") and is_operand(after, "(")


def with_every_cell(rows: Sequence[str]) -> list[str]:
    """The lines of a table, changed so that a parser drops none of its cells.

    The bar in `[[id|words]]` is escaped. If a row is still longer than the headings, the table
    gets empty headings to match.
    """
    headings, rule, *body = (
        _LINK_BY_NAME.sub(lambda link: _BAR.sub(r"\\|", link[0]), row) for row in rows
    )
    extra = max(map(_filled_cells, body), default=0) - len(rule.strip(" |").split("|"))
    if extra > 0:
        headings, rule = _with_edges(headings) + " |" * extra, _with_edges(rule) + "---|" * extra
    return [headings, rule, *body]


def _filled_cells(row: str) -> int:
    """How many cells a row has, up to the last one that holds anything."""
    inside = row.strip().removeprefix("|").rstrip("| ")
    return 1 + sum(bool(found["bar"]) for found in _CODE_OR_BAR.finditer(inside))


def _with_edges(row: str) -> str:
    return f"|{row.strip().removeprefix('|').removesuffix('|')}|"


def with_labels_escaped(text: str, escape: str = "\\") -> str:
    """`text` with `escape` in each line that only looks like a link's definition: `[Cost]: 5`.

    A real definition is used in the text, or else gives an address.
    """
    if "]:" not in text:
        return text
    used = {_folded(label) for label in _USE.findall(text)}.union(_COMMENT_LABELS)

    def escaped(line: re.Match[str]) -> str:
        is_real = _folded(line["label"]) in used or _ADDRESS.match(line["target"])
        colon = line.start("colon") - line.start()
        return line[0] if is_real else f"{line[0][:colon]}{escape}{line[0][colon:]}"

    return DEFINITION.sub(escaped, text)


def _folded(label: str) -> str:
    return " ".join(label.casefold().split())


def item_numbers(typed: Sequence[int]) -> list[int | None]:
    """The `value` that each item of a list needs to keep its typed number, or None if it follows.

    A list whose items are all typed as 1, or all as 0, counts up.
    """
    if set(typed) in ({0}, {1}):
        return [None] * len(typed)
    expected = [typed[0], *(number + 1 for number in typed[:-1])]
    return [None if a == b else a for a, b in zip(typed, expected, strict=True)]
