"""A preview for MkDocs's own server, which can only serve a folder that is written afresh."""

from dataclasses import replace
from pathlib import Path
from threading import Lock, Thread

from mkdocs.config.defaults import MkDocsConfig

from rules_core import RulesError
from rules_core.html import tag
from rulewright.cache import write_whole
from rulewright.mkdocs_plugin.other_plugins import log
from rulewright.preview.pages import report_page, with_script
from rulewright.problems import Problems
from rulewright.reading.project import read_project_file
from rulewright.site.build import Builder
from rulewright.site.bundle import SERVICE_WORKER
from rulewright.site.files import Site
from rulewright.site.offline import RETIRING_WORKER


class ServedSite:
    """Lasts as long as `mkdocs serve` runs, so that each rebuild redoes only what has changed."""

    def __init__(self) -> None:
        self._builder = Builder(preview=True)
        self._site = Site()
        # Every page that the author may have open, so that each can show a mistake.
        self._pages = {"index.html"}
        self._writing = Lock()

    def contents(self, config: MkDocsConfig) -> dict[str, bytes]:
        """The files for MkDocs to write, but for the PDFs. After a mistake, each page shows it."""
        with self._writing:
            self._site = Site()  # MkDocs is about to empty the folder, so no PDF may follow now.
        problems = Problems()
        try:
            project = read_project_file(Path(config.config_file_path), problems)
            project = replace(project, links_to_folders=config.use_directory_urls)
            site = self._builder.site(project, problems, prints_now=False)
            problems.raise_if_fatal()
            contents = {path: site.read(path) for path in site.files if path not in site.pdfs}
        except RulesError as error:
            log.error(error)
            return dict.fromkeys(self._pages, report_page(str(error)))
        for problem in problems:
            log.info(problem)  # A warning would stop a strict MkDocs, even while it serves.
        self._site = site
        self._pages.update(site.pages)
        for file in site.pages:
            contents[file] = with_script(contents[file], tag("script", data_preview=True))
        return contents | {SERVICE_WORKER: RETIRING_WORKER}

    def add_pdfs_later(self, folder: Path) -> None:
        """Make the PDFs while the author goes on working, until the next rebuild."""
        Thread(target=self._add_pdfs, args=(self._site, folder), daemon=True).start()

    def _add_pdfs(self, site: Site, folder: Path) -> None:
        for path in site.pdfs:
            try:
                content = site.read(path) if site is self._site else b""
            except RulesError as error:
                log.error(error)
                continue
            with self._writing:
                if site is self._site:
                    write_whole(folder / path, content)
