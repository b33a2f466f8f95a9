"""A finished site: every file that a host is to serve."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from rulewright.progress import progress
from rulewright.site.bundle import SERVICE_WORKER
from rulewright.site.offline import OfflineList

# The bytes, a file to copy, or a function that makes the bytes when they are wanted.
# A preview asks for only the few that its author is looking at.
type SiteFile = bytes | Path | Callable[[], bytes]


@dataclass
class Site:
    title: str = ""
    # By path from the site's root. The service worker is not here, as it lists all the rest.
    files: dict[str, SiteFile] = field(default_factory=dict)
    # The address that links use for each page, by its file.
    pages: dict[str, str] = field(default_factory=dict)
    # The title of each game, by its path.
    games: dict[str, str] = field(default_factory=dict)
    # The files that are a game's PDFs, which are slow to make.
    pdfs: list[str] = field(default_factory=list)
    # The data files and the parts of pages that went into it. They may be hidden, or anywhere.
    read_from: set[Path] = field(default_factory=set)

    def read(self, path: str) -> bytes:
        """Raises KeyError if there is no such file, and RulesError if it can't be made."""
        file = self.files[path]
        if isinstance(file, Path):
            return file.read_bytes()
        return file if isinstance(file, bytes) else file()

    def contents(self) -> Iterator[tuple[str, bytes]]:
        """Each file's path and bytes, one at a time, and last of all the service worker's."""
        offline = OfflineList(self.pages, self.games)
        for path in progress("Writing the site", sorted(self.files)):
            content = self.read(path)
            offline.add(path, content)
            yield path, content
        yield SERVICE_WORKER, offline.service_worker()

    def write_to(self, folder: Path) -> None:
        """Write every file under `folder`, which should be a new one."""
        for path, content in self.contents():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content)
