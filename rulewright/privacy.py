"""The one rule of what is private. Whatever reads an author's files asks here first.

A private file reaches no output, and using it by name is an error. It is one that is hidden,
excluded by the project's settings, or a draft, or is in the folder of a game that is one of those.

A name that starts with _ is weaker: nothing picks such a file up by itself, but an author can use
it by naming it.
"""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePath

from rules_core import RulesError
from rulewright.file_paths import real_path
from rulewright.project import GAME_FILE
from rulewright.walking import is_built_or_installed


@dataclass
class Privacy:
    # The folder that names start from.
    top: Path
    # Whether `exclude_docs`, and `draft_docs`, match a name.
    is_excluded: Callable[[str], bool] = lambda name: False
    is_drafted: Callable[[str], bool] = lambda name: False
    # Drafts are not private while a site is served.
    shows_drafts: bool = False
    # The real paths of pages that say `draft: true`.
    draft_pages: set[Path] = field(default_factory=set)
    # The fields that collections hide, by the real path of each file that holds them.
    hidden_fields: dict[Path, set[str]] = field(default_factory=dict)
    _folders_reasons: dict[Path, str | None] = field(default_factory=dict)

    def reason(self, file: Path, *, allow_hidden: bool = False) -> str | None:
        """Why a file is private, worded to follow its name, or None if it is not.

        A symbolic link is private if what it leads to is.
        """
        real = real_path(file)
        if real in self.draft_pages and not self.shows_drafts:
            return "is a draft"
        reasons = (self._reason_for(name, allow_hidden) for name in self._names(file, real))
        return next(filter(None, reasons), None)

    def is_draft(self, file: Path) -> bool:
        real = real_path(file)
        names = self._names(file, real)
        games = [up / GAME_FILE for name in names for up in name.parents if self._is_game(up)]
        is_listed = any(self.is_drafted(each.as_posix()) for each in [*names, *games])
        return is_listed or real in self.draft_pages

    def require_showable(self, file: Path) -> Path:
        """`file`, unless showing all of it would give away a collection's hidden fields."""
        if real_path(file) in self.hidden_fields:
            raise RulesError(
                f"'{file.name}' holds fields that a collection lists under `hide`, and this would "
                "publish them. Use a copy of the file without those fields."
            )
        return file

    def _reason_for(self, name: Path, allow_hidden: bool) -> str | None:
        if not allow_hidden and any(part.startswith(".") for part in name.parts):
            return "is hidden, as its name or its folder's starts with a dot"
        return self._why_listed(name) or self._reason_for_folder(name.parent)

    def _why_listed(self, name: Path) -> str | None:
        if self.is_excluded(name.as_posix()):
            return "is left out by `exclude_docs`"
        if not self.shows_drafts and self.is_drafted(name.as_posix()):
            return "is a draft, as `draft_docs` lists it"
        return None

    def _reason_for_folder(self, folder: Path) -> str | None:
        """Why all that is in a folder is private, if it is."""
        if folder not in self._folders_reasons:
            reason = self._reason_for_folder(folder.parent) if folder.parts else None
            if folder.parts and is_built_or_installed(self.top / folder):
                reason = "is in a folder of built or installed files"
            elif self._is_game(folder) and (listed := self._why_listed(folder / GAME_FILE)):
                reason = f"belongs to a game whose {GAME_FILE} {listed}"
            self._folders_reasons[folder] = reason
        return self._folders_reasons[folder]

    def _is_game(self, folder: Path) -> bool:
        return os.path.lexists(self.top / folder / GAME_FILE)

    def _names(self, file: Path, real: Path) -> list[Path]:
        """The file's path from the top as it was written, and as it really is if that differs."""
        paths = zip((_absolute(file), real), self._tops, strict=True)
        names = (path.relative_to(top) for path, top in paths if path.is_relative_to(top))
        return list(dict.fromkeys(names))

    @cached_property
    def _tops(self) -> tuple[Path, Path]:
        return _absolute(self.top), real_path(self.top)


def is_set_aside(name: PurePath) -> bool:
    """Whether a file's name, or a folder's on the way to it, starts with _."""
    return any(part.startswith("_") for part in name.parts)


def _absolute(path: Path) -> Path:
    return Path(os.path.normpath(path.absolute()))
