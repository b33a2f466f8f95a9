"""Keeps a project's site up to date with its files."""

import sys
import traceback
from collections.abc import Iterable, Sequence
from pathlib import Path
from threading import Lock
from typing import NamedTuple
from uuid import uuid4

from rules_core import RulesError
from rulewright.preview.watching import Snapshot, snapshot_of, wait_to_settle
from rulewright.problems import Problems
from rulewright.project import CONFIG_FILES, GAME_FILE
from rulewright.reading.project import read_project
from rulewright.site.build import Builder
from rulewright.site.files import Site


class Version(NamedTuple):
    """The site as the files stood at one moment."""

    # Different for every version, even of another run, so that a page can tell if it is stale.
    id: str
    site: Site
    # Its warnings or, if it has failed and has no files, all of its problems.
    problems: Sequence[str] = ()
    has_failed: bool = False


class Preview:
    """Several threads may use it at once. Each new problem is printed to standard error."""

    def __init__(self, root: Path):
        self._root = root
        self._builder = Builder(preview=True)
        self._lock = Lock()
        # Until the settings can be read, any of these may be what makes the folder a project.
        self._watched = {root.resolve() / name for name in (*CONFIG_FILES, GAME_FILE)}
        self._snapshot: Snapshot | None = None
        self._settings_failure: str | None = None
        self._printed: Sequence[str] = []
        self.latest = Version("", Site())

    def current(self) -> Version:
        """The site as the files stand now, which is built again if any has changed."""
        with self._lock:
            # It is taken before the build, so that a change during the build brings on another.
            snapshot = snapshot_of(self._watched)
            if snapshot != self._snapshot or self._settings_fare_differently():
                wait_to_settle(snapshot)
                self._snapshot = snapshot
                self.latest = self._build()
                self._print(self.latest.problems)
            return self.latest

    def _settings_fare_differently(self) -> bool:
        """Settings can be mended by a change that we don't watch, such as a new folder."""
        if self._settings_failure is None:
            return False
        try:
            read_project(self._root, Problems())
        except RulesError as error:
            return str(error) != self._settings_failure
        return True

    def _build(self) -> Version:
        problems, project = Problems(), None
        try:
            project = read_project(self._root, problems)
            self._watch([project.docs, *project.watched])
            site = self._builder.site(project, problems, prints_now=False)
            self._watch(site.read_from)
            problems.raise_if_fatal()
        except (RulesError, OSError) as error:
            failure = str(error)
        except Exception:
            # A fault of ours must not end the preview, as the author's next edit may avoid it.
            failure = traceback.format_exc()
        else:
            self._settings_failure = None
            return Version(uuid4().hex, site, list(map(str, problems)))
        self._settings_failure = None if project else failure
        return Version(uuid4().hex, Site(), failure.split("\n"), has_failed=True)

    def _watch(self, paths: Iterable[Path]) -> None:
        new = set(paths) - self._watched
        self._watched |= new
        self._snapshot = snapshot_of(new) | (self._snapshot or {})

    def _print(self, lines: Sequence[str]) -> None:
        earlier = set(self._printed)
        for line in lines:
            if line not in earlier:
                print(line, file=sys.stderr)
        self._printed = lines
