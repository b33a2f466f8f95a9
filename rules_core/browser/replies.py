"""What a page gets back. Each reply is a JSON object, and every Html in it is ready to show."""

from typing import NotRequired, TypedDict

from rules_core.characters.history import CharacterChange
from rules_core.html import Html


class LogEntry(TypedDict):
    """One roll, as the log of recent rolls stores it."""

    title: str
    outcome: str
    working: list[str]
    dice: NotRequired[list[str]]
    id: NotRequired[str | None]


class ErrorReply(TypedDict):
    """A refusal, which any request can get."""

    error: str
    # The input to put the message beside.
    field: str | None


class RollReply(TypedDict, total=False):
    """What a roll adds to a reply. Both keys are absent if nothing was rolled."""

    answer: Html
    log: list[LogEntry]


class CompareReply(RollReply):
    """The dice lab's comparison of the odds, and its rolls if they were asked for."""

    before_roll: Html


class FormReply(TypedDict):
    """How a form should now look."""

    # What can be said before any die is rolled.
    before_roll: Html
    # The paths of the fields that count for nothing.
    idle: list[str]
    # What stands in for each field that is left empty.
    suggested: dict[str, str]
    # The options in use that a closed fold hides, in words.
    folded: str
    # The options of each menu that picks from a sheet.
    picks: dict[str, Html]


class ChartReply(TypedDict, total=False):
    """What a chart adds to a calculator's reply."""

    # The chart of the odds across an input, if one was asked for.
    across: Html


class CalculateReply(FormReply, ChartReply, RollReply):
    """How a calculator's form should now look, with any chart or roll that was asked for."""

    # Every input, as it was understood.
    values: dict[str, object]
    # What each input that a sheet can fill would hold if nothing were typed over it.
    untyped: dict[str, object]
    typed_over: list[str]
    # Whether there is a roll to make.
    needs_dice: bool


class ChangeReply(TypedDict):
    """The party after a change, for the page to store."""

    # None when there is nothing to keep.
    party: str | None
    chosen: str
    # What to send back to undo the change, and what to call it when offering to.
    change: list[CharacterChange]
    done: str


class ActReply(ChangeReply, RollReply):
    """The party after an action, and what happened to each character."""


class ApplyReply(ChangeReply):
    """The party after a calculator's offer to change a sheet was taken."""

    # The answer again, with what it did in the place of the offer.
    applied: Html
    log: list[LogEntry]


class PartyReply(TypedDict):
    """The list of characters, and the sheet of the one who is shown."""

    # The id of the character whose sheet is in `state` and `details`, or "" for nobody.
    shown: str
    roster: Html
    state: Html
    details: Html


class UnreadableReply(TypedDict):
    """Takes the place of a PartyReply when what the page has stored can't be read."""

    # Why the stored party can't be used.
    unreadable: str
