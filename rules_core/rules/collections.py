"""Collections: spells, monsters, gear, or anything else that comes as many entries of one kind."""

from typing import Annotated

from rules_core.rules.syntax import Limits, OneOrMore, Rule, Syntax, Text

FieldName = Annotated[str, Syntax.FIELD_NAME]


class CollectionRule(Rule):
    """Entries with fields of your own. Each gets a page, and a row in a list that filters."""

    shorthand = "from"
    # rules.json has only the title and `entries`. The rest says how to read the author's files.
    unpublished = (
        "from_",
        "summary",
        "name",
        "id",
        "text",
        "lists",
        "hide",
        "labels",
        "columns",
        "filters",
        "template",
    )

    from_: Annotated[list[str], Limits(fewest=1), Syntax.ONE_OR_MORE, Syntax.REQUIRED] = []
    """The YAML, JSON or CSV files that hold the entries. `*` matches any name."""
    title: Text = ""
    """The list's heading. Left out, it is made from the collection's id."""
    summary: Text = ""
    """One sentence about it, for the contents."""
    name: FieldName = "name"
    """The field that holds an entry's name."""
    id: FieldName = "id"
    """The field that holds an entry's id. An entry without one has an id made from its name."""
    text: OneOrMore[FieldName] = []
    """The fields that hold prose. Left out, any called `text`, `description` or `desc`."""
    lists: OneOrMore[FieldName] = []
    """Fields whose text is several values between commas, as in a spreadsheet's cell."""
    hide: OneOrMore[FieldName] = []
    """Fields that are not published anywhere."""
    labels: dict[FieldName, Text] = {}
    """What to call a field, if not what its file calls it."""
    columns: OneOrMore[FieldName] = []
    """The fields that the list shows beside each name, and sorts by."""
    filters: OneOrMore[FieldName] = []
    """The fields that a reader can filter the list by."""
    template: str | None = None
    """A Markdown file that lays out one entry. Left out, every field is shown in order."""

    entries: Annotated[str, Syntax.DERIVED] = ""
    """The address of its entries, which are kept apart so that no calculator waits for them."""
