"""Reads a collection's files into entries that are the same whichever format they came in."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from macros.listing import PROSE_FIELDS, Flag, Item, Listing, alphabetical
from rules_core import RulesError
from rules_core.errors import UnknownNameError
from rulewright.file_paths import real_path
from rulewright.format.collections import Collection
from rulewright.names import field_name, label_from, slug
from rulewright.privacy import Privacy
from rulewright.problems import Place, Problems
from rulewright.reading.comments import without_comments
from rulewright.reading.files import find_files, tidy
from rulewright.reading.game import GameSource
from rulewright.reading.records import Record, read_records
from rulewright.reading.yaml_file import MAX_DEPTH, WHOLE_NUMBER, Keys

MAX_ENTRIES = 50_000
MAX_FIELDS = 500
MAX_ID_BYTES = 200

_FLAGS = {"true": Flag("yes"), "false": Flag("no")}


@dataclass
class CollectionSource:
    """A collection, and where each of its entries was written."""

    listing: Listing
    records: dict[str, Record] = field(default_factory=dict)


def files_of(source: GameSource, id: str, privacy: Privacy, problems: Problems) -> dict[Path, int]:
    """A collection's files, each with the index of the item of `from` that names it."""
    files: dict[Path, int] = {}
    for index, pattern in enumerate(source.model.collections[id].from_):
        with problems.at(source.document.place("collections", id, "from", index)):
            files |= dict.fromkeys(find_files(source.folder, pattern, privacy), index)
    return files


def read_collection(
    source: GameSource, id: str, files: Mapping[Path, int], problems: Problems
) -> CollectionSource:
    """`files` is what `files_of` gave."""
    model = source.model.collections[id]

    def place(*keys: str | int) -> Place:
        return source.document.place("collections", id, *keys)

    records: list[Record] = []
    for file, index in files.items():
        with problems.at(place("from", index)):
            records += read_records(file, model.name, problems)
            if len(records) > MAX_ENTRIES:
                records = []
                raise RulesError(f"A collection holds up to {MAX_ENTRIES:,} entries. Split it.")
    reader = _Reader(model)
    for record in records:
        with problems.at(record.place):
            reader.add(record)
    if reader.items:
        _check_fields(model, list(reader.labels), place, problems)
    labels = {name: label for name, label in reader.labels.items() if name not in model.hide}
    listing = Listing(
        id=id,
        title=model.title,
        items=sorted(reader.items, key=lambda item: alphabetical(item.name)),
        labels={model.name: reader.labels[model.name]} | labels | model.labels,
        identity=(model.name, model.id),
        prose=model.text or PROSE_FIELDS,
        columns=[name for name in model.columns if name in labels and name != model.name],
        filters=[name for name in model.filters if name in labels],
    )
    return CollectionSource(listing, reader.records)


def check_hidden_elsewhere(
    source: GameSource, collection: CollectionSource, privacy: Privacy, problems: Problems
) -> None:
    """Report each field that this collection shows, though another hides it in the same file."""
    listing = collection.listing
    for file in {record.place.file for record in collection.records.values()}:
        for name in privacy.hidden_fields.get(real_path(file), set()) & listing.labels.keys():
            if name not in source.model.collections[listing.id].hide:
                problems.error(
                    source.document.place("collections", listing.id),
                    f"Another collection hides '{name}' in {file.name}, and this one would "
                    "publish it. List it under `hide` in both, or in neither.",
                )


def _check_fields(
    model: Collection, known: list[str], place: Callable[..., Place], problems: Problems
) -> None:
    named = {key: getattr(model, key) for key in ("text", "lists", "hide", "labels")}
    named |= {"columns": model.columns, "filters": model.filters}
    named["id"] = [model.id] if "id" in model.written() else []
    for key, names in named.items():
        for index, name in enumerate(names):
            if name not in known:
                problems.error(place(key, index), UnknownNameError("field", name, known))
            elif name in model.hide and key in ("columns", "filters"):
                problems.error(place(key, index), f"'{name}' is hidden. Take it out of one list.")
            elif key == "hide" and name in (model.name, model.id):
                problem = f"'{name}' gives each entry its name or address, so it can't be hidden."
                problems.error(place(key, index), problem)


