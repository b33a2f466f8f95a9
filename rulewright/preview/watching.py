"""Notices when an author's files change, by looking at them all.

Looking works on every disk, including shared and virtual ones that send no word of a change.
"""

import os
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from rulewright.reading.files import DATA_SUFFIXES
from rulewright.walking import authors_entries

# A disk's clock ticks only every few milliseconds, so two quick writes can get the same time.
# An editor also takes a moment to save, in several steps.
SECONDS_TO_SETTLE = 0.015

_HIDDEN_TEXTS = (*DATA_SUFFIXES, ".md", ".txt")


class _State(NamedTuple):
    modified: int
    changed: int
    size: int
    inode: int


type Snapshot = dict[str, _State]


def snapshot_of(paths: Iterable[Path]) -> Snapshot:
    """The state of these files, and of all in these folders. One that is missing is left out."""
    states = {}
    for file in (file for path in paths for file in _files_under(str(path))):
        with suppress(OSError):
            found = os.stat(file)  # noqa: PTH116 (A Path for each file would double the time.)
            states[file] = _State(found.st_mtime_ns, found.st_ctime_ns, found.st_size, found.st_ino)
    return states


def wait_to_settle(snapshot: Snapshot) -> None:
    """Wait until any further write to these files would show in the next snapshot."""
    latest = max((max(state.modified, state.changed) for state in snapshot.values()), default=0)
    age = time.time() - latest / 1e9
    time.sleep(min(SECONDS_TO_SETTLE, max(0, SECONDS_TO_SETTLE - age)))


def _files_under(path: str) -> Iterator[str]:
    try:
        entries = list(authors_entries(path))
        # A game can include a hidden file, and a hidden note keeps the pictures in it private.
        with os.scandir(path) as everything:
            entries += (
                e for e in everything if e.name[0] == "." and e.name.endswith(_HIDDEN_TEXTS)
            )
    except OSError:
        yield path  # It is a file, or it is missing, as it may be while Git replaces it.
        return
    for entry in entries:
        # A linked folder is watched where it really is. Following links could go round for ever.
        if entry.is_dir(follow_symlinks=False):
            yield from _files_under(entry.path)
        else:
            yield entry.path
