"""What each page's menu lists. It stays short however many pages there are."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from rulewright.pages import Page, Volume

MAX_NEIGHBOURS = 40


class MenuItem(NamedTuple):
    title: str
    # A page's path or a file's, from the site's root, or else a web address. A section has none.
    target: str
    depth: int = 0
    role: Literal["prose", "tool", "section"] = "prose"
    is_external: bool = False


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

    def items(self, current: Page) -> tuple[MenuItem, ...]:
        """The top of the volume, opened along the way to `current`."""
        trail = [current]
        while (parent := self._volume.parent(trail[0])) is not None:
            trail.insert(0, parent)
        home, below = [_item(trail[0], 0)], [*self._below(trail, 0), *self._games]
        return (*self._unlisted(home), *self._top, *self._unlisted(below))

    def beside(self, page: Page, step: int) -> Page | None:
        """The page before or after this one, for those who read straight through."""
        place = self._places.get(page)
        if place is None or not 0 <= place + step < len(self._reading):
            return None
        return self._reading[place + step]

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
