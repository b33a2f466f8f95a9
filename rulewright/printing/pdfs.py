"""Makes a project's PDFs, and keeps the last of each so that an unchanged one is not made again."""

import json
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from rulewright.cache import read_sealed, write_sealed, write_whole
from rulewright.digest import digest
from rulewright.fonts import print_fonts
from rulewright.pages.publication import Publication
from rulewright.pages.volume import Volume
from rulewright.printing.editions import Edition, editions
from rulewright.printing.jobs import Job, job_for
from rulewright.problems import Place, Problems
from rulewright.reading.game import GameSource

# Typst is slow to import, and a build whose PDFs are all cached does not need it.
lazy from rulewright.printing import typesetter

_SIDES_OF_A_SHEET = 2


class KeptPdf(NamedTuple):
    """What is known of a PDF that has been made."""

    fingerprint: str
    pages: int
    size: int


class Pdf(NamedTuple):
    """One of a game's PDFs, made or not."""

    volume: Volume
    source: GameSource
    edition: Edition
    # Where it is kept. A note beside it says what it was made from.
    file: Path

    @property
    def path(self) -> str:
        """From the site's root."""
        return self.volume.path + self.edition.name

    @property
    def note(self) -> Path:
        return self.file.with_suffix(".json")

    @property
    def last_made(self) -> KeptPdf | None:
        """None unless the PDF is kept whole, with the note that was written for it."""
        try:
            content = self.file.read_bytes()
        except OSError:
            return None
        note = read_sealed(self.note, digest(content))
        if note is None:
            return None
        fingerprint, pages = json.loads(note)
        return KeptPdf(fingerprint, pages, len(content))


def pdfs_of(publication: Publication) -> list[Pdf]:
    """Every PDF that the games should have. None is made yet."""
    return [
        Pdf(volume, source, edition, _store(publication) / volume.path / edition.name)
        for volume in publication.games
        if (source := volume.source)
        for edition in editions(volume, source)
    ]


def make_pdfs(publication: Publication, pdfs: Iterable[Pdf], problems: Problems) -> Iterator[Pdf]:
    """Bring each PDF up to date, and yield it. One that can't be made goes to `problems`."""
    _discard_others(publication)
    for pdf in pdfs:
        own = Problems()
        job = job_for(pdf.edition, publication, pdf.volume, pdf.source, own)
        if theirs := publication.files.get(pdf.path):
            problem = f"Rulewright makes a PDF called {pdf.edition.name}. Rename this file."
            own.error(Place(theirs), problem)
        key, made = _fingerprint(job), pdf.last_made
        if not own.fatal() and not (made and made.fingerprint == key):
            with own.at(pdf.source.document.place("print")):
                _make(pdf, job, key, own)
        problems.add(*own)
        if not own.fatal():
            yield pdf


def _make(pdf: Pdf, job: Job, key: str, problems: Problems) -> None:
    try:
        content = typesetter.typeset(job)
    except typesetter.BadFileError as error:
        problems.error(Place(error.file), str(error))
        return
    except typesetter.MissingGlyphsError as error:
        for text in error.characters:
            problems.error(_place_of(pdf, text), _no_glyph(text))
        return
    pages = typesetter.page_count(content)
    if pdf.edition.kind == "reference" and pages > _SIDES_OF_A_SHEET:
        problem = f"The quick reference takes {pages} pages, and a sheet has two. Show less."
        problems.error(pdf.source.document.place("print", "reference"), problem)
        return
    write_whole(pdf.file, content)
    write_sealed(pdf.note, json.dumps([key, pages]).encode(), digest(content))


def _no_glyph(text: str) -> str:
    name = unicodedata.name(text[0], "unnamed").lower()
    return (
        f"No font of the PDFs has '{text}' (U+{ord(text[0]):04X}, {name}). "
        "Replace it, or list a font that has it under `print: fonts: fallback`."
    )


def _place_of(pdf: Pdf, text: str) -> Place:
    volume, pages = pdf.volume, pdf.volume.pages
    passages = [each for page in pages for each in volume.passages_of(page)] + volume.data_passages
    written = (place for passage in passages for place in passage.places_of_character(text))
    # Typed as an entity, such as &#x1F409;, it is in a page but not in its file.
    shown = (Place(page.file) for page in pages if text in page.body.text_content())
    return next(written, None) or next(shown, pdf.source.document.place("print"))


def _fingerprint(job: Job) -> str:
    fonts = {use: len(files) for use, files in job.fonts.items()}
    theirs = [*job.images.values(), *(file for files in job.fonts.values() for file in files)]
    parts = [_own_fingerprint(), job.data, fonts, [digest(file.read_bytes()) for file in theirs]]
    return digest(json.dumps(parts).encode())


@cache
def _own_fingerprint() -> list[str]:
    """Of what we bring to every PDF. The fonts alone are megabytes."""
    here = Path(__file__).parent
    ours = [here / "typesetter.py", *(here / "templates").iterdir(), *print_fonts().iterdir()]
    return [version("typst"), *(digest(file.read_bytes()) for file in sorted(ours))]


def _store(publication: Publication) -> Path:
    # A preview's PDFs hold drafts, and may be made while a build is copying its own.
    return publication.project.cache / ("preview" if publication.privacy.shows_drafts else "pdf")


def _discard_others(publication: Publication) -> None:
    """Remove the PDFs that are no longer wanted. Only its note shows that a PDF is ours."""
    wanted = {pdf.file for pdf in pdfs_of(publication)}
    for file in set(_store(publication).rglob("*.pdf")) - wanted:
        note = file.with_suffix(".json")
        with suppress(OSError):  # Another build may have just removed it.
            if read_sealed(note, digest(file.read_bytes())):
                file.unlink()
                note.unlink()
