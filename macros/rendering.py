"""Turns our templates into HTML."""

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from macros.data_markdown import markdown
from rules_core.html import Html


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
