"""Gathers everything that Typst needs for one PDF."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from macros import markdown
from rules_core.html import join, tag
from rules_core.model import Json
from rulewright.colours import LIGHT_PAPER, legible
from rulewright.languages import Language, language_of, usual_region
from rulewright.pages.publication import Publication
from rulewright.pages.volume import Volume
from rulewright.printing.blocks import PrintContext
from rulewright.printing.book import book
from rulewright.printing.editions import Edition
from rulewright.printing.fallback import Fallback, fallback_for, letters_in
from rulewright.printing.handouts import cards, read_html, reference
from rulewright.printing.headings import without_headings
from rulewright.printing.nodes import LineWidth, Node
from rulewright.printing.right_to_left import in_reading_order
from rulewright.printing.sheet import sheet
from rulewright.printing.texts import texts_in, with_texts
from rulewright.privacy import Privacy
from rulewright.problems import Problems
from rulewright.reading.files import find_files
from rulewright.reading.game import GameSource

# Width and height in millimetres, and the characters in a line.
_PAPERS = {
    "A4": (210, 297, LineWidth(58, 120)),
    "Letter": (215.9, 279.4, LineWidth(60, 124)),
    "A5": (148.5, 210, LineWidth(82)),
    "Half letter": (139.7, 215.9, LineWidth(76)),
}
# A book with a foreign name or two in boxes can still be read.
_FEW_LETTERS = 20
_SMALL_SHARE = 0.02


@dataclass
class Job:
    """All that one PDF is made from."""

    edition: Edition
    # What the template reads, as data.json.
    data: Json
    # The pictures, by the names that the data gives them.
    images: dict[str, Path]
    # The author's own font files, by their use: headings, text or fallback.
    fonts: dict[str, list[Path]]
    fallback: Fallback
    # False if so many letters have no font that the PDF would be of no use.
    is_readable: bool


def job_for(
    edition: Edition,
    publication: Publication,
    volume: Volume,
    source: GameSource,
    problems: Problems,
) -> Job:
    """Gather the data, pictures and fonts for one of a game's PDFs.

    What can't be printed goes to `problems`, and is left out.
    """
    printing = PrintContext(publication, volume, source, problems)
    rules, settings = source.game.rules, source.game.rules.print
    width, height, line_width = _PAPERS[_paper(edition, settings.paper)]
    accent = settings.accent or rules.look.accent
    data: Json = {
        "game": rules.title,
        "title": edition.title,
        "summary": rules.summary,
        **_language(language_of(rules.language)),
        "direction": volume.direction,
        "width": width,
        "height": height,
        "ink-saving": settings.ink_saving,
        "accent": legible(accent, LIGHT_PAPER),
        "credits": _credits(printing),
    }
    match edition.kind:
        case "book" | "booklet":
            is_folded = edition.kind == "booklet"
            art = None if settings.ink_saving else settings.cover
            data |= book(printing, line_width) | {
                "columns": 2 if line_width.page else 1,
                "bleed": 0 if is_folded else settings.bleed,
                "mirrored": is_folded or settings.mirrored,
                "folded": is_folded,
                "cover": _picture(printing, art, "print", "cover"),
                "logo": _picture(printing, rules.look.logo, "look", "logo"),
            }
        case "reference":
            data |= reference(printing)
        case "cards":
            data |= cards(printing, edition.deck, data["credits"])
        case "sheet":
            data |= sheet(source.game)
    fonts = _fonts(source, publication.privacy, problems)
    text = "\n".join(texts_in(data))
    fallback = fallback_for(text, [*chain(*fonts.values())], language_of(rules.language))
    stand_ins = fallback.stand_ins
    if stand_ins:
        data = with_texts(data, lambda t: "".join(stand_ins.get(e, e) for e in letters_in(t)))
    if volume.direction == "rtl":
        data = in_reading_order(data)
    data["installed-fonts"] = fallback.fonts
    return Job(edition, data, printing.images.files, fonts, fallback, _is_readable(text, stand_ins))


def check_files(source: GameSource, privacy: Privacy, problems: Problems) -> None:
    """Report a missing cover or font, without the work of making a job."""
    _fonts(source, privacy, problems)
    if cover := source.game.rules.print.cover:
        with problems.at(source.document.place("print", "cover")):
            find_files(source.folder, cover, privacy)


def _is_readable(text: str, stand_ins: Mapping[str, str]) -> bool:
    if not (missing := {letter[0] for letter in stand_ins if letter[0].isalpha()}):
        return True
    letters = [each for each in text if each.isalpha()]
    return sum(each in missing for each in letters) <= max(
        _FEW_LETTERS, _SMALL_SHARE * len(letters)
    )


def _language(language: Language) -> Json:
    """A language in Typst's terms.

    Typst finds the script of each run of text by itself, and would shape them all as one if it were
    told. It tells the two ways of writing Chinese apart by region, and takes no region in digits.
    """
    region = language.region
    if region is None and language.script != language_of(language.code).script:
        region = usual_region(language)
    return {
        "language": language.code,
        "region": region if region and region.isalpha() else None,
        "is-european": language.is_european,
        "script": language.script,
    }


def _paper(edition: Edition, chosen: str) -> str:
    """The paper of one PDF, given the paper that the game has `chosen` for its book."""
    if edition.kind == "book":
        return chosen
    if edition.kind == "booklet":
        return "Half letter" if chosen == "Letter" else "A5"
    return "Letter" if chosen == "Letter" else "A4"


def _credits(printing: PrintContext) -> list[Node]:
    rules = printing.source.game.rules
    html = join(
        (markdown(credit.text), credit.url and tag("p", tag("a", credit.url, href=credit.url)))
        for credit in (rules.source, rules.licence)
        if credit
    )
    return without_headings(read_html(printing, html, LineWidth(40)))


def _picture(printing: PrintContext, name: str | None, *keys: str) -> str | None:
    if name:
        with printing.problems.at(printing.source.document.place(*keys)):
            files = find_files(printing.source.folder, name, printing.publication.privacy)
            return printing.images.add(files[0])
    return None


def _fonts(source: GameSource, privacy: Privacy, problems: Problems) -> dict[str, list[Path]]:
    fonts: dict[str, list[Path]] = {}
    own = source.game.rules.print.fonts
    for use, patterns in {
        "headings": own.headings,
        "text": own.text,
        "fallback": own.fallback,
    }.items():
        fonts[use] = []
        for index, pattern in enumerate(patterns):
            with problems.at(source.document.place("print", "fonts", use, index)):
                fonts[use] += find_files(source.folder, pattern, privacy)
    return fonts
