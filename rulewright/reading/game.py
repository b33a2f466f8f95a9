"""Reads a game's folder into a checked Game."""

import re
import unicodedata
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from rules_core import Game, RulesError
from rules_core.dice import parse
from rules_core.errors import UnknownNameError
from rules_core.formula import Formula
from rules_core.game import named_numbers
from rules_core.values import Scope, is_number, plain, read_number
from rulewright.checks import check_game
from rulewright.format.game import GameFile
from rulewright.names import slug
from rulewright.privacy import Privacy
from rulewright.problems import AuthorError, LeftOut, Place, Problem, Problems
from rulewright.project import GAME_FILE
from rulewright.reading.comments import without_comments
from rulewright.reading.files import find_files
from rulewright.reading.origin import Origin, included_files
from rulewright.reading.settings import privacy_around
from rulewright.reading.validation import validate
from rulewright.reading.yaml_file import Document, parse_yaml

# The sections whose entries a page can link to as `[[id]]`.
RULE_SECTIONS = ("calculators", "conditions", "gaps", "rulings", "terms")

_STARTS_WITH_DICE = re.compile(r"\d*d(\d|%|f\b)", re.IGNORECASE)


@dataclass
class GameSource:
    """A checked game, and the files that it came from."""

    folder: Path
    model: GameFile
    game: Game
    document: Document
    # Whether it was read with no mistakes. If not, its calculators may fail in any way.
    is_sound: bool
    # The entries that are missing from `game`, because they were reported as faulty.
    left_out: frozenset[LeftOut]
    origin: Origin


_DRAFTS: dict[Path, GameSource] = {}


def load_game(folder: str | PathLike[str]) -> Game:
    """The game in `folder`. Raises RulesError, listing every problem, if its data is wrong."""
    problems = Problems()
    source = read_game(Path(folder), problems)
    problems.raise_if_fatal()
    return source.game


def read_game(
    folder: Path, problems: Problems, privacy: Privacy | None = None, *, thorough: bool = False
) -> GameSource:
    """As much of the game as is sound. What is not goes to `problems`.

    Left out, `privacy` is that of the project that the folder is in.
    """
    if not (folder / GAME_FILE).is_file():
        raise RulesError(f"There is no {GAME_FILE} in '{folder}'.")
    privacy = privacy or privacy_around(folder)
    errors_before, origin = problems.errors, Origin([], {})
    [file] = find_files(folder, GAME_FILE, privacy)
    document = _parse_mapping(origin.read(folder, file), file, problems)
    _include(document, folder, privacy, origin, problems)
    _borrow_inputs(document, problems)
    model, left_out = validate(GameFile, document, problems, _work_out_numbers(document, problems))
    game = Game(model.spec(_name_of(folder.resolve())))
    check_game(game, document, problems.knowing(left_out), thorough=thorough)
    return GameSource(
        folder, model, game, document, problems.errors == errors_before, left_out, origin
    )


def read_draft(folder: Path, problems: Problems, privacy: Privacy | None = None) -> GameSource:
    """As `read_game`, for a site that is being served: a game whose data is unchanged is kept."""
    privacy = privacy or privacy_around(folder)
    kept = _DRAFTS.get(folder)
    if not (kept and kept.is_sound and kept.origin.is_current(folder, privacy)):
        _DRAFTS[folder] = read_game(folder, problems, privacy)
    return _DRAFTS[folder]


def _name_of(folder: Path) -> str:
    name = folder.parent.name if folder.name == "docs" else folder.name
    return slug(unicodedata.normalize("NFC", name)) or "game"


def _parse_mapping(text: str, file: Path, problems: Problems) -> Document:
    document = parse_yaml(text, file, problems)
    document.data = {} if document.data is None else document.data
    if not isinstance(document.data, dict):
        problem = "This file must hold keys and values, such as `title: My Game`."
        raise AuthorError(Problem(document.place(), problem))
    document.data = without_comments(
        document.data, lambda keys, mistake: problems.error(document.place(*keys), mistake)
    )
    return document


def _include(
    document: Document, folder: Path, privacy: Privacy, origin: Origin, problems: Problems
) -> None:
    listed = document.data.get("include") or []
    seen = {folder / GAME_FILE}
    unread = Problems()
    for index, pattern in enumerate(listed if isinstance(listed, list) else [listed]):
        origin.patterns.append(str(pattern))
        with unread.at(document.place("include", index)):
            for file in included_files(folder, str(pattern), privacy):
                if file not in seen:
                    seen.add(file)
                    with unread.at(Place(file)):
                        other = _parse_mapping(origin.read(folder, file), file, problems)
                        _merge(document, other, problems)
    if unread.fatal():
        # Checking on would call everything in those files a misspelling.
        raise AuthorError(*problems, *unread)


def _merge(document: Document, other: Document, problems: Problems) -> None:
    for section, entries in other.data.items():
        own = document.data.get(section)
        if section == "include":
            problems.error(other.place(section), f"Only {GAME_FILE} can include files.")
        elif own is None:
            document.data[section] = entries
        elif isinstance(own, dict) and isinstance(entries, dict):
            for id in own.keys() & entries.keys():
                first = document.place(section, id)
                problems.error(other.place(section, id), f"'{id}' is already set at {first}.")
            document.data[section] = entries | own if own.keys() & entries.keys() else own | entries
        elif entries is not None:
            first = document.place(section)
            problems.error(other.place(section), f"'{section}' is already set at {first}.")
    document.places = other.places | document.places


def _mapping(data: object, key: str) -> dict[str, Any]:
    """The mapping under `key`. Anything else there is left for the models to report."""
    found = data.get(key) if isinstance(data, dict) else None
    return found if isinstance(found, dict) else {}


def _borrow_inputs(document: Document, problems: Problems) -> None:
    """Fill in each input that is `like` one above it."""
    above: dict[str, dict[str, Any]] = {}
    for id, calculator in _mapping(document.data, "calculators").items():
        inputs = above[id] = _mapping(calculator, "inputs")
        for name, own in inputs.items():
            if isinstance(own, dict) and "like" in own:
                lender, _, theirs = str(own["like"]).partition(".")
                place = document.place("calculators", id, "inputs", name, "like")
                if lender not in above:
                    problems.error(
                        place, UnknownNameError("calculator above this one", lender, above)
                    )
                elif (theirs or name) not in above[lender]:
                    problems.error(
                        place, UnknownNameError(f"input of {lender}", theirs or name, above[lender])
                    )
                else:
                    inputs[name] = _mapping(above[lender], theirs or name) | own


def _work_out_numbers(document: Document, problems: Problems) -> Scope:
    numbers = _mapping(document.data, "numbers")
    scope: Scope = {}
    for name, typed in numbers.items():
        numbers[name] = 1  # Stands in if it fails, so that its readers are still checked.
        with problems.at(document.place("numbers", name)):
            text = str(typed).strip()
            if _STARTS_WITH_DICE.match(text) and re.split(r"\W", text)[0] not in scope:
                numbers[name] = parse(text).text
            elif (number := read_number(typed)) is not None:
                numbers[name] = plain(number)
            elif is_number(value := Formula(text)(scope)):
                numbers[name] = plain(value)
            else:
                raise RulesError(
                    f"'{name}' must be a number, dice, or a formula that gives a number."
                )
        scope |= named_numbers({name: numbers[name]})
    return scope
