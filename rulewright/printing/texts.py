"""Reaches all the text that a PDF shows, wherever it is in the data that Typst is given."""

from collections.abc import Callable, Iterator
from typing import Any

from rules_core.model import Json

# These keys hold names and addresses, which must stay as they are and need no font.
_UNSHOWN = frozenset({"t", "to", "mention", "defined", "again", "url", "svg", "file", "alt"})
# A node's label is a name too, but that of a field on a sheet is shown.
_UNSHOWN_IN_NODE = _UNSHOWN | {"label"}


def texts_in(data: object) -> Iterator[str]:
    waiting = [data]
    while waiting:
        each = waiting.pop()
        if isinstance(each, str):
            yield each
        elif isinstance(each, dict):
            waiting += [each[key] for key in each.keys() - _unshown(each)]
        elif isinstance(each, list | tuple):
            waiting += each


def with_texts(data: Any, change: Callable[[str], str]) -> Any:
    """A copy of `data` in which each text is changed."""
    if isinstance(data, str):
        return change(data)
    if isinstance(data, dict):
        kept = _unshown(data)
        return {
            key: each if key in kept else with_texts(each, change) for key, each in data.items()
        }
    if isinstance(data, list | tuple):
        return [with_texts(each, change) for each in data]
    return data


def _unshown(data: Json) -> frozenset[str]:
    return _UNSHOWN_IN_NODE if "t" in data else _UNSHOWN
