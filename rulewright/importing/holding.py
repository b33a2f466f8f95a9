"""Takes out of a manuscript's text what must not be converted: code, comments and stylesheets."""

import re

from rulewright.importing.manuscript import Manuscript
from rulewright.reading.comments import CODE_IN_A_LINE, Comments

_FENCE = re.compile(
    r"^(?P<margin>[ \t>]*+)(?P<fence>`{3,}+|~{3,}+)(?P<info>[^`\n]*+)\n"
    r"(?P<inside>.*?)(?:^[ \t>]*+(?P=fence)[`~]*+[ \t]*$|(?P<unclosed>\Z))",
    re.DOTALL | re.MULTILINE,
)
_CODE_SPAN = re.compile(rf"\\.|(?P<code>{CODE_IN_A_LINE})(?P<raw>\{{=html\}})?|`")
_STYLE_OR_SCRIPT = re.compile(r"(?<!\\)<(style|script)\b[^<>]*+>(.*?)(?:</\1\s*>|\Z)", re.I | re.S)
_STYLES = "Fonts, colours and positions are left out. Set `look` and `print` in game.yml instead."


def hold_code_and_comments(text: str, manuscript: Manuscript) -> str:
    """`text`, with marks for its code and comments. Raises AuthorError if one is never closed."""
    held = manuscript.held
    # Pandoc wraps HTML in code, and the HTML may be a comment.
    text = _FENCE.sub(_without_html_fence, text)
    text = _CODE_SPAN.sub(lambda found: found["inside"] if found["raw"] else found[0], text)
    if manuscript.is_brew:
        text = re.sub(r"(?s)<!--.*?(?:-->|\Z)", _with_one_opener, text)
    pieces, done = [], 0
    for start, end in Comments(text).require_closed(manuscript.file).spans:
        opener, closer = (2, 2) if text.startswith("%%", start) else (4, 3)
        pieces += [text[done:start], held.comment(text[start + opener : end - closer])]
        done = end
    text = _FENCE.sub(lambda found: _held_block(found, manuscript), "".join([*pieces, text[done:]]))

    def held_span(found: re.Match[str]) -> str:
        # A lone backtick could pair with another once lines are joined, and show a comment.
        return held.code(found[0]) if found["code"] else "\\`" if found[0] == "`" else found[0]

    return _CODE_SPAN.sub(held_span, text)


def take_styles(text: str, manuscript: Manuscript) -> tuple[str, list[tuple[int, str]]]:
    """`text` without its stylesheets and scripts, and each stylesheet with its line."""
    sheets, number, done = [], 1, 0

    def removed(found: re.Match[str]) -> str:
        nonlocal number, done
        number += manuscript.held.line_breaks_in(text[done : found.start()])
        done, is_style = found.start(), found[1].lower() == "style"
        breaks = manuscript.held.line_breaks_in(found[0])
        message = _STYLES if is_style else "A script is left out."
        manuscript.omissions.add_with_words(range(number, number + breaks + 1), message)
        if is_style:
            sheets.append((number, manuscript.held.restored(found[2])))
        return "\n" * breaks

    return _STYLE_OR_SCRIPT.sub(removed, text), sheets


def _without_html_fence(found: re.Match[str]) -> str:
    return f"\n{found['inside']}" if found["info"].strip() == "{=html}" else found[0]


def _with_one_opener(comment: re.Match[str]) -> str:
    """A browser ends a comment at the first closer, however many openers come before it."""
    return "<!--" + comment[0][4:].replace("<!--", "<! --")


def _held_block(found: re.Match[str], manuscript: Manuscript) -> str:
    info, inside, held = found["info"].strip(), found["inside"], manuscript.held
    if manuscript.is_brew and not info and not inside.strip():
        return "\\column" + "\n" * found[0].count("\n")  # The legacy way to end a column.
    if manuscript.is_brew and info == "css" and found.start() == _first_text(found.string):
        return f"<style>\n{inside}</style>"
    if info.startswith("{="):
        return held.comment(found[0])  # Pandoc shows this only in one other format.
    if found["unclosed"] is not None:
        return found[0].replace("~", "\\~")
    # Each line keeps its margin, so that the block can move into or out of a box.
    margin = re.compile(rf"[ \t>]{{0,{len(found['margin'])}}}")
    lines = [(line, len(margin.findall(line)[0])) for line in found[0].split("\n")]
    return "\n".join(line[:at] + held.code(held.restored(line[at:])) for line, at in lines)


def _first_text(text: str) -> int:
    found = re.search(r"\S", text)
    return found.start() if found else 0
