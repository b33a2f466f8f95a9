"""The PDFs read what an element means, and not the classes that style it on a screen."""

from pathlib import Path

import pytest

from rulewright.pages import publish
from rulewright.printing.jobs import job_for
from rulewright.printing.nodes import text_of, walk
from rulewright.printing.pdfs import pdfs_of
from rulewright.problems import Problems
from rulewright.project import Project

ROOT = Path(__file__).parents[3]
WITH_EXTENSIONS = '!!! tip "Careful"\n    It bites.[^1]\n\n[^1]: Hard.\n'
BESTIARY = {
    "docs/g/game.yml": "title: Test\nprint: {pdfs: book}\ncollections:\n"
    "  beasts: {title: Beasts, from: beasts.yml, template: _beast.md}\n"
    "  gear: {title: Gear, from: gear.yml}",
    "docs/g/index.md": f"# Test\n\n{WITH_EXTENSIONS}",
    "docs/g/_beast.md": '!!! note "Lair"\n    {{ lair }}\n',
    "docs/g/beasts.yml": "- {name: Wolf, lair: Woods}",
    "docs/g/gear.yml": "- {name: Rope, cost: 2, weight: 1}",
}


def print_trees(root, *, without_classes=False):
    publication = publish(Project(root, root / "docs"), Problems())
    pages = [page for volume in publication.volumes for page in volume.pages]
    for page in pages if without_classes else []:
        for element in page.body.iter("*"):
            element.attrib.pop("class", None)
    return [
        job_for(pdf.edition, publication, pdf.volume, pdf.source, Problems()).data
        for pdf in pdfs_of(publication)
    ]


@pytest.mark.parametrize("files", [None, BESTIARY], ids=["shipped games", "extensions"])
def test_no_pdf_changes_when_every_class_is_removed(write, files):
    root = write(files) if files else ROOT
    trees = print_trees(root)
    assert trees
    assert print_trees(root, without_classes=True) == trees


def test_markdowns_boxes_and_footnotes_are_known_on_pages_and_in_entries(write):
    [book] = print_trees(write(BESTIARY), without_classes=True)
    nodes = [each for chapter in book["chapters"] for each in walk(chapter)]
    titles = [each["c"][0]["c"] for each in nodes if each.get("kind") == "aside"]
    assert titles == [["Careful"], ["Lair"]]
    assert [each["number"] for each in nodes if each["t"] == "footnote"] == ["1"]


def test_each_tab_is_printed_under_its_own_label(write):
    tabs = '=== "Easy"\n    One foe.\n\n=== "Hard"\n    Two foes.'
    root = write({"docs/g/game.yml": "title: T\nprint: {pdfs: book}", "docs/g/a.md": tabs})
    project = Project(root, root / "docs", markdown_extensions={"pymdownx.tabbed": {}})
    publication = publish(project, Problems())
    [pdf] = pdfs_of(publication)
    book = job_for(pdf.edition, publication, pdf.volume, pdf.source, Problems()).data
    assert text_of(book["chapters"][0]).split() == [
        "A",
        "Easy",
        "One",
        "foe.",
        "Hard",
        "Two",
        "foes.",
    ]
