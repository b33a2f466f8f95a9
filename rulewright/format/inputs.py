"""Inputs: what a player types into a calculator or keeps on a sheet."""

from fractions import Fraction
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, ValidationInfo, WithJsonSchema, model_validator

from rules_core.fields import LARGEST
from rules_core.values import read_flag
from rulewright.format.base import Amount, Formula, Id, Model, Name, OneOrMore, Text, amount
from rulewright.names import label_from

_OPTIONS_SCHEMA = WithJsonSchema({"type": ["object", "array"]})


def _labelled(options: object) -> object:
    return {str(id): id for id in options} if isinstance(options, list) else options


class Input(Model):
    """One value that the player gives."""

    label: Text = ""
    """What the form calls it. Left out, it is made from the input's name."""
    hint: Text | None = None
    """A line of help under the field."""
    type: Literal["number", "fraction", "flag", "choice", "conditions", "text", "list"] = "number"
    """`number` is a whole number, `fraction` any number, and `flag` yes or no."""
    default: Any = None
    """Its value when left out. Otherwise 0, no, the first option, or empty."""
    min: Amount | None = None
    """The lowest number accepted."""
    max: Amount | None = None
    """The highest number accepted."""
    optional: bool = False
    """It may be left empty. Formulas test that with `given(name)`."""
    suggest: Formula | None = None
    """A formula over the fields above it, which stands in while it is left empty."""
    options: Annotated[dict[Id, Text], BeforeValidator(_labelled), _OPTIONS_SCHEMA] = {}
    """For a `choice`: each option's id and label, or a list of ids."""
    fields: dict[Name, "Input"] = {}
    """For a `list`: the fields of each entry."""
    entry: Text | None = None
    """For a `list`: what one entry is called, as in "Add stretch"."""
    group: Text | None = None
    """A heading that gathers it with its neighbours."""
    folded: bool = False
    """It waits under "More options", because few players need it."""
    if_: Formula | None = Field(None, alias="if")
    """It is asked for only when this holds of the other inputs. Otherwise it has its default."""
    like: str | None = None
    """Start from another calculator's input, named as `calculator` or `calculator.input`."""
    sheet: Formula | None = None
    """What fills it from the chosen character's sheet."""
    pick: Annotated[list[str], OneOrMore()] = []
    """Names on the sheet for the player to pick from, or `list.field` to pick a list's entry."""
    across: tuple[int, int] | None = None
    """The range to chart the odds across. The first input that has one is charted first."""

    @model_validator(mode="after")
    def _complete(self, info: ValidationInfo) -> Self:
        if "type" not in self.model_fields_set:
            self.type = "choice" if self.options else "list" if self.fields else self.type
            self.type = (
                "flag" if read_flag(self.default) is not None and not self.options else self.type
            )
        if (self.type == "choice") != bool(self.options):
            raise ValueError("`options` and `type: choice` go together.")
        if (self.type == "list") != bool(self.fields):
            raise ValueError("`fields` and `type: list` go together.")
        if any(field.type in ("list", "conditions") for field in self.fields.values()):
            raise ValueError("A list's entries can't hold lists of their own.")
        self.optional = self.optional or self.suggest is not None
        if self.optional and self.type not in ("number", "fraction"):
            raise ValueError("Only a number or a fraction can be left empty.")
        if self.sheet and self.pick:
            raise ValueError("An input has `sheet` or `pick`, not both.")
        name_inputs(self.fields)
        self.default = self._default(info)
        return self

    def _default(self, info: ValidationInfo) -> Any:
        if self.type in ("number", "fraction"):
            low = Fraction(-LARGEST if self.min is None else self.min)
            high = Fraction(LARGEST if self.max is None else self.max)
            if low > high:
                raise ValueError("`min` is above `max`.")
            if self.across and not low <= self.across[0] <= self.across[1] <= high:
                raise ValueError("`across` must run from low to high, between `min` and `max`.")
            if self.default is None:
                return None if self.optional else amount(min(max(low, 0), high), info)
            return amount(self.default, info)
        if self.default is None:
            empty = {"flag": False, "text": "", "choice": next(iter(self.options), None)}
            return empty.get(self.type, [])
        if self.type == "conditions" and isinstance(self.default, str):
            return [name.strip() for name in self.default.split(",")]
        flag = read_flag(self.default) if self.type == "flag" else None
        return self.default if flag is None else flag


class Detail(Input):
    """Something that a character's sheet keeps about a condition, such as its rounds left."""

    for_: Annotated[list[Id], OneOrMore()] | None = Field(None, alias="for")
    """The conditions that have it. Left out, all do."""

    @model_validator(mode="after")
    def _single(self) -> Self:
        if self.type in ("list", "conditions"):
            raise ValueError("A detail is one value, not a list.")
        return self


def name_inputs(inputs: dict[str, Input] | dict[str, Detail]) -> None:
    for name, each in inputs.items():
        each.label = each.label or label_from(name)
