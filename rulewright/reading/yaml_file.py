"""Reads YAML as its author typed it, and remembers the line that each value came from.

YAML 1.1 would turn `no` into false, `1:30` into 90 and `010` into 8. Here a scalar stays text
unless it is a plainly written whole number, and the format's models say what else it may mean.

Inside { }, YAML would end `text: Sharp, long and heavy` at the comma, and take the rest for a key
with no value. Here the rest goes back to the value that it was cut from.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from rules_core import RulesError
from rulewright.problems import AuthorError, Keys, Place, Problem, Problems
from rulewright.reading.commas import split_yaml_list
from rulewright.reading.files import tidy

MAX_DEPTH = 40
MAX_ALIASED_VALUES = 200_000

WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,14}")
_NOT_MEANT_AS_COMMENT = re.compile(r" +(#(?:[0-9a-fA-F]{6}\b|[0-9]+))")
_ID = re.compile(r"\w[\w-]*")
_MAY_BE_CUT = re.compile(r"\d,\d|\(")
_NULLS = ("", "~", "null")
_MERGE = "<<"
_TWO_DOCUMENTS = "A file holds one document. Remove the --- between them."
TOO_DEEP = f"This is nested over {MAX_DEPTH} deep."


# The keys that the mapping at some path may have, or None if they are ids of the author's own.
type KnownKeys = Callable[[Keys], Sequence[str] | None]


class EntryLimit(NamedTuple):
    """For a file of entries: how many it may hold, and what to say of more."""

    most: int
    refusal: str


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


def parse_yaml(
    text: str,
    file: Path,
    problems: Problems,
    entry_limit: EntryLimit | None = None,
    known_keys: KnownKeys = lambda keys: (),
) -> Document:
    """The data in `text`, which is that of `file`. Empty text gives None as its data.

    A repeated key, a key that lacks its colon, or text that YAML takes for a comment, goes to
    `problems`. Raises RulesError if the text is not one YAML document, or passes a limit.
    """
    builder = _Builder(text, file, problems, entry_limit, known_keys)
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


def _plain_value(text: str) -> str | int | None:
    if text in _NULLS:
        return None
    return int(text) if WHOLE_NUMBER.fullmatch(text) else text


def _depth(value: object) -> int:
    if not isinstance(value, dict | list):
        return 0
    return 1 + max(map(_depth, value.values() if isinstance(value, dict) else value), default=0)


class _PlainValue:
    """A value with no quotes inside { }, with the pieces that commas have cut from it."""

    def __init__(self, key: str, text: str, end: int):
        self.key = key
        self.pieces = [text]
        self._end = end
        self._open_brackets = text.count("(") - text.count(")")

    def surely_goes_on(self, piece: str, start: int) -> bool:
        """True of "b)" after "max(a", and of the "200" in "1,200"."""
        return self._open_brackets > 0 or (start == self._end + 1 and piece[:1].isdecimal())

    def add(self, piece: str, start: int, end: int) -> None:
        self.pieces += ["," if start == self._end + 1 else ", ", piece]
        self._open_brackets += piece.count("(") - piece.count(")")
        self._end = end


@dataclass
class _Open:
    """A list or mapping that is still being read."""

    value: Any
    keys: Keys
    anchor: str | None
    # How many values had been read when it opened.
    values_before: int
    # The event that opened it.
    start: Any
    # In a mapping, the key that is waiting for its value, and that key's event.
    key: str | None = None
    key_event: Any = None
    # Inside { }: whether any key has had a colon, and the latest value if a comma may have cut it.
    has_values: bool = False
    latest: _PlainValue | None = None
    cut_values: list[_PlainValue] = field(default_factory=list)
    # The mappings that `<<` brings in.
    merged: list[Any] = field(default_factory=list)


class _Builder:
    """Builds data from parser events. With no recursion, deep nesting is refused, not fatal."""

    def __init__(
        self,
        text: str,
        file: Path,
        problems: Problems,
        entry_limit: EntryLimit | None,
        known_keys: KnownKeys,
    ):
        self._text = text
        self._entry_limit = entry_limit
        self._known_keys = known_keys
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
        if self._open and self._open[-1].start.flow_style and self._mends_a_cut(event):
            return
        match event:
            case yaml.ScalarEvent():
                self._values += 1
                self._put(self._scalar(event), event.anchor, 1)
            case yaml.AliasEvent():
                self._put(self._alias(event.anchor), None, 0)
            case yaml.MappingStartEvent() | yaml.SequenceStartEvent():
                self._start({} if isinstance(event, yaml.MappingStartEvent) else [], event)
            case yaml.MappingEndEvent() | yaml.SequenceEndEvent():
                self._finish(event)

    def _mends_a_cut(self, event: Any) -> bool:
        """Follow the events inside { }. True if this one ends a piece that was no key."""
        parent = self._open[-1]
        if parent.key is None:
            parent.key_event = event
            return False
        is_plain = isinstance(event, yaml.ScalarEvent) and not event.style
        start, end = parent.key_event.start_mark.index, parent.key_event.end_mark.index
        if not is_plain or event.value or ":" in self._text[end : event.start_mark.index]:
            parent.has_values, parent.latest = True, None
            if is_plain and event.value not in _NULLS and parent.key != _MERGE:
                parent.latest = _PlainValue(parent.key, event.value, event.end_mark.index)
            return False

        piece, latest = parent.key, parent.latest
        goes_on = latest and latest.surely_goes_on(piece, start)
        known = () if goes_on else self._known_keys(parent.keys)
        # An id may need no value, as in `inputs: {bonus, target}` or `tags: {light, thrown}`.
        if (known is None and _ID.fullmatch(piece)) or not (known or parent.has_values):
            parent.latest = None
            return False
        if latest is None or (known and get_close_matches(piece, known, cutoff=0.85)):
            self._problems.error(
                self.document.place(*parent.keys, piece),
                f"'{piece}' has no value. Give it one after a colon, or if it is part of the "
                "text before the comma, put quotes around all of that text.",
            )
        else:
            if len(latest.pieces) == 1:
                parent.cut_values.append(latest)
            latest.add(" ".join(self._text[start:end].split()), start, end)
        parent.key = None
        return True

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
        return _plain_value(event.value)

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

    def _start(self, value: object, event: Any) -> None:
        if self._wants_key():
            raise self._refuse(
                "Put quotes around text that starts with {{, so YAML reads it as text."
            )
        if not self._open and self.document.data is not None:
            raise self._refuse(_TWO_DOCUMENTS)
        if len(self._open) >= MAX_DEPTH:
            raise self._refuse(TOO_DEEP)
        self._open.append(_Open(value, self._next_keys(), event.anchor, self._values, event))
        self._values += 1

    def _finish(self, event: Any) -> None:
        done = self._open.pop()
        if self._entry_limit and done.start.flow_style and isinstance(done.value, list):
            self._mend_list(done, event)
        for cut in done.cut_values:
            done.value[cut.key] = "".join(cut.pieces)
        for other in done.merged:
            if not isinstance(other, dict):
                raise self._refuse("Only a mapping can be merged with <<.")
            done.value.update({key: other[key] for key in other if key not in done.value})
        self._put(done.value, done.anchor, self._values - done.values_before)

    def _mend_list(self, done: _Open, end: Any) -> None:
        """Join what YAML cut at a comma in an entry's `[1,200 gp, sword (long, sharp)]`."""
        if not all(isinstance(item, str | int) for item in done.value):
            return
        inside = " ".join(self._text[done.start.end_mark.index : end.start_mark.index].split())
        if not _MAY_BE_CUT.search(inside):
            return
        items = [str(item) for item in done.value]
        # The two differ if the list has quotes, aliases or comments, and is best left alone.
        if [piece.strip() for piece in inside.split(",")] == items:
            done.value[:] = map(_plain_value, split_yaml_list(inside))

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
        parent, limit = self._open[-1], self._entry_limit
        # Entries are at the top of a file, or under one key.
        if limit and len(parent.value) > limit.most and len(self._open) <= 2:
            raise RulesError(limit.refusal)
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
