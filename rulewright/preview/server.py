"""Serves a preview from memory, and tells each open page when to reload."""

import mimetypes
import sys
import time
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from socket import AF_INET, AF_INET6
from threading import Condition, Thread
from urllib.parse import unquote, urlsplit

from rules_core import RulesError
from rules_core.html import tag
from rulewright.preview.pages import report_page, with_script
from rulewright.preview.preview import Preview, Version
from rulewright.site.bundle import SERVICE_WORKER, app_bundle, runtime_bundle
from rulewright.site.offline import RETIRING_WORKER

SECONDS_BETWEEN_LOOKS = 0.03
SECONDS_TO_HOLD_A_WAIT = 20

# No file of a site starts with a dot, so none can be at these addresses.
_SCRIPT = ".preview/preview.js"
_WAIT = ".preview/wait"
# Python takes types from the system, and some systems get these wrong or lack them.
_TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}
_ANY_TYPE = "application/octet-stream"


def serve(root: Path, address: str) -> None:
    """Serve the project in `root` at an address such as `127.0.0.1:8000`, until interrupted.

    Raises RulesError if the address can't be used.
    """
    host, _, port = address.rpartition(":")
    if not (host and port.isdecimal() and int(port) < 2**16):
        raise RulesError(f"Can't serve at {address}. Write an address as 127.0.0.1:8000.")
    try:
        server = _Server(host.strip("[]"), int(port), Preview(root))
    except OSError as error:
        raise RulesError(
            f"Can't serve at {address}: {error.strerror}. Try another, with --address."
        ) from None
    with server:
        server.preview.current()
        Thread(target=server.watch, daemon=True).start()
        print(f"Serving on http://{host}:{server.server_port}/", file=sys.stderr)
        server.serve_forever()


class _Server(ThreadingHTTPServer):
    # A page asks for dozens of scripts at once.
    request_queue_size = 128

    def __init__(self, host: str, port: int, preview: Preview):
        self.address_family = AF_INET6 if ":" in host else AF_INET
        super().__init__((host, port), _Handler)
        self.preview = preview
        self._looked = Condition()

    def watch(self) -> None:
        while True:
            start = time.thread_time()
            self.preview.current()
            with self._looked:
                self._looked.notify_all()
            # A project of thousands of files is looked at less often, to leave the processor free.
            spent = time.thread_time() - start
            time.sleep(min(0.5, max(SECONDS_BETWEEN_LOOKS, 4 * spent)))

    def version_after(self, id: str) -> str:
        """The id of the first version that is not `id`, or `id` if none comes for a while."""
        with self._looked:
            self._looked.wait_for(lambda: self.preview.latest.id != id, SECONDS_TO_HOLD_A_WAIT)
        return self.preview.latest.id


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with suppress(ConnectionError):  # A page that reloads drops its requests.
            super().handle()

    def do_GET(self) -> None:
        url = urlsplit(self.path)
        path = unquote(url.path).removeprefix("/")
        if path == _WAIT:
            self._send(self.server.version_after(url.query).encode(), "version.txt")
        elif path == _SCRIPT:
            self._send(Path(__file__).with_name("preview.js").read_bytes(), path)
        elif path == SERVICE_WORKER:
            self._send(RETIRING_WORKER, path)
        elif content := app_bundle().files.get(path) or runtime_bundle().files.get(path):
            self._send(content, path, lasts=True)
        else:
            self._send_from(self.server.preview.current(), path)

    do_HEAD = do_GET

    def _send_from(self, version: Version, path: str) -> None:
        site = version.site
        file = f"{path}index.html" if path == "" or path.endswith("/") else path
        if version.has_failed:
            self._send_page(report_page("\n".join(version.problems)), version)
        elif f"{path}/index.html" in site.files:
            url = urlsplit(self.path)
            moved = url._replace(path=f"{url.path}/").geturl()
            self._send(b"", "", HTTPStatus.FOUND, location=moved)
        elif file not in site.files:
            self._send_page(site.read("404.html"), version, HTTPStatus.NOT_FOUND)
        else:
            try:
                content = site.read(file)
            except (RulesError, OSError) as error:
                print(error, file=sys.stderr)
                self._send_page(report_page(str(error)), version, HTTPStatus.INTERNAL_SERVER_ERROR)
            else:
                if file.endswith(".html"):
                    self._send_page(content, version)
                else:
                    self._send(content, file)

    def _send_page(self, html: bytes, version: Version, status: HTTPStatus = HTTPStatus.OK) -> None:
        script = tag("script", src=f"/{_SCRIPT}", data_preview=version.id, data_wait=f"/{_WAIT}")
        self._send(with_script(html, script), "page.html", status)

    def _send(
        self,
        content: bytes,
        name: str,
        status: HTTPStatus = HTTPStatus.OK,
        *,
        lasts: bool = False,
        location: str | None = None,
    ) -> None:
        """`name` gives the type. A file that `lasts` is named after its contents."""
        kind = _TYPES.get(Path(name).suffix) or mimetypes.guess_type(name)[0] or _ANY_TYPE
        charset = "; charset=utf-8" if kind.startswith("text/") else ""
        self.send_response(status)
        self.send_header("Content-Type", kind + charset)
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "max-age=86400, immutable" if lasts else "no-cache")
        if location:
            self.send_header("Location", location)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(content)

    def log_message(self, format: str, *args: object) -> None:
        """The terminal is kept for the author's problems."""
