"""Writes a volume's pages: the author's in reading order, then the generated ones."""

from collections.abc import Callable, Sequence
from functools import lru_cache, wraps
from pathlib import Path

from macros import MACRO_NAMES, GameMacros, render
from macros.collections import CollectionMacros
from macros.forms import lab_html
from macros.game_macros import CONTENTS
from rules_core.errors import UnknownNameError
from rules_core.html import Html, join, tag
from rulewright.pages.collections import add_collection
from rulewright.pages.dialect import Dialect
from rulewright.pages.generated import RESERVED_IDS, game_entries, generated_pages
from rulewright.pages.markdown import parse_html
from rulewright.pages.page import SITE, Page, Volume
from rulewright.pages.paths import is_within
from rulewright.pages.sources import PageFiles
from rulewright.pages.writer import Writer
from rulewright.privacy import Privacy
from rulewright.problems import Place, Problems
from rulewright.project import GAME_FILE
from rulewright.reading.game import GameSource

# A game that is kept between rebuilds keeps its calculators' first answers too.
_macros_of = lru_cache(maxsize=16)(GameMacros)


def write_game(
    volume: Volume,
    source: GameSource,
    pages: PageFiles,
    dialect: Dialect,
    privacy: Privacy,
    problems: Problems,
) -> None:
    game, model, data_file = source.game, source.game.rules, source.folder / GAME_FILE
    volume.collections = game.collections
    collection_macros = CollectionMacros(game.collections, game.phrase)
    macros: dict[str, Callable[..., object]] = {
        name: getattr(_macros_of(game), name) for name in MACRO_NAMES
    }
    if not source.is_sound:
        macros = {name: _without_echoes(macro) for name, macro in macros.items()}
    macros["collection"] = collection_macros.collection
    templates = set(source.templates)
    files = [file for file in pages.published if file not in templates]
    _check_names(source, macros, problems)
    volume.unpublished = _check_order(source, files, pages.left_out, problems)

    writer = Writer(volume, {**game.numbers, **macros}, dialect, privacy, problems)
    writer.add_files(files, model.pages)
    summary = model.summary or ""
    home = join(tag("h1", game.title), bool(summary) and tag("p", summary), CONTENTS)
    writer.add(Page(volume.path, game.title, parse_html(home), data_file, description=summary))
    volume.entries.add(game_entries(game, volume.path))
    for collection in source.collections.values():
        add_collection(writer, source, collection, collection_macros, problems)
    for role, title, macro, description in generated_pages(game):
        page = Page(
            f"{volume.path}{role}/", title, parse_html(""), data_file, "", role, description
        )
        with problems.at(Place(data_file)):
            page.body = parse_html(join(tag("h1", title), Html(macros[macro]())))
        writer.add(page, macro)


def _without_echoes(macro: Callable[..., object]) -> Callable[..., object]:
    """A macro of a game with mistakes. It reports only an id that its page got wrong."""

    @wraps(macro)
    def call(*args: object, **kwargs: object) -> object:
        try:
            return macro(*args, **kwargs)
        except Exception as error:
            if isinstance(error, UnknownNameError) and error.subject in map(str, (*args, *kwargs)):
                raise
            return 1  # A number, in case the page does a sum with it.

    return call


def _check_names(
    source: GameSource, macros: dict[str, Callable[..., object]], problems: Problems
) -> None:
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
    order: Sequence[str],
    dialect: Dialect,
    privacy: Privacy,
    problems: Problems,
) -> None:
    """The pages outside every game. A site of one game needs none."""

    def list_games() -> Html:
        top = [game for game in games if game.path.count("/") == 1] or games
        links = [
            (SITE + game.path, game.title, game.source and game.source.game.rules.summary)
            for game in top
        ]
        return render("links", links=links)

    def dice_lab(*expressions: str) -> Html:
        return lab_html(expressions, volume.phrase)

    macros = {"games": list_games, "dice_lab": dice_lab, "contents": lambda: CONTENTS}
    writer = Writer(volume, macros, dialect, privacy, problems)
    writer.add_files(files, order)
    if len(games) != 1 or files:
        home = parse_html(join(tag("h1", volume.title), list_games(), CONTENTS))
        writer.add(Page("", volume.title, home, volume.folder))
