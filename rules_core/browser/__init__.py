"""What a page asks of the rules. Requests and replies are JSON, and no request changes anything.

Whatever lasts, such as the party, comes in with the request and goes back in the reply.
"""

import json
from collections.abc import Mapping

from rules_core.browser import actions, calculators, dice, party, requests
from rules_core.browser.context import RequestContext
from rules_core.browser.replies import ErrorReply
from rules_core.direction import html_with_figures_in_order, with_figures_in_order
from rules_core.errors import RulesError
from rules_core.game import Game
from rules_core.html import Html
from rules_core.wording import Phrasebook

_REQUESTS: dict[str, type[requests.Request]] = {
    "roll": requests.RollRequest,
    "compare": requests.CompareRequest,
    "calculate": requests.CalculateRequest,
    "apply": requests.ApplyRequest,
    "act": requests.ActRequest,
    "edit": requests.EditRequest,
    "party": requests.PartyRequest,
}
# The parts of a reply that are plain text for a player to read.
_WORDS = ("done", "folded", "log", "outcome", "working")


class Tab:
    """Holds the games that a tab has loaded, each under the address of its rules."""

    def __init__(self) -> None:
        self._games: dict[str, Game] = {}

    def load(self, address: str, rules: str) -> None:
        """Open a game from the text of its rules.json."""
        self._games[address] = Game(json.loads(rules))

    def answer(self, text: str) -> str:
        """The reply to a request, both as JSON text.

        Bad input from a player gets an ErrorReply. A request that no page should make raises.
        """
        asked = json.loads(text)
        request = _REQUESTS[asked["ask"]].from_json(asked)
        try:
            reply = self._reply_to(request)
        except RulesError as error:
            reply = ErrorReply(error=str(error), field=error.field)
        game = self._games.get(request.rules)
        if game and game.rules.direction == "rtl":
            reply = {key: _in_order(value, key in _WORDS) for key, value in reply.items()}
        return json.dumps(reply)

    def _reply_to(self, request: requests.Request) -> Mapping[str, object]:
        game = self._games.get(request.rules)
        phrase, letters = (game.phrase, game.dice_letters) if game else (Phrasebook({}), "d")
        match request:
            case requests.RollRequest():
                return dice.roll_dice(request, phrase, letters)
            case requests.CompareRequest():
                return dice.compare(request, phrase, letters)
        context = RequestContext(self._games[request.rules], request)
        match request:
            case requests.CalculateRequest():
                return calculators.calculate(request, context)
            case requests.ApplyRequest():
                return calculators.apply(request, context)
            case requests.ActRequest():
                return actions.act(request, context)
            case requests.EditRequest():
                return party.edit(request, context)
        return party.show_party(context)


def _in_order(part: object, is_words: bool) -> object:
    """A part of a reply, fit to show among text that runs from right to left."""
    if isinstance(part, Html):
        return html_with_figures_in_order(part)
    if isinstance(part, str) and is_words:
        return with_figures_in_order(part)
    if isinstance(part, list):
        return [_in_order(each, is_words) for each in part]
    if isinstance(part, dict):
        return {key: _in_order(each, is_words and key in _WORDS) for key, each in part.items()}
    return part
