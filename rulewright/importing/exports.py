"""Converts the Markdown that Google Docs and Pandoc export to that of a page."""

import re
from collections.abc import Iterator
from itertools import count

from rulewright.importing.attributes import attributes_in_braces
from rulewright.importing.boxes import LAYOUT, with_boxes
from rulewright.importing.lines import HEADING, Line, anchor_mark
from rulewright.importing.manuscript import Manuscript

_BRACKETED = r"(?:\\.|[^\[\]\\]|\[(?:\\.|[^\[\]\\])*+\](?:\([^()]*+\))?(?!\{))*+"
_SPAN = re.compile(rf"(?<![\\!\]])\[(?P<words>{_BRACKETED})\]\{{(?P<given>[.#\w][^{{}}]*+)\}}")
_PICTURE = re.compile(r"(!\[[^\[\]]*+\]\([^()]*+\))\{(?!:)([^{}]*+)\}")
_INLINE_NOTE = re.compile(rf"(?<![\\\[])\^\[({_BRACKETED})\]")
_TAGS = {"underline": "u", "ul": "u", "mark": "mark"}
# An address is matched first, so that nothing is changed within it.
_ADDRESS = r"(?P<address>\]\((?:\\.|[^()\\])*+\)|https?://\S++|<[^<>]*+>|\x04[^\x03]*+\x03)"
_SIGNS = re.compile(
    rf"{_ADDRESS}|(?P<dashes>(?<![-\\|:])(?<!\| )-{{2,3}}+(?![-|:>]))"
    r"|(?<![\[\\^])\^(?P<sup>[\w+−-]++)\^|(?<=[^\W\d])~(?P<sub>\w++)~(?!~)"
    r"|\\(?P<escaped>.)"
)
# Where these signs mean nothing, so that the backslash which an export puts before them is noise.
_NEEDLESS = re.compile(
    r"(?<=[^\s\d]\\)[.]|(?<=\d\\)[.](?! )|(?<=\S \\)[-+#>]|(?<=\w\\)[-+#]|(?<=\(\\)[-+]"
    r"|(?<=\\)[!](?!\[|\\!)|(?<![=\]]\\)[=(](?!\\?=)|(?<=\\)[$@]|(?<=\\)&(?!#?\w+;)"
)
# An item such as `a.` or `(iv)`. Here only digits number a list, so it gets a bullet as well.
_LETTERED = re.compile(r"^( *+)((?:[a-z]|[ivx]{2,4})[.)](?=  )|\((?:[a-z]|[ivx]{2,4})\)) ++")
_BREAK = re.compile(r"\s*+\\(?:newpage|pagebreak|clearpage)\s*+")


def export_as_markdown(lines: list[Line], manuscript: Manuscript) -> list[Line]:
    labels = (f"note-{number}" for number in count(1))

    def convert(run: list[Line]) -> list[Line]:
        return [each for line in run for each in _converted(line, labels, manuscript)]

    return with_boxes(lines, manuscript, convert)


def _converted(line: Line, labels: Iterator[str], manuscript: Manuscript) -> list[Line]:
    """The line, after the definition of each footnote that was written within it."""
    if _BREAK.fullmatch(line.text):
        manuscript.omissions.add(line.number, "Page and column breaks are left out.")
        return [line.saying("")]
    notes = []

    def note(found: re.Match[str]) -> str:
        notes.append(line.saying(f"[^{(label := next(labels))}]: {found[1]}"))
        return f"[^{label}]"

    def span(found: re.Match[str]) -> str:
        element = attributes_in_braces(found["given"])
        tag = next((_TAGS[name] for name in _TAGS if name in element.classes), None)
        if not tag and found["words"]:
            manuscript.omissions.add(line.number, LAYOUT)
        words = f"<{tag}>{found['words']}</{tag}>" if tag else found["words"]
        return anchor_mark(element.id) + words

    text = _SPAN.sub(span, _SPAN.sub(span, _PICTURE.sub(_sized, line.text)))
    if re.search(r"[^\W_]", text):  # A line of nothing but signs is a rule, or part of a table.
        text = _SIGNS.sub(_plainer, text)
    text = _LETTERED.sub(r"\1-   \2 ", _INLINE_NOTE.sub(note, text))
    if HEADING.match(text) or text.strip() not in ("\\", "&nbsp;"):
        return [line.saying(text), *notes]
    return [line.saying("")]


def _sized(picture: re.Match[str]) -> str:
    element = attributes_in_braces(picture[2])
    width = f'{{: width="{element.pixels}" }}' if element.pixels else ""
    return anchor_mark(element.id) + picture[1] + width


def _plainer(found: re.Match[str]) -> str:
    text, (start, end) = found.string, found.span()
    if dashes := found["dashes"]:
        before, after = text[start - 1 : start], text[end : end + 1]
        # Two hyphens before a word, and after none, are more likely a command's option.
        is_option = len(dashes) == 2 and not before.strip() and after.isalpha()
        return dashes if is_option else "–" if len(dashes) == 2 else "—"
    if found["sup"] or found["sub"]:
        tag = "sup" if found["sup"] else "sub"
        return f"<{tag}>{found[tag]}</{tag}>"
    if found["escaped"] == " ":
        return "\u00a0"
    # The first few characters may be a list's marker, after which a sign means what it does first.
    is_first = start < 12 and not re.search(r"[^\W\d]", text[:start])
    if found["escaped"] in ("'", '"') or (
        found["escaped"] and not is_first and _NEEDLESS.match(text, end - 1)
    ):
        return found["escaped"]
    return found[0]
