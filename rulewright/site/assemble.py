"""Lists every file of a publication's site, with the way to make it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from urllib.parse import quote, urlsplit

from macros.game_macros import DOWNLOADS_SLOT
from rules_core.errors import UnknownNameError
from rules_core.html import escape
from rulewright.digest import digest
from rulewright.memory import Memory
from rulewright.pages import Page, Publication, Volume
from rulewright.pages.paths import joined
from rulewright.printing.pdfs import Pdf
from rulewright.problems import Problems
from rulewright.progress import progress
from rulewright.project import Project
from rulewright.site.addresses import PageAddresses, PageEnding, page_addresses
from rulewright.site.bundle import SERVICE_WORKER, app_files, notices, runtime_bundle
from rulewright.site.collisions import check_collisions
from rulewright.site.content import PageBodies
from rulewright.site.data import as_json, entries_json, manifest_json, rules_json
from rulewright.site.downloads import downloads_html
from rulewright.site.files import Site
from rulewright.site.forwarding import forwarding_pages
from rulewright.site.frame import Frame
from rulewright.site.nav import nav_items
from rulewright.site.pictures import pictures_of
from rulewright.site.search import game_records, search_file, search_records
from rulewright.site.stamps import stamp
from rulewright.site.theme import Theme


class Assembler:
    """Lists one site. It only links to the `pdfs`, whose pages and sizes are in `extents`."""

    def __init__(
        self,
        publication: Publication,
        pdfs: Sequence[Pdf],
        extents: Mapping[str, str],
        ending: PageEnding,
        problems: Problems,
        memory: Memory,
    ):
        self._publication = publication
        self._pdfs = pdfs
        self._extents = extents
        self._problems = problems
        self._memory = memory
        self._addresses = page_addresses(publication, ending)
        self._nav = nav_items(publication, problems)
        self._theme = _theme(publication.project, self._addresses, memory)
        self._theme.check_partials(problems)
        games = {game.path: game.title for game in publication.games}
        self._site = Site(publication.volumes[0].title, games=games, pdfs=[p.path for p in pdfs])

    def site(self) -> Site:
        """Call it once. Raises RulesError if one of the author's theme templates fails."""
        for volume in self._publication.volumes:
            if volume.pages:
                self._add_volume(volume)
        return self._finish()

    def _add_volume(self, volume: Volume) -> None:
        files, addresses = self._site.files, self._addresses
        pictures = pictures_of(self._publication, volume, self._problems)
        records = search_records(volume, self._memory)
        if volume.source is None:
            records = game_records(self._publication) + records
        search = files[search_file(volume)] = as_json(records)
        files[f"{volume.path}manifest.webmanifest"] = manifest_json(
            volume, pictures.logo, addresses
        )
        rules_hash = ""
        if source := volume.source:
            inputs, make = (source, volume.unpublished), partial(rules_json, volume, source)
            rules = self._memory.recall(("rules.json", volume.path), inputs, make)
            files[f"{volume.path}rules.json"], rules_hash = rules, digest(rules)
            for id, collection in volume.collections.items():
                files[f"{volume.path}{id}/entries.json"] = partial(entries_json, source, collection)
        frame = Frame(self._publication, volume, pictures, self._nav, addresses)
        self._add_pages(volume, frame, digest(search), rules_hash)
        for file, html in forwarding_pages(volume, addresses):
            files.setdefault(file, html)

    def _add_pages(self, volume: Volume, frame: Frame, search_hash: str, rules_hash: str) -> None:
        site, addresses = self._site, self._addresses
        shown = {page.path: page for page in volume.pages}
        # A site with no home page of its own has one game, and reads as that game's site.
        if "index.html" not in site.pages:
            shown.setdefault("", volume.pages[0])
        content = PageBodies(volume, addresses, self._memory)
        contents = {
            path: content.of(shown[path], path)
            for path in progress(f"Framing {volume.title}", shown)
        }
        # An empty page stands for all that the theme and the settings add to every page.
        made_from = [self._page(volume, frame, volume.pages[0], volume.path, "", "").decode()]
        for path, page in shown.items():
            made_from += [path, page.title, page.description, page.role, contents[path].digest]
        mark = stamp(made_from, search_hash, rules_hash)
        for path, page in shown.items():
            file, html = addresses.file(path), contents[path].html
            site.pages[file] = addresses.link(path)
            site.files[file] = partial(self._page, volume, frame, page, path, html, mark)
        if "" in shown:
            site.files["404.html"] = self._page_not_found(frame, shown[""], mark)

    def _page_not_found(self, frame: Frame, home: Page, mark: str) -> bytes:
        # It is served at any address, so its links can't be relative.
        root = urlsplit(self._publication.project.site_url or "/").path
        page = replace(home, path=f"{home.path}404/", description="")
        return self._theme.page_not_found(frame.around(page, page.path, root, mark), root)

    def _page(
        self, volume: Volume, frame: Frame, page: Page, shown_at: str, content: str, mark: str
    ) -> bytes:
        root = self._addresses.way_up(shown_at)
        if DOWNLOADS_SLOT in content:
            links = downloads_html(volume, self._pdfs, self._extents, root)
            content = content.replace(DOWNLOADS_SLOT, links)
        return self._theme.page(
            frame.around(page, shown_at, root, mark) | {"content": content}, root
        )

    def _finish(self) -> Site:
        site, publication = self._site, self._publication
        languages = {volume.language for volume in publication.volumes if volume.pages}
        site.files |= {**app_files(languages), **runtime_bundle().files}
        site.files["notices.txt"] = notices
        if address := publication.project.site_url:
            site.files["sitemap.xml"] = partial(_sitemap, address, list(site.pages.values()))
        pages = {self._addresses.file(p.path) for each in publication.volumes for p in each.pages}
        generated = [
            *(path for path in site.files if path not in pages),
            *site.pdfs,
            SERVICE_WORKER,
        ]
        check_collisions(publication, self._addresses, generated, self._problems)
        if not self._problems.fatal():
            _check_pdf_links(publication, site.pdfs, self._problems)
        # As in MkDocs, a file among the pages takes the place of the theme's.
        site.files = {**self._theme.files(publication.privacy), **site.files, **publication.files}
        _check_extra_files(publication, site, self._problems)
        return site


