"""The page of characters: showing the party, and editing it."""

from rules_core.browser.context import RequestContext
from rules_core.browser.replies import ChangeReply, PartyReply, UnreadableReply
from rules_core.browser.requests import EditRequest
from rules_core.characters import edits
from rules_core.characters.character import Character, differences
from rules_core.characters.gauges import keep_full_gauges_full
from rules_core.characters.history import ChangedSinceError
from rules_core.characters.party import NAME_PATH, UnreadableError
from rules_core.characters.stages import follow_stages
from rules_core.display.sheet import details_html, roster_html, state_html
from rules_core.errors import RulesError
from rules_core.html import Html


def show_party(context: RequestContext) -> PartyReply | UnreadableReply:
    try:
        party = context.party
    except UnreadableError as error:
        return UnreadableReply(unreadable=str(error))
    return PartyReply(
        shown=party.chosen.id if party.chosen else "",
        roster=roster_html(party),
        state=state_html(party.chosen, context.switches) if party.chosen else Html(),
        details=details_html(party.chosen) if party.chosen else Html(),
    )


def edit(request: EditRequest, context: RequestContext) -> ChangeReply:
    """The party after one edit."""
    party, phrase = context.party, context.phrase
    match request.edit:
        case "add":
            done = phrase("{name} joins", name=party.add(request.name).name)
        case "import":
            try:
                new, same = party.merge(request.text)
                done = phrase("Imported {new}. Already here: {same}.", new=new, same=same)
            except UnreadableError as error:
                raise RulesError(
                    phrase("That file was not imported. {problem}", problem=str(error))
                ) from None
        case "choose":
            party.choose(request.id)
            done = ""
        case "undo" | "redo":
            done = request.done
            try:
                party.replay(request.change, backwards=request.edit == "undo")
            except ChangedSinceError:
                problem = phrase(
                    "Another tab has changed this since, so it stays: {what}", what=done
                )
                raise RulesError(problem) from None
        case "dismiss":
            done = phrase("{name} leaves", name=party.find(request.id).name)
            party.remove(request.id)
        case "set" if request.path == NAME_PATH:
            party.rename(request.id, str(request.value))
            done = phrase("Renamed to {name}", name=party.find(request.id).name)
        case _:
            before = party.find(request.id)
            after = follow_stages(before, keep_full_gauges_full(before, _edited(before, request)))
            party.replace(after)
            changes = [] if before.problem or after.problem else differences(before, after)
            unchanged = phrase("No change") if after.fields == before.fields else phrase("Sheet")
            done = f"{after.name}: {' · '.join(changes) or unchanged}"
    return context.changed(done)


def _edited(character: Character, request: EditRequest) -> Character:
    if request.edit == "put on":
        return edits.put_on(character, request.condition)
    if request.edit == "take off":
        return edits.take_off(character, request.condition)
    if request.edit == "set":
        return edits.set_value(character, request.path, request.value)
    name, *numbers = request.path.split(".")
    field = edits.sheet_list(character.game, name)
    if request.edit == "add entry":
        return edits.add_entry(character, field, {})
    place, count = map(int, numbers)
    return edits.remove_entry(character, field, place, of=count)
