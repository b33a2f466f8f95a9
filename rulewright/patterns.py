"""The lines of `exclude_docs` or `draft_docs`, which name files as a .gitignore does."""

import unicodedata
from collections.abc import Iterable
from functools import cached_property

# Most projects leave nothing out, and `calc` is quicker without this import.
lazy from pathspec import GitIgnoreSpec

from rules_core import RulesError


class Patterns:
    """An accent matches however it is stored, as a Mac often keeps it apart from its letter."""

    def __init__(self, lines: Iterable[str] = ()):
        self.lines = [unicodedata.normalize("NFC", line) for line in lines]

    def match(self, name: str) -> bool:
        """`name` is a path from the pages' folder. Raises ValueError if a line can't be read."""
        return bool(self.lines) and self._spec.match_file(unicodedata.normalize("NFC", name))

    def require_readable(self) -> None:
        """Raises RulesError if a line is no pattern."""
        try:
            self.match("")
        except ValueError as error:
            raise RulesError(f"A pattern can't be read: {error}.") from None

    @cached_property
    def _spec(self) -> GitIgnoreSpec:
        return GitIgnoreSpec.from_lines(self.lines)
