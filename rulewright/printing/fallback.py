"""Finds a font for each letter that a PDF's own fonts lack, or else something to print for it.

A *letter* here is what a reader takes for one character: `é` however it is typed, or a flag.
"""

import json
import re
import shutil
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

lazy import typst

from rules_core.model import Json
from rulewright.fonts import print_fonts
from rulewright.fonts.installed import Family, choose, drawn_parts, installed_families
from rulewright.fonts.scripts import PRIVATE, SYMBOLS, by_script
from rulewright.languages import EUROPEAN_SCRIPTS, Language

BOX = "□"

# Our fonts have all of ASCII, but a mark may follow one of its characters.
_BEYOND_ASCII = re.compile(r"[ -~]?[^\t\n -~]+")
_NO_GLYPH = re.compile(r'(?:the text|disallowed codepoint) `"(.+?)"`')
_ESCAPE = re.compile(r"\\u\{(\w+)\}|\\(.)")
_TRIAL = b"""
#set document(title: "Trial")
#let (letters, fonts) = json(bytes(sys.inputs.trial))
#set text(font: ("Source Sans 3", ..fonts))
#for letter in letters [#box(letter) ]
"""
# Typst brings a few fonts of its own. They are the same everywhere, so they come first for these
# scripts. For any other they come last, as they would set Arabic like a typewriter.
_WELL_SPARED = (SYMBOLS, *EUROPEAN_SCRIPTS)


@dataclass
class Fallback:
    """What one PDF needs beyond its own fonts. For most, that is nothing."""

    # Fonts of this computer, each with the letters that it was chosen for.
    families: list[tuple[Family, list[str]]] = field(default_factory=list)
    # The letters that no font has, by their scripts.
    missing: dict[str, list[str]] = field(default_factory=dict)

    @property
    def files(self) -> list[Path]:
        return sorted({face.file for family, _ in self.families for face in family.faces})

    @property
    def fonts(self) -> list[Json]:
        """The families as theme.typ reads them, each with a pattern for its letters."""
        return [
            {"name": family.name, "covers": _pattern(letters)} for family, letters in self.families
        ]

    @property
    def stand_ins(self) -> dict[str, str]:
        """What to print for each missing letter: a symbol's name, or else a box."""
        return {
            letter: _stand_in(letter) if script == SYMBOLS else BOX
            for script, letters in self.missing.items()
            for letter in letters
        }


def fallback_for(text: str, own_fonts: Sequence[Path], language: Language) -> Fallback:
    """What it takes to print `text` with our fonts and the author's `own_fonts`.

    The computer's fonts are looked at only if those are not enough.
    """
    letters = {each for run in set(_BEYOND_ASCII.findall(text)) for each in letters_in(run)}
    if not (lacking := _unprintable(letters, own_fonts, with_spares=False)):
        return Fallback()
    unspared = _unprintable(lacking, own_fonts)
    groups = by_script(lacking, language)
    # Another font's private characters would be other pictures than those the author meant.
    private = groups.pop(PRIVATE, [])
    sought = {
        script: [each for each in group if each in unspared or script not in _WELL_SPARED]
        for script, group in groups.items()
    }
    found = Fallback()
    if any(sought.values()):
        families = installed_families()
        found.families = [each for s in sorted(sought) for each in choose(families, s, sought[s])]
    if found.families:
        names = [family.name for family, _ in found.families]
        unspared = _unprintable(unspared, [*own_fonts, *found.files], names)
    found.missing = by_script(unspared.union(private), language)
    return found


def letters_in(text: str) -> Iterable[str]:
    return map(str, unicodedata.iter_graphemes(text))


def refused_texts(error: typst.TypstError) -> list[str]:
    """The texts that Typst stopped at because no font has them."""

    def unescaped(escape: re.Match[str]) -> str:
        return chr(int(escape[1], 16)) if escape[1] else escape[2]

    return [_ESCAPE.sub(unescaped, text) for text in _NO_GLYPH.findall(error.diagnostic)]


def copy_fonts(files: Iterable[Path], folder: Path) -> None:
    """Typst takes fonts only by the folder, and a font's own folder may hold many others."""
    folder.mkdir(parents=True, exist_ok=True)
    for index, file in enumerate(files):
        shutil.copyfile(file, folder / f"{index}{file.suffix}")


def _unprintable(
    letters: set[str], files: Sequence[Path], names: Sequence[str] = (), *, with_spares: bool = True
) -> set[str]:
    """The `letters` that Typst can't set in our fonts and these. Only trying it is sure to tell."""
    if not letters:
        return set()
    with TemporaryDirectory(prefix="rulewright-") as scratch:
        copy_fonts(files, Path(scratch))
        fonts = typst.Fonts(False, with_spares, [print_fonts(), Path(scratch)])
        inputs = {"trial": json.dumps([sorted(letters), names])}
        try:
            trial = typst.Compiler(_TRIAL, root=scratch, font_paths=fonts, sys_inputs=inputs)
            trial.compile(pdf_standards="ua-1")
        except typst.TypstError as error:
            # Typst names each part of a letter that it can't set, even one that it has alone.
            refused = set("".join(refused_texts(error)))
            return {each for each in letters if refused.issuperset(drawn_parts(each) or each)}
    return set()


def _pattern(letters: list[str]) -> str:
    return "[" + "".join(sorted({f"\\x{{{ord(each[0]):x}}}" for each in letters})) + "]"


def _stand_in(letter: str) -> str:
    name = unicodedata.name(letter[0], "").lower()
    return f"[{name}]" if name and len(letter.rstrip("\ufe0f")) == 1 else BOX
