"""Reads a page's HTML as blocks: paragraphs, headings, lists, tables and boxes."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from urllib.parse import quote

from lxml.html import HtmlElement

from rules_core.html import Html, join, tag
from rulewright.pages.anchors import HEADINGS
from rulewright.pages.arrival import lost_on_the_way
from rulewright.pages.markdown import numbered, parse_html
from rulewright.pages.meanings import meaning_of
from rulewright.pages.page import SITE, Page
from rulewright.pages.publication import Publication
from rulewright.pages.volume import Volume
from rulewright.printing.headings import without_headings
from rulewright.printing.images import Images, qr_code
from rulewright.printing.inline import InlineReader, breakable, is_printed
from rulewright.printing.lookups import lookups_html
from rulewright.printing.nodes import LineWidth, Node, TextRun, every_text, is_short, node, text_of
from rulewright.printing.references import References
from rulewright.printing.tables import read_table
from rulewright.problems import Problems
from rulewright.reading.game import GameSource

_BLOCKS = {
    *HEADINGS,
    *("p", "div", "section", "article", "aside", "blockquote", "details", "summary", "center"),
    *("ul", "ol", "li", "dl", "dt", "dd", "table", "caption", "pre", "hr", "figure", "figcaption"),
    "rules-calculator",
}
# By an element's meaning: the kind of box or paragraph that it makes, or the style of its list.
_BOXES = {
    "example": "example",
    "term": "term",
    "details": "aside",
    "aside": "aside",
    "blockquote": "quote",
    "dd": "indented",
    "indented": "indented",
    "statblock": "statblock",
}
_PARAGRAPHS = {
    **dict.fromkeys(("title", "aside-title", "outcome", "summary", "dt"), "title"),
    **dict.fromkeys(("hint", "figcaption"), "hint"),
    "label": "label",
    "name": "name",
}
_LIST_STYLES = {"effects": "effects", "see-also": "bare", "working": "bare"}


@dataclass
class PrintContext:
    """What every page of one PDF shares."""

    publication: Publication
    volume: Volume
    source: GameSource
    problems: Problems
    references: References | None = None
    images: Images = field(init=False)

    def __post_init__(self) -> None:
        self.images = Images(self.publication)


class BlockReader:
    """Reads one page. A heading keeps the level of its tag, for the caller to settle."""

    def __init__(self, printing: PrintContext, page: Page):
        self._printing = printing
        self._page = page
        self._notes = {
            note.get("id"): note for note in page.body.xpath("./div[@data-is='footnotes']/ol/li")
        }
        # The footnotes that have been set where they are mentioned.
        self._noted: set[HtmlElement] = set()
        self._inline = self._new_inline()

    def read(self, element: HtmlElement, line_width: LineWidth) -> list[Node]:
        """The blocks inside an element of the page, which may be its whole body."""
        self._inline.mark(self._page.path)
        blocks = self._blocks(element, line_width)
        if anchors := self._inline.take_anchors():
            blocks.append(node("span", anchors))
        sent, arrived = " ".join(_printable_texts(element)), " ".join(every_text(blocks))
        self._printing.problems.add(*lost_on_the_way(self._page, sent, arrived, "Print"))
        return blocks

    def _new_inline(self) -> InlineReader:
        shared = self._printing
        return InlineReader(
            shared.volume, self._page, shared.images, shared.references, shared.problems, self._note
        )

    def _blocks(self, element: HtmlElement, line_width: LineWidth, kind: str = "p") -> list[Node]:
        """The blocks inside an element. Text between them becomes paragraphs of this `kind`."""
        inline, blocks = self._inline, []
        run = inline.text(element.text)
        for child in element:
            if not is_printed(child) or next(child.iter(*_BLOCKS), None) is None:
                run += inline.element(child)
            else:
                blocks += self._paragraph(kind, run)
                blocks += self._block(child, line_width)
                run = []
            run += inline.text(child.tail)
        return blocks + self._paragraph(kind, run)

    def _paragraph(self, kind: str, run: TextRun) -> list[Node]:
        run = self._inline.finish(run)
        if not run:
            return []
        if kind == "p" and any(isinstance(each, dict) and each["t"] == "break" for each in run):
            kind = "lines"
        return [node(kind if text_of(run).strip() else "picture", run)]

    def _block(self, element: HtmlElement, line_width: LineWidth) -> list[Node]:
        self._inline.mark_element(element)
        meaning = meaning_of(element)
        if element.tag in HEADINGS:
            return self._heading(element)
        if meaning in _BOXES:
            return self._box(_BOXES[meaning], element, line_width)
        match meaning:
            case "note":
                return self._box(element.get("data-kind", "aside"), element, line_width)
            case "facts":
                return self._pairs(element, node("break"))
            case "figures":
                return self._pairs(element, "\u2003")
            case "throws":
                return [node("throws", self._inline.finish(self._inline.inside(element)))]
            case "footnotes" if self._noted.issuperset(self._notes.values()):
                return []
        match element.tag:
            case "rules-calculator":
                return self._calculator(element.get("name", ""), line_width)
            case "ul" | "ol":
                return self._list(element, line_width)
            case "table":
                return self._table(element, line_width)
            case "pre":
                text = breakable(element.text_content().expandtabs(4).strip("\n"))
                return [node("code", [*self._inline.take_anchors(), text])]
            case "hr":
                return [node("rule")]
        return self._blocks(element, line_width, _PARAGRAPHS.get(meaning, "p"))

    def _heading(self, element: HtmlElement) -> list[Node]:
        level = int(str(element.tag)[1])
        if self._printing.references and (level <= 2 or meaning_of(element) == "title"):
            self._printing.references.start_section()
        run = self._inline.finish(self._inline.unlinked(element))
        if not (plain := text_of(run).strip()):
            return [node("picture", run)] if run else []
        return [node("h", run, level=level, plain=plain)]

    def _box(self, kind: str, element: HtmlElement, line_width: LineWidth) -> list[Node]:
        blocks = self._blocks(element, line_width.indented())
        return [node("box", blocks, kind=kind, keep=is_short(blocks, line_width.indented()))]

    def _list(self, element: HtmlElement, line_width: LineWidth) -> list[Node]:
        items = [
            node("item", blocks, number=number)
            for number, child in numbered(element, filter(is_printed, element))
            if child not in self._noted
            for blocks in [self._block(child, line_width.indented())]
        ]
        style = _LIST_STYLES.get(meaning_of(element), str(element.tag))
        strays = self._strays(element, ".")
        return [*strays, node("list", items, style=style)] if items else strays

    def _table(self, element: HtmlElement, line_width: LineWidth) -> list[Node]:
        # A header is repeated, so any anchor that would land in it goes above the table.
        for marked in element.xpath("./thead//*[@id or @name]"):
            self._inline.mark_element(marked)
        anchors = self._inline.take_anchors()

        def read_cell(cell: HtmlElement, repeats: bool) -> list[Node]:
            linking = self._inline.linking
            self._inline.linking = linking and not repeats
            self._inline.mark_element(cell)
            blocks = self._blocks(cell, line_width.indented()) if is_printed(cell) else []
            self._inline.linking = linking
            return without_headings(blocks)

        others = element.xpath("./*[not(self::tr or tr or self::colgroup)]")
        caption = [block for other in others for block in read_cell(other, False)]
        caption += self._strays(element, "(. | ./tr | ./*[tr] | ./*/tr)")
        if anchors:
            caption.insert(0, node("span", anchors))
        return read_table(element, caption, read_cell, line_width)

    def _strays(self, element: HtmlElement, within: str) -> list[Node]:
        """Text typed between a list's items or a table's cells."""
        return self._paragraph("p", self._inline.text(" ".join(element.xpath(f"{within}/text()"))))

    def _pairs(self, element: HtmlElement, between: Node | str) -> list[Node]:
        """Labels and their values, in one paragraph."""
        inline = self._inline
        run: TextRun = []
        for label, value in zip(element.iter("dt"), element.iter("dd"), strict=False):
            pair = [node("bold", inline.inside(label)), *inline.text(" "), *inline.inside(value)]
            if run:
                run.append(between)
            run += inline.finish(pair)
        return [node("lines", run)]

    def _note(self, id: str) -> Node | None:
        """A footnote where it is mentioned. Outside a book, it stays at the end of its page."""
        note = self._notes.get(id)
        if note is None or self._printing.references is None:
            return None
        label = f"footnote {self._page.path}#{id}"
        if note in self._noted:
            return node("footnote", again=label)
        self._noted.add(note)
        outer, self._inline = self._inline, self._new_inline()
        blocks = self._blocks(note, LineWidth(40))
        self._inline = outer
        number = str(list(self._notes).index(id) + 1)
        return node("footnote", without_headings(blocks), label=label, number=number)

    def _calculator(self, id: str, line_width: LineWidth) -> list[Node]:
        """A box that stands for a live calculator, with its look-up tables."""
        printing, game = self._printing, self._printing.source.game
        if id not in game.rules.calculators:
            return []
        rule, entry = game.rules.calculators[id], printing.volume.entries.find(f"calculator:{id}")
        if entry:
            self._inline.mark(entry.address)
        head = self._blocks(
            parse_html(join(tag("dt", rule.title), tag("p", rule.summary, data_is="hint"))),
            line_width,
        )
        if site := printing.publication.project.site_url:
            address = site + quote(f"{self._page.path}#calc-{id}", safe="/#")
            head.append(qr_code(address, game.phrase("Open the live calculator")))
        html = join(
            lookups_html(printing.source, id, printing.problems), self._rests_on(rule.notes)
        )
        blocks = [node("masthead", head), *self._blocks(parse_html(html), line_width.indented())]
        return [node("box", blocks, kind="lookup", keep=is_short(blocks, line_width.indented()))]

    def _rests_on(self, ids: list[str]) -> Iterator[Html]:
        """Links to the rulings and gaps with these ids, which only a book has pages for."""
        volume = self._printing.volume
        notes = [
            volume.entries.find(f"ruling:{id}") or volume.entries.find(f"gap:{id}") for id in ids
        ]
        links = [
            join("; " if index else "", tag("a", note.name, href=SITE + note.address))
            for index, note in enumerate(filter(None, notes))
        ]
        if links and self._printing.references:
            yield tag("p", tag("b", volume.phrase("Rulings and gaps:")), " ", links, data_is="hint")


def _printable_texts(element: HtmlElement) -> Iterator[str]:
    """The texts inside `element` that paper should show. A calculator is set from its rule."""
    yield element.text or ""
    for child in element:
        if is_printed(child) and meaning_of(child) not in ("rules-calculator", "footnote-mark"):
            yield from _printable_texts(child)
        yield child.tail or ""
