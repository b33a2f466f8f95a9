"""Decides which of the author's files, other than pages, go into the site."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import unquote

from rulewright.file_paths import shown_path
from rulewright.pages.paths import joined, site_path
from rulewright.pages.private_uses import named_in_private, text_of
from rulewright.pages.publication import Publication
from rulewright.pages.sources import Sources
from rulewright.pages.volume import Volume
from rulewright.pages.web_files import CODE_COMMENT, WEB_FILES, WEB_TEXTS
from rulewright.privacy import is_set_aside
from rulewright.problems import Place, Problems
from rulewright.reading.comments import Comments
from rulewright.reading.files import DATA_SUFFIXES, require_inside

FOR_THE_HOST = ("CNAME", "robots.txt", "_headers", "_redirects")

_QUOTED = re.compile(r"""(?<=["'(=])[^"'()<>\n]+""")


class Attachments:
    """A file is published if a published page, or a published file, uses it.

    A picture, font, stylesheet, script or HTML file is also published when nothing uses it,
    unless it is set aside by a _ or something private names it.
    """

    def __init__(self, publication: Publication, sources: Sources, problems: Problems):
        self._publication = publication
        self._sources = sources
        self._problems = problems
        self._files: dict[str, list[Path]] = defaultdict(list)

    def add(self, volume: Volume, file: Path) -> None:
        """Make a file known, so that a page can link to it."""
        with self._problems.at(Place(file)):
            require_inside(self._publication.project.docs, file)
            path = volume.path + site_path(file.relative_to(volume.folder).as_posix())
            self._files[path].append(file)
            self._publication.unlinked.setdefault(path, file)

    def settle(self) -> None:
        """Call once the pages are linked."""
        self._claim_by_kind()
        self._claim_what_is_used()
        for path, file in self._publication.files.items():
            for other in self._files[path][1:]:
                problem = f"{shown_path(file)} is also published as '{path}'. Rename one."
                self._problems.error(Place(other), problem)
            if file.suffix.lower() in DATA_SUFFIXES:
                self._refuse_comments(file)

    def _claim_by_kind(self) -> None:
        publication, docs = self._publication, self._publication.project.docs
        unused = {}
        for path, file in list(publication.unlinked.items()):
            name = file.relative_to(docs)
            if file.name in FOR_THE_HOST and not is_set_aside(name.parent):
                publication.claim(path)
            elif file.suffix.lower() in WEB_FILES and not is_set_aside(name):
                unused[path] = file
        if not unused:
            return
        private = named_in_private(set(unused.values()), publication, self._sources)
        for path, file in unused.items():
            if file not in private:
                publication.claim(path)

    def _claim_what_is_used(self) -> None:
        """Claim what is used other than by a page's link, such as a font by a stylesheet."""
        publication = self._publication
        held = {p for p, file in publication.unlinked.items() if file.suffix.lower() in WEB_FILES}
        if not held:
            return
        waiting = list(self._code_of_pages())
        waiting += filter(None, map(self._code_of_file, publication.files))
        for folder, code in waiting:
            for path in _paths_in(code, folder) & held:
                held.remove(path)
                publication.claim(path)
                waiting += filter(None, [self._code_of_file(path)])

    def _code_of_pages(self) -> Iterator[tuple[str, str]]:
        """Text that may hold addresses, each with the site's folder that they start from."""
        yield "", _quoted(self._publication.project.extra_files)
        for volume in self._publication.volumes:
            if volume.source:
                credits = (volume.source.game.rules.source, volume.source.game.rules.licence)
                yield volume.path, " ".join(credit.text for credit in credits if credit)
            for page in volume.pages:
                values = page.body.xpath(".//@*[contains(., '.')]")
                code = page.body.xpath(".//style/text() | .//script/text()")
                yield page.path, "\n".join([_quoted(values), *code])

    def _code_of_file(self, path: str) -> tuple[str, str] | None:
        file = self._publication.files[path]
        if file.suffix.lower() not in WEB_TEXTS:
            return None
        return path.rpartition("/")[0], text_of(file)

    def _refuse_comments(self, file: Path) -> None:
        text = text_of(file)
        for start, _ in Comments(text).spans[:1]:
            self._problems.error(
                Place(file, text.count("\n", 0, start) + 1),
                "A page links to this file, which would publish this comment. Remove one of them.",
            )


def _quoted(values: Iterable[str]) -> str:
    return "".join(f'"{value}"' for value in values)


def _paths_in(code: str, folder: str) -> set[str]:
    """Every site path that a text in quotes or brackets would lead to, if it were an address."""
    paths = set()
    for text in _QUOTED.findall(CODE_COMMENT.sub("", code)):
        for written in {text, *re.split(r"[\s,=]+", text)}:
            if "." in (path := unquote(re.split("[?#]", written)[0])):
                paths.add(joined("" if path.startswith("/") else folder, path))
    return paths
