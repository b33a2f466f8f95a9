"""Reads game.yml and the files that it includes into one document, ready to be validated."""

import re
from pathlib import Path
from typing import Any

from rules_core import RulesError
from rules_core.dice import parse, usual_letters
from rules_core.errors import UnknownNameError
from rules_core.formula import Formula
from rules_core.game import named_numbers
from rules_core.values import Scope, is_number, plain, read_number
from rulewright.format.validators import known_keys
from rulewright.problems import AuthorError, Place, Problem, Problems
from rulewright.project import GAME_FILE
from rulewright.reading.comments import without_comments
from rulewright.reading.game_folder import GameFolder, Search
from rulewright.reading.yaml_file import Document, parse_yaml


def read_rules(
    folder: GameFolder, searches: list[Search], problems: Problems, site_language: str
) -> tuple[Document, Scope]:
    """The game's data, with includes merged in and `like` filled in, and its named numbers.

    `searches` gains every name and pattern that was followed. Raises RulesError if one of the
    files can't be found or parsed, since the rest could not be checked fairly without it.
    """
    [file] = folder.find(GAME_FILE, searches)
    document = _parse_mapping(folder.text(file), file, problems)
    _include(document, folder, searches, problems)
    _borrow_inputs(document, problems)
    return document, _work_out_numbers(document, _dice_letters(document, site_language), problems)


def templates_named(document: Document) -> list[str]:
    """Each collection's `template` as it is written, whether or not the collection is valid."""
    collections = _mapping(document.data, "collections").values()
    written = (each.get("template") for each in collections if isinstance(each, dict))
    return [str(name) for name in written if name]


def _parse_mapping(text: str, file: Path, problems: Problems) -> Document:
    document = parse_yaml(text, file, problems, known_keys=known_keys)
    document.data = {} if document.data is None else document.data
    if not isinstance(document.data, dict):
        problem = "This file must hold keys and values, such as `title: My Game`."
        raise AuthorError(Problem(document.place(), problem))
    document.data = without_comments(
        document.data, lambda keys, mistake: problems.error(document.place(*keys), mistake)
    )
    return document


def _include(
    document: Document, folder: GameFolder, searches: list[Search], problems: Problems
) -> None:
    listed = document.data.get("include") or []
    seen = {folder.path / GAME_FILE}
    unread = Problems()
    for index, pattern in enumerate(listed if isinstance(listed, list) else [listed]):
        # A hidden file is part of the game's data if it is named in full.
        allow_hidden = "*" not in str(pattern)
        with unread.at(document.place("include", index)):
            for file in folder.find(str(pattern), searches, allow_hidden=allow_hidden):
                if file not in seen:
                    seen.add(file)
                    with unread.at(Place(file)):
                        other = _parse_mapping(folder.text(file), file, problems)
                        _merge(document, other, problems)
    if unread.fatal():
        # Checking on would call everything in those files a misspelling.
        raise AuthorError(*problems, *unread)


def _merge(document: Document, other: Document, problems: Problems) -> None:
    """Add the sections of `other` to `document`. What both set is reported, and the first kept."""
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


def _dice_letters(document: Document, site_language: str) -> str:
    """As `Game.dice_letters`, which `numbers` need before the rules are validated."""
    own = "".join(filter(str.isalpha, str(document.data.get("dice_letter") or "")))
    language = str(document.data.get("language") or site_language)
    return own or usual_letters(language.strip().lower().replace("_", "-"))


def _work_out_numbers(document: Document, letters: str, problems: Problems) -> Scope:
    """Replace each of `numbers` by its value, and give them all as a formula reads them."""
    numbers = _mapping(document.data, "numbers")
    starts_with_dice = re.compile(rf"\d*[d{letters}](\d|%|f\b)", re.IGNORECASE)
    scope: Scope = {}
    for name, typed in numbers.items():
        numbers[name] = 1  # Stands in if it fails, so that its readers are still checked.
        with problems.at(document.place("numbers", name)):
            text = str(typed).strip()
            if starts_with_dice.match(text) and re.split(r"\W", text)[0] not in scope:
                numbers[name] = parse(text, letters).text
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
