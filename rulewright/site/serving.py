"""What `serve` adds to MkDocs's server: it shows an edit sooner, and it shows what is wrong."""

import gc
import logging
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from wsgiref.types import StartResponse, WSGIEnvironment

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.livereload import LiveReloadServer
from watchdog.observers.polling import PollingObserverVFS

from rules_core import RulesError
from rules_core.html import Html, tag
from rulewright.project import authors_entries
from rulewright.reading.files import DATA_SUFFIXES
from rulewright.site.config import read_config

log = logging.getLogger("mkdocs.plugins.rulewright")

SECONDS_BETWEEN_LOOKS = 0.1
SECONDS_TO_SETTLE = 0.02

_BUNDLED = re.compile(r"/assets/(?:rulewright-|pyodide-|stylesheets/main\.|javascripts/bundle\.)")
_KEEP = ("Cache-Control", "max-age=86400, immutable")

_STYLE = Html(
    ":root { color-scheme: light dark; font: 1.05rem/1.5 system-ui, sans-serif }"
    "body { max-width: 44rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }"
    "li { margin: 0.8rem 0 }"
)


def watch_closely(server: LiveReloadServer, config: MkDocsConfig) -> None:
    """Only the author's files are watched, or a build's own cache would start another build."""
    paths = list(filter(None, [config.docs_dir, config.config_file_path]))
    for path in paths:
        server.unwatch(path)
    server.observer = PollingObserverVFS(
        _stat_while_away, _entries_to_watch, polling_interval=SECONDS_BETWEEN_LOOKS
    )  # type: ignore[assignment]
    server.build_delay = SECONDS_TO_SETTLE
    for path in paths:
        server.watch(path)


def _stat_while_away(path: str) -> os.stat_result:
    """The watcher gives up for good on a path that is missing, as one is while Git replaces it."""
    try:
        return Path(path).stat()
    except FileNotFoundError:
        return Path(os.devnull).stat()


def _entries_to_watch(folder: str | None) -> Iterator[os.DirEntry[str]]:
    # A linked folder is watched where it really is. Following links could go round for ever.
    entries = authors_entries(folder)
    yield from (each for each in entries if not (each.is_symlink() and Path(each).is_dir()))
    # A game can include a hidden file.
    with os.scandir(folder) as entries:
        hidden = [each for each in entries if each.name.startswith(".")]
    yield from (each for each in hidden if each.name.endswith(DATA_SUFFIXES))


def favour_rebuilds() -> None:
    # What is loaded by now stays, so the collector need not look through it at each rebuild.
    gc.freeze()
    # After each file that it touches, a rebuild would wait 5 ms for the thread that makes PDFs.
    sys.setswitchinterval(0.0002)


def cache_bundles(server: LiveReloadServer) -> None:
    """Files named after their contents need not be sent again at every reload."""

    def app(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        def start(status: str, headers: list[tuple[str, str]]) -> object:
            lasts = status == "200 OK" and _BUNDLED.search(environ["PATH_INFO"])
            return start_response(status, headers + [_KEEP] * bool(lasts))

        return server.serve_request(environ, start)

    server.set_app(app)


def surviving(builder: Callable[[], None], site: Path, root: Path) -> Callable[[], None]:
    """MkDocs's server leaves the browser waiting when a rebuild fails, as on bad settings."""

    def rebuild() -> None:
        try:
            builder()
        except Exception as failure:
            cause = _explain_settings(root) or f"The build failed: {failure!r}"
            log.error(cause)
            for file in {site / "index.html", *site.rglob("index.html")}:
                file.write_bytes(report_page(cause.split("\n")))

    return rebuild


def _explain_settings(root: Path) -> str:
    try:
        read_config(root)
    except RulesError as error:
        return str(error)
    return ""


def report_page(problems: Iterable[object]) -> bytes:
    title = "There is something to fix"
    body = tag(
        "body",
        tag("h1", title),
        tag("ul", (tag("li", str(problem)) for problem in problems)),
        tag("p", "This page reloads when you save."),
    )
    head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    page = tag("html", Html(head), tag("title", title), tag("style", _STYLE), body, lang="en")
    return f"<!doctype html>{page}".encode()
