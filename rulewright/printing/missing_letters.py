"""Tells an author of the letters that no font has: once a script, however many PDFs lack them."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field

from rulewright.fonts.scripts import EAST_ASIAN, PRIVATE, SYMBOLS, name_of
from rulewright.pages.page import Page
from rulewright.pages.volume import Volume
from rulewright.printing.fallback import BOX, letters_in
from rulewright.printing.jobs import Job
from rulewright.problems import Place, Problem
from rulewright.project import GAME_FILE

_SETTING = "`print: fonts: fallback`"


@dataclass
class _Lack:
    letters: set[str] = field(default_factory=set)
    # Whether so much is missing that a PDF is not made.
    stops_a_pdf: bool = False


class MissingLetters:
    """Gathers what each job lacks."""

    def __init__(self) -> None:
        self._lacks: dict[tuple[Volume, str], _Lack] = {}

    def add(self, volume: Volume, job: Job) -> None:
        for script, letters in job.fallback.missing.items():
            lack = self._lacks.setdefault((volume, script), _Lack())
            lack.letters.update(letters)
            lack.stops_a_pdf |= not job.is_readable and script != SYMBOLS

    def problems(self) -> Iterator[Problem]:
        """An error for each script that stops a PDF, and a warning for each of the others."""
        for (volume, script), lack in self._lacks.items():
            letter, place = first_place(volume, lack.letters)
            message = _message(script, letter, len(lack.letters) - 1)
            if not lack.stops_a_pdf:
                stand_in = "a symbol's name" if script == SYMBOLS else BOX
                message += f" Until then, {stand_in} is printed instead."
            yield Problem(place, message, warning=not lack.stops_a_pdf)


def first_place(volume: Volume, letters: set[str]) -> tuple[str, Place]:
    """The first of these letters in a game's pages or else in its data, and where it was typed."""
    untraced: tuple[str, Place] | None = None
    for page in volume.pages:
        for letter, typed in _letters_on(page, letters):
            for passage in volume.passages_of(page):
                if places := passage.places_of_character(typed):
                    return letter, places[0]
            # It is from the game's data, or was typed as an entity, such as &#x1F409;.
            untraced = untraced or (letter, Place(page.file, page.line))
    written = (
        (letter, place)
        for passage in volume.data_passages
        for letter in sorted(letters)
        for place in passage.places_of_character(letter)
    )
    return next(written, untraced or (min(letters), Place(volume.folder / GAME_FILE)))


def _letters_on(page: Page, letters: set[str]) -> Iterator[tuple[str, str]]:
    """Each of the `letters` that a page shows, and how it would have been typed."""
    for letter in dict.fromkeys(letters_in(page.body.text_content())):
        if letter in letters:
            yield letter, letter
    # An emoji that was typed as `:smile:` is a picture with that title.
    for picture in page.body.iter("img"):
        for letter in letters.intersection(letters_in(picture.get("alt", ""))):
            yield letter, picture.get("title", letter)


def _message(script: str, letter: str, others: int) -> str:
    code = f"U+{ord(letter[0]):04X}"
    named = f"'{letter}' ({code})" if letter.isprintable() or len(letter) > 1 else code
    named += f" and {others:,} more like it" if others else ""
    if script == PRIVATE or unicodedata.category(letter[0]) == "Cc":
        advice = f"Replace it, or list the font that it was typed in under {_SETTING}"
        return f"The PDFs can't show {named}, which is no standard character. {advice}."
    if script == SYMBOLS:
        wanted = "one, such as Noto Color Emoji or Noto Sans Symbols"
    else:
        font = f"CJK {EAST_ASIAN[script].mark}" if script in EAST_ASIAN else name_of(script)
        wanted = f"a font for {name_of(script)}, such as Noto Sans {font}"
    return (
        f"The PDFs need {named}, which no font on this computer has. "
        f"Install {wanted}, or list one under {_SETTING}."
    )
