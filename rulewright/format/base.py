"""The kinds of value that the format is made of."""

import keyword
import re
from typing import Annotated, Any, ClassVar, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    ValidationInfo,
    WithJsonSchema,
    model_validator,
)

from rules_core.formula import CONSTANTS
from rules_core.formula import Formula as ParsedFormula
from rules_core.values import Scope, is_number, plain, read_number
from rules_core.wording import Template


def _numbers(info: ValidationInfo) -> Scope:
    return info.context or {}


def _name(text: str) -> str:
    if keyword.iskeyword(text) or text in CONSTANTS or text in ("it", "used", "picked"):
        raise ValueError(f"'{text}' has a meaning of its own in formulas. Choose another name.")
    if not text.isidentifier():
        raise ValueError(f"Formulas read '{text}', so it may hold only letters, digits and _.")
    return text


def _id(text: str) -> str:
    if not re.fullmatch(r"\w[\w-]*", text):
        raise ValueError(f"'{text}' goes into links, so it may hold only letters, digits, - and _.")
    return text


def _formula(text: str) -> str:
    return ParsedFormula(text).text


def _template(text: str) -> str:
    return Template(text).text


def amount(typed: object, info: ValidationInfo) -> Any:
    """A number, or a formula over the game's numbers, as rules.json holds it."""
    number = read_number(typed)
    value = ParsedFormula(str(typed))(_numbers(info)) if number is None else number
    if not is_number(value):
        raise ValueError(f"'{typed}' must be a number, or the name of one in `numbers`.")
    return plain(value)


def _fill(text: str, info: ValidationInfo) -> str:
    return Template(text)(_numbers(info)).strip() if "{{" in text else text.strip()


def _colour(text: str) -> str:
    if not re.fullmatch(r"#[0-9a-fA-F]{6}", text):
        raise ValueError(
            f"'{text}' is no colour. Write six hex digits in quotes, as in \"#8a2d1c\"."
        )
    return text.lower()


def _listed(value: object) -> object:
    return value if isinstance(value, list) else [value]


_SCALAR = WithJsonSchema({"type": ["string", "number", "boolean"]})

Name = Annotated[str, AfterValidator(_name)]
Id = Annotated[str, AfterValidator(_id)]
Formula = Annotated[str, AfterValidator(_formula), _SCALAR]
Amount = Annotated[
    int | str, BeforeValidator(amount), WithJsonSchema({"type": ["number", "string"]})
]
# Text whose {{ formulas }} read the game's numbers, and are filled in as the game loads.
Text = Annotated[str, AfterValidator(_fill), _SCALAR]
# Text whose {{ formulas }} read a calculator's values, and are filled in as it runs.
LiveText = Annotated[str, AfterValidator(_template), _SCALAR]
Colour = Annotated[str, AfterValidator(_colour)]


class OneOrMore:
    """Marks a list whose only item may be written by itself."""

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        return BeforeValidator(_listed).__get_pydantic_core_schema__(source, handler)

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> Any:
        many = handler(schema)
        return {"anyOf": [many, many["items"]]}


class Model(BaseModel):
    model_config = ConfigDict(
        extra="forbid", coerce_numbers_to_str=True, use_attribute_docstrings=True, defer_build=True
    )

    # The key that a bare value stands for, so that `total: a + b` can mean `total: {value: a + b}`.
    shorthand: ClassVar[str | None] = None

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, data: Any) -> Any:
        if isinstance(data, dict):
            # A key with nothing after it is a key left out, unless it is a mistake.
            keys = cls.keys()
            return {
                key: value for key, value in data.items() if value is not None or key not in keys
            }
        if data is None:
            return {}
        return {cls.shorthand: data} if cls.shorthand and not isinstance(data, list) else data

    @classmethod
    def keys(cls) -> list[str]:
        return [field.alias or name for name, field in cls.model_fields.items()]

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: Any, handler: Any) -> Any:
        described = handler(schema)
        if cls.shorthand:
            handler.resolve_ref_schema(described)["type"] = [
                "object",
                "string",
                "number",
                "boolean",
            ]
        return described

    def written(self) -> set[str]:
        """The keys that the author wrote."""
        fields = type(self).model_fields
        return {fields[name].alias or name for name in self.model_fields_set}

    def one_of(self, kinds: dict[str, str], common: str = "") -> Self:
        """Require one of `kinds`, and beside it only the keys that go with it.

        `kinds` gives each kind's companions, marked with ! where they are required.
        """
        written = self.written()
        kind = next((kind for kind in kinds if kind in written), None)
        if kind is None:
            raise ValueError(f"This needs one of: {', '.join(kinds)}.")
        companions = kinds[kind].split()
        if missing := [
            key[:-1] for key in companions if key[-1] == "!" and key[:-1] not in written
        ]:
            raise ValueError(f"`{kind}` needs `{missing[0]}` beside it.")
        if stray := written - {kind, *(key.rstrip("!") for key in companions), *common.split()}:
            raise ValueError(f"`{min(stray)}` does not go with `{kind}`. Remove one of them.")
        return self
