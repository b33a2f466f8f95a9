"""Reads YAML as its author typed it, and remembers the line that each value came from.

YAML 1.1 would turn `no` into false, `1:30` into 90 and `010` into 8. Here a scalar stays text
unless it is a plainly written whole number, and the format's models say what else it may mean.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from rulewright.problems import AuthorError, Keys, Place, Problem, Problems
from rulewright.reading.files import tidy

MAX_DEPTH = 40
MAX_ALIASED_VALUES = 200_000

WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,14}")
_NOT_MEANT_AS_COMMENT = re.compile(r" +(#(?:[0-9a-fA-F]{6}\b|[0-9]+))")
_MERGE = "<<"
_TWO_DOCUMENTS = "A file holds one document. Remove the --- between them."
TOO_DEEP = f"This is nested over {MAX_DEPTH} deep."


@dataclass
class Document:
    """Plain data, and where each part of it was written.

    `places` is by the keys and indexes that lead to a part. It always has (), for the whole.
    """

    data: Any
    places: dict[Keys, Place]

    def place(self, *keys: str | int) -> Place:
        """Where the value at these keys was written, or else the nearest that holds it."""
        return next(
            self.places[keys[:n]] for n in range(len(keys), -1, -1) if keys[:n] in self.places
        )

    def texts(self) -> Iterator[tuple[Place, str]]:
        """Each value that is text, with its place."""
        waiting: list[tuple[Keys, object]] = [((), self.data)]
        for keys, value in waiting:
            if isinstance(value, str):
                yield self.place(*keys), value
            elif isinstance(value, dict | list):
                items = value.items() if isinstance(value, dict) else enumerate(value)
                waiting += [((*keys, key), item) for key, item in items]


def parse_yaml(text: str, file: Path, problems: Problems) -> Document:
    """The data in `text`, which is that of `file`. Empty text gives None as its data.

    A repeated key, or text that YAML takes for a comment, goes to `problems`. Raises AuthorError
    if the text is not one YAML document, or passes this module's limits.
    """
    builder = _Builder(file, problems)
    lines = text.split("\n")
    try:
        for event in yaml.parse(text, Loader=yaml.CSafeLoader):
            if isinstance(event, yaml.ScalarEvent) and not event.style:
                _check_not_cut_short(event, lines, file, problems)
            builder.take(event)
    except yaml.YAMLError as error:
        raise AuthorError(_syntax_problem(error, lines, file)) from None
    return builder.document


def _check_not_cut_short(event: Any, lines: Sequence[str], file: Path, problems: Problems) -> None:
    """YAML takes the `#3` in "see rule #3", and a colour such as `#8a2d1c`, for a comment."""
    line, column = event.end_mark.line, event.end_mark.column
    if line < len(lines) and (lost := _NOT_MEANT_AS_COMMENT.match(lines[line], column)):
        problem = f"YAML drops everything from {lost[1]} on. Put quotes around the whole value."
        problems.error(Place(file, line + 1), problem)


def _syntax_problem(error: yaml.YAMLError, lines: Sequence[str], file: Path) -> Problem:
    """The parser's complaint, with advice on the likeliest cause."""
    mark = getattr(error, "problem_mark", None)
    line = min(mark.line, len(lines) - 1) if mark else 0
    found = getattr(error, "problem", None) or getattr(error, "reason", "")
    if "depth" in found:
        return Problem(Place(file, line + 1), TOO_DEEP)
    if "\xa0" in "".join(lines[max(0, line - 1) : line + 1]):
        advice = "There is a no-break space here or just above. Type a plain space in its place."
    elif "\t" in lines[line]:
        advice = "Indent with spaces, not tabs."
    elif "mapping values" in found or re.search(r"[:-] +[\"'{\[*&!%@`]", lines[line]):
        advice = "Put quotes around text that holds ': ' or starts with a sign such as { [ * or \"."
    else:
        advice = "Check the indentation, quotes and brackets on this line and the one before."
    return Problem(Place(file, line + 1), f"This is not valid YAML ({found}). {advice}")


def _depth(value: object) -> int:
    if not isinstance(value, dict | list):
        return 0
    return 1 + max(map(_depth, value.values() if isinstance(value, dict) else value), default=0)


@dataclass
class _Open:
    """A list or mapping that is still being read."""

    value: Any
    keys: Keys
    anchor: str | None
    # How many values had been read when it opened.
    values_before: int
    # In a mapping, the key that is waiting for its value.
    key: str | None = None
    # The mappings that `<<` brings in.
    merged: list[Any] = field(default_factory=list)


