"""`rulewright import`, as a real process."""

import pytest
from pypdf import PdfReader

from tests.rulewright.site.outputs import contents, words_in

BOOK = """
# The Ferry

# Rowing

Pull, then [pay](#debts). <!-- secret --> ![Map](https://example.org/map.png)
\\page
# Tolls

## Debts

Pay.
"""
PAGES = ["01-rowing.md", "02-tolls.md", "_the-ferry-left-out.txt", "game.yml", "index.md"]


@pytest.fixture
def folder(write, monkeypatch):
    monkeypatch.chdir(made := write({"book.txt": BOOK}))
    return made


def test_in_an_empty_folder_a_strict_build_works_next(folder, run):
    status, printed = run("import", "book.txt")
    assert status == 0
    assert "book.txt:6: Page and column breaks are left out." in printed
    assert "Imported The Ferry as 3 pages" in printed
    assert sorted(contents(folder / "docs/the-ferry")) == PAGES
    assert run("build", "--strict")[0] == 0
    outline = PdfReader(folder / "site/the-ferry/the-ferry.pdf").outline
    assert [each.title for each in outline if isinstance(each, dict)][1:] == ["Rowing", "Tolls"]
    assert words_in(folder / "site/the-ferry", ["secret", "book.txt", "debts"]) == {"debts"}


def test_a_second_run_changes_nothing(folder, run):
    run("import", "book.txt")
    (folder / "docs/the-ferry/01-rowing.md").write_text("Mine now.")
    before = contents(folder)
    for into in ([], ["--into", "docs/the-ferry"]):
        status, printed = run("import", "book.txt", *into)
        assert status == 1 and "nothing was written" in printed and "--into" in printed
        assert contents(folder) == before
    assert run("import", "book.txt", "--into", "docs/again")[0] == 0
    assert sorted(contents(folder / "docs/again")) == PAGES


def test_in_a_project_it_makes_a_new_game_or_joins_one(project, write, run):
    write({"book.txt": BOOK, "more.md": "# Wading\n\n{{ contents() }} Slowly.\n\n# Ice\n\nNo."})
    before = contents(project)
    assert run("import", "book.txt")[0] == 0
    assert run("import", "more.md", "--into", "docs/g")[0] == 0
    after = contents(project)
    assert before.items() <= after.items()
    added = after.keys() - before.keys() - {f"docs/the-ferry/{name}" for name in PAGES}
    assert added == {"docs/g/01-wading.md", "docs/g/02-ice.md"}
    assert "has these chapters already" in run("import", "more.md", "--into", "docs/g")[1]
    assert b"{{ contents() }} Slowly." in after["docs/g/01-wading.md"]
    assert run("check", "--strict")[0] == 0


def test_a_brew_among_the_pages_of_a_project_that_is_one_game(write, monkeypatch, run):
    monkeypatch.chdir(folder := write({"game.yml": "title: Ferry", "brew.md": BOOK}))
    status, printed = run("check")
    assert status == 1 and '`rulewright import "brew.md"`' in printed
    assert "Now move brew.md away, or start its name with _" in run("import", "brew.md")[1]
    (folder / "brew.md").rename(folder / "_brew.md")
    assert (folder / "02-tolls.md").is_file()
    assert run("check", "--strict")[0] == 0


@pytest.mark.parametrize("into", [[], ["--into", "docs/g"]])
def test_a_full_disk_leaves_nothing_half_made(folder, write, run, into):
    write({"docs/g/game.yml": "title: G"} if into else {})
    before = set(folder.rglob("*"))
    full_disk = """
        import pathlib
        open_file = pathlib.Path.open
        def open_until_full(file, mode="r", *others, **options):
            if mode == "xb" and file.name.startswith("02"):
                raise OSError(28, "No space left on device")
            return open_file(file, mode, *others, **options)
        pathlib.Path.open = open_until_full
    """
    status, printed = run("import", "book.txt", *into, before=full_disk)
    assert status == 1 and "02-tolls.md: No space left on device." in printed
    assert set(folder.rglob("*")) == before


@pytest.mark.parametrize(
    ("name", "content", "advice"),
    [
        ("book.docx", b"PK\x03\x04", '`pandoc "book.docx" -s --extract-media=. -o book.md`'),
        ("book.PDF", b"", "choose File, Download, Markdown"),
        ("book.md", b"%PDF-1.7\n\xff", "is a .pdf file"),
        ("book.md", b"Row.\ncaf\xe9", "book.md:2: The file is not UTF-8"),
        ("book.md", b" \n<!-- later -->", "has no text to import"),
        ("book.md", b"Row.\n\n<!-- open", "book.md:3: <!-- starts a comment that is never closed"),
        ("book.md", b"---\ndraft: true\n---\nRow.", "is a draft"),
        ("book.md", b"<div>\n" * 99, "book.md:40: This is nested over 40 deep"),
        ("gone.md", None, "There is no file 'gone.md'"),
        (".", None, "a folder of Markdown needs no importing"),
        ("https://example.org/share/ferry", None, "Nothing is fetched"),
    ],
)
def test_what_can_not_be_imported_is_refused_with_advice(folder, run, name, content, advice):
    if content is not None:
        (folder / name).write_bytes(content)
    status, printed = run("import", name)
    assert status == 1 and advice in printed
    assert not (folder / "docs").exists()


def test_private_files_and_those_outside_are_not_brought_in(project, add_settings, write, run):
    add_settings("exclude_docs: gm/\n")
    text = "![](gm/map.png) ![](../map.png)"
    write({"docs/gm/plot.md": "Row.", "docs/gm/map.png": "x", "map.png": "x", "docs/_b.md": text})
    status, printed = run("import", "docs/gm/plot.md")
    assert status == 1 and "is left out by `exclude_docs`" in printed
    status, printed = run("import", "docs/_b.md")
    assert status == 0 and "`exclude_docs`" in printed and "is outside the folder" in printed
    assert not (project / "docs/b/pictures").exists()
    assert "needs a folder inside 'docs'" in run("import", "docs/_b.md", "--into", "other")[1]
