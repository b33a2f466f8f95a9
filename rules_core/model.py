"""Typed views of JSON objects, such as the parts of rules.json and a page's requests.

These are not dataclasses, because making a dataclass compiles code, and the browser would do that
for every class each time it starts.
"""

from collections.abc import Callable, Mapping
from functools import cache
from typing import (
    Any,
    ClassVar,
    Literal,
    Self,
    dataclass_transform,
    get_args,
    get_origin,
)

type Json = dict[str, Any]

type _Loader = Callable[[Any], object]


@dataclass_transform(kw_only_default=True)
class Model:
    """An object whose attributes are declared by annotations, with any defaults beside them.

    An attribute has the same name as its key in JSON, but for a final underscore, so that `if_`
    stands for `if`. Models share their defaults, so never change a list or a dict in place.
    """

    # Attributes that `to_json` leaves out.
    unpublished: ClassVar[tuple[str, ...]] = ()

    def __init__(self, **values: object):
        vars(self).update(values)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Model)
            and type(other) is type(self)
            and self._values() == other._values()
        )

    def __repr__(self) -> str:
        values = ", ".join(f"{name}={value!r}" for name, value in self._values().items())
        return f"{type(self).__name__}({values})"

    @classmethod
    def from_json(cls, data: Mapping[str, object]) -> Self:
        """The model of `data`, which is trusted to have the declared types.

        A key that is absent has its default, and one that is not declared is ignored.
        """
        # Most values are copied in one go, as a game has thousands and the browser is waiting.
        values = dict(data)
        plain, others = cls._keys()
        for key in data.keys() - plain:
            value = values.pop(key)
            if key in others:
                name, load = others[key]
                values[name] = load(value) if load and value is not None else value
        return cls(**values)

    def to_json(self) -> Json:
        """A copy of its values as JSON holds them. An attribute that is None is left out."""
        return {
            key_of(name): _dumped(value)
            for name, value in self._values().items()
            if value is not None and name not in self.unpublished
        }

    def replace(self, **values: object) -> Self:
        """A copy with other values for some attributes."""
        return type(self)(**(vars(self) | values))

    def _values(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in self.attributes()}

    @classmethod
    @cache
    def attributes(cls) -> dict[str, object]:
        """Its attributes and their types, in the order declared, with inherited ones first."""
        bases = [base for base in reversed(cls.__mro__) if issubclass(base, Model)]
        return {
            name: annotation
            for base in bases
            for name, annotation in base.__annotations__.items()
            if not _is_for_the_class(annotation)
        }

    @classmethod
    @cache
    def _keys(cls) -> tuple[set[str], dict[str, tuple[str, _Loader | None]]]:
        """The keys that can be copied as they are, and an attribute and a loader for the rest."""
        plain, others = set(), {}
        for name, annotation in cls.attributes().items():
            load = _loader(annotation)
            if load or key_of(name) != name:
                others[key_of(name)] = name, load
            else:
                plain.add(name)
        return plain, others


def key_of(attribute: str) -> str:
    """The key that stands for an attribute in JSON and in YAML."""
    return attribute.removesuffix("_")


def _is_for_the_class(annotation: object) -> bool:
    origin: object = get_origin(annotation)
    return origin is ClassVar


def _loader(annotation: object) -> _Loader | None:
    """What turns JSON into a value of this type, or None if the JSON serves as it is."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if isinstance(annotation, type) and issubclass(annotation, Model):
        return annotation.from_json
    if origin is tuple:
        return tuple
    if origin is Literal or not arguments:
        return None
    # What is left is a list, a dict, or a type with something added, as in `Look | None`.
    load = _loader(arguments[1] if origin is dict else arguments[0])
    if load and origin is list:
        return lambda items: [load(item) for item in items]
    if load and origin is dict:
        return lambda items: {key: load(item) for key, item in items.items()}
    return load


def _dumped(value: object) -> object:
    if isinstance(value, Model):
        return value.to_json()
    if isinstance(value, dict):
        return {key: _dumped(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_dumped(item) for item in value]
    return value