class _Builder:
    """Builds data from parser events. With no recursion, deep nesting is refused, not fatal."""

    def __init__(self, file: Path, problems: Problems):
        self.document = Document(None, {(): Place(file)})
        self._problems = problems
        self._place = Place(file)
        self._open: list[_Open] = []
        self._anchors: dict[str, tuple[Any, int]] = {}
        # How many values the document holds so far, and how many of them aliases brought in.
        self._values = self._aliased = 0

    def take(self, event: Any) -> None:
        """Add the next event to the document. Raises AuthorError for one that is refused."""
        self._place = Place(self._place.file, event.start_mark.line + 1)
        if getattr(event, "tag", None):
            raise self._refuse(
                "Put quotes around text that starts with !, or YAML drops that word."
            )
        match event:
            case yaml.ScalarEvent():
                self._values += 1
                self._put(self._scalar(event), event.anchor, 1)
            case yaml.AliasEvent():
                self._put(self._alias(event.anchor), None, 0)
            case yaml.MappingStartEvent() | yaml.SequenceStartEvent():
                self._start({} if isinstance(event, yaml.MappingStartEvent) else [], event.anchor)
            case yaml.MappingEndEvent() | yaml.SequenceEndEvent():
                self._finish()

    def _refuse(self, message: str) -> AuthorError:
        return AuthorError(Problem(self._place, message))

    def _wants_key(self) -> bool:
        return (
            bool(self._open)
            and isinstance(self._open[-1].value, dict)
            and self._open[-1].key is None
        )

    def _scalar(self, event: yaml.ScalarEvent) -> object:
        if event.style or self._wants_key():
            # Between double quotes, an escape can spell what tidying took out of the file.
            return tidy(event.value) if event.style == '"' else event.value
        if event.value in ("", "~", "null"):
            return None
        return int(event.value) if WHOLE_NUMBER.fullmatch(event.value) else event.value

    def _alias(self, anchor: str | None) -> object:
        if anchor not in self._anchors:
            raise self._refuse(f"No &{anchor} comes before this. Quote text that starts with *.")
        value, size = self._anchors[anchor]
        self._values += size
        self._aliased += size
        if self._aliased > MAX_ALIASED_VALUES:
            raise self._refuse(f"Aliases here expand to over {MAX_ALIASED_VALUES:,} values.")
        if len(self._open) + _depth(value) > MAX_DEPTH:
            raise self._refuse(TOO_DEEP)
        return value

    def _next_keys(self) -> Keys:
        """The keys of the value that comes next, whose place is noted on the way."""
        if not self._open:
            return ()
        parent = self._open[-1]
        keys = (*parent.keys, len(parent.value) if parent.key is None else parent.key)
        self.document.places.setdefault(keys, self._place)
        return keys

    def _start(self, value: object, anchor: str | None) -> None:
        if self._wants_key():
            raise self._refuse(
                "Put quotes around text that starts with {{, so YAML reads it as text."
            )
        if not self._open and self.document.data is not None:
            raise self._refuse(_TWO_DOCUMENTS)
        if len(self._open) >= MAX_DEPTH:
            raise self._refuse(TOO_DEEP)
        self._open.append(_Open(value, self._next_keys(), anchor, self._values))
        self._values += 1

    def _finish(self) -> None:
        done = self._open.pop()
        for other in done.merged:
            if not isinstance(other, dict):
                raise self._refuse("Only a mapping can be merged with <<.")
            done.value.update({key: other[key] for key in other if key not in done.value})
        self._put(done.value, done.anchor, self._values - done.values_before)

    def _put(self, value: Any, anchor: str | None, size: int) -> None:
        """Add a finished value to what holds it. `size` is how many values it is made of."""
        if anchor:
            # Long text counts for more, or a few aliases of it could fill the memory.
            for_length = len(value) // 100 if isinstance(value, str) else 0
            self._anchors[anchor] = value, size + for_length
        if not self._open:
            if value is not None and self.document.data is not None:
                raise self._refuse(_TWO_DOCUMENTS)
            self.document.data = self.document.data if value is None else value
            return
        parent = self._open[-1]
        if self._wants_key():
            parent.key = str(value)
            if parent.key in parent.value:
                first = self.document.place(*parent.keys, parent.key).line
                self._problems.error(
                    self._place, f"'{value}' is already set on line {first}. Keep one."
                )
            self._next_keys()
        elif parent.key is None:
            self._next_keys()
            parent.value.append(value)
        else:
            if parent.key == _MERGE:
                parent.merged += value if isinstance(value, list) else [value]
            else:
                parent.value[parent.key] = value
            parent.key = None