class _Reader:
    def __init__(self, model: Collection):
        self._model = model
        self.items: list[Item] = []
        self.records: dict[str, Record] = {}
        self.labels = {model.name: label_from(model.name)}

    def add(self, record: Record) -> None:
        model = self._model
        if not isinstance(record.data, dict):
            raise RulesError(f"An entry must be keys and values, such as `{model.name}: Torch`.")
        key, data = without_comments([record.key, record.data], self._refuse_comment)
        typed = self._by_field(data)
        name = _line(typed.get(model.name)) or label_from(_line(key))
        if not name:
            raise RulesError(
                f"This entry has no `{model.name}`. Give it one, or set the collection's `name`."
            )
        id = _id(_line(typed.get(model.id)) or key or name)
        if id in self.records:
            raise RulesError(
                f"The entry at {self.records[id].place} also has the id '{id}'. "
                f"Give one of them an `{model.id}` of its own."
            )
        for listed in [*model.lists, "aliases"]:
            if isinstance(typed.get(listed), str | int):
                typed[listed] = re.split("[,;]", str(typed[listed]))
        fields = {
            each: _value(value, model.hide)
            for each, value in typed.items()
            if each not in model.hide
        }
        self.items.append(Item(id, name, fields | {model.name: name}))
        self.records[id] = record

    def _refuse_comment(self, keys: Keys, mistake: str) -> None:
        # `keys` starts with the place in [key, data]. A hidden field may hold anything.
        if len(keys) < 2 or field_name(str(keys[1])) not in self._model.hide:
            raise RulesError(mistake)

    def _by_field(self, data: dict[str, Any]) -> dict[str, Any]:
        typed: dict[str, Any] = {}
        for key, value in data.items():
            name = field_name(key) or key
            if name in typed:
                raise RulesError(f"This entry has two fields called '{name}'. Rename one.")
            typed[name] = value
            if name not in self.labels:
                if len(self.labels) == MAX_FIELDS:
                    raise RulesError(f"A collection has up to {MAX_FIELDS} fields.")
                self.labels[name] = label_from(_text(key))
        return typed


def _line(value: object) -> str:
    return " ".join(_text(str(value)).split()) if isinstance(value, str | int) else ""


def _id(text: str) -> str:
    id = slug(text)
    if not 0 < len(id.encode()) <= MAX_ID_BYTES:
        raise RulesError(f"'{text[:40]}' can't be an address. Give the entry a short id.")
    return id


def _text(text: str) -> str:
    return tidy(text).strip()  # Again, for what JSON's escapes spell.


def _value(value: Any, hidden: Sequence[str], depth: int = 1) -> Any:
    """A field's value as it is published, which is without the `hidden` fields at any depth."""
    if isinstance(value, bool):
        return _FLAGS[str(value).lower()]
    if isinstance(value, str):
        text = _text(value)
        if text.lower() in ("yes", "no"):
            return Flag(text)
        # Spreadsheets and scripts save 3 as 3.0.
        whole = WHOLE_NUMBER.fullmatch(text.removesuffix(".0"))
        return int(whole[0]) if whole else _FLAGS.get(text.lower(), text)
    if depth >= MAX_DEPTH:
        raise RulesError(f"This is nested over {MAX_DEPTH} deep.")
    if isinstance(value, list):
        return [each for each in (_value(each, hidden, depth + 1) for each in value) if each != ""]
    if isinstance(value, dict):
        shown = (key for key in value if field_name(key) not in hidden)
        return {_text(key): _value(value[key], hidden, depth + 1) for key in shown}
    return "" if value is None else value
