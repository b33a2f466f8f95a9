"""The book: a game's pages as chapters, with its index."""

from collections.abc import Iterator
from dataclasses import replace

from rules_core.html import join, tag
from rules_core.model import Json
from rulewright.pages.markdown import parse_html
from rulewright.pages.page import Page
from rulewright.pages.volume import Volume
from rulewright.printing.blocks import BlockReader, PrintContext
from rulewright.printing.headings import (
    is_title,
    keep_with_headings,
    settle_headings,
    split_at_titles,
)
from rulewright.printing.images import qr_code
from rulewright.printing.nodes import LineWidth, Node, is_short, node, text_of, walk
from rulewright.printing.references import References

_ROLES = ("prose", "list", "entry", "glossary", "rulings")
# If chapters average less than about three pages, a new page for each leaves the book half empty.
_LONG_CHAPTER_CHARACTERS = 12_000


def book_pages(volume: Volume) -> list[Page]:
    """The pages that go into the book, in reading order."""
    # A home page that the author did not write is left out, as it would only repeat the cover.
    return [
        page
        for page in volume.pages
        if page.text or (page.role in _ROLES and page.path != volume.path)
    ]


def book(printing: PrintContext, line_width: LineWidth) -> Json:
    """What book.typ reads: the chapters, the index and the words around them."""
    volume, site = printing.volume, printing.publication.project.site_url
    phrase, pages = volume.phrase, book_pages(volume)
    references = printing.references = References(volume, pages, site)
    chapters: list[list[Node]] = []
    for page in _with_other_tables(volume, pages):
        depth = _depth(volume, page) if chapters else 0
        for part in _parts(printing, page, line_width):
            if not depth:
                chapters.append([])
            chapters[-1] += _section(part, page, depth, line_width)
    _drop_empty_introduction(chapters, phrase("Introduction"))
    references.resolve()
    length = sum(len(text_of(chapter)) for chapter in chapters)
    return {
        "chapters": chapters,
        "run-on": length < _LONG_CHAPTER_CHARACTERS * len(chapters),
        "contents-lines": sum(each.get("listed", 0) for c in chapters for each in walk(c)),
        "index": references.index(),
        "online": site and qr_code(site + volume.path, phrase("These rules online")),
        "words": {
            "contents": phrase("Contents"),
            "credits": phrase("Credits and licence"),
            "index": phrase("Index"),
            "bold": phrase("A page in bold is where the entry is defined."),
            "page": phrase("p. {number}").replace(" ", "\u202f").partition("{number}")[::2],
        },
    }


def _with_other_tables(volume: Volume, pages: list[Page]) -> Iterator[Page]:
    """The pages and, before the glossary, a chapter for the calculators that none of them shows."""
    shown = {each.get("name") for page in pages for each in page.body.iter("rules-calculator")}
    left = [
        each.id for each in volume.entries if each.kind == "calculator" and each.id not in shown
    ]
    roles = [page.role for page in pages]
    back = next((i for i, role in enumerate(roles) if role in ("glossary", "rulings")), len(pages))
    yield from pages[:back]
    for page in volume.pages:
        if left and page.role == "calculators":
            title = volume.phrase("Look-up tables")
            html = join(tag("h1", title), (tag("rules-calculator", name=id) for id in left))
            yield replace(page, title=title, body=parse_html(html))
    yield from pages[back:]


def _depth(volume: Volume, page: Page) -> int:
    """0 for a chapter, 1 for a page inside one, and so on."""
    parent = volume.parent(page)
    return 0 if parent is None or parent.path == volume.path else 1 + _depth(volume, parent)


def _parts(printing: PrintContext, page: Page, line_width: LineWidth) -> list[list[Node]]:
    """A page's blocks, in one part for each `#` heading. Each part starts with its title."""
    volume = printing.volume
    blocks = BlockReader(printing, page).read(page.body, line_width)
    title = next(filter(is_title, blocks), None)
    title = title or node("h", [page.title], level=1, plain=page.title)
    blocks = [title, *(each for each in blocks if each is not title)]
    parts = [blocks] if page.role == "entry" else split_at_titles(blocks)
    if page.path == volume.path and title["plain"] == volume.title:
        # The cover has just said the game's name.
        title["plain"] = volume.phrase("Introduction")
        title["c"] = [*_anchors_in(title["c"]), title["plain"]]
    return parts


def _drop_empty_introduction(chapters: list[list[Node]], title: str) -> None:
    """A home page with only the game's name makes no chapter. Links to it lead to the next."""
    if len(chapters) < 2 or chapters[0][0].get("plain") != title:
        return
    if all(each["t"] in ("span", "anchor") for each in walk(chapters[0][1:])):
        heading = next(filter(is_title, walk(chapters[1])))
        heading["c"][:0] = _anchors_in(chapters.pop(0))


def _anchors_in(nodes: list[Node]) -> list[Node]:
    return [each for each in walk(nodes) if each["t"] == "anchor"]


def _section(blocks: list[Node], page: Page, depth: int, line_width: LineWidth) -> list[Node]:
    """One part of `page`, ready to set. `depth` is 0 for a chapter."""
    title = blocks[0]
    # The running heads of the pages that follow repeat a title that has this mark.
    title["opens"] = True
    for heading in settle_headings(blocks, depth):
        heading["listed"] = page.role != "entry" and (heading is title or heading["level"] <= 2)
    if depth and is_short(blocks, line_width):
        return [node("box", blocks, kind="plain", keep=True)]
    return keep_with_headings(blocks, line_width)
