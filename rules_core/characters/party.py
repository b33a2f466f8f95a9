"""The party, as the JSON text that a browser stores and a player exports."""

import json
import re
from itertools import accumulate
from random import Random
from typing import NotRequired, TypedDict, TypeGuard

from rules_core.characters.character import Character, StoredCharacter
from rules_core.characters.history import (
    ChangedSinceError,
    CharacterChange,
    carry_over,
    change_between,
)
from rules_core.errors import RulesError
from rules_core.game import Game

FORMAT = 1
MAX_CHARACTERS = 100
MAX_NAME = 100
MAX_LENGTH = 2_000_000
MAX_DEPTH = 20  # Pyodide dies on JSON nested thousands deep.
# What a form calls a character's name. No field can be called this.
NAME_PATH = "(name)"

_STRINGS = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"?', re.DOTALL)
_RANDOM_ID = re.compile("c[0-9a-f]{12}")


class _StoredParty(TypedDict):
    """A party's JSON. Any other keys that it has are kept too."""

    format: int
    game: str
    chosen: NotRequired[object]
    characters: list[object]


class UnreadableError(RulesError):
    """Stored text that this version can't use. It must be left as it is."""


class Party:
    """Changed in place, then written out with `text()`."""

    def __init__(self, game: Game, text: str | None):
        """`text` is None if nothing is stored. Raises UnreadableError if it is no party."""
        self.game = game
        self._stored = _empty(game) if text is None else _parse(text, game)
        # Anything in the list that is not a character stays there, untouched.
        self._all = self._stored["characters"]
        self.characters: dict[str, Character] = {}
        self._read_characters()
        self._at_first = self._stored_characters()

    def text(self) -> str | None:
        """What to store, or None if there is nothing to keep."""
        if self._stored == _empty(self.game):
            return None
        return json.dumps(self._stored, ensure_ascii=False)

    def change(self) -> list[CharacterChange]:
        """What has been done to the characters since the party was read."""
        return change_between(self._at_first, self._stored_characters())

    def replay(self, change: list[CharacterChange], *, backwards: bool) -> None:
        """Take a change back, or make it again. Whoever comes back to the party is chosen.

        Raises ChangedSinceError if it can't be done whole. The party must then be thrown away.
        """
        for item in change:
            old, new = item["before"], item["after"]
            if backwards:
                old, new = new, old
            present = self.characters.get(item["id"])
            stored = carry_over(old, new, present and present.stored)
            if present and new and _is_character(stored):
                wanted, after = Character(self.game, new), Character(self.game, stored)
                if after.doubled() - wanted.doubled() - present.doubled():
                    raise ChangedSinceError
                self.replace(after)
            elif present:
                self.remove(present.id)
            elif _is_character(stored):
                self._insert(item["place"], stored)

    @property
    def damaged(self) -> int:
        """How many stored entries are not readable as characters."""
        return len(self._all) - len(self.characters)

    @property
    def chosen(self) -> Character | None:
        return self.characters.get(str(self._stored.get("chosen")))

    def choose(self, id: str | None) -> None:
        """Choose a character, or with no id, nobody."""
        self._stored["chosen"] = self.find(id).id if id else None

    def find(self, id: str) -> Character:
        """The character with this id. Raises RulesError if there is none."""
        if id not in self.characters:
            raise RulesError(
                self.game.phrase("That character has just left, perhaps in another tab.")
            )
        return self.characters[id]

    def add(self, name: str) -> Character:
        """Add a character with every default, and choose them. Raises RulesError for a bad name."""
        defaults = {name: field.default for name, field in self.game.sheet.inputs.items()}
        stored = StoredCharacter(id=_new_id(), name=self._name(name), fields=defaults)
        return self._insert(len(self._all), stored)

    def rename(self, id: str, name: str) -> None:
        self.replace(Character(self.game, {**self.find(id).stored, "name": self._name(name)}))

    def replace(self, character: Character) -> None:
        """Put a character in the place of the one who has the same id."""
        self._all[self._all.index(self.find(character.id).stored)] = character.stored
        self.characters[character.id] = character

    def remove(self, id: str) -> None:
        """If they were the chosen one, the first of the rest is chosen instead."""
        was_chosen = self.chosen is self.find(id)
        self._all.remove(self.find(id).stored)
        del self.characters[id]
        if was_chosen or not self.characters:
            self.choose(next(iter(self.characters), None))

    def merge(self, text: str) -> tuple[int, int]:
        """Add an exported file's characters, and choose whoever was chosen in it.

        One who is already here, with the same name and sheet, is not added again. Gives how many
        were new, and how many were here.
        """
        file = _parse(text.removeprefix("\ufeff"), self.game)
        theirs = [
            self._with_sound_name(each, number)
            for number, each in enumerate(file["characters"], 1)
            if _is_character(each)
        ]
        unmatched, before = list(self.characters.values()), len(self.characters)
        chosen = self.chosen
        for stored in theirs:
            own = next((each for each in unmatched if _is_same(each, stored)), None)
            if own:
                unmatched.remove(own)
            else:
                own = self._insert(len(self._all), {**stored, "id": self._free_id(stored["id"])})
            if stored["id"] == file.get("chosen"):
                chosen = own
        self.choose(chosen.id if chosen else None)
        damaged = [each for each in file["characters"] if not _is_character(each)]
        self._all += [each for each in damaged if each not in self._all]
        if text_now := self.text():
            _parse(text_now, self.game)  # An import must never leave the party unreadable.
        new = len(self.characters) - before
        return new, len(theirs) - new

    def _with_sound_name(self, stored: StoredCharacter, number: int) -> StoredCharacter:
        """A file's character, whose name is held to the same rule as one that is typed."""
        try:
            return {**stored, "name": self._name(stored["name"])}
        except RulesError:
            raise UnreadableError(
                f"Character {number} in it needs a name of 1 to {MAX_NAME} characters."
            ) from None

    def _free_id(self, wanted: str) -> str:
        # An id that is not a random one, such as "c1", may have been someone else's here.
        is_free = _RANDOM_ID.fullmatch(wanted) and wanted not in self.characters
        return wanted if is_free else _new_id()

    def _insert(self, place: int, stored: StoredCharacter) -> Character:
        if len(self._all) >= MAX_CHARACTERS:
            raise RulesError(f"A party holds at most {MAX_CHARACTERS} characters.")
        self._all.insert(place, stored)
        self._read_characters()
        self.choose(stored["id"])
        return self.find(stored["id"])

    def _read_characters(self) -> None:
        self.characters = {}
        for stored in filter(_is_character, self._all):
            self.characters.setdefault(stored["id"], Character(self.game, stored))

    def _stored_characters(self) -> dict[str, StoredCharacter]:
        return {id: character.stored for id, character in self.characters.items()}

    def _name(self, typed: str) -> str:
        name = " ".join(typed.split())
        if not 0 < len(name) <= MAX_NAME:
            problem = self.game.phrase("Give a name of 1 to {count} characters.", count=MAX_NAME)
            raise RulesError(problem, field=NAME_PATH)
        return name


