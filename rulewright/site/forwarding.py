"""Keeps bookmarks and pins working for entries whose names have combining marks.

Release 0.1 left those marks out of an entry's address. assets/fragments.js follows these pages too.
"""

from collections.abc import Iterator
from urllib.parse import quote

from rules_core.html import escape
from rulewright.names import slug_without_marks
from rulewright.pages import Volume
from rulewright.site.addresses import PageAddresses


def forwarding_pages(volume: Volume, addresses: PageAddresses) -> Iterator[tuple[str, bytes]]:
    """The file at each entry's earlier address, and the HTML that leads on from it."""
    for collection in volume.collections.values():
        folder = f"{volume.path}{collection.id}/"
        for id, entry in collection.entries.items():
            if not id.isascii() and (earlier := slug_without_marks(id)) not in collection.entries:
                path = f"{folder}{earlier}/"
                link = addresses.way_up(path) + quote(addresses.link(f"{folder}{id}/"))
                html = (
                    f'<!doctype html><meta charset="utf-8"><title>{escape(entry.name)}</title>'
                    f'<meta id="rw-moved" http-equiv="refresh" content="0; url={link}">'
                )
                yield addresses.file(path), html.encode()
