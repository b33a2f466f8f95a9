"""A collection's pages: its list, and one for each entry."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from macros.collections import CollectionMacros
from rules_core.collections import Collection, CollectionEntry, entries_by_id
from rules_core.html import Html, tag
from rulewright.pages.entries import Entry
from rulewright.pages.page import WrittenPage
from rulewright.pages.writer import Writer
from rulewright.progress import progress
from rulewright.project import GAME_FILE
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
        (without_entries, repr(listed), rules.words),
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
            contents = _by_template(writer, collection, settings.template)
    # If the template fails, the entries still get pages, so that they are checked and linked to.
    if contents is None:
        contents = _by_field(writer, collection, macros, rules.words)

    pages = []
    for item, content in zip(collection.entries.values(), contents, strict=True):
        entry = Entry(id, item.id, item.name, f"{path}{item.id}/", item.aliases, "emphasised")
        volume.entries.add([entry])
        card = memory.recall(
            ("card", entry.address), (item, content.html), partial(_card, entry, content.html)
        )
        (file, line), text = origin.places[item.id], origin.written[item.id]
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


def _by_template(writer: Writer, collection: Collection, name: str) -> list[_Content]:
    """Each entry's HTML, from the author's template. Raises RulesError if that can't run."""
    volume, expander, tools = writer.volume, writer.expander, writer.tools
    file = find_file_to_show(volume.folder, name, tools.privacy)
    text = read_page(file)
    # A field that only some entries have is empty in the rest, and no misspelling.
    blanks = dict.fromkeys(collection.labels, "")

    def lay_out(entry: CollectionEntry) -> _Content:
        expansion = tools.memory.recall(
            ("template", volume.path, collection.id, entry.id),
            (entry, text, blanks),
            lambda: expander.expand(file, text, {**blanks, **entry.fields}),
            problems=tools.problems,
            still_holds=expander.would_repeat,
        )
        return _Content(expansion.html, [file, *expansion.included])

    entries = collection.entries.values()
    return [lay_out(entry) for entry in progress(f"Laying out {collection.title}", entries)]


def _by_field(
    writer: Writer, collection: Collection, macros: CollectionMacros, words: object
) -> list[_Content]:
    """Each entry's HTML, with every field in order."""
    layout = (collection.labels, collection.identity, collection.prose, words)
    return [
        _Content(
            writer.tools.memory.recall(
                ("fields", writer.volume.path, collection.id, entry.id),
                (entry, layout),
                partial(macros.fields_html, collection, entry),
            )
        )
        for entry in progress(f"Laying out {collection.title}", collection.entries.values())
    ]
