"""Turns our templates, and the Markdown in a game's data, into HTML."""

import re
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup

from rules_core.html import Html


class _DataMarkdown(MarkdownIt):
    """Data may be someone else's, so its Markdown has no raw HTML and no attribute lists."""

    def normalizeLink(self, url: str) -> str:
        # The text can appear on any page, so its relative links start from the game's folder.
        relative = not re.match(r"[/#]|[a-z][a-z0-9+.-]*:", url, re.IGNORECASE)
        return super().normalizeLink(f"game:{url}" if relative else url)


@cache
def _parser() -> MarkdownIt:
    parser = _DataMarkdown("commonmark", {"html": False, "typographer": True})
    return parser.enable(["table", "strikethrough", "smartquotes"])


def markdown(text: str, *, inline: bool = False) -> Html:
    """Text from a game's data as HTML. With `inline`, it is not wrapped in a paragraph."""
    return Html(_parser().renderInline(text) if inline else _parser().render(text))


def render(template: str, /, **values: object) -> Html:
    """One of the templates in this package, named without its suffix."""
    return Html(_TEMPLATES.get_template(f"{template}.html").render(values))


def icon(name: str) -> Markup:
    """A decorative icon. The stylesheet draws it."""
    return Markup('<span class="rw-icon" data-icon="{}" aria-hidden="true"></span>').format(name)


def templates_of(package: str) -> Environment:
    """The HTML templates in a package's `templates` folder, with `markdown` and `icon` to call."""
    templates = Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.globals.update(markdown=markdown, icon=icon)
    return templates


_TEMPLATES = templates_of("macros")
