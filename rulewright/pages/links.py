"""Works out where each link leads, as a path from the site's root, and reports the dead ones."""

import posixpath
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote

from lxml.etree import XPath
from lxml.html import HtmlElement

from rules_core import RulesError
from rules_core.errors import UnknownNameError
from rulewright.pages.entries import Entry
from rulewright.pages.page import SITE, Page
from rulewright.pages.passages import ADDRESSES
from rulewright.pages.paths import joined, page_path, site_path
from rulewright.pages.publication import PdfLink, Publication
from rulewright.pages.volume import Volume
from rulewright.problems import Problem, Problems
from rulewright.reading.files import tidy
from rulewright.reading.game import RULE_SECTIONS

# Finding the nearest name is slow, and nobody reads more of them than this.
MAX_SUGGESTIONS = 200

_ELSEWHERE = re.compile(r"//|(?!game:|rule:|javascript:)[a-z][a-z0-9+.-]*:", re.IGNORECASE)
_WITH_AN_ANCHOR = XPath(".//*[@id] | .//a[@name]")
_SECTIONS = ("h2", "h3")
_SHOWS_AN_ENTRY = ("div", "rules-calculator")


class Link(NamedTuple):
    """An element that leads somewhere, or that shows an entry."""

    # Its address as it was written. It is empty if the element only shows an entry.
    written: str
    # The key of the entry that it shows, if it does.
    shows: str | None
    # The anchor of the section that it is in.
    section: str


class Target(NamedTuple):
    """Where a link leads."""

    # None for a dead link, which is published as its text.
    address: str | None
    # Whether it opens a definition over the page.
    defines: bool = False


def links_in(body: HtmlElement) -> list[Link]:
    """The links of a page, in order, less those to other sites."""
    return [link for link, _ in _links_and_elements(body)]


def send_to(targets: Sequence[Target], body: HtmlElement) -> None:
    """Rewrite each link that `links_in` finds in `body`, to lead to the target in its place."""
    for (link, element), target in zip(_links_and_elements(body), targets, strict=True):
        if target.address is None and element.tag == "a":
            element.drop_tag()
        elif target.address is None:
            element.tail = element.get("alt", "") + (element.tail or "")
            element.drop_tree()
        elif link.written:
            element.set(ADDRESSES[str(element.tag)], target.address)
            if target.defines:
                element.set("data-define", "")


def _links_and_elements(body: HtmlElement) -> list[tuple[Link, HtmlElement]]:
    found, section = [], ""
    for element in body.iter(*_SECTIONS, *_SHOWS_AN_ENTRY, *ADDRESSES):
        name = str(element.tag)
        if name in _SECTIONS:
            section = element.get("id", section)
        written = element.get(ADDRESSES[name], "") if name in ADDRESSES else ""
        link = Link(
            "" if _ELSEWHERE.match(written) else written, element.get("data-entry"), section
        )
        if link.written or link.shows:
            found.append((link, element))
    return found


def settle_anchors(body: HtmlElement) -> dict[str, str]:
    """A page's anchors, by each spelling. Where a macro is used twice, the first keeps the id."""
    anchors: dict[str, str] = {}
    elements = _WITH_AN_ANCHOR(body)
    # An entry comes before a heading of the same name, as links to its definition depend on it.
    for element in sorted(elements, key=lambda each: "data-card" not in each.attrib):
        anchor = element.get("id") or element.get("name", "")
        if anchor in anchors:
            element.attrib.pop("id", None)
        anchors[anchor] = anchor
    return {_loose(anchor): anchor for anchor in reversed(anchors)} | anchors


