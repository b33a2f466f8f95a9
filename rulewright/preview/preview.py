"""Keeps a project's site up to date with its files."""

import sys
import traceback
from collections.abc import Sequence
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
    # What stops the site from being built, one problem on each line.
    failure: str | None = None
    warnings: Sequence[str] = ()


class Preview:
    """Several threads may use it at once. Each new problem is printed to standard error."""

    def __init__(self, root: Path):
        self._root = root
        self._builder = Builder(preview=True)
        self._lock = Lock()
        # Until the settings can be read, any of these may be what makes the folder a project.
        self._starters = [root.resolve() / name for name in (*CONFIG_FILES, GAME_FILE)]
        self._watched = self._starters
        self._snapshot: Snapshot | None = None
        self._printed: list[str] = []
        self.latest = Version("", Site())

    def current(self) -> Version:
        """The site as the files stand now, which is built again if any has changed."""
        with self._lock:
            # It is taken before the build, so that a change during the build brings on another.
            if (snapshot := snapshot_of(self._watched)) != self._snapshot:
                wait_to_settle(snapshot)
                self._snapshot = snapshot
                self.latest = self._build()
            return self.latest

    def _build(self) -> Version:
        problems, site, failure = Problems(), Site(), None
        try:
            project = read_project(self._root, problems)
            watched = [*self._starters, project.docs, *project.watched]
            if watched != self._watched:
                self._watched, self._snapshot = watched, snapshot_of(watched)
            site = self._builder.site(project, problems, prints_now=False)
            problems.raise_if_fatal()
        except (RulesError, OSError) as error:
            failure = str(error)
        except Exception:
            # A fault of ours must not end the preview, as the author's next edit may avoid it.
            failure = traceback.format_exc()
        warnings = [] if failure else list(map(str, problems))
        self._print(failure.split("\n") if failure else warnings)
        return Version(uuid4().hex, site, failure, warnings)

    def _print(self, lines: list[str]) -> None:
        earlier = set(self._printed)
        for line in lines:
            if line not in earlier:
                print(line, file=sys.stderr)
        self._printed = lines
