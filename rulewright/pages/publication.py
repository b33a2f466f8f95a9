"""A publication: every volume of a project, and the files that they use."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from rulewright.pages.page import Page
from rulewright.pages.volume import Volume
from rulewright.privacy import Privacy
from rulewright.project import Project


class PdfLink(NamedTuple):
    """A link to a PDF that is none of the author's files, and may be one that we make."""

    # From the site's root.
    path: str
    written: str
    volume: Volume
    page: Page


@dataclass
class Publication:
    """All of a project that readers get: its pages, and the author's other files."""

    project: Project
    privacy: Privacy
    # The pages outside every game come first.
    volumes: list[Volume]
    # Images and other files, by their path from the site's root.
    files: dict[str, Path]
    # The same for those that are published only once a page links to them.
    unlinked: dict[str, Path] = field(default_factory=dict)
    # The private files, and the Markdown files that are not pages.
    left_out: list[Path] = field(default_factory=list)
    # Links to a game's own PDFs, which are checked once it is known which it has.
    pdf_links: list[PdfLink] = field(default_factory=list)

    def claim(self, path: str) -> bool:
        """Whether there is a file at `path`. If there is, it will be published.

        Raises RulesError for a file that holds a collection's hidden fields.
        """
        if path in self.unlinked:
            self.privacy.require_showable(self.unlinked[path])
            self.files[path] = self.unlinked.pop(path)
        return path in self.files

    @property
    def games(self) -> list[Volume]:
        return self.volumes[1:]

    def files_read(self) -> set[Path]:
        """The games' data files, and the files that pages include."""
        files = {file for each in self.volumes for page in each.pages for file in page.included}
        for source in filter(None, (game.source for game in self.games)):
            found = (each.found for each in source.searches if isinstance(each.found, dict))
            files.update(source.folder / name for names in found for name in names)
        return files
