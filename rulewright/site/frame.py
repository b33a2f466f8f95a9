"""What surrounds a page: its header, menu and footer."""

import json
import re
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import PurePosixPath

from markupsafe import Markup

from macros import templates_of
from rules_core.rules import Look
from rulewright.colours import DARK_PAPER, LIGHT_PAPER, legible
from rulewright.pages import Page, Publication, Volume
from rulewright.pages.markdown import inner_html
from rulewright.pages.paths import page_path
from rulewright.site.bundle import app_bundle, runtime_bundle
from rulewright.site.menu import Menu
from rulewright.site.stamps import page_name, stamp

_TEMPLATES = templates_of("rulewright.site")
# The pages in a phone's bar, by role, with their icons.
_TABS = {"glossary": "glossary", "calculators": "calculator", "party": "party", "screen": "pin"}
# Stands for the way from a page to the site's root, in the parts that a volume's pages share.
_ROOT = "\ue002"
_GAME_LINK = re.compile(r'href="game:([^"#]*)')


class Frame:
    """Frames one volume's pages."""

    def __init__(
        self, publication: Publication, volume: Volume, logo: str, settings: dict[str, object]
    ):
        self._volume = volume
        self._menu = Menu(volume)
        model = volume.source.game.rules if volume.source else None
        accent = (model.look if model else Look()).accent
        site = publication.volumes[0]
        shared = {
            "assets": app_bundle().folder,
            "runtime": runtime_bundle().folder,
            "volume": volume.path,
            "words": model.words if model else {},
        }
        # The hashes in the data's addresses go in the stamp, as they change with any page.
        settings, hashes = dict(settings), {"search": "", "rules": ""}
        for name in hashes.keys() & settings.keys():
            settings[name], _, hashes[name] = str(settings[name]).partition("?v=")
        self._values = {
            "volume": volume,
            "model": model,
            "site": site if site.pages and model else None,
            "games": []
            if model
            else [game for game in publication.games if game.path.count("/") == 1],
            "phrase": volume.phrase,
            "assets": app_bundle().folder,
            "logo": logo,
            "accents": (legible(accent, LIGHT_PAPER), legible(accent, DARK_PAPER)),
            "settings": json.dumps(shared | settings, ensure_ascii=False),
            "tabs": [(page, _TABS[page.role]) for page in volume.pages if page.role in _TABS],
            "root": Markup(_ROOT),
        }
        self._shared = {name: self._render(name) for name in ("head", "header", "start")}
        self._shared["footer"] = _GAME_LINK.sub(self._from_root, self._render("footer"))
        self._stamp = stamp(self._contents(), hashes["search"], hashes["rules"])

    def _contents(self) -> Iterator[str]:
        """All that the volume's pages are made from."""
        yield version("mkdocs-material")
        yield from self._shared.values()
        for page in self._volume.pages:
            yield from (page.path, page.title, page.description, inner_html(page.body))

    def _from_root(self, link: re.Match[str]) -> str:
        path = page_path(PurePosixPath(link[1])) if link[1].endswith(".md") else link[1]
        return f'href="{_ROOT}{self._volume.path}{path}'

    def around(self, page: Page, root: str) -> dict[str, str]:
        """The pieces of HTML that the theme's main.html puts in place."""
        menu = self._render(
            "menu",
            page=page,
            items=list(self._menu.items(page)),
            sections=[
                (each.get("id"), each.text_content()) for each in page.body.xpath(".//h2[@id]")
            ],
        )
        turn = self._render(
            "turn", before=self._menu.beside(page, -1), after=self._menu.beside(page, 1)
        )
        marks = self._render("stamp", stamp=self._stamp, name=page_name(root + page.path))
        pieces = self._shared | {"start": marks + self._shared["start"], "menu": menu, "turn": turn}
        return {name: html.replace(_ROOT, root) for name, html in pieces.items()}

    def _render(self, template: str, **values: object) -> str:
        return _TEMPLATES.get_template(f"{template}.html").render(self._values | values)
