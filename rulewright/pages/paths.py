"""Which of an author's files are pages, their addresses, and their order."""

import posixpath
import re
import unicodedata
from collections.abc import Sequence
from pathlib import PurePath, PurePosixPath

from macros.sorting import letter_key
from rulewright.privacy import is_set_aside

_INDEXES = ("index", "_index", "readme")


def site_path(name: str) -> str:
    """A file's path as the site has it: without the signs that mean something in a link."""
    return re.sub(r"[#?%\\]", "-", unicodedata.normalize("NFC", name))


def joined(folder: str, path: str) -> str:
    """The site path that `path` leads to from `folder`."""
    return site_path(posixpath.normpath(posixpath.join(folder, path.lstrip("/"))))


def is_markdown(file: PurePath) -> bool:
    return file.suffix.lower() in (".md", ".markdown")


def is_index(file: PurePath) -> bool:
    return is_markdown(file) and file.stem.lower() in ("index", "_index")


def is_page(file: PurePath) -> bool:
    """A name that starts with _ marks a part for other pages to include."""
    return is_markdown(file) and not is_set_aside(PurePath(*_parts(file)))


def page_path(file: PurePath) -> str:
    """`rules/magic.md` and `rules/magic/index.md` are both `rules/magic/`."""
    return site_path("".join(f"{part}/" for part in _parts(file)))


def path_named_by(name: str) -> str:
    """The path of the page that a file's name, or its folder's, stands for in `nav`."""
    named = PurePosixPath(name)
    return page_path(named if is_markdown(named) else named / "index.md")


def stands_for_folder(file: PurePath) -> bool:
    return is_markdown(file) and file.stem.lower() in _INDEXES


def _parts(file: PurePath) -> tuple[str, ...]:
    return file.parent.parts if file.stem.lower() in _INDEXES else (*file.parent.parts, file.stem)


def is_within(file: PurePath, listed: str) -> bool:
    """Whether an item of `pages` names this file, or a folder that holds it."""
    path, named = site_path(file.as_posix()), site_path(posixpath.normpath(listed))
    return named in (".", path.removesuffix(file.suffix)) or f"{path}/".startswith(f"{named}/")


def rank(file: PurePath, order: Sequence[str], language: str) -> tuple[object, ...]:
    """The home page, then the listed order, then by name with 2 before 10."""
    listed = next((place for place, name in enumerate(order) if is_within(file, name)), len(order))
    name = re.sub(r"\d+", lambda digits: digits[0].zfill(9), page_path(file).casefold())
    return name != "", listed, list(map(letter_key(language), name.split("/")))
