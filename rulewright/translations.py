"""The few of our phrases that Material has already translated, into some seventy languages."""

from functools import cache
from importlib.resources import files
from pathlib import Path

# An English game that is only read, and not published, needs no templates.
lazy from babel.core import get_global
lazy from jinja2 import Template

from rulewright.languages import ENGLISH, language_of

# Each of our phrases, and Material's name for the words that mean the same.
_KEYS = {
    "Contents": "toc",
    "Link copied.": "clipboard.copied",
    "Next": "footer.next",
    "Previous": "footer.previous",
    "Search": "search",
    "Skip to the page": "action.skip",
    "Source": "meta.source",
}


@cache
def material_language(tag: str) -> str:
    """The name of Material's nearest translation in the same script, or else of its English."""
    wanted = language_of(tag)
    if wanted.code == ENGLISH:
        return ENGLISH
    # Norwegian is `no`, and Material has its two written forms, `nb` and `nn`.
    broader = get_global("parent_exceptions")
    near = [
        each
        for each in map(language_of, sorted(file.stem for file in _folder().glob("*.html")))
        if wanted.code in (each.code, broader.get(each.code)) and each.script == wanted.script
    ]
    near.sort(key=lambda each: (each.region != wanted.region, each.region is not None))
    return near[0].tag if near else ENGLISH


@cache
def translated_phrases(tag: str) -> dict[str, str]:
    """Replacements for our phrases, as a game's `words` gives them. English has none."""
    name = material_language(tag)
    if name == ENGLISH:
        return {}
    template = Template((_folder() / f"{name}.html").read_text(encoding="utf-8"))
    translate = vars(template.module)["t"]
    return {phrase: words for phrase, key in _KEYS.items() if (words := str(translate(key)))}


def has_own_translation(custom_folder: Path | None, name: str) -> bool:
    """Whether an author's theme has a file of Material's words under this name."""
    return bool(custom_folder and (custom_folder / f"partials/languages/{name}.html").is_file())


def _folder() -> Path:
    return Path(str(files("material")), "templates", "partials", "languages")
