"""Works out where each link leads, as a path from the site's root, and reports the dead ones."""

import posixpath
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote

from lxml.etree import strip_tags
from lxml.html import HtmlElement

from rules_core import RulesError
from rules_core.errors import UnknownNameError
from rulewright.pages.anchors import Anchors
from rulewright.pages.entries import Entry
from rulewright.pages.markdown import new_element
from rulewright.pages.name_index import NameIndex, NameMatch
from rulewright.pages.page import SITE, Page
from rulewright.pages.passages import ADDRESSES
from rulewright.pages.paths import joined, page_path, site_path
from rulewright.pages.publication import PdfLink, Publication
from rulewright.pages.volume import Volume
from rulewright.pages.web_files import IMAGES
from rulewright.privacy import is_set_aside
from rulewright.problems import Problem, Problems
from rulewright.reading.files import tidy
from rulewright.reading.game import RULE_SECTIONS

# Finding the nearest name is slow, and nobody reads more of them than this.
MAX_SUGGESTIONS = 200
MAX_MATCHES_NAMED = 5

_ELSEWHERE = re.compile(r"//|(?!game:|rule:|javascript:)[a-z][a-z0-9+.-]*:", re.IGNORECASE)
_SECTIONS = ("h1", "h2", "h3")
_SHOWS_AN_ENTRY = ("div", "rules-calculator")

_DEAD_LINK = "rules-dead-link"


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
    # Whether it falls back on a page, for want of the heading that it names.
    is_near_miss: bool = False


def links_in(body: HtmlElement) -> list[Link]:
    """The links of a page, in order, less those to other sites."""
    return [link for link, _ in _links_and_elements(body)]


def send_to(targets: Sequence[Target], body: HtmlElement) -> None:
    """Rewrite each link that `links_in` finds in `body`, to lead to the target in its place."""
    for (link, element), target in zip(_links_and_elements(body), targets, strict=True):
        if target.address is None and element.tag == "a":
            element.tag = _DEAD_LINK
        elif target.address is None:
            element.tail = element.get("alt", "") + (element.tail or "")
            element.drop_tree()
        elif link.written:
            element.set(ADDRESSES[str(element.tag)], target.address)
            if target.defines:
                element.set("data-define", "")
            if target.is_near_miss:
                element.attrib.pop("data-embed", None)
    strip_tags(body, _DEAD_LINK)  # To drop each by itself would take quadratic time.


def _links_and_elements(body: HtmlElement) -> list[tuple[Link, HtmlElement]]:
    found, section, title = [], "", body.find(".//h1")
    for element in body.iter(*_SECTIONS, *_SHOWS_AN_ENTRY, *ADDRESSES):
        name = str(element.tag)
        if name in _SECTIONS and element is not title:
            section = element.get("id", section)
        written = element.get(ADDRESSES[name], "") if name in ADDRESSES else ""
        link = Link(
            "" if _ELSEWHERE.match(written) else written, element.get("data-entry"), section
        )
        if link.written or link.shows:
            found.append((link, element))
    return found


