"""Gathers everything that a site builder has to write: framed pages, and files."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from mkdocs.utils import get_theme_dir

from rules_core.errors import UnknownNameError
from rulewright.digest import digest
from rulewright.pages import Page, Publication, Volume, publish
from rulewright.pages.paths import address
from rulewright.pages.web_files import IMAGES
from rulewright.printing.jobs import check_files
from rulewright.printing.press import pdfs_of
from rulewright.problems import Place, Problems
from rulewright.progress import progress, waiting
from rulewright.project import CONFIG_FILE, Project
from rulewright.site.bundle import SERVICE_WORKER, app_bundle, notices, runtime_bundle
from rulewright.site.collisions import check_collisions
from rulewright.site.content import content_html
from rulewright.site.downloads import downloads
from rulewright.site.frame import Frame
from rulewright.site.search import search_records

THEME = Path(__file__).parent / "theme"
FEATURES: list[str] = []
MATERIAL = get_theme_dir("material")
# These pages never load the rest of Material's files, which are mostly its own search.
_MATERIAL_FILES = ("assets/stylesheets/*.css", "assets/javascripts/*.js")
_ADDED_BY_THE_BUILDER = ("404.html", "sitemap.xml", "sitemap.xml.gz", SERVICE_WORKER)


class SitePage(NamedTuple):
    path: str
    content: str
    # What the theme's main.html reads.
    meta: dict[str, str]


@dataclass
class Site:
    title: str
    pages: list[SitePage] = field(default_factory=list)
    files: dict[str, bytes | Path] = field(default_factory=dict)
    # The paths of the games, each of which is kept for offline use on its own.
    games: list[str] = field(default_factory=list)


def make_site(
    project: Project, problems: Problems, *, offline: bool, served_from: Path | None = None
) -> Site:
    """The whole site. While it is `served_from` a folder, the slow parts are left out or follow."""
    publication = publish(project, problems, preview=served_from is not None)
    with waiting("Making the PDFs"):
        pdfs = {} if problems.fatal() else downloads(publication, problems, served_from)
    site = assemble(publication, problems, offline=offline)
    site.files |= pdfs
    return site


def assemble(publication: Publication, problems: Problems, *, offline: bool) -> Site:
    """`offline` says whether the builder will add a service worker."""
    site = Site(publication.volumes[0].title, games=[game.path for game in publication.games])
    site.files |= {**app_bundle().files, **runtime_bundle().files}
    site.files["notices.txt"] = notices()
    for volume in publication.volumes:
        if volume.pages:
            _add_volume(site, publication, volume, _logo(publication, volume, problems), offline)
    generated = [*site.files, *material_files(), *_ADDED_BY_THE_BUILDER]
    if not publication.volumes[0].pages:
        generated.append("index.html")
    if not problems.fatal():
        pdfs = pdfs_of(publication)
        for source in {pdf.volume: pdf.source for pdf in pdfs}.values():
            check_files(source, publication.privacy, problems)
        _check_pdf_links(publication, [pdf.path for pdf in pdfs], problems)
        generated += [pdf.path for pdf in pdfs]
    _check_extra_files(publication, problems)
    check_collisions(publication, generated, problems)
    site.files |= publication.files
    return site


def material_files() -> dict[str, Path]:
    """The theme's own stylesheets and scripts, by their paths in the site."""
    files = (file for pattern in _MATERIAL_FILES for file in Path(MATERIAL).glob(pattern))
    return {file.relative_to(MATERIAL).as_posix(): file for file in files}


def _check_extra_files(publication: Publication, problems: Problems) -> None:
    project = publication.project
    for name in project.extra_files:
        file = project.docs / name
        if file.is_file() and (reason := publication.privacy.reason(file)):
            problem = f"'{name}' {reason}, so no page can load it."
            problems.warn(Place(project.root / CONFIG_FILE), problem)


def _check_pdf_links(publication: Publication, made: list[str], problems: Problems) -> None:
    for path, place in publication.pdf_links.items():
        if path not in made:
            problems.warn(place, UnknownNameError("PDF", path, made).prefixed("Dead link."))


def _add_volume(
    site: Site, publication: Publication, volume: Volume, logo: str, offline: bool
) -> None:
    settings: dict[str, object] = {"offline": offline}
    data = {"search": _json(search_records(volume))}
    if volume.source:
        game = volume.source.game
        # Even the name of a draft may give something away.
        listed = [name for name in game.rules.pages if name not in volume.unpublished]
        data["rules"] = _json(game.rules.replace(pages=listed).to_json())
        named = {"source": game.rules.source, "licence": game.rules.licence}
        credits = {key: credit.to_json() for key, credit in named.items() if credit}
        for id, listing in volume.collections.items():
            entries = {item.id: item.fields for item in listing.entries.values()}
            site.files[f"{volume.path}{id}/entries.json"] = _json(credits | {"entries": entries})
        settings |= {
            "game": game.id,
            "keepsConditions": game.conditions_field is not None,
        }
    for name, content in data.items():
        site.files[f"{volume.path}{name}.json"] = content
        settings[name] = f"{volume.path}{name}.json?v={digest(content)}"
    site.files[f"{volume.path}manifest.webmanifest"] = _manifest(volume, logo)
    frame = Frame(publication, volume, logo, settings)
    pages = progress(f"Framing {volume.title}", volume.pages)
    site.pages += [_framed(volume, page, page.path, frame) for page in pages]
    # A site with no home page of its own has one game, and reads as that game's site.
    if not any(page.path == "" for page in site.pages):
        site.pages.append(_framed(volume, volume.pages[0], "", frame))


def _framed(volume: Volume, page: Page, path: str, frame: Frame) -> SitePage:
    root = _way_up(path)
    meta = {
        "title": page.title,
        "window_title": " · ".join(dict.fromkeys([page.title, volume.title])),
        "description": page.description,
        "role": "home" if page.path == volume.path else page.role,
    }
    return SitePage(path, content_html(volume, page, root), meta | frame.around(page, root))


def _way_up(path: str) -> str:
    return "../" * path.count("/") or "./"


def _logo(publication: Publication, volume: Volume, problems: Problems) -> str:
    """The game's own logo, or else the site's, or else ours."""
    project = publication.project
    logo, folder, place = project.logo, "", Place(project.root / CONFIG_FILE)
    if volume.source and volume.source.game.rules.look.logo:
        logo, folder = volume.source.game.rules.look.logo, volume.path
        place = volume.source.document.place("look", "logo")
    if logo:
        images = [
            path.removeprefix(folder)
            for path in [*publication.files, *publication.unlinked]
            if path.startswith(folder) and Path(path).suffix.lower() in IMAGES
        ]
        if (name := address(Path(logo).as_posix())) in images:
            publication.claim(folder + name)
            return folder + name
        reason = publication.privacy.reason((volume.folder if folder else project.docs) / logo)
        refusal = f"'{logo}' {reason}, so it can't be the logo."
        problems.error(place, refusal if reason else UnknownNameError("image", logo, images))
    return f"{app_bundle().folder}icon.svg"


def _manifest(volume: Volume, logo: str) -> bytes:
    root = _way_up(volume.path)
    icons = [{"src": root + logo, "sizes": "any"}]
    if logo.startswith(app_bundle().folder):
        icons.append({"src": f"{root}{app_bundle().folder}icon.png", "sizes": "512x512"})
    manifest = {
        "name": volume.title,
        "start_url": "./",
        "scope": root,
        "display": "standalone",
        "background_color": "#faf6ee",
        "theme_color": "#26201b",
        "icons": icons,
    }
    return _json(manifest)


def _json(data: object) -> bytes:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()
