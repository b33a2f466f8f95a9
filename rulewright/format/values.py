"""What each mark in `rules_core.rules.syntax` lets an author write, in Pydantic's terms.

A validator refuses a value by raising ValueError, with a message for the author.
"""

import keyword
import re

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    GetCoreSchemaHandler,
    GetJsonSchemaHandler,
    ValidationInfo,
    WithJsonSchema,
)
from pydantic.json_schema import JsonSchemaValue
from pydantic_core import CoreSchema

from rules_core.dice.scanner import TIMES_SIGNS
from rules_core.fields import FIELD_KINDS
from rules_core.formula import CONSTANTS, Formula, read_amount
from rules_core.rules.syntax import Syntax
from rules_core.values import Scope
from rules_core.wording import Template
from rulewright.languages import language_tag
from rulewright.names import field_name, is_id


def numbers_in(info: ValidationInfo) -> Scope:
    """The game's named numbers, which are the context of its validation."""
    return info.context or {}


def _name(text: str) -> str:
    if keyword.iskeyword(text) or text in CONSTANTS or text in ("it", "used", "picked"):
        raise ValueError(f"'{text}' has a meaning of its own in formulas. Choose another name.")
    if not text.isidentifier():
        raise ValueError(f"Formulas read '{text}', so it may hold only letters, digits and _.")
    return text


def _id(text: str) -> str:
    if not is_id(text):
        raise ValueError(f"'{text}' goes into links, so it may hold only letters, digits, - and _.")
    return text


def _formula(text: str) -> str:
    return Formula(text).text


def _live_text(text: str) -> str:
    return Template(text).text


def _amount(typed: object, info: ValidationInfo) -> int | str:
    return read_amount(typed, numbers_in(info))


def _text(text: str, info: ValidationInfo) -> str:
    return Template(text)(numbers_in(info)).strip() if "{{" in text else text.strip()


def _colour(text: str) -> str:
    if not re.fullmatch(r"#[0-9a-fA-F]{6}", text):
        raise ValueError(
            f"'{text}' is no colour. Write six hex digits in quotes, as in \"#8a2d1c\"."
        )
    return text.lower()


def _dice_letter(text: str) -> str:
    if len(text) != 1 or not text.isalpha() or text in TIMES_SIGNS:
        raise ValueError(f"'{text}' can't stand for a die. Give one letter other than x, as in W.")
    return text


def _web_address(text: str) -> str:
    if not re.fullmatch(r"https?://\S+", text):
        raise ValueError(f"'{text}' is no web address. Start it with https://.")
    return text


def _game_title(title: str) -> str:
    if not title:
        raise ValueError("`title` is empty. Give the game a name.")
    return title


def _field_kind(typed: object) -> object:
    if not isinstance(typed, str) or typed not in FIELD_KINDS:
        *others, last = map(repr, sorted(FIELD_KINDS))
        raise ValueError(f"`type` can't be '{typed}'. Use {', '.join(others)} or {last}.")
    return typed


def _labelled(options: object) -> object:
    return {str(id): id for id in options} if isinstance(options, list) else options


def _listed(value: object) -> object:
    return value if isinstance(value, list) else [value]


class _OneOrMore:
    """Takes a lone item for a list of one, and tells an editor that both are allowed."""

    def __get_pydantic_core_schema__(
        self, source: object, handler: GetCoreSchemaHandler
    ) -> CoreSchema:
        return BeforeValidator(_listed).__get_pydantic_core_schema__(source, handler)

    def __get_pydantic_json_schema__(
        self, schema: CoreSchema, handler: GetJsonSchemaHandler
    ) -> JsonSchemaValue:
        many = handler(schema)
        return {"anyOf": [many, many["items"]]}


# YAML reads `3` as a number, though it is a formula or a text all the same.
_ANY_SCALAR = WithJsonSchema({"type": ["string", "number", "boolean"]})

# The annotations that stand for each mark in a Pydantic model.
MEANINGS: dict[Syntax, list[object]] = {
    Syntax.AMOUNT: [BeforeValidator(_amount), WithJsonSchema({"type": ["number", "string"]})],
    Syntax.COLOUR: [AfterValidator(_colour)],
    Syntax.DICE_LETTER: [AfterValidator(_dice_letter)],
    Syntax.FIELD_KIND: [
        BeforeValidator(_field_kind),
        WithJsonSchema({"type": "string", "enum": sorted(FIELD_KINDS)}),
    ],
    Syntax.FIELD_NAME: [AfterValidator(field_name)],
    Syntax.FORMULA: [AfterValidator(_formula), _ANY_SCALAR],
    Syntax.GAME_TITLE: [AfterValidator(_game_title)],
    Syntax.ID: [AfterValidator(_id)],
    Syntax.LANGUAGE: [AfterValidator(language_tag)],
    Syntax.LIVE_TEXT: [AfterValidator(_live_text), _ANY_SCALAR],
    Syntax.MILLIMETRES: [Field(ge=0, le=10)],
    Syntax.NAME: [AfterValidator(_name)],
    Syntax.ONE_OR_MORE: [_OneOrMore()],
    Syntax.OPTIONS: [BeforeValidator(_labelled), WithJsonSchema({"type": ["object", "array"]})],
    Syntax.REQUIRED: [],
    Syntax.TEXT: [AfterValidator(_text), _ANY_SCALAR],
    Syntax.WEB_ADDRESS: [AfterValidator(_web_address)],
}
