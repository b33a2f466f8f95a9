"""What surrounds a page: its header, menu and footer."""

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import quote

from markupsafe import Markup

from macros import templates_of
from rules_core.direction import html_with_figures_in_order
from rules_core.html import tag
from rules_core.rules import Look
from rulewright.colours import DARK_PAPER, LIGHT_PAPER, legible
from rulewright.languages import language_of
from rulewright.markers import ROOT
from rulewright.pages import Page, Publication, Volume
from rulewright.pages.paths import page_path
from rulewright.pages.volume import outermost
from rulewright.project import Project
from rulewright.site.addresses import PageAddresses
from rulewright.site.bundle import app_bundle, runtime_bundle, stemmer_file
from rulewright.site.menu import Menu, MenuItem
from rulewright.site.pictures import Pictures
from rulewright.site.search import search_file
from rulewright.site.stamps import page_name

_TEMPLATES = templates_of("rulewright.site")
# The pages in a phone's bar, by role, with their icons.
_TABS = {"glossary": "glossary", "calculators": "calculator", "party": "party", "screen": "pin"}
_GAME_LINK = re.compile(r'href="game:([^"#]*)')


class _MenuView(NamedTuple):
    """All that one page's menu shows. Hundreds of a collection's entries have the same one."""

    items: tuple[MenuItem, ...]
    # The page's path, if the menu lists it.
    current: str | None


class Frame:
    """Makes the pieces that the theme puts around each of one volume's pages."""

    def __init__(
        self,
        publication: Publication,
        volume: Volume,
        pictures: Pictures,
        nav: Sequence[MenuItem],
        addresses: PageAddresses,
    ):
        self._volume = volume
        self._project = publication.project
        self._addresses = addresses
        rules = volume.source.game.rules if volume.source else None
        site, top_games = publication.volumes[0], outermost(publication.games)
        self._menu = Menu(volume, [], []) if rules else Menu(volume, nav, top_games)
        self._menus: dict[_MenuView, str] = {}
        self._direction = _direction(volume, self._project)
        accent = (rules.look if rules else Look()).accent
        settings = _script_settings(volume, publication.games, addresses)
        self._values = {
            "volume": volume,
            "rules": rules,
            "direction": self._direction,
            "is_european": language_of(volume.language).is_european,
            "site": site if site.pages and rules else None,
            "theme": self._project.theme,
            "phrase": volume.phrase,
            "assets": app_bundle().folder,
            "pictures": pictures,
            "accents": (legible(accent, LIGHT_PAPER), legible(accent, DARK_PAPER)),
            "settings": json.dumps(settings, ensure_ascii=False),
            "tabs": [(page, _TABS[page.role]) for page in volume.pages if page.role in _TABS],
            "root": Markup(ROOT),
            "link": self._link,
        }
        self._shared = {name: self._render(name) for name in ("head", "header", "start")}
        self._shared["footer"] = _GAME_LINK.sub(self._from_root, self._render("footer"))

    def around(self, page: Page, shown_at: str, root: str, stamp: str) -> dict[str, str]:
        """The pieces for `Theme.page`, when `page` is shown at the path `shown_at`.

        `root` leads from there to the site's root.
        """
        volume, project = self._volume, self._project
        marks = tag(
            "div",
            id="rw-stamp",
            hidden=True,
            data_stamp=stamp,
            data_name=page_name(root + page.path),
            data_path=shown_at,
        )
        html = self._shared | {
            "start": marks + self._shared["start"],
            "menu": self._menu_html(page),
            "turn": self._turn_html(page),
        }
        url = quote(self._addresses.link(shown_at))
        return {name: each.replace(ROOT, root) for name, each in html.items()} | {
            "title": page.title,
            "window_title": " · ".join(dict.fromkeys([page.title, volume.title])),
            "description": page.description or project.theme.description,
            "role": "home" if page.path == volume.path else page.role,
            "language": volume.language,
            "direction": self._direction,
            "url": url,
            "canonical_url": project.site_url + url if project.site_url else "",
        }

    def _menu_html(self, page: Page) -> str:
        view = _MenuView(self._menu.items(page), None if page.role == "entry" else page.path)
        if view not in self._menus:
            self._menus[view] = self._render("menu", **view._asdict())
        return self._menus[view]

    def _turn_html(self, page: Page) -> str:
        before, after = self._menu.beside(page, -1), self._menu.beside(page, 1)
        return self._render("turn", before=before, after=after) if before or after else ""

    def _link(self, path: str) -> str:
        return ROOT + self._addresses.link(path)

    def _from_root(self, link: re.Match[str]) -> str:
        path = page_path(PurePosixPath(link[1])) if link[1].endswith(".md") else link[1]
        return f'href="{self._link(self._volume.path + path)}'

    def _render(self, template: str, **values: object) -> str:
        html = _TEMPLATES.get_template(f"{template}.html").render(self._values | values)
        return html_with_figures_in_order(html) if self._direction == "rtl" else html


def _direction(volume: Volume, project: Project) -> str:
    """Material's `direction` setting counts for the pages that are in the site's own language."""
    chosen = project.theme.config.get("theme", {}).get("direction")
    if chosen in ("ltr", "rtl") and volume.language == project.theme.language:
        return str(chosen)
    return volume.direction


def _script_settings(
    volume: Volume, games: Sequence[Volume], addresses: PageAddresses
) -> Mapping[str, object]:
    """What assets/page.js reads. The hashes of the data are in the stamp, which can be changed."""
    settings = {
        "assets": app_bundle().folder,
        "runtime": runtime_bundle().folder,
        "volume": volume.path,
        "words": volume.words,
        "direction": volume.direction,
        "search": search_file(volume),
        "language": volume.language,
        "stemmer": stemmer_file(volume.language),
        "pageEnding": addresses.ending,
        "indexes": sorted(addresses.indexes),
    }
    if volume.source is None:
        return {**settings, "games": [(game.path, game.title) for game in games if game.pages]}
    game = volume.source.game
    return {
        **settings,
        "game": game.id,
        "rules": f"{volume.path}rules.json",
        "keepsConditions": game.conditions_field is not None,
    }
