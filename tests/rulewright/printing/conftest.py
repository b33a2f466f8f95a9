import re
import shutil
from functools import cached_property
from pathlib import Path
from textwrap import dedent

import pdfplumber
import pytest
from pypdf import PdfReader

from rulewright.pages import publish
from rulewright.printing.pdfs import make_pdfs, pdfs_of
from rulewright.problems import Problems
from rulewright.project import Project

DOCS = Path(__file__).parents[3] / "docs"


def squeeze(text):
    """Text without what line breaking adds or takes away, in one case as badges are capitals."""
    return re.sub(r"[\s\xad\u200b-]", "", text).casefold()


class Printed:
    """A PDF as a reader meets it."""

    def __init__(self, file):
        self.file = file
        self.reader = PdfReader(file)

    @cached_property
    def all_letters(self):
        """For each page, the letters that are on the paper."""
        with pdfplumber.open(self.file) as pdf:
            return [page.within_bbox(page.bbox).chars for page in pdf.pages]

    @cached_property
    def letters(self):
        """The same, without running heads, page numbers and repeated headers."""
        return [[each for each in page if each["tag"] != "Artifact"] for page in self.all_letters]

    @cached_property
    def texts(self):
        return ["".join(each["text"] for each in page) for page in self.letters]

    @cached_property
    def squeezed(self):
        return [squeeze(text) for text in self.texts]

    def lacks(self, words):
        whole = "".join(self.squeezed)
        return [word for word in words if squeeze(word) not in whole]

    def pages_with(self, text):
        return [n for n, page in enumerate(self.squeezed, 1) if squeeze(text) in page]

    def find(self, word):
        """The page and the first letter of a word that is set once, in one piece."""
        [(number, start)] = [
            (number, found.start())
            for number, page in enumerate(self.letters, 1)
            for found in re.finditer(word, "".join(each["text"][0] for each in page))
        ]
        return number, self.letters[number - 1][start]


class Run:
    """One run of the press over a project. Indexing gives a PDF by its file's name."""

    def __init__(self, root, address=None):
        self.found = Problems()
        self.publication = publish(Project(root, root / "docs", site_url=address), self.found)
        can_print = not self.found.fatal()
        made = (
            make_pdfs(self.publication, pdfs_of(self.publication), self.found) if can_print else []
        )
        self.pdfs = {pdf.edition.name: Printed(pdf.file) for pdf in made}
        self.problems = [
            f"{each.place.file.name}:{each.place.line}: {each.message}" for each in self.found
        ]

    def __getitem__(self, name):
        assert not self.found.fatal(), self.problems
        return self.pdfs[name]


@pytest.fixture
def press(write):
    """Prints a game called `g`, from the YAML that follows its title and its other files."""

    def run(data="", files=None, *, pdfs="book", address=None, **settings):
        settings = "".join(f"  {key}: {value}\n" for key, value in settings.items() if value)
        chosen = f"  pdfs: {pdfs}\n" if pdfs else ""
        game = f"title: Test\n{dedent(data).strip()}\nprint:\n{chosen}{settings}"
        own = {f"docs/g/{name}": text for name, text in (files or {}).items()}
        return Run(write({"docs/g/game.yml": game, **own}), address)

    return run


@pytest.fixture(scope="session")
def shipped(tmp_path_factory):
    root = tmp_path_factory.mktemp("shipped")
    for game in ("tharsis", "one-hero"):
        shutil.copytree(DOCS / game, root / "docs" / game)
    return Run(root, "https://example.org/rules/")


@pytest.fixture(scope="session")
def words():
    """Makes words that are all different, none of which is part of another."""
    return lambda stem, count: [f"{stem}{n}x" for n in range(count)]
