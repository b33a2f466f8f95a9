"""Reads the records in a YAML, JSON or CSV file, each with the lines that it was written on."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from rules_core import RulesError
from rulewright.names import field_name
from rulewright.problems import AuthorError, Place, Problem, Problems
from rulewright.reading.files import MAX_FILE_BYTES
from rulewright.reading.yaml_file import TOO_DEEP, parse_yaml

_JSON_PUNCTUATION = re.compile(r"[\s,:]*")

csv.field_size_limit(MAX_FILE_BYTES)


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


def read_records(file: Path, text: str, name_field: str, problems: Problems) -> list[FileRecord]:
    """The records in `text`, which is read in the format that the suffix of `file` names.

    `name_field` tells a record from a heading or a title above it. Raises RulesError if the
    format is not known, or the text can't be parsed.
    """
    readers = {".yml": _yaml, ".yaml": _yaml, ".json": _json, ".csv": _csv, ".tsv": _csv}
    if file.suffix.lower() not in readers:
        raise RulesError(f"'{file.name}' is not YAML, JSON or CSV. Save it as one of them.")
    found = list(readers[file.suffix.lower()](text, file, name_field, problems))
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


def _yaml(text: str, file: Path, name_field: str, problems: Problems) -> Iterator[_Found]:
    document = parse_yaml(text, file, problems)
    heading = _heading(document.data, name_field)
    data, keys = (document.data[heading], [heading]) if heading else (document.data, [])
    members = _members(data, name_field)
    if members is None:
        yield None, data, 1
    for key, record in members or []:
        yield key if isinstance(key, str) else None, record, document.place(*keys, key).line


def _json(text: str, file: Path, name_field: str, problems: Problems) -> Iterator[_Found]:
    repeated: list[str] = []

    def mapping(pairs: list[tuple[str, object]]) -> dict[str, object]:
        if len(found := dict(pairs)) < len(pairs):
            repeated.append(Counter(key for key, _ in pairs).most_common(1)[0][0])
        return found

    # The whole text is parsed once to learn its shape. Then each record is parsed by itself,
    # because the parser does not say where anything was.
    data = _parse_json(text, file)
    start = len(text) - len(text.lstrip())
    if heading := _heading(data, name_field):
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
    while (gap := _JSON_PUNCTUATION.match(text, at)) and text[gap.end()] not in "]}":
        value, at = decoder.raw_decode(text, gap.end())
        if text[opening] == "{" and key is None:
            key = value
        else:
            yield key, value, gap.end()
            key = None


def _csv(text: str, file: Path, name_field: str, problems: Problems) -> Iterator[_Found]:
    headings, rows = _below_headings(text, file, name_field)
    for line, cells in rows:
        named = dict(zip(headings, cells, strict=False))
        if any(cells[len(headings) :]) or any(
            cell for heading, cell in zip(headings, cells, strict=False) if not heading
        ):
            problem = "A cell has no heading. Add one, or put quotes around text with a comma."
            problems.error(Place(file, line), problem)
        elif any(cells) and cells != headings:
            yield None, {heading: cell for heading, cell in named.items() if heading}, line


def _below_headings(
    text: str, file: Path, name_field: str
) -> tuple[list[str], Iterator[tuple[int, list[str]]]]:
    """The headings, and the rows below them with their lines.

    The headings are the first row that has the name's, which also shows what separates the cells.
    """
    for number, line in enumerate(text.split("\n")):
        for separator in ",;\t|" if name_field in field_name(line) else ():
            [cells] = csv.reader([line], delimiter=separator, skipinitialspace=True)
            headings = [cell.strip() for cell in cells]
            names = [field_name(heading) for heading in headings if heading]
            if name_field in names:
                if twice := [name for name in names if names.count(name) > 1]:
                    problem = f"Two columns are headed '{twice[0]}'. Rename one."
                    raise AuthorError(Problem(Place(file, number + 1), problem))
                return headings, _rows(text, file, separator, number + 1)
    problem = f"No column is headed '{name_field}'. Add one, or set the collection's `name`."
    raise AuthorError(Problem(Place(file), problem))


def _rows(text: str, file: Path, separator: str, above: int) -> Iterator[tuple[int, list[str]]]:
    body = "".join(text.split("\n", above)[above:])
    reader = csv.reader(io.StringIO(body), strict=True, delimiter=separator, skipinitialspace=True)
    line = above + 1
    try:
        for cells in reader:
            yield line, [cell.strip() for cell in cells]
            line = above + reader.line_num + 1
    except csv.Error:
        problem = 'A quote in this row is out of place. Inside quotes, write " as "".'
        raise AuthorError(Problem(Place(file, line), problem)) from None
