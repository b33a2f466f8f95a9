"""The game, the party and the switches that one request is about."""

from functools import cached_property

from rules_core.browser.replies import ChangeReply
from rules_core.browser.requests import Request
from rules_core.characters.party import Party
from rules_core.game import Game


class RequestContext:
    """What one request is answered from: its game, and the table's switches and party."""

    def __init__(self, game: Game, request: Request):
        self.game = game
        self.phrase = game.phrase
        # The author may have removed a switch since the table set it.
        self.switches = {id: on for id, on in request.switches.items() if id in game.switches}
        self._request = request

    @cached_property
    def party(self) -> Party:
        """The stored party, with the tab's own choice of character. Raises UnreadableError."""
        party, chosen = Party(self.game, self._request.party), self._request.chosen
        if chosen is not None:
            party.choose(chosen if chosen in party.characters else None)
        return party

    def changed(self, done: str) -> ChangeReply:
        """The party as it now is. `done` is what to call the change when offering to undo it."""
        party = self.party
        chosen = party.chosen.id if party.chosen else ""
        return {"party": party.text(), "chosen": chosen, "change": party.change(), "done": done}
