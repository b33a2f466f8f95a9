"""Prepares a template's text for Jinja, with every line where the author put it."""

import re
from pathlib import Path

from rulewright.pages.front_matter import read_front_matter
from rulewright.pages.paths import is_markdown
from rulewright.problems import Problems
from rulewright.reading.comments import Comments

_RAW_OR_CODE = re.compile(
    r"^[ \t>]*+(`{3,}+|~{3,}+).*?^[ \t>]*+\1|(?<!`)(`++)[^`\n]++\2"
    r"|\{% ?raw ?%\}.*?(?:\{% ?endraw ?%\}|\Z)",
    re.DOTALL | re.MULTILINE,
)
# What `_line_breaks_of` leaves where a comment was.
_LINE_BREAKS = re.compile(r"\{\{ ''\n+\}\}")
_LINE_BREAKS_OR_BRACE = re.compile(rf"({_LINE_BREAKS.pattern})|\{{")


class TemplateText:
    """The `text` of `file`, without its front matter or its comments.

    Raises AuthorError if a comment is never closed.
    """

    def __init__(self, file: Path, text: str):
        self._comments = Comments(text).require_closed(file)
        if is_markdown(file):
            # A mistake in a page's front matter is reported when it is read as a page.
            self._comments = Comments(read_front_matter(self._comments, file, Problems()).prose)
        # This still has its comments, and each line is where it is in the file.
        self.prose = self._comments.text
        # It can be converted as it is, unless it `needs_jinja`.
        self.markdown = self._comments.removed()
        self.needs_jinja = any(opener in self.markdown for opener in ("{{", "{%", "{##"))

    def for_jinja(self) -> str:
        """The text as Jinja must be given it, so that it prints code as it is written."""
        return _with_code_as_written(self._comments.removed(leaving=_line_breaks_of))


def _line_breaks_of(comment: str) -> str:
    """Something with as many lines that prints nothing, so that Jinja's line numbers stay right.

    It is not a Jinja comment, as its end would also end one that the author had put around it.
    """
    line_breaks = "\n" * comment.count("\n")
    return "{{ ''" + line_breaks + "}}" if line_breaks else ""


def _with_code_as_written(text: str) -> str:
    # Each { is printed by an expression, because code may itself hold {% endraw %}.
    def protect(found: re.Match[str]) -> str:
        if found[0].startswith("{"):
            return _LINE_BREAKS.sub(r"{% endraw %}\g<0>{% raw %}", found[0])
        return _LINE_BREAKS_OR_BRACE.sub(lambda each: each[1] or "{{ '{' | safe }}", found[0])

    return _RAW_OR_CODE.sub(protect, text)
