"""`rulewright check`, `build` and `export`."""

import os
from argparse import Namespace
from pathlib import Path

from rules_core import RulesError
from rulewright.cache import write_whole
from rulewright.file_paths import shown_path
from rulewright.output import Delivery
from rulewright.problems import AuthorError, Place, Problems, report
from rulewright.reading.project import read_project
from rulewright.site import archive
from rulewright.site.addresses import PageEnding
from rulewright.site.build import Builder
from rulewright.site.build import build as build_folder
from rulewright.site.export import export as write_export


def check(options: Namespace) -> None:
    problems = Problems()
    project = read_project(Path(), problems)
    site = Builder().site(project, problems, prints_now=False)
    # The author's own theme may fail on some pages and not on others.
    with problems.at(project.place("theme")):
        for file in site.pages if project.theme.custom_folder else ():
            site.read(file)
    report(problems, options.strict or project.strict)
    print(f"Checked {len(site.pages)} pages: no errors.")


def build(options: Namespace) -> None:
    try:
        if options.zip:
            _build_zip(Path(options.zip), options.strict)
            print(f"Built {shown_path(Path(options.zip))}")
        else:
            print(f"Built {shown_path(build_folder(Path(), strict=options.strict))}{os.sep}")
    except AuthorError as error:
        raise RulesError(f"{error}\nNothing was built.") from None


def _build_zip(file: Path, strict: bool) -> None:
    archive.require_replaceable(file)
    problems = Problems()
    project = read_project(Path(), problems)
    # Neither itch.io nor a disk gives the index.html of a folder when asked for the folder.
    ending: PageEnding = "/index.html" if project.links_to_folders else ".html"
    site = Builder().site(project, problems, ending=ending)
    if warning := archive.too_many_files(site):
        problems.warn(Place(file), warning)
    report(problems, strict or project.strict)
    write_whole(file, archive.zipped(site))


def export(options: Namespace) -> None:
    problems = Problems()
    project, folder = read_project(Path(), problems), Path(options.folder)
    with Delivery(project, folder, "export") as delivery:
        site = Builder().site(project, problems)
        report(problems, project.strict)
        write_export(site, project, delivery.staging)
        delivery.finish()
    print(f"Exported {folder}{os.sep}. Run `mkdocs build` or `zensical build` there.")
    if (folder / "site").is_dir():
        print(f"Until you do, {folder / 'site'}{os.sep} holds the pages of an earlier export.")