def _empty(game: Game) -> _StoredParty:
    return {"format": FORMAT, "game": game.id, "chosen": None, "characters": []}


def _new_id() -> str:
    """Random, so that no tab or device ever gives one character's id to another."""
    return f"c{Random().getrandbits(48):012x}"


def _is_same(character: Character, stored: StoredCharacter) -> bool:
    return (character.name, character.fields) == (stored["name"], stored["fields"])


def _parse(text: str, game: Game) -> _StoredParty:
    if len(text) > MAX_LENGTH:
        raise UnreadableError(f"It is over {MAX_LENGTH // 10**6} MB, too large for a party.")
    brackets = re.findall(r"[\[\]{}]", _STRINGS.sub("", text))
    if max(accumulate(1 if each in "[{" else -1 for each in brackets), default=0) > MAX_DEPTH:
        raise UnreadableError("It is nested too deeply to be a party.")
    try:
        # Python would accept NaN and Infinity, which JSON does not have. int() refuses them.
        stored: _StoredParty = json.loads(text, parse_constant=int)
    except ValueError:
        raise UnreadableError("It is damaged, or is not a saved party.") from None
    if not isinstance(stored, dict) or type(stored.get("format")) is not int:
        raise UnreadableError("It is not a saved party.")
    if stored["format"] > FORMAT:
        raise UnreadableError("It was saved by a newer version of this site. Reload to update.")
    if stored.get("game") != game.id:
        raise UnreadableError(f"It belongs to another game, '{str(stored.get('game'))[:80]}'.")
    if not isinstance(stored.get("characters"), list) or len(stored["characters"]) > MAX_CHARACTERS:
        raise UnreadableError(f"It holds no list of up to {MAX_CHARACTERS} characters.")
    return stored


def _is_character(stored: object) -> TypeGuard[StoredCharacter]:
    kinds = {"id": str, "name": str, "fields": dict}
    return isinstance(stored, dict) and all(type(stored.get(key)) is kinds[key] for key in kinds)
