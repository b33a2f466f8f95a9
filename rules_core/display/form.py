"""Form controls for a calculator's inputs and a sheet's fields."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import groupby
from typing import Any

from rules_core.fields import LARGEST, Field
from rules_core.game import Game
from rules_core.html import Content, Html, join, tag
from rules_core.values import plain


def fields_html(fields: Iterable[Field], control: Callable[[Field], Content], game: Game) -> Html:
    """The fields that everyone needs, and then the rest folded away."""
    every = list(fields)
    folded = [field for field in every if field.spec["folded"]]
    summary = tag("summary", game.phrase("More options"), tag("span.rw-in-use"))
    return join(
        _groups([field for field in every if field not in folded], control),
        bool(folded) and tag("details.rw-fold.rw-more", summary, _groups(folded, control)),
    )


def _groups(fields: list[Field], control: Callable[[Field], Content]) -> Iterator[Html]:
    for heading, members in groupby(fields, lambda field: field.spec.get("group")):
        grid = tag("div.rw-fields", map(control, members))
        yield tag("fieldset.rw-group", tag("legend", heading), grid) if heading else grid


def field_html(
    field: Field,
    game: Game,
    value: Any,
    path: str,
    *,
    placeholder: str | None = None,
    idle: bool = False,
) -> Html:
    """A field's label, control and hint. One that is `idle` starts hidden."""
    shared = {"name": path, "aria_description": field.spec.get("hint")}
    label = tag("span.rw-label", field.label)
    control: Content
    match field.type:
        case "conditions":
            control = _conditions(field, game, value, path)
        case "list":
            control = _list(field, game, value, path)
        case "flag":
            control = tag(
                "label.rw-check",
                tag("input", type="checkbox", checked=value is True, **shared),
                label,
            )
        case "choice":
            options = (
                tag("option", o.label, value=o, selected=o == field.option(value))
                for o in field.options.values()
            )
            control = tag("label", label, tag("select", options, **shared))
        case "number":
            control = _number(
                field, game, label, value=plain(value), placeholder=placeholder, **shared
            )
        case _:
            box = tag("input", type="text", value=plain(value), placeholder=placeholder, **shared)
            control = tag("label", label, box)
    return field_frame(field, control, idle=idle)


def field_frame(field: Field, control: Content, *, idle: bool = False) -> Html:
    return tag(
        "div.rw-field",
        control,
        hint_html(field),
        data_field=field.name,
        data_type=field.type,
        data_bound=field.bound,
        data_optional=field.optional,
        hidden=idle,
    )


def hint_html(field: Field) -> Content:
    return "hint" in field.spec and tag("small.rw-hint", field.spec["hint"])


def _number(field: Field, game: Game, label: Html, **attributes: object) -> Iterator[Html]:
    limits = {"min": field.min, "max": field.max}
    stated = {end: limit for end, limit in limits.items() if abs(limit) != LARGEST}
    # A phone's number pad has no minus sign.
    pad = "numeric" if field.min >= 0 else None
    yield tag("label", label, tag("input", type="number", inputmode=pad, **stated, **attributes))
    names = {
        "−": game.phrase("Lower {what}", what=field.label),
        "+": game.phrase("Raise {what}", what=field.label),
    }
    for step, (sign, name) in zip((-1, 1), names.items(), strict=True):
        yield tag(
            "button.rw-step", sign, type="button", data_step=step, aria_label=name, tabindex=-1
        )


def pick_html(field: Field, game: Game, *, alone: bool) -> Html:
    """An empty menu, which the browser fills with what the chosen character offers."""
    name = game.phrase("{what}, from the sheet", what=field.label)
    label = tag("span.rw-label", field.label if alone else game.phrase("From the sheet"))
    return tag(
        "label.rw-field.rw-pick", label, tag("select", data_pick=field.name, aria_label=name)
    )


def _conditions(field: Field, game: Game, value: Iterable[Any], path: str) -> Html:
    on = [game.conditions.find(row["id"] if isinstance(row, Mapping) else row) for row in value]
    chips = (
        tag(
            "label.rw-chip",
            tag("input", type="checkbox", name=path, value=id, checked=id in on),
            game.conditions.name(id),
        )
        for id in game.conditions.specs
    )
    return tag("fieldset", tag("legend.rw-label", field.label), tag("div.rw-chips", chips))


def _list(field: Field, game: Game, entries: Iterable[Mapping[str, Any]], path: str) -> Html:
    def row(entry: Mapping[str, Any]) -> Html:
        idle = field.columns.idle(entry)

        def control(column: Field) -> Html:
            value, inner = entry.get(column.name, column.default), f"{path}.{column.name}"
            return field_html(column, game, value, inner, idle=column.name in idle)

        return entry_html(
            fields_html(field.columns.values(), control, game),
            field.entry,
            game,
            data_remove_entry=True,
        )

    return tag(
        "fieldset",
        tag("legend.rw-label", field.label),
        tag("div.rw-entries", map(row, entries)),
        tag("template", row({})),
        add_button(field, game, data_add_entry=True),
    )


def entry_html(content: Content, name: str, game: Game, **removal: object) -> Html:
    label = game.phrase("Remove {what}", what=name)
    return tag(
        "div.rw-entry",
        tag("div", content),
        tag("button.rw-remove", "×", type="button", aria_label=label, **removal),
    )


def add_button(field: Field, game: Game, **attributes: object) -> Html:
    return tag(
        "button.rw-button", game.phrase("Add {what}", what=field.entry), type="button", **attributes
    )
