"""A page: first as text, and then as elements."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from lxml.html import HtmlElement

# Once resolved, a link within the site is this followed by a path from the site's root.
SITE = "site:"

# An author's page is "prose". A collection has a "list" and an "entry" for each. The rest are the
# tools that a game gets without writing them.
Role = Literal[
    "prose",
    "list",
    "entry",
    "glossary",
    "rulings",
    "calculators",
    "party",
    "dice",
    "screen",
    "downloads",
]


@dataclass(eq=False)
class Page:
    """A page as elements. Once it is published, its `body` is shared and must not be changed."""

    # From the site's root: "" or a path that ends in a slash.
    path: str
    title: str
    body: HtmlElement
    # Where it was written, and what is written there, with spaces for comments.
    # A generated page has no text.
    file: Path
    text: str = ""
    role: Role = "prose"
    description: str = ""
    # The line of the file at which `text` starts.
    line: int = 1
    # The other files that its Markdown came from: templates, and what it includes.
    included: Sequence[Path] = ()
    # The other names that its front matter gives it.
    aliases: Sequence[str] = ()


class WrittenPage(NamedTuple):
    """A page as text, before it is parsed and linked. Its other fields are those of a Page."""

    path: str
    title: str
    # The heading and the author's words. An entry has none, as its card holds its heading.
    html: str
    # What a macro adds below them. It is parsed apart, in case the author left a tag open.
    generated: str
    file: Path
    text: str = ""
    role: Role = "prose"
    description: str = ""
    line: int = 1
    included: Sequence[Path] = ()

    def as_page(self, title: str, description: str, body: HtmlElement) -> Page:
        return Page(
            self.path,
            title,
            body,
            self.file,
            self.text,
            self.role,
            description,
            self.line,
            self.included,
        )