class Linker:
    """Follows links. A file that one leads to is claimed for the publication."""

    def __init__(
        self,
        publication: Publication,
        anchors: Mapping[str, Mapping[str, str]],
        unread: Sequence[str],
        problems: Problems,
    ):
        """`anchors` holds what `settle_anchors` gave for each page, by its path.

        `unread` holds the paths of games that have no pages until a mistake is fixed.
        """
        self._publication = publication
        self._unread = tuple(unread)
        self._problems = problems
        self._suggestions = 0
        self._reported: set[tuple[Page, str]] = set()
        self._anchors = {"": {}, **anchors}
        self._generated = {
            game.path + name
            for game in publication.games
            for name in ["rules.json", *(f"{id}/entries.json" for id in game.collections)]
        }

    def follow(self, link: Link, volume: Volume, page: Page) -> tuple[Target, Entry | None]:
        """Where a link on `page` leads, and the entry that it names or shows, if any."""
        if link.written.startswith("rule:"):
            return self._to_entry(link.written, volume, page)
        shown = volume.entries.find(link.shows) if link.shows else None
        return Target(link.written and self._to_path(link.written, volume, page)), shown

    def _to_entry(self, written: str, volume: Volume, page: Page) -> tuple[Target, Entry | None]:
        typed = unquote(written.removeprefix("rule:"))
        if entry := volume.entries.find(typed):
            return Target(SITE + entry.address, defines=entry.kind != "calculator"), entry
        problem = self._unknown("rule", typed, (each.id for each in volume.entries), RULE_SECTIONS)
        self._report(problem, written, volume, page)
        return Target(None), None

    def _to_path(self, written: str, volume: Volume, page: Page) -> str | None:
        typed = written.removeprefix("game:")
        before, _, anchor = typed.partition("#")
        path, mark, query = before.partition("?")
        path, anchor = unquote(path).replace("\\", "/"), unquote(anchor)
        from_top = written.startswith("game:") or path.startswith("/")
        folder = volume.folder if from_top else page.file.parent
        start = volume.path if from_top else self._path_of(volume, folder)
        try:
            target = self._find(start, path) if path else page.path
        except RulesError as refusal:
            self._report(refusal, written, volume, page, warning=False)
            return written
        problem, privacy = None, self._publication.privacy
        if target is None and (pdf := joined(start, path)).endswith(".pdf"):
            target = pdf
            self._publication.pdf_links.append(PdfLink(pdf, written, volume, page))
        elif target is None and (reason := privacy.reason(folder / tidy(path).lstrip("/"))):
            problem = RulesError(f"'{path}' {reason}, so it is not published.")
        elif target is None:
            near = (posixpath.relpath(each or ".", start or ".") + ".md" for each in self._anchors)
            problem = self._unknown("page or file", path, near)
        elif anchor and target in self._anchors:
            anchors = self._anchors[target]
            found = anchors.get(anchor) or anchors.get(_loose(anchor), "")
            if not found:
                problem = self._unknown("heading on that page", anchor, set(anchors.values()))
            anchor = found
        if problem:
            self._report(problem.prefixed("Dead link."), written, volume, page)
        # A link to a missing heading still leads to its page, unless the reader is already there.
        if target is None or (problem and target == page.path):
            return None
        return SITE + target + mark + query + (f"#{anchor}" if anchor else "")

    def _report(
        self, error: RulesError, written: str, volume: Volume, page: Page, *, warning: bool = True
    ) -> None:
        """Report `error` at each place where the page has a link with the address `written`."""
        if (page, written) not in self._reported:
            self._reported.add((page, written))
            places = volume.places_of_link(page, written)
            volume.problems_of(self._problems).add(*(Problem(at, error, warning) for at in places))

    def _find(self, start: str, path: str) -> str | None:
        """The site path of a page or file, as written from `start`, with or without `.md`."""
        for folder in [start, ""] if path.startswith("/") else [start]:
            full = joined(folder, path)
            if f"{full}/" in self._anchors:
                return f"{full}/"
            if self._publication.claim(full) or full in self._generated:
                return full
            if full == "." or full.lower().endswith((".md", ".markdown", ".html")):
                page = "" if full == "." else page_path(PurePosixPath(full))
                if page in self._anchors:
                    return page
            if f"{full}/".startswith(self._unread):
                return full
        return None

    def _path_of(self, volume: Volume, folder: Path) -> str:
        inside = folder.parts[len(volume.folder.parts) :]
        return volume.path + site_path("".join(f"{part}/" for part in inside))

    def _unknown(
        self, kind: str, name: str, known: Iterable[str], sections: Sequence[str] = ()
    ) -> RulesError:
        self._suggestions += 1
        choices = sorted(known) if self._suggestions <= MAX_SUGGESTIONS else []
        return UnknownNameError(kind, name, choices, sections)


def _loose(anchor: str) -> str:
    """GitHub, Jekyll and MkDocs make a heading's punctuation into different anchors."""
    return re.sub(r"[\W_]", "", anchor.casefold())
