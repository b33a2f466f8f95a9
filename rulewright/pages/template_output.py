"""How the values that a template prints go into its Markdown, and come out in its HTML."""

import re

from jinja2 import Undefined
from markupsafe import Markup

from macros.entry_layout import EntryLayout
from rules_core.html import Html
from rules_core.values import show
from rules_core.wording import Phrasebook
from rulewright.markers import BLOCK_END, BLOCK_START
from rulewright.pages.template_numbers import from_float

# Stands for a macro's HTML while the Markdown around it is converted.
_BLOCK = re.compile(f"{BLOCK_START}([0-9]+){BLOCK_END}")
_PARAGRAPH_OF_BLOCKS = re.compile(
    f"<p>((?:(?!</?p>)[^{BLOCK_START}])*+{BLOCK_START}.*?)</p>", re.DOTALL
)
# What Markdown could take for its own signs.
_SIGNS = re.compile(r"""[\\`*_\[\]{}|~\n<>&"'#]|^[-+!?:=](?!\d)|(?<=\d)[.)](?= |$)""")
_LAYOUT = EntryLayout(Phrasebook({}))


def whole_text(value: object) -> str:
    """As `str`, but a list or a mapping is all that it holds, in words."""
    return _LAYOUT.one_line(value) if isinstance(value, list | dict) else str(value)


def _text_of(value: object) -> str:
    if isinstance(value, list) and not any(isinstance(each, list | dict) for each in value):
        return ", ".join(map(_text_of, value))
    if isinstance(value, list | dict):
        return whole_text(value)
    return show(from_float(value) if isinstance(value, float) else value)


class TemplateOutput:
    """What one run of a template prints. A macro's HTML is kept aside from the Markdown."""

    def __init__(self) -> None:
        self._blocks: list[str] = []
        # Each value that went into the Markdown or through `prose`.
        self.printed: list[object] = []

    def prose(self, value: object) -> Html:
        """The `markdown` filter."""
        if isinstance(value, Undefined):
            return Html(value)
        self.printed.append(value)
        return _LAYOUT.prose(value)

    def as_markdown(self, value: object) -> object:
        """A value as it goes into Markdown, where data must stay text."""
        if isinstance(value, Html):
            self._blocks.append(value)
            return f"{BLOCK_START}{len(self._blocks) - 1}{BLOCK_END}"
        if isinstance(value, Markup | Undefined):
            return value
        self.printed.append(value)
        return Markup(_SIGNS.sub(lambda sign: f"&#{ord(sign[0])};", _text_of(value)))

    def restore_html(self, html: str) -> str:
        """Put each macro's HTML back, outside any paragraph that Markdown wrapped it in."""
        if not self._blocks:
            return html

        def split(paragraph: re.Match[str]) -> str:
            pieces = _BLOCK.split(paragraph[1])
            pieces[::2] = [f"<p>{text}</p>" if text.strip() else "" for text in pieces[::2]]
            pieces[1::2] = [f"{BLOCK_START}{number}{BLOCK_END}" for number in pieces[1::2]]
            return "".join(pieces)

        blocks = dict(enumerate(self._blocks))
        return _BLOCK.sub(
            lambda mark: blocks.pop(int(mark[1]), ""), _PARAGRAPH_OF_BLOCKS.sub(split, html)
        )
