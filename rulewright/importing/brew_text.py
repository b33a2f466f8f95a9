"""Converts what a brew has within a line: spans, injected styles, icons and small HTML."""

import re
from collections import Counter
from html import escape

from rulewright.importing.attributes import (
    IN_BRACES,
    TAG,
    Attributes,
    attributes_in_braces,
    attributes_in_tag,
    html_attributes,
)
from rulewright.importing.boxes import LAYOUT
from rulewright.importing.furniture import is_furniture
from rulewright.importing.lines import Line, anchor_mark
from rulewright.importing.manuscript import Manuscript
from rulewright.reading.yaml_file import MAX_DEPTH

_ICON = re.compile(r":(?:df|ei|gi|fa[srb]?)_(\w++):")
_ICON_FONTS = frozenset(("fa", "fas", "far", "fab", "df", "ei", "gi"))
_INJECTED = r"(?<![{\\])\{(?!\{)(?P<given>[^{}]*+)\}"
_PICTURE = re.compile(
    rf"(?P<picture>!\[[^\[\]]*+\](?:\((?P<address>(?:[^()]|\([^()]*+\))*+)\))?) *+{_INJECTED}"
)
_INJECTOR = re.compile(_INJECTED)
_IS_STYLE = re.compile(r"(?:^|[,;] ?)[\w-]++[:=] ?\S|^#[\w-]++$")
# Each matches only a span that has no other inside it.
_SPAN = re.compile(
    rf"(?<!\\)\{{\{{(?P<given>{IN_BRACES}) *+(?P<words>(?:(?!\{{\{{|\}}\}}).)*+)\}}\}}"
)
_HTML_SPAN = re.compile(
    r"<(?P<name>span|div|font|i(?= ))\b(?P<given>[^<>]*+)>"
    r"(?P<words>(?:(?!</?(?:span|div|font|i)\b).)*+)</(?P=name)>",
    re.IGNORECASE,
)
_TAG = re.compile(rf"(?<!\\){TAG}")
_WRAPPERS = ("span", "div", "font", "center", "p")
# The Homebrewery does not run what a brew embeds, and nor must its pages.
_EMBEDS = ("iframe", "object", "embed", "link", "meta", "base", "form")
_KEPT_ATTRIBUTES = ("href", "colspan", "rowspan", "align", "title", "start")
_ADDRESS = re.compile(r"""(?:\]\(|src=["']?)([^\s"'()<>]++)""")


class BrewText:
    """Converts the lines of one brew."""

    def __init__(self, lines: list[Line], manuscript: Manuscript):
        self._manuscript = manuscript
        self._uses = Counter(address for line in lines for address in _ADDRESS.findall(line.text))
        self._number = 0

    def converted(self, line: Line) -> Line:
        self._number, text = line.number, line.text
        if self._manuscript.dialect == "brew":
            text = _ICON.sub(lambda icon: self._icon(icon[1]), text)
            text = _INJECTOR.sub(self._injector, _PICTURE.sub(self._markdown_picture, text))
        for _ in range(MAX_DEPTH):
            before, text = text, _HTML_SPAN.sub(self._span, _SPAN.sub(self._span, text))
            if text == before:
                break
        text = _TAG.sub(self._tag, text)
        # Two brackets that touch would be a link to a rule, even with backslashes.
        text = re.sub(r"\[\[(?=[^\[\]]*+\]\](?![(\[]))", "[<span></span>[", text)
        if self._manuscript.dialect == "brew":
            text = re.sub(r"(?<![:\w]):>++|(?<=\w):>++", " ", text)
            text = re.sub(r"^ *(?::-:|:-|-:) (?![ :|-]*$)", "", text)
            text = re.sub(r"\^\^([^\s^|](?:[^^|]*+(?<!\s)))\^\^", r"<sub>\1</sub>", text)
            text = re.sub(r"(?<!\[)\^([^\s^|](?:[^^|]*+(?<!\s)))\^", r"<sup>\1</sup>", text)
        # What was taken from the start of a line must not leave an indent, which would mean code.
        return line.saying(text if line.text[:1].isspace() else text.lstrip())

    def _icon(self, name: str) -> str:
        """An icon may be part of a rule, as a die or a kind of damage is, so its name stands in."""
        self._manuscript.omissions.add(self._number, "An icon is replaced by its name.")
        words = re.sub(r"[-_]", " ", name)
        return words if re.fullmatch(r"d\d+", words) else f"({words})"

    def _injector(self, found: re.Match[str]) -> str:
        given, before = found["given"], found.string[max(found.start() - 2, 0) : found.start()]
        follows_an_element = not before.strip() or before[-1] in "*_)}\x03"
        is_class = follows_an_element and re.fullmatch(r"[a-z][\w,#-]++", given)
        if not (is_class or _IS_STYLE.search(given)) or given.startswith(": width"):
            return found[0]
        self._manuscript.omissions.add(self._number, LAYOUT)
        return anchor_mark(attributes_in_braces(given).id)

    def _span(self, found: re.Match[str]) -> str:
        name = found.groupdict().get("name")
        element = (attributes_in_tag if name else attributes_in_braces)(found["given"])
        words, icons = found["words"], sorted(element.classes - _ICON_FONTS)
        if is_furniture(element, words, [self._number], self._manuscript):
            return ""
        if element.classes & _ICON_FONTS and icons and not words.strip():
            return self._icon(max(icons, key=len).removeprefix("fa-"))
        if element.style:
            self._manuscript.omissions.add(self._number, LAYOUT)
        if "attribution" in element.classes:
            words = f"— {words}"
        elif name == "i":
            words = f"<em>{words}</em>"
        # Spans that touch are set apart, as a title and its page are. An empty one is a space.
        is_apart = not words or found.string.startswith(("{{", "<span"), found.end())
        return anchor_mark(element.id) + words + (" " if is_apart else "")

    def _tag(self, found: re.Match[str]) -> str:
        name, element = found["tag"].lower(), attributes_in_tag(found["attributes"])
        given = html_attributes(found["attributes"])
        if name in _EMBEDS:
            self._manuscript.omissions.add(self._number, f"An embedded <{name}> is left out.")
            return ""
        if name == "img":
            alt = re.sub(r"([\[\]])", r"\\\1", given.get("alt", ""))
            address = given.get("src", "").strip().replace(" ", "%20")
            return self._picture(f"![{alt}]({address})", address, element)
        if element.style:
            self._manuscript.omissions.add(self._number, LAYOUT)
        if name in _WRAPPERS:
            return anchor_mark(element.id) + (" " if name == "p" else "")
        if "=" not in found["attributes"]:
            return found[0]  # It may be a placeholder, such as <your name>.
        kept = (f' {key}="{escape(given[key])}"' for key in _KEPT_ATTRIBUTES if key in given)
        return f"{anchor_mark(element.id)}<{name}{''.join(kept)}>"

    def _markdown_picture(self, found: re.Match[str]) -> str:
        address = (found["address"] or "").partition(" ")[0]
        return self._picture(found["picture"], address, attributes_in_braces(found["given"]))

    def _picture(self, markdown: str, address: str, element: Attributes) -> str:
        omissions = self._manuscript.omissions
        if "position:absolute" in element.style:
            if self._uses[address] > 1 and markdown.startswith("![]"):
                message = "A picture that lies behind several pages is taken for an ornament, and "
                omissions.add(self._number, f"{message}left out.")
                return ""
            omissions.add(self._number, LAYOUT)
        return markdown + (f'{{: width="{element.pixels}" }}' if element.pixels else "")
