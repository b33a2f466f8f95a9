"""What an action would do to a character, and what it did."""

from collections.abc import Iterator

from rules_core.characters.actions import ActionResult
from rules_core.characters.character import Character, differences
from rules_core.html import Content, Html, join, tag


def refusal(after: Character) -> str:
    """Why a sheet that has a problem can't take an action's changes."""
    said = after.game.phrase(
        "Nothing was changed, as {name}’s sheet can’t hold it.", name=after.name
    )
    return f"{said} {after.problem}"


def changes_html(before: Character, result: ActionResult) -> Content:
    """Such as "Health 40 → 33 · Asleep ends", or else why the sheet can't hold that."""
    after = result.character
    if after.problem:
        return tag("p.rw-remark", refusal(after), data_tone="bad")
    changes = differences(before, after)
    # Each is an element of its own, so that a line ends between changes and not within one.
    parts = [*(f"{change} ·" for change in changes[:-1]), *changes[-1:]]
    return bool(parts) and tag("p.rw-changes", ([tag("span", part), " "] for part in parts))


def coming_questions_html(result: ActionResult) -> Content:
    game = result.character.game
    names = [game.conditions.name(id) for ids in result.questions.values() for id in ids]
    said = game.phrase("You will be asked about: {what}.", what=", ".join(names))
    return bool(names) and tag("p.rw-hint", said)


def questions_html(result: ActionResult) -> Iterator[Html]:
    """Each question that the action asks, with a button to end each of its conditions."""
    character, game = result.character, result.character.game
    for question, ids in result.questions.items():
        buttons = (
            tag(
                "button.rw-chip",
                game.phrase("End {condition}", condition=game.conditions.name(id)),
                type="button",
                data_take_off=id,
                data_character=character.id,
            )
            for id in ids
        )
        yield join(tag("p.rw-remark", question), tag("div.rw-chips", buttons))


def for_character(character: Character, *content: Content) -> Html:
    return tag("div.rw-for", tag("p.rw-who", character.name), content)
