"""The settings at the top of a page."""

import re
from collections.abc import Mapping
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from rulewright.problems import Place, Problems
from rulewright.reading.comments import Comments
from rulewright.reading.yaml_file import Document, parse_yaml

_BLOCK = re.compile(r"(\s*)---[ \t]*\n(.*?\n)??(---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
# A key of several words, such as `date created`, is told from prose by its small letters.
_OPENS_WITH_A_KEY = re.compile(
    r"""(?:\s*#.*\n)*\s*(?:["']?(?:[\w-]+|[a-z]+(?: [a-z]+){1,2})["']? ?:|\Z)"""
)
_ASKS_FOR_DRAFT = re.compile(
    r"""^ {0,3}["']?draft["']? *[:=] *["']?(?:true|yes)["']?,? *(?:#.*)?$""",
    re.IGNORECASE | re.MULTILINE,
)
_RULE = re.compile(r"^ *(?:[-–—]+|\+{3}) *$", re.MULTILINE)
_FENCE = re.compile("```|~~~")
_ANSWERS = {"true": True, "yes": True, "false": False, "no": False}
# How alike a key and "draft" must be: one letter added, dropped, changed or moved.
_NEAR = 0.8


class FrontMatter(NamedTuple):
    settings: Mapping[str, object]
    is_draft: bool
    # The rest of the page, with blank lines in place of the settings so that line numbers hold.
    prose: str


def read_front_matter(page: Comments, file: Path, problems: Problems) -> FrontMatter:
    """Anything that may have been meant as `draft: true`, but does not say it, is an error."""
    text = page.blanked()
    found = _BLOCK.match(text)
    # What does not open with a key or a comment is prose between two rules.
    if found and _OPENS_WITH_A_KEY.match(found[2] or ""):
        document = parse_yaml(f"{found[1]}\n{found[2] or ''}", file, problems)
        if isinstance(document.data, dict | None):
            end = found.end(3)
            blank_lines = "\n" * text.count("\n", 0, end)
            is_draft = _is_draft(document, problems)
            if not is_draft:
                _refuse_misplaced_draft(blank_lines + text[end:], file, problems)
            return FrontMatter(document.data or {}, is_draft, blank_lines + page.text[end:])
    _refuse_misplaced_draft(text, file, problems)
    return FrontMatter({}, False, page.text)


def aliases_in(settings: Mapping[str, object]) -> list[str]:
    """A page's other names: a list under `aliases` or `alias`, or a text with commas between."""
    names: list[object] = []
    for value in (settings.get("aliases"), settings.get("alias")):
        names += (
            value.split(",")
            if isinstance(value, str)
            else value
            if isinstance(value, list)
            else [value]
        )
    texts = (str(name).strip() for name in names if isinstance(name, str | int))
    return list(dict.fromkeys(filter(None, texts)))


def _refuse_misplaced_draft(prose: str, file: Path, problems: Problems) -> None:
    """Report `draft: true` at the top of the prose, or under what could open front matter."""
    if asked := _ASKS_FOR_DRAFT.search(prose):
        above = prose[: asked.start()]
        # After a fence it may be an example.
        if not above.strip() or (_RULE.search(above) and not _FENCE.search(above)):
            problems.error(
                Place(file, above.count("\n") + 1),
                "To make this page a draft, start it with three lines: "
                "`---`, `draft: true`, `---`.",
            )


def _is_draft(document: Document, problems: Problems) -> bool:
    settings = document.data or {}
    answers = {key: _ANSWERS.get(str(value).lower()) for key, value in settings.items()}
    for key, answer in answers.items():
        if key == "draft" and answer is None:
            problems.error(document.place(key), "`draft` must be true or false, or yes or no.")
        elif key != "draft" and _may_mean_draft(key.lower(), answer):
            problem = f"`{key}` does not keep a page private. Did you mean `draft`?"
            problems.error(document.place(key), problem)
    # `publish: false` is how Obsidian says it.
    return answers.get("draft") is True or answers.get("publish") is False


def _may_mean_draft(key: str, answer: bool | None) -> bool:
    """`craft: Smithing` is an author's own key, but `darft: yes` is a slip."""
    is_near = "draft" in key or SequenceMatcher(None, key, "draft").ratio() >= _NEAR
    return key in ("draft", "drafts") or (is_near and answer is True)
