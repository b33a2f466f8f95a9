"""Reports two things that would be written to one place in the site, where one would be lost."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rulewright.file_paths import shown_path
from rulewright.pages import Publication
from rulewright.problems import Place, Problems
from rulewright.site.addresses import PageAddresses


class _Output(NamedTuple):
    path: str
    # Where the author wrote it. Our own files have no place.
    place: Place | None
    is_page: bool = False


def check_collisions(
    publication: Publication, addresses: PageAddresses, generated: Iterable[str], problems: Problems
) -> None:
    """`generated` holds the path of every file that is neither a page nor the author's own."""
    outputs = [*(_Output(path, None) for path in generated), *_from_sources(publication, addresses)]
    # Some disks and hosts don't tell capitals from small letters.
    first: dict[str, _Output] = {}
    for output in outputs:
        other = first.setdefault(output.path.casefold(), output)
        # Two pages at one address were reported when they were written.
        if other is not output and not (other.is_page and output.is_page):
            _report(output, other, other.path, problems)
    for output in outputs:
        folder = output.path.casefold()
        while folder := folder.rpartition("/")[0]:
            if file := first.get(folder):
                _report(file, output, file.path, problems)


def _from_sources(publication: Publication, addresses: PageAddresses) -> Iterator[_Output]:
    for volume in publication.volumes:
        for page in volume.pages:
            yield _Output(addresses.file(page.path), Place(page.file, page.line), is_page=True)
    for path, file in publication.files.items():
        yield _Output(path, Place(file))


def _report(one: _Output, other: _Output, path: str, problems: Problems) -> None:
    if one.place and other.place:
        problem = f"{shown_path(other.place.file)} also needs '{path}' in the site. Rename one."
        problems.error(one.place, problem)
    elif place := one.place or other.place:
        problems.error(place, f"Rulewright makes its own '{path}' in the site. Rename this.")
