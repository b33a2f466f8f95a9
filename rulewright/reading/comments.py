"""Finds an author's comments, `<!-- like this -->` and `%%like this%%`, which no output holds."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from rulewright.problems import AuthorError, Keys, Place, Problem
from rulewright.reading.yaml_file import MAX_DEPTH

# Jinja's own comment, which is gone once a template has run.
TEMPLATE_COMMENT = re.compile(r"\{##.*?(?:##\}|\Z)", re.DOTALL)
# A span of code holds no comment. It must be on one line, or a stray backtick could publish one.
CODE_IN_A_LINE = r"(?<!`)(?P<ticks>`++)(?P<inside>[^\n]{1,1000}?)(?<!`)(?P=ticks)(?!`)"

_CLOSERS = {"<!--": "-->", "%%": "%%"}
_NEXT = re.compile(
    r"^[ \t>]*+(?:(?:[-+*]|\d+[.)]) +)?(?P<fence>`{3,}+|~{3,}+)[^`~\n]*+$"
    r"|\\."  # A sign after a backslash is text.
    rf"|{CODE_IN_A_LINE}"
    r"|(?P<slip>(?<=\d)%%)(?=[\s.,;:!?)]|\Z)"  # So is "50%%", which is a slip for "50%".
    r"|(?P<opener><!--|%%(?!%))",
    re.MULTILINE,
)
_SLIPS_OR_COMMENT = (
    "%% follows a number twice here. For a comment, put a space before the first. "
    "For percentages, write a single %."
)


class Comments:
    """The comments in a Markdown text. Code spans and fenced blocks hold none.

    A comment that is never closed is taken to run to the end, and `mistake` then says so.
    """

    def __init__(self, text: str):
        self.text = text
        self.mistake: str | None = None
        self._mistake_at = 0
        # The start and end of each comment.
        self.spans = list(self._find()) if may_hold_comments(text) else []

    def require_closed(self, file: Path) -> Comments:
        """These comments. Raises AuthorError, at its line of `file`, if there is a `mistake`."""
        if self.mistake:
            line = self.text.count("\n", 0, self._mistake_at) + 1
            raise AuthorError(Problem(Place(file, line), self.mistake))
        return self

    def blanked(self) -> str:
        """The text with spaces for each comment, so that the rest keeps its line and column."""
        return self._replaced(self.spans, lambda comment: re.sub(r"[^\n]", " ", comment))

    def removed(self, leaving: Callable[[str], str] = lambda comment: "") -> str:
        """The text as if the comments had never been typed, or with what `leaving` gives for each.

        A comment with lines to itself takes them along, or it would end a table or a paragraph.
        """
        return self._replaced(list(self._with_own_lines()), leaving)

    def _replaced(self, spans: list[tuple[int, int]], leaving: Callable[[str], str]) -> str:
        pieces, done = [], 0
        for start, end in spans:
            pieces += [self.text[done:start], leaving(self.text[start:end])]
            done = end
        return "".join([*pieces, self.text[done:]])

    def _with_own_lines(self) -> Iterator[tuple[int, int]]:
        """The spans, each widened to its whole lines if it shares them with nothing."""
        done, rest_of_line = 0, re.compile(r"[ \t]*$", re.MULTILINE)
        for start, end in self.spans:
            line_break = self.text.rfind("\n", done, start)
            rest = rest_of_line.match(self.text, end)
            if rest and line_break >= 0 and not self.text[line_break:start].strip():
                start, end = line_break, rest.end()
            yield start, end
            done = end

    def _find(self) -> Iterator[tuple[int, int]]:
        """The start and end of each comment, in order. It sets `mistake` if it meets one."""
        text, at = self.text, 0
        never_closed: set[str] = set()
        last_slip = None
        while found := _NEXT.search(text, at):
            at = found.end()
            if (fence := found["fence"]) and fence not in never_closed:
                closer = re.compile(rf"^[ \t>]*{fence}+[ \t]*$", re.MULTILINE)
                if closing := closer.search(text, at):
                    at = closing.end()
                    continue
                never_closed.add(fence)
            if fence:
                at = found.end("fence")
            elif opener := found["opener"]:
                at, last_slip = self._end_of_comment(opener, found.start()), None
                yield found.start(), at
            elif found["slip"]:
                if last_slip is not None and "\n\n" not in text[last_slip:at]:
                    self.mistake, self._mistake_at = _SLIPS_OR_COMMENT, last_slip
                    yield last_slip, at
                    last_slip = None
                else:
                    last_slip = found.start()

    def _end_of_comment(self, opener: str, start: int) -> int:
        closer, inside = _CLOSERS[opener], start + len(opener)
        end = self.text.find(closer, inside)
        # A comment that was left open must not end at the next comment's closer, or it would
        # silently take all the words between them.
        if end >= 0 and opener not in self.text[inside:end]:
            return end + len(closer)
        self._mistake_at = start
        self.mistake = (
            f"{opener} starts a comment that is never closed. End it with {closer}, "
            f"or put {opener} between backticks to show it."
        )
        return len(self.text)


def may_hold_comments(text: str) -> bool:
    """A quick test that passes over nearly all text which has none."""
    return "<!--" in text or "%%" in text


def without_comments(data: Any, report: Callable[[Keys, str], None], keys: Keys = ()) -> Any:
    """A copy of plain data with no comment in any text. `report` is told of each mistake."""
    if isinstance(data, str):
        if not may_hold_comments(data):
            return data
        comments = Comments(data)
        if comments.mistake:
            report(keys, comments.mistake)
        return comments.removed().strip() if comments.spans else data
    if len(keys) > MAX_DEPTH:
        return data  # Data this deep is refused by the caller.
    if isinstance(data, list):
        return [without_comments(each, report, (*keys, n)) for n, each in enumerate(data)]
    if isinstance(data, dict):
        for key in data:
            if may_hold_comments(key) and Comments(key).spans:
                report((*keys, key), "A key or a heading can't hold a comment. Move it to a value.")
        return {key: without_comments(each, report, (*keys, key)) for key, each in data.items()}
    return data
