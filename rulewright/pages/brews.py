"""Recognises a brew: a book in the Markdown of the Homebrewery or of GM Binder."""

import re
from pathlib import Path

from rulewright.file_paths import shown_path
from rulewright.problems import AuthorError, Place, Problem

# None of these means anything in a page. `\pagebreak` is not one, as Pandoc's users write it too.
_SIGN = re.compile(
    r"\A\s*+```metadata$"
    r"|^\\(?:page|pagebreak[Nn]um|column|columnbreak) *+(?:\{[^{}\n]*+\} *+)?$"
    r"|^ *+\{\{[a-zA-Z][\w-]*+ *+\n(?!\s*+(?:\}\}|[(+~/]|\|[^|\n]*+$|[-*] ?[\w(]++ ?\}\}))"
    r"|\{\{(?:[#\w-]++,|(?:\w++-[\w-]++|color|display|height|position|width):)[^\s{}]"
    r"|\{\{(?:(?:pageNumber|footnote) [A-Z\d$]|[a-z]++Cover\}\})"
    r"""|<div class=["']pageNumber\b""",
    re.MULTILINE,
)
_AS_WRITTEN = re.compile(
    r"^[ \t>]*+(`{3,}+|~{3,}+)(?!metadata$).*?(?:^[ \t>]*+\1|\Z)|(?<!`)(`++)[^`\n]++\2"
    r"|\{% ?raw ?%\}.*?(?:\{% ?endraw ?%\}|\Z)|\{##.*?(?:##\}|\Z)",
    re.DOTALL | re.MULTILINE,
)
_QUICK_SIGNS = ("{{", "\\page", "\\column", "```metadata", "pageNumber")


def line_of_brew_syntax(text: str) -> int | None:
    """The first line that only a brew would have. `text` must have spaces for its comments."""
    if not any(sign in text for sign in _QUICK_SIGNS) or not _SIGN.search(text):
        return None
    prose = _AS_WRITTEN.sub(lambda code: "code" + "\n" * code[0].count("\n"), text)
    found = _SIGN.search(prose)
    return prose.count("\n", 0, found.start()) + 1 if found else None


def refuse_brew(file: Path, text: str) -> None:
    """Raise AuthorError if the page `text` is a brew, whose layout would be read as mistakes."""
    if line := line_of_brew_syntax(text):
        problem = (
            "This is written for the Homebrewery or GM Binder. To make pages of it, run "
            f'`rulewright import "{shown_path(file)}"`, and then move it out of this folder.'
        )
        raise AuthorError(Problem(Place(file, line), problem))
