"""The party at a glance, and one character's sheet."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from rules_core.characters.character import Character
from rules_core.characters.filling import fill
from rules_core.characters.gauges import gauges
from rules_core.characters.party import NAME_PATH, Party
from rules_core.display.answer import figures_html
from rules_core.display.before_roll import before_roll_html
from rules_core.errors import RulesError
from rules_core.fields import EntriesField, Field, StoredEntry, entries_in, fields_html
from rules_core.html import Content, Html, join, tag
from rules_core.values import Number, Scope, show


def roster_html(party: Party) -> Html:
    """A card for each character, which chooses them when it is tapped."""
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
    game, conditions = character.game, character.conditions()
    return tag(
        "button.rw-member",
        tag("b", character.name),
        (_gauge(game.sheet.label(name), now, most) for name, now, most in gauges(character)),
        bool(conditions) and tag("small", ", ".join(map(game.conditions.name, conditions))),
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
    """What changes in play: the fields that have no group, such as gauges and conditions."""
    game, values, problem = character.game, _sound_values(character), character.problem
    strays = ", ".join(dict.fromkeys(character.strays()))
    kept = game.phrase(
        "The game no longer has: {names}. They are kept, but count for nothing.", names=strays
    )
    doubled = ", ".join(map(game.conditions.name, sorted(character.doubled())))
    once = game.phrase("Listed more than once, and only the first counts: {names}.", names=doubled)
    fields = [field for field in game.sheet.inputs.values() if field.rule.group is None]

    def grid(*, of_lists: bool) -> Html:
        shown = [field for field in fields if field.holds_entries == of_lists]
        return tag("div.rw-fields", (_control(character, field, values) for field in shown))

    # What comes and goes with a gauge's value sits below it, so that its buttons stay in place.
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
    """A warning for each gauge that is over its maximum, and what the sheet's steps `say`."""
    game = character.game
    for name, now, most in gauges(character):
        if now > most:
            above = game.phrase(
                "{what} is {now}, above its maximum of {most}.",
                what=game.sheet.label(name),
                now=now,
                most=most,
            )
            yield tag("p.rw-remark", above, data_tone="bad")
    for step in game.sheet.steps.values() if values else ():
        if said := step.reached(values) and step.say(values):
            yield tag("p.rw-remark", said.text)


def _status(character: Character, switches: Mapping[str, object]) -> Content:
    """The answer of the sheet's `status` calculator for this character, if it has one."""
    game = character.game
    if game.sheet_rule.status is None:
        return None
    calculator = game.calculator(game.sheet_rule.status)
    try:
        return before_roll_html(calculator, fill(calculator, character, {}, {}).inputs, switches)
    except RulesError as error:
        return tag("p.rw-notice", f"{calculator.title}: {error}")


def details_html(character: Character) -> Html:
    """What seldom changes: each group of fields, folded."""
    game, values = character.game, _sound_values(character)
    grouped = [field for field in game.sheet.inputs.values() if field.rule.group is not None]
    name = tag(
        "label",
        tag("span.rw-label", game.phrase("Name")),
        tag("input", type="text", name=NAME_PATH, value=character.name),
    )
    remove = tag(
        "button.rw-button",
        game.phrase("Remove {what}", what=character.name),
        type="button",
        data_dismiss=True,
    )
    sections = [
        (heading, join(_control(character, field, values) for field in members))
        for heading, members in groupby(grouped, lambda field: field.rule.group)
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
    """A field as the sheet shows it. `values` is empty if the sheet can't be worked out."""
    if not isinstance(field, EntriesField):
        return field.html(character.typed(field), field.name, placeholder=_suggested(field, values))
    rows = _entries(character, field, values) if character.has_list(field) else []
    body = field.fieldset_html(tag("div.rw-entries", rows), field.adder_html())
    return tag("div.rw-field", body, field.hint_html(), data_type="list")


def _suggested(field: Field, values: Scope) -> str | None:
    return show(values[field.name]) if field.suggestion and values else None


def _entries(character: Character, field: EntriesField, values: Scope) -> Iterator[Html]:
    """Every stored entry, so that even one that counts for nothing can be seen and removed."""
    entries = character.entries(field)
    worked_out = entries_in(values.get(field.name))
    read = dict(zip(character.understood(field), worked_out, strict=True)) if values else {}
    for place, entry in enumerate(entries):
        path = f"{field.name}.{place}"
        yield field.entry_html(
            [field.entry_heading_html(entry), _columns(field, entry, path, read.get(place, {}))],
            field.entry_title(entry, place + 1),
            data_remove=f"{path}.{len(entries)}",
        )


def _columns(field: EntriesField, entry: StoredEntry, path: str, values: Scope) -> Html:
    def control(column: Field) -> Html:
        typed = entry.get(column.name, column.default)
        return column.html(typed, f"{path}.{column.name}", placeholder=_suggested(column, values))

    return fields_html(field.columns_of(entry), control, field.phrase)
