"""The classes, id and style that an element is given, in HTML or between braces."""

import re
from html import unescape
from typing import NamedTuple

# What follows `{{` or `{` in a brew, as in `monster,frame,#ogre,font-family:"Times New Roman"`.
IN_BRACES = r"""(?:[:=]"[^"\n]*+"|[^"'{}\s])*+"""
# An opening or closing tag, which may run over several lines.
TAG = (
    r"<(?P<slash>/?)(?P<tag>[a-zA-Z][a-zA-Z0-9]*+)"
    r"""(?P<attributes>(?:[\s/](?:="[^"<\n]*+"|='[^'<\n]*+'|[^<>])*+)?)>"""
)

_HTML = re.compile(r"""([\w:-]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s"']++)))?""")
_PART = re.compile(r"""(?:"[^"]*+"|[^\s,;"])++""")


class Attributes(NamedTuple):
    classes: frozenset[str] = frozenset()
    id: str = ""
    # As CSS, in small letters and with no spaces.
    style: str = ""

    @property
    def pixels(self) -> str:
        """The width, if it is given in pixels or inches."""
        found = re.search(r"(?<![\w-])width:(\d{1,4}(?:\.\d+)?)(px|in|)(?:;|$)", self.style)
        return str(round(float(found[1]) * (96 if found[2] == "in" else 1))) if found else ""


def html_attributes(text: str) -> dict[str, str]:
    """The attributes in what follows a tag's name."""
    pairs = _HTML.findall(text)
    return {name.lower(): unescape("".join(values)) for name, *values in pairs}


def attributes_in_tag(text: str) -> Attributes:
    given = html_attributes(text)
    style = given.get("style", "") + (";display:none" if "hidden" in given else "")
    style += f";width:{given['width']}" if "width" in given else ""
    id = given.get("id") or given.get("name", "")
    return Attributes(frozenset(given.get("class", "").split()), id, _squeezed(style))


def attributes_in_braces(text: str) -> Attributes:
    """Reads a brew's `note,#a,color:red`, and Pandoc's `.note #a width="2in"`."""
    classes, id, styles = set(), "", []
    for part in _PART.findall(re.sub(r": +", ":", text)):
        if part.startswith("#"):
            id = part[1:]
        elif ":" in part or "=" in part:
            styles.append(part.removeprefix("style=").replace("=", ":", 1).replace('"', ""))
        else:
            classes.add(part.removeprefix("."))
    return Attributes(frozenset(classes), id, _squeezed(";".join(styles)))


def _squeezed(style: str) -> str:
    return "".join(style.lower().split())
