"""Turns the `nav` of mkdocs.yml into items of the menu, and reports those that it can't show."""

from collections.abc import Iterator

from rules_core import RulesError
from rules_core.errors import UnknownNameError
from rulewright.pages import Publication
from rulewright.pages.paths import path_named_by, site_path
from rulewright.problems import Problems
from rulewright.project import GAME_FILE, NavItem
from rulewright.site.menu import MenuItem

_IN_A_GAME = (
    f"`nav` does nothing for a game's pages. Order them with `pages` in its {GAME_FILE}, and give "
    "each a `title` in its front matter."
)
_NO_MENU = "`nav` does nothing here. It makes the menu of the pages outside the games."


def nav_items(publication: Publication, problems: Problems) -> list[MenuItem]:
    """The items for the pages outside the games. A private page is passed over in silence."""
    items: list[MenuItem] = []
    for item in publication.project.nav:
        try:
            items += _menu_item(item, publication)
        except RulesError as error:
            problems.warn(item.place, error)
    return _without_empty_sections(items)


def _without_empty_sections(items: list[MenuItem]) -> list[MenuItem]:
    """Even the title of a section of private pages may give something away."""
    kept: list[MenuItem] = []
    for item in reversed(items):
        if item.role != "section" or (kept and kept[-1].depth > item.depth):
            kept.append(item)
    return kept[::-1]


def _menu_item(item: NavItem, publication: Publication) -> Iterator[MenuItem]:
    site, name = publication.volumes[0], item.target
    if name is None or item.is_external:
        if not site.pages:
            raise RulesError(_NO_MENU)
        if name is None:
            yield MenuItem(item.title or "", "", item.depth, "section")
        else:
            yield MenuItem(item.title or name, name, item.depth, is_external=True)
        return
    path, file = path_named_by(name), publication.project.docs / name
    for volume in publication.volumes:
        for page in volume.pages:
            if page.path != path:
                continue
            if volume is not site and path != volume.path:
                raise RulesError(_IN_A_GAME)
            if item.title and not site.pages:
                raise RulesError(_NO_MENU)
            yield MenuItem(item.title or page.title, path, item.depth)
            return
    if publication.claim(site_path(name)):
        yield MenuItem(item.title or file.name, site_path(name), item.depth)
    elif not publication.privacy.reason(file):
        names = [publication.project.name_of(page.file) for page in site.pages if page.text]
        raise UnknownNameError("page", name, names).prefixed("`nav`:")
