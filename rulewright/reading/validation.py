"""Checks data against the format, and says what is wrong in an author's terms."""

import copy
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from rules_core.errors import RulesError, UnknownNameError
from rules_core.rules import Rules
from rules_core.values import Scope
from rulewright.format.validators import keys_at, validate_rules
from rulewright.problems import AuthorError, Keys, LeftOut, Problems
from rulewright.reading.yaml_file import Document

_WANTED = {
    "string_type": "text",
    "bool_parsing": "yes or no",
    "bool_type": "yes or no",
    "int_parsing": "a whole number",
    "int_type": "a whole number",
    "list_type": "a list, such as [a, b] or lines that start with -",
    "tuple_type": "a list, such as [5, 30]",
    "dict_type": "keys and values, on indented lines",
    "model_type": "keys and values, on indented lines",
}


def validate(
    document: Document, problems: Problems, numbers: Scope
) -> tuple[Rules, frozenset[LeftOut]]:
    """The rules in the data, and the faulty entries that were reported and left out of them.

    Each round reports what is wrong and deletes it from a copy of the data, until the rest is
    valid. So one run finds the mistakes in every entry, and the sound ones can be checked further.

    Raises AuthorError if leaving entries out can't make the rest valid.
    """
    data = copy.deepcopy(document.data)
    reported: set[Keys] = set()
    left_out: set[Keys] = set()
    while True:
        try:
            valid = validate_rules(data, numbers)
            entries = (keys for keys in left_out if len(keys) == 2)
            return valid, frozenset(LeftOut(str(section), str(id)) for section, id in entries)
        except ValidationError as failure:
            errors = failure.errors()
        before = copy.deepcopy(data)
        misspelt = set()
        # Misspelt keys come first, since each explains why the right spelling is missing.
        for error in sorted(errors, key=lambda error: error["type"] != "extra_forbidden"):
            keys = tuple(key for key in error["loc"] if key != "[key]")
            # Once a faulty or misspelt key is dropped, its absence is no news.
            dropped = error["type"] == "missing" and (keys in left_out or keys[:-1] in misspelt)
            if keys not in reported and not dropped:
                problems.error(document.place(*keys), _explain(error, keys))
            if error["type"] == "extra_forbidden":
                misspelt.add(keys[:-1])
                reported.add(keys[:-1])
            else:
                reported.add(keys)
                keys = _entry_holding(keys, data, missing=error["type"] == "missing")
            left_out.add(keys)
            _leave_out(data, keys)
        if data == before:
            raise AuthorError(*problems)


def _entry_holding(keys: Keys, data: Any, *, missing: bool) -> Keys:
    """What must go because of a mistake at `keys`: one entry of a section, or else the section."""
    if len(keys) < 2 or not isinstance(data.get(keys[0]), dict) or (missing and len(keys) == 2):
        return keys[:1]
    return keys[:2]


def _leave_out(data: Any, keys: Keys) -> None:
    """Delete the value at `keys`, if it is in a mapping and is still there."""
    if not keys:
        return
    for key in keys[:-1]:
        if isinstance(data, list):
            data = data[int(key)]
        elif isinstance(key, str) and isinstance(data, dict):
            data = data.get(key)  # A number here is an item written without its list.
    if isinstance(data, dict) and keys[-1] in data:
        del data[keys[-1]]


def _explain(error: ErrorDetails, keys: Keys) -> str | RulesError:
    """One of Pydantic's errors in an author's terms."""
    name = next((key for key in reversed(keys) if isinstance(key, str)), "")
    match error["type"]:
        case "extra_forbidden":
            return UnknownNameError("key here", name, keys_at(keys[:-1]))
        case "missing":
            return f"`{name}` is missing here."
        case "value_error":
            cause = error["ctx"]["error"]
            return cause if isinstance(cause, RulesError) else str(cause)
        case "literal_error":
            return f"`{name}` can't be '{error['input']}'. Use {error['ctx']['expected']}."
        case "string_type" if error["input"] is None:
            return f"`{name}` needs some text. Inside {{ }}, put quotes around text with a comma."
        case "string_type" if isinstance(error["input"], dict | list):
            return (
                f"`{name}` must be text. Put quotes around text that holds ': ' or starts with [."
            )
        case kind if kind in _WANTED:
            return f"`{name}` must be {_WANTED[kind]}."
    return f"`{name}`: {error['msg']}."
