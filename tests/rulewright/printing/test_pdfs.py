"""Which PDFs are made, when, and where they go."""

import shutil

import lxml.html
import pytest

from rulewright.cli import main
from rulewright.printing import typesetter
from rulewright.site.build import build

EVERYTHING = "conditions: {blind: Dark}\nsheet: {fields: {luck: {}}}"


@pytest.mark.parametrize(
    ("data", "pdfs", "expected"),
    [
        ("", None, ["g.pdf", "g-booklet.pdf"]),
        (EVERYTHING, None, ["g.pdf", "g-sheet.pdf", "g-conditions-cards.pdf", "g-booklet.pdf"]),
        (EVERYTHING, "sheet", ["g-sheet.pdf"]),
        (EVERYTHING, "[]", []),
    ],
)
def test_a_game_gets_the_pdfs_that_it_has_something_for_or_chooses(press, data, pdfs, expected):
    run = press(data, pdfs=pdfs)
    assert (list(run.pdfs), run.problems) == (expected, [])


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"pdfs": "reference"}, "game.yml:5: To print the reference, list its sections"),
        ({"pdfs": "cards", "cards": "conditons"}, "Did you mean 'conditions'?"),
        ({"pdfs": "reference", "reference": "[{title: A, show: blnd}]"}, "Did you mean 'blind'?"),
        (
            {"pdfs": "reference", "reference": "[{title: A, show: blind}]"},
            "Write calculator:blind or condition:blind.",
        ),
        ({"cover": "art.png"}, "game.yml:6: No file matches 'art.png'"),
        ({"cover": "../../secret.png"}, "outside the folder"),
        ({"cover": "game.yml"}, "Save it as PNG"),
        ({"fonts": "{text: game.yml}"}, "'game.yml' is not a TrueType or OpenType font"),
    ],
)
def test_a_mistake_in_the_settings(press, settings, message):
    [problem] = press(
        "conditions: {blind: Dark}\ncalculators: {blind: {steps: {a: 1}}}", **settings
    ).problems
    assert message in problem


def test_an_authors_own_pdf_is_not_replaced(press):
    [problem] = press("", {"g.pdf": "%PDF", "a.md": "[Mine](g.pdf)"}).problems
    assert problem.startswith("g.pdf:1: Rulewright makes a PDF called g.pdf.")


def test_the_same_source_gives_the_same_bytes(press, tmp_path):
    def contents():
        shutil.rmtree(tmp_path / ".cache", ignore_errors=True)
        return [pdf.file.read_bytes() for pdf in press(EVERYTHING, pdfs=None).pdfs.values()]

    first = contents()
    assert contents() == first
    assert not any(b"CreationDate" in each or b"CreateDate" in each for each in first)


def test_only_what_changed_is_made_again_and_the_store_does_not_grow(press, tmp_path, monkeypatch):
    made, typeset = [], typesetter.typeset
    monkeypatch.setattr(typesetter, "typeset", lambda j: made.append(j.edition.kind) or typeset(j))
    dot = '<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="9"/>'

    def remade(text, width, pdfs="[book, sheet]"):
        made.clear()
        press(EVERYTHING, {"a.md": f"{text} ![A](a.svg)", "a.svg": dot.format(width)}, pdfs=pdfs)
        return made

    assert remade("One", 1) == ["book", "sheet"]
    assert remade("One", 1) == []
    assert remade("Two", 1) == ["book"]
    assert remade("Two", 2) == ["book"]
    assert remade("Two", 2, pdfs="book") == []
    assert sorted(file.name for file in (tmp_path / ".cache").rglob("*.*")) == ["g.json", "g.pdf"]


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        ("g.pdf", lambda kept: kept[:500]),
        ("g.pdf", lambda kept: bytes(len(kept))),
        ("g.json", lambda kept: b""),
        ("g.json", lambda kept: b"7"),
        ("g.json", lambda kept: kept.replace(b", 4]", b", 9]")),
    ],
)
def test_a_damaged_pdf_or_note_is_made_again(press, tmp_path, name, damage):
    def kept():
        press(files={"a.md": "One"})
        return {file.name: file.read_bytes() for file in store.iterdir()}

    store = tmp_path / ".cache/rulewright/pdf/g"
    whole = kept()
    assert damage(whole[name]) != whole[name]
    (store / name).write_bytes(damage(whole[name]))
    assert kept() == whole


def test_tidying_the_store_removes_only_what_was_kept_there(press, write):
    root = write({"notes/a.pdf": "Mine", "notes/a.json": "Mine", ".cache/rulewright/a": ""})
    (root / ".cache/rulewright/pdf").symlink_to(root / "notes")
    press()
    assert [file.read_text() for file in (root / "notes").glob("a.*")] == ["Mine", "Mine"]


def test_the_downloads_page_gives_pages_and_sizes(write):
    site = build(write({"docs/g/game.yml": "title: T\nprint: {pdfs: book}", "docs/g/a.md": "One"}))
    [link] = lxml.html.parse(site / "g/downloads/index.html").xpath("//article//a")
    assert link.get("href") == "../../g/g.pdf"
    assert f"4 pages, {(site / 'g/g.pdf').stat().st_size // 1000} kB" in link.text_content()


def test_the_pdf_command(write, monkeypatch, capsys):
    game = "title: Test\nprint: {pdfs: book}"
    root = write({"docs/one/game.yml": game, "docs/two/game.yml": game})
    monkeypatch.chdir(root)
    assert main(["pdf", "two", "--output", "out"]) == 0
    assert [file.name for file in (root / "out").rglob("*.pdf")] == ["two.pdf"]
    assert main(["pdf", "tow"]) == 1
    assert "Did you mean 'two'?" in capsys.readouterr().err
