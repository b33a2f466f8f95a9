"""Makes a project's site, once or again and again."""

from functools import partial
from pathlib import Path
from threading import Lock

from rulewright.memory import Memory
from rulewright.output import Delivery
from rulewright.pages import Publication, publish
from rulewright.printing.jobs import check_files
from rulewright.printing.pdfs import Pdf, check_pdfs, make_pdfs, make_pdfs_for_site, pdfs_of
from rulewright.problems import Problems, report
from rulewright.progress import waiting
from rulewright.project import Project
from rulewright.reading.project import read_project
from rulewright.site.addresses import PageEnding
from rulewright.site.assemble import Assembler
from rulewright.site.downloads import extent_of
from rulewright.site.files import Site


class Builder:
    """Makes the files of a site. All that it writes is the project's cache of PDFs.

    A builder for a `preview` includes the drafts. It remembers what each of its results was made
    from, so that its next site redoes only what an edit has changed.
    """

    def __init__(self, *, preview: bool = False):
        self._preview = preview
        self._memory = Memory(keeps=preview)
        self._printing = Lock()

    def site(
        self,
        project: Project,
        problems: Problems,
        *,
        ending: PageEnding | None = None,
        prints_now: bool = True,
    ) -> Site:
        """The project's site, which is whole only if `problems` holds nothing fatal afterwards.

        `ending` overrides the project's way of linking to pages. Unless it `prints_now`, each PDF
        is made when it is read, and the site does not give their sizes.

        Raises RulesError if a Markdown extension can't be loaded, as then no page can be read.
        """
        publication = publish(project, problems, preview=self._preview, memory=self._memory)
        pdfs = [] if problems.fatal() else pdfs_of(publication)
        extents = {}
        for source in {pdf.source for pdf in pdfs}:
            check_files(source, publication.privacy, problems)
        if prints_now and not problems.fatal():
            with waiting("Making the PDFs"):
                pdfs = make_pdfs_for_site(publication, pdfs, problems)
            extents = {pdf.path: extent_of(pdf) for pdf in pdfs}
        elif not self._preview and not problems.fatal():
            check_pdfs(publication, pdfs, problems)
        ending = ending or ("/" if project.links_to_folders else ".html")
        site = Site()
        with problems.at(project.place("theme")):
            site = Assembler(publication, pdfs, extents, ending, problems, self._memory).site()
        for pdf in pdfs:
            site.files[pdf.path] = (
                pdf.file if prints_now else partial(self._print, publication, pdf)
            )
        site.read_from = publication.files_read()
        if not problems.fatal():
            self._memory.forget_unused()
        return site

    def _print(self, publication: Publication, pdf: Pdf) -> bytes:
        problems = Problems()
        # Setting a large book takes a gigabyte, so a preview sets one at a time.
        with self._printing:
            list(make_pdfs(publication, [pdf], problems))
            report(problems)
            return pdf.file.read_bytes()


def build(root: Path, *, strict: bool = False) -> Path:
    """Write the site of the project in `root`, and give the site's folder.

    Warnings are printed to standard error. If a problem is fatal, the last site is left as it was
    and RulesError is raised.
    """
    problems = Problems()
    project = read_project(root, problems)
    folder = project.root / project.site_folder
    with Delivery(project, folder, "build") as delivery:
        site = Builder().site(project, problems)
        report(problems, strict or project.strict)
        site.write_to(delivery.staging)
        delivery.finish()
    return folder
