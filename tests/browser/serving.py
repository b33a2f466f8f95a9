"""Builds and serves sites on this machine, for the browser tests and the benchmarks."""

import shutil
import subprocess
import sys
import threading
from contextlib import suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import expect

from rulewright.site.build import build

ROOT = Path(__file__).parents[2]
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}

expect.set_options(timeout=30_000)


def build_copy(folder):
    """Builds a copy of the repository's project in `folder`, and gives the site's folder."""
    shutil.copytree(ROOT / "docs", folder / "docs")
    shutil.copy(ROOT / "mkdocs.yml", folder)
    return build(folder, strict=True)


def unzip(project):
    """Runs `build --zip` in a project's folder, and gives a folder of what the archive holds."""
    command = [Path(sys.executable).with_name("rulewright"), "build", "--zip", "site.zip"]
    subprocess.run(command, cwd=project, check=True, capture_output=True)
    shutil.unpack_archive(project / "site.zip", project / "unzipped")
    return project / "unzipped"


class Server(ThreadingHTTPServer):
    """Serves each folder under its path, and lists what was asked for."""

    def __init__(self, folders):
        super().__init__(("127.0.0.1", 0), Handler)
        self.folders = folders
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.requested = []
        # A request whose path holds `failing` gets an error. One that holds `held` waits.
        self.failing = self.held = None
        self.released = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.released.set()
        self.shutdown()
        self.server_close()

    def owns(self, url):
        return url.startswith((f"{self.origin}/", "data:", "blob:"))


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.requested.append(self.path)
        if server.held and server.held in self.path:
            server.released.wait()
        # A rebuild within the second would otherwise be answered with "not modified".
        del self.headers["If-Modified-Since"]
        with suppress(ConnectionError):
            if server.failing and server.failing in self.path:
                self.send_error(503)
            else:
                super().do_GET()

    def translate_path(self, path):
        for prefix, folder in self.server.folders.items():
            if path.startswith(prefix):
                self.directory = str(folder)
                return super().translate_path(path.removeprefix(prefix[:-1]))
        return ""

    def send_response(self, code, message=None):
        super().send_response(code, message)
        lasting = code == 200 and "/assets/" in self.path
        self.send_header("Cache-Control", "max-age=600" if lasting else "no-cache")

    def log_message(self, *arguments):
        pass
