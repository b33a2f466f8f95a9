"""Writes a volume's pages: the author's in reading order, then the generated ones."""

from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from pathlib import Path

from macros import MACRO_NAMES, GameMacros, render
from macros.collections import CollectionMacros
from macros.forms import lab_html
from macros.game_macros import CONTENTS
from rules_core.errors import UnknownNameError
from rules_core.html import Html, join, tag
from rulewright.pages.collections import add_collection
from rulewright.pages.generated import RESERVED_IDS, game_entries, generated_pages
from rulewright.pages.page import SITE, WrittenPage
from rulewright.pages.paths import is_within, path_named_by
from rulewright.pages.sources import PageFiles
from rulewright.pages.templates import Expander
from rulewright.pages.tools import PageTools
from rulewright.pages.volume import Volume, outermost
from rulewright.pages.writer import Writer
from rulewright.problems import Place, Problems
from rulewright.project import GAME_FILE, NavItem
from rulewright.reading.game import GameSource

_Macros = Mapping[str, Callable[..., object]]


def write_game(
    volume: Volume, source: GameSource, pages: PageFiles, tools: PageTools
) -> list[WrittenPage]:
    """A game's pages. It also fills in the volume's entries and collections."""
    game, rules, data_file = source.game, source.game.rules, source.folder / GAME_FILE
    problems, memory = tools.problems, tools.memory
    volume.collections = game.collections
    collection_macros = CollectionMacros(game.collections, game.phrase, game.rules.language)
    # They keep each calculator's first answer, which is slow to work out.
    game_macros = memory.recall(("macros", volume.path), source, lambda: GameMacros(game))
    macros = {name: getattr(game_macros, name) for name in MACRO_NAMES}
    if not source.is_sound:
        macros = {name: _despite_mistakes(macro) for name, macro in macros.items()}
    macros["collection"] = collection_macros.collection
    files = [file for file in pages.published if file not in source.templates]
    _check_names(source, macros, problems)
    volume.unpublished = memory.recall(
        ("unpublished", volume.path),
        (rules.pages, files, pages.left_out),
        lambda: _check_order(source, files, pages.left_out, problems),
        problems=problems,
    )

    writer = Writer(volume, Expander(volume.folder, game.numbers, macros, source, tools), tools)
    writer.add_files(files, rules.pages)
    summary = rules.summary or ""
    heading = join(tag("h1", game.title), tag("p", summary) if summary else None)
    writer.add_home(
        WrittenPage(volume.path, game.title, heading, CONTENTS, data_file, description=summary)
    )
    volume.entries.add(game_entries(game, volume.path))
    for id in source.collections:
        add_collection(writer, source, id, collection_macros)
    for role, title, macro, description in generated_pages(game):
        path, html = f"{volume.path}{role}/", ""
        with problems.at(Place(data_file)):
            html = str(memory.recall(("generated", path), source, macros[macro]))
        page = WrittenPage(path, title, tag("h1", title), html, data_file, "", role, description)
        writer.add_generated(page, macro)
    return writer.pages


def _despite_mistakes(macro: Callable[..., object]) -> Callable[..., object]:
    """`macro`, for a game whose rules have mistakes that are already reported.

    Such rules can make it fail in any way, which is no fault of its page. The only failure that is
    the page's own is a name that it gave and that the game does not have.
    """

    @wraps(macro)
    def call(*args: object, **kwargs: object) -> object:
        try:
            return macro(*args, **kwargs)
        except Exception as error:
            given = map(str, [*args, *kwargs.keys(), *kwargs.values()])
            if isinstance(error, UnknownNameError) and error.subject in given:
                raise
            return 1  # A number, in case the page does a sum with it.

    return call


def _check_names(source: GameSource, macros: _Macros, problems: Problems) -> None:
    place = source.document.place
    for name in source.game.numbers.keys() & macros.keys():
        problems.error(place("numbers", name), f"'{name}' is a macro. Rename this number.")
    for id in source.game.rules.collections.keys() & RESERVED_IDS:
        problems.error(
            place("collections", id), f"'{id}' is taken. Give the collection another id."
        )


def _check_order(
    source: GameSource, published: Sequence[Path], left_out: Sequence[Path], problems: Problems
) -> set[str]:
    """Report each item of `pages` that names no page. Give those that name only pages left out."""
    names = [file.relative_to(source.folder) for file in published]
    unpublished = set()
    for index, listed in enumerate(source.game.rules.pages):
        if any(is_within(name, listed) for name in names):
            continue
        if any(is_within(file.relative_to(source.folder), listed) for file in left_out):
            unpublished.add(listed)
        else:
            problem = UnknownNameError("page", listed, map(Path.as_posix, names))
            problems.error(source.document.place("pages", index), problem)
    return unpublished


def write_site(
    volume: Volume,
    games: Sequence[Volume],
    files: Sequence[Path],
    nav: Sequence[NavItem],
    tools: PageTools,
) -> list[WrittenPage]:
    """The pages outside every game, with the order and titles that `nav` gives them.

    A site of one game needs none.
    """
    links = [
        (SITE + game.path, game.title, game.source and game.source.game.rules.summary)
        for game in outermost(games)
    ]

    def list_games() -> Html:
        return render("links", links=links)

    def dice_lab(*expressions: str) -> Html:
        return lab_html(expressions, volume.phrase)

    macros: _Macros = {"games": list_games, "dice_lab": dice_lab, "contents": lambda: CONTENTS}
    writer = Writer(volume, Expander(volume.folder, {}, macros, links, tools), tools)
    listed = {item.target: item.title for item in nav if item.target and not item.is_external}
    writer.add_files(files, list(listed))
    if len(games) != 1 or files:
        heading, lists = tag("h1", volume.title), join(list_games(), CONTENTS)
        writer.add_home(WrittenPage("", volume.title, heading, lists, volume.folder))
    titles = {path_named_by(name): title for name, title in listed.items() if title}
    return [page._replace(title=titles.get(page.path, page.title)) for page in writer.pages]
