"""Finds the fields of each `statblock` fence, which holds the YAML of Fantasy Statblocks."""

import re
from collections.abc import Mapping
from functools import partial

from lxml.etree import XPath

from rules_core.html import Html, tag
from rulewright.pages.markdown import fill, parse_page
from rulewright.pages.page import Page
from rulewright.pages.passages import Passage
from rulewright.pages.prose import folded
from rulewright.pages.stat_block_layout import StatBlockLayout, is_setting
from rulewright.pages.tools import PageTools
from rulewright.pages.volume import Volume
from rulewright.problems import Place, Problems
from rulewright.reading.comments import Comments
from rulewright.reading.yaml_file import parse_yaml

_FENCES = XPath("descendant::pre[@data-is='statblock']")
# The `#3` of "see rule #3" is not meant as one.
_YAML_COMMENT = re.compile(r"^[ \t]*+#.*\n?|(?<![ \t])[ \t]++#(?!\S).*", re.MULTILINE)
# Each names a creature whose fields are written somewhere else.
_BASED_ON = ("monster", "creature", "extends")
# These keys of a page's front matter are about the page, and not the creature.
_ABOUT_THE_PAGE = {
    "alias",
    "aliases",
    "cssclass",
    "cssclasses",
    "draft",
    "publish",
    "tags",
    "title",
}


def set_stat_blocks(
    page: Page, settings: Mapping[str, object], volume: Volume, tools: PageTools
) -> None:
    """Lay out the stat blocks in a page's body. `settings` is the page's front matter.

    One that can't be read is a warning, and is shown as it was typed, less its comments.
    """
    for fence in _FENCES(page.body):
        text, mistakes = fence.text or "", Problems()
        fields = _fields_in(text, page, mistakes)
        fence.clear(keep_tail=True)
        if not mistakes.reports:
            with mistakes.at(Place(page.file)):
                fence.extend(parse_page(_html(fields, settings, page, volume, tools)))
                fence.drop_tag()
        if mistakes.reports:
            shown = _YAML_COMMENT.sub("", Comments(text).removed())
            fill(fence, tag("pre", tag("code", shown)))
            search = partial(Passage.places_of_stat_block, written=text)
            for file, line in volume.places_in(page, search):
                for mistake in mistakes:
                    problem = f"This stat block is shown as typed. {mistake.message}"
                    tools.problems.warn(Place(file, line + mistake.place.line), problem)


def _fields_in(text: str, page: Page, mistakes: Problems) -> dict[str, object]:
    with mistakes.at(Place(page.file)):
        # YAML would read the colons and other signs in a comment as its own.
        uncommented = Comments(text).require_closed(page.file).removed()
        fields = parse_yaml(uncommented, page.file, mistakes).data
        if isinstance(fields, dict):
            return fields
        mistakes.error(Place(page.file), "It must hold fields, such as `name: Goblin`.")
    return {}


def _html(
    fields: dict[str, object],
    settings: Mapping[str, object],
    page: Page,
    volume: Volume,
    tools: PageTools,
) -> Html:
    """A stat block's HTML. Any word of its values that this lacks is reported."""
    for key in _BASED_ON:
        if not isinstance(name := fields.get(key), str):
            continue
        if "statblock" in settings and folded(name) == folded(str(settings.get("name"))):
            in_front = {k: v for k, v in settings.items() if k not in _ABOUT_THE_PAGE}
            fields = in_front | fields | {key: None}
        elif all(each == key or is_setting(each, value) for each, value in fields.items()):
            return tag("p", f"![[{name}]]")
        else:
            fields = {"name": name} | fields | {key: [[name]]}
    dialect = tools.dialect
    layout = StatBlockLayout(
        lambda text: dialect.convert_one_of_many(text, tools.privacy).html, volume.phrase
    )
    html = layout.html(fields)
    said = [value for key, value in fields.items() if key != "image" and not is_setting(key, value)]
    if loss := dialect.loss_between(_text_of(said), html):
        tools.problems.add(*loss.warnings([(Place(page.file, page.line), page.text)]))
    return html


def _text_of(value: object) -> str:
    """Each text and number in a value, at any depth, as a paragraph of its own."""
    if isinstance(value, dict | list):
        return "\n\n".join(map(_text_of, value.values() if isinstance(value, dict) else value))
    return "" if value is None else str(value)
