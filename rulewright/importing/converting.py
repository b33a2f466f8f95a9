"""Takes a manuscript's text through each step of an import, to the text of its pages."""

import re
from pathlib import Path
from typing import NamedTuple

from rules_core import RulesError
from rulewright.importing.brew import brew_as_markdown, settle_dialect
from rulewright.importing.chapters import Chapter, into_chapters
from rulewright.importing.contents import without_contents
from rulewright.importing.definitions import Footnotes, with_addresses_in_place
from rulewright.importing.destinations import Destinations
from rulewright.importing.exports import export_as_markdown
from rulewright.importing.headings import with_plain_headings
from rulewright.importing.hidden import hide
from rulewright.importing.holding import hold_code_and_comments, take_styles
from rulewright.importing.lines import CONTENTS_MARK, Held, Line
from rulewright.importing.links import ChapterLinks, with_ids_marked
from rulewright.importing.manuscript import Manuscript
from rulewright.importing.omissions import Omissions
from rulewright.importing.pandoc_tables import with_pipe_tables
from rulewright.importing.pictures import PictureFiles
from rulewright.importing.settings import take_settings
from rulewright.importing.wrapping import with_whole_tags
from rulewright.problems import AuthorError, Place, Problem
from rulewright.reading.comments import Comments
from rulewright.reading.files import MAX_PAGE_BYTES

MAX_TEXT_CHARACTERS = 10_000_000

_TEMPLATE_SIGN = re.compile(r"\{\{[^{}]*+\}\}|\{\{++|\{%|\{##")


class ConvertedBook(NamedTuple):
    # Keys of game.yml. There is always a title.
    settings: dict[str, str]
    # The text of each page by its file's name, in reading order.
    pages: dict[str, str]
    # What could not be carried over, a sentence for each kind.
    omissions: list[str]


def convert(
    file: Path, text: str, pictures: PictureFiles, first_number: int | None = None
) -> ConvertedBook:
    """The pages that `text` makes. The pictures that they use are added to `pictures`.

    Pages that join a game are given a `first_number`. They don't take its home page, and can call
    its macros. Raises RulesError if the text has no words, is too long, or can't be read.
    """
    text = pictures.without_embedded(text)
    if len(text) > MAX_TEXT_CHARACTERS:
        raise RulesError(
            f"'{file.name}' has over {MAX_TEXT_CHARACTERS // 10**6} MB of text. Split it."
        )
    manuscript = Manuscript(file, Omissions(file))
    written = _visible_lines(text, manuscript)
    if all(line.shows_nothing for line in written):
        raise RulesError(f"'{file.name}' has no text to import.")
    footnotes = Footnotes(_as_markdown(written, manuscript), manuscript)
    lines = without_contents(with_plain_headings(footnotes.prose, manuscript), manuscript)
    chapters = into_chapters(lines, manuscript, first_number)
    for chapter in chapters:
        chapter.lines.extend(list(footnotes.of(chapter.lines)))
    chapters[-1].lines.extend(footnotes.unused())
    chapters = _linked(chapters, pictures, manuscript)
    manuscript.omissions.add_lost_words(written, [line for each in chapters for line in each.lines])

    joins_a_game = first_number is not None
    has_macros = joins_a_game and not manuscript.is_brew
    pages = {each.file_name: _text_of(each.lines, manuscript.held, has_macros) for each in chapters}
    for name, own in chapters:
        if len(pages[name].encode()) > MAX_PAGE_BYTES:
            problem = (
                f"This chapter is over {MAX_PAGE_BYTES // 10**6} MB. Part it with `#` headings."
            )
            raise AuthorError(Problem(Place(file, own[0].number), problem))
    front = chapters[0].file_name
    if len(chapters) > 1 and not joins_a_game:
        pages[front] += "\n{{ contents() }}\n"
    is_only_a_title = len(chapters) > 1 and pages[front].count("\n") == 1
    if is_only_a_title and not any(front in each for each in pages.values()):
        del pages[front]
    return ConvertedBook(manuscript.settings, pages, manuscript.omissions.listed())


def _visible_lines(text: str, manuscript: Manuscript) -> list[Line]:
    """The manuscript's own lines, with marks for its code and for all that it does not show."""
    text = take_settings(text, manuscript)
    settle_dialect(Comments(text).blanked(), manuscript)
    text, sheets = take_styles(hold_code_and_comments(text, manuscript), manuscript)
    lines = manuscript.held.lines_of(hide(text, sheets, manuscript))
    return with_whole_tags(lines if manuscript.is_brew else with_pipe_tables(lines, manuscript))


def _as_markdown(lines: list[Line], manuscript: Manuscript) -> list[Line]:
    if manuscript.is_brew:
        return with_addresses_in_place(brew_as_markdown(lines, manuscript), manuscript)
    lines = list(map(with_ids_marked, lines))
    return export_as_markdown(with_addresses_in_place(lines, manuscript), manuscript)


def _linked(
    chapters: list[Chapter], pictures: PictureFiles, manuscript: Manuscript
) -> list[Chapter]:
    destinations = Destinations(chapters, manuscript)
    linked = [
        Chapter(
            name, list(map(ChapterLinks(name, destinations, pictures, manuscript).converted, lines))
        )
        for name, lines in chapters
    ]
    # Only now is it known which anchors are needed.
    return [
        Chapter(name, [line.saying(destinations.written_out(line.text, name)) for line in lines])
        for name, lines in linked
    ]


def _text_of(lines: list[Line], held: Held, has_macros: bool) -> str:
    texts = (line.text.replace(CONTENTS_MARK, "") for line in lines)
    text = "\n".join(each if each.strip() else "" for each in texts)
    text = re.sub(r"(?<! ) *+\n\n++", "\n\n", text).strip()
    if not has_macros:
        text = _TEMPLATE_SIGN.sub(r"{% raw %}\g<0>{% endraw %}", text)
    # A backslash just before a comment would make it text.
    return held.restored(text.replace("\\\x01", "\\ \x01")) + "\n"
