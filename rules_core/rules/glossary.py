"""What a game defines and decides: conditions and their effects, terms, rulings and gaps."""

from typing import Literal

from rules_core.rules.syntax import Amount, Id, Name, OneOrMore, Rule, Text


class Quantity(Rule):
    """Something that conditions can change."""

    shorthand = "label"

    label: Text
    """What it is called mid-sentence, as in "−4 to attack rolls" or "no running"."""
    type: Literal["bonus", "multiplier", "permission"] = "bonus"
    """A bonus starts at 0, a multiplier at 1, and a permission at yes."""
    stacks: bool = True
    """If not, only the best bonus and the worst penalty count, or only the largest multiplier."""


class Effect(Rule):
    """What a condition does to one quantity. The glossary's wording is written from it."""

    to: Name
    """The quantity."""
    add: Amount | None = None
    """What it adds to a bonus."""
    times: Amount | None = None
    """What it multiplies a multiplier by."""
    forbid: Literal[True, "true", "yes"] | None = None
    """It takes a permission away."""
    if_: Name | None = None
    """It applies only when the yes/no input of this name is yes."""
    unless: Name | None = None
    """It applies only when the yes/no input of this name is no."""
    ruling: Id | None = None
    """The ruling that it comes from, if the source does not state it."""


class GlossaryTerm(Rule):
    """A word of the game, defined in its glossary."""

    shorthand = "text"

    name: Text = ""
    """The word. Left out, it is made from the id."""
    aliases: OneOrMore[Text] = []
    """Other words for it, for search and for links."""
    text: Text
    """Its definition, in Markdown."""
    mentions: bool | Literal["exact"] = True
    """Link the name and aliases in pages, in any form. With `exact`, only as written here."""
    notes: OneOrMore[Id] = []
    """The rulings and gaps that bear on it."""


class Condition(GlossaryTerm):
    """A state that a character can be in."""

    effects: list[Effect] = []
    """What it does to rolls and other quantities."""
    replaces: OneOrMore[Id] = []
    """Conditions that stop counting while this one lasts."""
    repeats: bool = False
    """A character can have it several times, each with its own details."""


class Switch(Rule):
    """Lets a table take a ruling the other way."""

    id: Name
    """The name that formulas read."""
    label: Text
    """What turning it on means."""
    default: bool = False
    """Whether it starts on."""


class Gap(Rule):
    """Something that the source does not say."""

    title: Text
    """Its heading."""
    text: Text
    """The explanation, in Markdown."""


class Ruling(Gap):
    """A choice between two readings of the source."""

    switch: Switch | None = None
    """Lets a table choose the other reading."""
