"""The party at a glance, and one character's sheet."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any

from rules_core.characters.character import Character
from rules_core.characters.filling import entry_title, fill
from rules_core.characters.party import Party
from rules_core.characters.pools import gauges
from rules_core.display.answer import figures_html
from rules_core.display.form import add_button, entry_html, field_html, fields_html, hint_html
from rules_core.display.outlook import outlook_html
from rules_core.errors import RulesError
from rules_core.fields import Field
from rules_core.html import Content, Html, join, tag
from rules_core.values import Number, Record, Scope, show


def roster_html(party: Party) -> Html:
    phrase = party.game.phrase
    damaged = phrase(
        "{count} saved entries are damaged. They are kept, and go into an export.",
        count=party.damaged,
    )
    return join(
        bool(party.damaged) and tag("p.rw-notice", damaged),
        tag(
            "div.rw-roster",
            (_card(each, each is party.chosen) for each in party.characters.values()),
        ),
    )


def _sound_values(character: Character) -> Scope:
    return {} if character.problem else character.values


def _card(character: Character, chosen: bool) -> Html:
    game, suffered = character.game, character.conditions()
    return tag(
        "button.rw-member",
        tag("b", character.name),
        (_gauge(game.sheet.label(pool), now, most) for pool, now, most in gauges(character)),
        bool(suffered) and tag("small", ", ".join(map(game.conditions.name, suffered))),
        type="button",
        id=f"member-{character.id}",
        data_choose=character.id,
        aria_pressed=str(chosen).lower(),
    )


def _gauge(label: str, now: Number, most: Number) -> Html:
    share = min(1.0, max(0.0, float(now / most))) if most else 0
    bar = tag("span.rw-meter", tag("i", style=f"width:{share:.0%}"))
    amount = tag("span", f"{show(now)}/{show(most)} ")
    return tag("span.rw-gauge", tag("span", f" {label} "), amount, bar, data_over=now > most)


def state_html(character: Character, switches: Mapping[str, object]) -> Html:
    """What changes in play: the fields that have no group, such as pools and conditions."""
    game, values, problem = character.game, _sound_values(character), character.problem
    strays = ", ".join(dict.fromkeys(character.strays()))
    kept = game.phrase(
        "The game no longer has: {names}. They are kept, but count for nothing.", names=strays
    )
    doubled = ", ".join(map(game.conditions.name, sorted(character.doubled())))
    once = game.phrase("Listed more than once, and only the first counts: {names}.", names=doubled)
    fields = [field for field in game.sheet.inputs.values() if "group" not in field.spec]

    def grid(*, of_lists: bool) -> Html:
        shown = [field for field in fields if field.holds_entries == of_lists]
        return tag("div.rw-fields", (_control(character, field, values) for field in shown))

    # What comes and goes with a pool's value sits below it, so that its buttons stay in place.
    return join(
        tag("h2.rw-name", character.name),
        problem
        and tag(
            "p.rw-notice", game.phrase("Correct this to use the sheet: {problem}", problem=problem)
        ),
        bool(strays) and tag("p.rw-notice", kept),
        bool(doubled) and tag("p.rw-notice", once),
        bool(values) and figures_html(game.sheet, character.sheet),
        grid(of_lists=False),
        tag("div", _remarks(character, values)),
        grid(of_lists=True),
        bool(values) and _status(character, switches),
    )


def _remarks(character: Character, values: Scope) -> Iterator[Html]:
    game = character.game
    for pool, now, most in gauges(character):
        if now > most:
            above = game.phrase(
                "{what} is {now}, above its maximum of {most}.",
                what=game.sheet.label(pool),
                now=now,
                most=most,
            )
            yield tag("p.rw-remark", above, data_tone="bad")
    for step in game.sheet.steps.values() if values else ():
        if said := step.reached(values) and step.say(values):
            yield tag("p.rw-remark", said.text)


def _status(character: Character, switches: Mapping[str, object]) -> Content:
    game = character.game
    if "status" not in game.spec["sheet"]:
        return None
    calculator = game.calculator(game.spec["sheet"]["status"])
    try:
        return outlook_html(calculator, fill(calculator, character, {}, {}).inputs, switches)
    except RulesError as error:
        return tag("p.rw-notice", f"{calculator.title}: {error}")


def details_html(character: Character) -> Html:
    """What seldom changes: each group of fields, folded."""
    game, values = character.game, _sound_values(character)
    grouped = [field for field in game.sheet.inputs.values() if "group" in field.spec]
    name = tag(
        "label",
        tag("span.rw-label", game.phrase("Name")),
        tag("input", type="text", name="(name)", value=character.name),
    )
    remove = tag(
        "button.rw-button",
        game.phrase("Remove {what}", what=character.name),
        type="button",
        data_dismiss=True,
    )
    sections = [
        (heading, join(_control(character, field, values) for field in members))
        for heading, members in groupby(grouped, lambda field: field.spec["group"])
    ]
    sections.append(
        (
            game.phrase("Rename or remove"),
            join(tag("div.rw-field", name, data_type="text"), tag("p", remove)),
        )
    )
    return join(
        tag("details.rw-fold", tag("summary", heading), tag("div.rw-fields", body))
        for heading, body in sections
    )


def _control(character: Character, field: Field, values: Scope) -> Html:
    game = character.game
    if not field.holds_entries:
        return field_html(
            field, game, character.typed(field), field.name, placeholder=_suggested(field, values)
        )
    readable = isinstance(character.typed(field), list)
    entries = character.entries(field) if readable else []
    known = list(character.understood(field)) if readable else []
    worked_out = values.get(field.name)
    read = dict(zip(known, worked_out, strict=True)) if isinstance(worked_out, tuple) else {}
    rows = (
        _entry(character, field, place, entry, read.get(place, Record()))
        for place, entry in enumerate(entries)
    )
    adder = (
        _condition_menu(character, field)
        if field.type == "conditions"
        else add_button(field, game, data_add=field.name)
    )
    body = tag("fieldset", tag("legend.rw-label", field.label), tag("div.rw-entries", rows), adder)
    return tag("div.rw-field", body, hint_html(field), data_type="list")


def _suggested(field: Field, values: Scope) -> str | None:
    return show(values[field.name]) if field.suggestion and values else None


def _entry(
    character: Character, field: Field, place: int, entry: Mapping[str, Any], read: Record
) -> Html:
    game, columns, heading = character.game, list(field.columns.values()), None
    name = entry_title(field, entry, place + 1)
    if field.type == "conditions":
        id = str(entry.get("id"))
        known = id in game.conditions.specs
        name = game.conditions.name(id) if known else id
        columns = [field.columns[detail] for detail in game.conditions.details(id)] if known else []
        heading = tag(
            "b", tag("a", name, href=f"../glossary/#{id}", data_define=True) if known else name
        )

    def control(column: Field) -> Html:
        value, path = entry.get(column.name, column.default), f"{field.name}.{place}.{column.name}"
        return field_html(column, game, value, path, placeholder=_suggested(column, read))

    return entry_html(
        [heading, fields_html(columns, control, game)],
        name,
        game,
        data_remove=f"{field.name}.{place}.{len(character.entries(field))}",
    )


def _condition_menu(character: Character, field: Field) -> Html:
    game = character.game
    chips = (
        tag("button.rw-chip", game.conditions.name(id), type="button", data_put_on=id)
        for id in game.conditions.specs
    )
    summary = tag("summary", game.phrase("Put on a condition"))
    return tag("details.rw-fold", summary, tag("div.rw-chips", chips), id="condition-menu")