def _theme(project: Project, addresses: PageAddresses, memory: Memory) -> Theme:
    if project.theme.custom_folder:
        return Theme(project, addresses, memory)  # The author's templates can change at any time.
    settings = (project.title, project.site_url, project.theme, project.markdown_extensions)
    return memory.recall("theme", (settings, addresses), lambda: Theme(project, addresses, memory))


def _sitemap(site_address: str, pages: Sequence[str]) -> bytes:
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">',
        *(f"<url><loc>{escape(site_address + quote(page))}</loc></url>" for page in pages),
        "</urlset>\n",
    ]
    return "\n".join(lines).encode()


def _check_extra_files(publication: Publication, site: Site, problems: Problems) -> None:
    """Warn of a stylesheet or a script that every page would ask for in vain."""
    project = publication.project
    for name in project.extra_files:
        path = re.split("[?#]", name)[0]
        if ":" not in path and not path.startswith("/") and joined("", path) not in site.files:
            reason = publication.privacy.reason(project.docs / path) or "is not among your files"
            setting = "extra_css" if name in project.theme.stylesheets else "extra_javascript"
            problems.warn(project.place(setting), f"'{name}' {reason}, so no page can load it.")


def _check_pdf_links(publication: Publication, made: list[str], problems: Problems) -> None:
    for path, written, volume, page in publication.pdf_links:
        if path not in made:
            for place in volume.places_of_link(page, written):
                problems.warn(place, UnknownNameError("PDF", path, made).prefixed("Dead link."))
