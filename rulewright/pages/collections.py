"""A collection's pages: its list, and one for each entry."""

from collections.abc import Callable

from macros.collections import CollectionMacros
from rules_core.collections import Collection, CollectionEntry
from rules_core.html import Html, join, tag
from rulewright.pages.markdown import parse_html
from rulewright.pages.meanings import add_meanings
from rulewright.pages.page import Entry, Page
from rulewright.pages.writer import Writer
from rulewright.problems import Problems
from rulewright.progress import progress
from rulewright.project import GAME_FILE
from rulewright.reading.collections import CollectionSource
from rulewright.reading.files import find_file_to_show, read_page
from rulewright.reading.game import GameSource

Layout = Callable[[Collection, CollectionEntry], Html]


def add_collection(
    writer: Writer,
    source: GameSource,
    collection: CollectionSource,
    macros: CollectionMacros,
    problems: Problems,
) -> None:
    volume, listing = writer.volume, collection.collection
    model, path = source.game.rules.collections[listing.id], f"{volume.path}{listing.id}/"
    body = parse_html(join(tag("h1", model.title), macros.collection(listing.id)))
    list_page = Page(path, model.title, body, source.folder / GAME_FILE, "", "list", model.summary)
    after_list = volume.pages.index(writer.add(list_page, "collection", listing.id)) + 1

    # If the template fails, the entries still get pages, so that they are checked and linked to.
    contents: list[Html] = []
    with problems.at(source.document.place("collections", listing.id, "template")):
        layout = _template(writer, model.template) if model.template else macros.fields_html
        items = progress(f"Laying out {model.title}", list(listing.entries.values()))
        contents = [layout(listing, item) for item in items]
    contents = contents or [macros.fields_html(listing, item) for item in listing.entries.values()]

    pages = []
    for item, content in zip(listing.entries.values(), contents, strict=True):
        entry = Entry(
            listing.id, item.id, item.name, f"{path}{item.id}/", item.aliases, "emphasised"
        )
        parts = [tag("h1", item.name), content, tag("rules-uses", of=entry.key)]
        body = parse_html(tag("div.rw-item", parts, data_card=True, data_entry=entry.key))
        if model.template:
            add_meanings(body)
        (file, line), written = collection.places[item.id], collection.written[item.id]
        pages.append(Page(entry.address, item.name, body, file, written, "entry", line=line))
        volume.entries.add([entry])
    volume.pages[after_list:after_list] = pages


def _template(writer: Writer, name: str) -> Layout:
    file = find_file_to_show(writer.volume.folder, name, writer.privacy)
    text = read_page(file)

    def lay_out(listing: Collection, item: CollectionEntry) -> Html:
        # A field that only some entries have is empty in the rest, and no misspelling.
        fields = {**dict.fromkeys(listing.labels, ""), **item.fields}
        return Html(writer.expander.html(file, text, fields))

    return lay_out
