"""What a game was read from, so that a copy kept from earlier is used only while it is right."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from rules_core import RulesError
from rulewright.digest import digest
from rulewright.privacy import Privacy
from rulewright.reading.files import decode_text, find_files, read_bytes


class Search(NamedTuple):
    """A name or a pattern that a game uses, such as `spells/*.yml`, and what it led to."""

    pattern: str
    allow_hidden: bool
    # The fingerprint of each file, by its path from the game's folder, or why there are none.
    found: dict[str, str] | str


class GameFolder:
    """A game's files as they are at one moment.

    Each pattern is looked for once and each file is read once. So a fingerprint is always that of
    the text which was parsed, even if an editor saves the file in between.
    """

    def __init__(self, path: Path, privacy: Privacy):
        self.path = path
        self._privacy = privacy
        self._matches: dict[tuple[str, bool], list[Path] | RulesError] = {}
        self._contents: dict[Path, bytes | RulesError] = {}
        self._fingerprints: dict[Path, str] = {}

    def find(
        self, pattern: str, searches: list[Search], *, allow_hidden: bool = False
    ) -> list[Path]:
        """As `find_files`. The search is added to `searches`, even if it fails."""
        searches.append(self._search(pattern, allow_hidden))
        matches = self._match(pattern, allow_hidden)
        if isinstance(matches, RulesError):
            raise matches
        return matches

    def text(self, file: Path) -> str:
        """As `read_text`."""
        content = self._content(file)
        if isinstance(content, RulesError):
            raise content
        return decode_text(content, file)

    def fingerprint(self, file: Path) -> str:
        """Text that changes whenever the file's content does, or the reason it can't be read."""
        if file not in self._fingerprints:
            content = self._content(file)
            self._fingerprints[file] = (
                digest(content) if isinstance(content, bytes) else str(content)
            )
        return self._fingerprints[file]

    def still_gives(self, searches: Iterable[Search]) -> bool:
        """Whether each search would lead to the same files now, with the same content."""
        return all(self._search(each.pattern, each.allow_hidden) == each for each in searches)

    def _search(self, pattern: str, allow_hidden: bool) -> Search:
        matches = self._match(pattern, allow_hidden)
        if isinstance(matches, RulesError):
            return Search(pattern, allow_hidden, str(matches))
        found = {file.relative_to(self.path).as_posix(): self.fingerprint(file) for file in matches}
        return Search(pattern, allow_hidden, found)

    def _match(self, pattern: str, allow_hidden: bool) -> list[Path] | RulesError:
        key = pattern, allow_hidden
        if key not in self._matches:
            try:
                self._matches[key] = find_files(
                    self.path, pattern, self._privacy, allow_hidden=allow_hidden
                )
            except RulesError as refusal:
                self._matches[key] = refusal
        return self._matches[key]

    def _content(self, file: Path) -> bytes | RulesError:
        if file not in self._contents:
            try:
                self._contents[file] = read_bytes(file)
            except RulesError as refusal:
                self._contents[file] = refusal
        return self._contents[file]
