"""Where a page is written, and how a link names it. assets/addresses.js does the same for scripts.

A page's path is "" or ends in a slash, as in `g/rules/`, whichever way the site is built.
"""

from typing import Literal, NamedTuple

from rulewright.pages import Publication
from rulewright.pages.paths import stands_for_folder

# What a link to `g/rules/` ends in: `g/rules/`, `g/rules/index.html` or `g/rules.html`.
PageEnding = Literal["/", "/index.html", ".html"]


class PageAddresses(NamedTuple):
    ending: PageEnding = "/"
    # The pages that stand for a folder, and so are its index.html even when others end in .html.
    indexes: frozenset[str] = frozenset()

    def file(self, path: str) -> str:
        """The file that holds the page at `path`, from the site's root."""
        if self.ending == ".html" and path and path not in self.indexes:
            return f"{path[:-1]}.html"
        return f"{path}index.html"

    def link(self, target: str) -> str:
        """A link from the site's root to `target`: a page or a file, with any query or anchor."""
        if self.ending == "/":
            return target
        path = target.partition("#")[0].partition("?")[0]
        is_page = path == "" or path.endswith("/")
        return self.file(path) + target.removeprefix(path) if is_page else target

    def way_up(self, path: str) -> str:
        """The way from the page at `path` to the site's root, ending in a slash."""
        return way_up_from(self.file(path))


def way_up_from(file: str) -> str:
    return "../" * file.count("/") or "./"


def page_addresses(publication: Publication, ending: PageEnding) -> PageAddresses:
    if ending != ".html":
        return PageAddresses(ending)
    indexes = (
        page.path
        for volume in publication.volumes
        for page in volume.pages
        if page.path == volume.path
        or (page.role != "entry" and (stands_for_folder(page.file) or page.file.is_dir()))
    )
    return PageAddresses(ending, frozenset(indexes))
