"""Times the book of the fifth edition SRD beside WeasyPrint setting the same pages.

    python -m benchmarks.book CORPUS_FOLDER

Each runs in a process of its own, which first makes the pages. The clock starts once they are made.
WeasyPrint runs twice, with the same fonts and no index, which it can't make. The like book has
columns, hyphenation, page references and tags, and takes minutes. The plain one has none of them.
"""

import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from copy import deepcopy
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import lxml.html
from pypdf import PdfReader

from benchmarks.corpus import convert_srd
from rules_core.html import tag
from rulewright.fonts import print_fonts
from rulewright.pages import publish
from rulewright.printing.book import book_pages
from rulewright.printing.pdfs import make_pdfs, pdfs_of
from rulewright.problems import Problems
from rulewright.reading.project import read_project

STYLE = """
@page { size: A4; margin: 23mm 18mm 21mm;
  @top-right { content: string(title); font: 7pt Text } @bottom-right { content: counter(page) } }
body { font: 9.6pt/1.28 Text }
.chapter { break-before: page }
h1, h2, h3, h4 { font-family: Headings; break-after: avoid; text-align: left }
h1 { string-set: title content(); font-size: 14.5pt }
h2, h3, h4 { font-size: 12pt; margin: 1em 0 0.3em }
p, ul, ol { margin: 0 0 0.35em }
table { width: 100%; border-collapse: collapse; font-size: 0.92em; text-align: left }
tbody tr:nth-child(odd) { background: #f5eee0 }
nav a { display: block }
"""
LIKE_OURS = """
.chapter { columns: 2; column-gap: 7mm; column-fill: auto; hyphens: auto; text-align: justify }
a[href^="#"]::after { content: " (p. " target-counter(attr(href), page) ")"; font-size: 0.82em }
"""
FACES = {"Text": "SourceSans3", "Headings": "Alegreya"}


def with_rulewright(publication):
    [book] = make_pdfs(publication, pdfs_of(publication)[:1], Problems())
    return book.file


def with_weasyprint(publication, style="", **options):
    import weasyprint

    volume = publication.games[0]
    chapters, contents = [], []
    for page in book_pages(volume):
        body = deepcopy(page.body)
        for element in body.xpath(".//*[@data-screen-only]"):
            element.drop_tree()
        for element in body.xpath(".//button"):
            element.drop_tag()
        for element in body.xpath(".//*[@id]"):
            element.set("id", page.path + element.get("id"))
        for link in body.xpath(".//a[starts-with(@href, 'site:')]"):
            link.set("href", "#" + link.get("href").removeprefix("site:").replace("#", ""))
        body.set("id", page.path)
        if volume.parent(page).path == volume.path:
            chapters.append("")
        chapters[-1] += lxml.html.tostring(body, encoding="unicode")
        if page.role != "entry":
            contents.append(tag("a", page.title, href=f"#{page.path}"))
    fonts = "".join(
        f"@font-face {{ font-family: {family}; src: url({file.as_uri()}); "
        f"font-weight: {file.stem.split('_')[1][:3]}; "
        f"font-style: {'italic' if 'Italic' in file.stem else 'normal'} }}"
        for family, name in FACES.items()
        for file in print_fonts().glob(f"{name}_*.ttf")
    )
    html = (
        f"<html lang=en>{tag('title', volume.title)}<style>{fonts}{STYLE}{style}</style>"
        + tag("nav", contents)
        + "".join(f"<div class=chapter>{chapter}</div>" for chapter in chapters)
    )
    file = publication.project.root / "weasyprint.pdf"
    weasyprint.HTML(string=html).write_pdf(file, **options)
    return file


def measure(setter, project):
    """CPU seconds, the process's peak megabytes, and the book's pages."""
    publication = publish(read_project(project, Problems()), Problems())
    start = time.process_time()
    file = setter(publication)
    seconds = time.process_time() - start
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 10**6
    return seconds, memory, len(PdfReader(file).pages)


def main(corpus):
    setters = {
        "Rulewright": with_rulewright,
        "Rulewright, with nothing changed": with_rulewright,
        "WeasyPrint, a like book": partial(
            with_weasyprint, style=LIKE_OURS, pdf_variant="pdf/ua-1"
        ),
        "WeasyPrint, one plain column": with_weasyprint,
    }
    with (
        TemporaryDirectory() as scratch,
        ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool,
    ):
        project = convert_srd(corpus, scratch)
        costs = {
            name: pool.submit(measure, each, project).result() for name, each in setters.items()
        }
    print("| Setting the SRD as a book | Pages | CPU seconds | Ratio | Peak memory |")
    print("|---|--:|--:|--:|--:|")
    for name, (seconds, memory, pages) in costs.items():
        ratio = seconds / costs["Rulewright"][0]
        print(f"| {name} | {pages} | {seconds:.1f} | {ratio:.2f}× | {memory:.0f} MB |")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__))
