"""Lays several fields out as a form."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from rules_core.fields.field import Field
from rules_core.html import Content, Html, join, tag
from rules_core.wording import Phrasebook


def fields_html(
    fields: Iterable[Field], control: Callable[[Field], Content], phrase: Phrasebook
) -> Html:
    """The fields that everyone needs, and then the rest folded away. `control` draws one field."""
    every = list(fields)
    folded = [field for field in every if field.rule.folded]
    summary = tag("summary", phrase("More options"), tag("span.rw-in-use"))
    return join(
        _groups([field for field in every if not field.rule.folded], control),
        bool(folded) and tag("details.rw-fold.rw-more", summary, _groups(folded, control)),
    )


def _groups(fields: list[Field], control: Callable[[Field], Content]) -> Iterator[Html]:
    for heading, members in groupby(fields, lambda field: field.rule.group):
        grid = tag("div.rw-fields", map(control, members))
        yield tag("fieldset.rw-group", tag("legend", heading), grid) if heading else grid
