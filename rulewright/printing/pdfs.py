"""Makes a project's PDFs, and keeps the last of each so that an unchanged one is not made again."""

import json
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
from rulewright.printing.missing_letters import MissingLetters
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
    missing = MissingLetters()
    for pdf in pdfs:
        own = Problems()
        job = job_for(pdf.edition, publication, pdf.volume, pdf.source, own)
        missing.add(pdf.volume, job)
        if theirs := publication.files.get(pdf.path):
            problem = f"Rulewright makes a PDF called {pdf.edition.name}. Rename this file."
            own.error(Place(theirs), problem)
        key, made = _fingerprint(job), pdf.last_made
        if job.is_readable and not own.fatal() and not (made and made.fingerprint == key):
            with own.at(pdf.source.document.place("print")):
                _make(pdf, job, key, own)
        problems.add(*own)
        if job.is_readable and not own.fatal():
            yield pdf
    problems.add(*missing.problems())


def make_pdfs_for_site(publication: Publication, pdfs: list[Pdf], problems: Problems) -> list[Pdf]:
    """The PDFs that could be made. A site can do without the others, so their faults only warn."""
    found = Problems()
    made = list(make_pdfs(publication, pdfs, found))
    names = ", ".join(pdf.edition.name for pdf in pdfs if pdf not in made)
    for each in found:
        cause = each.cause if each.warning else f"{each.message} The site goes without {names}."
        problems.warn(each.place, cause)
    return made


def check_pdfs(publication: Publication, pdfs: list[Pdf], problems: Problems) -> None:
    """Warn of the words, pictures and letters that the PDFs would lack, without setting any."""
    found, missing = Problems(), MissingLetters()
    for pdf in pdfs:
        missing.add(pdf.volume, job_for(pdf.edition, publication, pdf.volume, pdf.source, found))
    for each in [*found, *missing.problems()]:
        problems.warn(each.place, each.cause)


def _make(pdf: Pdf, job: Job, key: str, problems: Problems) -> None:
    try:
        content = typesetter.typeset(job)
    except typesetter.BadFileError as error:
        problems.error(Place(error.file), str(error))
        return
    pages = typesetter.page_count(content)
    if pdf.edition.kind == "reference" and pages > _SIDES_OF_A_SHEET:
        problem = f"The quick reference takes {pages} pages, and a sheet has two. Show less."
        problems.error(pdf.source.document.place("print", "reference"), problem)
        return
    write_whole(pdf.file, content)
    write_sealed(pdf.note, json.dumps([key, pages]).encode(), digest(content))


def _fingerprint(job: Job) -> str:
    fonts = {use: len(files) for use, files in job.fonts.items()}
    theirs = [*job.images.values(), *(file for files in job.fonts.values() for file in files)]
    parts = [_own_fingerprint(), job.data, fonts, [digest(file.read_bytes()) for file in theirs]]
    # An installed font can be too large to read at each build, so its size and date stand for it.
    installed = [family.faces for family, _ in job.fallback.families]
    return digest(json.dumps([*parts, installed], default=str).encode())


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
