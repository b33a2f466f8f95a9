import re
from pathlib import Path

import pytest

from rulewright.importing.importer import import_book
from rulewright.pages import publish
from rulewright.pages.markdown import inner_html
from rulewright.problems import Problems
from rulewright.reading.project import read_project


class Imported:
    """A book as a reader meets it after an import, which must have left nothing to warn of."""

    def __init__(self, book):
        self.book, problems = book, Problems()
        [self.game] = publish(read_project(Path(), problems), problems).games
        assert list(map(str, problems)) == []
        self.pages = [page for page in self.game.pages if page.text]
        self.titles = [page.title for page in self.pages]
        self.files = {name: (book.folder / name).read_text("utf-8") for name in book.pages}
        self.notes = [note.removeprefix("book.md:") for note in book.omissions]
        html = " ".join(inner_html(page.body) for page in self.pages)
        self.html = " ".join(re.sub(r"(?<=>)\s*\n\s*|\s*\n\s*(?=</)", "", html).split())
        self.text = " ".join(" ".join(page.body.text_content() for page in self.pages).split())

    def links(self):
        """Where each link of the author's leads, by its words."""
        return {
            link.text_content(): link.get("href").removeprefix(f"site:{self.game.path}")
            for page in self.pages
            for link in page.body.xpath(".//a[not(@data-is or ancestor::*[@class='rw-links'])]")
        }

    def find(self, xpath):
        """The text of each element that matches."""
        found = (each for page in self.pages for each in page.body.xpath(xpath))
        return [" ".join(each.text_content().split()) for each in found]


@pytest.fixture
def imported(write, monkeypatch):
    """Imports a text in an empty folder."""

    def import_text(text):
        monkeypatch.chdir(write({"book.md": text}))
        book = Imported(import_book("book.md", Path()))
        assert not [note for note in book.notes if "These words" in note]
        return book

    return import_text
