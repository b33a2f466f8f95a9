"""Knows which chapter each of a manuscript's anchors has gone to."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from typing import NamedTuple

from rulewright.importing.chapters import Chapter
from rulewright.importing.lines import ANCHOR_MARK, HEADING, plain_text
from rulewright.importing.manuscript import Manuscript
from rulewright.names import slug


class Destination(NamedTuple):
    file_name: str
    # It is empty for the top of the page.
    anchor: str = ""


class Destinations:
    """A link may name an anchor that the author gave, a heading's words, or a brew's page."""

    def __init__(self, chapters: list[Chapter], manuscript: Manuscript):
        self._manuscript = manuscript
        self._top = Destination(chapters[0].file_name)
        self._given: dict[str, Destination] = {}
        self._loose: dict[str, Destination] = {}
        self._by_words: dict[str, Destination] = {}
        # Each heading's line in order, with where it has gone; and the headings of each page.
        self._headings: list[tuple[int, Destination]] = []
        self._on_page: dict[int, dict[str, Destination]] = defaultdict(dict)
        self._repeats: Counter[str] = Counter()
        # The anchors that links lead to, and that no heading stands for.
        self._wanted: set[Destination] = set()
        for chapter in chapters:
            self._read(chapter)
        self._headings.sort()

    def find(self, anchor: str, words: str) -> Destination | None:
        """Where a link to `#anchor` leads, if its text is `words`."""
        page = re.fullmatch(r"p(\d{1,6})", anchor) if self._manuscript.is_brew else None
        found = (
            self._given.get(anchor)
            or (page and self._on(int(page[1]), _loose(words)))
            or self._loose.get(_loose(anchor))
            or self._loose.get(_loose(re.sub(r"^p\d+-", "", anchor)))
            # Google Docs exports some anchors in links, but not on the headings that they name.
            or (None if page else self._by_words.get(_loose(words)))
            or (self._top if anchor in ("", "top") else None)
        )
        if found:
            self._wanted.add(found)
        return found or None

    def written_out(self, text: str, file_name: str) -> str:
        """A line with no marks, but with an element for each anchor that a link has asked for."""

        def element(mark: re.Match[str]) -> str:
            place = Destination(file_name, _own_id(mark[1]))
            if place not in self._wanted or self._given.get(mark[1]) != place:
                return ""
            self._wanted.remove(place)
            return f'<span id="{place.anchor}"></span>'

        return ANCHOR_MARK.sub(element, text)

    def _read(self, chapter: Chapter) -> None:
        on_this_page: Counter[str] = Counter()
        for index, line in enumerate(chapter.lines):
            heading = HEADING.match(line.text.lstrip(" >"))
            place = None
            if heading:
                words = plain_text(heading[2] or "", self._manuscript.held)
                name = slug(words) or "section"
                place = Destination(chapter.file_name, _numbered(name, on_this_page))
                place = place if index else Destination(chapter.file_name)
                # The manuscript numbered its repeats through the whole book.
                self._loose.setdefault(_loose(_numbered(name, self._repeats)), place)
                # Pandoc leaves a heading's number out of its anchor.
                self._loose.setdefault(re.sub(r"^\d+", "", _loose(words)), place)
                self._by_words.setdefault(_loose(words), place)
                self._headings.append((line.number, place))
                page = bisect_right(self._manuscript.page_starts, line.number)
                self._on_page[page].setdefault(_loose(words), place)
            for given in ANCHOR_MARK.findall(line.text):
                own = place or Destination(chapter.file_name, _own_id(given))
                self._given.setdefault(given, own)
                self._loose.setdefault(_loose(given), own)
        self._loose.pop("", None)
        self._by_words.pop("", None)

    def _on(self, page: int, words: str) -> Destination | None:
        """The heading that a link to a page names, or else the page's first, or the last before."""
        starts, headings = self._manuscript.page_starts, self._on_page.get(page, {})
        if not 1 <= page <= len(starts):
            return None
        named = (place for name, place in headings.items() if name and name in words)
        before = bisect_right(self._headings, starts[page - 1], key=lambda each: each[0])
        last = self._headings[max(before - 1, 0)][1]
        return headings.get(words) or next(named, None) or next(iter(headings.values()), last)


def _numbered(name: str, seen: Counter[str]) -> str:
    seen[name] += 1
    return name if seen[name] == 1 else f"{name}-{seen[name] - 1}"


def _own_id(anchor: str) -> str:
    """It differs from any heading's, so that it can't take a link from one."""
    return f"at-{slug(anchor)}"


def _loose(text: str) -> str:
    """Each program makes a heading's punctuation into a different anchor."""
    return re.sub(r"[\W_]", "", slug(text))
