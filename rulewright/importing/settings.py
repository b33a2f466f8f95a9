"""Reads the title and the like from the top of a manuscript, and takes them out of its text."""

import re

from rules_core import RulesError
from rulewright.importing.manuscript import Manuscript
from rulewright.languages import language_tag
from rulewright.pages.front_matter import read_front_matter
from rulewright.problems import Problems
from rulewright.reading.comments import Comments
from rulewright.reading.yaml_file import parse_yaml

_METADATA = re.compile(r"\s*+```metadata\n(.*?)^```[ \t]*$", re.DOTALL | re.MULTILINE)
# Pandoc's older way to give a title, an author and a date.
_TITLE_BLOCK = re.compile(r"% (.+)\n(?:%(?: (.*))?\n)?(?:%(?: (.*))?\n)?")
# The key of game.yml that each of a manuscript's stands for.
_KEYS = {
    "title": "title",
    **dict.fromkeys(("subtitle", "description", "abstract"), "summary"),
    **dict.fromkeys(("lang", "language"), "language"),
    **dict.fromkeys(("author", "legalAuthors"), "source"),
    **dict.fromkeys(("license", "licence", "rights"), "licence"),
}


def take_settings(text: str, manuscript: Manuscript) -> str:
    """`text`, with blank lines in place of its settings, which go to `manuscript`.

    Raises RulesError if they can't be read, or say that it is a draft.
    """
    file, problems = manuscript.file, Problems()
    if found := _METADATA.match(text):
        above = "\n" * text.count("\n", 0, found.start(1))
        data = parse_yaml(above + found[1], file, problems).data
        given, rest = data if isinstance(data, dict) else {}, _blanked_to(found.end(), text)
        renderer = str(given.pop("renderer", "")).lower()
        manuscript.dialect = "legacy brew" if renderer == "legacy" else "brew"
    elif found := _TITLE_BLOCK.match(text):
        given = dict(zip(("title", "author", "date"), found.groups(), strict=True))
        rest = _blanked_to(found.end(), text)
    else:
        settings, is_draft, rest = read_front_matter(Comments(text), file, problems)
        given = dict(settings)
        if is_draft:
            raise RulesError(
                f"'{file.name}' is a draft, and importing it would publish it. "
                "Remove `draft: true` first."
            )
    problems.raise_if_fatal()
    unused = [key for key, value in given.items() if value and not _take(key, value, manuscript)]
    if unused:
        manuscript.omissions.add(1, f"These settings are left out: {', '.join(unused)}.")
    return rest


def _take(key: str, value: object, manuscript: Manuscript) -> bool:
    """Whether the setting could be used."""
    values = value if isinstance(value, list) else [value]
    name = _KEYS.get(key)
    if name is None or name in manuscript.settings or any(isinstance(v, dict) for v in values):
        return False
    text = " ".join(Comments(", ".join(map(str, values))).removed().split())
    try:
        if text:
            manuscript.settings[name] = language_tag(text) if name == "language" else text
    except RulesError:
        return False
    return True


def _blanked_to(end: int, text: str) -> str:
    return "\n" * text.count("\n", 0, end) + text[end:]
