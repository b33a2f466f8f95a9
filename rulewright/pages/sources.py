"""Finds the author's files, and which of them are private."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from rules_core import RulesError
from rulewright.file_paths import is_utf8, real_path, shown_path
from rulewright.pages.front_matter import read_front_matter
from rulewright.pages.missed_patterns import check_patterns
from rulewright.pages.paths import is_index, is_markdown, is_page
from rulewright.privacy import Privacy, is_set_aside
from rulewright.problems import Place, Problems
from rulewright.project import GAME_FILE, Project
from rulewright.reading.comments import Comments
from rulewright.reading.files import read_page
from rulewright.walking import walk


class Sources(NamedTuple):
    """Hidden files are in neither list."""

    public: list[Path]
    private: list[Path]


class PageFiles(NamedTuple):
    published: list[Path]
    left_out: list[Path]


def find_sources(project: Project, privacy: Privacy, problems: Problems) -> Sources:
    """Also tells `privacy` which pages say that they are drafts."""
    files = list(_Finder(project, problems).files_in(project.docs))
    privacy.draft_pages |= {real_path(file) for file in files if _says_draft(file)}
    sources = Sources([], [])
    for file in files:
        name = file.relative_to(project.docs)
        if privacy.reason(file):
            sources.private.append(file)
        elif is_utf8(name):
            sources.public.append(file)
        elif not is_set_aside(name):
            problem = "This file's name, or its folder's, is not UTF-8 text. Rename it."
            problems.error(Place(Path(shown_path(file))), problem)
    check_patterns(project, files, sources.public, problems)
    _check_game_names(sources.public, problems)
    return sources


def pages_among(sources: Sources, privacy: Privacy) -> PageFiles:
    public, private = sources
    drafts = [file for file in private if privacy.is_draft(file)]
    indexed = {file.parent for file in [*public, *drafts] if is_index(file)}
    pages = PageFiles([], [file for file in private if is_markdown(file)])
    for file in public:
        if is_page(file.relative_to(privacy.top)):
            # A README beside an index is for those who browse the files.
            is_for_browsing = file.stem.lower() == "readme" and file.parent in indexed
            (pages.left_out if is_for_browsing else pages.published).append(file)
    return pages


def _check_game_names(files: list[Path], problems: Problems) -> None:
    games = {file.parent for file in files if file.name == GAME_FILE}
    for file in files:
        is_near = file.name.lower() in (GAME_FILE, "game.yaml", f"{GAME_FILE}.txt")
        if is_near and games.isdisjoint(file.parents):
            problems.warn(Place(file), f"To make this folder a game, rename this {GAME_FILE}.")


def _says_draft(file: Path) -> bool:
    # A mistake here is reported when the page is read, as it will be unless it is a draft.
    with suppress(RulesError):
        if is_markdown(file) and re.search("draft|publish", text := read_page(file)):
            return read_front_matter(Comments(text), file, Problems()).is_draft
    return False


class _Finder:
    """Follows symbolic links that stay among the author's files, and reports the rest."""

    def __init__(self, project: Project, problems: Problems):
        self._project = project
        self._docs = real_path(project.docs)
        self._problems = problems

    def files_in(self, folder: Path, *, is_linked: bool = False) -> Iterator[Path]:
        for file in walk(folder):
            if not file.is_symlink():
                yield file
            elif problem := self._problem_with(file, is_linked):
                if not self._is_left_out(file):
                    self._problems.error(Place(Path(shown_path(file))), problem)
            elif file.is_dir():
                yield from self.files_in(file, is_linked=True)
            else:
                yield file

    def _problem_with(self, link: Path, is_linked: bool) -> str | None:
        target = real_path(link)
        leads = f"It is a symbolic link to '{shown_path(target)}'"
        if not link.exists():
            return f"{leads}, which is missing or leads back here. Mend the link, or delete it."
        if not target.is_relative_to(self._docs):
            return f"'{link.name}' is outside the folder '{self._docs.name}'. {leads}. Copy it in."
        if target.is_dir() and real_path(link.parent).is_relative_to(target):
            return f"{leads}, which holds it. Delete the link."
        # One link inside another can make a loop that neither shows by itself.
        if target.is_dir() and is_linked:
            return f"{leads}, inside a folder that is itself a link. Copy one of them in."
        if self._is_private(target) and not self._is_left_out(link):
            return f"{leads}, which is private. Copy it in, or delete the link."
        return None

    def _is_private(self, target: Path) -> bool:
        name = target.relative_to(self._docs)
        is_hidden = any(part.startswith(".") for part in name.parts)
        return is_hidden or self._is_left_out(self._project.docs / name)

    def _is_left_out(self, file: Path) -> bool:
        name = file.relative_to(self._project.docs)
        # A pattern that ends in a slash matches only a folder's name.
        written = f"{name.as_posix()}/" if file.is_dir() else name.as_posix()
        return is_set_aside(name) or self._project.excluded.match(written)
