"""The one way that `build`, `export`, `pdf` and the MkDocs plugin write to a folder."""

import os
import shutil
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from functools import cache
from itertools import accumulate
from pathlib import Path
from tempfile import mkdtemp
from typing import Self

from rules_core import RulesError
from rulewright.digest import digest
from rulewright.file_paths import real_path, shown_path
from rulewright.output.changes import Changes, files_in
from rulewright.output.locks import is_locked, locked
from rulewright.output.mark import Mark, read_mark
from rulewright.project import GAME_FILE, OUTPUT_MARK, SHARED_OUTPUT_MARK, Project

MAX_FILES_NAMED = 10

_RUNNING = "running.lock"


class Delivery:
    """Within `with`, write the output to `staging`, then call `finish` to put it in `folder`.

    Until then, and if `finish` fails or is interrupted, `folder` is as it was. If the process is
    killed during `finish`, the folder's mark lists both the old files and the new, so the next
    delivery can complete it.

    A folder that holds sources is refused with a RulesError. So is one that is in use and has no
    list of our files, unless the output can be `shared` with whatever else is there.
    """

    def __init__(self, project: Project, folder: Path, command: str, *, shared: bool = False):
        self._project = project
        self._folder = real_path(folder)
        self._name = shown_path(folder)
        self._command = command
        self._shared = shared
        self._mark = self._folder / (SHARED_OUTPUT_MARK if shared else OUTPUT_MARK)
        self._cleanup = ExitStack()
        # Two commands may run at once, and take turns at the steps that change what they share.
        self._turn = project.cache / "delivery.lock"
        self._moves: list[tuple[Path, Path]] = []

    def __enter__(self) -> Self:
        self._refuse_sources()
        self._earlier_files()
        with locked(self._turn):
            self._scratch = self._make_scratch()
            self._cleanup.callback(shutil.rmtree, self._scratch, ignore_errors=True)
            self._cleanup.enter_context(locked(self._scratch / _RUNNING))
        self.staging = self._scratch / "new"
        self.staging.mkdir()
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def finish(self, keep: Callable[[str], bool] = lambda path: False) -> None:
        """Move the output in. Our earlier files go, except those whose paths pass `keep`.

        Raises RulesError, with nothing changed, if that would lose anything of the author's.
        """
        paths = files_in(self.staging)
        new = {path: digest((self.staging / path).read_bytes()) for path in paths}
        with locked(self._turn):
            earlier = self._earlier_files()
            kept = {path: earlier[path] for path in earlier if path not in new and keep(path)}
            replaced = {path: earlier[path] for path in earlier if path not in kept}
            changes = Changes(self._folder, replaced, new)
            self._refuse_losses(changes)
            # A file of the author's that happens to be the same as ours stays theirs.
            ours = {*earlier, *changes.to_write}
            after = kept | {path: [new[path]] for path in new if path in ours}
            during = {p: earlier.get(p, []) + after.get(p, []) for p in {*earlier, *after}}
            self._apply(changes, during, after)

    def _refuse_sources(self) -> None:
        folder, project = self._folder, self._project
        root, docs = real_path(project.root), real_path(project.docs)
        theme = project.theme.custom_folder
        sources = [docs, real_path(theme)] if theme else [docs]
        holds_sources = any(each.is_relative_to(folder) for each in [root, *sources])
        if holds_sources or (folder / GAME_FILE).exists():
            raise RulesError(f"'{self._name}' holds a game's sources. Choose another folder.")
        # Where the pages are the whole project, output can only go among them, in its own folder.
        if docs == root and (self._marks() or not _is_in_use(folder)):
            sources.remove(docs)
        if any(folder.is_relative_to(each) for each in sources):
            raise RulesError(
                f"Rulewright did not make '{self._name}', and it is among your sources. "
                "Choose a new folder outside them, or move this one."
            )

    def _marks(self) -> list[Path]:
        marks = (self._folder / name for name in (OUTPUT_MARK, SHARED_OUTPUT_MARK))
        return [mark for mark in marks if mark.exists()]

    def _earlier_files(self) -> dict[str, list[str]]:
        """What the folder's mark lists. Raises RulesError if the folder is not for this command."""
        folder, name = self._folder, self._name
        if os.path.lexists(folder) and not folder.is_dir():
            raise RulesError(f"'{name}' is not a folder. Move it, or delete it.")
        mark = next(filter(None, map(read_mark, self._marks())), None)
        if mark and mark.command != self._command:
            raise RulesError(
                f"'{name}' holds the output of `rulewright {mark.command}`. "
                "Choose another folder, or delete this one."
            )
        if mark or self._shared or not _is_in_use(folder):
            return mark.files if mark else {}
        if (folder / OUTPUT_MARK).exists():
            raise RulesError(
                f"'{name}' has no list of the files that Rulewright wrote: it was made by an "
                f"earlier version, or its {OUTPUT_MARK} file is damaged. It may hold pages that "
                "are now private. Move any files of your own out of it, then delete it."
            )
        raise RulesError(
            f"Rulewright did not make '{name}', so it won't replace it. Move it, or delete it."
        )

    def _make_scratch(self) -> Path:
        """A new folder to work in, once those left by killed commands are cleared away."""
        # It must be on the output's disk, for a file to move in one step.
        home = self._folder.parent
        home.mkdir(parents=True, exist_ok=True)
        if self._folder.is_dir() and (
            os.path.ismount(self._folder) or not os.access(home, os.W_OK)
        ):
            home = self._folder
        prefix = f".{self._folder.name}-rulewright-"
        for other in home.iterdir():
            if other.name.startswith(prefix) and other.is_dir() and not is_locked(other / _RUNNING):
                shutil.rmtree(other, ignore_errors=True)
        return Path(mkdtemp(prefix=prefix, dir=home))

    def _refuse_losses(self, changes: Changes) -> None:
        lines = [
            *self._lines(changes.edited, "has been changed since Rulewright wrote it"),
            *self._lines(changes.in_the_way, "is in the way, and Rulewright did not write it"),
        ]
        if lines:
            raise RulesError("\n".join([*lines, f"Nothing in '{self._name}' was changed."]))

    def _lines(self, paths: Sequence[str], problem: str) -> list[str]:
        named = [shown_path(self._folder / path) for path in paths[:MAX_FILES_NAMED]]
        lines = [f"'{name}' {problem}. Move it, or delete it." for name in named]
        if len(paths) > len(named):
            lines.append(f"The same goes for {len(paths) - len(named):,} more.")
        return lines

    def _apply(
        self, changes: Changes, during: dict[str, list[str]], after: dict[str, list[str]]
    ) -> None:
        folder, mark, old = self._folder, self._mark, self._scratch / "old"
        before = mark.read_bytes() if mark.is_file() else None
        folder.mkdir(exist_ok=True)
        try:
            self._write_mark(Mark(self._command, during).as_bytes())
            for path in changes.to_remove:
                self._move(folder / path, old / path)
            self._remove_empty_folders(sorted(during.keys() - after.keys()))
            for path in self._in_fewest_moves(changes.to_write):
                if (folder / path).is_file():
                    self._move(folder / path, old / path)
                self._move(self.staging / path, folder / path)
            self._write_mark(Mark(self._command, after).as_bytes())
        except BaseException:
            self._undo_moves()
            self._remove_empty_folders(changes.to_write)
            if before is None:
                mark.unlink(missing_ok=True)
            else:
                self._write_mark(before)
            raise

    def _in_fewest_moves(self, paths: Sequence[str]) -> list[str]:
        """These files, with a folder in the place of all its files if the folder itself is new."""
        is_there = cache(lambda inner: (self._folder / inner).is_dir())
        moves = []
        for path in paths:
            on_the_way = accumulate(path.split("/"), "{}/{}".format)
            moves.append(next((inner for inner in on_the_way if not is_there(inner)), path))
        return list(dict.fromkeys(moves))

    def _write_mark(self, content: bytes) -> None:
        (self._scratch / OUTPUT_MARK).write_bytes(content)
        (self._scratch / OUTPUT_MARK).replace(self._mark)

    def _move(self, source: Path, target: Path) -> None:
        # It is noted first, so that no interruption can fall between the move and the note.
        self._moves.append((source, target))
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            source.rename(target)
        except OSError as error:
            theirs = target if source.is_relative_to(self._scratch) else source
            raise RulesError(
                f"'{shown_path(theirs)}' can't be replaced: {error.strerror}. If it is open in "
                f"another program, close it and try again. Nothing in '{self._name}' was changed."
            ) from None

    def _undo_moves(self) -> None:
        for source, target in reversed(self._moves):
            if target.exists() and not source.exists():
                source.parent.mkdir(parents=True, exist_ok=True)
                target.rename(source)

    def _remove_empty_folders(self, paths: Sequence[str]) -> None:
        """Remove the folders that these files were in, if nothing else is in them."""
        inner = {parent for path in paths for parent in Path(path).parents[:-1]}
        for folder in sorted((self._folder / each for each in inner), reverse=True):
            if real_path(folder) == folder:
                with suppress(OSError):
                    folder.rmdir()


def _is_in_use(folder: Path) -> bool:
    """Hidden files don't count, so that a new Git repository can take the output."""
    return folder.is_dir() and any(not each.name.startswith(".") for each in folder.iterdir())
