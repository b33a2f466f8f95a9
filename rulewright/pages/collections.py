"""A collection's pages: its list, and one for each entry."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from macros.collections import CollectionMacros
from macros.entry_layout import EntryLayout
from rules_core import Game
from rules_core.collections import CollectionEntry, entries_by_id
from rules_core.html import Html, tag
from rulewright.pages.entries import Entry
from rulewright.pages.entry_words import check_fields, check_printed, fields_never_named
from rulewright.pages.page import WrittenPage
from rulewright.pages.templates import Expansion
from rulewright.pages.writer import Writer
from rulewright.problems import Problems
from rulewright.progress import progress
from rulewright.project import GAME_FILE
from rulewright.reading.collections import CollectionSource
from rulewright.reading.files import find_file_to_show, read_page
from rulewright.reading.game import GameSource


class _Content(NamedTuple):
    """What an entry's page shows below its name, and the templates that laid it out."""

    html: str
    templates: Sequence[Path] = ()


def add_collection(writer: Writer, source: GameSource, id: str, macros: CollectionMacros) -> None:
    """Add the list of one of the game's collections, followed by its entries."""
    volume, memory, rules = writer.volume, writer.tools.memory, source.game.rules
    origin, settings, path = source.collections[id], rules.collections[id], f"{volume.path}{id}/"
    collection = origin.collection
    listed_fields = [*collection.columns, *collection.filters]
    # An entry's text is not in the list, so editing it leaves the list as it was.
    listed = [
        (each.id, each.name, [each.fields.get(name) for name in listed_fields])
        for each in collection.entries.values()
    ]
    without_entries = collection._replace(entries=entries_by_id(id, ()))
    table = memory.recall(
        ("list", path),
        (without_entries, repr(listed), rules.language, rules.words, rules.direction),
        lambda: macros.collection(id),
    )
    title, data_file = settings.title, source.folder / GAME_FILE
    list_page = WrittenPage(
        path, title, tag("h1", title), table, data_file, role="list", description=settings.summary
    )
    after_list = writer.add_generated(list_page, "collection", id) + 1

    contents = None
    if settings.template:
        with writer.tools.problems.at(source.document.place("collections", id, "template")):
            contents = _by_template(writer, origin, settings.template)
    # If the template fails, the entries still get pages, so that they are checked and linked to.
    if contents is None:
        contents = _by_field(writer, origin, source.game)

    pages = []
    for item, content in zip(collection.entries.values(), contents, strict=True):
        entry = Entry(id, item.id, item.name, f"{path}{item.id}/", item.aliases, "emphasised")
        volume.entries.add([entry])
        card = memory.recall(
            ("card", entry.address), (item, content.html), partial(_card, entry, content.html)
        )
        reading = origin.readings[item.id]
        (file, line), text = reading.place, reading.written
        pages.append(
            WrittenPage(
                entry.address,
                item.name,
                "",
                card,
                file,
                text,
                "entry",
                line=line,
                included=content.templates,
            )
        )
    writer.pages[after_list:after_list] = pages


def _card(entry: Entry, content: str) -> Html:
    parts = [tag("h1", entry.name), Html(content), tag("rules-uses", of=entry.key)]
    return tag("div.rw-item", parts, data_card=True, data_entry=entry.key)


def _by_template(writer: Writer, origin: CollectionSource, name: str) -> list[_Content]:
    """Each entry's HTML, from the author's template. Raises RulesError if that can't run."""
    volume, expander, tools = writer.volume, writer.expander, writer.tools
    collection, settings = origin.collection, origin.settings
    file = find_file_to_show(volume.folder, name, tools.privacy)
    text = read_page(file)
    # A field that only some entries have is empty in the rest, and no misspelling.
    blanks = dict.fromkeys(collection.labels, "")
    templates = {text}

    def expand(entry: CollectionEntry) -> Expansion:
        expansion = expander.expand(file, text, {**blanks, **entry.fields})
        reading = origin.readings[entry.id]
        tools.problems.add(*check_printed(reading, settings, expansion.printed, expansion.html))
        return expansion

    def lay_out(entry: CollectionEntry) -> _Content:
        expansion = tools.memory.recall(
            ("template", volume.path, collection.id, entry.id),
            (entry, origin.readings[entry.id].content, text, blanks),
            partial(expand, entry),
            problems=tools.problems,
            still_holds=expander.would_repeat,
        )
        templates.update(expansion.files.values())
        return _Content(expansion.html, [file, *expansion.included])

    entries, errors = collection.entries.values(), tools.problems.errors
    contents = [lay_out(entry) for entry in progress(f"Laying out {collection.title}", entries)]
    # A misspelt field has its own message.
    if tools.problems.errors == errors:
        _warn_of_unseen_fields(origin, name, templates, tools.problems)
    return contents


def _warn_of_unseen_fields(
    origin: CollectionSource, template: str, texts: set[str], problems: Problems
) -> None:
    """A template may choose what to print, but one that never names a field has forgotten it."""
    for field in fields_never_named(origin.collection.labels, origin.settings, texts):
        readings = origin.readings.values()
        if first := next((each for each in readings if each.typed.get(field)), None):
            problems.warn(
                first.place,
                f"No page shows the field '{field}', as {template} never names it. "
                f"Add {{{{ {field} }}}} to the template, or list the field under `hide`.",
            )


def _by_field(writer: Writer, origin: CollectionSource, game: Game) -> list[_Content]:
    """Each entry's HTML, with every field in order."""
    collection, tools, layout = origin.collection, writer.tools, EntryLayout(game.phrase)
    shared = (
        collection.labels,
        collection.identity,
        collection.prose,
        game.rules.words,
        game.rules.direction,
    )

    def lay_out(entry: CollectionEntry) -> _Content:
        html = layout.fields_html(collection, entry)
        shown = tag("h1", entry.name) + html
        tools.problems.add(*check_fields(origin.readings[entry.id], origin.settings, shown))
        return _Content(html)

    return [
        tools.memory.recall(
            ("fields", writer.volume.path, collection.id, entry.id),
            (entry, origin.readings[entry.id].content, shared),
            partial(lay_out, entry),
            problems=tools.problems,
        )
        for entry in progress(f"Laying out {collection.title}", collection.entries.values())
    ]
