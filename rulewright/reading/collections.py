"""Joins the entries of a collection's files, and checks them against its settings."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from macros.sorting import in_order
from rules_core import RulesError
from rules_core.collections import PROSE_FIELDS, Collection, CollectionEntry, entries_by_id
from rules_core.errors import UnknownNameError
from rules_core.rules import CollectionRule
from rulewright.file_paths import real_path
from rulewright.names import field_name, label_from
from rulewright.problems import Place, Problem, Problems
from rulewright.reading.entries import EntryFile, EntryReading, heading_from, read_entry_file
from rulewright.reading.files import tidy
from rulewright.reading.game_folder import GameFolder, Search
from rulewright.reading.records import MAX_ENTRIES, TOO_MANY_ENTRIES
from rulewright.reading.yaml_file import Document

MAX_FIELDS = 500


@dataclass(frozen=True, eq=False)
class CollectionSource:
    """A collection, and the files that it came from."""

    collection: Collection
    # What game.yml says of it, and where.
    settings: CollectionRule
    place: Place
    # Where each entry starts and how it is written, by the entry's id.
    readings: Mapping[str, EntryReading]
    # Every file that `from` names. One that could not be parsed has None.
    files: Mapping[Path, EntryFile | None]
    searches: list[Search]
    problems: list[Problem]


def read_collection(
    id: str,
    settings: CollectionRule,
    document: Document,
    folder: GameFolder,
    language: str,
    earlier: CollectionSource | None = None,
) -> CollectionSource:
    """As much of a collection as is sound. What is not is in the result's `problems`.

    `document` is the game's data, which `settings` came from. A file that is as it was when
    `earlier` was read is not parsed again, and gives the very same entries.
    """
    problems = Problems()
    searches: list[Search] = []
    # The item of `from` that names each file.
    named_at: dict[Path, Place] = {}
    for index, pattern in enumerate(settings.from_):
        place = document.place("collections", id, "from", index)
        with problems.at(place):
            named_at |= dict.fromkeys(folder.find(pattern, searches), place)

    kept = earlier.files if earlier and earlier.settings == settings else {}
    files: dict[Path, EntryFile | None] = dict.fromkeys(named_at)
    readings: list[EntryReading] = []
    for file, place in named_at.items():
        with problems.at(place):
            read, fingerprint = kept.get(file), folder.fingerprint(file)
            if read is None or read.fingerprint != fingerprint:
                read = read_entry_file(file, folder.text(file), fingerprint, settings, read)
            files[file] = read
            if len(readings) + len(read.readings) > MAX_ENTRIES:
                readings = []
                raise RulesError(TOO_MANY_ENTRIES)
            readings += read.readings
            problems.add(*read.problems)

    joined = _JoinedEntries(settings)
    for reading in readings:
        with problems.at(reading.place):
            joined.add(reading)
    if joined.entries:
        known = [settings.name, *joined.labels]
        # A field inside another can be hidden, though nothing else can be said of it.
        if only_inside := set(settings.hide).difference(known):
            known += only_inside & _inner_fields(readings)
        _check_named_fields(id, settings, known, document, problems)
    entries = in_order(joined.entries, language, lambda entry: entry.name)
    return CollectionSource(
        _collection(id, settings, entries, joined.labels),
        settings,
        document.place("collections", id),
        joined.readings,
        files,
        searches,
        list(problems),
    )


def note_hidden_fields(sources: Iterable[CollectionSource], hidden: dict[Path, set[str]]) -> None:
    """Add the fields that these collections hide to `hidden`, by each file's real path."""
    for source in sources:
        if source.settings.hide:
            for file in source.files:
                hidden.setdefault(real_path(file), set()).update(source.settings.hide)


def check_hidden_fields(
    sources: Iterable[CollectionSource], hidden: Mapping[Path, set[str]], problems: Problems
) -> None:
    """Report each field that one of these collections shows, though it is `hidden` in that file."""
    if not hidden:
        return
    for source in sources:
        fields = source.collection.labels.keys() | _inner_fields(source.readings.values())
        shown = fields.difference(source.settings.hide)
        for file in {reading.place.file for reading in source.readings.values()}:
            for name in shown & hidden.get(real_path(file), set()):
                problems.error(
                    source.place,
                    f"Another collection hides '{name}' in {file.name}, and this one would "
                    "publish it. List it under `hide` in both, or in neither.",
                )


def _inner_fields(readings: Iterable[EntryReading]) -> set[str]:
    """The names of the fields that are inside other fields, at any depth."""
    names: set[str] = set()
    waiting = [value for reading in readings for value in reading.typed.values()]
    for value in waiting:
        if isinstance(value, dict):
            names.update(map(field_name, value))
            waiting += value.values()
        elif isinstance(value, list):
            waiting += value
    return names


class _JoinedEntries:
    """The entries of all a collection's files, each with an id of its own."""

    def __init__(self, settings: CollectionRule):
        self._id_field = settings.id
        self.entries: list[CollectionEntry] = []
        self.readings: dict[str, EntryReading] = {}
        # A field is labelled as it was first headed. Hidden fields are here too.
        self.labels: dict[str, str] = {}

    def add(self, reading: EntryReading) -> None:
        """Raises RulesError if the entry's id is taken, or if it has one field too many."""
        for name, heading in reading.headings.items():
            if name not in self.labels:
                if len(self.labels) == MAX_FIELDS:
                    raise RulesError(f"A collection has up to {MAX_FIELDS} fields.")
                self.labels[name] = heading_from(tidy(heading).strip())
        if (entry := reading.entry) is None:
            return
        if entry.id in self.readings:
            raise RulesError(
                f"The entry at {self.readings[entry.id].place} also has the id '{entry.id}'. "
                f"Give one of them an `{self._id_field}` of its own."
            )
        self.entries.append(entry)
        self.readings[entry.id] = reading


def _collection(
    id: str, settings: CollectionRule, entries: list[CollectionEntry], labels: dict[str, str]
) -> Collection:
    shown = {name: label for name, label in labels.items() if name not in settings.hide}
    return Collection(
        id=id,
        title=settings.title,
        entries=entries_by_id(id, entries),
        labels={settings.name: label_from(settings.name)} | shown | settings.labels,
        identity=(settings.name, settings.id),
        prose=settings.text or PROSE_FIELDS,
        columns=[name for name in settings.columns if name in shown and name != settings.name],
        filters=[name for name in settings.filters if name in shown],
    )


def _check_named_fields(
    id: str, settings: CollectionRule, known: list[str], document: Document, problems: Problems
) -> None:
    """Report each field that the settings name, if no entry has it or it can't be used so."""
    named: dict[str, Iterable[str]] = {
        "text": settings.text,
        "lists": settings.lists,
        "hide": settings.hide,
        "labels": settings.labels,
        "columns": settings.columns,
        "filters": settings.filters,
        "id": [settings.id] if "id" in settings.written() else [],
    }
    for key, names in named.items():
        for index, name in enumerate(names):
            place = document.place("collections", id, key, index)
            if name not in known:
                problems.error(place, UnknownNameError("field", name, known))
            elif name in settings.hide and key in ("columns", "filters"):
                problems.error(place, f"'{name}' is hidden. Take it out of one list.")
            elif key == "hide" and name in (settings.name, settings.id):
                problem = f"'{name}' gives each entry its name or address, so it can't be hidden."
                problems.error(place, problem)
