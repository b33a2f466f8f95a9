"""A volume's search index: one record for each entry, page and section."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from lxml.html import HtmlElement

from rulewright.memory import Memory
from rulewright.pages import Page, Publication, Volume
from rulewright.pages.anchors import HEADINGS

# A reading over a Japanese word, in `rt`, would cut the sentence in two.
_UNSEARCHED = {"form", "rp", "rt", "rules-calculator", "script", "style", "template"}
_INLINE = {
    *("a", "abbr", "b", "bdi", "button", "code", "del", "em", "i", "ins", "kbd", "mark"),
    *("ruby", "s", "small", "span", "strong", "sub", "sup", "u"),
}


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
            names = (page.title, page.aliases)
            inputs = (page.body, names, page.description, page.role, bool(page.text))
            records += memory.recall(("sections", page.path), inputs, partial(_sections, page))
    return records


def game_records(publication: Publication) -> list[SearchRecord]:
    """A record for each game, for the pages outside them all. Its rules are in its own index."""
    kind = publication.volumes[0].phrase("Game")
    return [
        SearchRecord(game.title, [], game.path, kind, game.source.game.rules.summary or "")
        for game in publication.games
        if game.source and game.pages
    ]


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
        for card in page.body.xpath("descendant::*[@data-card]")
    }
    for entry in volume.entries:
        home = pages[entry.address].body if entry.address in pages else cards.get(entry.key)
        text = memory.recall(("text", volume.path, entry.key), home, partial(_text_of, home))
        context = kinds.get(entry.kind) or volume.collections[entry.kind].title
        yield SearchRecord(entry.name, entry.aliases, entry.address, context, text)


def _text_of(card: HtmlElement | None) -> str:
    """All that an entry says, but for its name."""
    if card is None:
        return ""
    opening, sections = _parts(card, next(card.iter(*HEADINGS), None))
    return " ".join([opening, *(f"{_words_of(each)} {text}" for each, text in sections)]).strip()


def _sections(page: Page) -> list[SearchRecord]:
    # An author's own dice.md has the role of the tool that follows it, and is rules all the same.
    if page.role != "prose" and (not page.text or page.role in ("glossary", "rulings")):
        return [SearchRecord(page.title, list(page.aliases), page.path, "", page.description)]
    own = page.body.find(".//h1")
    opening, sections = _parts(page.body, own)
    # Front matter can give the menu another title than the one at the top of the page.
    printed = page.title if own is None else _words_of(own)
    aliases = [name for name in (*page.aliases, printed) if name != page.title]
    records = [SearchRecord(page.title, aliases, page.path, "", opening)]
    chapter = page.title
    for heading, text in sections:
        address = page.path + (f"#{heading.get('id')}" if heading.get("id") else "")
        title, is_chapter = _words_of(heading), heading.tag == "h1"
        records.append(SearchRecord(title, [], address, "" if is_chapter else chapter, text))
        chapter = title if is_chapter else chapter
    return records


def _parts(
    body: HtmlElement, title: HtmlElement | None
) -> tuple[str, list[tuple[HtmlElement, str]]]:
    """The text before the first heading, and each heading with its text. `title` is left out."""
    headings: list[HtmlElement] = []
    texts: list[list[str]] = [[]]

    def gather(element: HtmlElement) -> None:
        if element is title or _is_skipped(element):
            return
        if element.tag in HEADINGS and element is not body:
            headings.append(element)
            texts.append([])
            return
        gap = "" if element.tag in _INLINE else " "
        texts[-1].append(gap + (element.text or ""))
        for child in element:
            gather(child)
            texts[-1].append(child.tail or "")
        texts[-1].append(gap)

    gather(body)
    opening, *rest = (" ".join("".join(pieces).split()) for pieces in texts)
    return opening, list(zip(headings, rest, strict=True))


def _words_of(heading: HtmlElement) -> str:
    return _parts(heading, None)[0]


def _is_skipped(element: HtmlElement) -> bool:
    return (
        not isinstance(element.tag, str)  # It is a comment.
        or element.tag in _UNSEARCHED
        # What one page shows of another is found where it was written.
        or element.get("data-is") == "embed"
        or "data-screen-only" in element.attrib
    )
