"""Makes a collection's entries from one file, the same whichever format the file is in."""

import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from rules_core import RulesError
from rules_core.collections import CollectionEntry, EntryValue, Flag
from rules_core.decimals import WholeDecimal
from rules_core.rules import CollectionRule
from rulewright.names import field_name, slug
from rulewright.problems import AuthorError, Keys, Place, Problem, Problems
from rulewright.reading.commas import split_values
from rulewright.reading.comments import may_hold_comments, without_comments
from rulewright.reading.files import tidy
from rulewright.reading.records import FileRecord, read_records
from rulewright.reading.yaml_file import MAX_DEPTH, TOO_DEEP, WHOLE_NUMBER

MAX_ID_BYTES = 200

_YES, _NO = Flag("yes"), Flag("no")
_HYPHENATED_ID = re.compile(r"[^\W\d]\w*(?:-\w+)+")
# No flag or whole number is longer than this, so longer text needs no closer look.
_LONGEST_NUMBER = len("-123456789012345.0")


class EntryReading(NamedTuple):
    """What came of one record of a file."""

    place: Place
    # The record's lines, as they are in the file.
    written: str
    # The record's key and data as one text, by which it is known when its file is read again.
    content: str
    # The heading of each of its fields as typed, by the field's name. Hidden ones are here too.
    headings: dict[str, str]
    # The value of each field as its file has it, but for comments and hidden fields.
    typed: dict[str, object]
    # None if the record was refused.
    entry: CollectionEntry | None


class EntryFile(NamedTuple):
    """All that came of one file. It depends on no other, so it holds until this one changes."""

    fingerprint: str
    readings: list[EntryReading]
    problems: list[Problem]


def read_entry_file(
    file: Path, text: str, fingerprint: str, settings: CollectionRule, earlier: EntryFile | None
) -> EntryFile:
    """The entries in `text`, which is that of `file`. A faulty record is among the problems.

    `earlier` is the same file as it was, read with the same settings. A record that has not
    changed since then keeps its entry. Raises RulesError if the file can't be parsed.
    """
    problems = Problems()
    kept = {each.content: each for each in earlier.readings if each.entry} if earlier else {}
    readings = []
    for record in read_records(file, text, settings, problems):
        content = _content_of(record)
        if unchanged := kept.get(content):
            headings, typed, entry = unchanged.headings, unchanged.typed, unchanged.entry
        else:
            headings, typed, entry = {}, {}, None
            with problems.at(record.place):
                shown = _uncommented(record, settings) if may_hold_comments(content) else record
                typed = _typed_fields(shown, settings, headings)
                entry = _entry(shown.key, typed, settings)
        readings.append(EntryReading(record.place, record.written, content, headings, typed, entry))
    return EntryFile(fingerprint, readings, list(problems))


def _content_of(record: FileRecord) -> str:
    """Its lines would not do, as a YAML alias brings in data that is written elsewhere."""
    try:
        return repr((record.key, record.data))
    except RecursionError:
        raise AuthorError(Problem(record.place, TOO_DEEP)) from None


def _uncommented(record: FileRecord, settings: CollectionRule) -> FileRecord:
    """Raises RulesError for a faulty comment, unless it is in a field that is hidden anyway."""

    def refuse(keys: Keys, mistake: str) -> None:
        if not keys or field_name(str(keys[0])) not in settings.hide:
            raise RulesError(mistake)

    key, data = without_comments(record.key, refuse), without_comments(record.data, refuse)
    return record._replace(key=key, data=data)


def _typed_fields(
    record: FileRecord, settings: CollectionRule, headings: dict[str, str]
) -> dict[str, object]:
    """The record's values by field. `headings` gains its fields, even if it is then refused."""
    if not isinstance(record.data, dict):
        raise RulesError(f"An entry must be keys and values, such as `{settings.name}: Torch`.")
    typed: dict[str, object] = {}
    for heading, value in record.data.items():
        field = field_name(heading) or heading
        if field in typed:
            raise RulesError(f"This entry has two fields called '{field}'. Rename one.")
        typed[field], headings[field] = value, heading
    identity = settings.name, settings.id
    return {name: typed[name] for name in typed if name in identity or name not in settings.hide}


def _entry(key: str | None, typed: dict[str, object], settings: CollectionRule) -> CollectionEntry:
    """`key` is what the entry is listed under, if anything."""
    name = _one_line(typed.get(settings.name)) or heading_from(_one_line(key))
    if not name:
        raise RulesError(
            f"This entry has no `{settings.name}`. Give it one, or set the collection's `name`."
        )
    id = _id(_one_line(typed.get(settings.id)) or key or name)
    typed = dict(typed)
    for field in [*settings.lists, "aliases"]:
        if isinstance(typed.get(field), str | int):
            typed[field] = split_values(str(typed[field]))
    fields = {
        field: _value(value, settings.hide)
        for field, value in typed.items()
        if field not in settings.hide
    }
    fields[settings.name] = name
    return CollectionEntry(id, name, fields)


def heading_from(typed: str) -> str:
    """A key or a heading as a reader sees it: as typed, unless it is a name such as `hit_dice`."""
    words = " ".join(typed.replace("_", " ").split())
    if not words.islower():
        return words
    if _HYPHENATED_ID.fullmatch(typed):
        words = words.replace("-", " ")
    # The first letter of "d6" is no word's.
    return words if words[1:2].isdecimal() else words[0].upper() + words[1:]


def _one_line(value: object) -> str:
    return " ".join(tidy(str(value)).split()) if isinstance(value, str | int) else ""


def _id(text: str) -> str:
    id = slug(text)
    if not 0 < len(id.encode()) <= MAX_ID_BYTES:
        raise RulesError(f"'{text[:40]}' can't be an address. Give the entry a short id.")
    return id


def _value(value: object, hidden: Sequence[str], depth: int = 1) -> EntryValue:
    """A field's value as it is published, which is without the `hidden` fields at any depth."""
    if isinstance(value, str):
        return _scalar(value)
    if isinstance(value, bool):
        return _YES if value else _NO
    if depth >= MAX_DEPTH:
        raise RulesError(TOO_DEEP)
    if isinstance(value, list):
        items = (_value(each, hidden, depth + 1) for each in value)
        return [each for each in items if each != ""]
    if isinstance(value, dict):
        return {
            tidy(key).strip(): _value(each, hidden, depth + 1)
            for key, each in value.items()
            if field_name(key) not in hidden
        }
    return value if isinstance(value, int) else ""


def _scalar(typed: str) -> str | int:
    """Text, or the flag or whole number that it spells."""
    # The file's text was tidied, but not what JSON's escapes spell.
    text = tidy(typed).strip()
    return text if len(text) > _LONGEST_NUMBER else _short_scalar(text)


@lru_cache(maxsize=1024)  # The same few numbers and words fill most fields.
def _short_scalar(text: str) -> str | int:
    match text.lower():
        case "yes" | "no":
            return Flag(text)
        case "true":
            return _YES
        case "false":
            return _NO
    whole, point, places = text.partition(".")
    if not WHOLE_NUMBER.fullmatch(whole):
        return text
    if not point:
        return int(whole)
    # A template can do sums with 3.0, which is how a script may save 3.
    return WholeDecimal(text) if set(places) == {"0"} else text
