"""Makes the service worker, with the list of the finished site's files that it may save."""

import json
import posixpath
from collections.abc import Mapping
from typing import NotRequired, TypedDict

from rulewright.digest import digest
from rulewright.pages.attachments import FOR_THE_HOST
from rulewright.site.bundle import HERE, SERVICE_WORKER, app_bundle, runtime_bundle
from rulewright.site.stamps import PAGE_NAME, STAMP

MAX_SAVED_BYTES = 2_000_000

_NEVER_SAVED = ("404.html", "sitemap.xml", *FOR_THE_HOST)
_DATA = ("rules.json", "search.json", "site-search.json")
# Some hosts compress pictures afresh, ours among them.
_PICTURES = (".png", ".svg")

# For a preview. A worker left by a built site at the same address would go on serving that site.
RETIRING_WORKER = b"""self.skipWaiting();
self.onactivate = async () => {
  const tabs = await self.clients.matchAll();
  await self.registration.unregister();
  for (const tab of tabs) tab.navigate(tab.url);
};
"""


class Listed(TypedDict):
    """A file, and how the worker knows it when it arrives."""

    hash: str
    # One of our pages is known by its group's stamp and by this name.
    page: NotRequired[str]
    # Data and code must match their hash. Any other file is taken as the host sends it.
    exact: NotRequired[bool]


class Group(TypedDict):
    """Files that are saved together: a game's, the runtime's, or all the rest."""

    files: dict[str, Listed]
    stamp: NotRequired[str]
    # Only a game has a title.
    title: NotRequired[str]


class OfflineList:
    """Notes a site's files in groups, so that a reader saves only the games that they open."""

    def __init__(self, pages: Mapping[str, str], games: Mapping[str, str]):
        """`pages` gives each page's address by its file, and `games` each title by its path."""
        self._pages = pages
        self._games = games
        self._runtime = runtime_bundle().folder
        # The longest first, so that a game inside another's folder keeps its own files.
        self._prefixes = sorted([*games, self._runtime, ""], key=len, reverse=True)
        self._groups: dict[str, Group] = {}

    def add(self, path: str, content: bytes) -> None:
        """Note a file, unless it is one that no reader saves."""
        name, is_exact = posixpath.basename(path), _is_exact(path)
        is_needed = is_exact or name.endswith((".html", ".json"))
        is_too_large = len(content) > MAX_SAVED_BYTES and not is_needed
        if is_too_large or name in _NEVER_SAVED or name.endswith((".pdf", ".gz")):
            return
        group = self._group_of(path)
        stamp = STAMP.search(content) if path in self._pages else None
        if stamp and (page_name := PAGE_NAME.search(content)):
            group["stamp"] = stamp[0].decode()
            unstamped = content[: stamp.start()] + content[stamp.end() :]
            listed: Listed = {"hash": digest(unstamped), "page": page_name[0].decode()}
            group["files"][self._pages[path]] = listed
        else:
            # An author's own index.html is linked to as the pages are.
            as_folder = name == "index.html" and self._pages.get("index.html") == ""
            address = path.removesuffix(name) if as_folder else path
            group["files"][address] = {"hash": digest(content), "exact": is_exact}

    def service_worker(self) -> bytes:
        code = (HERE / "assets" / SERVICE_WORKER).read_text(encoding="utf-8")
        build = {"id": digest(json.dumps(self._groups).encode()), "groups": self._groups}
        return code.replace('{ id: "", groups: {} }', json.dumps(build)).encode()

    def _group_of(self, path: str) -> Group:
        prefix = next(prefix for prefix in self._prefixes if path.startswith(prefix))
        name = "runtime" if prefix == self._runtime else prefix
        group = self._groups.setdefault(name, {"files": {}})
        if prefix in self._games:
            group["title"] = self._games[prefix]
        return group


def _is_exact(path: str) -> bool:
    is_bundled = path.startswith((app_bundle().folder, runtime_bundle().folder))
    return posixpath.basename(path) in _DATA or (is_bundled and not path.endswith(_PICTURES))
