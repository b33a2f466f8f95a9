"""Pages, the volumes that hold them, and the entries that they link to."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from lxml.html import HtmlElement

from rules_core import RulesError
from rules_core.collections import Collection
from rules_core.wording import Phrasebook
from rulewright.pages.passages import Passage
from rulewright.privacy import Privacy
from rulewright.problems import Place, Problems
from rulewright.project import Project
from rulewright.reading.files import read_page
from rulewright.reading.game import GameSource

# Once resolved, a link within the site is this followed by a path from the site's root.
SITE = "site:"


@dataclass(eq=False)
class Page:
    """A page as elements. Once it is published, its `body` is shared and must not be changed."""

    # From the site's root: "" or a path that ends in a slash.
    path: str
    title: str
    body: HtmlElement
    # Where it was written, and what is written there, with spaces for comments.
    # A generated page has no text.
    file: Path
    text: str = ""
    # "prose" for an author's page, or else what the page gathers, such as "glossary".
    role: str = "prose"
    description: str = ""
    # The line of the file at which `text` starts.
    line: int = 1
    # The other files that its Markdown came from: templates, and what it includes.
    included: Sequence[Path] = ()


class WrittenPage(NamedTuple):
    """A page as text, before it is parsed and linked. Its other fields are those of a Page."""

    path: str
    title: str
    # The heading and the author's words. An entry has none, as its card holds its heading.
    html: str
    # What a macro adds below them. It is parsed apart, in case the author left a tag open.
    generated: str
    file: Path
    text: str = ""
    role: str = "prose"
    description: str = ""
    line: int = 1
    included: Sequence[Path] = ()

    def as_page(self, title: str, description: str, body: HtmlElement) -> Page:
        return Page(
            self.path,
            title,
            body,
            self.file,
            self.text,
            self.role,
            description,
            self.line,
            self.included,
        )


@dataclass(eq=False)
class Entry:
    """Something with an id that pages can link to, such as a condition."""

    kind: str
    id: str
    name: str
    # Where it is defined: a page's path, and perhaps an anchor.
    address: str
    aliases: list[str] = field(default_factory=list)
    # When its name is a link: "always", "first" in each section, "emphasised" or "never".
    mentions: str = "never"

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.id}"


class Entries:
    """Finds an entry by `kind:id`, by id, or by name. The first to claim a word keeps it."""

    def __init__(self) -> None:
        self._all: list[Entry] = []
        self._ids: dict[str, Entry] = {}
        self._names: dict[str, Entry] = {}

    def __iter__(self) -> Iterator[Entry]:
        return iter(self._all)

    def add(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self._all.append(entry)
            for id in (entry.key, entry.id):
                self._ids.setdefault(id, entry)
            for name in (entry.name, *entry.aliases):
                self._names.setdefault(name.casefold(), entry)

    def find(self, typed: str) -> Entry | None:
        return self._ids.get(typed) or self._names.get(typed.casefold())


@dataclass(eq=False)
class Volume:
    """One game's pages in reading order or, with no `source`, the pages outside every game."""

    path: str
    title: str
    folder: Path
    source: GameSource | None
    # Converts Markdown as its pages were converted.
    to_html: Callable[[str], str]
    pages: list[Page] = field(default_factory=list)
    entries: Entries = field(default_factory=Entries)
    collections: dict[str, Collection] = field(default_factory=dict)
    # The items of the game's `pages` that name nothing but pages which are left out.
    unpublished: set[str] = field(default_factory=set)
    # What has been parsed in search of a problem's place, which may hold more problems.
    _passages: dict[tuple[Place, str], Passage] = field(default_factory=dict, repr=False)

    @property
    def phrase(self) -> Phrasebook:
        return self.source.game.phrase if self.source else Phrasebook({})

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


class PdfLink(NamedTuple):
    """A link to a PDF that is none of the author's files, and may be one that we make."""

    # From the site's root.
    path: str
    written: str
    volume: Volume
    page: Page


@dataclass
class Publication:
    """All of a project that readers get: its pages, and the author's other files."""

    project: Project
    privacy: Privacy
    # The pages outside every game come first.
    volumes: list[Volume]
    # Images and other files, by their path from the site's root.
    files: dict[str, Path]
    # The same for those that are published only once a page links to them.
    unlinked: dict[str, Path] = field(default_factory=dict)
    # Links to a game's own PDFs, which are checked once it is known which it has.
    pdf_links: list[PdfLink] = field(default_factory=list)

    def claim(self, path: str) -> bool:
        """Whether there is a file at `path`. If there is, it will be published.

        Raises RulesError for a file that holds a collection's hidden fields.
        """
        if path in self.unlinked:
            self.privacy.require_showable(self.unlinked[path])
            self.files[path] = self.unlinked.pop(path)
        return path in self.files

    @property
    def games(self) -> list[Volume]:
        return self.volumes[1:]
