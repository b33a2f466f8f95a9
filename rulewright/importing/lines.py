"""A manuscript's lines, which keep their numbers, and the marks that stand in them for other text.

A mark is made of control codes. Reading a file removes those, so no author's text is taken for one.
"""

import re
from html import unescape
from typing import NamedTuple

from markdown_it import MarkdownIt

COMMENT_MARK = re.compile("\x01(\\d+)\x03")
CODE_MARK = re.compile("\x02(\\d+)\x03")
ANCHOR_MARK = re.compile("\x04([^\x03]*)\x03")
# A line that stands where a list of contents was.
CONTENTS_MARK = "\x05"

HEADING = re.compile(r" {0,3}(#{1,6})(?:[ \t]++(.*))?$")
LIST_ITEM = re.compile(r"[ \t]*+(?:[-+*]|\d{1,9}[.)])[ \t]")

_HELD = re.compile("[\x01\x02](\\d+)\x03")
_INLINE = MarkdownIt("commonmark").enable("strikethrough")


class Line(NamedTuple):
    # The line of the author's file that it came from.
    number: int
    text: str

    def saying(self, text: str) -> Line:
        return Line(self.number, text)

    @property
    def is_blank(self) -> bool:
        return not self.text.strip()

    @property
    def shows_nothing(self) -> bool:
        return not ANCHOR_MARK.sub("", COMMENT_MARK.sub("", self.text)).strip()


class Held:
    """Code and comments, which are kept out of the text so that no conversion can alter them."""

    def __init__(self) -> None:
        self._texts: list[str] = []

    def code(self, text: str) -> str:
        """The mark for some code."""
        self._texts.append(text)
        return f"\x02{len(self._texts) - 1}\x03"

    def comment(self, words: str) -> str:
        """The mark for a comment that holds `words`, which may have marks of their own."""
        words = self.restored(words).replace("<!--", "<! --").replace("-->", "-- >")
        self._texts.append(f"<!--{words}-->")
        return f"\x01{len(self._texts) - 1}\x03"

    def restored(self, text: str) -> str:
        return _HELD.sub(self._text_of, text)

    def with_code(self, text: str) -> str:
        """As `restored`, but comments stay as marks."""
        return CODE_MARK.sub(self._text_of, text)

    def line_breaks_in(self, text: str) -> int:
        """How many lines of the author's file end within `text`."""
        return self.restored(text).count("\n")

    def lines_of(self, text: str) -> list[Line]:
        lines, number = [], 1
        for each in text.split("\n"):
            lines.append(Line(number, each))
            number += 1 + self.line_breaks_in(each)
        return lines

    def _text_of(self, mark: re.Match[str]) -> str:
        return self._texts[int(mark[1])]


def anchor_mark(name: str) -> str:
    """Marks a place that links may lead to. It is written out only if one does."""
    return f"\x04{name}\x03" if name else ""


def inline_html(markdown: str) -> str:
    return str(_INLINE.renderInline(markdown))


def plain_text(markdown: str, held: Held) -> str:
    """What a reader sees of one line."""
    shown = re.sub(r"\[\^[^\[\]]*+\]|\x01\d+\x03|\x04[^\x03]*+\x03", "", markdown)
    html = re.sub(r"<br */?>", " ", inline_html(held.restored(shown)))
    return " ".join(unescape(re.sub(r"<[^<>]*+>", "", html)).split())
