from urllib.parse import unquote, urlsplit
from zipfile import ZipFile

import lxml.html
import pytest

from tests.rulewright.site.outputs import contents


def test_every_link_in_the_archive_names_a_file_in_it(project, write, run):
    write({"docs/g/a b.md": "[Home](index.md), *mend*, [list](spells/?level=3#top) ![](m.png)"})
    write({"docs/g/m.png": ""})
    assert run("build", "--zip", "out/game.zip")[0] == 0
    assert not (project / "site").exists()
    assert (project / "out/game.zip").stat().st_mode == (project / "mkdocs.yml").stat().st_mode
    with ZipFile(project / "out/game.zip") as archive:
        names = set(archive.namelist())
        assert {"index.html", "g/a b/index.html", "service-worker.js"} < names
        for name in (name for name in names if name.endswith("index.html")):
            page = lxml.html.fromstring(archive.read(name))
            page.make_links_absolute(f"https://site/{name}")
            assert {unquote(urlsplit(link[2]).path[1:]) for link in page.iterlinks()} <= names


def test_the_same_site_gives_the_same_archive_and_a_mistake_leaves_it(project, write, run):
    run("build", "--zip", "game.zip")
    first = (project / "game.zip").read_bytes()
    assert run("build", "--zip", "game.zip") == (0, "Built game.zip\n")
    write({"docs/g/rules.md": "{{ nothing }}"})
    assert run("build", "--zip", "game.zip")[0] == 1
    assert (project / "game.zip").read_bytes() == first


@pytest.mark.parametrize("name", ["mine.zip", "docs/g/rules.md", "docs"])
def test_nothing_of_the_authors_is_replaced(project, run, name):
    ZipFile(project / "mine.zip", "w").close()
    before = contents(project)
    status, said = run("build", "--zip", name)
    assert (status, said.startswith(f"Rulewright did not make '{name}'")) == (1, True)
    assert contents(project) == before


def test_more_files_than_itch_takes_get_a_warning(project, write, run):
    def build_with(spells):
        write(
            {"docs/g/spells.csv": "name,level,classes\n" + "".join(map("S{},1,A\n".format, spells))}
        )
        status, said = run("build", "--zip", "game.zip")
        with ZipFile(project / "game.zip") as archive:
            return status, len(archive.namelist()), "itch.io" in said

    others = build_with([0])[1] - 1
    assert build_with(range(1000 - others)) == (0, 1000, False)
    assert build_with(range(1001 - others)) == (0, 1001, True)
    assert "The site has 1,001 files" in run("build", "--zip", "game.zip", "--strict")[1]
