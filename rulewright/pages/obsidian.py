"""A Python-Markdown extension for what Obsidian writes and pymdown-extensions does not read.

It finds block ids, and keeps Markdown away from links by name and from stat blocks. Those are read
later, when the game's words and pages are known.
"""

import re
from xml.etree.ElementTree import Element, SubElement

from markdown import Extension, Markdown
from markdown.inlinepatterns import (
    InlineProcessor,
    SimpleTagInlineProcessor,
    SimpleTextInlineProcessor,
)
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor

from rules_core.html import tag
from rulewright.pages.anchors import HEADINGS
from rulewright.pages.prose import WIKI_LINK

# `[[1]](notes.md)` is an ordinary link, whose words are "[1]".
_NOT_BEFORE_AN_ADDRESS = r"(?!\([^\s()./#]*+[./#])"
_ESCAPED = re.compile(r"\\([^\w\s]|_)")
_BLOCK_ID = r"\^[A-Za-z0-9-]++"
_ID_ON_ITS_OWN_LINE = re.compile(rf" *{_BLOCK_ID} *")
_ID_AT_THE_END = re.compile(rf"(?:^|(?<=\s)|(?<=\]\]))({_BLOCK_ID})\s*+\Z")
_COULD_BE_A_POWER = re.compile(r"\^-?(?:\d{1,3}|[a-z])")
_CALLOUT = re.compile(
    r"(?P<start>[ >]*+(?<=[> ])\[![\w-]++)(?P<options>\|[^\]]*+)?(?P<end>\][+-]?)"
    r"(?P<number> ++\d++(?=[.)] ))?"
)


def _stat_block_html(source: str, *_: object, **__: object) -> str:
    return tag("pre", source, data_is="statblock")


# One of the `custom_fences` of pymdownx.superfences.
STAT_BLOCK_FENCE = {"name": "statblock", "class": "statblock", "format": _stat_block_html}


class ObsidianSyntax(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        # An author who lists the `wikilinks` extension has chosen its meaning for the brackets.
        if "wikilink" not in md.inlinePatterns:
            names = _NameAsTyped(WIKI_LINK.pattern + _NOT_BEFORE_AN_ADDRESS)
            md.inlinePatterns.register(names, "wiki_name", 185)  # After code, before escapes.
            # In an element of its own, an escaped bracket can't be taken for the start of a link.
            bracket = SimpleTagInlineProcessor(r"(?<!\\)(\\)(\[)(?=\\?\[)", "span")
            md.inlinePatterns.register(bracket, "escaped_bracket", 186)
        # The signs in "roll==6 or roll==1" are comparisons, and mark nothing.
        equals = SimpleTextInlineProcessor(r"(==)(?<=[A-Za-z0-9]==)(?=[A-Za-z0-9])")
        md.inlinePatterns.register(equals, "comparison", 65)  # Marks are at 60.
        md.preprocessors.register(_IdsApart(md), "ids_apart", 19)  # After fences and HTML.
        md.preprocessors.register(_CalloutLines(md), "callout_lines", 19)
        md.treeprocessors.register(_BlockIds(md), "block_ids", 23)  # Before inline text is read.


class _NameAsTyped(InlineProcessor):
    """Keeps the signs in `[[a_name_|words]]` from becoming emphasis. The words are still read."""

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[str, int, int]:  # type: ignore[override]
        end = m.start("words") if m["words"] else m.end()
        return _ESCAPED.sub(r"\1", data[m.start() : end]), m.start(), end


class _IdsApart(Preprocessor):
    """An id just under a quote, a list or a table names all of it, and is not its last line."""

    def run(self, lines: list[str]) -> list[str]:
        apart: list[str] = []
        for line in lines:
            is_id = "^" in line and bool(_ID_ON_ITS_OWN_LINE.fullmatch(line))
            # Under anything but a table, an indented id belongs to a list's item.
            if is_id and line.startswith(" "):
                is_id = bool(apart and apart[-1].startswith("|"))
            apart += ["", line.strip(), ""] if is_id else [line]
        return apart


class _CalloutLines(Preprocessor):
    """Respells the first lines of callouts that pymdownx.quotes would misread.

    It takes no spaces in `[!note|wide left]`, and makes a list of the title in `[!note] 1. Setup`.
    """

    def run(self, lines: list[str]) -> list[str]:
        return [_respelt(line) if "[!" in line else line for line in lines]


def _respelt(line: str) -> str:
    found = _CALLOUT.match(line)
    if not found or ">" not in found["start"]:
        return line
    options = "".join(f"|{word}" for word in re.findall(r"[\w-]+", found["options"] or ""))
    number = f"{found['number']}\\" if found["number"] else ""
    return found["start"] + options + found["end"] + number + line[found.end() :]


class _BlockIds(Treeprocessor):
    """Makes `^name` the id of the block that it ends or follows."""

    def run(self, root: Element) -> None:
        for parent in list(root.iter()):
            kept: list[Element] = []
            for block in parent:
                found = "^" in (block.text or "") and _ID_AT_THE_END.search(block.text or "")
                if not found or block.tag not in ("p", "li", "dd", *HEADINGS):
                    kept.append(block)
                elif found.start() == 0 and block.tag == "p" and kept:
                    kept[-1] = _named(kept[-1], found[1])
                else:
                    # In "damage is level ^2", the end must still be shown.
                    if not _COULD_BE_A_POWER.fullmatch(found[1]):
                        block.text = found.string[: found.start()].rstrip()
                    kept.append(_named(block, found[1]))
            parent[:] = kept


def _named(block: Element, id: str) -> Element:
    """`block`, or an element to take its place, with this id."""
    if block.tag in HEADINGS:  # It needs its own id for its words.
        SubElement(block, "span", id=id)
    elif block.tag == "p" or "id" in block.attrib:
        # A paragraph may only be holding the place of a fence, some HTML or a macro.
        wrapper = Element("div", id=id)
        wrapper.append(block)
        return wrapper
    else:
        block.set("id", id)
    return block
