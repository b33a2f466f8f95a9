"""Reads the records in a YAML, JSON or CSV file, each with the lines that it was written on."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from rules_core import RulesError
from rules_core.rules import CollectionRule
from rulewright.names import field_name
from rulewright.problems import AuthorError, Place, Problem, Problems
from rulewright.reading.spreadsheets import read_spreadsheet
from rulewright.reading.yaml_file import TOO_DEEP, EntryLimit, parse_yaml

MAX_ENTRIES = 50_000
TOO_MANY_ENTRIES = f"A collection holds up to {MAX_ENTRIES:,} entries. Split it."

_JSON_PUNCTUATION = re.compile(r"[\s,:]*")


class FileRecord(NamedTuple):
    """One row, list item or keyed value of a file, before it is made into an entry."""

    # What it is listed under, in a file of keys and values.
    key: str | None
    data: object
    place: Place
    # Its lines, as they are in the file.
    written: str


# A record's key, its data and its first line.
_Found = tuple[str | None, object, int]


def read_records(
    file: Path, text: str, settings: CollectionRule, problems: Problems
) -> list[FileRecord]:
    """The records in `text`, which is read in the format that the suffix of `file` names.

    Raises RulesError if the format is not known, or the text can't be parsed. It stops reading,
    and raises that too, as soon as there are over MAX_ENTRIES records.
    """
    readers = {".yml": _yaml, ".yaml": _yaml, ".json": _json, ".csv": _csv, ".tsv": _csv}
    if file.suffix.lower() not in readers:
        raise RulesError(f"'{file.name}' is not YAML, JSON or CSV. Save it as one of them.")
    reader = readers[file.suffix.lower()]
    found = list(islice(reader(text, file, settings, problems), MAX_ENTRIES + 1))
    if len(found) > MAX_ENTRIES:
        raise RulesError(TOO_MANY_ENTRIES)
    lines = text.split("\n")
    ends = [*(line - 1 for _, _, line in found[1:]), len(lines)]
    return [
        FileRecord(key, data, Place(file, line), "\n".join(lines[line - 1 : end]))
        for (key, data, line), end in zip(found, ends, strict=False)
    ]


def _is_record(data: object, name_field: str) -> bool:
    return isinstance(data, dict) and name_field in map(field_name, data)


def _heading(data: object, name_field: str) -> str | None:
    """The key that holds all the records, in a file such as `spells: [...]`."""
    if not isinstance(data, dict) or _is_record(data, name_field):
        return None
    lists = [key for key, value in data.items() if isinstance(value, list)]
    if len(lists) == 1 and not any(_holds_records(each) for each in data.values()):
        return str(lists[0])
    if len(data) == 1:
        [(key, inner)] = data.items()
        if isinstance(inner, dict) and all(isinstance(each, dict) for each in inner.values()):
            return str(key)
    return None


def _holds_records(value: object) -> bool:
    """Whether `value` is a mapping with a mapping in it."""
    inner = value.values() if isinstance(value, dict) else ()
    return any(isinstance(each, dict) for each in inner)


def _members(data: object, name_field: str) -> list[tuple[str | int, object]] | None:
    """Each record with its key or index, or None if `data` is a single record."""
    if isinstance(data, list):
        return list(enumerate(data))
    if isinstance(data, dict) and not _is_record(data, name_field):
        return list(data.items())
    return [] if data is None else None


def _warn_of_record_beside(
    heading: str, data: dict[str, object], name_field: str, place: Place, problems: Problems
) -> None:
    """What is beside the key that holds the records is a note on the file, unless it has a name."""
    for key, value in data.items():
        if key != heading and _is_record(value, name_field):
            problem = f"'{key}' is left out, as the entries are under '{heading}'. Move it there."
            problems.warn(place, problem)


def _yaml(text: str, file: Path, settings: CollectionRule, problems: Problems) -> Iterator[_Found]:
    name_field = settings.name
    document = parse_yaml(text, file, problems, EntryLimit(MAX_ENTRIES, TOO_MANY_ENTRIES))
    if heading := _heading(document.data, name_field):
        _warn_of_record_beside(heading, document.data, name_field, Place(file), problems)
    data, keys = (document.data[heading], [heading]) if heading else (document.data, [])
    members = _members(data, name_field)
    if members is None:
        yield None, data, 1
    for key, record in members or []:
        yield key if isinstance(key, str) else None, record, document.place(*keys, key).line


def _json(text: str, file: Path, settings: CollectionRule, problems: Problems) -> Iterator[_Found]:
    name_field = settings.name
    repeated: list[str] = []

    def mapping(pairs: list[tuple[str, object]]) -> dict[str, object]:
        if len(found := dict(pairs)) < len(pairs):
            repeated.append(Counter(key for key, _ in pairs).most_common(1)[0][0])
        return found

    start = len(text) - len(text.lstrip())
    if text.count(",") >= MAX_ENTRIES:
        _refuse_too_many(text, start)
    # The whole text is parsed once to learn its shape. Then each record is parsed by itself,
    # because the parser does not say where anything was.
    data = _parse_json(text, file)
    if heading := _heading(data, name_field):
        _warn_of_record_beside(heading, data, name_field, Place(file), problems)
        starts = {key: at for key, _, at in _json_members(text, start, _json_decoder())}
        data, start = data[heading], starts[heading]
    decoder = _json_decoder(mapping)
    members: Iterable[tuple[str | None, object, int]]
    if _members(data, name_field) is None:
        members = [(None, decoder.raw_decode(text, start)[0], start)]
    else:
        members = _json_members(text, start, decoder) if data else []
    line, counted = 1, 0
    for key, record, offset in members:
        line, counted = line + text.count("\n", counted, offset), offset
        yield key, record, line
        while repeated:
            problem = f"This entry sets '{repeated.pop()}' twice. Keep one."
            problems.error(Place(file, line), problem)


def _refuse_too_many(text: str, start: int) -> None:
    """Count the members of the whole, and of each list or mapping under one of its keys.

    None of them is kept. Text that is not JSON is left for the parser to report.
    """
    decoder = json.JSONDecoder(parse_int=str)

    def count(opening: int, *, is_whole: bool) -> int:
        """Gives the offset that follows the closing bracket."""
        at, is_mapping = opening + 1, text[opening] == "{"
        # A mapping's member is a key and a value.
        for _ in range(MAX_ENTRIES * (2 if is_mapping else 1) + 1):
            at = _after_punctuation(text, at)
            if text[at] in "]}":
                return at + 1
            is_heading = is_whole and is_mapping and text[at] in "[{"
            at = count(at, is_whole=False) if is_heading else decoder.raw_decode(text, at)[1]
        raise RulesError(TOO_MANY_ENTRIES)

    with suppress(json.JSONDecodeError, IndexError, RecursionError):
        if text[start] in "[{":
            count(start, is_whole=True)


def _after_punctuation(text: str, at: int) -> int:
    gap = _JSON_PUNCTUATION.match(text, at)
    return gap.end() if gap else at


def _json_decoder(
    mapping: Callable[[list[tuple[str, object]]], object] | None = None,
) -> json.JSONDecoder:
    """Its numbers stay as typed, as they do in YAML and CSV."""
    return json.JSONDecoder(
        object_pairs_hook=mapping, parse_float=str, parse_int=str, parse_constant=str
    )


def _parse_json(text: str, file: Path) -> Any:
    try:
        return _json_decoder().decode(text)
    except json.JSONDecodeError as error:
        problem = f"This is not valid JSON ({error.msg}). Check the commas, quotes and brackets."
        raise AuthorError(Problem(Place(file, error.lineno), problem)) from None
    except RecursionError:
        raise AuthorError(Problem(Place(file), TOO_DEEP)) from None


def _json_members(
    text: str, opening: int, decoder: json.JSONDecoder
) -> Iterator[tuple[str | None, object, int]]:
    """Each key, its value and the value's offset, within the brackets that open at `opening`.

    The text must be valid JSON. The items of a list have no keys.
    """
    at, key = opening + 1, None
    while text[start := _after_punctuation(text, at)] not in "]}":
        value, at = decoder.raw_decode(text, start)
        if text[opening] == "{" and key is None:
            key = value
        else:
            yield key, value, start
            key = None


def _csv(text: str, file: Path, settings: CollectionRule, problems: Problems) -> Iterator[_Found]:
    for line, cells in read_spreadsheet(text, file, settings, problems):
        yield None, cells, line
