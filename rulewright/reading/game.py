"""Reads a game's folder into a checked Game."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path

from rules_core import Game, RulesError
from rulewright.checks import check_game
from rulewright.languages import ENGLISH, language_of
from rulewright.names import slug_without_marks
from rulewright.privacy import Privacy
from rulewright.problems import LeftOut, Problem, Problems
from rulewright.project import GAME_FILE
from rulewright.reading.collections import (
    CollectionSource,
    check_hidden_fields,
    note_hidden_fields,
    read_collection,
)
from rulewright.reading.game_folder import GameFolder, Search
from rulewright.reading.game_privacy import privacy_around
from rulewright.reading.rules import read_rules, templates_named
from rulewright.reading.validation import validate
from rulewright.reading.yaml_file import Document
from rulewright.translations import translated_phrases

# The sections whose entries a page can link to as `[[id]]`.
RULE_SECTIONS = ("calculators", "conditions", "gaps", "rulings", "terms")


@dataclass(frozen=True, eq=False)
class GameSource:
    """A checked game, and the files that it came from."""

    folder: Path
    # The id that the game has if it sets none.
    folder_name: str
    game: Game
    # Where each of the rules was written. The rules themselves are `game.rules`.
    document: Document
    collections: Mapping[str, CollectionSource]
    # The files that lay out entries, even those of a collection that is left out.
    templates: list[Path]
    # The entries that are missing from `game`, because they were reported as faulty.
    left_out: frozenset[LeftOut]
    # What was found wrong with the rules, and how they were read. Each collection has its own.
    rule_problems: list[Problem]
    rule_searches: list[Search]
    thorough: bool
    # The language that the game has if it sets none.
    site_language: str

    @property
    def is_sound(self) -> bool:
        """Whether its rules have no mistakes. If they do, its calculators may fail in any way."""
        return all(problem.warning for problem in self.rule_problems)

    @property
    def searches(self) -> list[Search]:
        """Every name and pattern that was followed, for the rules and for the collections."""
        of_collections = (search for each in self.collections.values() for search in each.searches)
        return [*self.rule_searches, *of_collections]


def load_game(folder: str | PathLike[str]) -> Game:
    """The game in `folder`, with the entries of its collections.

    Raises RulesError, listing every problem, if its data is wrong.
    """
    problems = Problems()
    source = read_game(Path(folder), problems)
    problems.raise_if_fatal()
    return source.game


def read_game(
    folder: Path,
    problems: Problems,
    privacy: Privacy | None = None,
    *,
    thorough: bool = False,
    site_language: str = ENGLISH,
    earlier: GameSource | None = None,
) -> GameSource:
    """As much of the game in `folder` as is sound. What is not goes to `problems`.

    `privacy` says which files may be read, and is told which fields the collections hide. Left
    out, it is that of the project that the folder is in. `thorough` also runs every calculator at
    its inputs' extremes. `site_language` is the game's language unless it gives its own.

    `earlier`, a result of this function, saves work and changes neither the result nor the
    problems. It is itself returned if no file has changed. If the rules have not, the result
    shares its `game.rules` and `document`, and each collection whose files have not.

    Raises RulesError if the rules can't be read at all.
    """
    if not (folder / GAME_FILE).is_file():
        raise RulesError(f"There is no {GAME_FILE} in '{folder}'.")
    privacy = privacy or privacy_around(folder)
    files = GameFolder(folder, privacy)
    if (
        earlier
        and earlier.site_language == site_language
        and _has_same_rules(earlier, files, thorough)
    ):
        source = _with_current_collections(earlier, files)
        problems.add(*source.rule_problems)
    else:
        found = Problems()
        try:
            collections_read = earlier.collections if earlier else {}
            source = _read(files, found, thorough, site_language, collections_read)
        finally:
            problems.add(*found)

    collections = source.collections.values()
    for collection in collections:
        problems.add(*collection.problems)
    note_hidden_fields(collections, privacy.hidden_fields)
    check_hidden_fields(collections, privacy.hidden_fields, problems)
    return source


def _read(
    files: GameFolder,
    problems: Problems,
    thorough: bool,
    site_language: str,
    earlier: Mapping[str, CollectionSource],
) -> GameSource:
    """`problems` must start empty, and gains those of the rules alone."""
    searches: list[Search] = []
    document, numbers = read_rules(files, searches, problems, site_language)
    rules, left_out = validate(document, problems, numbers)
    language = rules.language if "language" in rules.written() else site_language
    direction = rules.direction or language_of(language).direction
    rules = rules.replace(
        language=language, direction=direction, words=translated_phrases(language) | rules.words
    )
    folder_name = _name_of(files.path)
    collections = {
        id: read_collection(id, settings, document, files, language, earlier.get(id))
        for id, settings in rules.collections.items()
    }
    game = Game(
        rules.replace(id=rules.id or folder_name),
        [each.collection for each in collections.values()],
    )
    dropped = {section for section, data in document.data.items() if data} - rules.written()
    incomplete = dropped | {each.section for each in left_out}
    check_game(game, document, incomplete, problems.knowing(left_out), thorough=thorough)
    return GameSource(
        folder=files.path,
        folder_name=folder_name,
        game=game,
        document=document,
        collections=collections,
        templates=[files.path / name for name in templates_named(document)],
        left_out=left_out,
        rule_problems=list(problems),
        rule_searches=searches,
        thorough=thorough,
        site_language=site_language,
    )


def _has_same_rules(earlier: GameSource, files: GameFolder, thorough: bool) -> bool:
    return (
        earlier.folder == files.path
        and earlier.thorough == thorough
        and earlier.folder_name == _name_of(files.path)
        and files.still_gives(earlier.rule_searches)
    )


def _with_current_collections(earlier: GameSource, files: GameFolder) -> GameSource:
    """No check of the rules reads an entry, so what the checks found earlier still holds."""
    language = earlier.game.rules.language
    changed = {
        id: read_collection(id, each.settings, earlier.document, files, language, each)
        for id, each in earlier.collections.items()
        if not files.still_gives(each.searches)
    }
    if not changed:
        return earlier
    collections = {**earlier.collections, **changed}
    game = Game(earlier.game.rules, [each.collection for each in collections.values()])
    return replace(earlier, game=game, collections=collections)


def _name_of(folder: Path) -> str:
    """The id of a game that does not set one."""
    real = folder.resolve()
    name = real.parent.name if real.name == "docs" else real.name
    # Saved parties and pins are filed under it, so it must stay as it has always been.
    return slug_without_marks(unicodedata.normalize("NFC", name)) or "game"
