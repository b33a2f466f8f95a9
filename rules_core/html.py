"""Builds HTML in which text stays text."""

from collections.abc import Iterable

_VOID = {"input", "br"}


class Html(str):
    """Markup that is already safe. Any other string is escaped where it is used."""

    def __html__(self) -> str:
        return self


type Content = "str | bool | Iterable[Content] | None"


def escape(text: str) -> str:
    # html.escape would import a table of 2,000 entities at every start of the browser's Python.
    return (
        text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")
    )


def join(*content: Content) -> Html:
    """The content in order. None and False stand for nothing."""
    parts = []
    for part in content:
        if isinstance(part, str):
            parts.append(part if isinstance(part, Html) else escape(part))
        elif part and part is not True:
            parts.append(join(*part))
    return Html("".join(parts))


def tag(selector: str, /, *content: Content, **attributes: object) -> Html:
    """An element, as in `tag("p.note", "Hello", data_tone="good", hidden=True)`."""
    name, *classes = selector.split(".")
    written = "".join(
        f" {key.replace('_', '-')}" + ("" if value is True else f'="{escape(str(value))}"')
        for key, value in {"class": " ".join(classes) or None, **attributes}.items()
        if value is not None and value is not False
    )
    return Html(f"<{name}{written}>" + ("" if name in _VOID else f"{join(*content)}</{name}>"))


def table(caption: str, headings: Iterable[str], rows: Iterable[Iterable[str]]) -> Html:
    """A table whose first column heads its rows. If too wide, it scrolls by touch or keyboard."""
    head = tag("tr", (tag("th", heading, scope="col") for heading in headings))
    body = (
        tag("tr", tag("th", first, scope="row"), (tag("td", cell) for cell in rest))
        for first, *rest in rows
    )
    whole = tag("table.rw-numbers", tag("thead", head), tag("tbody", body), aria_label=caption)
    return tag("div.rw-scroll", whole, tabindex=0)
