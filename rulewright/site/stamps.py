"""The two marks by which a browser tells which build a page is from, and which page it is.

Hosts add lines to pages and rewrite their tags, so a hash of a page's bytes proves nothing. Each
mark is one word that such changes leave alone. Our scripts and the service worker read them.
"""

import re
from collections.abc import Iterable

from rulewright.digest import digest

STAMP = re.compile(rb"rw-stamp\.[\w.-]+")
PAGE_NAME = re.compile(rb"rw-name\.[\w-]+")

_SHORT = 12


def stamp(contents: Iterable[str], search_hash: str, rules_hash: str) -> str:
    """The mark that all of a volume's pages share. It changes with any of its `contents`.

    Nothing else on a page changes unless the page itself does. The service worker can therefore
    put a new stamp on a page that it has saved, and need not download the page again.
    """
    pages_hash = digest("\0".join(contents).encode())[:_SHORT]
    return f"rw-stamp.{pages_hash}.{search_hash}.{rules_hash}"


def page_name(path: str) -> str:
    """The mark that tells a page from the home page, which some hosts send for a missing one."""
    return f"rw-name.{digest(path.encode())[:_SHORT]}"
