"""Makes every page of a project: writes them all first, and links them second."""

from collections import defaultdict
from functools import cache, partial
from pathlib import Path

from rules_core import RulesError
from rulewright.memory import Memory
from rulewright.pages.attachments import FOR_THE_HOST, Attachments
from rulewright.pages.dialect import Dialect
from rulewright.pages.finishing import finish_pages
from rulewright.pages.page import Page, WrittenPage
from rulewright.pages.paths import is_markdown, site_path
from rulewright.pages.publication import Publication
from rulewright.pages.sources import PageFiles, Sources, find_sources, pages_among
from rulewright.pages.tools import PageTools
from rulewright.pages.vaults import keeps_line_breaks
from rulewright.pages.volume import Volume
from rulewright.pages.writing import write_game, write_site
from rulewright.privacy import Privacy, is_set_aside
from rulewright.problems import AuthorError, Place, Problem, Problems
from rulewright.project import GAME_FILE, Project
from rulewright.reading.collections import check_hidden_fields
from rulewright.reading.game import GameSource, read_game


def publish(
    project: Project, problems: Problems, *, preview: bool = False, memory: Memory | None = None
) -> Publication:
    """The project's pages. They are whole only if `problems` holds nothing fatal afterwards.

    A `preview` has the drafts too, and does not try every calculator at its inputs' extremes.
    Given the `memory` of an earlier call, this redoes only what has changed since.
    Raises RulesError if a Markdown extension can't be loaded.
    """
    memory = memory or Memory(keeps=False)
    privacy = Privacy(project.docs, project.excluded.match, project.drafted.match, preview)
    # The games share a dialect where they can, as each one is slow to make.
    dialect_with = cache(partial(_dialect, project, memory))
    dialect = dialect_with(keeps_line_breaks(project.docs, project.root))
    tools = PageTools(dialect, privacy, problems, memory)
    sources = find_sources(project, privacy, problems)
    site = Volume("", project.title, project.docs, None, tools.to_html, project.theme.language)
    publication = Publication(project, privacy, [site], {})
    attachments = Attachments(publication, sources, problems)
    folders = _game_folders(project, sources.public)
    owned = _by_game(project, sources, folders)

    def sort_out(volume: Volume, own: Sources) -> PageFiles:
        for file in own.public:
            if not is_markdown(file):
                attachments.add(volume, file)
        pages = pages_among(own, privacy)
        markdown = set(filter(is_markdown, own.public))
        publication.left_out += [*own.private, *sorted(markdown.difference(pages.published))]
        return pages

    # All the data is read before any page, so that it is known which files hide fields.
    games, unread = _read_games(project, folders, tools, thorough=not preview)
    written: dict[Volume, list[WrittenPage]] = {site: []}
    for volume, source in games.items():
        publication.volumes.append(volume)
        written[volume] = []
        check_hidden_fields(source.collections.values(), privacy.hidden_fields, problems)
        with problems.at(Place(volume.folder / GAME_FILE)):
            pages = sort_out(volume, owned[volume.folder])
            own_tools = tools._replace(
                dialect=dialect_with(keeps_line_breaks(volume.folder, project.root)),
                problems=volume.problems_of(problems),
            )
            written[volume] = write_game(volume, source, pages, own_tools)
    site.title = site.title or ", ".join(game.title for game in publication.games)
    files = sort_out(site, owned[None]).published
    written[site] = write_site(site, publication.games, files, project.nav, tools)
    finish_pages(publication, written, unread, tools)
    _check_addresses(publication, problems)
    attachments.settle()
    return publication


def _dialect(project: Project, memory: Memory, has_breaks: bool) -> Dialect:
    """The project's Markdown. If it `has_breaks`, each single line break is shown."""
    extensions = dict(project.markdown_extensions)
    if has_breaks:
        extensions.setdefault("nl2br", {})
    try:
        # A setting can be an object that is made anew at each reading, but prints the same.
        return memory.recall(("dialect", has_breaks), repr(extensions), lambda: Dialect(extensions))
    except RulesError as error:
        problem = error.prefixed("`markdown_extensions`:")
        raise AuthorError(Problem(project.place("markdown_extensions"), problem)) from None


def _read_games(
    project: Project, folders: list[Path], tools: PageTools, *, thorough: bool
) -> tuple[dict[Volume, GameSource], list[str]]:
    """The games that can be read, and the paths that the others would have."""
    _, privacy, problems, memory = tools

    def read(folder: Path, earlier: GameSource | None) -> GameSource:
        return read_game(
            folder,
            problems,
            privacy,
            thorough=thorough,
            site_language=project.theme.language,
            earlier=earlier,
        )

    games, paths = {}, {folder: site_path(f"{project.name_of(folder)}/") for folder in folders}
    for folder in folders:
        with problems.at(Place(folder / GAME_FILE)):
            source = memory.update(("game", folder), partial(read, folder))
            # A game that is the whole project has no folder to be named after.
            path = f"{source.game.id}/" if folder == project.docs else paths[folder]
            rules = source.game.rules
            games[Volume(path, rules.title, folder, source, tools.to_html, rules.language)] = source
    folders_read = {volume.folder for volume in games}
    return games, [paths[folder] for folder in folders if folder not in folders_read]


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


def _check_addresses(publication: Publication, problems: Problems) -> None:
    # Some disks and hosts don't tell capitals from small letters.
    first: dict[str, Page] = {}
    for volume in publication.volumes:
        for page in volume.pages:
            if (other := first.setdefault(page.path.casefold(), page)) is not page:
                problem = f"{Place(other.file, other.line)} also has the address '{page.path}'."
                problems.error(Place(page.file, page.line), f"{problem} Rename one.")
