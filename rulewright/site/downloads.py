"""The list of a game's PDFs that its pages show."""

from collections.abc import Mapping, Sequence

from macros import render
from rules_core.html import tag
from rulewright.pages import Volume
from rulewright.printing.pdfs import Pdf


def downloads_html(
    volume: Volume, pdfs: Sequence[Pdf], extents: Mapping[str, str], root: str
) -> str:
    """Links to the volume's own `pdfs`. `extents` holds those that are known, by path."""
    links = [
        (root + pdf.path, pdf.edition.title, _describe(pdf, extents.get(pdf.path)))
        for pdf in pdfs
        if pdf.volume is volume
    ]
    if not links:
        return tag("p", volume.phrase("This game has no PDFs."), data_screen_only=True)
    advice = volume.phrase("To have a PDF with no signal, save it to your device.")
    return render("links", links=links) + tag("p", advice, data_screen_only=True)


def _describe(pdf: Pdf, extent: str | None) -> str:
    return f"{pdf.edition.description} {extent}" if extent else pdf.edition.description


def extent_of(pdf: Pdf) -> str:
    """Its pages and size, or nothing if it has not been made."""
    if not (made := pdf.last_made):
        return ""
    phrase, count, size = pdf.volume.phrase, made.pages, made.size
    pages = phrase("1 page") if count == 1 else phrase("{count} pages", count=count)
    if size < 1_000_000:
        return phrase("PDF, {pages}, {size} kB", pages=pages, size=size // 1000)
    return phrase("PDF, {pages}, {size} MB", pages=pages, size=f"{size / 10**6:.1f}")
