"""Gathers a volume's pages in reading order: from the author's files, or generated."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from macros.game_macros import CONTENTS
from rules_core import RulesError
from rules_core.html import tag
from rulewright.names import label_from
from rulewright.pages.brews import refuse_brew
from rulewright.pages.chapters import has_preface, heading_text
from rulewright.pages.front_matter import read_front_matter
from rulewright.pages.markdown import parse_page
from rulewright.pages.page import WrittenPage
from rulewright.pages.paths import page_path, rank
from rulewright.pages.templates import Expander, Expansion
from rulewright.pages.tools import PageTools
from rulewright.pages.volume import Volume
from rulewright.problems import Place
from rulewright.progress import progress
from rulewright.reading.comments import Comments
from rulewright.reading.files import read_page, require_inside


class _Read(NamedTuple):
    page: WrittenPage
    expansion: Expansion


class Writer:
    """Each method adds to `pages`. A mistake goes to the problems of `tools`."""

    def __init__(self, volume: Volume, expander: Expander, tools: PageTools):
        self.volume = volume
        self.expander = expander
        self.tools = tools
        self.pages: list[WrittenPage] = []
        # What the author's pages hold, by path.
        self._expansions: dict[str, Expansion] = {}

    def add_files(self, files: Sequence[Path], order: Sequence[str]) -> None:
        """Add a page for each file, and for each folder that has none of its own.

        `order` names the files and folders that come first.
        """
        volume = self.volume
        names = [file.relative_to(volume.folder) for file in files]
        in_order = self.tools.memory.recall(
            ("order", volume.path),
            (names, order, volume.language),
            lambda: _in_order(names, order, volume.language),
        )
        pages = [
            self._page_of(volume.folder / name, volume.path + path)
            for name, path in progress(f"Reading the pages of {volume.title}", in_order)
        ]
        taken = {page.path for page in pages}
        for page in pages:
            self._add_folders_of(page, taken)
            self.pages.append(page)

    def add_home(self, home: WrittenPage) -> None:
        """Put `home` first, unless the author has written a home page."""
        if (index := self._index_of(home.path)) is None:
            self.pages.insert(0, home)
        else:
            own = self.pages[index]
            self.pages[index] = own._replace(description=own.description or home.description)

    def add_generated(self, page: WrittenPage, *call: str) -> int:
        """Add the page that a macro makes, and give its index in `pages`.

        `call` is the macro's name, and its argument if it has one. If the author has written a
        page at that address, the macro's HTML follows their text, unless they call it themselves.
        """
        if (index := self._index_of(page.path)) is None:
            self.pages.append(page)
            return len(self.pages) - 1
        own, expansion = self.pages[index], self._expansions.get(page.path)
        self.pages[index] = own._replace(
            role=page.role,
            description=own.description or page.description,
            generated="" if expansion and call in expansion.calls else page.generated,
        )
        return index

    def _index_of(self, path: str) -> int | None:
        return next((index for index, page in enumerate(self.pages) if page.path == path), None)

    def _add_folders_of(self, page: WrittenPage, taken: set[str]) -> None:
        """Give each folder without an index a page that lists what is in it."""
        folders = page.path.removeprefix(self.volume.path).split("/")[:-2]
        for depth, name in enumerate(folders, 1):
            folder = "/".join(folders[:depth])
            if (path := f"{self.volume.path}{folder}/") not in taken:
                taken.add(path)
                title, file = _title_from(name), self.volume.folder / folder
                self.pages.append(WrittenPage(path, title, tag("h1", title), CONTENTS, file))

    def _page_of(self, file: Path, path: str) -> WrittenPage:
        # A page with a mistake stays, though empty, so that links to it are not reported too.
        page = WrittenPage(path, "", "", "", file)
        with self.tools.problems.at(Place(file)):
            text = read_page(require_inside(self.volume.folder, file))
            page, self._expansions[path] = self.tools.memory.recall(
                ("read", path),
                (file, text, self.volume.title),
                lambda: self._read(file, path, text),
                problems=self.tools.problems,
                still_holds=lambda read: self.expander.would_repeat(read.expansion),
            )
        return page

    def _read(self, file: Path, path: str, text: str) -> _Read:
        comments = Comments(text).require_closed(file)
        settings = read_front_matter(comments, file, self.tools.problems).settings
        refuse_brew(file, comments.blanked())
        expansion = self.expander.expand(file, text)
        body, is_home = parse_page(expansion.html), path == self.volume.path
        heading = body.find(".//h1")
        first = "" if heading is None else heading_text(heading)
        given = _line(settings, "title")
        last = PurePosixPath(path).name
        typed = file.stem if file.stem.lower() == last.lower() else last
        name = self.volume.title if is_home else _title_from(typed)
        # What a book says before its first chapter is not part of that chapter.
        is_prefaced = bool(given or (is_home and name)) and has_preface(body)
        title = given or ("" if is_prefaced else first) or name
        needs_heading = heading is None or (is_prefaced and title != first)
        html = tag("h1", title) + expansion.html if needs_heading else expansion.html
        description = _line(settings, "description")
        page = WrittenPage(
            path,
            title,
            html,
            "",
            file,
            comments.blanked(),
            description=description,
            included=expansion.included,
        )
        return _Read(page, expansion)


def _in_order(names: Sequence[Path], order: Sequence[str], language: str) -> list[tuple[Path, str]]:
    """Each file's name, with its page's path from the volume's."""
    ranked = sorted(names, key=lambda name: rank(name, order, language))
    paths = [page_path(name) for name in ranked]
    # `Planes.md` stands for the folder `planes` beside it, as some disks can't keep them apart.
    folders = {path[: end.end()] for path in paths for end in re.finditer("/(?=.)", path)}
    spellings = {folder.casefold(): folder for folder in sorted(folders)}
    return [
        (name, path if path in folders else spellings.get(path.casefold(), path))
        for name, path in zip(ranked, paths, strict=True)
    ]


def _line(settings: Mapping[str, object], key: str) -> str:
    value = settings.get(key)
    if isinstance(value, list | dict):
        raise RulesError(f"`{key}` must be text. Put quotes around it.")
    return " ".join(str("" if value is None else value).split())


def _title_from(name: str) -> str:
    """`02-magic-items` is "Magic items". A name with capitals of its own keeps them."""
    name = re.sub(r"^\d+[-_. ]+(?=\D)", "", name)
    return label_from(name) if name.islower() else re.sub("[-_]", " ", name)
