"""What a page can ask. Each request is a JSON object, whose `ask` says which of these it is."""

from typing import Literal

from rules_core.characters.history import CharacterChange
from rules_core.model import Model


class Request(Model):
    """What any request may carry."""

    # The address of the game's rules.json. Only dice can be asked about without one.
    rules: str = ""
    # The party, as the text that the browser stores.
    party: str | None = None
    # The id of this tab's chosen character, or "" for nobody. Left out, the party's own choice.
    chosen: str | None = None
    switches: dict[str, object] = {}


class FormRequest(Request):
    """What a calculator's form and an action's have in common."""

    # Only what the player typed. The rest comes from a sheet, or has its default.
    inputs: dict[str, object] = {}
    # For each input that is picked from a sheet, the key of the pick.
    picks: dict[str, str] = {}
    roll: bool = False
    # The faces that the player typed, if they rolled dice of their own.
    dice: str | None = None
    # A roll has the same id when it is applied, so that the log holds it once.
    roll_id: str | None = None


class CalculateRequest(FormRequest):
    """Asks how a calculator's form should look and, with `roll`, for a roll."""

    calculator: str
    # The input to chart the odds across.
    across: str | None = None


class ApplyRequest(FormRequest):
    """Takes a calculator's offer, by applying an action to the character with this id."""

    action: str
    character: str


class ActRequest(FormRequest):
    """Asks how an action's form should look or, with `roll`, carries the action out."""

    action: str
    # The ids of the characters that it happens to.
    who: list[str]


class RollRequest(Request):
    """Asks for one roll of some dice notation, with its odds."""

    expression: str


class CompareRequest(Request):
    """Asks for the odds of the dice lab's dice and, with `roll`, a roll of each."""

    # The text in each of the dice lab's boxes, by the box's name.
    inputs: dict[str, str]
    at_least: bool = False
    roll: bool = False


class PartyRequest(Request):
    """Asks for the roster, and for the sheet of the chosen character."""


class EditRequest(Request):
    """One change to the party. Each kind of edit reads only the attributes that are for it."""

    edit: Literal[
        "add",
        "import",
        "choose",
        "undo",
        "redo",
        "dismiss",
        "set",
        "put on",
        "take off",
        "add entry",
        "remove entry",
    ]
    # The character to change.
    id: str = ""
    # For "add", the new character's name, and for "import", the file's text.
    name: str = ""
    text: str = ""
    # For "undo" and "redo": what an earlier reply said was changed, and what it called that.
    change: list[CharacterChange] = []
    done: str = ""
    # For "put on" and "take off".
    condition: str = ""
    # For "set", a field or `list.place.field`. For "add entry", a list. For "remove entry",
    # `list.place.count`, where the count is how many entries the player saw.
    path: str = ""
    value: object = None
