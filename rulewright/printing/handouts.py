"""The loose sheets: a quick reference and decks of cards."""

import re

from macros import GameMacros, markdown
from macros.sorting import in_order
from rules_core.html import Html, join, tag
from rules_core.model import Json
from rulewright.format.print_choices import ALL_CONDITIONS, decks_of, find_shown
from rulewright.pages.dice_codes import mark_dice_codes
from rulewright.pages.entries import Entry
from rulewright.pages.markdown import parse_html
from rulewright.pages.page import Page
from rulewright.pages.wiki_links import WikiLinks
from rulewright.printing.blocks import BlockReader, PrintContext
from rulewright.printing.headings import settle_headings, without_headings
from rulewright.printing.nodes import LineWidth, Node, walk
from rulewright.project import GAME_FILE

_CARD = LineWidth(50)
_REFERENCE = LineWidth(46)
# A card may end after each piece, which runs to the end of a sentence or for a couple of lines.
_PIECE = re.compile(r".{1,160}?(?:[.!?;:।] |[。！？])|.{1,160}$|.{1,80} |.{1,80}", re.DOTALL)  # noqa: RUF001


def read_html(
    printing: PrintContext, html: Html, line_width: LineWidth, path: str = ""
) -> list[Node]:
    """Blocks for text from the game's data, as if it were on the page at `path`."""
    volume = printing.volume
    page = Page(path or volume.path, volume.title, parse_html(html), volume.folder / GAME_FILE)
    mark_dice_codes(page.body, printing.source.game)
    WikiLinks(volume.entries).mark(page)
    return BlockReader(printing, page).read(page.body, line_width)


def reference(printing: PrintContext) -> Json:
    """What reference.typ reads: the sections that the game lists under `print: reference`."""
    blocks: list[Node] = []
    for section in printing.source.game.rules.print.reference:
        lead = join(tag("h1", section.title), markdown(section.text or ""))
        own = read_html(printing, lead, _REFERENCE)
        for typed in section.show:
            own += _shown(printing, *find_shown(printing.source.game.rules, typed))
        settle_headings(own, 1)
        blocks += own
    return {"blocks": blocks}


def _shown(printing: PrintContext, kind: str, id: str) -> list[Node]:
    """The blocks for one thing that a section shows. Each kind has a macro of the same name."""
    macros = GameMacros(printing.source.game)
    if kind == "calculator":
        live = f".//rules-calculator[@name='{id}']"
        pages = (page for page in printing.volume.pages if page.body.find(live) is not None)
        path = next((page.path for page in pages), "")
        return read_html(printing, tag("rules-calculator", name=id), _REFERENCE, path)
    if kind == ALL_CONDITIONS:
        ids = [entry.id for entry in _entries(printing, "condition")]
        return read_html(printing, join(map(macros.condition, ids)), _REFERENCE)
    return read_html(printing, getattr(macros, kind)(id), _REFERENCE)


def cards(printing: PrintContext, deck: str, credits: list[Node]) -> Json:
    """What cards.typ reads: a card for each entry of a deck, and one for any `credits`."""
    pages = {page.path: page for page in printing.volume.pages}
    phrase, made = printing.volume.phrase, []
    for entry in _entries(printing, decks_of(printing.source.game.rules)[deck]):
        path, _, anchor = entry.address.partition("#")
        page = pages[path]
        element = page.body.get_element_by_id(anchor) if anchor else page.body
        blocks = BlockReader(printing, page).read(element, _CARD)
        name = next((each for each in blocks if each["t"] == "h"), None)
        blocks = without_headings([each for each in blocks if each is not name])
        made.append({"name": entry.name, "blocks": _in_pieces(blocks)})
    if credits:
        made.append({"name": phrase("Credits and licence"), "blocks": _in_pieces(credits)})
    return {"cards": made, "words": {"continued": phrase("continued")}}


def _in_pieces(blocks: list[Node]) -> list[Node]:
    """Cuts the text at each place where it may go on to another card."""
    for each in list(walk(blocks)):
        each["c"] = [
            piece
            for child in each["c"]
            for piece in (_PIECE.findall(child) if isinstance(child, str) else [child])
        ]
    return blocks


def _entries(printing: PrintContext, kind: str) -> list[Entry]:
    entries = (entry for entry in printing.volume.entries if entry.kind == kind)
    return in_order(entries, printing.volume.language, lambda entry: entry.name)
