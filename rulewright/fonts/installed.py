"""Chooses among the fonts that are installed on this computer, for what ours lack."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

lazy import typst
lazy from fontTools.ttLib import TTFont

from rulewright.fonts.scripts import EAST_ASIAN, SYMBOLS, name_of

# The tables that hold a font's drawings, in the forms that Typst can print.
_OUTLINES = {"glyf", "CFF ", "CFF2"}
_COLOURS = {"COLR", "CBDT", "sbix", "SVG "}
# A system's own fonts start with a dot. The others draw a box, or nothing, for every character.
_UNFIT = re.compile(r"^\.|last ?resort|blank", re.IGNORECASE)
# The bits of `fsType` that say how a font may be embedded, and their value if it may not be.
_EMBEDDING, _FORBIDDEN = 0xF, 0x2
# A font that suits a script is not passed over for lacking a few rare characters.
_NEARLY_ALL = 0.9


class Face(NamedTuple):
    """One font in a file, which may hold several."""

    file: Path
    number: int
    # These change if the file is replaced.
    size: int
    changed: int


class Family(NamedTuple):
    """A font in all its weights and styles."""

    name: str
    # The regular one is first.
    faces: tuple[Face, ...]
    has_bold: bool
    is_colour: bool
    code_pages: int


def installed_fonts() -> list[typst.FontInfo]:
    return typst.Fonts(include_system_fonts=True, include_embedded_fonts=False).fonts()


def installed_families() -> list[Family]:
    """Those that can go into a PDF. This looks at every font, so call it only at need."""
    fonts: dict[str, list[typst.FontInfo]] = {}
    for font in installed_fonts():
        if not _UNFIT.search(font.family):
            fonts.setdefault(font.family, []).append(font)
    return [family for name in fonts if (family := _family(name, fonts[name]))]


def choose(
    families: Sequence[Family], script: str, letters: Sequence[str]
) -> Iterator[tuple[Family, list[str]]]:
    """The families that best set these `letters` of one script, each with those that it is for."""
    ranked = sorted(families, key=lambda family: _drawbacks(family, script))
    left = list(letters)
    while left:
        # Words look patched unless one font sets them all, but each symbol stands alone.
        enough = 1 if script == SYMBOLS else _NEARLY_ALL * len(left)
        best: tuple[Family, list[str]] | None = None
        for family in ranked:
            characters = _characters(family.faces[0])
            has = [each for each in left if characters.issuperset(map(ord, drawn_parts(each)))]
            if len(has) > (len(best[1]) if best else 0):
                best = family, has
            if len(has) >= enough:
                break
        if best is None:
            return
        yield best
        left = sorted(set(left).difference(best[1]))


def drawn_parts(letter: str) -> str:
    """Without joiners and variation selectors, which a font need not have."""
    return re.sub("[\u200c\u200d\ufe00-\ufe0f\U000e0000-\U000e01ef]", "", letter)


def _drawbacks(family: Family, script: str) -> tuple[bool | int | str, ...]:
    """What counts against a family for a script, with the weightiest first."""
    words = family.name.split()
    if region := EAST_ASIAN.get(script):
        is_meant, serves = region.mark in words, bool(family.code_pages >> region.code_page & 1)
    else:
        is_meant, serves = name_of(script) in family.name, True
    return (
        family.is_colour != (script == SYMBOLS),
        "Mono" in words,
        not is_meant,
        not serves,
        not family.has_bold,
        # Our text has no serifs.
        "Sans" not in words and "Gothic" not in words,
        len(family.name),
        family.name,
    )


def _family(name: str, fonts: list[typst.FontInfo]) -> Family | None:
    fonts.sort(key=lambda f: (f.style != "normal", abs(f.weight - 400), abs(f.stretch - 1), f.path))
    try:
        faces = tuple(_face(Path(font.path), font.index) for font in fonts if font.path)
        with _open(faces[0]) as regular:
            tables, facts = set(regular.keys()), regular.get("OS/2")
    except Exception:  # fontTools fails in many ways on a damaged font, which is only passed over.
        return None
    is_forbidden = getattr(facts, "fsType", 0) & _EMBEDDING == _FORBIDDEN
    if is_forbidden or tables.isdisjoint(_OUTLINES | _COLOURS):
        return None
    has_bold = "fvar" in tables or any(font.weight >= 600 for font in fonts)
    code_pages = getattr(facts, "ulCodePageRange1", 0)
    return Family(name, faces, has_bold, bool(tables & _COLOURS), code_pages)


def _face(file: Path, number: int) -> Face:
    status = file.stat()
    return Face(file, number, status.st_size, status.st_mtime_ns)


def _open(face: Face) -> TTFont:
    return TTFont(face.file, fontNumber=face.number, lazy=True)


@cache
def _characters(face: Face) -> frozenset[int]:
    try:
        with _open(face) as font:
            # Reading the glyphs' names would take most of the time, and they are not needed.
            font.setGlyphOrder([])
            return frozenset(font.getBestCmap() or ())
    except Exception:  # As in `_family`.
        return frozenset()
