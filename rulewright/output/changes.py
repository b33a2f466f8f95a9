"""Works out how a folder must change to hold new output, and what would be lost if it did."""

import os
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path, PurePosixPath

from rulewright.digest import digest


class Changes:
    """Paths are relative to the folder, with forward slashes. Nothing is changed here.

    `earlier` holds the digests of what was written before, and `new` of what is wanted now.
    A file is ours only if it is listed in `earlier`, is unchanged, and is not reached through a
    symbolic link.
    """

    def __init__(self, folder: Path, earlier: Mapping[str, list[str]], new: Mapping[str, str]):
        self._folder = folder
        self._obstacle_in = cache(self._find_obstacle)
        found = {path: self._digest_at(path) for path in sorted({*earlier, *new})}
        ours = {path for path in earlier if found[path] in earlier[path]}
        self.to_remove = sorted(ours - new.keys())
        self._leaving = {path.casefold(): path for path in self.to_remove}
        self.to_write = [p for p in sorted(new) if found[p] != new[p] or self._is_leaving(p)]
        # An edited page that is no longer wanted can't just stay, as it may be private now.
        self.edited = [
            path
            for path in sorted(earlier.keys() - ours)
            if found[path] is not None and found[path] != new.get(path)
        ]
        blockers = (self._blocker(p) for p in self.to_write if p not in ours)
        self.in_the_way = sorted({path for path in blockers if path} - set(self.edited))

    def _digest_at(self, path: str) -> str | None:
        """None unless there is an ordinary file at `path`, in ordinary folders."""
        file = self._folder / path
        if self._obstacle_in(PurePosixPath(path).parent) or file.is_symlink() or not file.is_file():
            return None
        return digest(file.read_bytes())

    def _find_obstacle(self, inner: PurePosixPath) -> str | None:
        """The file or symbolic link that stands where `inner`, or a folder above it, should be."""
        if not inner.parts:
            return None
        if above := self._obstacle_in(inner.parent):
            return above
        place = self._folder / inner
        return str(inner) if place.is_symlink() or (place.exists() and not place.is_dir()) else None

    def _blocker(self, path: str) -> str | None:
        """What would still stop a file being written at `path`, once our old files had gone."""
        blocker = self._obstacle_in(PurePosixPath(path).parent) or path
        place = self._folder / blocker
        if not os.path.lexists(place):
            return None
        inside = [blocker]
        if place.is_dir() and not place.is_symlink():
            inside = list(files_in(place, f"{blocker}/")) or inside
        return None if all(map(self._is_leaving, inside)) else blocker

    def _is_leaving(self, path: str) -> bool:
        # On a disk that ignores capitals, a new `map.png` is found where the old `Map.png` is.
        old = self._leaving.get(path.casefold())
        if old is None or self._digest_at(path) is None:
            return False
        return (self._folder / old).samefile(self._folder / path)


def files_in(folder: str | Path, name: str = "") -> Iterator[str]:
    """Every file and symbolic link under `folder`, by its path from there, after `name`."""
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                yield from files_in(entry.path, f"{name}{entry.name}/")
            else:
                yield name + entry.name
