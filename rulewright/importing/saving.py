"""Writes an import's files: all of them or none, and never over another."""

import os
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path

from rules_core import RulesError
from rulewright.file_paths import shown_path

_MAX_NAMED = 3


def save_new_files(folder: Path, files: Mapping[str, bytes]) -> None:
    """`files` are by their paths from `folder`. Raises RulesError if any is there already."""
    if taken := [name for name in files if os.path.lexists(folder / name)]:
        more = f" and {len(taken) - _MAX_NAMED} more" if len(taken) > _MAX_NAMED else ""
        raise RulesError(
            f"'{shown_path(folder)}' already has {', '.join(taken[:_MAX_NAMED])}{more}, so nothing "
            "was written. To import again, name another folder with --into."
        )
    with ExitStack() as undo:
        if folder.exists():
            _write(folder, files, undo)
        else:
            # A new folder appears whole, even if we are killed. No build reads a hidden one.
            staging = folder.with_name(f".import-{os.urandom(8).hex()}")
            _make_folder(staging, undo)
            with ExitStack() as undo_files:
                _write(staging, files, undo_files)
                staging.rename(folder)
                undo_files.pop_all()
        undo.pop_all()


def _write(folder: Path, files: Mapping[str, bytes], undo: ExitStack) -> None:
    for name, content in files.items():
        file = folder / name
        _make_folder(file.parent, undo)
        try:
            with file.open("xb") as opened:
                undo.callback(file.unlink)
                opened.write(content)
        except OSError as error:
            error.filename = error.filename or shown_path(file)  # A full disk names no file.
            raise


def _make_folder(folder: Path, undo: ExitStack) -> None:
    if not folder.is_dir():
        _make_folder(folder.parent, undo)
        folder.mkdir()
        undo.callback(folder.rmdir)
