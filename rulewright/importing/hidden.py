"""Turns what a manuscript hides from its readers into comments, so that it stays private.

An import drops styles, and would otherwise publish whatever a style had hidden. Where it is in
doubt it hides more, as every such line is listed and its words are still in the page's file.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from rulewright.importing.attributes import (
    IN_BRACES,
    TAG,
    Attributes,
    attributes_in_braces,
    attributes_in_tag,
)
from rulewright.importing.manuscript import Manuscript

HIDDEN_TEXT = "Hidden text is now a comment, and is not published."

_HIDES = re.compile(
    r"display:none|visibility:(?:hidden|collapse)"
    r"|(?<![\w-])(?:opacity|font-size):0(?:\.0+)?(?:[a-z]+|%)?(?![\w.])"
)
# Pandoc gives some of these to a Word file's comments, and to its tracked deletions.
_HIDDEN_CLASSES = frozenset(("hidden", "content-hidden", "comment-start", "deletion"))
_EMPTY_TAGS = ("img", "br", "hr", "input")
_TOKEN = re.compile(
    rf"(?P<page>^\\page\w*+)|\\.|{TAG}|\{{\{{(?P<block>{IN_BRACES})|(?P<close>\}}\}})"
    r"|^ *+:{3,}+ *+(?P<div>\{[^{}\n]*+\}|[\w-]++)|(?P<div_end>^ *+:{3,}+ *+$)"
    r"|(?P<bracket>!?\[)|(?P<bracket_end>\](?:\([^()\n]*+\))?)|\{(?P<given>[^{}]*+)\}",
    re.MULTILINE,
)
_EMPHASIS = re.compile(r"(\*{1,3}|_{1,3})[^*_\n]++\1 *+\Z")

type _Span = tuple[int, int]


def hide(text: str, sheets: list[tuple[int, str]], manuscript: Manuscript) -> str:
    """`text`, with a comment's mark for each part that is hidden by its style or by `sheets`."""
    held, pieces, done, number = manuscript.held, [], 0, 1
    spans = _Finder(text, list(_hiding_rules(sheets, manuscript)), manuscript.is_brew).spans()
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        if end <= done or not text[(start := max(start, done)) : end].strip():
            continue
        number += held.line_breaks_in(text[done:start])
        last = number + held.line_breaks_in(text[start:end])
        manuscript.omissions.add_with_words(range(number, last + 1), HIDDEN_TEXT)
        pieces += [text[done:start], held.comment(text[start:end])]
        done, number = end, last
    return "".join([*pieces, text[done:]])


def _hiding_rules(sheets: list[tuple[int, str]], manuscript: Manuscript) -> Iterator[Attributes]:
    """The classes and id that an element must have for each rule that hides it."""
    for number, sheet in sheets:
        parts = re.split(r"[{}]", re.sub(r"(?s)/\*.*?(?:\*/|\Z)", "", sheet))
        for selectors, style in pairwise(parts):
            if not _HIDES.search("".join(style.lower().split())):
                continue
            for selector in selectors.rpartition(";")[2].split(","):
                last = re.split(r"[\s>+~]", selector.strip())[-1]
                if re.search(r":(?:before|after|first-l|marker)", last):
                    continue  # These are ornaments, and not the author's text.
                classes, ids = re.findall(r"\.([\w-]+)", last), re.findall(r"#([\w-]+)", last)
                if classes or ids:
                    yield Attributes(frozenset(classes), "".join(ids[:1]))
                elif last:
                    problem = (
                        f"A style hid `{selector.strip()}`, which now shows. Check for secrets."
                    )
                    manuscript.omissions.add(number, problem)


class _Finder:
    """Follows the elements of a text as they open and close."""

    def __init__(self, text: str, rules: list[Attributes], is_brew: bool):
        self._text = text
        self._is_brew = is_brew
        # Each rule is under its id, or else under one of its classes.
        self._rules: dict[str, set[Attributes]] = defaultdict(set)
        for rule in rules:
            self._rules[rule.id or min(rule.classes)].add(rule)
        # For each kind of element, where those that are open start, and whether they are hidden.
        self._open: dict[str, list[tuple[int, bool]]] = defaultdict(list)
        self._last_closed: _Span = (0, 0)
        self._spans: list[_Span] = []
        self._pages = 0

    def spans(self) -> list[_Span]:
        """The start and end of each hidden element. They may overlap."""
        self._start_page(0, "")
        for found in _TOKEN.finditer(self._text):
            self._take(found)
        self._end_page(len(self._text))
        return self._spans

    def _take(self, found: re.Match[str]) -> None:
        start, end = found.span()
        if found["page"] and self._is_brew:
            rest = self._text[end : end + 500].partition("\n")[0]
            self._end_page(max(start - 1, 0))
            self._start_page(end + len(rest) + 1, rest.strip(" {}"))
        elif name := (found["tag"] or "").lower():
            if not found["slash"]:
                self._start(name, start, attributes_in_tag(found["attributes"]))
            if found["slash"] or name in _EMPTY_TAGS:
                self._end(name, end)
        elif found["block"] is not None:
            self._start("{{", start, attributes_in_braces(found["block"]))
        elif found["div"]:
            self._start(":::", start, attributes_in_braces(found["div"].strip("{}")))
        elif found["bracket"]:
            self._start("[", start, Attributes())
        elif found["close"] or found["div_end"] or found["bracket_end"]:
            self._end("{{" if found["close"] else ":::" if found["div_end"] else "[", end)
        elif found["given"] and self._is_hidden(attributes_in_braces(found["given"])):
            self._spans.append((self._start_of_element_before(start), end))

    def _start_of_element_before(self, at: int) -> int:
        """Braces give their attributes to what they follow or, on a line alone, to a block."""
        text, (start, end) = self._text, self._last_closed
        if end and at - end < 20 and not text[end:at].strip():
            return start
        line = text.rfind("\n", 0, at) + 1
        if text[line:at].strip():
            emphasis = _EMPHASIS.search(text, max(line, at - 1000), at)
            return emphasis.start() if emphasis else line
        above = text.rfind("\n", 0, max(line - 1, 0)) + 1
        if text.startswith("#", above):
            return above
        gap = text.rfind("\n\n", 0, max(line - 2, 0))
        return gap + 2 if gap >= 0 else 0

    def _start(self, kind: str, at: int, attributes: Attributes) -> None:
        self._open[kind].append((at, self._is_hidden(attributes)))

    def _end(self, kind: str, at: int) -> None:
        if self._open[kind]:
            start, is_hidden = self._open[kind].pop()
            self._last_closed = start, at
            if is_hidden:
                self._spans.append((start, at))

    def _start_page(self, at: int, given: str) -> None:
        self._pages += 1
        classes, _, style = attributes_in_braces(given)
        self._start("page", at, Attributes(classes | {"page", "phb"}, f"p{self._pages}", style))

    def _end_page(self, at: int) -> None:
        for kind, elements in self._open.items():
            while elements:
                self._end(kind, at)

    def _is_hidden(self, element: Attributes) -> bool:
        rules = (
            rule for key in (element.id, *element.classes) for rule in self._rules.get(key, ())
        )
        return bool(
            _HIDES.search(element.style)
            or element.classes & _HIDDEN_CLASSES
            or any(
                rule.classes <= element.classes and rule.id in ("", element.id) for rule in rules
            )
        )
