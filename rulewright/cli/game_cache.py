"""Keeps a checked game between runs of `calc`, which would spend most of its time checking."""

import json
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from platformdirs import user_cache_path

import rules_core
import rulewright
from rules_core import Game
from rules_core.collections import ById, Collection
from rules_core.model import Json
from rulewright.cache import read_sealed, write_sealed
from rulewright.digest import digest
from rulewright.file_paths import real_path
from rulewright.problems import Problems
from rulewright.reading.game_folder import GameFolder, Search
from rulewright.reading.game_privacy import privacy_around

# Importing this is most of what the cache saves.
lazy from rulewright.reading.game import read_game


class _CachedGame(Game):
    """The cache holds no entries, as loading them would slow every run that reads none."""

    def __init__(self, spec: Json, folder: Path):
        super().__init__(spec)
        self._folder = folder

    @cached_property
    def collections(self) -> ById[Collection]:
        return rulewright.load_game(self._folder).collections


def cached_game(folder: Path) -> Game:
    """The game as `load_game` would give it now. Raises RulesError as that does."""
    where = bytes(real_path(folder))
    kept = user_cache_path("rulewright") / f"game-{digest(where)}"
    privacy, code = privacy_around(folder), _code_fingerprint()
    if content := read_sealed(kept, code):
        searches, spec = json.loads(content)
        if GameFolder(folder, privacy).still_gives(Search(*each) for each in searches):
            return _CachedGame(spec, folder)
    problems = Problems()
    source = read_game(folder, problems, privacy)
    problems.raise_if_fatal()
    with suppress(OSError):  # Then it is checked again next time, which is only slower.
        write_sealed(kept, json.dumps([source.searches, source.game.spec]).encode(), code)
    return source.game


def _code_fingerprint() -> str:
    """Changes with the code that reads and checks a game."""
    packages = [Path(file).parent for file in (rulewright.__file__, rules_core.__file__)]
    files = sorted(file for package in packages for file in package.rglob("*.py"))
    return digest(b"".join(file.read_bytes() for file in files))
