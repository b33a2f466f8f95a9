"""Resolves every link to a path from the site's root, and reports those that lead nowhere."""

import posixpath
import re
from collections.abc import Iterable, Sequence
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from lxml.html import HtmlElement

from rules_core import RulesError
from rules_core.errors import UnknownNameError
from rulewright.pages.page import SITE, Page, Publication, Volume
from rulewright.pages.paths import address, joined, page_path
from rulewright.problems import Problems
from rulewright.reading.files import tidy
from rulewright.reading.game import RULE_SECTIONS

# Finding the nearest name is slow, and nobody reads more of them than this.
MAX_SUGGESTIONS = 200

_ELSEWHERE = re.compile(r"//|(?!game:|rule:|javascript:)[a-z][a-z0-9+.-]*:", re.IGNORECASE)
_ADDRESSES = {"a": "href", "img": "src", "audio": "src", "video": "src", "source": "src"}
# Pages whose mentions are the rules themselves, not lists made from them.
_USING_ROLES = ("prose", "entry")


class Linker:
    def __init__(self, publication: Publication, unread: Sequence[str], problems: Problems):
        """`unread` holds the paths of games that have no pages until a mistake is fixed."""
        self._publication = publication
        self._unread = tuple(unread)
        self._problems = problems
        self._suggestions = 0
        pages = [page for volume in publication.volumes for page in volume.pages]
        self._anchors = {page.path: _unique_anchors(page) for page in pages}
        self._anchors.setdefault("", {})
        self._generated = {
            game.path + name
            for game in publication.games
            for name in ["rules.json", *(f"{id}/entries.json" for id in game.collections)]
        }

    def resolve(self, volume: Volume, page: Page) -> None:
        section = ""
        for element in list(page.body.iter("h2", "h3", "div", "rules-calculator", *_ADDRESSES)):
            if element.tag in ("h2", "h3"):
                section = element.get("id", section)
            attribute = _ADDRESSES.get(str(element.tag), "")
            written = element.get(attribute, "") if attribute else ""
            key = element.get("data-entry")
            if written.startswith("rule:"):
                key = self._to_entry(volume, page, element, unquote(written.removeprefix("rule:")))
            elif written and not _ELSEWHERE.match(written):
                self._to_path(volume, page, element, attribute)
            entry = volume.entries.find(key) if key else None
            if entry and page.role in _USING_ROLES and entry.address != page.path:
                entry.uses.setdefault(page, section)

    def _to_entry(self, volume: Volume, page: Page, link: HtmlElement, typed: str) -> str | None:
        entry = volume.entries.find(typed)
        if entry is None:
            problem = self._unknown(
                "rule", typed, (entry.id for entry in volume.entries), RULE_SECTIONS
            )
            problems = self._problems.knowing(volume.source.left_out if volume.source else ())
            problems.warn(volume.place_of(page, f"[[{typed}", f"rule:{typed}"), problem)
            link.drop_tag()
            return None
        link.set("href", SITE + entry.address)
        if entry.kind != "calculator":
            link.set("data-define", "")
        return entry.key

    def _to_path(self, volume: Volume, page: Page, element: HtmlElement, attribute: str) -> None:
        written = element.attrib[attribute]
        typed = written.removeprefix("game:")
        before, _, anchor = typed.partition("#")
        path, mark, query = before.partition("?")
        path, anchor = unquote(path).replace("\\", "/"), unquote(anchor)
        from_top = written.startswith("game:") or path.startswith("/")
        folder = volume.folder if from_top else page.file.parent
        start = self._path_of(volume, folder)
        try:
            target = self._find(start, path) if path else page.path
        except RulesError as refusal:
            self._problems.error(volume.place_of(page, f"({typed})", typed), str(refusal))
            return
        problem, privacy = None, self._publication.privacy
        if target is None and (pdf := joined(start, path)).endswith(".pdf"):
            target = pdf
            self._publication.pdf_links[pdf] = volume.place_of(page, typed)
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
            place = volume.place_of(page, f"({typed})", typed, unquote(typed))
            self._problems.warn(place, problem.prefixed("Dead link."))
        if target is not None and not (problem and target == page.path):
            element.set(attribute, SITE + target + mark + query + f"#{anchor}" * bool(anchor))
        elif element.tag == "a":
            element.drop_tag()
        else:
            element.tail = element.get("alt", "") + (element.tail or "")
            element.drop_tree()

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
        return volume.path + address("".join(f"{part}/" for part in inside))

    def _unknown(
        self, kind: str, name: str, known: Iterable[str], sections: Sequence[str] = ()
    ) -> RulesError:
        self._suggestions += 1
        return UnknownNameError(
            kind, name, sorted(known) if self._suggestions <= MAX_SUGGESTIONS else [], sections
        )


def _unique_anchors(page: Page) -> dict[str, str]:
    """The page's anchors, by each spelling. Where a macro is used twice, the first keeps the id."""
    anchors: dict[str, str] = {}
    elements = page.body.xpath(".//*[@id] | .//a[@name]")
    # An entry comes before a heading of the same name, as links to its definition depend on it.
    for element in sorted(elements, key=lambda each: "data-card" not in each.attrib):
        anchor = element.get("id") or element.get("name", "")
        if anchor in anchors:
            element.attrib.pop("id", None)
        anchors[anchor] = anchor
    return {_loose(anchor): anchor for anchor in reversed(anchors)} | anchors


def _loose(anchor: str) -> str:
    """GitHub, Jekyll and MkDocs make a heading's punctuation into different anchors."""
    return re.sub(r"[\W_]", "", anchor.casefold())
