"""Imports one file into a project, or into a folder that has none yet."""

from pathlib import Path
from typing import NamedTuple

import yaml

from rules_core import RulesError
from rulewright.file_paths import real_path, shown_path
from rulewright.format.schema import SCHEMA_FILE
from rulewright.importing.chapters import file_stem
from rulewright.importing.converting import convert
from rulewright.importing.formats import read_manuscript
from rulewright.importing.pictures import PictureFiles
from rulewright.importing.saving import save_new_files
from rulewright.pages.paths import is_page
from rulewright.privacy import Privacy
from rulewright.problems import Problems
from rulewright.project import GAME_FILE, Project, config_file_in
from rulewright.reading.project import read_project

PICTURES = "pictures"


class ImportedBook(NamedTuple):
    title: str
    folder: Path
    pages: list[str]
    pictures: list[str]
    # What could not be carried over, and the file that keeps that list, if there is anything.
    omissions: list[str]
    omissions_file: Path | None
    # Whether the manuscript lies where a build would take it for a page too.
    is_among_pages: bool


def import_book(name: str, root: Path, into: Path | None = None) -> ImportedBook:
    """Make pages of the file `name`, in the folder `into` or else in a new game's.

    `root` is the project's folder. Raises RulesError, having written nothing, if the file can't be
    imported, is private, or would replace any other.
    """
    text, file, project = read_manuscript(name), Path(name), _project_at(root)
    is_inside = real_path(file).is_relative_to(real_path(project.docs))
    privacy = Privacy(project.docs, project.excluded.match, project.drafted.match)
    if is_inside and (reason := privacy.reason(file)):
        raise RulesError(f"'{file.name}' {reason}, and importing it would publish it. Use a copy.")
    if into is None and (project.docs / GAME_FILE).is_file():
        into = project.docs  # The project is one game.
    joins_a_game = into is not None and _is_in_a_game(into, project)
    # Pages that join a game follow those of any earlier import, and keep their pictures apart.
    earlier = _numbered_pages(into) if into and joins_a_game else {}
    first_number = max(earlier.values(), default=-1) + 1 if joins_a_game else None
    under = f"{PICTURES}/{file_stem(file.stem)}" if joins_a_game else PICTURES
    pictures = PictureFiles(file.parent, [privacy, Privacy(file.parent)], under)
    settings, pages, omissions = convert(file, text, pictures, first_number)
    # The front page is not compared, as a game's first import called it index.md.
    chapters = list(pages)[1:] or list(pages)
    if into and all(each.partition("-")[2] in earlier for each in chapters):
        raise RulesError(
            f"'{shown_path(into)}' has these chapters already, so nothing was written. To import "
            "again, name another folder with --into."
        )

    stem = file_stem(settings["title"])
    folder = project.docs / _folder_name(stem) if into is None else into
    if into is None and folder.exists():
        raise RulesError(
            f"'{shown_path(folder)}' is there already, so nothing was written. To add these pages "
            "to it, or to import again, name a folder with --into."
        )
    files = {page: words.encode() for page, words in pages.items()} | pictures.files
    if not joins_a_game:
        files[GAME_FILE] = _game_file(settings, folder, project).encode()
    # A name that starts with _ is not published.
    notes = folder / f"_{stem}-left-out.txt" if omissions else None
    if notes:
        files[notes.name] = "".join(f"{each}\n" for each in omissions).encode(errors="replace")
    save_new_files(folder, files)
    is_among_pages = is_inside and is_page(real_path(file).relative_to(real_path(project.docs)))
    return ImportedBook(
        settings["title"],
        folder,
        list(pages),
        list(pictures.files),
        omissions,
        notes,
        is_among_pages,
    )


def _project_at(root: Path) -> Project:
    if config_file_in(root) or (root / GAME_FILE).is_file() or (root / "docs").is_dir():
        return read_project(root, Problems())
    return Project(root.resolve(), root.resolve() / "docs")


def _is_in_a_game(folder: Path, project: Project) -> bool:
    """Raises RulesError if no build would find pages in `folder`."""
    real, docs = real_path(folder), real_path(project.docs)
    if not real.is_relative_to(docs):
        raise RulesError(
            f"--into needs a folder inside '{shown_path(project.docs)}', where the pages are."
        )
    return any(
        (up / GAME_FILE).is_file() for up in [real, *real.parents] if up.is_relative_to(docs)
    )


def _numbered_pages(folder: Path) -> dict[str, int]:
    """For a file such as `02-tolls.md`, the rest of its name and its number."""
    names = (file.name.partition("-") for file in sorted(folder.glob("*-*.md")))
    return {rest: int(number) for number, _, rest in names if number.isdecimal()}


def _folder_name(stem: str) -> str:
    """Windows keeps a few names for its devices, and the site has a folder called `assets`."""
    return f"{stem}-rules" if stem in ("assets", "aux", "con", "nul", "prn") else stem


def _game_file(settings: dict[str, str], folder: Path, project: Project) -> str:
    data = {"format": 1, "title": settings["title"], **settings}
    text = yaml.safe_dump(data, allow_unicode=True, sort_keys=False, width=100)
    if (schema := project.root / SCHEMA_FILE).is_file():
        path = real_path(schema).relative_to(real_path(folder), walk_up=True).as_posix()
        return f"# yaml-language-server: $schema={path}\n{text}"
    return text
