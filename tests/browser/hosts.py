"""Small servers that behave as the common static hosts say they do."""

import hashlib
import itertools
import mimetypes
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from urllib.parse import quote, unquote, urlsplit

from tests.browser.serving import Server

_REQUEST_NUMBERS = itertools.count()


class Host(Server):
    """A plain host of one site, whose network can be cut. Set `site` to publish another build."""

    prefix = "/rules/"
    cache_control = "no-cache"
    wasm_type = "application/wasm"

    def __init__(self, site):
        super().__init__({})
        self.RequestHandlerClass = HostHandler
        self.site = site
        self.is_down = False
        # The network goes down halfway through the first such file that a service worker asks for.
        self.cut_at = None
        # The paths, from the site's root, whose contents a service worker has downloaded.
        self.downloaded = []

    def is_hidden(self, path):
        """Whether the host has a file, but does not serve it."""
        return False

    def moved_to(self, path):
        """The path that the host redirects to, if it does."""
        return f"{path}/" if path and path[-1] != "/" and (self.site / path).is_dir() else None

    def file_at(self, path):
        return self.site / path / "index.html" if path[-1:] in ("", "/") else self.site / path

    def rewritten(self, file):
        return file.read_bytes()

    def missing(self):
        return 404, self.site / "404.html"

    def own_page(self, path):
        """The host's own HTML at a path outside the site, if it has any."""
        return


class GitHubPages(Host):
    """Browsers may keep anything for ten minutes, and Jekyll drops names that start with _."""

    cache_control = "max-age=600"

    def is_hidden(self, path):
        return any(name.startswith("_") for name in path.split("/"))


class CloudflarePages(Host):
    """It drops .html from addresses. Its options rewrite pages, pictures and robots.txt."""

    cache_control = "public, max-age=0, must-revalidate"

    def is_hidden(self, path):
        return path in ("_redirects", "_headers")

    def moved_to(self, path):
        if path.endswith(".html"):
            return path.removesuffix(".html").removesuffix("index")
        return None if (self.site / f"{path}.html").is_file() else super().moved_to(path)

    def file_at(self, path):
        page = self.site / f"{path}.html"
        return page if page.is_file() else super().file_at(path)

    def rewritten(self, file):
        content = file.read_bytes()
        if file.suffix == ".html":
            line = f"<script>/* request {next(_REQUEST_NUMBERS)} */</script></body>"
            return content.replace(b"</body>", line.encode())
        is_altered = file.suffix in (".png", ".svg") or file.name == "robots.txt"
        return content + b"\n" if is_altered else content


class Netlify(CloudflarePages):
    """It also redirects a page to its address in small letters, and rewrites links to match."""

    def moved_to(self, path):
        is_page = path.endswith(("/", ".html"))
        return path.lower() if is_page and path != path.lower() else super().moved_to(path)

    def file_at(self, path):
        names = {file.relative_to(self.site).as_posix() for file in self.site.rglob("*")}
        spelling = next((name for name in names if name.lower() == path.rstrip("/")), None)
        return super().file_at(spelling + path[len(spelling) :] if spelling else path)

    def rewritten(self, file):
        content = file.read_bytes()
        return content.replace(b'/Fights/"', b'/fights/"') if file.suffix == ".html" else content


class ReadTheDocs(Host):
    """It adds its own script and tags to each page's head, and writes its own sitemap."""

    cache_control = "max-age=1200"

    def rewritten(self, file):
        content = file.read_bytes()
        added = (
            b'<script async src="/_/static/javascript/readthedocs-addons.js"></script>'
            b'<meta name="readthedocs-http-status" content="200" /></head>'
        )
        if file.name == "sitemap.xml":
            return b"<urlset/>"
        return content.replace(b"</head>", added) if file.suffix == ".html" else content


class SinglePageHost(CloudflarePages):
    """It answers an unknown address with the home page, and does not know WebAssembly's type."""

    wasm_type = "application/octet-stream"

    def missing(self):
        return 200, self.site / "index.html"


class ItchIo(Host):
    """It serves files and no folders, from a deep path, in a frame on another origin's page."""

    prefix = "/html/1234567-890/"

    def __init__(self, site):
        super().__init__(site)
        # These are all this server. Browsers differ on whether a frame from another site may store
        # anything, so one shop is only another origin, and the other is another site too.
        self.origin = f"http://files.itch.localhost:{self.server_port}"
        self.shop = f"http://shop.itch.localhost:{self.server_port}/gate"
        self.shop_on_another_site = f"http://localhost:{self.server_port}/gate"
        self.refused = []

    def owns(self, url):
        return url in (self.shop, self.shop_on_another_site) or super().owns(url)

    def own_page(self, path):
        frame = (
            '<meta name="viewport" content="width=device-width"><body style="margin:0">'
            f'<iframe src="{self.origin}{self.prefix}index.html" '
            'style="border:0;width:100%;height:98vh"></iframe>'
        )
        return frame if path == "/gate" else None

    def moved_to(self, path):
        return None

    def file_at(self, path):
        if not (self.site / path).is_file():
            self.refused.append(path)
        return self.site / path

    def missing(self):
        return 403, self.site / "404.html"


HOSTS = [GitHubPages, Netlify, CloudflarePages, ReadTheDocs, SinglePageHost]


class HostHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        host = self.server
        if host.is_down:
            return
        address = urlsplit(self.path)
        path = unquote(address.path).removeprefix(host.prefix)
        with suppress(ConnectionError):
            if own := host.own_page(address.path):
                self.send_head(200, {"Content-Type": "text/html"})
                self.wfile.write(own.encode())
            elif not address.path.startswith(host.prefix):
                self.send_error(404)
            elif (moved := host.moved_to(path)) is not None:
                query = f"?{address.query}" if address.query else ""
                self.send_head(301, {"Location": host.prefix + quote(moved) + query})
            else:
                self.send_file(path)

    def send_file(self, path):
        host = self.server
        status, file = 200, host.file_at(path)
        if host.is_hidden(path) or not file.is_file():
            status, file = host.missing()
        body = host.rewritten(file)
        kind = host.wasm_type if file.suffix == ".wasm" else mimetypes.guess_type(file)[0]
        headers = {
            "Cache-Control": host.cache_control,
            "Content-Type": kind or "application/octet-stream",
            "ETag": f'"{hashlib.sha256(body).hexdigest()}"',
        }
        is_from_worker = self.headers.get("Referer", "").endswith("service-worker.js")
        if is_from_worker and host.cut_at and host.cut_at in path:
            host.is_down = True
        elif status == 200 and self.headers["If-None-Match"] == headers["ETag"]:
            self.send_head(304, headers)
            return
        self.send_head(status, headers | {"Content-Length": len(body)})
        self.wfile.write(body[: len(body) // 2] if host.is_down else body)
        if is_from_worker:
            host.downloaded.append(path)

    def send_head(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *arguments):
        pass
