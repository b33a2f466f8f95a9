"""Reads the file to import, or says how to get Markdown from one that is something else."""

import re
from pathlib import Path

from rules_core import RulesError
from rulewright.file_paths import shown_path
from rulewright.reading.files import decode_text, read_bytes

# An export holds its pictures as text, so it can be far larger than a page.
MAX_MANUSCRIPT_BYTES = 200_000_000

_FROM_GOOGLE = "In Google Docs, choose File, Download, Markdown, and import that file."
_FROM_A_BREW = "In the Homebrewery, choose Source, Download. In GM Binder, copy the text to a file."
_WITH_PANDOC = (
    'Run `pandoc "{name}" -s --extract-media=. -o book.md` in its folder, and import book.md.'
)
_FROM_LAYOUT = (
    "Export Markdown from the program that it was written in, or open it in Google Docs and "
    "choose File, Download, Markdown."
)
_OR_GOOGLE = " Or open it in Google Docs, and choose File, Download, Markdown."
_ADVICE = {
    **dict.fromkeys((".docx", ".odt", ".rtf"), _WITH_PANDOC + _OR_GOOGLE),
    **dict.fromkeys((".epub", ".html", ".htm", ".tex", ".rst", ".org", ".typ"), _WITH_PANDOC),
    **dict.fromkeys((".pdf", ".doc"), _FROM_LAYOUT),
    **dict.fromkeys(
        (".pages", ".indd", ".idml", ".afpub", ".sla"),
        "Export its text as a Word file, open that in Google Docs, and choose File, Download, "
        "Markdown.",
    ),
    **dict.fromkeys(
        (".csv", ".tsv", ".xlsx", ".ods", ".json", ".yml", ".yaml"),
        "Data needs no importing. Name a CSV, JSON or YAML file under `collections` in game.yml.",
    ),
    ".gdoc": _FROM_GOOGLE,
    ".zip": "Unpack it, and import the Markdown file that is inside.",
}
# How a file starts, whatever it has been named.
_SIGNATURES = {
    rb"%PDF-": ".pdf",
    rb"PK\x03\x04": ".docx",
    rb"\xd0\xcf\x11\xe0": ".doc",
    rb"\{\\rtf": ".rtf",
    rb"(?i)\s*<(?:!doctype html|html)": ".html",
}


def read_manuscript(name: str) -> str:
    """The text of the file that the author named. Raises RulesError if it is not Markdown."""
    if re.match(r"https?://", name, re.IGNORECASE):
        advice = _FROM_GOOGLE if "google." in name else _FROM_A_BREW
        raise RulesError(f"Nothing is fetched from the web. {advice}")
    file = Path(name)
    if file.is_dir():
        raise RulesError(
            f"'{shown_path(file)}' is a folder, and a folder of Markdown needs no importing. "
            "Put it in docs/, and add a game.yml with a `title` to it."
        )
    if not file.is_file():
        raise RulesError(f"There is no file '{shown_path(file)}'.")
    suffix, content = file.suffix.lower(), b""
    if suffix not in _ADVICE:
        content = read_bytes(file, MAX_MANUSCRIPT_BYTES)
        suffix = next((kind for start, kind in _SIGNATURES.items() if re.match(start, content)), "")
    if suffix:
        advice = _ADVICE[suffix].format(name=file.name)
        raise RulesError(
            f"'{file.name}' is a {suffix} file, and only Markdown is imported. {advice}"
        )
    return decode_text(content, file)
