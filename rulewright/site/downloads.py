"""A game's PDFs, as files of the site and as links on its pages."""

from pathlib import Path

from macros import render
from rules_core.html import tag
from rulewright.pages import Publication
from rulewright.pages.markdown import fill
from rulewright.pages.page import SITE
from rulewright.printing.background import Background
from rulewright.printing.press import Pdf, make, pdfs_of
from rulewright.problems import Problems

_BACKGROUND = Background()


def downloads(
    publication: Publication, problems: Problems, later_into: Path | None
) -> dict[str, Path]:
    """The files to publish, by site path. With `later_into`, fresh PDFs follow into that folder."""
    pdfs = pdfs_of(publication)
    if later_into:
        files = _BACKGROUND.start(publication, pdfs, later_into)
    else:
        files = {pdf.path: pdf.file for pdf in make(publication, pdfs, problems)}
    for volume in publication.games:
        links = [
            (SITE + pdf.path, pdf.edition.title, _describe(pdf))
            for pdf in pdfs
            if pdf.volume is volume
        ]
        none = tag("p", volume.phrase("This game has no PDFs."), data_screen_only=True)
        save = volume.phrase("To have a PDF with no signal, save it to your device.")
        advice = tag("p", save, data_screen_only=True)
        for page in volume.pages:
            for slot in list(page.body.iter("rules-downloads")):
                fill(slot, render("links", links=links) + advice if links else none)
    return files


def _describe(pdf: Pdf) -> str:
    return " ".join(filter(None, [pdf.edition.description, extent(pdf)]))


def extent(pdf: Pdf) -> str:
    """Its pages and size, once it has been made."""
    if not (made := pdf.last_made):
        return ""
    phrase, count, size = pdf.volume.phrase, made.pages, made.size
    pages = phrase("1 page") if count == 1 else phrase("{count} pages", count=count)
    if size < 1_000_000:
        return phrase("PDF, {pages}, {size} kB", pages=pages, size=size // 1000)
    return phrase("PDF, {pages}, {size} MB", pages=pages, size=f"{size / 10**6:.1f}")
