"""A volume: the pages that share a menu and a search."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from rules_core import RulesError
from rules_core.collections import Collection
from rules_core.wording import Phrasebook
from rulewright.languages import ENGLISH, language_of
from rulewright.pages.entries import Entries
from rulewright.pages.page import Page
from rulewright.pages.passages import Passage
from rulewright.problems import Place, Problems
from rulewright.reading.files import read_page
from rulewright.reading.game import GameSource
from rulewright.translations import translated_phrases


@dataclass(eq=False)
class Volume:
    """One game's pages in reading order or, with no `source`, the pages outside every game."""

    path: str
    title: str
    folder: Path
    source: GameSource | None
    # Converts Markdown as its pages were converted.
    to_html: Callable[[str], str]
    # A tag in its standard spelling, such as `pt-BR`.
    language: str = ENGLISH
    pages: list[Page] = field(default_factory=list)
    entries: Entries = field(default_factory=Entries)
    collections: dict[str, Collection] = field(default_factory=dict)
    # The items of the game's `pages` that name nothing but pages which are left out.
    unpublished: set[str] = field(default_factory=set)
    # What has been parsed in search of a problem's place, which may hold more problems.
    _passages: dict[tuple[Place, str], Passage] = field(default_factory=dict, repr=False)

    @property
    def phrase(self) -> Phrasebook:
        return Phrasebook(self.words, self.direction)

    @property
    def direction(self) -> str:
        """`ltr` or `rtl`."""
        chosen = self.source.game.rules.direction if self.source else None
        return chosen or language_of(self.language).direction

    @property
    def words(self) -> Mapping[str, str]:
        """The replacements for the product's own phrases."""
        return self.source.game.rules.words if self.source else translated_phrases(self.language)

    def problems_of(self, problems: Problems) -> Problems:
        """`problems`, less any look-up of an entry that this game has already reported."""
        return problems.knowing(self.source.left_out if self.source else ())

    @cached_property
    def children(self) -> dict[Page, list[Page]]:
        """The pages directly under each page, entries aside. Ask once every page is written."""
        children: dict[Page, list[Page]] = {}
        for page in self.pages:
            if page.role != "entry" and (parent := self.parent(page)):
                children.setdefault(parent, []).append(page)
        return children

    def parent(self, page: Page) -> Page | None:
        path = page.path
        while path:
            path = path[: path.rfind("/", 0, -1) + 1]
            if path in self._by_path:
                return self._by_path[path]
        return None

    @cached_property
    def _by_path(self) -> dict[str, Page]:
        return {page.path: page for page in self.pages}

    def places_in(self, page: Page, search: Callable[[Passage], list[Place]]) -> list[Place]:
        """Every place at which something on `page` was written. There is always at least one.

        `search` is one of Passage's methods. It is tried on the page's own Markdown, and then on
        the game's data, which macros show. If it finds nothing, the place is the page's start.
        This parses the page again, so it is only for reporting a problem.
        """
        places = [place for passage in self.passages_of(page) for place in search(passage)]
        if not places and page.role != "entry":
            places = [place for passage in self.data_passages for place in search(passage)]
        return places or [Place(page.file, page.line)]

    def places_of_link(self, page: Page, address: str) -> list[Place]:
        """As `places_in`, for the links and pictures on `page` whose address was written so."""
        return self.places_in(page, lambda passage: passage.places_of_link(address))

    def passages_of(self, page: Page) -> Iterator[Passage]:
        """The page's own text, and then that of each file that it includes."""
        text = page.text
        if page.role == "entry":  # These are lines of data, whose indents don't mean code.
            text = "\n".join(line.lstrip() for line in text.split("\n"))
        texts = {Place(page.file, page.line): text}
        for file in page.included:
            with suppress(RulesError):  # It has been changed since the page was made.
                texts[Place(file)] = read_page(file)
        for start, text in texts.items():
            yield self._passages.setdefault((start, text), Passage(start, text, self.to_html))

    @cached_property
    def data_passages(self) -> list[Passage]:
        """Each text in the game's data, placed at its key."""
        texts = self.source.document.texts() if self.source else ()
        return [Passage(place, text, self.to_html, has_lines=False) for place, text in texts]


def outermost(games: Sequence[Volume]) -> list[Volume]:
    """The games that a site lists: those at its top level or, if there are none, all of them."""
    return [game for game in games if game.path.count("/") == 1] or list(games)