class Linker:
    """Follows links. A file that one leads to is claimed for the publication."""

    def __init__(
        self,
        publication: Publication,
        anchors: Mapping[str, Anchors],
        unread: Sequence[str],
        problems: Problems,
    ):
        """`anchors` holds those of each page, by its path.

        `unread` holds the paths of games that have no pages until a mistake is fixed.
        """
        self._publication = publication
        self._unread = tuple(unread)
        self._problems = problems
        self._suggestions = 0
        self._reported: set[tuple[Page, str]] = set()
        self._anchors = {"": Anchors(new_element("div", {})), **anchors}
        self._indexes = {volume: NameIndex(volume, publication) for volume in publication.volumes}
        self._generated = {
            game.path + name
            for game in publication.games
            for name in ["rules.json", *(f"{id}/entries.json" for id in game.collections)]
        }

    def follow(self, link: Link, volume: Volume, page: Page) -> tuple[Target, Entry | None]:
        """Where a link on `page` leads, and the entry that it names or shows, if any."""
        written = link.written
        shown = volume.entries.find(link.shows) if link.shows else None
        if not written:
            return Target(""), shown
        try:
            if not written.startswith("rule:"):
                return self._to_path(written, volume, page), shown
            if entry := volume.entries.find(unquote(written.removeprefix("rule:"))):
                return Target(SITE + entry.address, defines=entry.kind != "calculator"), entry
            return self._to_name(written, volume, page), None
        except RulesError as refusal:  # The file is there, but may not be published.
            self._report(refusal, written, volume, page, warning=False)
            return Target(None), None

    def _to_name(self, written: str, volume: Volume, page: Page) -> Target:
        """Where `[[name]]` leads, if it is not an entry's name."""
        typed, index = unquote(written.removeprefix("rule:")), self._indexes[volume]
        name, _, anchor = (part.strip() for part in typed.partition("#"))
        if not name:
            return self._to_anchor(page.path, "", anchor, written, volume, page)
        if anchor and (found := index.by_title(typed, page.file)):
            anchor = ""  # The sign is part of a title, as in "C# minor".
        else:
            found = self._named(name, volume, page)
        if found:
            target = self._choose(found, name, written, volume, page)
            return self._to_anchor(target, "", anchor, written, volume, page)
        if entry := volume.entries.find(name):
            return self._to_anchor(
                entry.address.partition("#")[0], "", anchor, written, volume, page
            )
        if left_out := index.left_out(name, page.file):
            reason = self._publication.privacy.reason(left_out[0].file) or "is not a page"
            problem = RulesError(
                f"Dead link. '{left_out[0].name}' {reason}, so it is not published."
            )
        else:
            known = chain((each.id for each in volume.entries), index.page_names())
            if PurePosixPath(name).suffix.lower() in IMAGES:
                known = chain()  # A page with a similar name is no answer to a missing picture.
            problem = self._unknown("rule, page or file", name, known, RULE_SECTIONS)
        self._report(problem, written, volume, page)
        return Target(None)

    def _named(self, name: str, volume: Volume, page: Page) -> list[NameMatch]:
        """The best matches for a name. Another game's are found only by a path with a folder."""
        index, site = self._indexes[volume], self._publication.volumes[0]
        return (
            index.by_path(name, page.file)
            or index.by_title(name, page.file)
            or [
                found
                for other in self._indexes
                if other is not volume and ("/" in name or site in (volume, other))
                for found in self._indexes[other].by_path(name, page.file)
            ]
        )

    def _choose(
        self, found: list[NameMatch], name: str, written: str, volume: Volume, page: Page
    ) -> str:
        """The site path of the nearest match. It is a warning if there are more."""
        nearest, *others = sorted(found, key=lambda each: -_shared_folders(each.file, page.file))
        if others:
            names = " or ".join(f"'{each.name}'" for each in [nearest, *others][:MAX_MATCHES_NAMED])
            problem = (
                f"'{name}' could be {names}. It leads to the first. "
                "To choose, write more of its path."
            )
            self._report(RulesError(problem), written, volume, page)
        self._publication.claim(nearest.path)
        return nearest.path

    def _to_path(self, written: str, volume: Volume, page: Page) -> Target:
        typed = written.removeprefix("game:")
        before, _, anchor = typed.partition("#")
        path, mark, query = before.partition("?")
        path, anchor = unquote(path).replace("\\", "/"), unquote(anchor)
        from_top = written.startswith("game:") or path.startswith("/")
        folder = volume.folder if from_top else page.file.parent
        start = volume.path if from_top else self._path_of(volume, folder)
        target = self._find(start, path) if path else page.path
        if target is None and (pdf := joined(start, path)).endswith(".pdf"):
            target = pdf
            self._publication.pdf_links.append(PdfLink(pdf, written, volume, page))
        if target is not None:
            return self._to_anchor(target, mark + query, anchor, written, volume, page)
        # Unlike `[[name]]`, a path that has gone stale must not find a file in a `_` folder.
        namesakes = [
            each
            for each in self._indexes[volume].by_path(path, folder / page.file.name)
            if is_set_aside(PurePosixPath(path)) or not is_set_aside(PurePosixPath(each.name))
        ]
        # A link to something private must not lead to a public namesake in its place.
        if reason := self._publication.privacy.reason(folder / tidy(path).lstrip("/")):
            problem = RulesError(f"'{path}' {reason}, so it is not published.")
        elif namesakes:
            target = self._choose(namesakes, path, written, volume, page)
            return self._to_anchor(target, mark + query, anchor, written, volume, page)
        elif not from_top and (target := self._from_address(path, page)) is not None:
            return self._to_anchor(target, mark + query, anchor, written, volume, page)
        else:
            near = (
                posixpath.relpath(each, start or ".") + ".md"
                for each in self._anchors
                if each not in ("", start)
            )
            problem = self._unknown("page or file", path, near)
        self._report(problem.prefixed("Dead link."), written, volume, page)
        return Target(None)

    def _to_anchor(
        self, path: str, query: str, typed: str, written: str, volume: Volume, page: Page
    ) -> Target:
        """A link to a page or a file that is there, and to the anchor that was `typed`, if any."""
        anchor = self._anchors[path].find(typed) if typed and path in self._anchors else typed
        if anchor is not None:
            return Target(SITE + path + query + (f"#{anchor}" if anchor else ""))
        kind = "block on that page" if typed.startswith("^") else "heading on that page"
        problem = self._unknown(kind, typed, self._anchors[path].names)
        self._report(problem.prefixed("Dead link."), written, volume, page)
        # A link to a missing heading still leads to its page, unless the reader is already there.
        return Target(None if path == page.path else SITE + path + query, is_near_miss=True)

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

    def _from_address(self, path: str, page: Page) -> str | None:
        """Where `path` leads from the page's address, which is a folder deeper than its file.

        MkDocs, Hugo and Starlight leave such a link as `../combat/` for the browser to follow.
        """
        return self._find(page.path, path) if path.startswith("../") else None

    def _path_of(self, volume: Volume, folder: Path) -> str:
        inside = folder.parts[len(volume.folder.parts) :]
        return volume.path + site_path("".join(f"{part}/" for part in inside))

    def _unknown(
        self, kind: str, name: str, known: Iterable[str], sections: Sequence[str] = ()
    ) -> RulesError:
        self._suggestions += 1
        choices = sorted(known) if self._suggestions <= MAX_SUGGESTIONS else []
        return UnknownNameError(kind, name, choices, sections)


def _shared_folders(one: Path, other: Path) -> int:
    return sum(folder in other.parents for folder in one.parents)
