"""Makes every page of a project: writes them all first, and links them second."""

from collections import defaultdict
from pathlib import Path

from macros import render
from rules_core.html import Html, join, tag
from rulewright.pages.attachments import FOR_THE_HOST, Attachments
from rulewright.pages.dialect import dialect_with
from rulewright.pages.links import Linker
from rulewright.pages.markdown import fill, parse_html
from rulewright.pages.mentions import Mentions
from rulewright.pages.page import SITE, Entry, Page, Publication, Volume
from rulewright.pages.paths import address, is_markdown
from rulewright.pages.sources import PageFiles, Sources, find_sources, pages_among
from rulewright.pages.volumes import write_game, write_site
from rulewright.privacy import Privacy, is_set_aside
from rulewright.problems import Place, Problems
from rulewright.progress import progress
from rulewright.project import GAME_FILE, Project
from rulewright.reading.collections import (
    check_hidden_fields,
)
from rulewright.reading.game import read_game

MAX_USES_LISTED = 12
MAX_TITLES_IN_SUMMARY = 4

# Only the author sees this, so it is not one of the phrases that a game translates.
_DRAFT_NOTICE = tag("p.rw-notice", "Draft: this page is left out of the published site.")


def publish(project: Project, problems: Problems, *, preview: bool = False) -> Publication:
    """The project's pages. They are whole only if `problems` holds nothing fatal afterwards.

    A `preview` has the drafts too. It is quicker, as it does not try every calculator at its
    inputs' extremes.
    """
    privacy = Privacy(project.docs, project.excluded.match, project.drafted.match, preview)
    dialect = dialect_with(project.markdown_extensions, privacy)
    sources = find_sources(project, privacy, problems)
    site = Volume("", project.title, project.docs, None)
    publication = Publication(project, privacy, [site], {})
    attachments = Attachments(publication, sources, problems)
    folders = _game_folders(project, sources.public)
    owned = _by_game(project, sources, folders)

    def sort_out(volume: Volume, own: Sources) -> PageFiles:
        for file in own.public:
            if not is_markdown(file):
                attachments.add(volume, file)
        return pages_among(own, privacy)

    # All the data is read before any page, so that it is known which files hide fields.
    games, unread = [], []
    for folder in folders:
        unread.append(address(f"{project.name_of(folder)}/"))
        with problems.at(Place(folder / GAME_FILE)):
            source = read_game(folder, problems, privacy, thorough=not preview)
            path = unread.pop().replace("./", f"{source.game.id}/")
            volume = Volume(path, source.game.title, folder, source)
            games.append((volume, source))
    for volume, source in games:
        publication.volumes.append(volume)
        check_hidden_fields(source.collections.values(), privacy.hidden_fields, problems)
        with problems.at(Place(volume.folder / GAME_FILE)):
            pages = sort_out(volume, owned[volume.folder])
            write_game(
                volume,
                source,
                pages,
                dialect,
                privacy,
                problems.knowing(source.left_out),
            )
    site.title = site.title or ", ".join(game.title for game in publication.games)
    files = sort_out(site, owned[None]).published
    write_site(site, publication.games, files, project.order, dialect, privacy, problems)
    _check_addresses(publication, problems)
    _link(publication, unread, problems)
    attachments.settle()
    if preview:
        _mark_drafts(publication)
    return publication


def _game_folders(project: Project, files: list[Path]) -> list[Path]:
    folders = [file.parent for file in files if file.name == GAME_FILE]
    return [each for each in folders if not is_set_aside(each.relative_to(project.docs))]


def _by_game(project: Project, sources: Sources, folders: list[Path]) -> dict[Path | None, Sources]:
    """The files of each game's folder. Those outside every game are under None."""

    def owner_of(file: Path) -> Path | None:
        if project.name_of(file) in FOR_THE_HOST:
            return None
        return next((up for up in file.parents if up in folders), None)

    owned: dict[Path | None, Sources] = defaultdict(lambda: Sources([], []))
    for file in sources.public:
        owned[owner_of(file)].public.append(file)
    for file in sources.private:
        owned[owner_of(file)].private.append(file)
    return owned


def _link(publication: Publication, unread: list[str], problems: Problems) -> None:
    linker = Linker(publication, unread, problems)
    for volume in publication.volumes:
        mentions = Mentions(
            volume, problems.knowing(volume.source.left_out if volume.source else ())
        )
        for page in progress(f"Linking {volume.title}", volume.pages):
            mentions.mark(page)
            linker.resolve(volume, page)
        _fill_in(volume)


def _mark_drafts(publication: Publication) -> None:
    for volume in publication.volumes:
        for page in volume.pages:
            if publication.privacy.is_draft(page.file):
                page.body.insert(0, parse_html(_DRAFT_NOTICE)[0])


def _check_addresses(publication: Publication, problems: Problems) -> None:
    # Some disks and hosts don't tell capitals from small letters.
    first: dict[str, Page] = {}
    for volume in publication.volumes:
        for page in volume.pages:
            if (other := first.setdefault(page.path.casefold(), page)) is not page:
                problem = f"{Place(other.file, other.line)} also has the address '{page.path}'."
                problems.error(Place(page.file, page.line), f"{problem} Rename one.")


def _fill_in(volume: Volume) -> None:
    """Fill in what could only be known once every page was written."""
    for page in volume.pages:
        for slot in list(page.body.iter("rules-contents")):
            below = volume.children.get(page, [])
            links = [(SITE + each.path, each.title, _summary(volume, each)) for each in below]
            fill(slot, render("links", links=links))
        for slot in list(page.body.iter("rules-uses")):
            fill(slot, _uses(volume, volume.entries.find(slot.attrib["of"])))


def _summary(volume: Volume, page: Page) -> str:
    """A chapter with no description is described by what is in it."""
    titles = [each.title for each in volume.children.get(page, [])]
    more = ["…"] * (len(titles) > MAX_TITLES_IN_SUMMARY)
    return page.description or ", ".join(titles[:MAX_TITLES_IN_SUMMARY] + more)


def _uses(volume: Volume, entry: Entry | None) -> Html:
    if entry is None or not entry.uses:
        return Html()
    links = [
        join(tag("a", page.title, href=SITE + page.path + f"#{section}" * bool(section)), " ")
        for page, section in entry.uses.items()
    ]
    label = volume.phrase("Used in")
    if len(links) > MAX_USES_LISTED:
        summary = tag("summary", f"{label} ", tag("span.rw-in-use", str(len(links))))
        return tag("details.rw-fold.rw-uses", summary, tag("p", links), data_screen_only=True)
    return tag("p.rw-uses", tag("span", f"{label} "), links, data_screen_only=True)
