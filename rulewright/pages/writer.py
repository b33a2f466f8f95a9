"""Adds pages to a volume: from the author's files, or generated."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath

from macros.game_macros import CONTENTS
from rules_core import RulesError
from rules_core.html import Html, join, tag
from rulewright.names import label_from
from rulewright.pages.dialect import Dialect
from rulewright.pages.front_matter import read_front_matter
from rulewright.pages.markdown import inner_html, parse_html, parse_page
from rulewright.pages.page import Page, Volume
from rulewright.pages.paths import is_markdown, page_path, rank
from rulewright.pages.templates import Expander
from rulewright.privacy import Privacy
from rulewright.problems import Place, Problems
from rulewright.progress import progress
from rulewright.reading.comments import Comments
from rulewright.reading.files import DATA_SUFFIXES, find_file_to_show, read_page, require_inside


class Writer:
    def __init__(
        self,
        volume: Volume,
        macros: Mapping[str, object],
        dialect: Dialect,
        privacy: Privacy,
        problems: Problems,
    ):
        self.volume = volume
        self.privacy = privacy
        self.expander = Expander(
            volume.folder, {**macros, "listing": self.listing}, dialect, privacy, problems
        )
        self._dialect = dialect
        self._problems = problems

    def add_files(self, files: Sequence[Path], order: Sequence[str]) -> None:
        volume = self.volume
        names = sorted((f.relative_to(volume.folder) for f in files), key=lambda f: rank(f, order))
        pages: list[Page] = []
        taken = set()
        for name in progress(f"Reading the pages of {volume.title}", names):
            page = Page(volume.path + page_path(name), "", parse_html(""), volume.folder / name)
            taken.add(page.path)
            # A page with a mistake stays, so that links to it are not reported too.
            pages.append(page)
            with self._problems.at(Place(page.file)):
                self._read(page)
        for page in pages:
            self._add_folders_of(page, taken)
            volume.pages.append(page)

    def _add_folders_of(self, page: Page, taken: set[str]) -> None:
        """Give each folder without an index a page that lists what is in it."""
        for folder in PurePosixPath(page.path.removeprefix(self.volume.path)).parents[-2::-1]:
            if (path := f"{self.volume.path}{folder}/") not in taken:
                taken.add(path)
                title = _title_from(folder.name)
                body = parse_html(join(tag("h1", title), CONTENTS))
                self.volume.pages.append(Page(path, title, body, self.volume.folder / folder))

    def add(self, page: Page, *macro: str) -> Page:
        """Add a home page, or the page of a macro's call, unless the author has written it."""
        own = next((each for each in self.volume.pages if each.path == page.path), None)
        if own is None:
            self.volume.pages.insert(len(self.volume.pages) if macro else 0, page)
            return page
        own.description = own.description or page.description
        if macro:
            own.role = page.role
            # The generated part still follows, so that links to its entries hold.
            if (own.file, *macro) not in self.expander.called:
                own.body.extend(page.body[1:])
        return own

    def _read(self, page: Page) -> None:
        comments = Comments(read_page(require_inside(self.volume.folder, page.file)))
        page.text = comments.require_closed(page.file).blanked()
        settings, _, prose = read_front_matter(comments, page.file, self._problems)
        page.body = parse_page(self.expander.html(page.file, prose, {}))
        heading = page.body.find(".//h1")
        is_home = page.path == self.volume.path
        page.title = (
            _line(settings, "title")
            or " ".join(("" if heading is None else heading.text_content()).split())
            or (self.volume.title if is_home else _title_from(PurePosixPath(page.path).name))
        )
        page.description = _line(settings, "description")
        if heading is None:
            page.body = parse_html(join(tag("h1", page.title), Html(inner_html(page.body))))

    def listing(self, name: str) -> Html:
        """A file from the game's folder, shown as code."""
        file = find_file_to_show(self.volume.folder, name, self.privacy)
        text = read_page(file)
        if is_markdown(file) or file.suffix.lower() in DATA_SUFFIXES:
            text = Comments(text).require_closed(file).removed()
        return self._dialect.code_html(text, file.suffix[1:])


def _line(settings: Mapping[str, object], key: str) -> str:
    value = settings.get(key)
    if isinstance(value, list | dict):
        raise RulesError(f"`{key}` must be text. Put quotes around it.")
    return " ".join(str("" if value is None else value).split())


def _title_from(name: str) -> str:
    """`02-magic-items` is "Magic items". A name with capitals of its own keeps them."""
    name = re.sub(r"^\d+[-_. ]+(?=\D)", "", name)
    return label_from(name) if name.islower() else re.sub("[-_]", " ", name)
