"""What a name holds, as far as can be told before anything runs. Formulas are checked by this."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Literal, NamedTuple


class Shape(NamedTuple):
    """The shape of an input or a step. `Shape()` is that of any single value."""

    # It is "unknown" after a mistake, so that nothing more is reported of it.
    kind: Literal["value", "record", "list", "conditions", "unknown"] = "value"
    # The parts of the record, or of each entry of the list.
    fields: Mapping[str, Shape] = MappingProxyType({})
    # The texts that a choice, a band, a cell or a condition can be.
    options: Sequence[str] = ()
    # Whether it can also be a number, as a table's column can hold numbers among its text.
    or_number: bool = False
    # The sections of game.yml that `fields` and `options` come from.
    fields_from: Sequence[str] = ()
    options_from: Sequence[str] = ()

    def entry(self) -> Shape:
        """The shape of one entry, if this is a list."""
        return self._replace(kind="record" if self.kind in ("list", "conditions") else "unknown")


type Shapes = Mapping[str, Shape]

UNKNOWN = Shape("unknown")


def shape_of(formula: str, names: Shapes) -> Shape:
    """What a formula holds. Only of a bare name or `record.field` can anything be said."""
    name, _, field = formula.partition(".")
    shape = names.get(name, Shape())
    return shape.fields.get(field, Shape()) if field else shape
