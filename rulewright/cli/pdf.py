"""`rulewright pdf`."""

import shutil
from argparse import Namespace
from pathlib import Path, PurePosixPath

from rules_core.errors import UnknownNameError
from rulewright.file_paths import real_path
from rulewright.output import Delivery
from rulewright.pages import Publication, Volume, publish
from rulewright.printing.pdfs import make_pdfs, pdfs_of
from rulewright.problems import Problems, report
from rulewright.reading.project import read_project
from rulewright.site.downloads import extent_of


def pdf(options: Namespace) -> None:
    problems = Problems()
    project, folder = read_project(Path(), problems), Path(options.output)
    with Delivery(project, folder, "pdf", shared=True) as delivery:
        publication = publish(project, problems)
        problems.raise_if_fatal()
        games = _chosen(publication, options.games)
        wanted = [each for each in pdfs_of(publication) if each.volume in games]
        made = list(make_pdfs(publication, wanted, problems))
        report(problems, project.strict)
        for each in made:
            (delivery.staging / each.path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(each.file, delivery.staging / each.path)
        if not options.games and real_path(folder).is_relative_to(real_path(project.root)):
            delivery.finish()
        else:
            # The folder may also hold the PDFs of other games, or of other projects.
            remade = {PurePosixPath(game.path) for game in games}
            delivery.finish(keep=lambda path: PurePosixPath(path).parent not in remade)
    for each in made:
        print(f"{folder / each.path}  ({extent_of(each)})")
    if not made:
        print("There are no PDFs to make. A game chooses its own under `print: pdfs`.")


def _chosen(publication: Publication, typed: list[str]) -> list[Volume]:
    """The games that were named by id or by folder, or else all of them."""
    ids = {volume: volume.source.game.id for volume in publication.games if volume.source}
    named = [Path(each).name for each in typed]
    for id in named:
        if id not in ids.values():
            raise UnknownNameError("game", id, ids.values())
    return [volume for volume, id in ids.items() if id in named or not named]
