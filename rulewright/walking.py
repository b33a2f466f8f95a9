"""Goes through an author's folders, passing over what is hidden, built or installed."""

import os
from collections.abc import Iterator
from pathlib import Path

from rulewright.project import OUTPUT_MARK


def walk(folder: Path) -> Iterator[Path]:
    """The author's files and symbolic links under `folder`. No link is followed."""
    for entry in authors_entries(folder):
        if entry.is_dir(follow_symlinks=False):
            yield from walk(Path(entry))
        elif entry.is_symlink() or entry.is_file():
            yield Path(entry)


def authors_entries(folder: str | Path | None) -> Iterator[os.DirEntry[str]]:
    """What the author put in a folder, files first: nothing hidden, built or installed."""
    with os.scandir(folder) as entries:
        found = list(filter(_is_authors, entries))
    return iter(sorted(found, key=lambda entry: (entry.is_dir(follow_symlinks=False), entry.name)))


def _is_authors(entry: os.DirEntry[str]) -> bool:
    if entry.name.startswith("."):
        return False
    return entry.is_file(follow_symlinks=False) or not is_built_or_installed(Path(entry))


def is_built_or_installed(folder: Path) -> bool:
    marks = (folder / OUTPUT_MARK, folder / "pyvenv.cfg")
    # Unlike `Path.exists`, this does not raise for a name that is too long, as a link's may be.
    return folder.name == "node_modules" or any(map(os.path.lexists, marks))
