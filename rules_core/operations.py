"""The parts that a formula is compiled into.

Each can give its value for one scope, or for whole columns of values at once, which is how the
odds get through thousands of rows. Over columns nothing is skipped, so a branch that would
not have been taken may raise, and the caller must then go row by row.
"""

from collections.abc import Callable, Iterable, Mapping
from itertools import repeat
from operator import itemgetter
from typing import Any, NamedTuple

from rules_core.values import Record, Scope, Value

type Columns = Mapping[str, list[Value]]


class Operation(NamedTuple):
    """A part of a formula. Its values are checked as it runs, so their types are not known here."""

    # Its value for one scope.
    one: Callable[[Scope], Any]
    # Its value in each row. One that reads no column repeats its value without end, so the
    # caller must take only as many values as there are rows.
    many: Callable[[Scope, Columns], Iterable[Any]]


def constant(value: Value) -> Operation:
    return Operation(lambda scope: value, lambda scope, columns: repeat(value))


def name(id: str) -> Operation:
    return Operation(itemgetter(id), lambda scope, columns: columns.get(id) or repeat(scope[id]))


def call(function: Callable[..., Any], *arguments: Operation) -> Operation:
    return Operation(
        lambda scope: function(*[argument.one(scope) for argument in arguments]),
        lambda scope, columns: map(
            function, *[argument.many(scope, columns) for argument in arguments], strict=False
        ),
    )


def field(record: Operation, id: str) -> Operation:
    # Calling the method on the class makes any value but a record raise TypeError.
    return call(Record.__getitem__, record, constant(id))


def either(test: Operation, then: Operation, otherwise: Operation) -> Operation:
    def many(scope: Scope, columns: Columns) -> Iterable[Any]:
        rows = zip(*[part.many(scope, columns) for part in (test, then, otherwise)], strict=False)
        return (yes if holds else no for holds, yes, no in rows)

    return Operation(lambda scope: (then if test.one(scope) else otherwise).one(scope), many)


def logic(combine: Callable[[Iterable[Any]], bool], parts: list[Operation]) -> Operation:
    """`combine` is `all` or `any`."""
    return Operation(
        lambda scope: combine(part.one(scope) for part in parts),
        lambda scope, columns: map(
            combine, zip(*[part.many(scope, columns) for part in parts], strict=False)
        ),
    )
