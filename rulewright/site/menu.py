"""What each page's menu lists. It stays short however many pages there are."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from lxml.html import HtmlElement

from rulewright.pages import Page, Volume
from rulewright.pages.chapters import chapter_headings, heading_text

MAX_NEIGHBOURS = 40


class MenuItem(NamedTuple):
    title: str
    # A page's path or a file's, from the site's root, or else a web address. A section has none.
    target: str
    depth: int = 0
    role: Literal["prose", "tool", "section"] = "prose"
    is_external: bool = False
    # Where a chapter starts on its page.
    anchor: str = ""
    # The anchor and title of each section, if the reader is on this page.
    sections: tuple[tuple[str, str], ...] = ()


class Menu:
    """A volume's menu, which follows its folders.

    `nav` is what mkdocs.yml lists. If it has more than pages, it is the top of the menu as it
    stands. `games` come last, unless `nav` has placed them.
    """

    def __init__(self, volume: Volume, nav: Sequence[MenuItem], games: Sequence[Volume]):
        self._volume = volume
        self._reading = [page for page in volume.pages if page.role == "prose"]
        self._places = {page: place for place, page in enumerate(self._reading)}
        self._ranks = {
            page: rank for pages in volume.children.values() for rank, page in enumerate(pages)
        }
        paths = {page.path for page in volume.pages}
        has_more_than_pages = any(
            item.role == "section" or item.target not in paths for item in nav
        )
        self._top = list(nav) if has_more_than_pages else []
        self._in_top = {item.target for item in self._top if item.role != "section"}
        self._games = [MenuItem(game.title, game.path, role="tool") for game in games]
        self._chapters = {
            page.path: headings
            for page in volume.pages
            if page.text and page.role != "entry" and (headings := chapter_headings(page.body))
        }

    def items(self, current: Page) -> tuple[MenuItem, ...]:
        """The top of the volume, opened along the way to `current`."""
        trail = [current]
        while (parent := self._volume.parent(trail[0])) is not None:
            trail.insert(0, parent)
        home, below = [_item(trail[0], 0)], [*self._below(trail, 0), *self._games]
        pages = [*self._unlisted(home), *self._top, *self._unlisted(below)]
        is_short = sum(len(self._chapters.get(each.target, ())) for each in pages) <= MAX_NEIGHBOURS
        items: list[MenuItem] = []
        for item in pages:
            if item.role == "section":
                items.append(item)
            elif item.target == current.path and current.role != "entry":
                items += self._opened(
                    item, current.body.xpath("descendant::*[self::h1 or self::h2[@id]]")
                )
            else:
                items += self._opened(item, self._chapters.get(item.target, []) if is_short else [])
        return tuple(items)

    def beside(self, page: Page, step: int) -> Page | None:
        """The page before or after this one, for those who read straight through."""
        place = self._places.get(page)
        if place is None or not 0 <= place + step < len(self._reading):
            return None
        return self._reading[place + step]

    def _opened(self, page: MenuItem, headings: list[HtmlElement]) -> list[MenuItem]:
        """A page's item, and one for each chapter among `headings`, with the sections of each.

        A page that is named after its first chapter stands for it, and the rest follow. A page
        with a title of its own has them all beneath it.
        """
        if not headings:
            return [page]
        chapters = self._chapters.get(page.target, [])
        is_first_chapter = bool(chapters) and heading_text(chapters[0]) == page.title
        is_beside = is_first_chapter or page.target == self._volume.path
        starts = set(chapters[1:] if is_first_chapter else chapters)
        items: list[tuple[MenuItem, list[tuple[str, str]]]] = [(page, [])]
        for heading in headings:
            anchor, title = heading.get("id", ""), heading_text(heading)
            if heading in starts and anchor:
                depth = page.depth if is_beside else page.depth + 1
                items.append((page._replace(title=title, anchor=anchor, depth=depth), []))
            elif heading.tag == "h2":
                items[-1][1].append((anchor, title))
        return [item._replace(sections=tuple(sections)) for item, sections in items]

    def _below(self, trail: list[Page], depth: int) -> Iterator[MenuItem]:
        pages, opened = self._volume.children.get(trail[0], []), trail[1:2]
        middle = self._ranks.get(opened[0], 0) if opened else 0
        start = max(0, min(middle - MAX_NEIGHBOURS // 2, len(pages) - MAX_NEIGHBOURS))
        tools = [page for page in pages[-MAX_NEIGHBOURS:] if page.role != "prose"]
        for page in dict.fromkeys([*pages[start : start + MAX_NEIGHBOURS], *tools]):
            if not self._only_repeats_nav(page):
                yield _item(page, depth)
            if page in opened:
                yield from self._below(trail[1:], depth + 1)

    def _only_repeats_nav(self, page: Page) -> bool:
        """Whether this is the page that we made for a folder, all of whose pages `nav` lists."""
        if not self._top or page.text or page not in self._volume.children:
            return False
        inside = self._volume.children[page]
        return all(each.path in self._in_top or self._only_repeats_nav(each) for each in inside)

    def _unlisted(self, items: list[MenuItem]) -> list[MenuItem]:
        return [item for item in items if item.target not in self._in_top]


def _item(page: Page, depth: int) -> MenuItem:
    return MenuItem(page.title, page.path, depth, "prose" if page.role == "prose" else "tool")
