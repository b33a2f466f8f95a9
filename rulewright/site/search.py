"""A volume's search index: one record for each entry, page and section."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from lxml.html import HtmlElement

from rulewright.memory import Memory
from rulewright.pages import Page, Volume

_HEADINGS = ("h2", "h3", "h4", "h5", "h6")
_UNSEARCHED = {"form", "script", "style", "summary", "template", "h1"}
_INLINE = {"a", "b", "button", "code", "em", "i", "span", "strong", "sub", "sup"}


class SearchRecord(NamedTuple):
    """Written as a JSON list, in this order. Where several match equally well, the first wins."""

    title: str
    aliases: list[str]
    address: str
    # What it is, or the page that it is on.
    context: str
    text: str


def search_file(volume: Volume) -> str:
    """The path of a volume's index. Zensical writes a search.json of its own at a site's root."""
    return f"{volume.path}search.json" if volume.path else "site-search.json"


def search_records(volume: Volume, memory: Memory | None = None) -> list[SearchRecord]:
    """The volume's entries, and then its pages in reading order."""
    memory = memory or Memory(keeps=False)
    records = list(_entries(volume, memory))
    for page in volume.pages:
        if page.role != "entry":
            inputs = (page.body, page.title, page.description, page.role, bool(page.text))
            records += memory.recall(("sections", page.path), inputs, partial(_sections, page))
    return records


def _entries(volume: Volume, memory: Memory) -> Iterator[SearchRecord]:
    phrase, pages = volume.phrase, {page.path: page for page in volume.pages}
    kinds = {
        "condition": phrase("Condition"),
        "term": phrase("Term"),
        "ruling": phrase("Ruling"),
        "gap": phrase("Gap"),
        "calculator": phrase("Calculator"),
    }
    cards = {
        card.get("data-entry"): card
        for page in volume.pages
        if page.role in ("glossary", "rulings")
        for card in page.body.xpath(".//*[@data-card]")
    }
    for entry in volume.entries:
        home = pages[entry.address].body if entry.address in pages else cards.get(entry.key)
        text = memory.recall(("text", volume.path, entry.key), home, partial(_text_of, home))
        context = kinds.get(entry.kind) or volume.collections[entry.kind].title
        yield SearchRecord(entry.name, entry.aliases, entry.address, context, text)


def _text_of(card: HtmlElement | None) -> str:
    return "" if card is None else " ".join(part for _, part in _parts(card)).strip()


def _sections(page: Page) -> list[SearchRecord]:
    # An author's own dice.md has the role of the tool that follows it, and is rules all the same.
    if page.role != "prose" and (not page.text or page.role in ("glossary", "rulings")):
        return [SearchRecord(page.title, [], page.path, "", page.description)]
    records = []
    for heading, text in _parts(page.body):
        if heading is None:
            records.append(SearchRecord(page.title, [], page.path, "", text))
        else:
            address = page.path + (f"#{heading.get('id')}" if heading.get("id") else "")
            title = heading.text_content().strip()
            records.append(SearchRecord(title, [], address, page.title, text))
    return records


def _parts(body: HtmlElement) -> list[tuple[HtmlElement | None, str]]:
    """The text before the first heading, and under each one."""
    parts: list[tuple[HtmlElement | None, list[str]]] = [(None, [])]

    def gather(element: HtmlElement) -> None:
        if element.tag in _HEADINGS:
            parts.append((element, []))
        elif isinstance(element.tag, str) and not _skipped(element):
            gap = "" if element.tag in _INLINE else " "
            parts[-1][1].append(gap + (element.text or ""))
            for child in element:
                gather(child)
                parts[-1][1].append(child.tail or "")
            parts[-1][1].append(gap)

    gather(body)
    return [(heading, " ".join("".join(pieces).split())) for heading, pieces in parts]


def _skipped(element: HtmlElement) -> bool:
    return (
        element.tag in _UNSEARCHED
        or "data-screen-only" in element.attrib
        or element.tag == "rules-calculator"
    )
