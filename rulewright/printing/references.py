"""Turns a book's links into page references, and gathers its index."""

from collections import Counter
from collections.abc import Iterable
from urllib.parse import quote, unquote

from lxml.html import HtmlElement

from macros.sorting import by_first_letter
from rulewright.pages.entries import Entry
from rulewright.pages.page import SITE, Page
from rulewright.pages.volume import Volume
from rulewright.printing.nodes import Node, TextRun, node


class References:
    """The links and anchors of one book. An address is a page's path, perhaps with an anchor.

    A link may come before its target, so `resolve` must be called once every page has been read.
    """

    def __init__(self, volume: Volume, pages: Iterable[Page], site_address: str | None):
        self._volume = volume
        self._site_address = site_address
        self._entries = {entry.address: entry for entry in volume.entries}
        self._terms = {entry.address for entry in volume.entries if entry.kind == "term"}
        links = (link.get("href", "") for page in pages for link in page.body.iter("a"))
        self._wanted = {_address(link) for link in links} | self._entries.keys()
        self._placed: set[str] = set()
        self._links: list[Node] = []
        # The addresses whose page a link has already given, and that need not give it again.
        self._numbered: set[str] = set()

    def anchor(self, address: str) -> TextRun:
        """A mark for where `address` falls, unless it has one or nothing leads to it."""
        if address in self._placed or address not in self._wanted:
            return []
        self._placed.add(address)
        return [node("anchor", label=address)]

    def start_section(self) -> None:
        """Let the next link to each place give its page again, unless that place is a term."""
        self._numbered &= self._terms

    def link(self, page: Page, element: HtmlElement, text: TextRun) -> Node:
        """The node for a link, which may add the page of its target, as in "Armour (p. 9)".

        So that prose stays readable, only a section's first link to a place gives its page. The
        glossary's terms are in nearly every sentence, so each gives its page once a book. Nor does
        a link give it just before a number, where "Armour (p. 9) 12" would be misread.
        """
        address, following = _address(element.attrib["href"]), element.tail or ""
        gives_page = address not in self._numbered and not following.lstrip()[:1].isdigit()
        link = node("ref", text, to=address, page=gives_page)
        # A collection's list names every entry, which is no use to know in an index.
        if address in self._entries and page.role != "list":
            link["mention"] = f"mention {address}"
        if gives_page:
            self._numbered.add(address)
        self._links.append(link)
        return link

    def resolve(self) -> None:
        """Send each link that leads out of the book to the site, or else leave only its text."""
        for link in self._links:
            path = link["to"].partition("#")[0]
            if link["to"] in self._placed:
                continue
            if path in self._placed:
                link["to"] = path
            elif self._site_address:
                link.update(t="link", url=self._site_address + quote(link["to"], safe="/#?=&"))
            else:
                link["t"] = "span"

    def index(self) -> list[dict[str, object]]:
        """The entries that are in the book, in groups by first letter."""
        entries = [entry for entry in self._volume.entries if entry.address in self._placed]
        namesakes = Counter(entry.name.casefold() for entry in entries)

        def line(entry: Entry) -> dict[str, str]:
            is_shared = namesakes[entry.name.casefold()] > 1
            return {
                "name": f"{entry.name} ({self._kind(entry)})" if is_shared else entry.name,
                "defined": entry.address,
                "mention": f"mention {entry.address}",
            }

        groups = by_first_letter(entries, self._volume.language, lambda entry: entry.name)
        return [
            {"letter": letter, "entries": list(map(line, group))}
            for letter, group in groups.items()
        ]

    def _kind(self, entry: Entry) -> str:
        phrase = self._volume.phrase
        kinds = {
            "condition": phrase("condition"),
            "term": phrase("term"),
            "ruling": phrase("ruling"),
            "gap": phrase("gap"),
            "calculator": phrase("table"),
        }
        return kinds.get(entry.kind) or self._volume.collections[entry.kind].title


def _address(href: str) -> str:
    path, _, anchor = href.removeprefix(SITE).partition("#")
    path = path.partition("?")[0]
    return f"{path}#{unquote(anchor)}" if anchor else path
