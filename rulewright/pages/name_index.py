"""Finds pages and files as Obsidian does: by a name, an alias or the end of a path."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from rulewright.pages.paths import is_markdown
from rulewright.pages.prose import folded
from rulewright.pages.publication import Publication
from rulewright.pages.volume import Volume
from rulewright.pages.web_files import IMAGES
from rulewright.privacy import is_set_aside


class NameMatch(NamedTuple):
    """A page or a file that a name can stand for."""

    # From the site's root. It is empty for a file that is not published.
    path: str
    # What an author would type for it, from the folder of its volume.
    name: str
    file: Path


class _Paths:
    """Things by their paths, and by each end of their paths."""

    def __init__(self, things: Iterable[NameMatch]):
        self._whole: dict[str, list[NameMatch]] = defaultdict(list)
        self._ends: dict[str, list[NameMatch]] = defaultdict(list)
        self._deepest = 1
        for thing in things:
            parts = _key(thing.name).split("/")
            self._whole["/".join(parts)].append(thing)
            self._deepest = max(self._deepest, len(parts))
            for start in range(len(parts)):
                self._ends["/".join(parts[start:])].append(thing)

    def find(self, typed: str, folder: str | None) -> list[NameMatch]:
        """What a path stands for, if it is typed in `folder`. None is a folder somewhere else."""
        key = _key(typed)
        starts = [] if folder is None else [folded(folder)]
        if key.startswith(("./", "../")):
            return self._at(key, starts)
        if key.startswith("/"):
            return self._at(key.lstrip("/"), [""])
        # A whole path is not in doubt just because a longer one ends in the same way.
        return self._at(key, ["", *starts]) or self._ends.get(key) or self._under_folders(key)

    def _at(self, key: str, folders: list[str]) -> list[NameMatch]:
        paths = dict.fromkeys(posixpath.normpath(posixpath.join(each, key)) for each in folders)
        return [thing for path in paths for thing in self._whole.get(path, ())]

    def _under_folders(self, key: str) -> list[NameMatch]:
        """What a path stands for if it starts with folders above the top, as a vault's may."""
        parts = key.split("/")[-self._deepest :]
        ends = ("/".join(parts[start:]) for start in range(len(parts)))
        return next((self._whole[end] for end in ends if end in self._whole), [])


class NameIndex:
    """The names in one volume, whose `pages` must all be known.

    Each search gives all of its best matches, so more than one means that a name is in doubt.
    """

    def __init__(self, volume: Volume, publication: Publication):
        self._volume = volume
        self._publication = publication

    def by_path(self, typed: str, source: Path) -> list[NameMatch]:
        """The pages and files that a name or a path stands for, where the file `source` has it."""
        return self._files.find(typed, self._name_of(source.parent))

    def by_title(self, typed: str, source: Path) -> list[NameMatch]:
        """The pages with this title or alias, or else the folders and tools at this address."""
        titled = self._titles.get(folded(typed.removesuffix(".md")))
        return titled or self._addresses.find(typed.rstrip("/"), self._name_of(source.parent))

    def left_out(self, typed: str, source: Path) -> list[NameMatch]:
        """As `by_path`, among the files that are not published."""
        return self._left_out.find(typed, self._name_of(source.parent))

    def page_names(self) -> Iterator[str]:
        """Each name that a slip could have been meant for."""
        return (page.file.stem for page in self._volume.pages if is_markdown(page.file))

    @cached_property
    def _files(self) -> _Paths:
        volume, publication = self._volume, self._publication
        pages = {page.path: page.file for page in volume.pages if is_markdown(page.file)}
        others = publication.files | publication.unlinked
        return _Paths(
            NameMatch(path, name, file)
            for path, file in (pages | others).items()
            if (name := self._own_name_of(file))
            # A near miss must not publish something that was set aside, unless it is a picture.
            if path in pages or file.suffix.lower() in IMAGES or not is_set_aside(Path(name))
        )

    @cached_property
    def _titles(self) -> dict[str, list[NameMatch]]:
        titles: dict[str, list[NameMatch]] = defaultdict(list)
        for page in self._volume.pages:
            if is_markdown(page.file) and (name := self._name_of(page.file)):
                for title in {folded(each) for each in (page.title, *page.aliases)}:
                    titles[title].append(NameMatch(page.path, name, page.file))
        return titles

    @cached_property
    def _addresses(self) -> _Paths:
        return _Paths(
            NameMatch(page.path, page.path.removeprefix(self._volume.path).rstrip("/"), page.file)
            for page in self._volume.pages
        )

    @cached_property
    def _left_out(self) -> _Paths:
        files = self._publication.left_out
        return _Paths(NameMatch("", name, file) for file in files if (name := self._name_of(file)))

    def _own_name_of(self, file: Path) -> str | None:
        """As `_name_of`, but None for a file of a game whose folder is inside this volume's."""
        name = self._name_of(file)
        return None if name is None or name.startswith(self._inner_folders) else name

    @cached_property
    def _inner_folders(self) -> tuple[str, ...]:
        names = (self._name_of(game.folder) for game in self._publication.games)
        return tuple(f"{name}/" for name in names if name)

    def _name_of(self, file: Path) -> str | None:
        """A file's path from the volume's folder, or None if it is outside that."""
        top = self._volume.folder.parts
        return "/".join(file.parts[len(top) :]) if file.parts[: len(top)] == top else None


def _key(path: str) -> str:
    """A path as it is compared. A page is the same with or without its `.md`."""
    key = folded(path)
    return key.rpartition(".")[0] if is_markdown(PurePosixPath(key)) else key
