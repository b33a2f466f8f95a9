"""Derives a Pydantic model from each class of `rules_core.rules`.

The model checks what an author wrote, and is then turned into an instance of the class that it was
derived from. So nothing outside this folder ever holds a Pydantic model.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from types import UnionType
from typing import Annotated, Any, ClassVar, ForwardRef, Literal, Union, get_args, get_origin

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    TypeAdapter,
    ValidationInfo,
    create_model,
    model_validator,
)

from rules_core.model import key_of
from rules_core.rules import Rule, Rules
from rules_core.rules.syntax import Limits, Syntax
from rules_core.values import Scope
from rulewright.format.completing import complete
from rulewright.format.values import MEANINGS, numbers_in


def validate_rules(data: object, numbers: Scope) -> Rules:
    """The rules that `data` spells, with every shorthand and default written out.

    `numbers` are the game's named numbers, which its texts and amounts may read.
    Raises Pydantic's ValidationError, which lists every mistake in the data's shape.
    """
    return rules_adapter().validate_python(data, context=numbers)


@cache
def rules_adapter() -> TypeAdapter[Rules]:
    return TypeAdapter(_validated(Rules, Rule))


def written_attributes(rule: type[Rule]) -> dict[str, object]:
    """The attributes that an author may write, and their types."""
    attributes = rule.attributes().items()
    return {name: type for name, type in attributes if Syntax.DERIVED not in get_args(type)}


def keys_at(path: Iterable[str | int]) -> list[str]:
    """The keys that the mapping at `path` in game.yml may have."""
    return [key_of(name) for name in written_attributes(_rule_at(path)[0])]


def known_keys(path: Sequence[str | int]) -> list[str] | None:
    """As `keys_at`, for any path. None if the format does not fix the keys that are there."""
    try:
        return None if _rule_at(path)[1] else keys_at(path)
    except LookupError:
        return None


def _rule_at(path: Iterable[str | int]) -> tuple[type[Rule], int]:
    """The class that `path` leads to, and how many ids or places in a list it stops short by."""
    rule: type[Rule] = Rules
    between = 0
    for key in path:
        if between:
            between -= 1
        else:
            types = {key_of(name): type for name, type in rule.attributes().items()}
            rule, between = _rule_within(types[str(key)])
    return rule, between


def title_of(rule: type[Rule]) -> str:
    """What the schema and the reference call a class: `StepRule` is "Step"."""
    return rule.__name__.removesuffix("Rule")


def _rule_within(annotation: object) -> tuple[type[Rule], int]:
    """The class that an attribute holds, and how many lists and dicts deep it is."""
    if isinstance(annotation, type) and issubclass(annotation, Rule):
        return annotation, 0
    origin, arguments = get_origin(annotation), get_args(annotation)
    rule, depth = _rule_within(arguments[1] if origin is dict else arguments[0])
    return rule, depth + 1 if origin in (list, dict) else depth


class _Written(BaseModel):
    """One mapping, as an author wrote it."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, defer_build=True)

    rule: ClassVar[type[Rule]]

    @model_validator(mode="before")
    @classmethod
    def _spell_out(cls, data: object) -> object:
        if isinstance(data, dict):
            # A key with nothing after it is a key left out, unless it is a mistake.
            keys = [field.alias for field in cls.model_fields.values()]
            return {
                key: value for key, value in data.items() if value is not None or key not in keys
            }
        if data is None:
            return {}
        shorthand = cls.rule.shorthand
        return {shorthand: data} if shorthand and not isinstance(data, list) else data


def _as_rule(written: _Written, info: ValidationInfo) -> Rule:
    names = written.model_fields_set
    rule = written.rule(**{name: getattr(written, name) for name in names})
    complete(rule, numbers_in(info))
    return rule


# A class that is used in several places must have one model, so that the schema describes it once.
_MODELS: dict[type[Rule], type[_Written]] = {}


def _model_of(rule: type[Rule]) -> type[_Written]:
    if rule in _MODELS:
        return _MODELS[rule]
    fields: dict[str, Any] = {
        name: (_validated(annotation, rule), _field(rule, name, annotation))
        for name, annotation in written_attributes(rule).items()
    }
    model = create_model(title_of(rule), __base__=_Written, __doc__=rule.__doc__, **fields)
    model.rule = rule
    _MODELS[rule] = model
    return model


def _field(rule: type[Rule], name: str, annotation: object) -> object:
    if not hasattr(rule, name) or Syntax.REQUIRED in get_args(annotation):
        return Field(alias=key_of(name))
    default = getattr(rule, name)
    if isinstance(default, Rule):
        # The schema would otherwise have to spell this default out, key by key.
        return Field(alias=key_of(name), default_factory=type(default))
    return Field(default, alias=key_of(name))


def _validated(annotation: object, owner: type[Rule]) -> Any:
    """The annotation for Pydantic that stands for one that was declared in the class `owner`."""
    if annotation is owner:
        # Its model is still being made, so Pydantic is left to find it by name.
        return Annotated[ForwardRef(title_of(owner)), AfterValidator(_as_rule)]
    if isinstance(annotation, type) and issubclass(annotation, Rule):
        return Annotated[_model_of(annotation), AfterValidator(_as_rule)]
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is None or origin is Literal:
        return annotation
    if origin is Annotated:
        inner, *marks = arguments
        meanings = [meaning for mark in marks for meaning in _meanings(mark)]
        return Annotated[_validated(inner, owner), *meanings]
    container = Union if origin is UnionType else origin
    return container[tuple(_validated(argument, owner) for argument in arguments)]


def _meanings(mark: Syntax | Limits) -> list[object]:
    if isinstance(mark, Limits):
        return [Field(min_length=mark.fewest, max_length=mark.most)]
    return MEANINGS[mark]
